//! Verbs that say little themselves, since their object names the event: "made a decision", "suffered a stroke".

use crate::analysis::Analysis;

/// What a light verb implies about the event that its object names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Implies {
    /// The verb's subject does it.
    SubjectDoes,
    /// It befalls the verb's subject.
    SubjectUndergoes,
    /// It has the verb's time and place.
    SameCircumstances,
    /// One verb could stand for the two words, as "decided" does for "made a decision".
    OneVerb,
}

use Implies::{OneVerb, SameCircumstances, SubjectDoes, SubjectUndergoes};

pub(super) fn implies(lemma: &str, wanted: Implies) -> bool {
    let all: &[Implies] = match &*compact_str::CompactString::from_str_to_lowercase(lemma) {
        "make" | "take" | "give" | "hold" => &[SubjectDoes, SameCircumstances, OneVerb],
        "host" | "stage" | "launch" | "open" => &[SubjectDoes, SameCircumstances],
        "conduct" => &[SubjectDoes, OneVerb],
        "commit" | "begin" | "start" | "announce" => &[SubjectDoes],
        "suffer" => &[SubjectUndergoes, SameCircumstances],
        "face" | "undergo" | "receive" | "survive" => &[SubjectUndergoes],
        "do" | "have" | "issue" => &[OneVerb],
        _ => &[],
    };
    all.contains(&wanted)
}

/// The verb of "took a walk", if this is its noun.
pub(crate) fn support_verb(text: &Analysis, noun: usize) -> Option<usize> {
    let verb = text.words[noun].head.filter(|_| text.words[noun].relation == "obj" && text.frame_at(noun).is_some())?;
    let is_light = text.frame_at(verb)?.sense.as_ref().is_some_and(|sense| sense.ends_with(".LV"));
    (is_light || implies(&text.words[verb].lemma, OneVerb)).then_some(verb)
}
