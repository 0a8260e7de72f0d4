//! The words of two sentences that answer to each other, each pair with its relation.

use super::relations::{Tie, support_verb};
use super::{Runs, word_relations};
use crate::alignment::{Edge, Resources, one_to_one, words};
use crate::analysis::Pos;
use crate::discourse::Text;
use crate::records::Relation;

/// The least probability of a word's first partner, and of a second. Tuned on mtref-dev.
const LEAST_WORD: f32 = 0.4;
const LEAST_SECOND: f32 = 0.3;

/// The words of two numbers, if they spell one value.
fn same_amount(texts: [&Text; 2], edge: &Edge) -> Option<Runs> {
    let [ours, theirs] = [(0, edge.a), (1, edge.b)].map(|(side, at)| {
        texts[side].quantities_in(&texts[side].sentence_of(at)).iter().find(|quantity| quantity.digits.contains(&at))
    });
    ours.zip(theirs)
        .filter(|(ours, theirs)| ours.value == theirs.value && ours.bound == theirs.bound)
        .map(|(ours, theirs)| [ours.digits.clone(), theirs.digits.clone()])
}

/// One word can answer to several, as "durables" does to "durable goods": the untied words next to a tied one that are
/// likely partners of its partner too, or that spell the rest of its number.
fn second_ties(texts: [&Text; 2], ties: &[Tie], candidates: &[Edge]) -> Vec<Tie> {
    let is_free = |side: usize, at: usize| {
        ties.iter().all(|tie| [tie.edge.a, tie.edge.b][side] != at) && texts[side].carries_meaning(at)
    };
    let mut found = Vec::new();
    for tie in ties {
        let is_beside = |edge: &&Edge| {
            edge.b == tie.edge.b && edge.a.abs_diff(tie.edge.a) <= 2 && is_free(0, edge.a)
                || edge.a == tie.edge.a && edge.b.abs_diff(tie.edge.b) <= 2 && is_free(1, edge.b)
        };
        let is_reworded =
            tie.relation == Relation::Paraphrase && texts[0].terms[tie.edge.a].key != texts[1].terms[tie.edge.b].key;
        let likely = candidates.iter().filter(is_beside).filter(|edge| is_reworded && edge.score >= LEAST_SECOND);
        found.extend(
            likely
                .map(|edge| Tie { edge: Edge { score: edge.score.max(0.8), ..*edge }, relation: Relation::Paraphrase }),
        );
        if let Some([ours, theirs]) = same_amount(texts, &tie.edge) {
            let rest = ours.map(|a| Edge { a, score: 1.0, ..tie.edge }).chain(theirs.map(|b| Edge {
                b,
                score: 1.0,
                ..tie.edge
            }));
            found.extend(
                rest.filter(|edge| is_free(0, edge.a) || is_free(1, edge.b))
                    .map(|edge| Tie { edge, relation: Relation::Paraphrase }),
            );
        }
    }
    found
}

/// Ties "UN" to each word of "United Nations".
fn spell_out_initials(texts: [&Text; 2], runs: &Runs, ties: &mut Vec<Tie>) {
    for (side, other) in [(0, 1), (1, 0)] {
        let words: Vec<usize> = runs[other].clone().filter(|&at| texts[other].carries_meaning(at)).collect();
        for short in runs[side].clone().filter(|&at| texts[side].words[at].pos == Pos::Propn) {
            let letters: Vec<u8> = texts[side].form(short).bytes().filter(|&byte| byte != b'.').collect();
            let is_spelled = |long: &&[usize]| {
                long.iter()
                    .zip(&letters)
                    .all(|(&at, letter)| texts[other].form(at).as_bytes()[0].eq_ignore_ascii_case(letter))
                    && !texts[other].form(long[0]).contains('.')
                    && texts[other].terms[long[0]].key != texts[side].terms[short].key
                    && ties.iter().any(|tie| {
                        [tie.edge.a, tie.edge.b][side] == short && long.contains(&[tie.edge.a, tie.edge.b][other])
                    })
            };
            if let Some(long) = (letters.len() > 1).then(|| words.windows(letters.len()).find(is_spelled)).flatten() {
                ties.retain(|tie| [tie.edge.a, tie.edge.b][side] != short);
                ties.extend(long.iter().map(|&at| {
                    let [a, b] = if side == 0 { [short, at] } else { [at, short] };
                    Tie { edge: Edge { a, b, score: 1.0 }, relation: Relation::Paraphrase }
                }));
            }
        }
    }
}

/// The word alignment, with the predicate links folded in. A support verb goes where its noun goes.
/// It also returns every scored pair of words.
pub(super) fn ties(
    texts: [&Text; 2],
    runs: &Runs,
    links: &[(Edge, [usize; 2])],
    resources: &Resources,
) -> (Vec<Tie>, Vec<Edge>) {
    let mut edges = words::align(texts, [&runs[0], &runs[1]], resources);
    for &(link, [a, b]) in links {
        match edges.iter_mut().find(|edge| [edge.a, edge.b] == [a, b]) {
            Some(edge) => edge.score = edge.score.max((edge.score + link.score.min(1.0)) / 2.0),
            None => edges.push(Edge { a, b, score: link.score.min(1.0) / 2.0 }),
        }
    }
    let candidates = edges.clone();
    edges.retain(|edge| edge.score >= LEAST_WORD);
    let tie = |edge: Edge| {
        let has_meaning = texts[0].carries_meaning(edge.a) && texts[1].carries_meaning(edge.b);
        let are_pronouns = texts[0].words[edge.a].pos == Pos::Pron && texts[1].words[edge.b].pos == Pos::Pron;
        let relation = if has_meaning || are_pronouns {
            word_relations::relation(texts, edge.a, edge.b, &resources.lexicon)
        } else {
            Relation::Paraphrase
        };
        (has_meaning || are_pronouns || texts[0].carries_meaning(edge.a) == texts[1].carries_meaning(edge.b))
            .then_some(Tie { edge, relation })
    };
    let mut ties: Vec<Tie> = one_to_one(edges).into_iter().filter_map(tie).collect();
    ties.extend(second_ties(texts, &ties, &candidates));
    for tie in &mut ties {
        tie.relation = if same_amount(texts, &tie.edge).is_some() { Relation::Paraphrase } else { tie.relation };
    }
    spell_out_initials(texts, runs, &mut ties);
    for at in 0..ties.len() {
        let Edge { a, b, .. } = ties[at].edge;
        let supported = match [support_verb(texts[0], a), support_verb(texts[1], b)] {
            [Some(verb), None] if texts[1].words[b].pos == Pos::Verb && ties.iter().all(|tie| tie.edge.a != verb) => {
                [verb, b]
            }
            [None, Some(verb)] if texts[0].words[a].pos == Pos::Verb && ties.iter().all(|tie| tie.edge.b != verb) => {
                [a, verb]
            }
            _ => continue,
        };
        ties.push(Tie { edge: Edge { a: supported[0], b: supported[1], score: 1.0 }, relation: Relation::Paraphrase });
    }
    (ties, candidates)
}
