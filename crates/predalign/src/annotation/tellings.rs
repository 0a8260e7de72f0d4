//! How an event is told: negated or not, as a fact, a plan or a possibility, and on whose word.

use crate::analysis::{Analysis, Pos};
use crate::records::Modality;
use crate::text::{WordSet, among};

static SPEAKS: WordSet = WordSet::new(
    "say tell claim report announce state add insist argue allege write tweet warn deny admit confirm explain note suggest \
     assert declare contend maintain testify acknowledge estimate predict believe think suspect reveal stress recall \
     respond reply charge conclude complain concede dispute accuse",
);
/// What these govern did not happen.
static DENIES: WordSet =
    WordSet::new("deny fail refuse decline neglect avoid dispute unable unwilling failure refusal");
static PREVENTS: WordSet = WordSet::new("prevent stop bar block keep prohibit ban refrain");
static INTENDS: WordSet = WordSet::new(
    "plan intend want hope expect promise seek aim propose agree threaten urge ask order vow pledge go set schedule due need \
     prepare try attempt offer decide demand recommend require call push ready have slate poised encourage advise effort \
     intention proposal",
);
static DOUBTS: WordSet = WordSet::new(
    "likely unlikely possible seem appear consider suspect fear doubt wonder unclear risk chance possibility rumour rumor",
);
static HEDGES: WordSet = WordSet::new(
    "possibly perhaps maybe probably likely potentially allegedly reportedly apparently supposedly possible potential alleged suspected",
);
static FORTHCOMING: WordSet = WordSet::new("planned proposed upcoming scheduled forthcoming impending future");
const POSSIBLE: &str = "may might could can";
/// How many governors up the tree still colour a predicate.
const REACH: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Telling {
    /// The word that negates it.
    pub negation: Option<usize>,
    /// Its modality, and the word that shows it, unless it is a fact.
    pub modality: Option<(Modality, usize)>,
    /// Whether a modal verb or "to" depends on the word itself, whatever its governors say.
    pub has_modal_or_to: bool,
    /// The head of the phrase that names who says so.
    pub speaker: Option<usize>,
}

impl Telling {
    pub fn modality(&self) -> Modality {
        self.modality.map_or(Modality::Fact, |(modality, _)| modality)
    }
}

pub(crate) fn is_negator(text: &Analysis, word: usize) -> bool {
    let next = if word + 1 < text.words.len() { text.form(word + 1) } else { "" };
    let is_negative = among(&text.words[word].lemma, "not never no neither nor none nobody nothing without")
        || among(text.form(word), "n't n’t");
    is_negative
        && !among(next, "only just more less fewer later matter doubt least .")
        && text.words[word].pos != Pos::Intj
        || is_negative && next == "." && text.words[word].pos == Pos::Part
}

/// Whether a word is a modal verb that leaves open whether its event happens. "Will" and "would" only place it in time.
pub(crate) fn is_hedging_modal(text: &Analysis, word: usize) -> bool {
    text.words[word].tag == "MD" && (among(text.form(word), POSSIBLE) || among(text.form(word), "should must"))
}

/// The word that heads a predicate's clause: a copula hangs from its complement.
fn clause(text: &Analysis, word: usize) -> usize {
    text.words[word].head.filter(|_| text.words[word].relation == "cop").unwrap_or(word)
}

/// The first conjunct whose subject and auxiliaries a bare verb shares.
fn shared_with(text: &Analysis, word: usize) -> Option<usize> {
    let is_bare = ["nsubj", "aux", "cop"].iter().all(|relation| text.child(word, relation).is_none());
    let is_opposed = text.child(word, "cc").is_some_and(|cc| text.words[cc].lemma == "but");
    let head = text.words[word].head?;
    (text.words[word].relation == "conj" && is_bare && !is_opposed && text.words[head].tag == text.words[word].tag)
        .then_some(head)
}

/// The word that takes this clause or event noun as its complement.
fn governor(text: &Analysis, word: usize) -> Option<usize> {
    let is_complement = match text.words[word].relation.as_str() {
        "xcomp" | "ccomp" | "csubj" | "acl" => true,
        "obj" => text.words[word].pos == Pos::Noun,
        _ => false,
    };
    text.words[word].head.filter(|_| is_complement)
}

fn marker(text: &Analysis, word: usize, markers: &str) -> Option<usize> {
    text.children(word).find(|&child| {
        matches!(text.words[child].base_relation(), "mark" | "case") && among(&text.words[child].lemma, markers)
    })
}

fn negation(text: &Analysis, word: usize, reach: usize) -> Option<usize> {
    let own = text.children(word).find_map(|child| match text.words[child].base_relation() {
        // In "pleaded not guilty", the pleading did happen.
        "advmod" if child == word + 1 && text.words[word].pos == Pos::Verb && text.child(word, "xcomp").is_some() => {
            None
        }
        "advmod" | "det" | "mark" | "case" | "cc" if is_negator(text, child) => Some(child),
        "advmod" if text.form(child) == "longer" => text.children(child).find(|&no| is_negator(text, no)),
        "nsubj" | "obj" if is_negator(text, child) => Some(child),
        "nsubj" | "obj" => text
            .children(child)
            .find(|&no| matches!(text.words[no].base_relation(), "det" | "cc") && is_negator(text, no)),
        _ => None,
    });
    let above = |head: usize| reach.checked_sub(1).and_then(|reach| negation(text, head, reach));
    let prevented = text.words[word]
        .head
        .filter(|&head| PREVENTS.has(&text.words[head].lemma) && marker(text, word, "from").is_some());
    let rules_out = |head: usize| {
        text.words[head].lemma == "rule"
            && text.child(head, "compound:prt").is_some_and(|out| text.words[out].lemma == "out")
    };
    let denied = governor(text, word)
        .filter(|&head| DENIES.has(&text.words[head].lemma) || rules_out(head))
        .or(prevented)
        .filter(|&head| above(head).is_none());
    let inherited = || {
        let entails = governor(text, word).filter(|&head| {
            text.words[word].relation == "xcomp"
                && among(&text.words[head].lemma, "manage able go want plan intend expect seem appear")
        });
        entails.or_else(|| shared_with(text, word).filter(|&head| text.child(head, "aux").is_some())).and_then(above)
    };
    // Two negations cancel: "denied that he did not pay".
    own.xor(denied).or_else(|| (own.is_none() && denied.is_none()).then(inherited).flatten())
}

fn own_modality(text: &Analysis, word: usize) -> Option<(Modality, usize)> {
    let cue = |child: usize| {
        let lemma = &text.words[child].lemma;
        let modality = match text.words[child].base_relation() {
            "aux" if among(lemma, POSSIBLE) => Modality::Possibility,
            "aux" if among(lemma, "would") => {
                if speaker(text, word).is_some() {
                    Modality::Plan
                } else {
                    Modality::Possibility
                }
            }
            "aux" if among(lemma, "will shall should must ought") && text.words[word].tag != "VBD" => Modality::Plan,
            "mark" if among(lemma, "if unless whether") => Modality::Possibility,
            "advmod" | "amod" if HEDGES.has(text.form(child)) => Modality::Possibility,
            "amod" if FORTHCOMING.has(text.form(child)) => Modality::Plan,
            "punct" if text.form(child) == "?" => Modality::Possibility,
            _ => return None,
        };
        Some((modality, child))
    };
    text.children(word).filter_map(cue).max_by_key(|&(modality, child)| (modality, std::cmp::Reverse(child)))
}

fn modality(text: &Analysis, word: usize, reach: usize) -> Option<(Modality, usize)> {
    let above = |head: usize| reach.checked_sub(1).and_then(|reach| modality(text, head, reach));
    let (own, to) = (&text.words[word], marker(text, word, "to").filter(|_| text.words[word].pos != Pos::Noun));
    let governed = |head: usize| {
        let lemma = &text.words[head].lemma;
        let is_prospective =
            to.is_some() || own.tag == "VB" && own.relation == "ccomp" && text.child(word, "aux").is_none();
        if DOUBTS.has(lemma) && (own.relation != "acl" || text.child(word, "mark").is_some()) {
            Some((Modality::Possibility, head))
        } else if INTENDS.has(lemma) && is_prospective
            || own.relation == "obj" && among(lemma, "plan seek propose demand urge promise expect threaten schedule")
        {
            Some((Modality::Plan, head))
        } else {
            (own.relation == "xcomp").then(|| above(head)).flatten()
        }
    };
    // A purpose, or a headline's future: "Mayor to resign".
    let purpose = || to.filter(|_| matches!(own.relation.as_str(), "advcl" | "root")).map(|to| (Modality::Plan, to));
    own_modality(text, word)
        .or_else(|| governor(text, word).and_then(governed))
        .or_else(purpose)
        .or_else(|| shared_with(text, word).and_then(above))
}

/// Who speaks, if this verb is one of saying.
pub(super) fn subject_of_speech(text: &Analysis, verb: usize) -> Option<usize> {
    let agent = || text.frame_at(verb)?.argument("ARG0").map(|argument| argument.head);
    let subject = || text.children(verb).find(|&child| text.words[child].relation == "nsubj");
    SPEAKS.has(&text.words[verb].lemma).then(|| agent().or_else(subject)).flatten()
}

pub(super) fn speaker(text: &Analysis, word: usize) -> Option<usize> {
    let mut below = None;
    std::iter::once(word).chain(text.ancestors(word)).find_map(|at| {
        let own = &text.words[at];
        let from = below.replace(at);
        // "…, police said" and "according to police" hang from what was said.
        let tag = |child: usize| match text.words[child].base_relation() {
            "parataxis" if text.child(child, "ccomp").is_none() => subject_of_speech(text, child),
            "obl" => text
                .child(child, "case")
                .filter(|&case| text.form(case).eq_ignore_ascii_case("according"))
                .map(|_| child),
            _ => None,
        };
        let is_said = own.relation == "ccomp"
            || own.pos == Pos::Verb
                && own.head.is_some_and(|head| among(&text.words[head].lemma, "accuse deny admit"))
                && matches!(own.relation.as_str(), "xcomp" | "advcl");
        text.children(at)
            .filter(|&child| Some(child) != from)
            .find_map(tag)
            .or_else(|| subject_of_speech(text, own.head.filter(|_| is_said)?))
    })
}

/// For each word, the number of the quotation that it is in. A quotation ends with its paragraph.
pub(super) fn quotations(text: &Analysis) -> Vec<Option<usize>> {
    let mut open = None;
    let number = |at: usize| {
        let gap = at.checked_sub(1).map_or("", |before| {
            &text.text[text.words[before].extent.bytes.end.0..text.words[at].extent.bytes.start.0]
        });
        if gap.matches('\n').count() > 1 {
            open = None;
        }
        open = match text.form(at) {
            "“" | "``" => Some(at),
            "\"" if open.is_none() => Some(at),
            "”" | "''" | "\"" => None,
            _ => open,
        };
        open
    };
    (0..text.words.len()).map(number).collect()
}

/// How each of some words is told.
pub(crate) fn tellings(text: &Analysis, words: impl Iterator<Item = usize> + Clone) -> Vec<Telling> {
    let tell = |word: usize| {
        predalign_nn::stop_point();
        let head = clause(text, word);
        Telling {
            negation: negation(text, head, REACH),
            modality: modality(text, head, REACH),
            has_modal_or_to: text.children(word).any(|child| matches!(&*text.words[child].tag, "MD" | "TO")),
            speaker: speaker(text, head),
        }
    };
    let mut found: Vec<Telling> = words.clone().map(tell).collect();
    // A quotation of several sentences names its speaker once.
    let quotations = quotations(text);
    let quoted = || words.clone().map(|word| quotations[word]);
    let speakers: rustc_hash::FxHashMap<_, _> =
        quoted().zip(&found).filter_map(|(quotation, telling)| quotation.zip(telling.speaker)).collect();
    for (quotation, telling) in quoted().zip(&mut found) {
        telling.speaker = telling.speaker.or_else(|| speakers.get(&quotation?).copied());
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_is_told(sentence: &str) -> (bool, Modality, Option<usize>) {
        let text = crate::analysis::sketch(&[sentence]);
        let telling = tellings(&text, std::iter::once(text.words.len() - 1))[0];
        (telling.negation.is_some(), telling.modality(), telling.speaker)
    }

    #[test]
    fn a_denial_is_negated_and_attributed() {
        assert_eq!(
            last_is_told("Roy/PROPN/2/nsubj denied=deny/VERB/0/root he/PRON/4/nsubj lied/VERB/2/ccomp"),
            (true, Modality::Fact, Some(0))
        );
    }

    #[test]
    fn failing_and_no_negate_but_not_only_does_not() {
        assert!(last_is_told("Roy/PROPN/2/nsubj failed=fail/VERB/0/root to/PART/4/mark pay/VERB/2/xcomp").0);
        assert!(last_is_told("No/DET/2/det ships/NOUN/3/nsubj sailed/VERB/0/root").0);
        assert!(!last_is_told("Roy/PROPN/4/nsubj not/PART/4/advmod only/ADV/4/advmod paid/VERB/0/root").0);
    }

    #[test]
    fn plans_and_possibilities_are_not_facts() {
        assert_eq!(
            last_is_told("Roy/PROPN/2/nsubj plans=plan/VERB/0/root to/PART/4/mark sue/VERB/2/xcomp").1,
            Modality::Plan
        );
        assert_eq!(last_is_told("Roy/PROPN/3/nsubj may/AUX/3/aux sue/VERB/0/root").1, Modality::Possibility);
    }
}
