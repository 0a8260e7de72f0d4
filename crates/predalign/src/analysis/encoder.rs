//! The analyser's encoder: embeddings of pieces, places and letter case go in, and a row for each word comes out.

use std::ops::Range;

use predalign_nn::kernels::vectorised;
use predalign_nn::{Array, Store, Transformer, TransformerScratch, VectorTable, Workers};

use super::pieces::Piece;
use crate::error::Result;

const LETTER_CASES: usize = 5;

pub(super) struct Encoder {
    pieces: VectorTable,
    positions: Array<f32>,
    cases: Array<f32>,
    transformer: Transformer,
    mix: Array<f32>,
    pub width: usize,
}

/// Sentences to encode together.
#[derive(Default)]
pub(super) struct Batch {
    pub pieces: Vec<Piece>,
    pub sentences: Vec<Range<usize>>,
    /// The first and last piece of each word. Each sentence's start mark counts as its word 0, the tree's root.
    pub words: Vec<[usize; 2]>,
}

/// The encoder's result, one row a word, and its buffers.
#[derive(Default)]
pub(super) struct Encoded {
    /// A learned mix of the layers, for the heads.
    pub mixed: Vec<f32>,
    /// The top layer, for the meaning vectors.
    pub top: Vec<f32>,
    states: Vec<f32>,
    scratch: TransformerScratch,
}

impl Encoder {
    pub fn load(embeddings: &Store, store: &Store, workers: Workers) -> Result<Self> {
        let pieces = VectorTable::load(embeddings, "vectors")?;
        let (width, transformer) = (pieces.width, Transformer::load(store, pieces.width, workers)?);
        Ok(Self {
            positions: store.array("encoder.positions")?,
            cases: store.sized("encoder.cases", LETTER_CASES * width)?,
            mix: store.sized("mix", transformer.depth())?,
            transformer,
            pieces,
            width,
        })
    }

    /// The most pieces of a sentence, with its two marks.
    pub fn window(&self) -> usize {
        (self.positions.len() / self.width).min(self.transformer.window().unwrap_or(usize::MAX))
    }

    fn embed(&self, batch: &Batch, states: &mut Vec<f32>) {
        states.clear();
        vectorised(
            #[inline(always)]
            || {
                for sentence in &batch.sentences {
                    for (piece, position) in
                        batch.pieces[sentence.clone()].iter().zip(self.positions.chunks(self.width))
                    {
                        let (start, case) = (states.len(), &self.cases[usize::from(piece.case) * self.width..]);
                        states.extend(position.iter().zip(case).map(|(position, case)| position + case));
                        self.pieces.get(piece.id as usize).add_to(&mut states[start..], 1.0);
                    }
                }
            },
        );
    }

    /// Adds the mean of each word's first and last piece, times a weight, to `words`.
    fn pool(&self, batch: &Batch, states: &[f32], weight: f32, words: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || {
                for (row, [first, last]) in words.chunks_exact_mut(self.width).zip(&batch.words) {
                    for ((sum, first), last) in
                        row.iter_mut().zip(&states[first * self.width..]).zip(&states[last * self.width..])
                    {
                        *sum += (first + last) * (weight / 2.0);
                    }
                }
            },
        );
    }

    pub fn encode(&self, batch: &Batch, encoded: &mut Encoded) {
        let Encoded { mixed, top, states, scratch } = encoded;
        for rows in [&mut *mixed, &mut *top] {
            rows.clear();
            rows.resize(batch.words.len() * self.width, 0.0);
        }
        self.embed(batch, states);
        let mut add_to_mix = |layer: usize, states: &[f32]| self.pool(batch, states, self.mix[layer], mixed);
        self.transformer.run(states, &batch.sentences, scratch, &mut add_to_mix);
        self.pool(batch, states, 1.0, top);
    }
}
