//! Links in Pharaoh format: `3-5` joins tokens that white space separates, counted from 0.

use std::collections::BTreeSet;

use predalign::{Comparison, Side};

/// The token of each predicate.
fn tokens(side: &Side) -> Vec<usize> {
    let mut previous = ' ';
    let is_start = |(_, c): &(usize, char)| std::mem::replace(&mut previous, *c).is_whitespace() && !c.is_whitespace();
    let starts: Vec<usize> = side.text.chars().enumerate().filter(is_start).map(|(at, _)| at).collect();
    side.predicates
        .iter()
        .map(|predicate| starts.partition_point(|&start| start <= predicate.start).saturating_sub(1))
        .collect()
}

pub fn pharaoh(comparison: &Comparison) -> String {
    let (a, b) = (tokens(&comparison.a), tokens(&comparison.b));
    let links: BTreeSet<_> = comparison.links.iter().map(|link| (a[link.a], b[link.b])).collect();
    links.iter().map(|(a, b)| format!("{a}-{b}")).collect::<Vec<_>>().join(" ") + "\n"
}
