//! Self-attention over one sequence, with or without DeBERTa's terms for relative position (He et al. 2021).

use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;

/// The width of a head is a multiple of this, which is two of the widest vectors.
pub(crate) const HEAD_STEP: usize = 32;
/// So many rows are multiplied together, which gives the processor independent sums to work on.
const ROWS: usize = 8;
/// The lanes of the widest vector. Narrower ones divide it.
const WIDEST: usize = 16;

/// A key and a query for each offset, which is a query's place less a key's.
pub(crate) struct Offsets {
    /// A row for each offset.
    keys: Vec<f32>,
    /// Blocks of neighbouring offsets, each stored dimension by dimension, so that those offsets load as one vector.
    queries: Vec<[f32; WIDEST]>,
    /// The longest sequence that the tables cover.
    pub window: usize,
}

impl Offsets {
    /// Both tables have a row for each offset, from `1 - window` to `window - 1`.
    pub fn new(width: usize, keys: Vec<f32>, queries: &[f32]) -> Self {
        let rows = keys.len() / width;
        let mut blocks = vec![[0.0; WIDEST]; rows.div_ceil(WIDEST) * width];
        for (row, query) in queries.chunks_exact(width).enumerate() {
            blocks[row / WIDEST * width..].iter_mut().zip(query).for_each(|(block, &it)| block[row % WIDEST] = it);
        }
        Self { keys, queries: blocks, window: rows.div_ceil(2) }
    }
}

/// Each row of `qkv` holds a piece's query, key and value, each `width` wide.
pub(crate) struct Attention<'a> {
    pub qkv: &'a [f32],
    pub width: usize,
    pub head_width: usize,
    pub offsets: Option<&'a Offsets>,
    pub out: &'a mut [f32],
    pub scratch: &'a mut AttentionScratch,
}

#[derive(Default)]
pub(crate) struct AttentionScratch {
    queries: Vec<[f32; WIDEST]>,
    weights: Vec<f32>,
    /// The products of queries, and of keys, with the tables of offsets.
    of_queries: Vec<f32>,
    of_keys: Vec<f32>,
    band: Vec<f32>,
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

    /// Each key's products with the queries of all its offsets: a row of `stride` for each key, and a column for each query.
    #[inline(always)]
    fn by_offset_queries<I: Isa>(self, isa: I, offsets: &Offsets, stride: usize, scores: &mut [f32], band: &mut [f32]) {
        let (floats, lanes, length) = (isa.f32(), isa.f32().len(), scores.len() / stride);
        let reach = band.len() / ROWS;
        for first in (0..length).step_by(ROWS) {
            let keys = std::array::from_fn(|at| self.key((first + at).min(length - 1)));
            // The first query has this row of the table against the first of these keys, and earlier rows against the rest.
            let (row, count) = (offsets.window - 1 - first, ROWS.min(length - first));
            let lowest = (row + 1 - count) / lanes * lanes;
            for at in (lowest..row + length).step_by(lanes) {
                let block = &offsets.queries[at / WIDEST * self.width + self.start..][..self.size];
                for (sum, band) in products(isa, keys, block, at % WIDEST).into_iter().zip(band.chunks_mut(reach)) {
                    floats.store(sum, &mut band[at - lowest..]);
                }
            }
            for (key, band) in band.chunks(reach).enumerate().take(count) {
                scores[(first + key) * stride..][..length].copy_from_slice(&band[row - key - lowest..][..length]);
            }
        }
    }
}

/// The products of some rows with the columns that start at one lane of a block.
#[inline(always)]
fn products<I: Isa>(isa: I, rows: [&[f32]; ROWS], block: &[[f32; WIDEST]], lane: usize) -> [I::F32; ROWS] {
    let (floats, mut sums) = (isa.f32(), [isa.f32().zero(); ROWS]);
    let lane = lane.min(WIDEST - floats.len());
    for (part, block) in block.as_chunks::<HEAD_STEP>().0.iter().enumerate() {
        let mut parts = [&[0.0; HEAD_STEP]; ROWS];
        for at in 0..ROWS {
            parts[at] = &rows[at].as_chunks().0[part];
        }
        for (dimension, columns) in block.iter().enumerate() {
            let columns = floats.load(&columns[lane..]);
            for at in 0..ROWS {
                sums[at] = floats.mul_add(columns, floats.splat(parts[at][dimension]), sums[at]);
            }
        }
    }
    sums
}

/// Sets each vector of `scores` to the products of a row with the queries.
#[inline(always)]
fn score<'a, I: Isa>(isa: I, row: impl Fn(usize) -> &'a [f32], queries: &[[f32; WIDEST]], scores: &mut [f32]) {
    let (floats, lanes) = (isa.f32(), isa.f32().len());
    let last = scores.len() / lanes - 1;
    for (group, scores) in scores.chunks_mut(ROWS * lanes).enumerate() {
        let mut rows = [&[][..]; ROWS];
        for (at, own) in rows.iter_mut().enumerate() {
            *own = row((group * ROWS + at).min(last));
        }
        for (sum, score) in products(isa, rows, queries, 0).into_iter().zip(scores.chunks_exact_mut(lanes)) {
            floats.store(sum, score);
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
        let stride = length.next_multiple_of(lanes);
        let AttentionScratch { queries, weights, of_queries, of_keys, band } = self.scratch;
        queries.resize(size, [0.0; WIDEST]);
        weights.resize(length * lanes, 0.0);
        if self.offsets.is_some() {
            of_queries.resize((length + lanes) * lanes, 0.0);
            of_keys.resize(length * stride, 0.0);
            band.resize(ROWS * (length + ROWS + 2 * lanes), 0.0);
        }
        let terms = if self.offsets.is_some() { 3 } else { 1 };
        let scale = floats.splat(1.0 / ((terms * size) as f32).sqrt());
        for head in (0..width).step_by(size).map(|start| Head { qkv: self.qkv, width, start, size }) {
            if let Some(offsets) = self.offsets {
                head.by_offset_queries(isa, offsets, stride, of_keys, band);
            }
            for first in (0..length).step_by(lanes) {
                let count = lanes.min(length - first);
                for lane in 0..count {
                    for (column, value) in queries.iter_mut().zip(head.query(first + lane)) {
                        column[lane] = *value;
                    }
                }
                score(isa, |piece| head.key(piece), queries, weights);
                if let Some(offsets) = self.offsets {
                    // The lowest offset is that of the first of these queries from the last key.
                    let keys = &offsets.keys[(offsets.window + first - length) * width + head.start..];
                    score(
                        isa,
                        |row| &keys[row * width..][..size],
                        queries,
                        &mut of_queries[..(length + count - 1) * lanes],
                    );
                    for (key, weight) in weights.chunks_exact_mut(lanes).enumerate() {
                        let (rows, mut diagonal) =
                            (&of_queries[(length - 1 - key) * lanes..][..lanes * lanes], [0.0; WIDEST]);
                        for lane in 0..lanes {
                            diagonal[lane] = rows[lane * lanes + lane];
                        }
                        let by_offset =
                            floats.add(floats.load(&diagonal), floats.load(&of_keys[key * stride + first..]));
                        floats.store(floats.add(floats.load(weight), by_offset), weight);
                    }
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
            let (qkv, rows) = (numbers(length * 3 * width), 2 * WINDOW - 1);
            let (keys, queries) = (numbers(rows * width), numbers(rows * width));
            let tables = Offsets::new(width, keys.clone(), &queries);
            let (offsets, mut out) = (has_offsets.then_some(&tables), vec![0.0; length * width]);
            Attention { qkv: &qkv, width, head_width: size, offsets, out: &mut out, scratch: &mut Default::default() }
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
