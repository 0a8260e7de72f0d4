//! Compares two predicates aspect by aspect: their numbers, times, places and participants, and how they are told.

mod amounts;
mod swaps;
mod tellings;

use std::ops::Range;

use self::tellings::is_nobody;
use super::Told;
use super::rivals::Rivals;
use super::times::Time;
use crate::alignment::{likeness, role_there};
use crate::analysis::{Argument, Frame, Kind, Pos};
use crate::annotation::Text;
use crate::lexicon::Lexicon;
use crate::records::ConflictKind;
use crate::text::among;

/// From this likeness on, two phrases name one participant.
const ALIKE: f32 = 0.62;

/// One aspect that both predicates give.
pub(super) struct Aspect {
    pub kind: ConflictKind,
    pub agrees: bool,
    pub words: [Range<usize>; 2],
    pub are_names: bool,
}

#[derive(Default)]
pub(super) struct Verdict {
    pub aspects: Vec<Aspect>,
    /// How many participants they share, and the weight of the words that those have in common.
    pub shared: usize,
    pub shared_weight: f32,
    /// Differences that are not sure: a role that both fill in other words, or a telling that cannot be compared.
    pub doubtful: usize,
}

struct Pairing<'a> {
    told: [Told<'a>; 2],
    texts: [&'a Text; 2],
    frames: [&'a Frame; 2],
    /// Whether one text is made of the other's words, so that it rewords nothing.
    is_extract: bool,
    lexicon: &'a Lexicon,
    verdict: Verdict,
}

pub(super) fn compare(told: [Told<'_>; 2], pair: [usize; 2], is_extract: bool, lexicon: &Lexicon) -> Verdict {
    let texts = told.map(|told| told.text);
    let frames = [0, 1].map(|side| texts[side].predicate(pair[side]));
    let mut pairing = Pairing { told, texts, frames, is_extract, lexicon, verdict: Verdict::default() };
    let rolesets = [0, 1].map(|side| texts[side].roleset(pair[side]));
    let is_swapped = pairing.swapped(pair);
    for ours in
        frames[0].arguments.iter().filter(|argument| argument.is_participant() && !(is_swapped && argument.is_core()))
    {
        let role = role_there(&ours.role, rolesets[0], rolesets[1], lexicon);
        let is_alike = |theirs: &&Argument| {
            theirs.is_participant()
                && likeness(texts.into(), [ours.head, theirs.head].into()) >= ALIKE
                && (ours.role == "ARGM-TMP") == (theirs.role == "ARGM-TMP")
        };
        let in_role = || frames[1].arguments.iter().filter(|theirs| role == Some(&theirs.role));
        if ours.role == "ARGM-TMP" {
            pairing.times(ours, in_role());
            in_role().for_each(|theirs| pairing.ages_at_the_time([ours.head, theirs.head]));
        } else if is_nobody(texts[0], ours.head) || in_role().any(|theirs| is_nobody(texts[1], theirs.head)) {
            pairing.verdict.shared += usize::from(in_role().next().is_some());
        } else if let Some(theirs) = frames[1].arguments.iter().find(is_alike) {
            pairing.same_participant([ours, theirs]);
        } else if let Some(theirs) = in_role().next() {
            pairing.other_participant([ours, theirs]);
        }
    }
    // "In 2010 and again in 2014" does not deny "in 2014".
    let aspects = &mut pairing.verdict.aspects;
    let agreed: Vec<_> = aspects
        .iter()
        .filter(|aspect| aspect.kind == ConflictKind::Time && aspect.agrees)
        .map(|aspect| aspect.words[1].clone())
        .collect();
    aspects.retain(|aspect| aspect.agrees || !agreed.contains(&aspect.words[1]));
    pairing.inner_counts();
    pairing.tellings(pair);
    pairing.verdict
}

impl Pairing<'_> {
    fn note(&mut self, kind: ConflictKind, agrees: bool, words: [Range<usize>; 2]) {
        let is_name = |side: usize| {
            words[side].clone().next_back().is_some_and(|last| {
                self.texts[side]
                    .entities
                    .of(last)
                    .is_some_and(|entity| entity.names.contains(&self.texts[side].words[last].lemma_key))
                    && self.texts[side].form(last).starts_with(char::is_uppercase)
            })
        };
        let are_names = is_name(0) && is_name(1);
        self.verdict.aspects.push(Aspect { kind, agrees, words, are_names });
    }

    /// Whether the two predicates are verbs that can mean the same.
    fn are_synonyms(&self) -> bool {
        let words = self.frames.map(|frame| frame.word);
        let entries = [0, 1].map(|side| self.texts[side].full_entry(words[side], self.lexicon));
        (0..2).all(|side| self.texts[side].words[words[side]].pos == Pos::Verb)
            && self.lexicon.synonyms(entries[0], entries[1])
            && !self.lexicon.antonyms(entries[0], entries[1])
    }

    fn shared_weight(&self, arguments: [&Argument; 2]) -> f32 {
        let [ours, theirs] = [0, 1].map(|side| {
            self.texts[side].bag(
                arguments[side].words.clone().chain(self.texts[side].referent(arguments[side].head).unwrap_or(0..0)),
            )
        });
        ours.shared(&theirs)
    }

    fn times<'b>(&mut self, ours: &Argument, theirs: impl Iterator<Item = &'b Argument>) {
        let time = |side: usize, argument: &Argument| Time::of(self.texts[side], &argument.words, self.told[side].date);
        // Two reports on different days may quote one "today".
        let spelled =
            |side: usize, argument: &Argument| self.texts[side].extent(&argument.words).of(&self.texts[side].text);
        let is_quoted = |theirs: &Argument| spelled(0, ours) == spelled(1, theirs);
        let verdicts = theirs
            .filter_map(|theirs| Some((time(0, ours)?.agrees_with(&time(1, theirs)?)? || is_quoted(theirs), theirs)));
        if let Some((agrees, theirs)) = verdicts.max_by_key(|(agrees, _)| *agrees)
            && (agrees || !ours.is_inherited && !theirs.is_inherited)
        {
            self.verdict.shared += usize::from(agrees);
            self.verdict.shared_weight += 2.0 * f32::from(agrees);
            self.note(ConflictKind::Time, agrees, [ours.words.clone(), theirs.words.clone()]);
        }
    }

    /// An argument's head. An extract may copy a clause and leave its pronoun pointing at someone else, so there a
    /// pronoun gives way to the name that it stands for in its own sentence.
    fn head(&self, side: usize, argument: &Argument) -> usize {
        let (text, head) = (self.texts[side], argument.head);
        if !(self.is_extract && among(text.form(head), "he she")) {
            return head;
        }
        let is_its_name = |&at: &usize| {
            text.words[at].pos == Pos::Propn
                && text.words[at].base_relation() == "nsubj"
                && text.entities.id(at) == text.entities.id(head)
        };
        (text.sentence_of(head).start..head).rfind(is_its_name).unwrap_or(head)
    }

    /// Notes a difference if two names tell one noun apart, as in "Calder's son" and "Okafor's son", or "a mill in Lyon"
    /// and "a mill in Nantes"; whether they do.
    fn other_owner(&mut self, arguments: [&Argument; 2]) -> bool {
        let texts = self.texts;
        let owner = |side: usize| {
            let text = texts[side];
            let mut names = text
                .children(arguments[side].head)
                .filter(|&at| text.words[at].base_relation() == "nmod" && text.words[at].pos == Pos::Propn);
            let name = names.next().filter(|_| names.next().is_none())?;
            Some((name, &text.words[text.child(name, "case")?].lemma))
        };
        let (Some((ours, marker)), Some((theirs, other_marker))) = (owner(0), owner(1)) else { return false };
        let rivals = Rivals { texts, arguments, heads: [ours, theirs], lexicon: self.lexicon };
        let is_comparable = marker == other_marker
            && texts[0].terms[arguments[0].head].key == texts[1].terms[arguments[1].head].key
            && likeness(texts.into(), rivals.heads.into()) < ALIKE;
        let Some(kind) = is_comparable.then(|| rivals.clash(self.is_extract)).flatten() else { return false };
        self.note(kind, false, [0, 1].map(|side| texts[side].short_phrase(rivals.heads[side])));
        true
    }

    fn same_participant(&mut self, arguments: [&Argument; 2]) {
        if self.other_owner(arguments) {
            return;
        }
        let ([a, b], heads) = (self.texts, arguments.map(|argument| argument.head));
        self.verdict.shared += 1;
        self.verdict.shared_weight += self.shared_weight(arguments);
        let kind = if a.words[heads[0]].kind == Kind::Place { ConflictKind::Place } else { ConflictKind::Participant };
        let words = [0, 1].map(|side| match self.head(side, arguments[side]) {
            name if name != heads[side] => self.texts[side].short_phrase(name),
            _ => arguments[side].words.clone(),
        });
        self.note(kind, true, words);
        let are_people = a.words[heads[0]].kind == Kind::Human && b.words[heads[1]].kind == Kind::Human;
        if !self.ages(heads) && (self.are_one_unit(heads) || are_people || a.words[heads[0]].pos == Pos::Num) {
            self.counts(heads);
        }
    }

    fn other_participant(&mut self, arguments: [&Argument; 2]) {
        let (texts, heads) = (self.texts, [0, 1].map(|side| self.head(side, arguments[side])));
        let words = [0, 1].map(|side| &texts[side].words[heads[side]]);
        let are_people = words.iter().all(|word| word.kind == Kind::Human && word.pos == Pos::Noun)
            && texts
                .iter()
                .zip(heads)
                .any(|(text, head)| text.words[head].lemma == "people" || text.words[head].lemma == "person");
        if (are_people || self.are_one_unit(heads) || words.iter().all(|word| word.pos == Pos::Num))
            && self.counts(heads)
        {
            self.verdict.shared += 1;
            return;
        }
        let entries = [0, 1].map(|side| texts[side].terms[heads[side]].entry);
        if words.iter().all(|word| word.pos == Pos::Noun) && self.lexicon.synonyms(entries[0], entries[1]) {
            self.verdict.shared += 1;
            return;
        }
        let weight = self.shared_weight(arguments);
        let smaller = [0, 1]
            .map(|side| texts[side].bag(arguments[side].words.clone()).total())
            .into_iter()
            .fold(f32::MAX, f32::min);
        let rivals = Rivals { texts, arguments, heads, lexicon: self.lexicon };
        let are_lists = self.is_extract && (0..2).all(|side| texts[side].child(heads[side], "conj").is_some());
        if weight > 0.6 * smaller && weight > 0.0 && !(are_lists && rivals.is_imported()) {
            self.verdict.shared += 1;
            self.verdict.shared_weight += weight;
        } else if (arguments.iter().all(|argument| !argument.is_inherited)
            || self.is_extract && words.iter().all(|word| word.pos == Pos::Propn))
            && let Some(kind) = rivals.clash(self.is_extract)
        {
            self.note(kind, false, [0, 1].map(|side| texts[side].short_phrase(heads[side])));
        } else if arguments[0].is_core() && words.iter().all(|word| word.pos != Pos::Pron) {
            // Where each sentence has the other's word as well, only the labels differ.
            let is_echoed =
                |side: usize| texts[1 - side].sentence_has(heads[1 - side], texts[side].terms[heads[side]].key);
            self.verdict.doubtful += usize::from(!(is_echoed(0) && is_echoed(1)));
        }
    }
}
