//! Which participants of two texts fill the same roles of linked predicates.
//!
//! If one text's "driver" is arrested, charged and jailed, and so is the other's "Pryce", they are one person.

use rustc_hash::FxHashMap;

use super::Edge;
use super::arguments::role_there;
use crate::discourse::Text;
use crate::lexicon::Lexicon;

/// A participant keeps no more, so that the time stays in proportion to the texts.
const MOST_SLOTS: usize = 64;

/// The head of a participant's fullest mention.
pub(super) fn fullest(text: &Text, word: usize) -> usize {
    text.entities.of(word).map_or(word, |entity| entity.fullest)
}

/// One role that two words fill.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The word on this side, and the word on the other.
    pub own: usize,
    pub other: usize,
    /// The score of the link.
    pub score: f32,
}

/// For each text, the slots of each participant, by its fullest mention.
pub(crate) struct Slots<'a> {
    texts: [&'a Text; 2],
    of: [FxHashMap<usize, Vec<Slot>>; 2],
}

impl<'a> Slots<'a> {
    pub fn new(texts: [&'a Text; 2], links: &[Edge], lexicon: &Lexicon) -> Self {
        let mut of: [FxHashMap<usize, Vec<Slot>>; 2] = Default::default();
        for link in links {
            for ours in &texts[0].predicate(link.a).arguments {
                let role = role_there(&ours.role, texts[0].roleset(link.a), texts[1].roleset(link.b), lexicon);
                for theirs in texts[1].predicate(link.b).arguments.iter().filter(|theirs| role == Some(&theirs.role)) {
                    for (side, own, other) in [(0, ours.head, theirs.head), (1, theirs.head, ours.head)] {
                        let slots = of[side].entry(fullest(texts[side], own)).or_default();
                        match slots.iter().position(|slot| (slot.own, slot.other) == (own, other)) {
                            Some(at) => slots[at].score = slots[at].score.max(link.score.min(1.0)),
                            None if slots.len() < MOST_SLOTS => {
                                slots.push(Slot { own, other, score: link.score.min(1.0) })
                            }
                            None => {}
                        }
                    }
                }
            }
        }
        Self { texts, of }
    }

    /// The slots of the participant that a word names.
    pub(super) fn of(&self, side: usize, word: usize) -> &[Slot] {
        self.of[side].get(&fullest(self.texts[side], word)).map_or(&[], Vec::as_slice)
    }

    /// The summed scores of the slots that a word's participant shares with that of another word, and of all its slots.
    pub(super) fn shared(&self, side: usize, word: usize, other: usize) -> [f32; 2] {
        let there = self.texts[1 - side];
        let is_it = |slot: &&Slot| {
            fullest(there, slot.other) == fullest(there, other) || there.terms[slot.other].key == there.terms[other].key
        };
        let slots = self.of(side, word);
        [slots.iter().filter(is_it).map(|slot| slot.score).sum(), slots.iter().map(|slot| slot.score).sum()]
    }
}
