//! With `careful`, the reader says whether each of two phrases bears out the other.

use predalign_nn::kernels::{log_odds, sigmoid};

use super::cut::Runs;
use crate::annotation::Text;
use crate::reader::{Reader, Scratch, Script};
use crate::records::Both;

// The constants were tuned on mtref-dev.

/// The trees' scores between which a pair of phrases is read.
const DOUBTFUL: std::ops::Range<f32> = 0.25..0.85;
/// The weight of the reader's log odds. It knows sentences better than phrases, and a higher weight costs precision.
const READER: f32 = 0.1;

/// How far to move the log odds that two phrases are paraphrases, given the trees' score for that.
pub(super) fn shift(texts: Both<&Text>, runs: &Runs, score: f32, reader: &Reader, scratch: &mut Scratch) -> f32 {
    if !DOUBTFUL.contains(&score) {
        return 0.0;
    }
    let Both { a, b } = Both::each(|side| {
        let mut script = Script::default();
        script.add(texts[side], runs[side].clone(), None);
        script.pieces(reader).0
    });
    if a.len() + b.len() > reader.room {
        return 0.0;
    }
    let mut follows = |from: &[usize], to: &[usize]| log_odds(reader.run(from, to, scratch).verdicts[0]);
    READER * (follows(&a, &b) + follows(&b, &a)) / 2.0
}

pub(super) fn shifted(probability: f32, by: f32) -> f32 {
    if by == 0.0 { probability } else { sigmoid(log_odds(probability) + by) }
}
