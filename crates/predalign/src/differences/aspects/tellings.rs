//! Whether an event happened: negation, opposite outcomes, and modality.

use super::{ALIKE, Pairing};
use crate::alignment::likeness;
use crate::analysis::{Argument, Pos};
use crate::annotation::{Text, is_negator};
use crate::records::{ConflictKind, Modality};
use crate::text::{among, among_opposed};

/// Outcomes that exclude each other. WordNet's antonyms will not do, since many follow each other: "enter" and "leave".
const OUTCOMES: [[&str; 2]; 8] = [
    ["rise increase climb grow gain jump surge soar", "fall drop decline decrease shrink slump plunge tumble"],
    ["raise increase boost", "cut reduce lower"],
    ["approve accept pass ratify uphold back support endorse", "reject veto block oppose overturn"],
    ["admit confirm acknowledge", "deny"],
    ["win", "lose"],
    ["convict", "acquit"],
    ["succeed pass", "fail"],
    ["survive", "die"],
];

/// Whether a phrase is "nobody", "nothing" or "no one", which denies the event of whoever fills its role elsewhere.
pub(super) fn is_nobody(text: &Text, head: usize) -> bool {
    is_negator(text, head) || text.words[head].lemma == "one" && text.children(head).any(|no| is_negator(text, no))
}

impl Pairing<'_> {
    fn are_opposite(&self) -> bool {
        let words = [0, 1].map(|side| &self.texts[side].words[self.frames[side].word]);
        let is_plain = |side: usize| {
            words[side].pos == Pos::Verb && self.texts[side].child(self.frames[side].word, "compound:prt").is_none()
        };
        let has_marker = |side: usize, marker: &str| {
            self.frames[side].arguments.iter().any(|argument| self.texts[side].case_of(argument.head) == Some(marker))
        };
        let takes_sides = words[0].lemma_key == words[1].lemma_key
            && among(&words[0].lemma, "vote rule campaign argue")
            && (0..2)
                .any(|side| has_marker(side, "for") && has_marker(1 - side, "against") && !has_marker(side, "against"));
        is_plain(0) && is_plain(1) && (takes_sides || among_opposed(words.map(|word| &*word.lemma), &OUTCOMES))
    }

    /// Whether every participant that one side gives is on the other too. "Did not sign on Monday" does not deny "signed".
    fn is_covered(&self, side: usize) -> bool {
        let (text, other) = (self.texts[side], self.texts[1 - side]);
        let theirs = other.bag(other.sentence_of(self.frames[1 - side].word));
        let has_partner = |argument: &Argument| {
            let mut others = self.frames[1 - side].arguments.iter().filter(|theirs| theirs.role == argument.role);
            let is_bare = text.short_phrase(argument.head) == argument.words
                && text.bag(argument.words.clone()).items().len() == 1;
            argument.is_core()
                && is_bare
                && others.any(|theirs| likeness([text, other].into(), [argument.head, theirs.head].into()) >= ALIKE)
        };
        let is_there = |argument: &Argument| {
            let words = text.bag(argument.words.clone());
            words.is_empty()
                || words.share_in(&theirs) >= 0.7
                || is_nobody(text, argument.head)
                || has_partner(argument)
        };
        self.frames[side]
            .arguments
            .iter()
            .filter(|argument| argument.is_participant() && argument.role != "ARGM-ADV")
            .all(is_there)
    }

    pub(super) fn tellings(&mut self, pair: [usize; 2]) {
        let tellings = [0, 1].map(|side| self.told[side].tellings[pair[side]]);
        let words = [0, 1].map(|side| &self.texts[side].words[self.frames[side].word]);
        let with_cue = |cues: [Option<usize>; 2]| {
            [0, 1].map(|side| {
                let word = self.frames[side].word;
                cues[side].map_or(word..word + 1, |cue| {
                    if cue.abs_diff(word) <= 3 { cue.min(word)..cue.max(word) + 1 } else { cue..cue + 1 }
                })
            })
        };
        let (negations, modalities) =
            (tellings.map(|telling| telling.negation), tellings.map(|telling| telling.modality));
        let (negated, cued) = (with_cue(negations), with_cue(modalities.map(|modality| modality.map(|(_, cue)| cue))));
        let is_one_verb = (words[0].lemma_key == words[1].lemma_key || self.are_synonyms())
            && words.iter().all(|word| word.pos != Pos::Noun && word.relation != "amod");
        let is_same_polarity = negations[0].is_some() == negations[1].is_some();
        // With as many negators in the other sentence, more likely one of them was misread.
        let negators = |side: usize| {
            let text = self.texts[side];
            text.sentence_of(self.frames[side].word).filter(|&at| is_negator(text, at)).count()
        };
        let is_misread = || {
            (0..2).any(|side| negations[side].is_some_and(|cue| is_negator(self.texts[side], cue)))
                && negators(0) == negators(1)
        };
        let are_opposite = self.are_opposite();
        let is_denied = if are_opposite {
            // "Did not approve" fits "rejected". Prices may rise on one day and fall on the next.
            negations == [None; 2] && modalities == [None; 2] && self.is_covered(0) && self.is_covered(1)
        } else {
            !is_same_polarity
                && is_one_verb
                && !is_misread()
                && tellings[0].modality() == tellings[1].modality()
                && self.is_covered(usize::from(negations[1].is_some()))
        };
        if is_denied || is_same_polarity && !are_opposite {
            self.note(ConflictKind::Negation, !is_denied, negated);
        } else {
            self.verdict.doubtful += usize::from(!self.is_extract && (is_same_polarity || is_one_verb));
        }
        // Only a plain past is surely told as done, and only a modal verb or a verb of planning surely says otherwise.
        let is_done = |side: usize| {
            modalities[side].is_none()
                && (words[side].tag == "VBD"
                    || words[side].tag == "VBN"
                        && self.texts[side]
                            .children(self.frames[side].word)
                            .any(|aux| among(self.texts[side].form(aux), "has have was were")))
        };
        let is_open = |side: usize| {
            modalities[side].is_some_and(|(_, cue)| {
                among(
                    &self.texts[side].words[cue].lemma,
                    "may might could will plan intend expect consider propose threaten",
                )
            })
        };
        let is_fact = tellings.map(|telling| telling.modality() == Modality::Fact);
        if is_fact[0] == is_fact[1] || negations == [None; 2] && (0..2).any(|side| is_done(side) && is_open(1 - side)) {
            self.note(ConflictKind::Modality, is_fact[0] == is_fact[1], cued);
        } else {
            // What was done and what is planned may well be two events.
            self.verdict.doubtful += usize::from(!self.is_extract && (is_done(0) || is_done(1)));
        }
    }
}
