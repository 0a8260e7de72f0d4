//! The second stage's features: what the first stage made of a pair's rivals, neighbours and groups.

use rustc_hash::FxHashMap;

use super::features::{Comparison, Rivals, high, low};
use crate::alignment::forest::{Rows, Task, features};
use crate::alignment::{Edge, Resources, words};
use crate::analysis::Key;
use crate::workers::Workers;

/// A pair that the first stage scores lower is dropped.
const PROMISING: f32 = 0.02;
/// When two groups have a pair this good, all their other pairs become candidates, unless there are too many.
const STRONG: f32 = 0.4;
const MOST_GROUP_PAIRS: usize = 400;
/// Two sentences have their words aligned if the scores between them add up to this, and neither is longer than that.
const PARALLEL: f32 = 0.5;
const LONGEST_SENTENCE: usize = 80;
/// Only so many partners of a sentence are, so that the time stays in proportion to the texts.
const MOST_PARALLEL: usize = 2;

pub(crate) struct Graph<'a> {
    comparison: &'a Comparison<'a>,
    scores: FxHashMap<[usize; 2], f32>,
    /// Each predicate's partners in the other text, the best first.
    partners: [Vec<Vec<(usize, f32)>>; 2],
    /// Each predicate's likely co-mentions in its own text.
    kin: [Vec<Vec<(usize, f32)>>; 2],
    /// The sum and the best of the scores between two groups, and the sum between two sentences.
    groups: FxHashMap<[usize; 2], (f32, f32)>,
    sentences: FxHashMap<[usize; 2], f32>,
    /// The best score between two lemmas.
    lemmas: FxHashMap<[Key; 2], f32>,
    /// The scored pairs of words of parallel sentences, in order.
    words: FxHashMap<[usize; 2], Vec<Edge>>,
    /// The mean of the best scores, in the text where it is higher.
    linked: f32,
}

pub(super) fn rows(
    comparison: &Comparison<'_>,
    first: &Rows,
    rivals: &Rivals,
    resources: &Resources,
    workers: Workers,
) -> Rows {
    let scored = resources.forests.score_on(first, workers);
    let mut graph = Graph::new(comparison, &scored);
    graph.align_words(resources, workers);
    let mut pairs: Vec<_> = scored.iter().filter(|edge| edge.score >= PROMISING).map(|edge| [edge.a, edge.b]).collect();
    let mut expanded = rustc_hash::FxHashSet::default();
    for edge in scored.iter().filter(|edge| edge.score >= STRONG) {
        let [ours, theirs] = graph.members([edge.a, edge.b]);
        if ours.len() * theirs.len() <= MOST_GROUP_PAIRS && expanded.insert([ours[0], theirs[0]]) {
            pairs.extend(ours.iter().flat_map(|&a| theirs.iter().map(move |&b| [a, b])));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    Rows::of(Task::Link, pairs, workers, |pair, row| {
        match first.pairs.binary_search(&pair) {
            Ok(at) => row.extend_from_slice(&first.values[at * first.width()..][..first.width()]),
            Err(_) => comparison.describe(pair, rivals, row),
        }
        graph_features(&graph, pair, row);
    })
}

/// A pair of indexes with this side's first.
fn oriented(side: usize, own: usize, other: usize) -> [usize; 2] {
    if side == 0 { [own, other] } else { [other, own] }
}

impl<'a> Graph<'a> {
    fn new(comparison: &'a Comparison<'a>, scored: &[Edge]) -> Self {
        let lists = || comparison.profiles.map(|profile| vec![Vec::new(); profile.mentions.len()]);
        let scores = scored.iter().map(|edge| ([edge.a, edge.b], edge.score)).collect();
        let mut graph = Self {
            comparison,
            scores,
            partners: lists(),
            kin: lists(),
            groups: FxHashMap::default(),
            sentences: FxHashMap::default(),
            lemmas: FxHashMap::default(),
            words: FxHashMap::default(),
            linked: 0.0,
        };
        for &Edge { a, b, score } in scored.iter().filter(|edge| edge.score >= PROMISING) {
            graph.partners[0][a].push((b, score));
            graph.partners[1][b].push((a, score));
            let (sum, best) = graph.groups.entry(graph.group([a, b])).or_default();
            (*sum, *best) = (*sum + score, best.max(score));
            *graph.sentences.entry(comparison.sentences([a, b])).or_default() += score;
            let best = graph.lemmas.entry(comparison.lemmas([a, b])).or_default();
            *best = best.max(score);
        }
        for (side, profile) in comparison.profiles.iter().enumerate() {
            graph.partners[side].iter_mut().for_each(|partners| partners.sort_by(|x, y| y.1.total_cmp(&x.1)));
            for edge in &profile.within {
                graph.kin[side][edge.a].push((edge.b, edge.score));
                graph.kin[side][edge.b].push((edge.a, edge.score));
            }
        }
        let mean_best = |all: &Vec<Vec<(usize, f32)>>| {
            all.iter().filter_map(|partners| partners.first()).map(|best| best.1).sum::<f32>() / all.len().max(1) as f32
        };
        graph.linked = high(graph.partners.each_ref().map(mean_best));
        graph
    }

    fn align_words(&mut self, resources: &Resources, workers: Workers) {
        let texts = self.comparison.texts;
        let is_only_pair = texts.iter().all(|text| text.sentences.len() == 1);
        let mut parallel: Vec<_> = self.sentences.iter().filter(|(_, sum)| is_only_pair || **sum >= PARALLEL).collect();
        parallel.sort_by(|x, y| y.1.total_cmp(x.1).then(x.0.cmp(y.0)));
        let mut partners = texts.map(|text| vec![0; text.sentences.len()]);
        let runs = |pair: [usize; 2]| [0, 1].map(|side| &texts[side].sentences[pair[side]]);
        let mut chosen = Vec::new();
        for (&pair, _) in parallel {
            if (0..2)
                .all(|side| partners[side][pair[side]] < MOST_PARALLEL && runs(pair)[side].len() <= LONGEST_SENTENCE)
            {
                (0..2).for_each(|side| partners[side][pair[side]] += 1);
                chosen.push(pair);
            }
        }
        self.words.extend(workers.map_small(&chosen, |&pair| (pair, words::align(texts, runs(pair), resources))));
    }

    /// How likely the two words are to align, and the words beside them; NaN unless their sentences are parallel.
    fn word_links(&self, pair: [usize; 2]) -> [f32; 2] {
        let Some(edges) = self.words.get(&self.comparison.sentences(pair)) else { return [f32::NAN; 2] };
        let [x, y] = self.comparison.mentions(pair).map(|mention| mention.word);
        let own = edges.binary_search_by_key(&(x, y), |edge| (edge.a, edge.b)).map_or(0.0, |at| edges[at].score);
        let near =
            edges.iter().filter(|edge| (1..=4).contains(&edge.a.abs_diff(x)) && (1..=4).contains(&edge.b.abs_diff(y)));
        [own, near.map(|edge| edge.score).sum()]
    }

    fn score(&self, pair: [usize; 2]) -> f32 {
        self.scores.get(&pair).copied().unwrap_or(0.0)
    }

    fn group(&self, pair: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|side| self.comparison.profiles[side].groups.of(pair[side]))
    }

    fn members(&self, pair: [usize; 2]) -> [&'a [usize]; 2] {
        [0, 1].map(|side| self.comparison.profiles[side].groups.with(pair[side]))
    }

    /// How likely two predicates of one text are to tell one event.
    fn kinship(&self, side: usize, one: usize, other: usize) -> f32 {
        self.kin[side][one].iter().find(|kin| kin.0 == other).map_or(0.0, |kin| kin.1)
    }

    /// For each end, its best other partner, less those that are only another mention of this partner.
    fn rivals(&self, pair: [usize; 2], of_other_events: bool) -> [f32; 2] {
        [0, 1].map(|side| {
            let others = self.partners[side][pair[side]].iter().filter(|other| other.0 != pair[1 - side]).take(6);
            let apart =
                |other: usize| if of_other_events { 1.0 - self.kinship(1 - side, pair[1 - side], other) } else { 1.0 };
            others.map(|&(other, score)| score * apart(other)).fold(0.0, f32::max)
        })
    }

    /// For each end, by how much its core participants fit another likely partner better than this one.
    fn better_fit(&self, pair: [usize; 2]) -> [f32; 2] {
        let own = self.comparison.core_fit(pair);
        [0, 1].map(|side| {
            let others = self.partners[side][pair[side]]
                .iter()
                .filter(|other| other.0 != pair[1 - side] && other.1 > 0.3)
                .take(3);
            others.map(|other| self.comparison.core_fit(oriented(side, pair[side], other.0)) - own).fold(0.0, f32::max)
        })
    }

    /// For each end, the best path to the other end through a co-mention.
    fn paths(&self, pair: [usize; 2]) -> [f32; 2] {
        [0, 1].map(|side| {
            self.kin[side][pair[side]]
                .iter()
                .map(|&(kin, score)| score * self.score(oriented(side, kin, pair[1 - side])))
                .fold(0.0, f32::max)
        })
    }

    /// The best path from one end to the other that crosses between the texts three times.
    fn zigzag(&self, [a, b]: [usize; 2]) -> f32 {
        let through = |&(y, first): &(usize, f32)| {
            let back = self.partners[1][b].iter().filter(|x| x.0 != a).take(4);
            back.map(|&(x, last)| first.min(last).min(self.score([x, y]))).fold(0.0, f32::max)
        };
        self.partners[0][a].iter().filter(|y| y.0 != b).take(4).map(through).fold(0.0, f32::max)
    }
}

features! {
    pub(crate) const GRAPH_FEATURES;
    fn graph_features(graph: &Graph<'_>, pair: [usize; 2]) {
        let ([a, b], score) = (pair, graph.score(pair));
        let (rivals, other_events, paths) = (graph.rivals(pair, false), graph.rivals(pair, true), graph.paths(pair));
        let better_fit = graph.better_fit(pair);
        let [word_link, words_beside] = graph.word_links(pair);
        let (group_sum, group_best) = graph.groups.get(&graph.group(pair)).copied().unwrap_or_default();
        let sizes = graph.members(pair).map(|members| members.len() as f32);
        let [one, two] = graph.comparison.mentions(pair);
        let near = |steps: [isize; 2]| a.checked_add_signed(steps[0]).zip(b.checked_add_signed(steps[1])).map_or(0.0, |(a, b)| graph.score([a, b]));
        let below = |(x, y): (usize, usize)| {
            let is_below = |side: usize, at: usize| graph.comparison.profiles[side].mentions[at].parent == Some(pair[side]);
            if is_below(0, x) && is_below(1, y) { graph.score([x, y]) } else { 0.0 }
        };
        let around = |side: usize| pair[side].saturating_sub(3)..graph.partners[side].len().min(pair[side] + 4);
        let sums = [0, 1].map(|side| graph.partners[side][pair[side]].iter().map(|partner| partner.1).sum::<f32>());
        [
            "first_score+" => score,
            "word_link+" => word_link,
            "words_beside+" => words_beside,
            "lead_low+" => score - high(rivals),
            "lead_high+" => score - low(rivals),
            "rival_low" => low(rivals),
            "rival_high" => high(rivals),
            "other_event_low-" => low(other_events),
            "other_event_high-" => high(other_events),
            "better_fit_low-" => low(better_fit),
            "better_fit_high-" => high(better_fit),
            "path_low+" => low(paths),
            "path_high+" => high(paths),
            "zigzag+" => graph.zigzag(pair),
            "group_mean+" => group_sum / (sizes[0] * sizes[1]),
            "group_best+" => group_best,
            "lemmas_best+" => graph.lemmas.get(&graph.comparison.lemmas(pair)).copied().unwrap_or(0.0),
            "group_size_low" => low(sizes).min(5.0),
            "group_size_high" => high(sizes).min(5.0),
            "partners_low" => low(sums),
            "partners_high" => high(sums),
            "sentence_links+" => (graph.sentences.get(&graph.comparison.sentences(pair)).copied().unwrap_or(0.0) - score).max(0.0),
            "neighbours+" => near([-1, -1]) + near([1, 1]),
            "parents+" => one.parent.zip(two.parent).map_or(f32::NAN, |(a, b)| graph.score([a, b])),
            "children+" => around(0).flat_map(|x| around(1).map(move |y| (x, y))).map(below).fold(0.0, f32::max),
            "parent_instead-" => high([one.parent.map_or(0.0, |a| graph.score([a, b])), two.parent.map_or(0.0, |b| graph.score([a, b]))]),
            "texts_linked+" => graph.linked,
        ]
    }
}
