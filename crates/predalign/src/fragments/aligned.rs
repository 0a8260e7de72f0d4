//! The default: around each reworded word, the smallest pair of well-formed phrases whose words all align.

use std::collections::BTreeMap;

use super::phrases::{LONGEST, Phrase, phrases};
use super::relations::{self, Tie, carries_meaning, support_verb};
use super::{Cut, Runs, Settings, patterns};
use crate::alignment::{Edge, Resources, one_to_one, sentence_pairs, words};
use crate::analysis::Pos;
use crate::discourse::Text;
use crate::records::Relation;

/// The least probability of a word link, and of a paraphrase as a whole. Tuned on mtref-dev.
const LEAST_WORD: f32 = 0.4;
const LEAST_PARAPHRASE: f32 = 0.52;
/// The least probability of a second partner for a word. Tuned likewise.
const LEAST_SECOND: f32 = 0.3;
/// Sentences that share a link correspond if this share of the shorter one's words is in the other.
const LEAST_OVERLAP: f32 = 0.3;
/// Longer sentences are not whole units: their parts are found by word overlap.
const LONGEST_SENTENCE: usize = 120;

/// The sentences that correspond: those with much the same words, and those that links tie together.
pub(super) fn sentences([a, b]: [&Text; 2], links: &[Edge]) -> Vec<Runs> {
    let mut found = sentence_pairs::find(a, b);
    let mut sums = BTreeMap::<_, f32>::new();
    for link in links {
        *sums
            .entry((a.words[a.predicate(link.a).word].sentence, b.words[b.predicate(link.b).word].sentence))
            .or_default() += link.score.min(1.0);
    }
    let edge = |((x, y), sum): ((usize, usize), f32)| {
        let runs = [&a.sentences[x], &b.sentences[y]];
        let overlap = a.bag(runs[0].clone()).overlap(&b.bag(runs[1].clone()))[1];
        (overlap >= LEAST_OVERLAP && runs.iter().all(|run| run.len() <= LONGEST_SENTENCE)).then_some(Edge {
            a: x,
            b: y,
            score: sum * overlap,
        })
    };
    let is_whole = found.first().is_some_and(|runs| runs[0].len() == a.words.len() && runs[1].len() == b.words.len());
    if !is_whole {
        found.extend(
            one_to_one(sums.into_iter().filter_map(edge).collect())
                .iter()
                .map(|edge| [a.sentences[edge.a].clone(), b.sentences[edge.b].clone()]),
        );
    }
    found.sort_by_key(|runs| (runs[0].start, runs[1].start));
    found.dedup();
    found.retain(|runs| !a.is_boilerplate(runs[0].start) && !b.is_boilerplate(runs[1].start));
    found
}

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
        ties.iter().all(|tie| [tie.edge.a, tie.edge.b][side] != at) && carries_meaning(texts[side], at)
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

/// The word alignment, with the predicate links folded in. A support verb goes where its noun goes.
fn ties(texts: [&Text; 2], runs: &Runs, links: &[(Edge, [usize; 2])], resources: &Resources) -> Vec<Tie> {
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
        let has_meaning = carries_meaning(texts[0], edge.a) && carries_meaning(texts[1], edge.b);
        let are_pronouns = texts[0].words[edge.a].pos == Pos::Pron && texts[1].words[edge.b].pos == Pos::Pron;
        let relation = if has_meaning || are_pronouns {
            relations::of_words(texts, edge.a, edge.b, &resources.lexicon)
        } else {
            Relation::Paraphrase
        };
        (has_meaning || are_pronouns || carries_meaning(texts[0], edge.a) == carries_meaning(texts[1], edge.b))
            .then_some(Tie { edge, relation })
    };
    let mut ties: Vec<Tie> = one_to_one(edges).into_iter().filter_map(tie).collect();
    ties.extend(second_ties(texts, &ties, &candidates));
    for tie in &mut ties {
        tie.relation = if same_amount(texts, &tie.edge).is_some() { Relation::Paraphrase } else { tie.relation };
    }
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
    ties
}

fn content<'a>(text: &'a Text, run: &std::ops::Range<usize>) -> impl Iterator<Item = &'a str> {
    run.clone().filter(|&at| carries_meaning(text, at)).map(|at| text.form(at))
}

/// Whether two phrases have the same words of meaning in the same order.
fn is_identical([a, b]: [&Text; 2], runs: &Runs) -> bool {
    content(a, &runs[0]).count() == content(b, &runs[1]).count()
        && content(a, &runs[0]).zip(content(b, &runs[1])).all(|(x, y)| x.eq_ignore_ascii_case(y))
}

/// Whether a phrase is a noun phrase, or a predicate with an argument.
fn is_useful(text: &Text, phrase: &Phrase) -> bool {
    let has = |relations: &[&str]| {
        text.children(phrase.head)
            .any(|child| phrase.words.contains(&child) && relations.contains(&text.words[child].base_relation()))
    };
    match text.words[phrase.head].pos {
        Pos::Verb => has(&["nsubj", "obj", "obl", "xcomp", "ccomp", "iobj"]),
        Pos::Adj | Pos::Adv => has(&["nsubj", "obl", "xcomp", "ccomp", "advcl"]),
        Pos::Pron => has(&["acl"]),
        _ => true,
    }
}

/// A pair of phrases, with what decides between it and the others around the same word.
struct Choice {
    cut: Cut,
    merit: f32,
}

fn choice(texts: [&Text; 2], phrases: [&Phrase; 2], ties: &[Tie], keep_identical: bool) -> Option<Choice> {
    let words = phrases.map(|phrase| phrase.words.clone());
    let is_inside = |tie: &&Tie| words[0].contains(&tie.edge.a) && words[1].contains(&tie.edge.b);
    let is_supported = |side: usize| {
        words[side].len() > 1
            && words[side].clone().any(|noun| support_verb(texts[side], noun) == Some(phrases[side].head))
    };
    let useful = [0, 1].map(|side| is_useful(texts[side], phrases[side]) || is_supported(1 - side));
    // The heads must answer to each other, or to a word inside: "what she chose" and "her choice".
    let is_anchored = |side: usize| {
        !carries_meaning(texts[side], phrases[side].head)
            || ties.iter().filter(is_inside).any(|tie| [tie.edge.a, tie.edge.b][side] == phrases[side].head)
    };
    if useful != [true; 2]
        || words[0].len().max(words[1].len()) < 2
        || !is_anchored(0)
        || !is_anchored(1)
        || !keep_identical && is_identical(texts, &words)
    {
        return None;
    }
    let (relation, score) = relations::of_phrases(texts, &words, ties);
    let subjects = [0, 1].map(|side| {
        texts[side]
            .children(phrases[side].head)
            .find(|&child| texts[side].words[child].relation == "nsubj" && words[side].contains(&child))
    });
    let is_object = |side: usize, at: usize| {
        texts[side].words[at].relation == "obj" && texts[side].words[at].head == Some(phrases[side].head)
    };
    let changes_place = |side: usize| {
        ties.iter().any(|tie| {
            Some([tie.edge.a, tie.edge.b][side]) == subjects[side]
                && is_object(1 - side, [tie.edge.a, tie.edge.b][1 - side])
        })
    };
    let is_swapped = changes_place(0)
        && changes_place(1)
        && texts[0].terms[phrases[0].head].key == texts[1].terms[phrases[1].head].key;
    // Heads of one part of speech must be each other's partners, and a preposition needs one too.
    let heads = phrases.map(|phrase| phrase.head);
    let is_askew = texts[0].words[heads[0]].pos == Pos::Verb
        && texts[1].words[heads[1]].pos == Pos::Verb
        && ties.iter().all(|tie| [tie.edge.a, tie.edge.b] != heads)
        && !is_supported(0)
        && !is_supported(1);
    if is_askew || phrases[0].has_marker != phrases[1].has_marker {
        return None;
    }
    let relation = if is_swapped { Relation::Related } else { relation };
    let relation =
        if relation == Relation::Paraphrase && score < LEAST_PARAPHRASE { Relation::Related } else { relation };
    let tied = ties.iter().filter(is_inside).filter(|tie| carries_meaning(texts[0], tie.edge.a)).count();
    let sizes = [0, 1].map(|side| content(texts[side], &words[side]).count());
    let opens_with = |side: usize, relation: &str| texts[side].words[words[side].start].base_relation() == relation;
    let drops = |side: usize, relation: &str| {
        texts[side].child(phrases[side].head, relation).is_some_and(|child| child + 1 == words[side].start)
    };
    let faults = [
        (phrases[0].is_open || phrases[1].is_open, 0.6),
        (phrases[0].is_open != phrases[1].is_open, 1.0),
        (tied < 2, 0.35),
        (phrases[0].has_marker, 0.5),
        (sizes.contains(&1) && words.iter().any(|run| run.len() == 1), 0.2),
        (opens_with(0, "aux") != opens_with(1, "aux") || opens_with(0, "cop") != opens_with(1, "cop"), 0.1),
        (drops(0, "det") || drops(1, "det"), 0.1),
        (drops(0, "aux:pass") || drops(1, "aux:pass") || drops(0, "cop") || drops(1, "cop"), 0.15),
    ];
    let penalty = faults.iter().filter(|(holds, _)| *holds).map(|(_, cost)| cost).sum::<f32>();
    let rank = match relation {
        Relation::Paraphrase => 10.0,
        Relation::Related => 0.0,
        _ => 0.5,
    };
    let merit = rank + score
        - penalty
        - 0.02 * (words[0].len() + words[1].len()) as f32
        - 0.3 * (sizes[0] + sizes[1]).saturating_sub(2 * tied) as f32;
    (phrases[0].is_open == phrases[1].is_open || relation != Relation::Paraphrase)
        .then_some(Choice { cut: Cut { words, relation: Some(relation), score, pattern: None }, merit })
}

pub(super) fn cuts(
    texts: [&Text; 2],
    runs: &Runs,
    links: &[Edge],
    settings: &Settings,
    resources: &Resources,
) -> Vec<Cut> {
    let [a, b] = texts;
    let placed = links.iter().map(|link| (*link, [a.predicate(link.a).word, b.predicate(link.b).word]));
    let links: Vec<_> = placed.filter(|(_, [x, y])| runs[0].contains(x) && runs[1].contains(y)).collect();
    if !settings.keep_identical && is_identical(texts, runs) {
        return Vec::new();
    }
    let ties = ties(texts, runs, &links, resources);
    let phrases = [0, 1].map(|side| phrases(texts[side], &runs[side]));
    let mut cuts: Vec<Cut> = Vec::new();
    for seed in ties.iter().filter(|tie| carries_meaning(a, tie.edge.a) && carries_meaning(b, tie.edge.b)) {
        let (x, y) = (seed.edge.a, seed.edge.b);
        let link = links.iter().find(|(_, words)| *words == [x, y]).map(|(link, _)| link);
        let is_reworded = !a.form(x).eq_ignore_ascii_case(b.form(y));
        // The same word heads a rewording if its dependents change places, as from active to passive.
        let crosses = |tie: &Tie| {
            a.words[tie.edge.a].head == Some(x)
                && b.words[tie.edge.b].head == Some(y)
                && carries_meaning(a, tie.edge.a)
                && (tie.edge.a < x) != (tie.edge.b < y)
        };
        let is_reordered = ties.iter().any(crosses);
        if !(is_reworded || is_reordered || settings.keep_identical) {
            continue;
        }
        // A reworded word may be a modifier of the phrase's head; any other must be the head.
        let around = |side: usize, word: usize| {
            phrases[side].iter().filter(move |phrase| {
                phrase.words.contains(&word)
                    && (!phrase.has_marker || phrase.words.start == word)
                    && (phrase.head == word
                        || is_reworded && texts[side].ancestors(word).take(2).any(|above| above == phrase.head))
            })
        };
        let pairs = around(0, x)
            .flat_map(|ours| around(1, y).map(move |theirs| [ours, theirs]))
            .filter(|[ours, theirs]| ours.words.len().abs_diff(theirs.words.len()) < LONGEST / 2);
        let best = pairs
            .filter_map(|pair| choice(texts, pair, &ties, settings.keep_identical))
            .max_by(|x, y| x.merit.total_cmp(&y.merit));
        if let Some(Choice { mut cut, .. }) =
            best.filter(|best| best.cut.relation == Some(Relation::Paraphrase) || is_reworded && best.merit > -0.2)
        {
            cut.pattern = link.filter(|_| settings.patterns).and_then(|link| patterns::of_link(texts, link, resources));
            cuts.push(cut);
        }
    }
    without_nested(cuts)
}

/// Drops a pair that lies inside another, unless it is a paraphrase and the outer one is not.
fn without_nested(mut cuts: Vec<Cut>) -> Vec<Cut> {
    cuts.sort_by_key(|cut| (std::cmp::Reverse(cut.words[0].len() + cut.words[1].len()), cut.pattern.is_none()));
    let mut kept: Vec<Cut> = Vec::new();
    for cut in cuts {
        let holds = |outer: &&mut Cut| {
            let is_inside = (0..2).all(|side| {
                outer.words[side].start <= cut.words[side].start && cut.words[side].end <= outer.words[side].end
            });
            is_inside && (outer.relation == Some(Relation::Paraphrase) || cut.relation != Some(Relation::Paraphrase))
        };
        match kept.iter_mut().find(holds) {
            Some(outer) => outer.pattern = outer.pattern.take().or(cut.pattern),
            None => kept.push(cut),
        }
    }
    kept
}
