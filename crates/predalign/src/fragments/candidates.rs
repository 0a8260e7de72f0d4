//! The pairs of well-formed phrases around each reworded word of two sentences.

use super::cut::Runs;
use super::expressions::Expressions;
use super::phrases::{LONGEST, Phrase, phrases};
use super::ties::Tie;
use crate::alignment::Edge;
use crate::analysis::Pos;
use crate::annotation::{Text, support_verb};
use crate::records::{Both, Which, sides};

/// A pair of phrases with more untied words of meaning than this, or a higher cost, is not worth scoring.
const MOST_UNTIED: usize = 3;
const MOST_COST: f32 = 1.4;
/// Two words that are tied this surely are both inside a pair of phrases, or both outside.
const SURE_TIE: f32 = 0.85;

pub(super) struct Candidate {
    pub phrases: Both<Phrase>,
    /// The ties that it is cut around.
    pub seeds: Vec<Edge>,
    /// How much is wrong with its edges and its size.
    pub cost: f32,
}

impl Candidate {
    pub fn words(&self) -> Runs {
        self.phrases.as_ref().map(|phrase| phrase.words.clone())
    }
}

fn content<'a>(text: &'a Text, run: &std::ops::Range<usize>) -> impl Iterator<Item = &'a str> {
    run.clone().filter(|&at| text.carries_meaning(at)).map(|at| text.form(at))
}

/// Whether two phrases have the same words of meaning in the same order.
pub(super) fn is_identical(Both { a, b }: Both<&Text>, runs: &Runs) -> bool {
    content(a, &runs.a).count() == content(b, &runs.b).count()
        && content(a, &runs.a).zip(content(b, &runs.b)).all(|(x, y)| x.eq_ignore_ascii_case(y))
}

/// Whether a phrase is a noun phrase, or a predicate with an argument.
fn is_useful(text: &Text, phrase: &Phrase) -> bool {
    let has = |relations: &[&str]| {
        text.children(phrase.head)
            .any(|child| phrase.words.contains(&child) && relations.contains(&text.words[child].base_relation()))
    };
    let says_how = |child: usize| {
        phrase.words.contains(&child) && text.words[child].relation == "advmod" && text.terms[child].is_content
    };
    match text.words[phrase.head].pos {
        Pos::Verb | Pos::Adj if text.children(phrase.head).any(says_how) => true,
        Pos::Verb => has(&["nsubj", "obj", "obl", "xcomp", "ccomp", "iobj"]),
        Pos::Adj | Pos::Adv => has(&["nsubj", "obl", "xcomp", "ccomp", "advcl"]),
        Pos::Pron => has(&["acl"]),
        _ => true,
    }
}

pub(super) fn is_reworded(Both { a, b }: Both<&Text>, seed: &Edge) -> bool {
    !a.form(seed.a).eq_ignore_ascii_case(b.form(seed.b))
}

/// How much is wrong with the edges and the size of two phrases. None if they are no sound pair.
fn cost(texts: Both<&Text>, phrases: Both<&Phrase>, ties: &[Tie]) -> Option<f32> {
    let words = phrases.map(|phrase| &phrase.words);
    let inside = || ties.iter().filter(|tie| words.a.contains(&tie.edge.a) && words.b.contains(&tie.edge.b));
    let is_untied =
        |side: Which, at: usize| texts[side].carries_meaning(at) && inside().all(|tie| tie.edge[side] != at);
    let untied = || sides().map(|side| words[side].clone().filter(|&at| is_untied(side, at)).count()).sum::<usize>();
    let is_supported = |side: Which| {
        words[side].len() > 1
            && words[side].clone().any(|noun| support_verb(texts[side], noun) == Some(phrases[side].head))
    };
    // "He died" does not answer to "passed away" if the other sentence has its own "he" just outside.
    let leaves_partner = |tie: &Tie| {
        let is_half = |side: Which| {
            let (text, at) = (texts[side], tie.edge[side]);
            words[side].contains(&at)
                && (text.carries_meaning(at) || text.words[at].base_relation() == "nsubj")
                && inside().all(|other| other.edge[side] != at)
        };
        tie.edge.score >= SURE_TIE && sides().any(is_half)
    };
    if words.a.len().max(words.b.len()) < 2
        || words.a.len().abs_diff(words.b.len()) >= LONGEST / 2
        || phrases.a.has_marker != phrases.b.has_marker
        || phrases.a.is_open != phrases.b.is_open
        || ties.iter().any(leaves_partner)
        || untied() > MOST_UNTIED
        || !sides().all(|side| is_useful(texts[side], phrases[side]) || is_supported(side.other()))
    {
        return None;
    }
    let tied = inside().filter(|tie| texts.a.carries_meaning(tie.edge.a)).count();
    let differs_in = |relation: &str| {
        let opens_with = Both::each(|side| texts[side].words[words[side].start].base_relation() == relation);
        opens_with.a != opens_with.b
    };
    let drops = |relation: &str| {
        let child = |side: Which| texts[side].child(phrases[side].head, relation);
        sides().any(|side| child(side).is_some_and(|child| child + 1 == words[side].start))
    };
    let faults = [
        (phrases.a.is_open, 0.6),
        (tied < 2, 0.35),
        (phrases.a.has_marker, 0.5),
        (words.iter().any(|run| run.len() == 1), 0.2),
        (differs_in("aux") || differs_in("cop"), 0.1),
        (drops("det"), 0.1),
        (drops("aux:pass") || drops("cop"), 0.15),
    ];
    let penalty = faults.iter().filter(|(holds, _)| *holds).map(|(_, cost)| cost).sum::<f32>();
    Some(penalty + 0.02 * (words.a.len() + words.b.len()) as f32 + 0.3 * untied() as f32)
        .filter(|&cost| cost < MOST_COST)
}

/// Every sound pair of phrases around a tie that is reworded, or with `keep_identical` around any tie.
pub(super) fn find(
    texts: Both<&Text>,
    runs: &Runs,
    ties: &[Tie],
    keep_identical: bool,
    expressions: &Expressions,
) -> Vec<Candidate> {
    let Both { a, b } = texts;
    let phrases = Both::each(|side| phrases(texts[side], &runs[side], expressions));
    let mut found: Vec<Candidate> = Vec::new();
    for seed in ties.iter().map(|tie| tie.edge).filter(|seed| a.carries_meaning(seed.a) && b.carries_meaning(seed.b)) {
        let is_reworded = is_reworded(texts, &seed);
        // The same word heads a rewording if its dependents change places, as from active to passive.
        let crosses = |tie: &Tie| {
            a.words[tie.edge.a].head == Some(seed.a)
                && b.words[tie.edge.b].head == Some(seed.b)
                && a.carries_meaning(tie.edge.a)
                && (tie.edge.a < seed.a) != (tie.edge.b < seed.b)
        };
        if !(is_reworded || keep_identical || ties.iter().any(crosses)) {
            continue;
        }
        // A reworded word may be a modifier of the phrase's head; any other must be the head.
        let around = Both::each(|side| {
            let word = seed[side];
            Vec::from_iter(phrases[side].iter().filter(|phrase| {
                phrase.words.contains(&word)
                    && (!phrase.has_marker || phrase.words.start == word)
                    && (phrase.head == word
                        || is_reworded && texts[side].ancestors(word).take(2).any(|above| above == phrase.head))
            }))
        });
        for pair in around.a.iter().flat_map(|&ours| around.b.iter().map(move |&theirs| Both::new(ours, theirs))) {
            let Some(cost) = cost(texts, pair, ties) else { continue };
            if let Some(known) = found.iter_mut().find(|known| known.phrases.as_ref() == pair) {
                known.seeds.push(seed);
            } else if keep_identical || !is_identical(texts, &pair.map(|phrase| phrase.words.clone())) {
                found.push(Candidate { phrases: pair.map(Phrase::clone), seeds: vec![seed], cost });
            }
        }
    }
    found
}
