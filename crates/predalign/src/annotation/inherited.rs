//! Arguments that a sentence states once for several predicates.
//!
//! In "On Friday a climber slipped and fell, breaking a leg", the role labeller may give the climber and the day to
//! the first verb alone. These rules read the rest off the tree.

use super::light_verbs::{Implies, implies};
use crate::analysis::{Analysis, Argument, Frame, Kind, Pos};
use crate::lexicon::{Lexicon, WordClass, file};
use crate::text::among;

const CIRCUMSTANCES: [&str; 2] = ["ARGM-TMP", "ARGM-LOC"];
/// Verbs that blame their object for an event, as in "fined him for speeding".
const BLAMES: &str = "arrest jail fine convict sentence charge book stop sue punish indict try";
/// How many clauses up the tree a subject is looked for.
const REACH: usize = 4;

fn marker(text: &Analysis, word: usize) -> &str {
    text.child(word, "mark").or_else(|| text.child(word, "case")).map_or("", |marker| &text.words[marker].lemma)
}

/// The noun that a relative pronoun stands for, or else the word itself.
fn referent(text: &Analysis, word: usize) -> usize {
    let clause = text.words[word].head.filter(|&head| text.words[head].relation == "acl:relcl");
    clause.filter(|_| text.words[word].tag.starts_with('W')).and_then(|clause| text.words[clause].head).unwrap_or(word)
}

/// The subject of a clause: its own, or that of the clause that it leans on.
fn subject(text: &Analysis, word: usize, reach: usize) -> Option<usize> {
    if let Some(own) = text.child(word, "nsubj") {
        return Some(referent(text, own));
    }
    let (own, head) = (&text.words[word], text.words[word].head?);
    let above = || subject(text, head, reach.checked_sub(1)?);
    match own.base_relation() {
        "conj" | "advcl" if text.child(word, "expl").is_none() => above(),
        "xcomp" => text.child(head, "iobj").or_else(|| text.child(head, "obj")).or_else(above),
        "acl" if marker(text, word).is_empty() && matches!(own.tag.as_str(), "VBG" | "VBN") => Some(head),
        // "He was held on suspicion of driving too fast."
        "acl" if own.tag == "VBG" && matches!(text.words[head].base_relation(), "obl" | "obj") => {
            subject(text, text.words[head].head?, reach.checked_sub(1)?)
        }
        _ => None,
    }
}

pub(super) fn subject_of(text: &Analysis, clause: usize) -> Option<usize> {
    subject(text, clause, REACH)
}

fn is_passive(text: &Analysis, word: usize) -> bool {
    let own = &text.words[word];
    match own.head.filter(|_| own.relation == "conj" && text.child(word, "aux").is_none()) {
        Some(first) => own.tag == "VBN" && is_passive(text, first),
        None => {
            text.child(word, "aux:pass").is_some()
                || text.child(word, "nsubj:pass").is_some()
                || own.tag == "VBN" && text.child(word, "aux").is_none() && text.child(word, "obj").is_none()
        }
    }
}

/// The verb whose subject an event noun shares, as in "opened fire", "fined for speeding" or "hurt in a fall"; and
/// whether the event befalls that subject.
fn support(text: &Analysis, noun: usize) -> Option<(usize, bool)> {
    let (own, head) = (&text.words[noun], text.words[noun].head?);
    let (lemma, marker) = (&text.words[head].lemma, marker(text, noun));
    let is_befallen = || is_passive(text, head) || among(lemma, "die dead");
    match own.base_relation() {
        _ if own.eventive < 0.5 || text.child(noun, "nmod:poss").is_some() => None,
        "obj" if implies(lemma, Implies::SubjectDoes) => Some((head, false)),
        "obj" if implies(lemma, Implies::SubjectUndergoes) => Some((head, true)),
        "obl" if marker == "for" && is_passive(text, head) && among(lemma, BLAMES) => Some((head, false)),
        "obl" if among(marker, "in during after") && is_befallen() => Some((head, true)),
        "nmod" if marker == "of" && among(lemma, "suspicion charge count") => Some((text.words[head].head?, false)),
        _ => None,
    }
}

/// The role that a verb gives its subject.
fn subject_role(text: &Analysis, frame: &Frame, lexicon: &Lexicon) -> &'static str {
    let roleset = frame.sense.as_ref().and_then(|sense| lexicon.rolesets.find(sense));
    let has_agent = roleset.is_none() || lexicon.rolesets.function(roleset, "ARG0").is_some();
    // With no object, the subject of "open" or "rise" is what changes, and not what causes it.
    let only_causes = lexicon.rolesets.gloss(roleset, "ARG0").is_some_and(|gloss| gloss.contains("caus"))
        && frame.argument("ARG1").is_none();
    if has_agent && !only_causes && !is_passive(text, frame.word) { "ARG0" } else { "ARG1" }
}

/// Whether a word is inside one of a frame's arguments.
fn is_stated(frame: &Frame, word: usize) -> bool {
    word == frame.word || frame.arguments.iter().any(|argument| argument.words.contains(&word))
}

fn add(frame: &mut Frame, role: &str, from: Argument) {
    if !is_stated(frame, from.head) && !from.words.contains(&frame.word) {
        frame.arguments.push(Argument { role: role.into(), is_inherited: true, ..from });
    }
}

fn add_subject(text: &Analysis, frame: &mut Frame, lexicon: &Lexicon) {
    predalign_nn::stop_point();
    let (clause, role) = match text.words[frame.word].pos {
        Pos::Verb => (frame.word, subject_role(text, frame, lexicon)),
        Pos::Noun => match support(text, frame.word) {
            Some((verb, true)) => (verb, "ARG1"),
            Some((verb, false)) => (verb, subject_role(text, frame, lexicon)),
            None => return,
        },
        _ => return,
    };
    let Some(head) = subject_of(text, clause).filter(|&head| text.words[head].pos.is_nominal()) else { return };
    // The noun of a relative clause may have been taken for the adjunct that it is in the clause above.
    frame
        .arguments
        .retain(|own| own.head != head || own.is_core() || frame.word != clause || text.words[head].kind == Kind::Time);
    if is_stated(frame, head) {
        return;
    }
    // In a passive with no subject of its own, the labeller may have taken the agent for the patient.
    if frame.argument("ARG0").is_none()
        && is_passive(text, frame.word)
        && let Some(agent) = frame.arguments.iter_mut().find(|own| own.role == "ARG1" && marker(text, own.head) == "by")
    {
        agent.role = "ARG0".into();
    }
    if frame.argument(role).is_none() {
        let above: Vec<usize> = text.ancestors(frame.word).collect();
        let is_own = |at: usize| {
            let is_marker = text.words[at].head == Some(head) && text.words[at].base_relation() == "case";
            at != frame.word && !above.contains(&at) && !is_marker
        };
        add(frame, role, Argument::new(role, head, text.phrase(head, is_own)));
    }
}

/// How a predicate stands to the one that it depends on.
#[derive(Clone, Copy, PartialEq)]
enum Bond {
    /// "Shot and killed a man": they share everything.
    Paired,
    /// One happens when and where the other does: "…, killing two", "died in a crash", "the storm hit".
    Together,
    /// They share what stands before the first: "On Friday she slipped and later fell".
    InTurn,
}

/// The predicate that this one shares its time and place with, and how.
fn bond(text: &Analysis, word: usize, lexicon: &Lexicon) -> Option<(usize, Bond)> {
    let (own, head) = (&text.words[word], text.words[word].head?);
    let governor = &text.words[head];
    let is_speech = lexicon.file(lexicon.entry(&governor.lemma), WordClass::Verb) == Some(file::COMMUNICATION_VERB);
    let is_bare = text.child(word, "nsubj").is_none();
    let is_event_noun = matches!(own.pos, Pos::Noun | Pos::Propn) && own.eventive > 0.5;
    let says_when = || text.child(word, "advmod").is_some_and(|adverb| text.words[adverb].lemma == "when");
    let bond = match own.base_relation() {
        "conj"
            if own.pos == governor.pos
                && is_bare
                && (head..=head + 3).contains(&word)
                && text.child(head, "obj").is_none() =>
        {
            Bond::Paired
        }
        "conj" if own.pos == Pos::Verb && is_bare => Bond::InTurn,
        "advcl" if own.tag == "VBG" && marker(text, word).is_empty() && !is_speech => Bond::Together,
        "advcl" if among(marker(text, word), "while as by") && own.pos == Pos::Verb || says_when() => Bond::Together,
        "obl" | "nmod" if is_event_noun && among(marker(text, word), "in during at") => Bond::Together,
        "nsubj" if is_event_noun && governor.tag != "VBN" && governor.pos == Pos::Verb && !is_speech => Bond::Together,
        "obj" if is_event_noun && implies(&governor.lemma, Implies::SameCircumstances) => Bond::Together,
        _ => return None,
    };
    Some((head, bond))
}

/// A time or place that is named, and not told by a clause or by another event.
fn circumstances<'a>(text: &'a Analysis, frame: &'a Frame, role: &'a str) -> impl Iterator<Item = &'a Argument> {
    let kind = if role == "ARGM-TMP" { Kind::Time } else { Kind::Place };
    frame.arguments.iter().filter(move |own| {
        own.role == role && text.words[own.head].kind == kind && text.words[own.head].pos.is_nominal()
    })
}

/// `to` takes what it lacks from `from`.
fn share(text: &Analysis, from: &Frame, to: &mut Frame, bond: Bond) {
    let is_forward = from.word < to.word;
    for role in CIRCUMSTANCES {
        if circumstances(text, to, role).next().is_none() {
            let reaches = |own: &&Argument| bond != Bond::InTurn || is_forward && own.head < from.word;
            circumstances(text, from, role).filter(reaches).for_each(|own| add(to, role, own.clone()));
        }
    }
    let object = from.argument("ARG1").filter(|own| own.head > from.word.max(to.word));
    if let Some(object) = object.filter(|_| bond == Bond::Paired && to.argument("ARG1").is_none()) {
        add(to, "ARG1", object.clone());
    }
}

pub(super) fn add_arguments(text: &mut Analysis, lexicon: &Lexicon) {
    let mut frames = text.frames.clone();
    frames.iter_mut().for_each(|frame| add_subject(text, frame, lexicon));
    let mut bonds: Vec<_> = (0..frames.len())
        .filter_map(|at| {
            let (head, bond) = bond(text, frames[at].word, lexicon)?;
            Some((at, frames.binary_search_by_key(&head, |frame| frame.word).ok()?, bond))
        })
        .collect();
    bonds.sort_by_cached_key(|&(at, ..)| text.ancestors(frames[at].word).count());
    // Up the tree and then down, so that what one predicate states reaches all that are bound to it.
    let upward = bonds.iter().rev().map(|&(below, above, bond)| ([below, above], bond));
    for (ends, bond) in upward.chain(bonds.iter().map(|&(below, above, bond)| ([above, below], bond))) {
        if let Ok([from, to]) = frames.get_disjoint_mut(ends) {
            share(text, from, to, bond);
        }
    }
    frames.iter_mut().for_each(|frame| frame.arguments.sort_by_key(|argument| argument.head));
    text.frames = frames;
}

#[cfg(test)]
mod tests {
    fn inherited(sentence: &str) -> Vec<String> {
        let text = crate::annotation::sketch(&[sentence]);
        let of_frame = |frame: &crate::analysis::Frame| {
            let arguments = frame.arguments.iter().filter(|argument| argument.is_inherited);
            arguments.map(|own| format!("{} {} {}", text.form(frame.word), own.role, text.form(own.head))).collect()
        };
        text.frames.iter().flat_map::<Vec<_>, _>(of_frame).collect()
    }

    #[test]
    fn paired_verbs_share_their_subject_and_object() {
        let sentence = "Kim/PROPN/2/nsubj washed/VERB/0/root and/CCONJ/4/cc dried/VERB/2/conj cups/NOUN/4/obj \
                        | 2 wash.01 ARG0=1 | 4 dry.02 ARG1=5";
        assert_eq!(inherited(sentence), ["washed ARG1 cups", "dried ARG0 Kim"]);
    }

    #[test]
    fn the_subject_of_a_passive_clause_is_its_patient() {
        let sentence = "Kim/PROPN/2/nsubj left/VERB/0/root after/SCONJ/5/mark being/AUX/5/aux:pass stung/VERB/2/advcl \
                        by/ADP/7/case bees/NOUN/5/obl | 2 leave.11 ARG0=1 | 5 sting.01 ARG1=7";
        assert_eq!(inherited(sentence), ["stung ARG1 Kim"]);
    }

    #[test]
    fn a_clause_with_its_own_subject_inherits_none() {
        let sentence = "Kim/PROPN/2/nsubj sang/VERB/0/root and/CCONJ/5/cc Roy/PROPN/5/nsubj danced/VERB/2/conj \
                        | 2 sing.01 ARG0=1 | 5 dance.01 ARG0=4";
        assert_eq!(inherited(sentence), [""; 0]);
    }
}
