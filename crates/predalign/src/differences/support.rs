//! The counts of a pair's events, and how much of each text the other bears out.

use rustc_hash::FxHashSet;

use super::Clash;
use crate::alignment::events::{Groups, index};
use crate::alignment::learned::SURE;
use crate::alignment::{Alignment, Edge};
use crate::analysis::{Argument, Key, Pos};
use crate::discourse::{Bag, Text};
use crate::records::{Summary, rounded};

/// What a word earns if the other text lacks it, has it somewhere, or has it in the sentence of the same event. It earns
/// the rest by depending on the same word there ([`ATTACHED`] of it) and by following the same word. These and the
/// shares below are tuned on the summaries' development sets.
const FOUND: [f32; 3] = [0.45, 0.5, 0.6];
const ATTACHED: f32 = 0.4;
/// The share that a predicate keeps if it follows another word than in the other text.
const SPLICED: f32 = 0.7;
/// The share that participants keep if their predicate has no partner.
const UNMATCHED: f32 = 0.3;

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

/// What one text offers as evidence for the other.
struct Evidence<'a> {
    text: &'a Text,
    words: FxHashSet<Key>,
    attachments: FxHashSet<Key>,
    sequences: FxHashSet<Key>,
}

impl<'a> Evidence<'a> {
    fn new(text: &'a Text) -> Self {
        let content = || (0..text.words.len()).filter(|&at| text.terms[at].is_content);
        Self {
            text,
            words: content().map(|at| text.terms[at].key).collect(),
            attachments: content().filter_map(|at| attachment(text, at)).collect(),
            sequences: content().filter_map(|at| sequence(text, at)).collect(),
        }
    }

    /// The words of a predicate's sentence, with what its pronouns and short names stand for.
    fn around(&self, predicate: usize) -> Bag {
        let sentence = self.text.sentence_of(self.text.predicate(predicate).word);
        self.text.bag(sentence.flat_map(|at| std::iter::once(at).chain(self.text.referent(at).unwrap_or(0..0))))
    }

    /// How far a participant is borne out, and how much it counts. It is as good as its weakest word, since one wrong
    /// word makes it another. A name or number that this text lacks altogether cannot be a rewording, and counts double.
    fn bears_out(&self, text: &Text, argument: &Argument, around: &Bag) -> Option<(f32, f32)> {
        let content = || argument.words.clone().filter(|&at| text.terms[at].is_content);
        if content()
            .any(|at| matches!(text.words[at].pos, Pos::Propn | Pos::Num) && !self.words.contains(&text.terms[at].key))
        {
            return Some((0.0, 2.0));
        }
        let credit = |at: usize| {
            let is_present = self.words.contains(&text.terms[at].key);
            let found = FOUND[usize::from(is_present) + usize::from(around.has(text.terms[at].key))];
            let is_attached = attachment(text, at).map_or(is_present, |pair| self.attachments.contains(&pair));
            let follows = sequence(text, at).map_or(is_present, |pair| self.sequences.contains(&pair));
            found + (1.0 - found) * (ATTACHED * f32::from(is_attached) + (1.0 - ATTACHED) * f32::from(follows))
        };
        content().map(credit).reduce(f32::min).map(|least| (least, 1.0))
    }
}

/// The mean, over a text's predicates and their participants, of how far the other text bears each out. A predicate
/// counts by the score of its best partner. One that is in a conflict counts as nothing, and so do its participants.
fn supported(text: &Text, other: &Text, near: impl Iterator<Item = Edge>, conflicting: &[usize]) -> Option<f64> {
    let mut best: Vec<Option<Edge>> = vec![None; text.predicate_count()];
    for edge in near {
        if best[edge.a].is_none_or(|best| edge.score > best.score) {
            best[edge.a] = Some(edge);
        }
    }
    let evidence = Evidence::new(other);
    let (mut earned, mut total) = (0.0, 0.0);
    for (at, frame) in text.predicates().enumerate().filter(|(_, frame)| !text.is_boilerplate(frame.word)) {
        let around = best[at].map(|edge| evidence.around(edge.b)).unwrap_or_default();
        let participants = frame
            .arguments
            .iter()
            .filter(|argument| argument.is_participant())
            .filter_map(|argument| evidence.bears_out(text, argument, &around));
        let is_spliced = sequence(text, frame.word).is_some_and(|pair| !evidence.sequences.contains(&pair));
        let event = best[at].map_or(0.0, |edge| (edge.score / SURE).min(1.0)) * if is_spliced { SPLICED } else { 1.0 };
        // The participants of an event that the other text lacks are not borne out by turning up there.
        let standing = if conflicting.contains(&at) { 0.0 } else { best[at].map_or(UNMATCHED, |_| 1.0) };
        for (share, weight) in participants.chain([(event, 1.0)]) {
            earned += standing * share * weight;
            total += weight;
        }
    }
    (total > 0.0).then(|| rounded(earned / total))
}

pub(crate) fn summary([a, b]: [&Text; 2], alignment: &Alignment, clashes: &[Clash]) -> Summary {
    let event_of = index(&alignment.events);
    // A conflict needs no link, so it may join two events that each seem to be in one text only.
    let mut disputed = Groups::new(alignment.events.len());
    let mut is_disputed = vec![false; alignment.events.len()];
    for clash in clashes {
        let events = [event_of[0][clash.a], event_of[1][clash.b]];
        disputed.merge(events[0], events[1]);
        events.into_iter().for_each(|event| is_disputed[event] = true);
    }
    let mut summary = Summary {
        a_supported: supported(
            a,
            b,
            alignment.near.iter().copied(),
            &clashes.iter().map(|clash| clash.a).collect::<Vec<_>>(),
        ),
        b_supported: supported(
            b,
            a,
            alignment.near.iter().map(|edge| Edge { a: edge.b, b: edge.a, ..*edge }),
            &clashes.iter().map(|clash| clash.b).collect::<Vec<_>>(),
        ),
        ..Summary::default()
    };
    for (at, event) in alignment.events.iter().enumerate() {
        let is_told = [(a, &event[0]), (b, &event[1])]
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
