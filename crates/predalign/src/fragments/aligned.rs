//! The default: around each reworded word, the smallest pair of well-formed phrases whose words all align.

use std::collections::BTreeMap;

use super::cut::{Cut, Runs};
use super::phrases::{LONGEST, Phrase, phrases};
use super::relations::{self, Tie};
use super::stretches::{Leftovers, stretch_features};
use super::{patterns, ties};
use crate::alignment::{Edge, FeatureRows, Link, Resources, Task, one_to_one, sentence_pairs};
use crate::analysis::Pos;
use crate::annotation::{Text, support_verb};
use crate::lexicon::Lexicon;
use crate::records::{Both, Relation, Which, sides};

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
pub(crate) fn sentences(Both { a, b }: Both<&Text>, links: &[Link]) -> Vec<Runs> {
    let mut found = sentence_pairs::find(a, b);
    let mut sums = BTreeMap::<_, f32>::new();
    for link in links.iter().map(|link| link.edge) {
        *sums
            .entry((a.words[a.predicate(link.a).word].sentence, b.words[b.predicate(link.b).word].sentence))
            .or_default() += link.score.min(1.0);
    }
    let edge = |((x, y), sum): ((usize, usize), f32)| {
        let runs = Both::new(&a.sentences[x], &b.sentences[y]);
        let overlap = a.bag(runs.a.clone()).overlap(&b.bag(runs.b.clone())).within;
        (overlap >= LEAST_OVERLAP && runs.iter().all(|run| run.len() <= LONGEST_SENTENCE)).then_some(Edge {
            a: x,
            b: y,
            score: sum * overlap,
        })
    };
    let is_whole = found.first().is_some_and(|runs| runs.a.len() == a.words.len() && runs.b.len() == b.words.len());
    if !is_whole {
        found.extend(
            one_to_one(sums.into_iter().filter_map(edge).collect())
                .iter()
                .map(|edge| Both::new(a.sentences[edge.a].clone(), b.sentences[edge.b].clone())),
        );
    }
    found.sort_by_key(|runs| (runs.a.start, runs.b.start));
    found.dedup();
    found.retain(|runs| !a.is_boilerplate(runs.a.start) && !b.is_boilerplate(runs.b.start));
    found
}

fn content<'a>(text: &'a Text, run: &std::ops::Range<usize>) -> impl Iterator<Item = &'a str> {
    run.clone().filter(|&at| text.carries_meaning(at)).map(|at| text.form(at))
}

/// Whether two phrases have the same words of meaning in the same order.
fn is_identical(Both { a, b }: Both<&Text>, runs: &Runs) -> bool {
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

/// What the user asks of this method.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub keep_identical: bool,
    pub patterns: bool,
}

/// A pair of phrases, with what decides between it and the others around the same word.
struct Choice {
    cut: Cut,
    /// The tie that it is cut around.
    seed: Edge,
    /// Whether nothing but untied words speaks against its being a paraphrase.
    may_be_paraphrase: bool,
    has_open_end: Both<bool>,
    /// How much is wrong with its edges and its size.
    cost: f32,
}

impl Choice {
    /// None if it is not to be given at all.
    fn merit(&self) -> Option<f32> {
        let rank = match self.cut.relation {
            Some(Relation::Paraphrase) if self.has_open_end.a != self.has_open_end.b => return None,
            Some(Relation::Paraphrase) => 10.0,
            Some(Relation::Related) => 0.0,
            _ => 0.5,
        };
        Some(rank + self.cut.score - self.cost)
    }
}

fn choice(
    texts: Both<&Text>,
    seed: Edge,
    phrases: Both<&Phrase>,
    ties: &[Tie],
    keep_identical: bool,
    lexicon: &Lexicon,
) -> Option<Choice> {
    let words = phrases.map(|phrase| phrase.words.clone());
    let is_inside = |tie: &&Tie| words.a.contains(&tie.edge.a) && words.b.contains(&tie.edge.b);
    let is_supported = |side: Which| {
        words[side].len() > 1
            && words[side].clone().any(|noun| support_verb(texts[side], noun) == Some(phrases[side].head))
    };
    let useful = Both::each(|side| is_useful(texts[side], phrases[side]) || is_supported(side.other()));
    // The heads must answer to each other, or to a word inside: "what she chose" and "her choice".
    let is_anchored = |side: Which| {
        !texts[side].carries_meaning(phrases[side].head)
            || ties.iter().filter(is_inside).any(|tie| tie.edge[side] == phrases[side].head)
    };
    if useful.contains(&false)
        || words.a.len().max(words.b.len()) < 2
        || !is_anchored(Which::A)
        || !is_anchored(Which::B)
        || !keep_identical && is_identical(texts, &words)
    {
        return None;
    }
    let relations::Judgement { relation, score, untied } = relations::of_phrases(texts, &words, ties);
    let subjects = Both::each(|side| {
        texts[side]
            .children(phrases[side].head)
            .find(|&child| texts[side].words[child].relation == "nsubj" && words[side].contains(&child))
    });
    let is_object = |side: Which, at: usize| {
        texts[side].words[at].relation == "obj" && texts[side].words[at].head == Some(phrases[side].head)
    };
    let changes_place = |side: Which| {
        ties.iter().any(|tie| Some(tie.edge[side]) == subjects[side] && is_object(side.other(), tie.edge[side.other()]))
    };
    let is_swapped = changes_place(Which::A)
        && changes_place(Which::B)
        && texts.a.terms[phrases.a.head].key == texts.b.terms[phrases.b.head].key;
    // Heads of one part of speech must be each other's partners, and a preposition needs one too.
    let heads = phrases.map(|phrase| phrase.head);
    let is_askew = texts.a.words[heads.a].pos == Pos::Verb
        && texts.b.words[heads.b].pos == Pos::Verb
        && ties.iter().all(|tie| tie.edge.ends() != heads)
        && !is_supported(Which::A)
        && !is_supported(Which::B);
    if is_askew || phrases.a.has_marker != phrases.b.has_marker {
        return None;
    }
    // Without their objects, "she closed" and "she took out" have only their place in common. So have two nouns alone.
    let entries = Both::each(|side| texts[side].full_entry(heads[side], lexicon));
    let is_shared = |tie: &Tie| {
        texts.a.carries_meaning(tie.edge.a) && texts.a.terms[tie.edge.a].key == texts.b.terms[tie.edge.b].key
    };
    let are_lone_nouns = sides().all(|side| texts[side].words[heads[side]].pos == Pos::Noun)
        && !ties.iter().filter(is_inside).any(is_shared);
    let is_guess = (phrases.a.is_open || are_lone_nouns)
        && entries.a != entries.b
        && !lexicon.synonyms(entries.a, entries.b)
        && lexicon.vector(entries.a).dot(lexicon.vector(entries.b)) < LEAST_ALONE;
    let may_be_paraphrase = !is_swapped && !is_guess && untied.is_some_and(|untied| untied <= MOST_UNTIED);
    // Only the learned score makes a paraphrase.
    let relation = if is_swapped || relation == Relation::Paraphrase { Relation::Related } else { relation };
    let tied = ties.iter().filter(is_inside).filter(|tie| texts.a.carries_meaning(tie.edge.a)).count();
    let sizes = Both::each(|side| content(texts[side], &words[side]).count());
    let opens_with = |side: Which, relation: &str| texts[side].words[words[side].start].base_relation() == relation;
    let drops = |side: Which, relation: &str| {
        texts[side].child(phrases[side].head, relation).is_some_and(|child| child + 1 == words[side].start)
    };
    let faults = [
        (phrases.a.is_open || phrases.b.is_open, 0.6),
        (phrases.a.is_open != phrases.b.is_open, 1.0),
        (tied < 2, 0.35),
        (phrases.a.has_marker, 0.5),
        (sizes.contains(&1) && words.iter().any(|run| run.len() == 1), 0.2),
        (
            opens_with(Which::A, "aux") != opens_with(Which::B, "aux")
                || opens_with(Which::A, "cop") != opens_with(Which::B, "cop"),
            0.1,
        ),
        (drops(Which::A, "det") || drops(Which::B, "det"), 0.1),
        (
            drops(Which::A, "aux:pass")
                || drops(Which::B, "aux:pass")
                || drops(Which::A, "cop")
                || drops(Which::B, "cop"),
            0.15,
        ),
    ];
    let penalty = faults.iter().filter(|(holds, _)| *holds).map(|(_, cost)| cost).sum::<f32>();
    let cost = penalty
        + 0.02 * (words.a.len() + words.b.len()) as f32
        + 0.3 * (sizes.a + sizes.b).saturating_sub(2 * tied) as f32;
    let cut = Cut { words, relation: Some(relation), score, pattern: None };
    Some(Choice { cut, seed, may_be_paraphrase, has_open_end: phrases.map(|phrase| phrase.is_open), cost })
}

/// A link as an edge between its two words.
fn on_words(texts: Both<&Text>, link: &Link) -> Edge {
    Edge::between(Both::each(|side| texts[side].predicate(link.edge[side]).word), link.edge.score)
}

/// The links inside two sentences, as edges between words.
fn links_in(texts: Both<&Text>, runs: &Runs, links: &[Link]) -> Vec<Edge> {
    let edges = links.iter().map(|link| on_words(texts, link));
    edges.filter(|edge| runs.a.contains(&edge.a) && runs.b.contains(&edge.b)).collect()
}

fn is_reworded(Both { a, b }: Both<&Text>, seed: &Edge) -> bool {
    !a.form(seed.a).eq_ignore_ascii_case(b.form(seed.b))
}

/// Every sound pair of phrases around each seed, and a feature row for those that may be paraphrases.
fn choices(
    texts: Both<&Text>,
    runs: &Runs,
    links: &[Edge],
    keep_identical: bool,
    resources: &Resources,
) -> (Vec<Choice>, FeatureRows) {
    let Both { a, b } = texts;
    let (ties, mut edges) = ties::ties(texts, runs, links, resources);
    edges.extend(ties.iter().map(|tie| tie.edge));
    let phrases = Both::each(|side| phrases(texts[side], &runs[side]));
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
        let around = |side: Which, word: usize| {
            phrases[side].iter().filter(move |phrase| {
                phrase.words.contains(&word)
                    && (!phrase.has_marker || phrase.words.start == word)
                    && (phrase.head == word
                        || is_reworded && texts[side].ancestors(word).take(2).any(|above| above == phrase.head))
            })
        };
        let pairs = around(Which::A, x)
            .flat_map(|ours| around(Which::B, y).map(move |theirs| Both::new(ours, theirs)))
            .filter(|pair| pair.a.words.len().abs_diff(pair.b.words.len()) < LONGEST / 2);
        found
            .extend(pairs.filter_map(|pair| choice(texts, seed.edge, pair, &ties, keep_identical, &resources.lexicon)));
    }
    let (mut rows, leftovers) = (FeatureRows::new(Task::Phrase), Leftovers::new(texts, runs, &edges));
    for (at, choice) in found.iter().enumerate().filter(|(_, choice)| choice.may_be_paraphrase) {
        stretch_features(texts, &choice.cut.words, &edges, &leftovers, &resources.lexicon, rows.add(Both::new(at, at)));
    }
    (found, rows)
}

/// For training: the pairs of phrases that may be paraphrases, and their feature rows.
pub(crate) fn phrase_rows(texts: Both<&Text>, links: &[Link], resources: &Resources) -> (Vec<Runs>, FeatureRows) {
    let runs = texts.map(|text| 0..text.words.len());
    let (found, rows) = choices(texts, &runs, &links_in(texts, &runs, links), false, resources);
    (rows.pairs.iter().map(|pair| found[pair.a].cut.words.clone()).collect(), rows)
}

pub(crate) fn cuts(
    texts: Both<&Text>,
    runs: &Runs,
    links: &[Link],
    settings: Settings,
    resources: &Resources,
) -> Vec<Cut> {
    if !settings.keep_identical && is_identical(texts, runs) {
        return Vec::new();
    }
    let (mut found, rows) = choices(texts, runs, &links_in(texts, runs, links), settings.keep_identical, resources);
    for edge in resources.forests.score(&rows).iter().filter(|edge| edge.score >= LEAST_PARAPHRASE) {
        (found[edge.a].cut.relation, found[edge.a].cut.score) = (Some(Relation::Paraphrase), edge.score);
    }
    let best = |around_seed: &[Choice]| {
        let merits = around_seed.iter().filter_map(|choice| Some((choice.merit()?, choice)));
        let (merit, Choice { cut, seed, .. }) = merits.max_by(|x, y| x.0.total_cmp(&y.0))?;
        let link = links.iter().find(|link| settings.patterns && on_words(texts, link).ends() == seed.ends());
        (cut.relation == Some(Relation::Paraphrase) || is_reworded(texts, seed) && merit > -0.2)
            .then(|| Cut { pattern: link.and_then(|link| patterns::of_link(texts, link)), ..cut.clone() })
    };
    without_nested(found.chunk_by(|x, y| x.seed == y.seed).filter_map(best).collect())
}

/// Drops a pair that lies inside another, unless it is a paraphrase and the outer one is not.
fn without_nested(mut cuts: Vec<Cut>) -> Vec<Cut> {
    cuts.sort_by_key(|cut| (std::cmp::Reverse(cut.words.a.len() + cut.words.b.len()), cut.pattern.is_none()));
    let mut kept: Vec<Cut> = Vec::new();
    for cut in cuts {
        let holds = |outer: &&mut Cut| {
            let is_inside = sides().all(|side| {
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
