//! Scored pairs.

use std::ops::Index;

use rustc_hash::FxHashSet;

use crate::records::{Both, Which};

/// Two predicates, or two words, with a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub a: usize,
    pub b: usize,
    pub score: f32,
}

impl Edge {
    pub fn between(ends: Both<usize>, score: f32) -> Self {
        Self { a: ends.a, b: ends.b, score }
    }

    pub fn ends(&self) -> Both<usize> {
        Both::new(self.a, self.b)
    }
}

impl Index<Which> for Edge {
    type Output = usize;

    fn index(&self, side: Which) -> &usize {
        if side == Which::A { &self.a } else { &self.b }
    }
}

/// Keeps the best edges that share no end. Ties go to the earlier pair.
pub(crate) fn one_to_one(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.sort_by(|x, y| y.score.total_cmp(&x.score).then((x.a, x.b).cmp(&(y.a, y.b))));
    let mut taken = FxHashSet::default();
    edges.retain(|edge| {
        !taken.contains(&(Which::A, edge.a)) && taken.insert((Which::B, edge.b)) && taken.insert((Which::A, edge.a))
    });
    edges.sort_unstable_by_key(|edge| (edge.a, edge.b));
    edges
}
