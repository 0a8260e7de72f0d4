//! The second stage's features: what the first stage made of a pair's rivals, neighbours and groups.

use predalign_nn::{Workers, features};
use rustc_hash::FxHashMap;

use super::features::{BestPartners, ProfiledPair, high, low};
use super::grouping::Grouped;
use crate::alignment::edges::Edge;
use crate::alignment::forests::{FeatureRows, Task};
use crate::alignment::resources::Resources;
use crate::alignment::words;
use crate::analysis::Key;
use crate::records::{Both, Which, sides};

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
    profiled: &'a ProfiledPair<'a>,
    grouped: Both<&'a Grouped>,
    scores: FxHashMap<Both<usize>, f32>,
    /// Each predicate's partners in the other text, the best first.
    partners: Both<Vec<Vec<(usize, f32)>>>,
    /// Each predicate's likely co-mentions in its own text.
    kin: Both<Vec<Vec<(usize, f32)>>>,
    /// The sum and the best of the scores between two groups, and the sum between two sentences.
    groups: FxHashMap<Both<usize>, (f32, f32)>,
    sentences: FxHashMap<Both<usize>, f32>,
    /// The best score between two lemmas.
    lemmas: FxHashMap<Both<Key>, f32>,
    /// The scored pairs of words of parallel sentences, in order.
    words: FxHashMap<Both<usize>, Vec<Edge>>,
    /// The mean of the best scores, in the text where it is higher.
    linked: f32,
}

pub(super) fn rows(
    profiled: &ProfiledPair<'_>,
    grouped: Both<&Grouped>,
    first: &FeatureRows,
    rivals: &BestPartners,
    resources: &Resources,
    workers: Workers,
) -> FeatureRows {
    let scored = resources.forests.score_on(first, workers);
    let mut graph = Graph::new(profiled, grouped, &scored);
    graph.align_words(resources, workers);
    let mut pairs: Vec<_> = scored.iter().filter(|edge| edge.score >= PROMISING).map(|edge| edge.ends()).collect();
    let mut expanded = rustc_hash::FxHashSet::default();
    for edge in scored.iter().filter(|edge| edge.score >= STRONG) {
        let Both { a: ours, b: theirs } = graph.members(edge.ends());
        if ours.len() * theirs.len() <= MOST_GROUP_PAIRS && expanded.insert([ours[0], theirs[0]]) {
            pairs.extend(ours.iter().flat_map(|&a| theirs.iter().map(move |&b| Both::new(a, b))));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    FeatureRows::of(Task::Link, pairs, workers, |pair, row| {
        match first.pairs.binary_search(&pair) {
            Ok(at) => row.extend_from_slice(&first.values[at * first.width()..][..first.width()]),
            Err(_) => profiled.describe(pair, rivals, row),
        }
        graph_features(&graph, pair, row);
    })
}

impl<'a> Graph<'a> {
    fn new(profiled: &'a ProfiledPair<'a>, grouped: Both<&'a Grouped>, scored: &[Edge]) -> Self {
        let lists = || profiled.profiles.map(|profile| vec![Vec::new(); profile.mentions.len()]);
        let scores = scored.iter().map(|edge| (edge.ends(), edge.score)).collect();
        let mut graph = Self {
            profiled,
            grouped,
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
            graph.partners.a[a].push((b, score));
            graph.partners.b[b].push((a, score));
            let (sum, best) = graph.groups.entry(graph.group(Both::new(a, b))).or_default();
            (*sum, *best) = (*sum + score, best.max(score));
            *graph.sentences.entry(profiled.sentences(Both::new(a, b))).or_default() += score;
            let best = graph.lemmas.entry(profiled.lemmas(Both::new(a, b))).or_default();
            *best = best.max(score);
        }
        for side in sides() {
            graph.partners[side].iter_mut().for_each(|partners| partners.sort_by(|x, y| y.1.total_cmp(&x.1)));
            for edge in &grouped[side].within {
                graph.kin[side][edge.a].push((edge.b, edge.score));
                graph.kin[side][edge.b].push((edge.a, edge.score));
            }
        }
        let mean_best = |all: &Vec<Vec<(usize, f32)>>| {
            all.iter().filter_map(|partners| partners.first()).map(|best| best.1).sum::<f32>() / all.len().max(1) as f32
        };
        graph.linked = high(graph.partners.as_ref().map(mean_best));
        graph
    }

    fn align_words(&mut self, resources: &Resources, workers: Workers) {
        let texts = self.profiled.texts;
        let is_only_pair = texts.iter().all(|text| text.sentences.len() == 1);
        let mut parallel: Vec<_> = self.sentences.iter().filter(|(_, sum)| is_only_pair || **sum >= PARALLEL).collect();
        parallel.sort_by(|x, y| y.1.total_cmp(x.1).then(x.0.cmp(y.0)));
        let mut partners = texts.map(|text| vec![0; text.sentences.len()]);
        let runs = |pair: Both<usize>| Both::each(|side| &texts[side].sentences[pair[side]]);
        let mut chosen = Vec::new();
        for (&pair, _) in parallel {
            if sides()
                .all(|side| partners[side][pair[side]] < MOST_PARALLEL && runs(pair)[side].len() <= LONGEST_SENTENCE)
            {
                sides().for_each(|side| partners[side][pair[side]] += 1);
                chosen.push(pair);
            }
        }
        self.words.extend(workers.map_small(&chosen, |&pair| (pair, words::align(texts, runs(pair), resources))));
    }

    /// How likely the two words are to align, and the words beside them; NaN unless their sentences are parallel.
    fn word_links(&self, pair: Both<usize>) -> [f32; 2] {
        let Some(edges) = self.words.get(&self.profiled.sentences(pair)) else { return [f32::NAN; 2] };
        let Both { a: x, b: y } = self.profiled.mentions(pair).map(|mention| mention.word);
        let own = edges.binary_search_by_key(&(x, y), |edge| (edge.a, edge.b)).map_or(0.0, |at| edges[at].score);
        let near =
            edges.iter().filter(|edge| (1..=4).contains(&edge.a.abs_diff(x)) && (1..=4).contains(&edge.b.abs_diff(y)));
        [own, near.map(|edge| edge.score).sum()]
    }

    fn score(&self, pair: Both<usize>) -> f32 {
        self.scores.get(&pair).copied().unwrap_or(0.0)
    }

    fn group(&self, pair: Both<usize>) -> Both<usize> {
        Both::each(|side| self.grouped[side].groups.of(pair[side]))
    }

    fn members(&self, pair: Both<usize>) -> Both<&'a [usize]> {
        Both::each(|side| self.grouped[side].groups.with(pair[side]))
    }

    /// How likely two predicates of one text are to tell one event.
    fn kinship(&self, side: Which, one: usize, other: usize) -> f32 {
        self.kin[side][one].iter().find(|kin| kin.0 == other).map_or(0.0, |kin| kin.1)
    }

    /// For each end, its best other partner, less those that are only another mention of this partner.
    fn rivals(&self, pair: Both<usize>, of_other_events: bool) -> Both<f32> {
        Both::each(|side| {
            let others = self.partners[side][pair[side]].iter().filter(|other| other.0 != pair[side.other()]).take(6);
            let apart = |other: usize| {
                if of_other_events { 1.0 - self.kinship(side.other(), pair[side.other()], other) } else { 1.0 }
            };
            others.map(|&(other, score)| score * apart(other)).fold(0.0, f32::max)
        })
    }

    /// For each end, by how much its core participants fit another likely partner better than this one.
    fn better_fit(&self, pair: Both<usize>) -> Both<f32> {
        let own = self.profiled.core_fit(pair);
        Both::each(|side| {
            let others = self.partners[side][pair[side]]
                .iter()
                .filter(|other| other.0 != pair[side.other()] && other.1 > 0.3)
                .take(3);
            others
                .map(|other| self.profiled.core_fit(Both::seen_from(side, pair[side], other.0)) - own)
                .fold(0.0, f32::max)
        })
    }

    /// For each end, the best path to the other end through a co-mention.
    fn paths(&self, pair: Both<usize>) -> Both<f32> {
        Both::each(|side| {
            self.kin[side][pair[side]]
                .iter()
                .map(|&(kin, score)| score * self.score(Both::seen_from(side, kin, pair[side.other()])))
                .fold(0.0, f32::max)
        })
    }

    /// The best path from one end to the other that crosses between the texts three times.
    fn zigzag(&self, Both { a, b }: Both<usize>) -> f32 {
        let through = |&(y, first): &(usize, f32)| {
            let back = self.partners.b[b].iter().filter(|x| x.0 != a).take(4);
            back.map(|&(x, last)| first.min(last).min(self.score(Both::new(x, y)))).fold(0.0, f32::max)
        };
        self.partners.a[a].iter().filter(|y| y.0 != b).take(4).map(through).fold(0.0, f32::max)
    }
}

features! {
    pub(crate) const GRAPH_FEATURES;
    fn graph_features(graph: &Graph<'_>, pair: Both<usize>) {
        let (Both { a, b }, score) = (pair, graph.score(pair));
        let (rivals, other_events, paths) = (graph.rivals(pair, false), graph.rivals(pair, true), graph.paths(pair));
        let better_fit = graph.better_fit(pair);
        let [word_link, words_beside] = graph.word_links(pair);
        let (group_sum, group_best) = graph.groups.get(&graph.group(pair)).copied().unwrap_or_default();
        let sizes = graph.members(pair).map(|members| members.len() as f32);
        let Both { a: one, b: two } = graph.profiled.mentions(pair);
        let near = |steps: [isize; 2]| a.checked_add_signed(steps[0]).zip(b.checked_add_signed(steps[1])).map_or(0.0, |(a, b)| graph.score(Both::new(a, b)));
        let below = |(x, y): (usize, usize)| {
            let is_below = |side: Which, at: usize| graph.profiled.profiles[side].mentions[at].parent == Some(pair[side]);
            if is_below(Which::A, x) && is_below(Which::B, y) { graph.score(Both::new(x, y)) } else { 0.0 }
        };
        let around = |side: Which| pair[side].saturating_sub(3)..graph.partners[side].len().min(pair[side] + 4);
        let sums = Both::each(|side| graph.partners[side][pair[side]].iter().map(|partner| partner.1).sum::<f32>());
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
            "group_mean+" => group_sum / (sizes.a * sizes.b),
            "group_best+" => group_best,
            "lemmas_best+" => graph.lemmas.get(&graph.profiled.lemmas(pair)).copied().unwrap_or(0.0),
            "group_size_low" => low(sizes).min(5.0),
            "group_size_high" => high(sizes).min(5.0),
            "partners_low" => low(sums),
            "partners_high" => high(sums),
            "sentence_links+" => (graph.sentences.get(&graph.profiled.sentences(pair)).copied().unwrap_or(0.0) - score).max(0.0),
            "neighbours+" => near([-1, -1]) + near([1, 1]),
            "parents+" => one.parent.zip(two.parent).map_or(f32::NAN, |(a, b)| graph.score(Both::new(a, b))),
            "children+" => around(Which::A).flat_map(|x| around(Which::B).map(move |y| (x, y))).map(below).fold(0.0, f32::max),
            "parent_instead-" => high([one.parent.map_or(0.0, |a| graph.score(Both::new(a, b))), two.parent.map_or(0.0, |b| graph.score(Both::new(a, b)))]),
            "texts_linked+" => graph.linked,
        ]
    }
}
