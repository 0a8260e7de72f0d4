//! The reader's network: DeBERTa with heads for the verdict, for a mark on each piece, and for links.

use predalign_nn::kernels::{apply_gelu, dot, softmax};
use predalign_nn::{Linear, LinearScratch, Transformer, TransformerScratch, VectorTable, Workers};

use super::pieces::Vocabulary;
use crate::error::Result;
use crate::models::{File, ModelFolder};
use crate::records::Both;

/// The marks at the start of an input, between its two texts, and at its end.
const MARKS: usize = 3;

pub(crate) struct Reader {
    pub(super) vocabulary: Vocabulary,
    /// The most pieces of text that it reads at once.
    pub room: usize,
    words: VectorTable,
    encoder: Transformer,
    pool: Linear,
    verdict: Linear,
    mark: Linear,
    link_hidden: Linear,
    link: Linear,
    link_cosine: f32,
}

#[derive(Default)]
pub(crate) struct Scratch {
    states: Vec<f32>,
    pooled: Vec<f32>,
    scores: Vec<f32>,
    encoder: TransformerScratch,
    linear: LinearScratch,
}

pub(crate) struct Output {
    /// Supported, partial, unsupported and conflict.
    pub verdicts: [f32; 4],
    /// For each piece of the evidence, and of the sentence: borne out, lacking and differing.
    pub marks: [Vec<[f32; 3]>; 2],
}

impl Reader {
    pub fn load(folder: &ModelFolder, workers: Workers) -> Result<Self> {
        let store = folder.open(File::Reader)?;
        let (vocabulary, words) = (Vocabulary::load(&store)?, VectorTable::load(&store, "encoder.words")?);
        let encoder = Transformer::load(&store, words.width, workers)?;
        let head = |name: &str| Linear::load(&store, name, words.width);
        let (pool, verdict, mark) = (head("pool")?, head("verdict")?, head("mark")?);
        let room = encoder.window().unwrap_or(0).saturating_sub(MARKS);
        store.require(room >= 2 && words.len() == vocabulary.len(), "has tables of the wrong size")?;
        let link_hidden = Linear::load(&store, "link_hidden", 3 * words.width)?;
        let link = Linear::load(&store, "link", link_hidden.outputs)?;
        let link_cosine = store.sized::<f32>("link_cosine", 1)?[0];
        store.require(
            [pool.outputs, verdict.outputs, mark.outputs, link.outputs] == [words.width, 4, 3, 1],
            "has heads of the wrong size",
        )?;
        Ok(Self { vocabulary, room, words, encoder, pool, verdict, mark, link_hidden, link, link_cosine })
    }

    /// The numbers of a text's pieces.
    pub fn pieces(&self, text: &str) -> Vec<usize> {
        self.vocabulary.encode(text).iter().map(|piece| piece.number).collect()
    }

    /// Leaves each piece's state in the scratch. The pieces of both texts together must fit its room.
    fn encode(&self, first: &[usize], second: &[usize], Scratch { states, encoder, .. }: &mut Scratch) {
        let (width, start, end) = (self.words.width, self.vocabulary.start, self.vocabulary.end);
        let numbers = [&[start], first, &[end], second, &[end]].concat();
        states.clear();
        states.resize(numbers.len() * width, 0.0);
        states
            .chunks_exact_mut(width)
            .zip(&numbers)
            .for_each(|(state, &number)| self.words.get(number).add_to(state, 1.0));
        self.encoder.run(states, std::slice::from_ref(&(0..numbers.len())), encoder, &mut |_, _| {});
    }

    /// For pairs of places in two sentences' pieces, the log odds that the words which start there tell one event.
    pub fn links(&self, pieces: Both<&[usize]>, places: &[Both<usize>], scratch: &mut Scratch) -> Vec<f32> {
        self.encode(pieces.a, pieces.b, scratch);
        let Scratch { states, pooled, scores, linear, .. } = scratch;
        let state = |at: usize| &states[at * self.words.width..][..self.words.width];
        let ends = || places.iter().map(|place| (state(1 + place.a), state(2 + pieces.a.len() + place.b)));
        let mut joined = Vec::with_capacity(places.len() * self.link_hidden.inputs);
        for (one, other) in ends() {
            joined.extend(one.iter().zip(other).map(|(x, y)| x * y));
            joined.extend(one.iter().zip(other).map(|(x, y)| x + y));
            joined.extend(one.iter().zip(other).map(|(x, y)| (x - y).abs()));
        }
        let hidden = self.link_hidden.apply(&joined, pooled, linear);
        apply_gelu(hidden);
        let cosine = |(x, y): (&[f32], &[f32])| dot(x, y) / (dot(x, x) * dot(y, y)).sqrt().max(f32::MIN_POSITIVE);
        let logits = self.link.apply(hidden, scores, linear);
        logits.iter().zip(ends()).map(|(logit, ends)| logit + self.link_cosine * cosine(ends)).collect()
    }

    /// Judges a sentence by its evidence.
    pub fn run(&self, evidence: &[usize], sentence: &[usize], scratch: &mut Scratch) -> Output {
        self.encode(evidence, sentence, scratch);
        let (Scratch { states, pooled, scores, linear, .. }, width) = (scratch, self.words.width);
        let pooled = self.pool.apply(&states[..width], pooled, linear);
        apply_gelu(pooled);
        let logits = self.verdict.apply(pooled, scores, linear);
        let verdicts = softmax(std::array::from_fn(|at| logits[at]));
        let marks = self.mark.apply(states, scores, linear).as_chunks::<3>().0;
        let of =
            |first: usize, count: usize| marks[first..first + count].iter().map(|&logits| softmax(logits)).collect();
        Output { verdicts, marks: [of(1, evidence.len()), of(evidence.len() + 2, sentence.len())] }
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Deserialize)]
    struct Sample {
        texts: [String; 2],
        pieces: [Vec<usize>; 2],
        verdicts: [f32; 4],
        marks: Vec<[f32; 3]>,
    }

    #[test]
    fn the_outputs_are_pytorchs() {
        let reader = Reader::load(&ModelFolder::default(), Workers::ONE).unwrap();
        let samples: Vec<Sample> = serde_json::from_str(include_str!("../../tests/fixtures/reader.json")).unwrap();
        let gaps = Workers::ONE.map_with(&samples, |scratch, sample| {
            let pieces = sample.texts.each_ref().map(|text| reader.pieces(text));
            assert_eq!(pieces, sample.pieces);
            let found = reader.run(&pieces[0], &pieces[1], scratch);
            let ours = found.verdicts.iter().chain(found.marks[1].as_flattened());
            Vec::from_iter(
                ours.zip(sample.verdicts.iter().chain(sample.marks.as_flattened())).map(|(x, y)| (x - y).abs()),
            )
        });
        let gaps = gaps.unwrap().concat();
        let (mean, most) = (gaps.iter().sum::<f32>() / gaps.len() as f32, gaps.iter().copied().fold(0.0, f32::max));
        assert!(mean < 0.02 && most < 0.2, "the mean gap is {mean}, and the largest {most}");
    }
}
