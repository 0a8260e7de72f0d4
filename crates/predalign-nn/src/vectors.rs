//! Vectors in int8, and their products. Integer sums are exact, so a product is the same however it is computed.

use std::ops::Range;

use rten_gemm::{GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::NdTensorView;
use rten_tensor::prelude::*;

use crate::error::Result;
use crate::kernels::{dot, vectorised};
use crate::linear::GEMM;
use crate::stop::stop_point;
use crate::store::{Array, Store};

/// Without VNNI, AVX2 adds two u8 × i8 products in 16 bits: 2 × 255 × 64 just fits.
const LARGEST: f32 = 64.0;

/// One vector: `values` times `scale`.
#[derive(Clone, Copy)]
pub struct Vector<'a> {
    pub values: &'a [i8],
    pub scale: f32,
}

impl Vector<'_> {
    /// The dot product, which for unit vectors is the cosine.
    #[inline]
    pub fn dot(self, other: Vector<'_>) -> f32 {
        let sum = vectorised(
            #[inline(always)]
            || {
                self.values
                    .iter()
                    .zip(other.values)
                    .fold(0i32, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
            },
        );
        sum as f32 * (self.scale * other.scale)
    }

    #[inline(always)]
    pub fn add_to(self, sum: &mut [f32], weight: f32) {
        let scale = self.scale * weight;
        for (sum, &value) in sum.iter_mut().zip(self.values) {
            *sum += f32::from(value) * scale;
        }
    }
}

/// Vectors in a model file.
pub struct VectorTable {
    values: Array<i8>,
    scale: Array<f32>,
    pub width: usize,
}

impl VectorTable {
    pub fn load(store: &Store, name: &str) -> Result<Self> {
        let (values, scale) =
            (store.array::<i8>(&format!("{name}.values"))?, store.array::<f32>(&format!("{name}.scale"))?);
        let width = values.len() / scale.len().max(1);
        store.require(
            width > 0 && values.len() == width * scale.len(),
            &format!("has rows of unequal length in {name}"),
        )?;
        Ok(Self { values, scale, width })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.scale.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A row; the zero vector past the end.
    #[inline]
    pub fn get(&self, at: usize) -> Vector<'_> {
        match self.scale.get(at) {
            Some(&scale) => Vector { values: &self.values[at * self.width..][..self.width], scale },
            None => Vector { values: &[], scale: 0.0 },
        }
    }
}

/// A growing list of unit vectors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vectors {
    values: Vec<i8>,
    scales: Vec<f32>,
    width: usize,
}

impl Vectors {
    #[inline]
    pub fn len(&self) -> usize {
        self.scales.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Adds a vector, scaled to length one. A zero vector stays zero.
    pub fn push(&mut self, vector: &[f32]) {
        let start = self.values.len();
        self.width = vector.len();
        self.values.resize(start + vector.len(), 0);
        let (step, length) = vectorised(
            #[inline(always)]
            || {
                let largest = f32::from_bits(vector.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0));
                let step = largest.max(1e-20) / LARGEST;
                for (byte, value) in self.values[start..].iter_mut().zip(vector) {
                    // Adding 1.5 × 2²³ leaves the rounded value in the low bits, and needs no range check.
                    *byte = (value * (1.0 / step) + 12_582_912.0).to_bits() as i8;
                }
                (step, dot(vector, vector).sqrt())
            },
        );
        self.scales.push(if length > 0.0 { step / length } else { 0.0 });
    }

    pub fn append(&mut self, other: &Vectors) {
        self.width = self.width.max(other.width);
        self.values.extend_from_slice(&other.values);
        self.scales.extend_from_slice(&other.scales);
    }

    /// Some of the vectors.
    pub fn select(&self, places: &[usize]) -> Self {
        let mut chosen = Self { width: self.width, ..Self::default() };
        for vector in places.iter().map(|&at| self.get(at)) {
            chosen.values.extend_from_slice(vector.values);
            chosen.values.resize((chosen.len() + 1) * self.width, 0);
            chosen.scales.push(vector.scale);
        }
        chosen
    }

    /// A vector; the zero vector past the end.
    #[inline]
    pub fn get(&self, at: usize) -> Vector<'_> {
        match self.scales.get(at) {
            Some(&scale) => Vector { values: &self.values[at * self.width..][..self.width], scale },
            None => Vector { values: &[], scale: 0.0 },
        }
    }

    /// Calls `visit` with each of these vectors' index and its cosines with all of `others`. Memory stays at a block of rows.
    pub fn cosines(&self, others: &Vectors, mut visit: impl FnMut(usize, &[f32])) {
        self.cosines_of(0..self.len(), others, &mut visit);
    }

    /// The same for some of these vectors. The visitor is no type parameter, so the matrix kernels compile only once.
    pub fn cosines_of(&self, some: Range<usize>, others: &Vectors, visit: &mut dyn FnMut(usize, &[f32])) {
        const BLOCK: usize = 64;
        let mut row = vec![0.0; others.len()];
        if some.len() * others.len() < 1024 || self.width != others.width {
            for at in some {
                row.iter_mut().enumerate().for_each(|(other, cosine)| *cosine = self.get(at).dot(others.get(other)));
                visit(at, &row);
            }
            return;
        }
        let packed = GEMM.with(|gemm| {
            gemm.prepack_b(NdTensorView::from_data([others.len(), self.width], &others.values[..]).transposed())
        });
        // The kernel takes unsigned bytes on the left, so 128 is added there and its product taken off again.
        let excess: Vec<i32> =
            others.values.chunks(self.width).map(|row| 128 * row.iter().map(|&v| i32::from(v)).sum::<i32>()).collect();
        let mut products = vec![0; BLOCK * others.len()];
        let blocks = self.values[some.start * self.width..some.end * self.width].chunks(BLOCK * self.width);
        for (first, values) in some.step_by(BLOCK).zip(blocks) {
            stop_point();
            let shifted: Vec<u8> = values.iter().map(|&value| value as u8 ^ 128).collect();
            let rows = NdTensorView::from_data([values.len() / self.width, self.width], &shifted[..]);
            let products = &mut products[..rows.size(0) * others.len()];
            GEMM.with(|gemm| {
                gemm.gemm(products, GemmInputA::Unpacked(rows), GemmInputB::Packed(&packed), GemmOptions::default())
            })
            .expect("both sides have one width");
            for (at, products) in (first..).zip(products.chunks(others.len())) {
                for (((cosine, product), excess), scale) in
                    row.iter_mut().zip(products).zip(&excess).zip(&others.scales)
                {
                    *cosine = (product - excess) as f32 * (self.scales[at] * scale);
                }
                visit(at, &row);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_of_cosines_equal_single_products() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut vectors = Vectors::default();
        // All values at their extreme are the worst case for saturation.
        vectors.push(&[1.0; 64]);
        vectors.push(&[-1.0; 64]);
        (0..70).for_each(|_| vectors.push(&std::array::from_fn::<_, 64, _>(|_| random.f32() - 0.5)));
        let mut rows = 0;
        vectors.cosines(&vectors, |at, row| {
            rows += 1;
            assert!((row[at] - 1.0).abs() < 0.02);
            assert!(row.iter().enumerate().all(|(other, &cosine)| cosine == vectors.get(at).dot(vectors.get(other))));
        });
        assert_eq!(rows, 72);
    }
}
