//! Row-wise kernels. The vector instructions are chosen at run time.
//!
//! No kernel lets one row's result depend on another row, or on where the row lies in its batch.

use rten_simd::ops::{BitOps, FloatOps, NarrowSaturate, NumOps, ToFloat};
use rten_simd::{Isa, Simd, SimdOp};

/// Row widths are multiples of this, which is four of the widest vectors.
pub(crate) const ROW_STEP: usize = 64;

/// Runs plain loops with the best instructions at hand. The closure must be marked `#[inline(always)]`.
#[inline]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    struct Work<F>(F);
    impl<R, F: FnOnce() -> R> SimdOp for Work<F> {
        type Output = R;
        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> R {
            self.0()
        }
    }
    Work(work).dispatch()
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 16];
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..16 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    folded(sums) + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// The sum of a row whose width is a multiple of 16.
#[inline(always)]
fn total(row: &[f32]) -> f32 {
    let mut sums = [0.0; 16];
    for values in row.as_chunks::<16>().0 {
        for lane in 0..16 {
            sums[lane] += values[lane];
        }
    }
    folded(sums)
}

/// Sums always have 16 lanes, so that they round alike whatever the processor's vectors hold.
#[inline(always)]
fn folded(mut sums: [f32; 16]) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}

/// The index of the first largest value.
#[inline]
pub fn argmax(values: &[f32]) -> usize {
    (1..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}

#[inline]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// The inverse of [`sigmoid`], kept finite at both ends.
pub fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(1e-4, 1.0 - 1e-4);
    (probability / (1.0 - probability)).ln()
}

pub fn softmax<const N: usize>(logits: [f32; N]) -> [f32; N] {
    let most = logits.into_iter().fold(f32::MIN, f32::max);
    let powers = logits.map(|logit| (logit - most).exp());
    let sum: f32 = powers.iter().sum();
    powers.map(|power| power / sum)
}

/// GELU of a row whose width is a multiple of 16, in place.
pub fn apply_gelu(row: &mut [f32]) {
    struct Gelu<'a>(&'a mut [f32]);
    impl SimdOp for Gelu<'_> {
        type Output = ();
        #[inline(always)]
        fn eval<I: Isa>(self, isa: I) {
            gelu(isa, self.0);
        }
    }
    Gelu(row).dispatch();
}

/// Layer normalisation of each row, in place.
pub(crate) struct LayerNorm<'a> {
    pub rows: &'a mut [f32],
    pub weight: &'a [f32],
    pub bias: &'a [f32],
}

impl SimdOp for LayerNorm<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (floats, lanes, width) = (isa.f32(), isa.f32().len(), self.weight.len());
        for row in self.rows.chunks_exact_mut(width) {
            let mean = total(row) / width as f32;
            let variance = (dot(row, row) / width as f32 - mean * mean).max(1e-12);
            let (mean, scale) = (floats.splat(mean), floats.splat(1.0 / variance.sqrt()));
            for (values, (weight, bias)) in
                row.chunks_exact_mut(lanes).zip(self.weight.chunks_exact(lanes).zip(self.bias.chunks_exact(lanes)))
            {
                let standard = floats.mul(floats.sub(floats.load(values), mean), scale);
                floats.store(floats.mul_add(standard, floats.load(weight), floats.load(bias)), values);
            }
        }
    }
}

/// How a row of bytes stands for numbers: `least + byte * step`.
#[derive(Clone, Copy, Default)]
pub(crate) struct RowRange {
    pub least: f32,
    pub step: f32,
}

/// Quantises a row to bytes over its own range.
#[inline(always)]
pub(crate) fn quantise<I: Isa>(isa: I, row: &[f32], bytes: &mut [u8]) -> RowRange {
    let (floats, lanes) = (isa.f32(), isa.f32().len());
    let (mut least, mut most) = (floats.splat(f32::MAX), floats.splat(f32::MIN));
    for values in row.chunks_exact(4 * lanes) {
        let [a, b, c, d] = floats.load_many::<4>(values);
        least = floats.min(least, floats.min(floats.min(a, b), floats.min(c, d)));
        most = floats.max(most, floats.max(floats.max(a, b), floats.max(c, d)));
    }
    let least = least.to_array().into_iter().fold(f32::MAX, |least, x| if x < least { x } else { least });
    let most = most.to_array().into_iter().fold(f32::MIN, |most, x| if x > most { x } else { most });
    let step = ((most - least) / 255.0).max(1e-20);
    let (scale, shift) = (floats.splat(1.0 / step), floats.splat(-least / step));
    for (values, bytes) in row.chunks_exact(4 * lanes).zip(bytes.chunks_exact_mut(4 * lanes)) {
        let [a, b, c, d] = floats.load_many::<4>(values);
        let low = isa.i32().narrow_saturate(
            floats.to_int_round(floats.mul_add(a, scale, shift)),
            floats.to_int_round(floats.mul_add(b, scale, shift)),
        );
        let high = isa.i32().narrow_saturate(
            floats.to_int_round(floats.mul_add(c, scale, shift)),
            floats.to_int_round(floats.mul_add(d, scale, shift)),
        );
        isa.u8().store(isa.i16().narrow_saturate(low, high), bytes);
    }
    RowRange { least, step }
}

/// What turns a row of integer products back into numbers: for each column, its weights' scale and sum, and its bias.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    pub scale: &'a [f32],
    pub sum: &'a [f32],
    pub bias: &'a [f32],
}

impl Columns<'_> {
    #[inline(always)]
    pub fn restore<I: Isa>(self, isa: I, products: &[i32], range: RowRange, out: &mut [f32]) {
        let (floats, lanes) = (isa.f32(), isa.f32().len());
        let (step, least) = (floats.splat(range.step), floats.splat(range.least));
        let columns =
            self.scale.chunks_exact(lanes).zip(self.sum.chunks_exact(lanes)).zip(self.bias.chunks_exact(lanes));
        for ((out, products), ((scale, sum), bias)) in
            out.chunks_exact_mut(lanes).zip(products.chunks_exact(lanes)).zip(columns)
        {
            let offset = floats.mul_add(floats.load(sum), least, floats.load(bias));
            let products = isa.i32().to_float(isa.i32().load(products));
            floats.store(floats.mul_add(products, floats.mul(floats.load(scale), step), offset), out);
        }
        // The same steps as above, since the number of lanes decides which columns are left.
        for at in out.len() - out.len() % lanes..out.len() {
            let offset = self.sum[at].mul_add(range.least, self.bias[at]);
            out[at] = (products[at] as f32).mul_add(self.scale[at] * range.step, offset);
        }
    }
}

/// GELU of a row, in place, through a polynomial for the normal distribution function.
///
/// The exact form needs a division and an exponential for each value. This one is within 0.0003 of it, which is far
/// below the step of the quantisation that follows.
#[inline(always)]
pub(crate) fn gelu<I: Isa>(isa: I, row: &mut [f32]) {
    let floats = isa.f32();
    for values in row.chunks_exact_mut(floats.len()) {
        let x = floats.load(values);
        let clamped = floats.clamp(x, floats.splat(-GELU_LIMIT), floats.splat(GELU_LIMIT));
        let square = floats.mul(clamped, clamped);
        let mut sum = floats.splat(GELU_TERMS[0]);
        for &term in &GELU_TERMS[1..] {
            sum = floats.mul_add(sum, square, floats.splat(term));
        }
        floats.store(floats.mul(x, floats.mul_add(sum, clamped, floats.splat(0.5))), values);
    }
}

const GELU_LIMIT: f32 = 4.0;
/// (Φ(x) − ½) / x in powers of x², the highest first: a least-squares fit that is exactly ½ / x at the limit.
const GELU_TERMS: [f32; 8] = [
    -1.2746932e-09,
    1.0277052e-07,
    -3.6265947e-06,
    7.452119e-05,
    -1.0045245e-03,
    9.499407e-03,
    -6.587982e-02,
    3.986707e-01,
];

#[cfg(test)]
mod tests {
    use rten_simd::SimdUnaryOp;
    use rten_vecmath::Gelu;

    use super::*;

    struct Polynomial<'a>(&'a mut [f32]);

    impl SimdOp for Polynomial<'_> {
        type Output = ();
        fn eval<I: Isa>(self, isa: I) {
            gelu(isa, self.0);
        }
    }

    struct Restore<'a>(Columns<'a>, &'a [i32], &'a mut [f32]);

    impl SimdOp for Restore<'_> {
        type Output = ();
        fn eval<I: Isa>(self, isa: I) {
            self.0.restore(isa, self.1, RowRange { least: -1.7, step: 0.013 }, self.2);
        }
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn a_column_is_restored_alike_in_a_vector_and_after_the_last_one() {
        let mut random = fastrand::Rng::with_seed(2);
        let [scale, sum, bias] = [(); 3].map(|()| Vec::from_iter((0..64).map(|_| random.f32())));
        let (products, mut whole) = (Vec::from_iter((0..64).map(|_| random.i32(-9999..9999))), [0.0; 64]);
        Restore(Columns { scale: &scale, sum: &sum, bias: &bias }, &products, &mut whole).dispatch();
        for (at, expected) in whole.into_iter().enumerate() {
            let (columns, mut alone) = (Columns { scale: &scale[at..], sum: &sum[at..], bias: &bias[at..] }, [0.0]);
            Restore(columns, &products[at..], &mut alone).dispatch();
            assert_eq!(alone, [expected]);
        }
    }

    #[test]
    fn gelu_is_close_to_the_exact_form() {
        let mut ours: Vec<f32> = (-3200..3200).map(|x| x as f32 / 100.0).collect();
        let mut exact = ours.clone();
        Polynomial(&mut ours).dispatch();
        Gelu {}.map_mut(&mut exact);
        let worst = ours.iter().zip(exact).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(worst < 3e-4, "{worst}");
    }
}
