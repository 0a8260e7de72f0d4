//! The learned aligner.
//!
//! Each predicate's nearest predicates in the other text are scored by themselves. Mentions are grouped inside each
//! text. Every promising pair is then scored again, knowing its rivals, its neighbours and its groups. Last, the groups
//! of both texts merge into events, and links are kept only inside an event.

mod candidates;
mod features;
mod graph;
mod profile;

pub(crate) use features::{PAIR_FEATURES, RIVAL_FEATURES, WITHIN_FEATURES};
pub(crate) use graph::GRAPH_FEATURES;
pub(crate) use profile::Profile;

use self::features::Comparison;
use super::events::Groups;
use super::forest::Rows;
use super::{Alignment, Edge, Prepared, Resources};
use crate::analysis::Pos;
use crate::workers::Workers;

/// A link of this probability or more is `sure`.
pub(crate) const SURE: f32 = 0.8;
/// The probability that a link needs by default: if neither end has a better partner; if one has; and if both have one
/// that is better by [`OUTDONE`], as when each text tells two like events. Two single sentences rarely tell an event
/// twice. Tuned on the ECB+ and MTRef development sets.
const LEAST: [f32; 3] = [0.25, 0.4, 0.7];
const LEAST_IN_SENTENCES: [f32; 3] = [0.15, 0.5, 0.7];
const OUTDONE: f32 = 0.25;
/// Groups merge if the pairs across them have this probability on average, or less where the user asks for weaker links.
const LEAST_MEAN: f32 = 0.13;

/// Where each event keeps one link, two links are one event only from this probability on. Tuned on gvc-dev.
pub(super) const SURELY_ONE: f32 = 0.75;

/// The feature rows of both stages, for the first stage's candidates and for the second's.
pub(crate) fn rows(a: &Prepared, b: &Prepared, resources: &Resources, workers: Workers) -> [Rows; 2] {
    let comparison = Comparison::new([a, b], [a, b].map(|text| text.profile(resources, workers)), &resources.lexicon);
    let (first, rivals) = comparison.across(workers);
    let second = graph::rows(&comparison, &first, &rivals, resources, workers);
    [first, second]
}

/// Whether one verb is said of people with different names. ECB+ has too few such pairs for the trees to learn this.
/// Two verbs may number their roles differently, so they count only if one of them has a far better partner.
fn is_of_other_people(texts: [&Prepared; 2], edge: &Edge, has_better: bool) -> bool {
    let frames = [texts[0].predicate(edge.a), texts[1].predicate(edge.b)];
    let person = |side: usize, role: &str| {
        let argument = frames[side].argument(role).filter(|argument| !argument.is_inherited)?;
        let (text, head) = (texts[side], argument.head);
        let is_one_name = text.words[head].pos == Pos::Propn && text.child(head, "conj").is_none();
        let entity = text.entities.of(head).filter(|entity| entity.is_person && is_one_name)?;
        Some((entity, text.short_phrase(head).map(move |at| text.form(at))))
    };
    let differs = |role| {
        person(0, role).zip(person(1, role)).is_some_and(|((one, mut ours), (other, theirs))| {
            let is_respelled = ours.any(|x| theirs.clone().any(|y| strsim::normalized_levenshtein(x, y) >= 0.6));
            one.name_overlap(other) == 0.0 && !one.shares_noun(other) && !is_respelled
        })
    };
    frames.iter().all(|frame| frame.sense.is_some())
        && (has_better || frames[0].sense == frames[1].sense)
        && ["ARG0", "ARG1"].into_iter().any(differs)
}

pub(super) fn align(
    a: &Prepared,
    b: &Prepared,
    min_score: Option<f32>,
    resources: &Resources,
    workers: Workers,
) -> Alignment {
    let [_, second] = rows(a, b, resources, workers);
    let near = resources.forests.score_on(&second, workers);
    let counts = [a.predicate_count(), b.predicate_count()];
    let mut best = counts.map(|count| vec![0.0f32; count]);
    for edge in &near {
        (best[0][edge.a], best[1][edge.b]) = (best[0][edge.a].max(edge.score), best[1][edge.b].max(edge.score));
    }
    let is_sentence_pair = a.sentences.len() == 1 && b.sentences.len() == 1;
    let is_link = |edge: &Edge| {
        let is_best = edge.score >= best[0][edge.a].max(best[1][edge.b]);
        let is_outdone = edge.score + OUTDONE <= best[0][edge.a].min(best[1][edge.b]);
        let [for_best, for_others, for_outdone] = if is_sentence_pair { LEAST_IN_SENTENCES } else { LEAST };
        let least = match (is_best, is_outdone) {
            (true, _) => for_best,
            (_, true) => for_outdone,
            _ => for_others,
        };
        let has_better = edge.score + OUTDONE <= best[0][edge.a].max(best[1][edge.b]);
        edge.score >= min_score.unwrap_or(least) && !is_of_other_people([a, b], edge, has_better)
    };
    let shifted = |edges: &[Edge], by: [usize; 2]| {
        edges.iter().map(|edge| Edge { a: edge.a + by[0], b: edge.b + by[1], ..*edge }).collect::<Vec<_>>()
    };
    let within =
        [(a, 0), (b, counts[0])].map(|(text, first)| shifted(&text.profile(resources, workers).within, [first; 2]));
    let may_merge = |edge: &Edge| match edge.b.checked_sub(counts[0]).filter(|_| edge.a < counts[0]) {
        Some(b) => is_link(&Edge { b, ..*edge }),
        None => edge.score >= profile::LEAST_WITHIN,
    };
    let edges = [&shifted(&near, [0, counts[0]])[..], &within[0], &within[1]].concat();
    let groups = Groups::by_mean(
        counts[0] + counts[1],
        edges,
        may_merge,
        min_score.map_or(LEAST_MEAN, |least| LEAST_MEAN.min(least / 2.0)),
    );
    let links = near
        .iter()
        .filter(|edge| is_link(edge) && groups.of(edge.a) == groups.of(counts[0] + edge.b))
        .copied()
        .collect();
    Alignment { links, events: groups.into_events(counts[0]), near }
}

pub(crate) fn within_rows(text: &Prepared, resources: &Resources) -> Rows {
    let profile = text.profile(resources, Workers::ONE);
    Comparison::new([text, text], [profile, profile], &resources.lexicon).within(Workers::ONE)
}
