//! The default: around each reworded word, the smallest pair of well-formed phrases whose words all align.

use std::collections::BTreeMap;

use super::phrases::{LONGEST, Phrase, phrases};
use super::relations::{self, Tie, support_verb};
use super::{Cut, Runs, Settings, patterns, ties};
use crate::alignment::forest::{Rows, Task};
use crate::alignment::stretches::{Leftovers, stretch_features};
use crate::alignment::{Edge, Resources, one_to_one, sentence_pairs};
use crate::analysis::Pos;
use crate::discourse::Text;
use crate::lexicon::Lexicon;
use crate::records::Relation;

/// The least probability of a paraphrase. Tuned on mtref-dev.
const LEAST_PARAPHRASE: f32 = 0.52;
/// Heads that no shared word supports need lemmas this alike. Tuned on mtref-dev.
const LEAST_ALONE: f32 = 0.5;
/// A pair of phrases with more untied words than this on a side is not worth scoring as a paraphrase.
const MOST_UNTIED: usize = 2;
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

fn content<'a>(text: &'a Text, run: &std::ops::Range<usize>) -> impl Iterator<Item = &'a str> {
    run.clone().filter(|&at| text.carries_meaning(at)).map(|at| text.form(at))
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

/// A pair of phrases, with what decides between it and the others around the same word.
struct Choice {
    cut: Cut,
    /// The tie that it is cut around.
    seed: Edge,
    /// Whether nothing but untied words speaks against its being a paraphrase.
    may_be_paraphrase: bool,
    has_open_end: [bool; 2],
    /// How much is wrong with its edges and its size.
    cost: f32,
}

impl Choice {
    /// None if it is not to be given at all.
    fn merit(&self) -> Option<f32> {
        let rank = match self.cut.relation {
            Some(Relation::Paraphrase) if self.has_open_end[0] != self.has_open_end[1] => return None,
            Some(Relation::Paraphrase) => 10.0,
            Some(Relation::Related) => 0.0,
            _ => 0.5,
        };
        Some(rank + self.cut.score - self.cost)
    }
}

fn choice(
    texts: [&Text; 2],
    seed: Edge,
    phrases: [&Phrase; 2],
    ties: &[Tie],
    keep_identical: bool,
    lexicon: &Lexicon,
) -> Option<Choice> {
    let words = phrases.map(|phrase| phrase.words.clone());
    let is_inside = |tie: &&Tie| words[0].contains(&tie.edge.a) && words[1].contains(&tie.edge.b);
    let is_supported = |side: usize| {
        words[side].len() > 1
            && words[side].clone().any(|noun| support_verb(texts[side], noun) == Some(phrases[side].head))
    };
    let useful = [0, 1].map(|side| is_useful(texts[side], phrases[side]) || is_supported(1 - side));
    // The heads must answer to each other, or to a word inside: "what she chose" and "her choice".
    let is_anchored = |side: usize| {
        !texts[side].carries_meaning(phrases[side].head)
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
    let relations::Judgement { relation, score, untied } = relations::of_phrases(texts, &words, ties);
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
    // Without their objects, "she closed" and "she took out" have only their place in common. So have two nouns alone.
    let entries = [0, 1].map(|side| texts[side].full_entry(heads[side], lexicon));
    let is_shared = |tie: &Tie| {
        texts[0].carries_meaning(tie.edge.a) && texts[0].terms[tie.edge.a].key == texts[1].terms[tie.edge.b].key
    };
    let are_lone_nouns = (0..2).all(|side| texts[side].words[heads[side]].pos == Pos::Noun)
        && !ties.iter().filter(is_inside).any(is_shared);
    let is_guess = (phrases[0].is_open || are_lone_nouns)
        && entries[0] != entries[1]
        && !lexicon.synonyms(entries[0], entries[1])
        && lexicon.vector(entries[0]).dot(lexicon.vector(entries[1])) < LEAST_ALONE;
    let may_be_paraphrase = !is_swapped && !is_guess && untied.is_some_and(|untied| untied <= MOST_UNTIED);
    // Only the learned score makes a paraphrase.
    let relation = if is_swapped || relation == Relation::Paraphrase { Relation::Related } else { relation };
    let tied = ties.iter().filter(is_inside).filter(|tie| texts[0].carries_meaning(tie.edge.a)).count();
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
    let cost = penalty
        + 0.02 * (words[0].len() + words[1].len()) as f32
        + 0.3 * (sizes[0] + sizes[1]).saturating_sub(2 * tied) as f32;
    let cut = Cut { words, relation: Some(relation), score, pattern: None };
    Some(Choice { cut, seed, may_be_paraphrase, has_open_end: phrases.map(|phrase| phrase.is_open), cost })
}

/// The predicate links inside two sentences, each with its words.
fn links_in([a, b]: [&Text; 2], runs: &Runs, links: &[Edge]) -> Vec<(Edge, [usize; 2])> {
    let placed = links.iter().map(|link| (*link, [a.predicate(link.a).word, b.predicate(link.b).word]));
    placed.filter(|(_, [x, y])| runs[0].contains(x) && runs[1].contains(y)).collect()
}

fn is_reworded([a, b]: [&Text; 2], seed: &Edge) -> bool {
    !a.form(seed.a).eq_ignore_ascii_case(b.form(seed.b))
}

/// Every sound pair of phrases around each seed, and a feature row for those that may be paraphrases.
fn choices(
    texts: [&Text; 2],
    runs: &Runs,
    links: &[(Edge, [usize; 2])],
    keep_identical: bool,
    resources: &Resources,
) -> (Vec<Choice>, Rows) {
    let [a, b] = texts;
    let (ties, mut edges) = ties::ties(texts, runs, links, resources);
    edges.extend(ties.iter().map(|tie| tie.edge));
    let phrases = [0, 1].map(|side| phrases(texts[side], &runs[side]));
    let mut found = Vec::new();
    for seed in ties.iter().filter(|tie| a.carries_meaning(tie.edge.a) && b.carries_meaning(tie.edge.b)) {
        let (x, y, is_reworded) = (seed.edge.a, seed.edge.b, is_reworded(texts, &seed.edge));
        // The same word heads a rewording if its dependents change places, as from active to passive.
        let crosses = |tie: &Tie| {
            a.words[tie.edge.a].head == Some(x)
                && b.words[tie.edge.b].head == Some(y)
                && a.carries_meaning(tie.edge.a)
                && (tie.edge.a < x) != (tie.edge.b < y)
        };
        if !(is_reworded || keep_identical || ties.iter().any(crosses)) {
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
        found
            .extend(pairs.filter_map(|pair| choice(texts, seed.edge, pair, &ties, keep_identical, &resources.lexicon)));
    }
    let (mut rows, leftovers) = (Rows::new(Task::Phrase), Leftovers::new(texts, runs, &edges));
    for (at, choice) in found.iter().enumerate().filter(|(_, choice)| choice.may_be_paraphrase) {
        stretch_features(texts, &choice.cut.words, &edges, &leftovers, &resources.lexicon, rows.add([at, at]));
    }
    (found, rows)
}

/// For training: the pairs of phrases that may be paraphrases, and their feature rows.
pub(crate) fn phrase_rows(texts: [&Text; 2], links: &[Edge], resources: &Resources) -> (Vec<Runs>, Rows) {
    let runs = texts.map(|text| 0..text.words.len());
    let (found, rows) = choices(texts, &runs, &links_in(texts, &runs, links), false, resources);
    (rows.pairs.iter().map(|&[at, _]| found[at].cut.words.clone()).collect(), rows)
}

pub(super) fn cuts(
    texts: [&Text; 2],
    runs: &Runs,
    links: &[Edge],
    settings: &Settings,
    resources: &Resources,
) -> Vec<Cut> {
    if !settings.keep_identical && is_identical(texts, runs) {
        return Vec::new();
    }
    let links = links_in(texts, runs, links);
    let (mut found, rows) = choices(texts, runs, &links, settings.keep_identical, resources);
    for edge in resources.forests.score(&rows).iter().filter(|edge| edge.score >= LEAST_PARAPHRASE) {
        (found[edge.a].cut.relation, found[edge.a].cut.score) = (Some(Relation::Paraphrase), edge.score);
    }
    let best = |around_seed: &[Choice]| {
        let merits = around_seed.iter().filter_map(|choice| Some((choice.merit()?, choice)));
        let (merit, Choice { cut, seed, .. }) = merits.max_by(|x, y| x.0.total_cmp(&y.0))?;
        let link = links.iter().find(|(_, words)| settings.patterns && *words == [seed.a, seed.b]);
        (cut.relation == Some(Relation::Paraphrase) || is_reworded(texts, seed) && merit > -0.2).then(|| Cut {
            pattern: link.and_then(|(link, _)| patterns::of_link(texts, link, resources)),
            ..cut.clone()
        })
    };
    without_nested(found.chunk_by(|x, y| x.seed == y.seed).filter_map(best).collect())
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
