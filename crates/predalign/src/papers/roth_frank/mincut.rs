//! Clustering by recursive minimum cuts: Figure 2 of Roth and Frank (2012).
//!
//! The paper cuts each component between the ends of its lightest edge, until components have at most two nodes. The
//! components never interact, so one pass over all edges, from the lightest up, makes the same cuts: an edge that is
//! still there when its turn comes is the lightest of its component. Ties go to the later pair of predicates, and of
//! several minimum cuts, to the one closest to the end with the lighter edges.

use crate::alignment::Edge;

/// Weights count in these units, so that sums are exact.
const UNIT: f64 = 1e-6;

pub(crate) fn links(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.sort_unstable_by(|x, y| x.score.total_cmp(&y.score).then((y.a, y.b).cmp(&(x.a, x.b))));
    let offset = edges.iter().map(|edge| edge.a + 1).max().unwrap_or(0);
    let weighted = edges
        .iter()
        .map(|edge| (edge.a, offset + edge.b, (f64::from(edge.score.min(1e6)) / UNIT).round().max(1.0) as i64));
    let mut graph = Graph::new(weighted);
    let is_kept = |at: &usize| {
        let ends = [graph.heads[2 * at + 1], graph.heads[2 * at]].map(|node| node as usize);
        if graph.capacities[*at] > 0 && ends.iter().any(|&node| graph.degrees[node] > graph.capacities[*at]) {
            let [source, sink] =
                if graph.degrees[ends[0]] <= graph.degrees[ends[1]] { ends } else { [ends[1], ends[0]] };
            let side = graph.cut(source, sink);
            graph.separate(&side);
        }
        graph.capacities[*at] > 0
    };
    (0..edges.len()).filter(is_kept).map(|at| edges[at]).collect()
}

/// An undirected graph that shrinks. Edge `e` is the arcs `2e` and `2e + 1`.
struct Graph {
    arcs: Vec<Vec<u32>>,
    heads: Vec<u32>,
    /// Of each edge; 0 once it is cut.
    capacities: Vec<i64>,
    /// The total capacity at each node.
    degrees: Vec<i64>,
    /// What each arc can still carry.
    room: Vec<i64>,
    used: Vec<u32>,
    /// Scratch, zero between cuts: the distance from the source plus one, and each node's arc to the sink plus one.
    levels: Vec<u32>,
    to_sink: Vec<u32>,
    next_arc: Vec<usize>,
}

impl Graph {
    fn new(edges: impl Iterator<Item = (usize, usize, i64)> + Clone) -> Self {
        let nodes = edges.clone().map(|(a, b, _)| a.max(b) + 1).max().unwrap_or(0);
        let (mut arcs, mut degrees) = (vec![Vec::new(); nodes], vec![0; nodes]);
        let (mut heads, mut capacities, mut room) = (Vec::new(), Vec::new(), Vec::new());
        for (a, b, capacity) in edges {
            for (from, to) in [(a, b), (b, a)] {
                arcs[from].push(heads.len() as u32);
                heads.push(to as u32);
                room.push(capacity);
                degrees[from] += capacity;
            }
            capacities.push(capacity);
        }
        // Heavy arcs first: they carry a flow in the fewest paths.
        arcs.iter_mut().for_each(|arcs| arcs.reverse());
        Self {
            arcs,
            heads,
            capacities,
            degrees,
            room,
            used: Vec::new(),
            levels: vec![0; nodes],
            to_sink: vec![0; nodes],
            next_arc: vec![0; nodes],
        }
    }

    fn send(&mut self, path: &[u32]) -> i64 {
        let flow = path.iter().map(|&arc| self.room[arc as usize]).min().unwrap_or(0);
        for &arc in path.iter().filter(|_| flow > 0) {
            self.room[arc as usize] -= flow;
            self.room[arc as usize ^ 1] += flow;
            self.used.push(arc / 2);
        }
        flow
    }

    /// The source's side of a minimum cut: what it still reaches under a maximum flow.
    fn cut(&mut self, source: usize, sink: usize) -> Vec<usize> {
        // Most cuts take one node off, and paths of up to three arcs prove it without a search of the graph.
        let side = if self.send_short(source, sink) == self.degrees[source] {
            vec![source]
        } else {
            self.send_rest(source, sink)
        };
        for edge in self.used.drain(..) {
            self.room[2 * edge as usize..][..2].fill(self.capacities[edge as usize]);
        }
        side
    }

    fn send_short(&mut self, source: usize, sink: usize) -> i64 {
        self.arcs[sink].iter().for_each(|&arc| self.to_sink[self.heads[arc as usize] as usize] = (arc ^ 1) + 1);
        let mut total = 0;
        for at in 0..self.arcs[source].len() {
            let first = self.arcs[source][at];
            let middle = self.heads[first as usize] as usize;
            if middle == sink {
                total += self.send(&[first]);
            }
            for at in 0..self.arcs[middle].len() {
                if self.room[first as usize] == 0 {
                    break;
                }
                let second = self.arcs[middle][at];
                let last = self.heads[second as usize] as usize;
                if let Some(third) = self.to_sink[last].checked_sub(1).filter(|_| last != source) {
                    total += self.send(&[first, second, third]);
                }
            }
        }
        self.arcs[sink].iter().for_each(|&arc| self.to_sink[self.heads[arc as usize] as usize] = 0);
        total
    }

    /// Dinic's algorithm: search breadth first, fill the shortest paths, and repeat until the sink is out of reach.
    fn send_rest(&mut self, source: usize, sink: usize) -> Vec<usize> {
        loop {
            let (mut reached, mut next) = (vec![source], 0);
            self.levels[source] = 1;
            while let Some(&node) = reached.get(next).filter(|_| self.levels[sink] == 0) {
                for &arc in &self.arcs[node] {
                    let head = self.heads[arc as usize] as usize;
                    if self.levels[head] == 0 && self.room[arc as usize] > 0 {
                        self.levels[head] = self.levels[node] + 1;
                        reached.push(head);
                    }
                }
                next += 1;
            }
            let is_done = self.levels[sink] == 0;
            if !is_done {
                self.fill_levels(source, sink);
            }
            reached.iter().for_each(|&node| (self.levels[node], self.next_arc[node]) = (0, 0));
            if is_done {
                return reached;
            }
        }
    }

    /// Walks back from the sink, since every node on a level leads to the source but few lead to the sink.
    fn fill_levels(&mut self, source: usize, sink: usize) {
        let (mut path, mut node) = (Vec::new(), sink);
        loop {
            if node == source {
                self.send(&path);
                path.clear();
                node = sink;
            }
            let leads_back = |&arc: &u32| {
                self.levels[self.heads[arc as usize] as usize] + 1 == self.levels[node]
                    && self.room[arc as usize ^ 1] > 0
            };
            self.next_arc[node] +=
                self.arcs[node][self.next_arc[node]..].iter().take_while(|arc| !leads_back(arc)).count();
            if let Some(&arc) = self.arcs[node].get(self.next_arc[node]) {
                path.push(arc ^ 1);
                node = self.heads[arc as usize] as usize;
            } else if let Some(arc) = path.pop() {
                node = self.heads[arc as usize] as usize;
                self.next_arc[node] += 1;
            } else {
                return;
            }
        }
    }

    /// Removes the edges between some nodes and the rest.
    fn separate(&mut self, side: &[usize]) {
        side.iter().for_each(|&node| self.levels[node] = 1);
        let mut touched = side.to_vec();
        for &node in side {
            for &arc in &self.arcs[node] {
                let head = self.heads[arc as usize] as usize;
                if self.levels[head] == 0 {
                    let capacity = std::mem::take(&mut self.capacities[arc as usize / 2]);
                    self.degrees[node] -= capacity;
                    self.degrees[head] -= capacity;
                    touched.push(head);
                }
            }
        }
        side.iter().for_each(|&node| self.levels[node] = 0);
        touched.sort_unstable();
        touched.dedup();
        for node in touched {
            self.arcs[node].retain(|&arc| self.capacities[arc as usize / 2] > 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use pathfinding::directed::edmonds_karp::edmonds_karp_sparse;

    use super::*;

    fn random_edges(random: &mut fastrand::Rng, side: usize, heaviest: i64) -> Vec<(usize, usize, i64)> {
        let (density, pairs) = (0.15 + random.f32(), (0..side).flat_map(|a| (side..2 * side).map(move |b| (a, b))));
        let kept: Vec<_> = pairs.filter(|_| random.f32() < density).collect();
        kept.into_iter().map(|(a, b)| (a, b, random.i64(1..=heaviest))).collect()
    }

    fn weight_across(edges: &[(usize, usize, i64)], inside: impl Fn(usize) -> bool) -> i64 {
        edges.iter().filter(|edge| inside(edge.0) != inside(edge.1)).map(|edge| edge.2).sum()
    }

    /// Figure 2 to the letter, trying every cut.
    fn cluster(edges: Vec<(usize, usize, i64)>, nodes: usize) -> Vec<(usize, usize)> {
        let Some(&(s, t, _)) = edges.iter().min_by_key(|edge| edge.2) else { return Vec::new() };
        let is_alone = edges.iter().filter(|edge| edge.0 == s || edge.1 == t).count() == 1;
        let sides = (0..1usize << nodes).filter(|side| side >> s & 1 == 1 && side >> t & 1 == 0);
        let side = sides.min_by_key(|side| weight_across(&edges, |node| side >> node & 1 == 1)).unwrap();
        let mut links =
            cluster(edges.into_iter().filter(|edge| side >> edge.0 & 1 == side >> edge.1 & 1).collect(), nodes);
        links.extend(is_alone.then_some((s, t)));
        links
    }

    #[test]
    fn clusters_match_brute_force_on_small_graphs() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..300 {
            let edges = random_edges(&mut random, 4, 1 << 19);
            let mut expected = cluster(edges.clone(), 8);
            let found = links(edges.iter().map(|&(a, b, weight)| Edge { a, b: b - 4, score: weight as f32 }).collect());
            let mut found: Vec<_> = found.iter().map(|link| (link.a, link.b + 4)).collect();
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected, "{edges:?}");
        }
    }

    #[test]
    fn cuts_weigh_what_another_library_s_maximum_flow_does() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..60 {
            let edges = random_edges(&mut random, 14, 9);
            let (source, sink, _) = edges[random.usize(..edges.len())];
            let side = Graph::new(edges.iter().copied()).cut(source, sink);
            let arcs = edges.iter().flat_map(|&(a, b, weight)| [((a, b), weight), ((b, a), weight)]);
            let (_, flow, _) = edmonds_karp_sparse(&(0..28).collect::<Vec<_>>(), &source, &sink, arcs);
            assert_eq!(weight_across(&edges, |node| side.contains(&node)), flow);
        }
    }

    #[test]
    fn ties_do_not_depend_on_the_order_of_the_edges() {
        let mut edges: Vec<_> = (0..9).map(|at| Edge { a: at / 3, b: at % 3, score: 1.0 }).collect();
        let first = links(edges.clone());
        fastrand::Rng::with_seed(9).shuffle(&mut edges);
        assert_eq!((first.is_empty(), links(edges)), (false, first));
    }
}
