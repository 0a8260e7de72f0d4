//! Self-attention over one sequence, with or without DeBERTa's terms for relative position (He et al. 2021).

use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;

/// The width of a head is a multiple of this, which is two of the widest vectors.
pub(crate) const HEAD_STEP: usize = 32;
/// A vector may be loaded at a table's last offset, so each column has room for the widest one after it.
const PADDING: usize = 16;
/// So many keys are scored together, which gives the processor independent sums to work on.
const KEYS: usize = 4;

/// A key and a query for each offset, which is a query's place less a key's.
pub(crate) struct Offsets {
    /// Each column holds one dimension for all offsets in turn, so that neighbouring queries load as one vector.
    keys: Vec<f32>,
    queries: Vec<f32>,
    /// The longest sequence that the tables cover.
    pub window: usize,
}

impl Offsets {
    /// The functions give a dimension of the vector for an offset. Their row 0 is the offset `1 - window`.
    pub fn new(
        window: usize,
        width: usize,
        key: impl Fn(usize, usize) -> f32,
        query: impl Fn(usize, usize) -> f32,
    ) -> Self {
        fn columns(window: usize, width: usize, value: impl Fn(usize, usize) -> f32) -> Vec<f32> {
            let mut table = vec![0.0; width * (2 * window + PADDING)];
            for (dimension, column) in table.chunks_exact_mut(2 * window + PADDING).enumerate() {
                column[..2 * window - 1].iter_mut().enumerate().for_each(|(row, cell)| *cell = value(row, dimension));
            }
            table
        }
        Self { keys: columns(window, width, key), queries: columns(window, width, query), window }
    }
}

/// Each row of `qkv` holds a piece's query, key and value, each `width` wide.
pub(crate) struct Attention<'a> {
    pub qkv: &'a [f32],
    pub width: usize,
    pub head_width: usize,
    pub offsets: Option<&'a Offsets>,
    pub out: &'a mut [f32],
    pub scratch: &'a mut Vec<f32>,
}

/// One head of one sequence.
#[derive(Clone, Copy)]
struct Head<'a> {
    qkv: &'a [f32],
    width: usize,
    /// Its first dimension, and how many it has.
    start: usize,
    size: usize,
}

impl<'a> Head<'a> {
    #[inline(always)]
    fn query(self, piece: usize) -> &'a [f32] {
        &self.qkv[3 * piece * self.width + self.start..][..self.size]
    }

    #[inline(always)]
    fn key(self, piece: usize) -> &'a [f32] {
        &self.qkv[(3 * piece + 1) * self.width + self.start..][..self.size]
    }

    #[inline(always)]
    fn value(self, piece: usize) -> &'a [f32] {
        &self.qkv[(3 * piece + 2) * self.width + self.start..][..self.size]
    }

    /// Sets each key's vector of `scores` to its products with the queries, which lie dimension by dimension.
    #[inline(always)]
    fn score<I: Isa>(self, isa: I, queries: &[f32], scores: &mut [f32]) {
        let (floats, lanes) = (isa.f32(), isa.f32().len());
        for (piece, score) in scores.chunks_exact_mut(lanes).enumerate() {
            let mut sums = [floats.zero(); 4];
            let parts = self.key(piece).as_chunks::<HEAD_STEP>().0;
            for (key, queries) in parts.iter().zip(queries.chunks_exact(HEAD_STEP * lanes)) {
                for at in 0..HEAD_STEP {
                    sums[at % 4] =
                        floats.mul_add(floats.load(&queries[at * lanes..]), floats.splat(key[at]), sums[at % 4]);
                }
            }
            floats.store(floats.add(floats.add(sums[0], sums[1]), floats.add(sums[2], sums[3])), score);
        }
    }

    /// The same, plus each query's product with its offset's key, and the key's product with that offset's query.
    #[inline(always)]
    fn score_with_offsets<I: Isa>(self, isa: I, offsets: &Offsets, first: usize, queries: &[f32], scores: &mut [f32]) {
        let (floats, lanes) = (isa.f32(), isa.f32().len());
        let (length, stride) = (scores.len() / lanes, 2 * offsets.window + PADDING);
        for (group, scores) in scores.chunks_mut(KEYS * lanes).enumerate() {
            let pieces: [usize; KEYS] = std::array::from_fn(|at| (group * KEYS + at).min(length - 1));
            let (keys, rows) = (pieces.map(|at| self.key(at)), pieces.map(|at| first + offsets.window - 1 - at));
            let (mut of_queries, mut of_keys) = ([floats.zero(); KEYS], [floats.zero(); KEYS]);
            let columns = (offsets.keys[self.start * stride..].chunks_exact(stride))
                .zip(offsets.queries[self.start * stride..].chunks_exact(stride));
            for (dimension, (offset_keys, offset_queries)) in (0..self.size).zip(columns) {
                let query = floats.load(&queries[dimension * lanes..]);
                for at in 0..KEYS {
                    let key = floats.splat(keys[at][dimension]);
                    let whole_key = floats.add(key, floats.load(&offset_keys[rows[at]..][..lanes]));
                    of_queries[at] = floats.mul_add(query, whole_key, of_queries[at]);
                    of_keys[at] = floats.mul_add(key, floats.load(&offset_queries[rows[at]..][..lanes]), of_keys[at]);
                }
            }
            for (at, score) in scores.chunks_exact_mut(lanes).enumerate() {
                floats.store(floats.add(of_queries[at], of_keys[at]), score);
            }
        }
    }
}

impl SimdOp for Attention<'_> {
    type Output = ();

    /// A vector's lanes are queries, so the softmax needs no sums across lanes.
    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (floats, lanes, width, size) = (isa.f32(), isa.f32().len(), self.width, self.head_width);
        let length = self.out.len() / width;
        self.scratch.resize((size + length) * lanes, 0.0);
        let (queries, weights) = self.scratch.split_at_mut(size * lanes);
        let terms = if self.offsets.is_some() { 3 } else { 1 };
        let scale = floats.splat(1.0 / ((terms * size) as f32).sqrt());
        for head in (0..width).step_by(size).map(|start| Head { qkv: self.qkv, width, start, size }) {
            for first in (0..length).step_by(lanes) {
                let count = lanes.min(length - first);
                for lane in 0..count {
                    for (column, value) in queries.chunks_exact_mut(lanes).zip(head.query(first + lane)) {
                        column[lane] = *value;
                    }
                }
                match self.offsets {
                    Some(offsets) => head.score_with_offsets(isa, offsets, first, queries, weights),
                    None => head.score(isa, queries, weights),
                }
                let (mut most, mut total) = (floats.splat(f32::MIN), floats.zero());
                for weight in weights.chunks_exact(lanes) {
                    most = floats.max(most, floats.load(weight));
                }
                for weight in weights.chunks_exact_mut(lanes) {
                    // The floor keeps weights clear of subnormal numbers, which are slow.
                    let exponent =
                        floats.max(floats.mul(floats.sub(floats.load(weight), most), scale), floats.splat(-40.0));
                    let value = Exp::apply(isa, exponent);
                    total = floats.add(total, value);
                    floats.store(value, weight);
                }
                let share = floats.div(floats.one(), total).to_array();
                for column in (0..size).step_by(2 * lanes) {
                    for group in (0..count).step_by(4) {
                        let mut sums = [[floats.zero(); 2]; 4];
                        for (piece, weight) in weights.chunks_exact(lanes).enumerate() {
                            let values = floats.load_many::<2>(&head.value(piece)[column..]);
                            for (sums, &weight) in sums.iter_mut().zip(&weight[group..group + 4]) {
                                sums[0] = floats.mul_add(values[0], floats.splat(weight), sums[0]);
                                sums[1] = floats.mul_add(values[1], floats.splat(weight), sums[1]);
                            }
                        }
                        for (lane, sums) in (group..count).zip(sums) {
                            let out = &mut self.out[(first + lane) * width + head.start + column..];
                            floats.store(floats.mul(sums[0], floats.splat(share[lane])), out);
                            floats.store(floats.mul(sums[1], floats.splat(share[lane])), &mut out[lanes..]);
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernels::dot;

    #[test]
    fn attention_matches_its_definition_at_any_head_width_and_with_offsets() {
        const WINDOW: usize = 21;
        let mut random = fastrand::Rng::with_seed(1);
        let mut numbers = |count: usize| Vec::from_iter((0..count).map(|_| random.f32() * 2.0 - 1.0));
        for (length, size, has_offsets) in [
            (1, 32, false),
            (3, 96, false),
            (16, 32, false),
            (21, 64, false),
            (1, 64, true),
            (6, 32, true),
            (21, 64, true),
        ] {
            let width = 2 * size;
            let (qkv, keys, queries) =
                (numbers(length * 3 * width), numbers(2 * WINDOW * width), numbers(2 * WINDOW * width));
            let tables =
                Offsets::new(WINDOW, width, |row, at| keys[row * width + at], |row, at| queries[row * width + at]);
            let (offsets, mut out) = (has_offsets.then_some(&tables), vec![0.0; length * width]);
            Attention { qkv: &qkv, width, head_width: size, offsets, out: &mut out, scratch: &mut Vec::new() }
                .dispatch();
            for (at, found) in out.iter().enumerate() {
                let (query, column) = (at / width, at % width);
                let head = Head { qkv: &qkv, width, start: column / size * size, size };
                let weight = |key: usize| {
                    let row = (query + WINDOW - 1 - key) * width + head.start;
                    let by_content = dot(head.query(query), head.key(key));
                    let by_offset =
                        dot(head.query(query), &keys[row..][..size]) + dot(head.key(key), &queries[row..][..size]);
                    let (sum, terms) = if has_offsets { (by_content + by_offset, 3) } else { (by_content, 1) };
                    (sum / ((terms * size) as f32).sqrt()).exp()
                };
                let sum: f32 = (0..length).map(|key| weight(key) * head.value(key)[column % size]).sum();
                assert!((found - sum / (0..length).map(weight).sum::<f32>()).abs() < 1e-5);
            }
        }
    }
}
