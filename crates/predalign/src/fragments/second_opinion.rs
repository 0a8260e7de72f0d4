//! With `careful`, the reader says whether each of two phrases bears out the other.

use predalign_nn::kernels::{log_odds, sigmoid};

use super::cut::Runs;
use crate::annotation::Text;
use crate::reader::{Reader, Scratch, Script};
use crate::records::Both;

/// The trees' scores between which a pair of phrases is read.
const DOUBTFUL: std::ops::Range<f32> = 0.25..0.85;

/// How far to move the log odds that two phrases are paraphrases, given the trees' score for that.
pub(super) fn shift(texts: Both<&Text>, runs: &Runs, score: f32, reader: &Reader, scratch: &mut Scratch) -> f32 {
    if !DOUBTFUL.contains(&score) {
        return 0.0;
    }
    let Both { a, b } = Both::each(|side| {
        let mut script = Script::default();
        script.add(texts[side], runs[side].clone(), None);
        script.spelled(reader).pieces
    });
    let both_ways = reader.infer_pieces(&[Both::new(&a, &b), Both::new(&b, &a)], scratch);
    reader.mixtures.phrase.log_odds([both_ways.iter().map(|it| log_odds(it.entailment)).sum::<f32>() / 2.0])
}

pub(super) fn shifted(probability: f32, by: f32) -> f32 {
    if by == 0.0 { probability } else { sigmoid(log_odds(probability) + by) }
}
