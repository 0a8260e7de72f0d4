//! Compares two predicates aspect by aspect: their numbers, times, places and participants, and how they are told.

use std::ops::Range;

use super::Told;
use super::rivals::Rivals;
use super::times::Time;
use crate::alignment::arguments::role_there;
use crate::alignment::participants::likeness;
use crate::analysis::{Argument, Frame, Kind, Pos};
use crate::discourse::{Quantity, Text};
use crate::lexicon::Lexicon;
use crate::records::{ConflictKind, Modality};
use crate::text::{WordSet, among};

/// Their two sides can change places.
static MUTUAL: WordSet = WordSet::new(
    "be meet marry join merge fight battle face play match resemble tie date divorce debate collide clash equal follow",
);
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
    /// Roles that both fill in different words which may yet mean the same.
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
    let is_swapped = pairing.swapped();
    for ours in
        frames[0].arguments.iter().filter(|argument| argument.is_participant() && !(is_swapped && argument.is_core()))
    {
        let role = role_there(&ours.role, rolesets[0], rolesets[1], lexicon);
        let is_alike = |theirs: &&Argument| {
            theirs.is_participant()
                && likeness(texts, [ours.head, theirs.head]) >= ALIKE
                && (ours.role == "ARGM-TMP") == (theirs.role == "ARGM-TMP")
        };
        let in_role = || frames[1].arguments.iter().filter(|theirs| role == Some(&theirs.role));
        if ours.role == "ARGM-TMP" {
            pairing.times(ours, in_role());
        } else if let Some(theirs) = frames[1].arguments.iter().find(is_alike) {
            pairing.same_participant([ours, theirs]);
        } else if let Some(theirs) = in_role().next() {
            pairing.other_participant([ours, theirs]);
        }
    }
    pairing.inner_counts();
    pairing.tellings(pair);
    pairing.verdict
}

/// The number that counts a word, or that the word is.
fn count_of(text: &Text, head: usize) -> Option<&Quantity> {
    let counts =
        |at: usize| at == head || text.words[at].head == Some(head) && text.words[at].base_relation() == "nummod";
    text.quantities_in(&text.sentence_of(head)).iter().find(|quantity| quantity.digits.clone().any(counts))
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

    fn shared_weight(&self, arguments: [&Argument; 2]) -> f32 {
        let [ours, theirs] = [0, 1].map(|side| {
            self.texts[side].bag(
                arguments[side].words.clone().chain(self.texts[side].referent(arguments[side].head).unwrap_or(0..0)),
            )
        });
        ours.shared(&theirs)
    }

    fn swapped(&mut self) -> bool {
        let ([a, b], [one, two]) = (self.texts, self.frames);
        let [Some(agent), Some(patient), Some(other_agent), Some(other_patient)] =
            [(one, "ARG0"), (one, "ARG1"), (two, "ARG0"), (two, "ARG1")].map(|(frame, role)| frame.argument(role))
        else {
            return false;
        };
        let alike = |x: &Argument, y: &Argument| likeness([a, b], [x.head, y.head]);
        let (crossed, straight) = (
            alike(agent, other_patient).min(alike(patient, other_agent)),
            alike(agent, other_agent).max(alike(patient, other_patient)),
        );
        if one.sense != two.sense || MUTUAL.has(&a.words[one.word].lemma) || crossed.max(straight) < 0.8 {
            return false;
        }
        let is_swapped = crossed >= 0.8 && straight < crossed - 0.15;
        if is_swapped {
            self.verdict.shared += 2;
            self.verdict.shared_weight +=
                self.shared_weight([agent, other_patient]) + self.shared_weight([patient, other_agent]);
        }
        if is_swapped || alike(agent, other_agent).min(alike(patient, other_patient)) >= 0.8 {
            self.note(ConflictKind::RolesSwapped, !is_swapped, [agent.words.clone(), other_agent.words.clone()]);
        }
        is_swapped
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

    /// Compares the counts of one thing; whether both have one.
    fn counts(&mut self, heads: [usize; 2]) -> bool {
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
        let markers = [0, 1].map(|side| {
            let text = self.texts[side];
            text.child(heads[side], "case")
                .map(|case| text.form(case))
                .filter(|marker| among(marker, "to from by among"))
        });
        let is_comparable = is_bare[0] == is_bare[1]
            && (markers[0] == markers[1] || markers.contains(&Some("by")) && markers.contains(&None))
            && !(0..2).any(|side| is_part(side) || is_in_fraction(side));
        if is_comparable {
            self.note(ConflictKind::Number, ours.agrees_with(theirs), [ours.words.clone(), theirs.words.clone()]);
        }
        true
    }

    /// Compares counts deeper inside the two clauses, as in "a crew of 12 sailors" or "for 30 days".
    fn inner_counts(&mut self) {
        let [ours, theirs] = [0, 1].map(|side| {
            let (text, frame) = (self.texts[side], self.frames[side]);
            let is_own = |&noun: &usize| {
                let clause =
                    text.ancestors(noun).find(|&above| text.words[above].pos == Pos::Verb || above == frame.word);
                text.words[noun].pos == Pos::Noun && clause == Some(frame.word) && count_of(text, noun).is_some()
            };
            frame.arguments.iter().flat_map(|argument| argument.words.clone()).filter(is_own).collect::<Vec<_>>()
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

    fn same_participant(&mut self, arguments: [&Argument; 2]) {
        let ([a, b], heads) = (self.texts, arguments.map(|argument| argument.head));
        self.verdict.shared += 1;
        self.verdict.shared_weight += self.shared_weight(arguments);
        let kind = if a.words[heads[0]].kind == Kind::Place { ConflictKind::Place } else { ConflictKind::Participant };
        self.note(kind, true, arguments.map(|argument| argument.words.clone()));
        // Units differ unless the words are the same: "two weeks" is "14 days".
        let is_measure =
            [(a, heads[0]), (b, heads[1])].iter().any(|(text, head)| text.words[*head].kind != Kind::Human);
        if a.terms[heads[0]].key == b.terms[heads[1]].key || !is_measure || a.words[heads[0]].pos == Pos::Num {
            self.counts(heads);
        }
    }

    fn other_participant(&mut self, arguments: [&Argument; 2]) {
        let (texts, heads) = (self.texts, arguments.map(|argument| argument.head));
        let words = [0, 1].map(|side| &texts[side].words[heads[side]]);
        let are_people = words.iter().all(|word| word.kind == Kind::Human && word.pos == Pos::Noun)
            && texts
                .iter()
                .zip(heads)
                .any(|(text, head)| text.words[head].lemma == "people" || text.words[head].lemma == "person");
        if (are_people || words.iter().all(|word| word.pos == Pos::Num)) && self.counts(heads) {
            self.verdict.shared += 1;
            return;
        }
        let weight = self.shared_weight(arguments);
        let smaller = [0, 1]
            .map(|side| texts[side].bag(arguments[side].words.clone()).total())
            .into_iter()
            .fold(f32::MAX, f32::min);
        let rivals = Rivals { texts, arguments, lexicon: self.lexicon };
        let are_lists = self.is_extract && (0..2).all(|side| texts[side].child(heads[side], "conj").is_some());
        if weight > 0.6 * smaller && weight > 0.0 && !(are_lists && rivals.is_imported()) {
            self.verdict.shared += 1;
            self.verdict.shared_weight += weight;
        } else if arguments.iter().all(|argument| !argument.is_inherited)
            && let Some(kind) = rivals.different_names().or_else(|| rivals.told_apart(self.is_extract))
        {
            self.note(kind, false, [0, 1].map(|side| texts[side].short_phrase(heads[side])));
        } else if arguments[0].is_core() && words.iter().all(|word| word.pos != Pos::Pron) {
            self.verdict.doubtful += 1;
        }
    }

    /// Whether every participant that one side gives is on the other too. "Did not sign on Monday" does not deny "signed".
    fn is_covered(&self, side: usize) -> bool {
        let (text, other) = (self.texts[side], self.texts[1 - side]);
        let theirs = other.bag(other.sentence_of(self.frames[1 - side].word));
        let arguments = self.frames[side]
            .arguments
            .iter()
            .filter(|argument| argument.is_participant() && argument.role != "ARGM-ADV");
        arguments
            .map(|argument| text.bag(argument.words.clone()))
            .all(|words| words.is_empty() || words.share_in(&theirs) >= 0.7)
    }

    fn tellings(&mut self, pair: [usize; 2]) {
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
        let is_one_verb = words[0].lemma_key == words[1].lemma_key
            && words.iter().all(|word| word.pos != Pos::Noun && word.relation != "amod");
        let is_same_polarity = negations[0].is_some() == negations[1].is_some();
        if is_same_polarity
            || is_one_verb
                && tellings[0].modality() == tellings[1].modality()
                && self.is_covered(usize::from(negations[1].is_some()))
        {
            self.note(ConflictKind::Negation, is_same_polarity, negated);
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
        }
    }
}
