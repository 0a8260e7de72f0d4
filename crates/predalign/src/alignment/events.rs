//! From links between mentions to events.

use rustc_hash::FxHashMap;

use super::edges::{Edge, one_to_one};
use crate::records::{Both, sides};

/// An event's mentions in each of two texts.
pub(crate) type Mentions = Both<Vec<usize>>;

/// Groups of nodes, grown by merging.
pub(crate) struct Groups {
    group_of: Vec<usize>,
    members: Vec<Vec<usize>>,
}

impl Groups {
    pub fn new(nodes: usize) -> Self {
        Self { group_of: (0..nodes).collect(), members: (0..nodes).map(|node| vec![node]).collect() }
    }

    pub fn of(&self, node: usize) -> usize {
        self.group_of[node]
    }

    /// The members of a node's group.
    pub fn with(&self, node: usize) -> &[usize] {
        &self.members[self.group_of[node]]
    }

    /// Merges two nodes' groups; the one that is left, and the one that is gone.
    pub fn merge(&mut self, one: usize, other: usize) -> [usize; 2] {
        let [kept, gone] = if self.with(one).len() >= self.with(other).len() { [one, other] } else { [other, one] }
            .map(|node| self.of(node));
        if kept != gone {
            let moved = std::mem::take(&mut self.members[gone]);
            moved.iter().for_each(|&node| self.group_of[node] = kept);
            self.members[kept].extend(moved);
        }
        [kept, gone]
    }

    /// Takes the edges that `may_merge`, the strongest first, and merges the groups at their ends if the mean score of
    /// all pairs across those groups is `least_mean` or more. So one wrong link cannot chain two large events together.
    pub fn by_mean(nodes: usize, mut edges: Vec<Edge>, may_merge: impl Fn(&Edge) -> bool, least_mean: f32) -> Self {
        let mut groups = Self::new(nodes);
        let mut sums = vec![FxHashMap::<usize, f32>::default(); nodes];
        for edge in &edges {
            sums[edge.a].insert(edge.b, edge.score);
            sums[edge.b].insert(edge.a, edge.score);
        }
        edges.retain(may_merge);
        edges.sort_by(|x, y| y.score.total_cmp(&x.score));
        for edge in edges {
            let pairs = groups.with(edge.a).len() * groups.with(edge.b).len();
            let [one, other] = [groups.of(edge.a), groups.of(edge.b)];
            if one != other && sums[one].get(&other).is_some_and(|sum| *sum >= least_mean * pairs as f32) {
                let [kept, gone] = groups.merge(edge.a, edge.b);
                for (neighbour, sum) in
                    std::mem::take(&mut sums[gone]).into_iter().filter(|(neighbour, _)| *neighbour != kept)
                {
                    sums[neighbour].remove(&gone);
                    *sums[neighbour].entry(kept).or_default() += sum;
                    *sums[kept].entry(neighbour).or_default() += sum;
                }
            }
        }
        groups
    }

    /// Each group's members in order, and the groups in the order of their first members.
    pub fn into_lists(mut self) -> Vec<Vec<usize>> {
        self.members.retain(|members| !members.is_empty());
        self.members.iter_mut().for_each(|members| members.sort_unstable());
        self.members.sort_unstable();
        self.members
    }

    /// The groups as events, where the nodes from `first_of_b` on are the second text's.
    pub fn into_events(self, first_of_b: usize) -> Vec<Mentions> {
        let split = |mut a: Vec<usize>| {
            let b = a.split_off(a.partition_point(|&node| node < first_of_b));
            Both::new(a, b.iter().map(|node| node - first_of_b).collect())
        };
        self.into_lists().into_iter().map(split).collect()
    }
}

/// The events that links make by themselves: whatever they join.
pub(super) fn joined(Both { a, b }: Both<usize>, links: &[Edge]) -> Vec<Mentions> {
    let mut groups = Groups::new(a + b);
    for link in links {
        groups.merge(link.a, a + link.b);
    }
    groups.into_events(a)
}

/// Each predicate's event, for each text.
pub(crate) fn event_index(events: &[Mentions]) -> Both<Vec<usize>> {
    Both::each(|side| {
        let mut event_of = vec![0; events.iter().map(|event| event[side].len()).sum()];
        events
            .iter()
            .enumerate()
            .for_each(|(at, event)| event[side].iter().for_each(|&mention| event_of[mention] = at));
        event_of
    })
}

/// Splits each event whose disjoint links are not surely one event too, by the mean score of the pairs across them.
/// Every other mention goes with the link that it fits best.
pub(super) fn split_unless_sure(events: &[Mentions], links: &[Edge], near: &[Edge], sure: f32) -> Vec<Mentions> {
    let scores: FxHashMap<_, _> = near.iter().map(|edge| (edge.ends(), edge.score)).collect();
    let score = |pair: Both<usize>| scores.get(&pair).copied().unwrap_or(0.0);
    let Both { a: event_of, b: _ } = event_index(events);
    let mut disjoint = one_to_one(links.to_vec());
    disjoint.sort_by(|x, y| y.score.total_cmp(&x.score));
    let mut cores = vec![Vec::<Both<usize>>::new(); events.len()];
    for Edge { a, b, .. } in disjoint {
        let cores = &mut cores[event_of[a]];
        if cores.iter().all(|core| score(Both::new(a, core.b)) + score(Both::new(core.a, b)) < 2.0 * sure) {
            cores.push(Both::new(a, b));
        }
    }
    let mut parts = Vec::new();
    for (event, cores) in events.iter().zip(cores) {
        let first = parts.len();
        parts.resize(first + cores.len().max(1), Mentions::default());
        for (side, &mention) in sides().flat_map(|side| event[side].iter().map(move |mention| (side, mention))) {
            let fit = |mut core: Both<usize>| {
                if std::mem::replace(&mut core[side], mention) == mention { f32::MAX } else { score(core) }
            };
            let best = (0..cores.len()).rev().max_by(|&x, &y| fit(cores[x]).total_cmp(&fit(cores[y])));
            parts[first + best.unwrap_or(0)][side].push(mention);
        }
    }
    parts.sort_by_key(|Both { a, b }| (a.is_empty(), a.first().or(b.first()).copied()));
    parts
}

/// The best link of each event, the earliest if several are as good.
pub(super) fn best_of_each(events: &[Mentions], links: &[Edge]) -> Vec<Edge> {
    let Both { a: event_of, b: of_b } = event_index(events);
    let mut best: Vec<Option<Edge>> = vec![None; events.len()];
    for link in links.iter().filter(|link| event_of[link.a] == of_b[link.b]) {
        let best = &mut best[event_of[link.a]];
        if best.is_none_or(|best| link.score > best.score) {
            *best = Some(*link);
        }
    }
    links.iter().filter(|link| best[event_of[link.a]] == Some(**link)).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edges(list: &[(usize, usize, f32)]) -> Vec<Edge> {
        list.iter().map(|&(a, b, score)| Edge { a, b, score }).collect()
    }

    #[test]
    fn one_link_does_not_chain_two_groups() {
        let edges = edges(&[(0, 1, 0.9), (2, 3, 0.9), (1, 2, 0.6), (3, 4, 0.6)]);
        assert_eq!(Groups::by_mean(6, edges, |_| true, 0.25).into_lists(), [vec![0, 1], vec![2, 3, 4], vec![5]]);
    }

    #[test]
    fn an_event_is_split_only_where_its_links_are_doubtfully_one() {
        let links = edges(&[(0, 0, 0.9), (0, 1, 0.4), (1, 0, 0.4), (1, 1, 0.8), (2, 1, 0.7)]);
        let events = joined(Both::new(3, 2), &links);
        assert_eq!(
            split_unless_sure(&events, &links, &links, 0.6),
            [[vec![0], vec![0]], [vec![1, 2], vec![1]]].map(Both::from)
        );
        assert_eq!(split_unless_sure(&events, &links, &links, 0.3), events);
    }

    #[test]
    fn each_event_keeps_its_best_link() {
        let links = edges(&[(0, 0, 0.6), (1, 0, 0.9), (2, 2, 0.5)]);
        let events = joined(Both::new(3, 3), &links);
        assert_eq!(events, [[vec![0, 1], vec![0]], [vec![2], vec![2]], [vec![], vec![1]]].map(Both::from));
        assert_eq!(best_of_each(&events, &links), links[1..]);
    }
}
