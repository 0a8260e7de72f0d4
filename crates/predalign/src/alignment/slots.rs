//! Which participants of two texts fill the same roles of linked predicates.
//!
//! If one text's "driver" is arrested, charged and jailed, and so is the other's "Pryce", they are one person.

use rustc_hash::FxHashMap;

use super::edges::Edge;
use super::role_names::role_there;
use crate::annotation::Text;
use crate::lexicon::Lexicon;
use crate::records::{Both, Which, sides};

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

/// The summed scores of a participant's slots: those that it shares with another participant, and all of them.
#[derive(Clone, Copy)]
pub(super) struct SlotSums {
    pub together: f32,
    pub all: f32,
}

/// For each text, the slots of each participant, by its fullest mention.
pub(crate) struct Slots<'a> {
    texts: Both<&'a Text>,
    of: Both<FxHashMap<usize, Vec<Slot>>>,
}

impl<'a> Slots<'a> {
    pub fn new(texts: Both<&'a Text>, links: &[Edge], lexicon: &Lexicon) -> Self {
        let mut of: Both<FxHashMap<usize, Vec<Slot>>> = Default::default();
        for link in links {
            for ours in &texts.a.predicate(link.a).arguments {
                let role = role_there(&ours.role, texts.a.roleset(link.a), texts.b.roleset(link.b), lexicon);
                for theirs in texts.b.predicate(link.b).arguments.iter().filter(|theirs| role == Some(&theirs.role)) {
                    let heads = Both::new(ours.head, theirs.head);
                    for side in sides() {
                        let (own, other) = (heads[side], heads[side.other()]);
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
    pub(super) fn of(&self, side: Which, word: usize) -> &[Slot] {
        self.of[side].get(&fullest(self.texts[side], word)).map_or(&[], Vec::as_slice)
    }

    /// How far a word's participant fills the same roles as that of a word of the other text.
    pub(super) fn shared(&self, side: Which, word: usize, other: usize) -> SlotSums {
        let there = self.texts[side.other()];
        let is_it = |slot: &&Slot| {
            fullest(there, slot.other) == fullest(there, other) || there.terms[slot.other].key == there.terms[other].key
        };
        let slots = self.of(side, word);
        SlotSums {
            together: slots.iter().filter(is_it).map(|slot| slot.score).sum(),
            all: slots.iter().map(|slot| slot.score).sum(),
        }
    }
}
