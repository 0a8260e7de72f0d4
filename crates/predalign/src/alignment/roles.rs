//! For each link, which arguments name one participant.

use predalign_nn::Workers;
use rustc_hash::FxHashMap;

use super::edges::{Edge, one_to_one};
use super::forests::{FeatureRows, Task};
use super::participants::{Filler, Participant, likeness, participant_features, role_features};
use super::resources::Resources;
use super::slots::{Slots, fullest};
use crate::analysis::Argument;
use crate::annotation::Text;
use crate::lexicon::Lexicon;
use crate::records::{Both, Which, sides};

/// The least probability of a role pair. Tuned on ecb-excerpts-dev.
const LEAST_ROLE: f32 = 0.5;
/// A pair of arguments that is at least this likely makes each a candidate for the other's antecedent.
const LEAST_COUNTERPART: f32 = 0.2;

/// Feature rows for all pairs of two predicates' participants.
fn role_rows(texts: Both<&Text>, link: &Edge, slots: &Slots<'_>, lexicon: &Lexicon) -> FeatureRows {
    let Both { a: ours, b: theirs } = Both::each(|side| {
        let (text, other) = (texts[side], texts[side.other()]);
        let frame = text.predicate(link[side]);
        let filler = |(index, argument): (usize, _)| {
            let argument: &Argument = argument;
            let others = other.predicate(link[side.other()]).participants();
            let alike =
                |(_, theirs): (_, &Argument)| likeness(Both::new(text, other), Both::new(argument.head, theirs.head));
            Filler {
                participant: Participant::new(text, argument.head),
                argument,
                index,
                frame,
                roleset: text.roleset(link[side]),
                words: text.bag(argument.words.clone()),
                best: others.map(alike).fold(-1.0, f32::max),
            }
        };
        frame.participants().map(filler).collect::<Vec<_>>()
    });
    let mut rows = FeatureRows::new(Task::Role);
    for one in &ours {
        for two in &theirs {
            let row = rows.add(Both::new(one.index, two.index));
            participant_features(&one.participant, &two.participant, lexicon, row);
            let others =
                ours.iter().filter(|other| other.index != one.index).map(|other| other.best).fold(f32::NAN, f32::max);
            role_features(one, two, link.score.min(1.0), others, slots, lexicon, row);
        }
    }
    rows
}

fn likely_pairs(mut scored: Vec<Edge>) -> Vec<Edge> {
    scored.retain(|edge| edge.score >= LEAST_ROLE);
    one_to_one(scored)
}

/// A word of the other text that may name a participant.
#[derive(Clone, Copy)]
pub(super) struct Counterpart {
    pub head: usize,
    pub score: f32,
}

/// What all the links of two texts say of who is who.
pub(crate) struct Cast<'a> {
    pub(super) texts: Both<&'a Text>,
    pub(super) slots: Slots<'a>,
    /// For each link, its pairs of arguments with their scores.
    pub(super) scored: Vec<Vec<Edge>>,
    /// For each text, the counterparts of each participant, by its fullest mention.
    counterparts: Both<FxHashMap<usize, Vec<Counterpart>>>,
}

impl<'a> Cast<'a> {
    pub fn new(texts: Both<&'a Text>, links: &[Edge], resources: &Resources, workers: Workers) -> Self {
        let slots = Slots::new(texts, links, &resources.lexicon);
        let score = |link: &Edge| resources.forests.score(&role_rows(texts, link, &slots, &resources.lexicon));
        let mut cast = Self { texts, scored: workers.map_small(links, score), slots, counterparts: Both::default() };
        for (link, edges) in links.iter().zip(&cast.scored) {
            for edge in edges.iter().filter(|edge| edge.score >= LEAST_COUNTERPART) {
                let heads = Both::each(|side| texts[side].predicate(link[side]).arguments[edge[side]].head);
                for (side, other) in sides().map(|side| (side, side.other())) {
                    let known = cast.counterparts[side].entry(fullest(texts[side], heads[side])).or_default();
                    let head = texts[other].entities.fuller(heads[other]).unwrap_or(heads[other]);
                    match known.iter_mut().find(|known| known.head == head) {
                        Some(known) => known.score = known.score.max(edge.score),
                        None => known.push(Counterpart { head, score: edge.score }),
                    }
                }
            }
        }
        cast
    }

    /// The feature rows that a link's pairs of arguments are scored by.
    pub fn rows(&self, link: &Edge, lexicon: &Lexicon) -> FeatureRows {
        role_rows(self.texts, link, &self.slots, lexicon)
    }

    /// The words of the other text that the links pair with a word's participant.
    pub(super) fn counterparts(&self, side: Which, word: usize) -> &[Counterpart] {
        self.counterparts[side].get(&fullest(self.texts[side], word)).map_or(&[], Vec::as_slice)
    }

    /// For each of the links that the cast was made from, the arguments that name one participant.
    pub fn role_pairs(&self, links: &[Edge]) -> Vec<Vec<Edge>> {
        let linked: FxHashMap<_, _> = links.iter().map(|link| (link.ends(), link.score.min(1.0))).collect();
        let pair = |(link, scored): (&Edge, &Vec<Edge>)| {
            // Arguments that are themselves linked events correspond: "the blast killed" and "died in the explosion".
            let as_events = |edge: &Edge| {
                let events = Both::each(|side| {
                    let text = self.texts[side];
                    text.predicate_at(text.predicate(link[side]).arguments[edge[side]].head)
                });
                Some(Edge { score: *linked.get(&Both::new(events.a?, events.b?))?, ..*edge })
            };
            let mut roles = likely_pairs(scored.clone());
            let left = scored.iter().filter(|edge| roles.iter().all(|pair| pair.a != edge.a && pair.b != edge.b));
            roles.extend(likely_pairs(left.filter_map(as_events).collect()));
            roles.sort_unstable_by_key(|pair| pair.a);
            roles
        };
        links.iter().zip(&self.scored).map(pair).collect()
    }
}
