//! The transformer. A batch is its sentences' pieces end to end, with no padding.

use std::ops::Range;

use rten_simd::SimdOp;

use super::pieces::Piece;
use crate::Result;
use crate::model::kernels::{Attention, HEAD, LayerNorm, vectorised};
use crate::model::{Array, Linear, LinearScratch, Store, VectorTable};
use crate::workers::Workers;

const LETTER_CASES: usize = 5;

pub(super) struct Norm {
    weight: Array<f32>,
    bias: Array<f32>,
}

impl Norm {
    pub fn load(store: &Store, name: &str, width: usize) -> Result<Self> {
        Ok(Self {
            weight: store.sized(&format!("{name}.weight"), width)?,
            bias: store.sized(&format!("{name}.bias"), width)?,
        })
    }

    pub fn apply(&self, rows: &mut [f32]) {
        LayerNorm { rows, weight: &self.weight, bias: &self.bias }.dispatch();
    }
}

struct Layer {
    qkv: Linear,
    merge: Linear,
    attention_norm: Norm,
    expand: Linear,
    reduce: Linear,
    output_norm: Norm,
}

impl Layer {
    fn load(store: &Store, number: usize, width: usize) -> Result<Self> {
        let name = |part| format!("encoder.layers.{number}.{part}");
        let expand = Linear::load(store, &name("expand"), width)?;
        let layer = Self {
            qkv: Linear::load(store, &name("qkv"), width)?,
            merge: Linear::load(store, &name("merge"), width)?,
            attention_norm: Norm::load(store, &name("attention_norm"), width)?,
            reduce: Linear::load(store, &name("reduce"), expand.outputs)?,
            output_norm: Norm::load(store, &name("output_norm"), width)?,
            expand,
        };
        store.require(
            [layer.qkv.outputs, layer.merge.outputs, layer.reduce.outputs] == [3 * width, width, width],
            "has a layer of the wrong width",
        )?;
        Ok(layer)
    }
}

pub(super) struct Encoder {
    pieces: VectorTable,
    positions: Array<f32>,
    cases: Array<f32>,
    norm: Norm,
    layers: Vec<Layer>,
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
    qkv: Vec<f32>,
    attended: Vec<f32>,
    attention: Vec<f32>,
}

impl Encoder {
    pub fn load(embeddings: &Store, store: &Store, layers: usize, heads: usize, workers: Workers) -> Result<Self> {
        let pieces = VectorTable::load(embeddings, "vectors")?;
        let width = pieces.width;
        store.require(
            width == heads * HEAD,
            &format!("needs attention heads {HEAD} wide, over embeddings {width} wide"),
        )?;
        let numbers: Vec<usize> = (0..layers).collect();
        Ok(Self {
            positions: store.array("encoder.positions")?,
            cases: store.sized("encoder.cases", LETTER_CASES * width)?,
            norm: Norm::load(store, "encoder.norm", width)?,
            layers: workers
                .map(&numbers, |&number| Layer::load(store, number, width))?
                .into_iter()
                .collect::<Result<_>>()?,
            mix: store.sized("mix", layers)?,
            pieces,
            width,
        })
    }

    /// The most pieces of a sentence, with its two marks.
    pub fn window(&self) -> usize {
        self.positions.len() / self.width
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
        self.norm.apply(states);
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

    pub fn encode(&self, batch: &Batch, encoded: &mut Encoded, scratch: &mut LinearScratch) {
        let Encoded { mixed, top, states, qkv, attended, attention } = encoded;
        let width = self.width;
        for rows in [&mut *mixed, &mut *top] {
            rows.clear();
            rows.resize(batch.words.len() * width, 0.0);
        }
        self.embed(batch, states);
        attended.resize(states.len(), 0.0);
        for (layer, &weight) in self.layers.iter().zip(self.mix.iter()) {
            let qkv = layer.qkv.apply(states, qkv, scratch);
            for Range { start, end } in &batch.sentences {
                let (qkv, out) = (&qkv[3 * width * start..3 * width * end], &mut attended[width * start..width * end]);
                Attention { qkv, width, out, scratch: attention }.dispatch();
            }
            layer.merge.add_to(attended, states, scratch);
            layer.attention_norm.apply(states);
            layer.expand.feed_forward(&layer.reduce, states, scratch);
            layer.output_norm.apply(states);
            self.pool(batch, states, weight, mixed);
        }
        self.pool(batch, states, 1.0, top);
    }
}
