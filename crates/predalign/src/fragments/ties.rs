//! The words of two sentences that answer to each other.

use super::cut::Runs;
use crate::alignment::{Edge, Resources, one_to_one, words};
use crate::analysis::Pos;
use crate::annotation::{Agreement, Text, Value, support_verb};
use crate::records::{Both, Which, sides};

/// The least probability of a word's first partner, and of a second. Tuned on mtref-dev.
const LEAST_WORD: f32 = 0.4;
const LEAST_SECOND: f32 = 0.3;
/// Two words that are both left over are tied on so little. The trees then judge the phrases around them.
const LEAST_LEFT_OVER: f32 = 0.06;

/// One aligned pair of words.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub edge: Edge,
    /// Whether the two surely say one thing, as parts of one amount do, or a name and its initials.
    pub is_exact: bool,
}

/// The words of two numbers, if they spell one value.
fn same_amount(texts: Both<&Text>, edge: &Edge) -> Option<Runs> {
    let Both { a: ours, b: theirs } = Both::each(|side| {
        let at = edge[side];
        let spelled = |value| Some((value, Value::numeral(value, texts[side]).filter(|words| words.contains(&at))?));
        texts[side].values_in(&texts[side].sentence_of(at)).iter().find_map(spelled)
    });
    ours.zip(theirs)
        .filter(|(ours, theirs)| ours.0.against(theirs.0) == Agreement::Same && ours.0.figure() == theirs.0.figure())
        .map(|(ours, theirs)| Both::new(ours.1, theirs.1))
}

/// One word can answer to several, as "durables" does to "durable goods": the untied words next to a tied one that are
/// likely partners of its partner too, or that spell the rest of its number.
fn second_ties(texts: Both<&Text>, ties: &[Tie], candidates: &[Edge]) -> Vec<Tie> {
    let is_free =
        |side: Which, at: usize| ties.iter().all(|tie| tie.edge[side] != at) && texts[side].carries_meaning(at);
    let mut found = Vec::new();
    for tie in ties {
        let is_beside = |edge: &&Edge| {
            edge.b == tie.edge.b && edge.a.abs_diff(tie.edge.a) <= 2 && is_free(Which::A, edge.a)
                || edge.a == tie.edge.a && edge.b.abs_diff(tie.edge.b) <= 2 && is_free(Which::B, edge.b)
        };
        let is_reworded = texts.a.terms[tie.edge.a].key != texts.b.terms[tie.edge.b].key;
        let likely = candidates.iter().filter(is_beside).filter(|edge| is_reworded && edge.score >= LEAST_SECOND);
        found.extend(likely.map(|edge| Tie { edge: Edge { score: edge.score.max(0.8), ..*edge }, is_exact: false }));
        if let Some(Both { a: ours, b: theirs }) = same_amount(texts, &tie.edge) {
            let rest = ours.map(|a| Edge { a, score: 1.0, ..tie.edge }).chain(theirs.map(|b| Edge {
                b,
                score: 1.0,
                ..tie.edge
            }));
            found.extend(
                rest.filter(|edge| is_free(Which::A, edge.a) || is_free(Which::B, edge.b))
                    .map(|edge| Tie { edge, is_exact: true }),
            );
        }
    }
    found
}

/// Ties "UN" to each word of "United Nations".
fn spell_out_initials(texts: Both<&Text>, runs: &Runs, ties: &mut Vec<Tie>) {
    for (side, other) in sides().map(|side| (side, side.other())) {
        let words: Vec<usize> = runs[other].clone().filter(|&at| texts[other].carries_meaning(at)).collect();
        for short in runs[side].clone().filter(|&at| texts[side].words[at].pos == Pos::Propn) {
            let letters: Vec<u8> = texts[side].form(short).bytes().filter(|&byte| byte != b'.').collect();
            let is_spelled = |long: &&[usize]| {
                long.iter()
                    .zip(&letters)
                    .all(|(&at, letter)| texts[other].form(at).as_bytes()[0].eq_ignore_ascii_case(letter))
                    && !texts[other].form(long[0]).contains('.')
                    && texts[other].terms[long[0]].key != texts[side].terms[short].key
                    && ties.iter().any(|tie| tie.edge[side] == short && long.contains(&tie.edge[other]))
            };
            if let Some(long) = (letters.len() > 1).then(|| words.windows(letters.len()).find(is_spelled)).flatten() {
                ties.retain(|tie| tie.edge[side] != short);
                ties.extend(
                    long.iter()
                        .map(|&at| Tie { edge: Edge::between(Both::seen_from(side, short, at), 1.0), is_exact: true }),
                );
            }
        }
    }
}

/// The word alignment, with the predicate links folded in. A support verb goes where its noun goes.
/// It also returns every scored pair of words.
pub(super) fn ties(texts: Both<&Text>, runs: &Runs, links: &[Edge], resources: &Resources) -> (Vec<Tie>, Vec<Edge>) {
    let mut edges = words::align(texts, Both::new(&runs.a, &runs.b), resources);
    for link in links {
        match edges.iter_mut().find(|edge| edge.ends() == link.ends()) {
            Some(edge) => edge.score = edge.score.max((edge.score + link.score.min(1.0)) / 2.0),
            None => edges.push(Edge { score: link.score.min(1.0) / 2.0, ..*link }),
        }
    }
    let candidates = edges.clone();
    edges.retain(|edge| edge.score >= LEAST_WORD);
    let tie = |edge: Edge| {
        let are_alike = texts.a.carries_meaning(edge.a) == texts.b.carries_meaning(edge.b);
        are_alike.then(|| Tie { edge, is_exact: same_amount(texts, &edge).is_some() })
    };
    let mut ties: Vec<Tie> = one_to_one(edges).into_iter().filter_map(tie).collect();
    ties.extend(second_ties(texts, &ties, &candidates));
    spell_out_initials(texts, runs, &mut ties);
    for at in 0..ties.len() {
        let Edge { a, b, .. } = ties[at].edge;
        let supported = match [support_verb(texts.a, a), support_verb(texts.b, b)] {
            [Some(verb), None] if texts.b.words[b].pos == Pos::Verb && ties.iter().all(|tie| tie.edge.a != verb) => {
                [verb, b]
            }
            [None, Some(verb)] if texts.a.words[a].pos == Pos::Verb && ties.iter().all(|tie| tie.edge.b != verb) => {
                [a, verb]
            }
            _ => continue,
        };
        ties.push(Tie { edge: Edge { a: supported[0], b: supported[1], score: 1.0 }, is_exact: true });
    }
    let is_left_over = |edge: &&Edge| {
        let is_free = |side: Which| ties.iter().all(|tie| tie.edge[side] != edge[side]);
        edge.score >= LEAST_LEFT_OVER && sides().all(|side| texts[side].carries_meaning(edge[side]) && is_free(side))
    };
    let left_over = one_to_one(candidates.iter().filter(is_left_over).copied().collect());
    ties.extend(left_over.into_iter().map(|edge| Tie { edge, is_exact: false }));
    (ties, candidates)
}
