//! Dependency trees: decoding the best one, and walking it.

use predalign_nn::kernels::argmax;

use super::word::Word;
use crate::records::cycle;

/// Each word's dependents.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Children {
    starts: Vec<usize>,
    words: Vec<usize>,
}

impl Children {
    pub fn new(words: &[Word]) -> Self {
        let mut dependents: Vec<usize> = (0..words.len()).filter(|&at| words[at].head.is_some()).collect();
        dependents.sort_by_key(|&at| words[at].head);
        let mut starts = vec![0; words.len() + 1];
        words.iter().filter_map(|word| word.head).for_each(|head| starts[head + 1] += 1);
        (0..words.len()).for_each(|at| starts[at + 1] += starts[at]);
        Self { starts, words: dependents }
    }

    pub fn of(&self, word: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.words[self.starts[word]..self.starts[word + 1]].iter().copied()
    }
}

/// The best tree with one word under the root. `scores[dependent * size + head]` scores an arc; node 0 is the root.
pub(super) fn best_tree(scores: &mut [f32], size: usize) -> Vec<usize> {
    // Far below any real score, yet small enough that sums keep their precision.
    const BARRED: f32 = -1e4;
    scores.iter_mut().for_each(|score| *score = if score.is_finite() { score.clamp(-400.0, 400.0) } else { 0.0 });
    (0..size).for_each(|at| scores[at * size + at] = BARRED);
    let heads = arborescence(scores, size);
    if heads[1..].iter().filter(|&&head| head == 0).count() <= 1 {
        return heads;
    }
    // With every arc from the root this costly, the best tree has only one.
    (1..size).for_each(|at| scores[at * size] += BARRED / 10.0);
    arborescence(scores, size)
}

/// Chu, Liu and Edmonds: take each word's best head; contract a cycle, solve the smaller graph, and expand.
fn arborescence(scores: &[f32], size: usize) -> Vec<usize> {
    let mut heads: Vec<usize> = scores.chunks(size).map(argmax).collect();
    heads[0] = 0;
    let Some(cycle) = cycle(&heads) else { return heads };
    let outside: Vec<usize> = (0..size).filter(|node| !cycle.contains(node)).collect();
    let (merged, smaller) = (outside.len(), outside.len() + 1);
    let mut contracted = vec![f32::MIN; smaller * smaller];
    let (mut entered_at, mut left_from) = (Vec::new(), Vec::new());
    for (row, &node) in outside.iter().enumerate() {
        outside
            .iter()
            .enumerate()
            .for_each(|(column, &head)| contracted[row * smaller + column] = scores[node * size + head]);
        let leaving: Vec<f32> = cycle.iter().map(|&head| scores[node * size + head]).collect();
        let entering: Vec<f32> =
            cycle.iter().map(|&word| scores[word * size + node] - scores[word * size + heads[word]]).collect();
        let (from, to) = (argmax(&leaving), argmax(&entering));
        (contracted[row * smaller + merged], contracted[merged * smaller + row]) = (leaving[from], entering[to]);
        left_from.push(cycle[from]);
        entered_at.push(cycle[to]);
    }
    let solved = arborescence(&contracted, smaller);
    for (row, &node) in outside.iter().enumerate().skip(1) {
        heads[node] = outside.get(solved[row]).copied().unwrap_or(left_from[row]);
    }
    heads[entered_at[solved[merged]]] = outside[solved[merged]];
    heads
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_is_the_best_with_one_root() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..200 {
            let size = random.usize(2..7);
            let scores: Vec<f32> = (0..size * size).map(|_| random.i32(-20..20) as f32).collect();
            let is_tree = |heads: &Vec<usize>| {
                cycle(heads).is_none() && heads[1..].iter().filter(|&&head| head == 0).count() == 1
            };
            let total = |heads: Vec<usize>| (1..size).map(|at| scores[at * size + heads[at]]).sum::<f32>();
            let all = (0..size.pow(size as u32 - 1))
                .map(|code| (0..size).map(|at| code * size / size.pow(at as u32) % size).collect());
            let found = best_tree(&mut scores.clone(), size);
            assert!(is_tree(&found));
            assert_eq!(total(found), all.filter(is_tree).map(total).fold(f32::MIN, f32::max));
        }
    }
}
