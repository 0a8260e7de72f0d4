//! From the second stage's scores to links and events.

use predalign_nn::Workers;

use super::features::ProfiledPair;
use super::graph;
use super::grouping::LEAST_WITHIN;
use super::look_alikes::{is_in_other_sense, is_of_other_causes, is_of_other_people};
use super::prepared::Prepared;
use crate::alignment::edges::Edge;
use crate::alignment::events::Groups;
use crate::alignment::forests::FeatureRows;
use crate::alignment::links::Links;
use crate::alignment::resources::Resources;
use crate::annotation::Text;
use crate::records::{Both, Which, sides};

/// A link of this probability or more is `sure`.
pub(crate) const SURE: f32 = 0.8;
/// The probability that a link needs by default: if neither end has a better partner; if one has; and if both have one
/// that is better by [`OUTDONE`], as when each text tells two like events. Two single sentences rarely tell an event
/// twice. Tuned on the ECB+ and MTRef development sets.
const LEAST: [f32; 3] = [0.25, 0.4, 0.7];
const LEAST_IN_SENTENCES: [f32; 3] = [0.15, 0.4, 0.7];
const OUTDONE: f32 = 0.25;
/// Groups merge if the pairs across them have this probability on average, or less where the user asks for weaker links.
const LEAST_MEAN: f32 = 0.13;

/// Where each event keeps one link, two links are one event only from this probability on. Tuned on gvc-dev.
pub(crate) const SURELY_ONE: f32 = 0.75;

/// The feature rows of both stages, each for its own candidates.
pub(crate) struct Stages {
    pub first: FeatureRows,
    pub second: FeatureRows,
}

pub(crate) fn stages(texts: Both<&Prepared>, resources: &Resources, workers: Workers) -> Stages {
    let grouped = texts.map(|text| text.grouped(resources, workers));
    let profiled = ProfiledPair::new(texts.map(|text| &**text), grouped.map(|own| &own.profile), &resources.lexicon);
    let (first, rivals) = profiled.across(workers);
    Stages { second: graph::rows(&profiled, grouped, &first, &rivals, resources, workers), first }
}

/// Every promising pair with the trees' score, in order.
pub(crate) fn scores(texts: Both<&Prepared>, resources: &Resources, workers: Workers) -> Vec<Edge> {
    let Stages { second, .. } = stages(texts, resources, workers);
    resources.forests.score_on(&second, workers)
}

/// A light verb is no mention of its own, so it neither competes with its noun nor ties two events together. This
/// takes out its pairs, and returns them. A pair counts for the noun, unless the other verb has an event noun too.
fn without_light_verbs(texts: Both<&Text>, near: &mut Vec<Edge>) -> Vec<Edge> {
    let nouns = |edge: &Edge| Both::each(|side| texts[side].noun_of(edge[side]));
    let light: Vec<Edge> = near.extract_if(.., |edge| nouns(edge).iter().any(Option::is_some)).collect();
    for edge in light.iter().filter(|edge| sides().any(|side| texts[side].object_of(edge[side]).is_none())) {
        let ends = Both::each(|side| nouns(edge)[side].unwrap_or(edge[side]));
        match near.binary_search_by_key(&ends, Edge::ends) {
            Ok(at) => near[at].score = near[at].score.max(edge.score),
            Err(at) => near.insert(at, Edge::between(ends, edge.score)),
        }
    }
    light
}

/// The best score of each predicate.
pub(super) fn best_scores(texts: Both<&Text>, near: &[Edge]) -> Both<Vec<f32>> {
    let mut best = texts.map(|text| vec![0.0f32; text.predicate_count()]);
    for edge in near {
        (best.a[edge.a], best.b[edge.b]) = (best.a[edge.a].max(edge.score), best.b[edge.b].max(edge.score));
    }
    best
}

pub(crate) fn links(
    texts: Both<&Prepared>,
    mut near: Vec<Edge>,
    min_score: Option<f32>,
    resources: &Resources,
    workers: Workers,
) -> Links {
    let plain = texts.map(|text| &**text);
    let is_sentence_pair = texts.iter().all(|text| text.sentences.len() == 1);
    near.retain(|edge| !is_of_other_causes(plain, edge, &resources.lexicon));
    near.retain(|edge| is_sentence_pair || !sides().any(|side| plain[side].is_thing(edge[side])));
    let light = without_light_verbs(plain, &mut near);
    let (counts, best) = (texts.map(|text| text.predicate_count()), best_scores(plain, &near));
    let is_link = |edge: &Edge| {
        let is_best = edge.score >= best.a[edge.a].max(best.b[edge.b]);
        let is_outdone = edge.score + OUTDONE <= best.a[edge.a].min(best.b[edge.b]);
        let [for_best, for_others, for_outdone] = if is_sentence_pair { LEAST_IN_SENTENCES } else { LEAST };
        // Two words that may name no event at all, as in "tennis court" and "squash court", also need a strong link.
        let is_doubtful = sides().all(|side| !plain[side].is_event(edge[side]));
        let least = match (is_best, is_outdone) {
            _ if is_doubtful => for_outdone,
            (true, _) => for_best,
            (_, true) => for_outdone,
            _ => for_others,
        };
        let has_better = edge.score + OUTDONE <= best.a[edge.a].max(best.b[edge.b]);
        edge.score >= min_score.unwrap_or(least)
            && !is_of_other_people(plain, edge, has_better)
            && !is_in_other_sense(plain, edge)
    };
    let shifted = |edges: &[Edge], by: Both<usize>| {
        edges.iter().map(|edge| Edge { a: edge.a + by.a, b: edge.b + by.b, ..*edge }).collect::<Vec<_>>()
    };
    let within = Both::new((texts.a, 0), (texts.b, counts.a))
        .map(|(text, first)| shifted(&text.grouped(resources, workers).within, Both::new(first, first)));
    let may_merge = |edge: &Edge| match edge.b.checked_sub(counts.a).filter(|_| edge.a < counts.a) {
        Some(b) => is_link(&Edge { b, ..*edge }),
        None => edge.score >= LEAST_WITHIN,
    };
    let edges = [&shifted(&near, Both::new(0, counts.a))[..], &within.a, &within.b].concat();
    let mut groups = Groups::by_mean(
        counts.a + counts.b,
        edges,
        may_merge,
        min_score.map_or(LEAST_MEAN, |least| LEAST_MEAN.min(least / 2.0)),
    );
    let mut links: Vec<Edge> = near
        .iter()
        .filter(|edge| is_link(edge) && groups.of(edge.a) == groups.of(counts.a + edge.b))
        .copied()
        .collect();
    // Where both texts have a verb with one event's noun, as in "made a deal" and "reached a deal", the verbs are linked
    // inside that event. Between two lone sentences, so are "held talks" and "talked".
    for edge in light.into_iter().filter(|edge| edge.score >= min_score.unwrap_or(LEAST[1])) {
        let event = |side: Which| texts[side].object_of(edge[side]).or(is_sentence_pair.then_some(edge[side]));
        if let Both { a: Some(a), b: Some(b) } = Both::each(event)
            && groups.of(a) == groups.of(counts.a + b)
            && [edge.a, counts.a + edge.b]
                .iter()
                .all(|&verb| groups.with(verb).len() == 1 || groups.of(verb) == groups.of(a))
        {
            groups.merge(a, edge.a);
            groups.merge(a, counts.a + edge.b);
            links.push(edge);
        }
    }
    links.sort_by_key(|link| link.ends());
    Links { links, events: groups.into_events(counts.a), near }
}
