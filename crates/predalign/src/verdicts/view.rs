//! One text against the other.

use std::ops::Range;

use predalign_nn::Workers;
use rustc_hash::FxHashMap;

use super::columns;
use super::outline::Outline;
use crate::alignment::Alignment;
use crate::analysis::Key;
use crate::annotation::Text;
use crate::lexicon::Lexicon;
use crate::records::{Both, Which};

/// A word is compared with no more uses of its term, so that the time stays in proportion to the texts.
pub(super) const MOST_USES: usize = 128;

pub(super) struct View<'a> {
    /// The text that is judged, and the one that it is judged by.
    pub here: &'a Outline<'a>,
    pub there: &'a Outline<'a>,
    pub lexicon: &'a Lexicon,
    /// For each predicate here: those there that come near to a link with it, with their scores, the best first.
    pub partners: Vec<Vec<(usize, f32)>>,
    /// For each content word here: its cosine with the nearest use of its term there, or else with the nearest word.
    pub nearest: Vec<f32>,
    columns: FxHashMap<Key, Vec<usize>>,
}

fn nearest(text: &Text, other: &Text, workers: Workers) -> Vec<f32> {
    let content = Vec::from_iter((0..other.words.len()).filter(|&at| other.terms[at].is_content));
    let theirs = other.meanings.select(&content);
    let of_part = |part: Range<usize>| {
        let (mut found, mut lacking) = (vec![0.0; part.len()], Vec::new());
        for at in part.clone().filter(|&at| text.terms[at].is_content) {
            let uses = other.uses(text.terms[at].key);
            lacking.extend(uses.is_empty().then_some(at));
            let spread = uses.iter().step_by(uses.len().div_ceil(MOST_USES).max(1));
            found[at - part.start] = spread.map(|&word| text.meaning(at).dot(other.meaning(word))).fold(0.0, f32::max);
        }
        text.meanings.select(&lacking).cosines(&theirs, |at, cosines| {
            // Numbers from 0 up are ordered as their bits are, and integers compare in vectors.
            let highest = cosines.iter().map(|cosine| cosine.to_bits().cast_signed()).fold(0, i32::max);
            found[lacking[at] - part.start] = f32::from_bits(highest.cast_unsigned());
        });
        found
    };
    workers.in_parts(text.words.len(), of_part).concat()
}

impl<'a> View<'a> {
    pub fn new(
        outlines: &'a Both<Outline<'a>>,
        side: Which,
        alignment: &Alignment,
        lexicon: &'a Lexicon,
        workers: Workers,
    ) -> Self {
        let (here, there) = (&outlines[side], &outlines[side.other()]);
        let mut partners = vec![Vec::new(); here.predicate_count()];
        alignment.near.iter().for_each(|edge| partners[edge[side]].push((edge[side.other()], edge.score)));
        partners.iter_mut().for_each(|own| own.sort_by(|x, y| y.1.total_cmp(&x.1).then(x.0.cmp(&y.0))));
        Self {
            here,
            there,
            lexicon,
            partners,
            nearest: nearest(here, there, workers),
            columns: columns::naming(here, there),
        }
    }

    /// The passages there that have a term of this text in the name of a column.
    pub fn columns_with(&self, key: Key) -> &[usize] {
        self.columns.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Whether a passage there has a term of this text, in its words or in the name of a column.
    pub fn has(&self, passage: usize, key: Key) -> bool {
        self.there.terms[self.there.passages[passage].words.clone()].iter().any(|term| term.key == key)
            || self.columns_with(key).binary_search(&passage).is_ok()
    }

    /// The score of a predicate's best partner in the passages that a test accepts.
    pub fn best_link(&self, predicate: usize, is_in: impl Fn(usize) -> bool) -> f32 {
        let passage = |partner: usize| self.there.passage_of[self.there.predicate(partner).word];
        self.partners[predicate].iter().find(|(partner, _)| is_in(passage(*partner))).map_or(0.0, |&(_, score)| score)
    }

    pub fn link(&self, predicate: usize, partner: usize) -> f32 {
        self.partners[predicate].iter().find(|(other, _)| *other == partner).map_or(0.0, |&(_, score)| score)
    }
}

/// The mean of some values with weights. NaN if there are none.
pub(super) fn weighted_mean(values: impl Iterator<Item = (f32, f32)>) -> f32 {
    let (sum, total) = values.fold((0.0, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
    sum / total
}

/// NaN if there are no values, as for the two below.
pub(super) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    weighted_mean(values.map(|value| (value, 1.0)))
}

pub(super) fn highest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::NAN, f32::max)
}

pub(super) fn lowest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::NAN, f32::min)
}

/// A feature that may not apply.
pub(super) fn known(value: Option<impl Into<f32>>) -> f32 {
    value.map_or(f32::NAN, Into::into)
}
