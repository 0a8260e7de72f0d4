//! The reader's encoder, DeBERTa, and the states that its heads go by.

use std::ops::Range;
use std::sync::Arc;

use predalign_nn::{Embeddings, Store, Transformer, TransformerScratch, Workers, keep_rows};

use super::pieces::Vocabulary;
use crate::error::Result;
use crate::records::Both;

/// The marks at the start of an input, between its two texts, and at its end.
pub(super) const MARKS: usize = 3;
/// Inputs are read together up to so many pieces, which spreads the cost of fetching the weights.
const BATCH_PIECES: usize = 384;

/// What is kept of an input's way through the layers.
#[derive(Clone, Default)]
pub struct Trace {
    /// The first mark's state and the mean state of the second text: after all the layers, three quarters of them, and
    /// half. An input that left at half has only the last two.
    pub summary: Vec<f32>,
    /// The state of each piece and mark, after one layer.
    pub pieces: Vec<f32>,
}

/// Keeps traces from one run to the next, so that training reads nothing twice. A key is all that its trace depends on.
pub trait Memory: Send + Sync {
    /// The trace that was kept under a key.
    fn recall(&self, key: &[u32]) -> Option<Trace>;
    /// Keeps a trace.
    fn keep(&self, key: &[u32], trace: &Trace);
}

pub(super) struct Encoder {
    pub vocabulary: Vocabulary,
    pub words: Embeddings,
    pub layers: Transformer,
    pub checksum: u32,
    pub memory: Option<Arc<dyn Memory>>,
}

/// How far to read.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub layers: usize,
    /// The number of layers after which the pieces' states are kept.
    pub piece_layer: usize,
    /// Whether an input may leave after half of the layers, by its index and its summary so far.
    pub leaves: &'a dyn Fn(usize, &[f32]) -> bool,
}

/// An input that is being read.
struct Open {
    index: usize,
    /// Its rows in the batch, and how many of those come before its second text.
    rows: Range<usize>,
    before_second: usize,
}

impl Open {
    /// Keeps only the rows that a summary reads, and gives them.
    fn drop_first_text(&mut self) -> [Range<usize>; 2] {
        let kept = [self.rows.start..self.rows.start + 1, self.rows.start + self.before_second..self.rows.end];
        (self.rows.end, self.before_second) = (self.rows.start + 1 + kept[1].len(), 1);
        kept
    }

    fn summary(&self, states: &[f32], width: usize) -> Vec<f32> {
        let mut summary = states[self.rows.start * width..][..width].to_vec();
        summary.resize(2 * width, 0.0);
        let second = self.rows.start + self.before_second..self.rows.end;
        for state in states[second.start * width..second.end * width].chunks_exact(width) {
            summary[width..].iter_mut().zip(state).for_each(|(sum, value)| *sum += value / second.len() as f32);
        }
        summary
    }
}

fn rows(open: &[Open]) -> Vec<Range<usize>> {
    open.iter().map(|input| input.rows.clone()).collect()
}

/// Gives the open inputs their rows once those lie end to end.
fn close_up(open: &mut [Open]) {
    let mut end = 0;
    for input in open {
        input.rows = end..end + input.rows.len();
        end = input.rows.end;
    }
}

impl Encoder {
    pub fn load(store: &Store, workers: Workers) -> Result<Self> {
        let (vocabulary, words) = (Vocabulary::load(store)?, Embeddings::load(store, "encoder.words")?);
        let layers = Transformer::load(store, words.width, workers)?;
        let fits = layers.window() >= Some(MARKS + 2) && layers.depth() >= 4 && words.count == vocabulary.len();
        store.require(fits, "has tables of the wrong size")?;
        Ok(Self { vocabulary, words, layers, checksum: store.checksum()?, memory: None })
    }

    fn numbers(&self, texts: Both<&[usize]>) -> Vec<usize> {
        [&[self.vocabulary.start], texts.a, &[self.vocabulary.end], texts.b, &[self.vocabulary.end]].concat()
    }

    fn run_batch(
        &self,
        inputs: &[Both<&[usize]>],
        batch: Range<usize>,
        plan: Plan<'_>,
        traces: &mut [Trace],
        scratch: &mut TransformerScratch,
    ) {
        let (width, depth) = (self.words.width, self.layers.depth());
        let (mut states, mut open) = (Vec::new(), Vec::new());
        for index in batch {
            let start = states.len() / width;
            self.words.push(&self.numbers(inputs[index]), &mut states);
            open.push(Open { index, rows: start..states.len() / width, before_second: inputs[index].a.len() + 2 });
        }
        for done in 1..=plan.layers {
            let sequences = rows(&open);
            let is_for_summary = done == plan.layers && done != plan.piece_layer;
            let wanted =
                if is_for_summary { open.iter_mut().flat_map(Open::drop_first_text).collect() } else { rows(&open) };
            self.layers.run_layer(done - 1, &mut states, [&sequences, &wanted], scratch);
            close_up(&mut open);
            for input in &open {
                let trace = &mut traces[input.index];
                if done == plan.piece_layer {
                    trace.pieces = states[input.rows.start * width..input.rows.end * width].to_vec();
                }
                if [depth / 2, 3 * depth / 4, depth].contains(&done) {
                    trace.summary.splice(..0, input.summary(&states, width));
                }
            }
            if done == depth / 2 {
                open.retain(|input| !(plan.leaves)(input.index, &traces[input.index].summary));
                keep_rows(&mut states, &rows(&open), width);
                close_up(&mut open);
            }
        }
    }

    fn run(&self, inputs: &[Both<&[usize]>], plan: Plan<'_>, scratch: &mut TransformerScratch) -> Vec<Trace> {
        let (mut traces, mut first, mut pieces) = (vec![Trace::default(); inputs.len()], 0, 0);
        for (index, input) in inputs.iter().enumerate() {
            pieces += input.a.len() + input.b.len() + MARKS;
            if pieces >= BATCH_PIECES || index + 1 == inputs.len() {
                self.run_batch(inputs, first..index + 1, plan, &mut traces, scratch);
                (first, pieces) = (index + 1, 0);
            }
        }
        traces
    }

    /// A trace for each two texts, whose pieces together must fit the window.
    pub fn traces(&self, inputs: &[Both<&[usize]>], plan: Plan<'_>, scratch: &mut TransformerScratch) -> Vec<Trace> {
        let Some(memory) = &self.memory else { return self.run(inputs, plan, scratch) };
        let mut traces = Vec::new();
        for (index, &input) in inputs.iter().enumerate() {
            let numbers = [plan.layers, plan.piece_layer].into_iter().chain(self.numbers(input));
            let key = Vec::from_iter(numbers.map(|number| number as u32).chain([self.checksum]));
            // What is kept is read to the end, since other heads may let other inputs leave.
            let mut trace = memory.recall(&key).unwrap_or_else(|| {
                let trace = self.run(&[input], Plan { leaves: &|_, _| false, ..plan }, scratch).remove(0);
                memory.keep(&key, &trace);
                trace
            });
            let halfway = trace.summary.len().saturating_sub(2 * self.words.width);
            if (plan.leaves)(index, &trace.summary[halfway..]) {
                trace.summary.drain(..halfway);
            }
            traces.push(trace);
        }
        traces
    }
}
