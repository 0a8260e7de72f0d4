//! What a method of alignment finds.

use super::edges::Edge;
use super::events::{self, Mentions};
use crate::records::Both;

#[derive(Default)]
pub(crate) struct Links {
    /// In text order.
    pub links: Vec<Edge>,
    pub events: Vec<Mentions>,
    /// Every pair that comes near to a link, before any option thins them out, scored from 0 to 1.
    pub near: Vec<Edge>,
}

impl Links {
    /// For a method that gives only edges, between texts with so many predicates. An event is whatever they join.
    pub fn from_edges(mut links: Vec<Edge>, predicates: Both<usize>, min_score: Option<f32>) -> Self {
        links.sort_unstable_by_key(Edge::ends);
        let near = links.iter().map(|link| Edge { score: 1.0, ..*link }).collect();
        links.retain(|link| min_score.is_none_or(|least| link.score >= least));
        Self { events: events::joined(predicates, &links), links, near }
    }

    /// Keeps only the best link of each event.
    ///
    /// A wrong merge would then lose a whole event, while a wrong split only repeats one. So where the scores are
    /// probabilities, two links stay in one event only from the probability `surely_one` on.
    pub fn keep_one_an_event(&mut self, surely_one: Option<f32>) {
        if let Some(sure) = surely_one {
            self.events = events::split_unless_sure(&self.events, &self.links, &self.near, sure);
        }
        self.links = events::best_of_each(&self.events, &self.links);
    }
}
