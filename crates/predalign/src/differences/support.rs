//! The counts of a pair's events, and how much of each text the other bears out.

use std::ops::Range;

use predalign_nn::Workers;
use rustc_hash::FxHashSet;

use super::Clash;
use crate::alignment::{Alignment, Groups, SURE, event_index};
use crate::analysis::{Argument, Key, Pos};
use crate::annotation::Text;
use crate::records::{Summary, rounded};

/// What a word that the other text has earns: for being there, for being used alike, for depending on the same word,
/// and for following the same word. These and the numbers below are tuned on the summaries' development sets.
const EARNINGS: [f32; 4] = [0.25, 0.35, 0.25, 0.15];
/// The cosines from which two words are used alike in part, and wholly.
const ALIKE: [f32; 2] = [0.3, 0.95];
/// The most that a word earns if the other text has only another like it.
const REWORDED: f32 = 0.5;
/// The weights of a predicate, and of a participant with a name or number that the other text lacks. Others weigh 1.
const PREDICATE_WEIGHT: f32 = 0.5;
const UNKNOWN_WEIGHT: f32 = 3.0;
/// The share that participants keep if their predicate has no partner.
const UNMATCHED: f32 = 0.3;
/// A word is compared with no more uses of its term, so that the time stays in proportion to the texts.
const MOST_USES: usize = 256;

/// A content word with the content word that it depends on, in either order, so that voice does not matter.
fn attachment(text: &Text, word: usize) -> Option<Key> {
    let head = text.ancestors(word).find(|&above| text.terms[above].is_content)?;
    Some(text.terms[word].key.wrapping_add(text.terms[head].key))
}

/// A content word with the content word before it.
fn sequence(text: &Text, word: usize) -> Option<Key> {
    let before = (text.sentence_of(word).start..word).rfind(|&at| text.terms[at].is_content)?;
    Some(text.terms[before].key.rotate_left(1) ^ text.terms[word].key)
}

fn content(text: &Text) -> impl Iterator<Item = usize> {
    (0..text.words.len()).filter(|&at| text.terms[at].is_content)
}

/// For each content word, its cosine with the nearest use of its term in the other text, or else with the nearest word.
fn nearest(text: &Text, other: &Text, workers: Workers) -> Vec<f32> {
    let theirs = other.meanings.select(&content(other).collect::<Vec<_>>());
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

/// What the other text offers as evidence for one text.
struct Evidence<'a> {
    text: &'a Text,
    nearest: &'a [f32],
    words: FxHashSet<Key>,
    attachments: FxHashSet<Key>,
    sequences: FxHashSet<Key>,
}

impl<'a> Evidence<'a> {
    fn new(text: &'a Text, other: &Text, nearest: &'a [f32]) -> Self {
        Self {
            text,
            nearest,
            words: content(other).map(|at| other.terms[at].key).collect(),
            attachments: content(other).filter_map(|at| attachment(other, at)).collect(),
            sequences: content(other).filter_map(|at| sequence(other, at)).collect(),
        }
    }

    fn has(&self, word: usize) -> bool {
        self.words.contains(&self.text.terms[word].key)
    }

    /// A name or number that the other text lacks cannot be a rewording.
    fn is_unknown(&self, word: usize) -> bool {
        matches!(self.text.words[word].pos, Pos::Propn | Pos::Num) && !self.has(word)
    }

    fn credit(&self, word: usize) -> f32 {
        let alike = ((self.nearest[word] - ALIKE[0]) / (ALIKE[1] - ALIKE[0])).clamp(0.0, 1.0);
        if !self.has(word) {
            return if self.is_unknown(word) { 0.0 } else { REWORDED * (1.5 * alike).min(1.0) };
        }
        let is_attached = attachment(self.text, word).is_none_or(|pair| self.attachments.contains(&pair));
        let follows = sequence(self.text, word).is_none_or(|pair| self.sequences.contains(&pair));
        EARNINGS.iter().zip([1.0, alike, is_attached.into(), follows.into()]).map(|(most, share)| most * share).sum()
    }

    /// How far a participant is borne out, and its weight. Its weakest word counts as much as all together, since one
    /// wrong word makes it another.
    fn bears_out(&self, argument: &Argument) -> Option<(f32, f32)> {
        let words = || argument.words.clone().filter(|&at| self.text.terms[at].is_content);
        let credits: Vec<f32> = words().map(|at| self.credit(at)).collect();
        let share =
            (credits.iter().copied().reduce(f32::min)? + credits.iter().sum::<f32>() / credits.len() as f32) / 2.0;
        Some((share, if words().any(|at| self.is_unknown(at)) { UNKNOWN_WEIGHT } else { 1.0 }))
    }
}

/// The mean, over a text's predicates and their participants, of how far the other text bears each out. `best` has the
/// score of each predicate's best partner. One that is in a conflict counts as nothing, and so do its participants.
fn supported(evidence: &Evidence<'_>, best: &[f32], conflicting: &[usize]) -> Option<f64> {
    let (text, mut earned, mut total) = (evidence.text, 0.0, 0.0);
    for (at, frame) in text.predicates().enumerate().filter(|(_, frame)| !text.is_boilerplate(frame.word)) {
        let arguments = frame.arguments.iter().filter(|argument| argument.is_participant());
        let wording = if evidence.has(frame.word) { evidence.credit(frame.word) } else { 1.0 };
        let event = ((best[at] / SURE).min(1.0) * wording, PREDICATE_WEIGHT);
        // The participants of an event that the other text lacks are not borne out by turning up there.
        let standing = if best[at] > 0.0 { 1.0 } else { UNMATCHED };
        for (share, weight) in arguments.filter_map(|argument| evidence.bears_out(argument)).chain([event]) {
            earned += if conflicting.contains(&at) { 0.0 } else { standing * share * weight };
            total += weight;
        }
    }
    (total > 0.0).then(|| rounded(earned / total))
}

pub(crate) fn summary([a, b]: [&Text; 2], alignment: &Alignment, clashes: &[Clash], workers: Workers) -> Summary {
    let event_of = <[_; 2]>::from(event_index(&alignment.events));
    // A conflict needs no link, so it may join two events that each seem to be in one text only.
    let mut disputed = Groups::new(alignment.events.len());
    let mut is_disputed = vec![false; alignment.events.len()];
    for clash in clashes {
        let events = [event_of[0][clash.a], event_of[1][clash.b]];
        disputed.merge(events[0], events[1]);
        events.into_iter().for_each(|event| is_disputed[event] = true);
    }
    let (texts, nearest) = ([a, b], [nearest(a, b, workers), nearest(b, a, workers)]);
    let [a_supported, b_supported] = [0, 1].map(|side| {
        let mut best = vec![0.0f32; texts[side].predicate_count()];
        for edge in &alignment.near {
            let best = &mut best[[edge.a, edge.b][side]];
            *best = best.max(edge.score);
        }
        let conflicting: Vec<usize> = clashes.iter().map(|clash| [clash.a, clash.b][side]).collect();
        supported(&Evidence::new(texts[side], texts[1 - side], &nearest[side]), &best, &conflicting)
    });
    let mut summary = Summary { a_supported, b_supported, ..Summary::default() };
    for (at, event) in alignment.events.iter().enumerate() {
        let is_told = [(a, &event.a), (b, &event.b)]
            .map(|(text, mentions)| mentions.iter().any(|&mention| !text.is_boilerplate(text.predicate(mention).word)));
        match is_told {
            _ if is_disputed[at] => summary.conflict += usize::from(disputed.of(at) == at),
            [true, true] => summary.agree += 1,
            [true, false] => summary.a_only += 1,
            [false, true] => summary.b_only += 1,
            [false, false] => {}
        }
    }
    summary
}
