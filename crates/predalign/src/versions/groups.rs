//! Which sentences of one version are which of the other.

use std::ops::Range;

use crate::records::{Both, Which, sides};

/// Sentences in a row on each side that are one another: mostly one and one, but more after a split or a merge.
pub(super) type Group = Both<Range<usize>>;

/// Groups, of which no two share a sentence.
pub(super) struct Groups {
    /// One that was joined to another is empty.
    all: Vec<Group>,
    owners: Both<Vec<Option<usize>>>,
}

impl Groups {
    pub fn new(sentences: Both<usize>) -> Self {
        Self { all: Vec::new(), owners: sentences.map(|count| vec![None; count]) }
    }

    pub fn is_free(&self, side: Which, unit: usize) -> bool {
        self.owners[side].get(unit) == Some(&None)
    }

    pub fn free(&self, side: Which) -> Vec<usize> {
        (0..self.owners[side].len()).filter(|&unit| self.is_free(side, unit)).collect()
    }

    pub fn pair(&mut self, a: usize, b: usize) {
        self.set(Both::new(a..a + 1, b..b + 1));
    }

    /// Adds a group, in place of any that lie inside it.
    pub fn set(&mut self, group: Group) {
        for side in sides() {
            for owner in &mut self.owners[side][group[side].clone()] {
                if let Some(old) = owner.replace(self.all.len()) {
                    self.all[old] = Group::default();
                }
            }
        }
        self.all.push(group);
    }

    /// In the order of the old version.
    pub fn sorted(&self) -> Vec<Group> {
        let mut groups = Vec::from_iter(self.all.iter().filter(|group| !group.a.is_empty()).cloned());
        groups.sort_by_key(|group| group.a.start);
        groups
    }

    /// The stretches between the groups that keep their order. Each may still hold groups that moved.
    pub fn gaps(&self, weight: impl Fn(&Group) -> f32) -> Vec<Group> {
        let groups = self.sorted();
        let kept = groups.iter().zip(keep_order(&groups, weight)).filter(|(_, keeps)| *keeps);
        let end = self.owners.as_ref().map(|owners| owners.len()..owners.len());
        let (mut gaps, mut start) = (Vec::new(), Both::new(0, 0));
        for next in kept.map(|(group, _)| group).chain([&end]) {
            gaps.push(Both::each(|side| start[side]..next[side].start));
            start = next.as_ref().map(|units| units.end);
        }
        gaps.retain(|gap| !gap.a.is_empty() || !gap.b.is_empty());
        gaps
    }
}

/// For groups in the old version's order, which belong to the heaviest set that is in order in the new one too.
/// The rest have moved.
pub(super) fn keep_order(groups: &[Group], weight: impl Fn(&Group) -> f32) -> Vec<bool> {
    // A Fenwick tree over places in the new version, of the best chain that ends before each.
    let size = groups.iter().map(|group| group.b.end).max().unwrap_or(0);
    let mut best: Vec<(f64, Option<usize>)> = vec![(0.0, None); size + 1];
    let best_before = |best: &[(f64, Option<usize>)], place: usize| {
        let nodes = std::iter::successors(Some(place), |&node| (node > 0).then(|| node & (node - 1)));
        nodes.map(|node| best[node]).max_by(|x, y| x.0.total_cmp(&y.0)).unwrap_or_default()
    };
    let mut previous = Vec::with_capacity(groups.len());
    for (at, group) in groups.iter().enumerate() {
        let (sum, before) = best_before(&best, group.b.start);
        previous.push(before);
        let (sum, mut node) = (sum + f64::from(weight(group)), group.b.end);
        while node <= size {
            if sum > best[node].0 {
                best[node] = (sum, Some(at));
            }
            node += node & node.wrapping_neg();
        }
    }
    let mut keeps = vec![false; groups.len()];
    std::iter::successors(best_before(&best, size).1, |&at| previous[at]).for_each(|at| keeps[at] = true);
    keeps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lighter_of_two_crossing_runs_has_moved() {
        let groups = [(0, 2), (1, 0), (2, 1), (3, 3)].map(|(a, b)| Both::new(a..a + 1, b..b + 1));
        assert_eq!(keep_order(&groups, |_| 1.0), [false, true, true, true]);
        assert_eq!(keep_order(&groups, |group| if group.a.start == 0 { 5.0 } else { 1.0 }), [true, false, false, true]);
    }
}
