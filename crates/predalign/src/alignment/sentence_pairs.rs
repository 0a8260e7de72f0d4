//! Finds the sentences of two texts that paraphrase each other, by the overlap features of Wan et al. (2006).
//!
//! That system is a trained classifier. This one takes the mean of the overlaps, against a threshold.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::edges::{Edge, one_to_one};
use crate::analysis::{Analysis, Key, Pos, key};
use crate::records::Both;

/// Set by judgement: about a third of the words, and a few of the longer units, in common.
const THRESHOLD: f32 = 0.2;
/// Texts this short are a sentence pair as they stand.
const PAIR_SENTENCES: usize = 2;
/// The word aligner's time grows with the cube of a sentence's length, so a longer sentence is aligned in parts.
const LONGEST: usize = 120;
/// Words, lemma 1- to 4-grams, and dependencies.
const KINDS: usize = 6;

/// Each kind's distinct units.
fn units(text: &Analysis, words: &Range<usize>) -> [Vec<Key>; KINDS] {
    let kept: Vec<usize> = words.clone().filter(|&at| text.words[at].pos != Pos::Punct).collect();
    let joined = |words: &[usize]| {
        words.iter().fold(0 as Key, |sum, &at| (sum.rotate_left(23) ^ text.words[at].lemma_key).wrapping_mul(31))
    };
    std::array::from_fn(|kind| {
        let mut units: Vec<Key> = match kind {
            0 => kept.iter().map(|&at| key(text.form(at))).collect(),
            5 => kept.iter().filter_map(|&at| Some(joined(&[text.words[at].head?, at]))).collect(),
            length => kept.windows(length).map(joined).collect(),
        };
        units.sort_unstable();
        units.dedup();
        units
    })
}

/// The runs of words to align, one to one.
pub(crate) fn find(a: &Analysis, b: &Analysis) -> Vec<Both<Range<usize>>> {
    if [a, b].iter().all(|text| (1..=PAIR_SENTENCES).contains(&text.sentences.len()) && text.words.len() <= LONGEST) {
        return vec![Both::new(0..a.words.len(), 0..b.words.len())];
    }
    let parts = |text: &Analysis| -> Vec<Range<usize>> {
        text.sentences
            .iter()
            .flat_map(|words| words.clone().step_by(LONGEST).map(|start| start..words.end.min(start + LONGEST)))
            .collect()
    };
    let (ours, theirs) = (parts(a), parts(b));
    let mut holders = FxHashMap::<(usize, Key), Vec<usize>>::default();
    let mut sizes = Vec::new();
    for (at, units) in theirs.iter().map(|words| units(b, words)).enumerate() {
        for (kind, units) in units.iter().enumerate() {
            units.iter().for_each(|&unit| holders.entry((kind, unit)).or_default().push(at));
        }
        sizes.push(units.map(|units| units.len()));
    }
    let mut edges = Vec::new();
    for (at, words) in ours.iter().enumerate() {
        let mut scores = vec![0.0; theirs.len()];
        for (kind, units) in units(a, words).iter().enumerate() {
            for &other in units.iter().filter_map(|&unit| holders.get(&(kind, unit))).flatten() {
                scores[other] += 2.0 / (KINDS * (units.len() + sizes[other][kind])) as f32;
            }
        }
        edges.extend(scores.iter().enumerate().filter(|(_, score)| **score >= THRESHOLD).map(|(b, &score)| Edge {
            a: at,
            b,
            score,
        }));
    }
    one_to_one(edges).iter().map(|edge| Both::new(ours[edge.a].clone(), theirs[edge.b].clone())).collect()
}
