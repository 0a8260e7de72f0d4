//! Matrices that are stored in four bits a value, and their products with rows of bytes.
//!
//! A value is a level from -8 to 7 times its group's step, which is an integer too. So a matrix stands for exact int8
//! values, and its products are the same whichever kernel makes them.

use crate::error::Result;
use crate::store::{Array, Store};

/// So many neighbouring values of a row share a step.
const GROUP: usize = 32;
/// So many rows are stored together.
const PANEL: usize = 16;
/// A chunk holds four neighbouring values of each row of a panel: the first eight rows in its low nibbles.
const CHUNK: usize = 32;
const CHUNKS_A_GROUP: usize = GROUP * PANEL / 2 / CHUNK;
/// A larger step could take a value out of int8.
const LARGEST_STEP: i8 = 15;

pub(crate) struct Nibbles {
    /// By panel, and then by chunk.
    chunks: Array<u8>,
    /// By panel, then by group, and then by row.
    steps: Array<i8>,
    pub rows: usize,
    pub width: usize,
}

impl Nibbles {
    /// Whether a file stores a matrix in this way.
    pub fn are_in(store: &Store, name: &str) -> bool {
        store.has(&format!("{name}.nibbles"))
    }

    pub fn load(store: &Store, name: &str, rows: usize) -> Result<Self> {
        let chunks = store.array::<u8>(&format!("{name}.nibbles"))?;
        let width = 2 * chunks.len() / rows.max(1);
        let fits = rows.is_multiple_of(PANEL) && width.is_multiple_of(GROUP) && width * rows == 2 * chunks.len();
        store.require(width > 0 && fits, &format!("has rows of the wrong length in {name}"))?;
        let steps = store.sized::<i8>(&format!("{name}.steps"), rows * width / GROUP)?;
        let largest = steps.iter().map(|step| step.unsigned_abs()).max().unwrap_or(0);
        store.require(largest <= LARGEST_STEP.unsigned_abs(), &format!("has too large a step in {name}"))?;
        Ok(Self { chunks, steps, rows, width })
    }

    /// A panel's chunks, and its rows' steps for each group.
    fn panel(&self, panel: usize) -> (&[[u8; CHUNK]], &[[i8; PANEL]]) {
        let groups = self.width / GROUP;
        let chunks = &self.chunks.as_chunks().0[panel * groups * CHUNKS_A_GROUP..][..groups * CHUNKS_A_GROUP];
        (chunks, &self.steps.as_chunks().0[panel * groups..][..groups])
    }

    /// Sets `values` to a row.
    pub fn row(&self, row: usize, values: &mut [i8]) {
        let ((chunks, steps), row) = (self.panel(row / PANEL), row % PANEL);
        let (groups, shift) = (chunks.as_chunks::<CHUNKS_A_GROUP>().0.iter().zip(steps), row / 8 * 4);
        for (values, (chunks, steps)) in values.as_chunks_mut::<GROUP>().0.iter_mut().zip(groups) {
            // A whole group is gathered first, so that the compiler scales it in vectors.
            let bytes = chunks.each_ref().map(|chunk| chunk.as_chunks::<4>().0[row % 8]);
            for (value, byte) in values.iter_mut().zip(bytes.as_flattened()) {
                *value = ((byte >> shift & 15).cast_signed() - 8) * steps[row];
            }
        }
    }

    /// All the rows, end to end.
    pub fn expanded(&self) -> Vec<i8> {
        let mut values = vec![0; self.rows * self.width];
        values.chunks_exact_mut(self.width).enumerate().for_each(|(row, values)| self.row(row, values));
        values
    }
}

/// Products with AVX2. Levels are so small that a whole group sums in 16 bits, where int8 weights are widened at each
/// step, and the one widening also applies the group's step.
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2 {
    use std::arch::x86_64::__m256i;

    use pulp::x86::V3;
    use pulp::{NullaryFnOnce, cast};

    use super::{CHUNKS_A_GROUP, GROUP, Nibbles, PANEL};

    /// So many rows of bytes are multiplied together.
    const TILE: usize = 4;
    /// So many groups of a panel are unpacked at a time, which keeps them in the nearest cache.
    const GROUPS_A_BLOCK: usize = 24;

    /// One group of a panel, with a vector for each half of the panel.
    #[derive(Clone, Copy)]
    struct Group {
        levels: [[__m256i; 2]; CHUNKS_A_GROUP],
        steps: [__m256i; 2],
    }

    pub(crate) struct Multiplier {
        simd: V3,
        matrix: Nibbles,
    }

    impl Multiplier {
        /// The matrix is given back if the processor lacks AVX2.
        pub fn new(matrix: Nibbles) -> Result<Self, Nibbles> {
            match V3::try_new() {
                Some(simd) => Ok(Self { simd, matrix }),
                None => Err(matrix),
            }
        }

        /// Sets a row of `products` for each row of `bytes`, with a column for each row of the matrix.
        pub fn multiply(&self, bytes: &[u8], products: &mut [i32]) {
            self.simd.vectorize(Product { simd: self.simd, matrix: &self.matrix, bytes, products });
        }
    }

    struct Product<'a> {
        simd: V3,
        matrix: &'a Nibbles,
        bytes: &'a [u8],
        products: &'a mut [i32],
    }

    #[inline(always)]
    fn unpack(V3 { avx, avx2, .. }: V3, chunks: &[[u8; 32]], steps: &[i8; PANEL], group: &mut Group) {
        let (mask, middle) = (avx._mm256_set1_epi8(15), avx._mm256_set1_epi8(8));
        for (levels, chunk) in group.levels.iter_mut().zip(chunks) {
            let low: __m256i = cast(*chunk);
            let high = avx2._mm256_srli_epi16::<4>(low);
            levels[0] = avx2._mm256_sub_epi8(avx2._mm256_and_si256(low, mask), middle);
            levels[1] = avx2._mm256_sub_epi8(avx2._mm256_and_si256(high, mask), middle);
        }
        let mut twice = [[0i16; 2]; PANEL];
        for (twice, &step) in twice.iter_mut().zip(steps) {
            *twice = [step.into(); 2];
        }
        group.steps = cast(twice);
    }

    /// Adds the products of some rows of bytes with a block of groups to their sums.
    #[inline(always)]
    fn tile(V3 { avx, avx2, .. }: V3, rows: [&[[u8; GROUP]]; TILE], block: &[Group], sums: &mut [[__m256i; 2]; TILE]) {
        for (at, group) in block.iter().enumerate() {
            let mut short = [[avx._mm256_setzero_si256(); 2]; TILE];
            for (chunk, levels) in group.levels.iter().enumerate() {
                for row in 0..TILE {
                    let four = avx._mm256_set1_epi32(i32::from_le_bytes(rows[row][at].as_chunks().0[chunk]));
                    for half in 0..2 {
                        let pairs = avx2._mm256_maddubs_epi16(four, levels[half]);
                        // It cannot saturate: 16 × 255 × 8 fits. Plain sums would be reordered, and spill the registers.
                        short[row][half] = avx2._mm256_adds_epi16(short[row][half], pairs);
                    }
                }
            }
            for row in 0..TILE {
                for half in 0..2 {
                    let wide = avx2._mm256_madd_epi16(short[row][half], group.steps[half]);
                    sums[row][half] = avx2._mm256_add_epi32(sums[row][half], wide);
                }
            }
        }
    }

    impl NullaryFnOnce for Product<'_> {
        type Output = ();

        #[inline(always)]
        fn call(self) {
            let Self { simd, matrix, bytes, products } = self;
            let (groups, panels) = (matrix.width / GROUP, matrix.rows / PANEL);
            let (bytes, products) = (bytes.as_chunks::<GROUP>().0, products.as_chunks_mut::<PANEL>().0);
            let (count, zeros) = (bytes.len() / groups, [simd.avx._mm256_setzero_si256(); 2]);
            let mut block = [Group { levels: [zeros; CHUNKS_A_GROUP], steps: zeros }; GROUPS_A_BLOCK];
            for first in (0..groups).step_by(GROUPS_A_BLOCK) {
                let block = &mut block[..GROUPS_A_BLOCK.min(groups - first)];
                for panel in 0..panels {
                    let (chunks, steps) = matrix.panel(panel);
                    for (at, group) in (first..).zip(block.iter_mut()) {
                        unpack(simd, &chunks[at * CHUNKS_A_GROUP..][..CHUNKS_A_GROUP], &steps[at], group);
                    }
                    for top in (0..count).step_by(TILE) {
                        let (mut rows, mut sums) = ([&[][..]; TILE], [zeros; TILE]);
                        for at in 0..TILE {
                            let row = (top + at).min(count - 1);
                            rows[at] = &bytes[row * groups + first..][..block.len()];
                            if first > 0 {
                                sums[at] = cast(products[row * panels + panel]);
                            }
                        }
                        tile(simd, rows, block, &mut sums);
                        for (row, sums) in (top..count).zip(sums) {
                            products[row * panels + panel] = cast(sums);
                        }
                    }
                }
            }
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::store::StoreWriter;

    #[test]
    fn products_are_those_of_the_values_that_a_matrix_stands_for() {
        let (rows, width, count, mut random) = (32, 26 * GROUP, 7, fastrand::Rng::with_seed(5));
        let mut chunks = Vec::from_iter((0..rows * width / 2).map(|_| random.u8(..)));
        let mut bytes = Vec::from_iter((0..count * width).map(|_| random.u8(..)));
        // The lowest level against the highest byte is the worst case for saturation.
        chunks[..CHUNK * CHUNKS_A_GROUP].fill(0);
        bytes[..GROUP].fill(255);
        let mut writer = StoreWriter::default();
        writer.array("matrix.nibbles", &chunks);
        writer.array("matrix.steps", &Vec::from_iter((0..rows * width / GROUP).map(|_| random.i8(-15..=15))));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), writer.finish("test", 0).unwrap()).unwrap();
        let matrix = Nibbles::load(&Store::read(file.path()).unwrap(), "matrix", rows).unwrap();
        let (values, mut found) = (matrix.expanded(), vec![0; count * rows]);
        let Ok(multiplier) = avx2::Multiplier::new(matrix) else { return };
        multiplier.multiply(&bytes, &mut found);
        for (at, found) in found.into_iter().enumerate() {
            let pairs = bytes[at / rows * width..].iter().zip(&values[at % rows * width..][..width]);
            assert_eq!(found, pairs.map(|(&byte, &value)| i32::from(byte) * i32::from(value)).sum::<i32>());
        }
    }
}
