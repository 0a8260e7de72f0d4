//! Counts, sums and ages.

use super::Pairing;
use crate::analysis::{Kind, Pos};
use crate::annotation::{Quantity, Text};
use crate::lexicon::{WordClass, file};
use crate::records::ConflictKind;
use crate::text::among;

/// The number that counts a word, or that the word is.
fn count_of(text: &Text, head: usize) -> Option<&Quantity> {
    let counts =
        |at: usize| at == head || text.words[at].head == Some(head) && text.words[at].base_relation() == "nummod";
    text.quantities_in(&text.sentence_of(head)).iter().find(|quantity| quantity.digits.clone().any(counts))
}

/// The age in "the driver, 34," or "the 34-year-old driver".
fn age_of(text: &Text, head: usize) -> Option<&Quantity> {
    let sentence = text.sentence_of(head);
    let is_age = |quantity: &&Quantity| {
        let (first, after) = (quantity.digits.start, quantity.digits.end..sentence.end);
        let is_set_off =
            first > head && text.form(first - 1) == "," && after.clone().take(1).all(|at| among(text.form(at), ", ."));
        let lemmas = after.map(|at| &*text.words[at].lemma).filter(|&lemma| lemma != "-");
        is_set_off && text.words[first].head == Some(head)
            || first < head
                && lemmas.take(2).eq(["year", "old"])
                && text.ancestors(first).take(3).any(|above| above == head)
    };
    text.quantities_in(&sentence)
        .iter()
        .find(is_age)
        .filter(|age| text.words[head].kind == Kind::Human && age.value < 120.0)
}

impl Pairing<'_> {
    /// Compares one person's ages; whether both sides give one.
    pub(super) fn ages(&mut self, heads: [usize; 2]) -> bool {
        let [Some(ours), Some(theirs)] = [0, 1].map(|side| age_of(self.texts[side], heads[side])) else { return false };
        self.note(ConflictKind::Number, ours.agrees_with(theirs), [ours.words.clone(), theirs.words.clone()]);
        true
    }

    /// Compares "at 82" with "at 87". A lower number may be an hour.
    pub(super) fn ages_at_the_time(&mut self, heads: [usize; 2]) {
        let is_age = |side: usize| {
            let (text, head) = (self.texts[side], heads[side]);
            text.words[head].pos == Pos::Num
                && text.case_of(head) == Some("at")
                && count_of(text, head).is_some_and(|age| (25.0..120.0).contains(&age.value))
        };
        if is_age(0) && is_age(1) {
            self.counts(heads);
        }
    }

    /// Whether two words count in one unit: "homes" and "houses" do, but not "weeks" and "days".
    pub(super) fn are_one_unit(&self, heads: [usize; 2]) -> bool {
        let terms = [0, 1].map(|side| self.texts[side].terms[heads[side]]);
        let is_measure = |side: usize| {
            self.texts[side].words[heads[side]].kind == Kind::Time
                || self.lexicon.file(terms[side].entry, WordClass::Noun).is_none_or(|own| own == file::QUANTITY)
        };
        terms[0].key == terms[1].key
            || (0..2).all(|side| among(self.texts[side].form(heads[side]), "% percent pct"))
            || !is_measure(0) && !is_measure(1) && self.lexicon.synonyms(terms[0].entry, terms[1].entry)
    }

    /// Compares the counts of one thing; whether both have one.
    pub(super) fn counts(&mut self, heads: [usize; 2]) -> bool {
        let [Some(ours), Some(theirs)] = [0, 1].map(|side| count_of(self.texts[side], heads[side])) else {
            return false;
        };
        let is_bare = [(0, ours), (1, theirs)].map(|(side, count)| count.digits.contains(&heads[side]));
        let is_part = |side: usize| {
            self.texts[side]
                .children(heads[side])
                .any(|child| among(self.texts[side].form(child), "other another more additional remaining first each"))
        };
        // "Three of the four", and "rose to 9" beside "rose by 2".
        let is_in_fraction = |side: usize| {
            let (text, head) = (self.texts[side], heads[side]);
            let whole = text.child(head, "nmod").filter(|_| text.words[head].pos == Pos::Num);
            let part = text.words[head].head.filter(|_| text.words[head].relation == "nmod");
            whole.is_some_and(|whole| count_of(text, whole).is_some())
                || part.is_some_and(|part| text.words[part].pos == Pos::Num)
        };
        let markers =
            [0, 1].map(|side| self.texts[side].case_of(heads[side]).filter(|marker| among(marker, "to from by among")));
        let is_comparable = is_bare[0] == is_bare[1]
            && (markers[0] == markers[1] || markers.contains(&Some("by")) && markers.contains(&None))
            && !(0..2).any(|side| is_part(side) || is_in_fraction(side));
        if is_comparable {
            self.note(ConflictKind::Number, ours.agrees_with(theirs), [ours.words.clone(), theirs.words.clone()]);
        }
        true
    }

    /// Compares counts deeper inside the two clauses, as in "a crew of 12 sailors" or "for 30 days".
    pub(super) fn inner_counts(&mut self) {
        let [ours, theirs] = [0, 1].map(|side| {
            let (text, frame) = (self.texts[side], self.frames[side]);
            let is_own = |&noun: &usize| {
                let clause =
                    text.ancestors(noun).find(|&above| text.words[above].pos == Pos::Verb || above == frame.word);
                matches!(text.words[noun].pos, Pos::Noun | Pos::Sym)
                    && clause == Some(frame.word)
                    && count_of(text, noun).is_some()
            };
            let objects = text.children(frame.word).filter(|&child| text.words[child].relation == "obj");
            let mut nouns: Vec<usize> = frame
                .arguments
                .iter()
                .flat_map(|argument| argument.words.clone())
                .chain(objects)
                .filter(is_own)
                .collect();
            nouns.sort_unstable();
            nouns.dedup();
            nouns
        });
        let only = |nouns: &[usize], side: usize, key| match nouns
            .iter()
            .filter(|&&noun| self.texts[side].terms[noun].key == key)
            .collect::<Vec<_>>()[..]
        {
            [&noun] => Some(noun),
            _ => None,
        };
        let is_compared = |noun: usize| {
            let mut numbers = self.verdict.aspects.iter().filter(|aspect| aspect.kind == ConflictKind::Number);
            numbers.any(|aspect| count_of(self.texts[0], noun).is_some_and(|count| count.words == aspect.words[0]))
        };
        let pair = |&noun: &usize| {
            let key = self.texts[0].terms[noun].key;
            Some([only(&ours, 0, key)?, only(&theirs, 1, key)?]).filter(|_| !is_compared(noun))
        };
        for heads in ours.iter().filter_map(pair).collect::<Vec<_>>() {
            self.counts(heads);
        }
    }
}
