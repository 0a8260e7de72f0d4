//! Greedy (Roth and Frank 2012, section 5.2): as many one-to-one links as possible, from the heaviest edge down.

use crate::alignment::{Edge, one_to_one};

pub(crate) fn links(edges: Vec<Edge>) -> Vec<Edge> {
    one_to_one(edges)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_heaviest_edge_wins_and_ties_go_to_the_earlier_pair() {
        let edges =
            [(0, 0, 2.0), (0, 1, 3.0), (1, 0, 1.0), (2, 0, 1.0), (1, 1, 2.5)].map(|(a, b, score)| Edge { a, b, score });
        assert_eq!(links(edges.into()), [edges[1], edges[2]]);
    }
}
