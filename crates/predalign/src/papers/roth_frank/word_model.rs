//! A statistical word aligner, trained by EM on the very pairs that it aligns.
//!
//! It is IBM Model 2 with a prior for the diagonal, then an HMM over the same translation table. Each word is also
//! paired with itself, since both sides are one language. The two directions are intersected.

use rustc_hash::FxHashMap;

use crate::analysis::Key;

const DIAGONAL_ROUNDS: usize = 4;
const HMM_ROUNDS: usize = 3;
/// The chance that a word has no counterpart, and how fast the priors fall off. Set by judgement.
const UNALIGNED: f64 = 0.15;
const DIAGONAL_TENSION: f64 = 4.0;
const JUMP_DECAY: f64 = 0.55;
/// How many times each word counts as seen beside itself.
const IDENTICAL: f64 = 3.0;
/// Added to a word's total, so that a word seen once does not claim everything around it.
const SMOOTHING: f64 = 1.0;

/// Word-to-word probabilities in one direction, with the cell of every source and target word of every pair.
struct Table {
    sources: Vec<usize>,
    identical: Vec<bool>,
    probabilities: Vec<f64>,
    cells: Vec<Vec<u32>>,
    /// For each pair, each target word's share of all target words: its chance under the empty source word.
    background: Vec<Vec<f64>>,
}

impl Table {
    fn new(pairs: &[[&[Key]; 2]]) -> Self {
        let (mut cells, mut sources, mut uses) =
            (FxHashMap::default(), FxHashMap::default(), FxHashMap::<Key, f64>::default());
        let mut table = Self {
            sources: Vec::new(),
            identical: Vec::new(),
            probabilities: Vec::new(),
            cells: Vec::new(),
            background: Vec::new(),
        };
        for [from, to] in pairs {
            let mut cell = |source: Key, target: Key| {
                *cells.entry((source, target)).or_insert_with(|| {
                    let next = sources.len();
                    table.sources.push(*sources.entry(source).or_insert(next));
                    table.identical.push(source == target);
                    table.probabilities.push(if source == target { 0.9 } else { 0.01 });
                    table.sources.len() as u32 - 1
                })
            };
            let row = to
                .iter()
                .flat_map(|target| from.iter().map(move |source| (*source, *target)))
                .map(|(source, target)| cell(source, target))
                .collect();
            table.cells.push(row);
            to.iter().for_each(|word| *uses.entry(*word).or_default() += 1.0);
        }
        // The floor of 200 words keeps a single pair from making every word look common.
        let total = pairs.iter().map(|[_, to]| to.len()).sum::<usize>().max(200) as f64;
        table.background =
            pairs.iter().map(|[_, to]| to.iter().map(|word| (uses[word] / total).max(0.002)).collect()).collect();
        table
    }

    /// For each target word, the chance that each source word produced it.
    fn posteriors(&self, pair: usize, width: usize, by_hmm: bool) -> Vec<f64> {
        let emitted: Vec<f64> =
            self.cells[pair].iter().map(|&cell| (1.0 - UNALIGNED) * self.probabilities[cell as usize]).collect();
        let empty: Vec<f64> = self.background[pair].iter().map(|chance| UNALIGNED * chance).collect();
        if by_hmm { hmm(&emitted, &empty, width) } else { diagonal(emitted, &empty, width) }
    }

    fn train(&mut self, pairs: &[[&[Key]; 2]]) {
        for round in 0..DIAGONAL_ROUNDS + HMM_ROUNDS {
            let mut counts: Vec<f64> = self.identical.iter().map(|&same| if same { IDENTICAL } else { 1e-4 }).collect();
            for (pair, [from, _]) in pairs.iter().enumerate() {
                for (&cell, chance) in
                    self.cells[pair].iter().zip(self.posteriors(pair, from.len(), round >= DIAGONAL_ROUNDS))
                {
                    counts[cell as usize] += chance;
                }
            }
            let mut totals = vec![SMOOTHING; counts.len()];
            self.sources.iter().zip(&counts).for_each(|(&source, count)| totals[source] += count);
            self.probabilities =
                self.sources.iter().zip(counts).map(|(&source, count)| count / totals[source]).collect();
        }
    }
}

fn diagonal(mut emitted: Vec<f64>, empty: &[f64], width: usize) -> Vec<f64> {
    for (target, row) in emitted.chunks_mut(width).enumerate() {
        let prior = |source: usize| {
            (-DIAGONAL_TENSION
                * ((source as f64 + 0.5) / width as f64 - (target as f64 + 0.5) / empty.len() as f64).abs())
            .exp()
        };
        let priors: Vec<f64> = (0..width).map(prior).collect();
        let sum: f64 = priors.iter().sum();
        row.iter_mut().zip(priors).for_each(|(chance, prior)| *chance *= prior / sum);
        let total = empty[target] + row.iter().sum::<f64>();
        row.iter_mut().for_each(|chance| *chance /= total);
    }
    emitted
}

/// Forward and backward. The state is the last source word that was used; an unaligned word leaves it as it is.
fn hmm(emitted: &[f64], empty: &[f64], width: usize) -> Vec<f64> {
    let jump = |from: usize, to: usize| {
        JUMP_DECAY.powi(to.abs_diff(from + 1).min(6) as i32) * if to == from + 1 { 3.0 } else { 1.0 }
    };
    let mut jumps: Vec<f64> = (0..width * width).map(|at| jump(at / width, at % width)).collect();
    jumps.chunks_mut(width).for_each(normalise);
    let mut state: Vec<f64> = (0..width).map(|source| JUMP_DECAY.powi(source.min(6) as i32)).collect();
    normalise(&mut state);
    let (mut aligned, mut states) = (Vec::new(), Vec::new());
    for (target, row) in emitted.chunks(width).enumerate() {
        let arriving = |to: usize| {
            if target == 0 { state[to] } else { (0..width).map(|from| state[from] * jumps[from * width + to]).sum() }
        };
        let used: Vec<f64> = (0..width).map(|to| arriving(to) * row[to]).collect();
        state = used.iter().zip(&state).map(|(used, stayed)| used + stayed * empty[target]).collect();
        aligned.extend(used);
        states.extend_from_slice(&state);
        normalise(&mut state);
    }
    let mut future = vec![1.0; width];
    for (target, row) in emitted.chunks(width).enumerate().rev() {
        let total: f64 = states[target * width..].iter().zip(&future).map(|(state, future)| state * future).sum();
        aligned[target * width..].iter_mut().zip(&future).for_each(|(chance, future)| *chance *= future / total);
        let leaving = |from: usize| {
            (0..width).map(|to| jumps[from * width + to] * row[to] * future[to]).sum::<f64>()
                + empty[target] * future[from]
        };
        future = (0..width).map(leaving).collect();
        normalise(&mut future);
    }
    aligned
}

fn normalise(values: &mut [f64]) {
    let sum: f64 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
}

/// For each pair of sentences, none of them empty, the pairs of word positions that both directions align.
pub(crate) fn align(pairs: &[[&[Key]; 2]]) -> Vec<Vec<(usize, usize)>> {
    let best_sources = |pairs: &[[&[Key]; 2]]| {
        let mut table = Table::new(pairs);
        table.train(pairs);
        let best = |row: &[f64]| {
            let best = (0..row.len()).fold(0, |best, at| if row[at] > row[best] { at } else { best });
            (row[best] > 1.0 - row.iter().sum::<f64>()).then_some(best)
        };
        let sources = |(pair, [from, _]): (usize, &[&[Key]; 2])| {
            table.posteriors(pair, from.len(), true).chunks(from.len()).map(best).collect::<Vec<_>>()
        };
        pairs.iter().enumerate().map(sources).collect::<Vec<_>>()
    };
    let reversed: Vec<_> = pairs.iter().map(|&[a, b]| [b, a]).collect();
    let both = best_sources(&reversed).into_iter().zip(best_sources(pairs));
    both.map(|(of_a, of_b)| {
        of_a.iter().enumerate().filter_map(|(a, b)| Some((a, (*b)?))).filter(|&(a, b)| of_b[b] == Some(a)).collect()
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(pairs: &[[&str; 2]]) -> Vec<Vec<(usize, usize)>> {
        let keys: Vec<_> = pairs
            .iter()
            .map(|pair| pair.map(|side| side.split(' ').map(crate::analysis::key).collect::<Vec<_>>()))
            .collect();
        align(&keys.iter().map(|[a, b]| [&a[..], &b[..]]).collect::<Vec<_>>())
    }

    #[test]
    fn identical_words_align_across_a_reordering() {
        assert_eq!(links(&[["on monday rain fell", "rain fell on monday"]]), [[(0, 2), (1, 3), (2, 0), (3, 1)]]);
    }

    #[test]
    fn a_rewording_between_aligned_words_is_learned() {
        let found =
            links(&[["kim bought the mill", "kim acquired the mill"], ["roy bought land", "roy acquired land"]]);
        assert!(found.iter().all(|links| links.contains(&(1, 1))), "{found:?}");
    }
}
