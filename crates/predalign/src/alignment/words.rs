//! A word alignment of two corresponding sentences, from their meaning vectors.

use std::ops::Range;

use super::forest::{Rows, Task, features};
use super::participants::spelling;
use super::{Edge, Resources};
use crate::analysis::Pos;
use crate::discourse::Text;
use crate::lexicon::Lexicon;

/// A pair is a candidate within this much of the best similarity that either of its words has.
const MARGIN: f32 = 0.22;

/// The similarities of all pairs of words. Positions count from the start of each run.
pub(crate) struct Grid<'a> {
    texts: [&'a Text; 2],
    runs: [&'a Range<usize>; 2],
    cells: Vec<f32>,
    best: [Vec<(f32, usize)>; 2],
    /// The pairs that are each other's best, and alike.
    anchors: [Vec<Option<usize>>; 2],
}

impl<'a> Grid<'a> {
    fn new(texts: [&'a Text; 2], runs: [&'a Range<usize>; 2], lexicon: &Lexicon) -> Self {
        let [a, b] = texts;
        let lemmas = [0, 1]
            .map(|side| runs[side].clone().map(|at| lexicon.vector(texts[side].terms[at].entry)).collect::<Vec<_>>());
        let mut best = runs.map(|run| vec![(f32::MIN, 0); run.len()]);
        let mut cells = Vec::with_capacity(runs[0].len() * runs[1].len());
        for (i, x) in runs[0].clone().enumerate() {
            for (j, y) in runs[1].clone().enumerate() {
                let meaning = a.meaning(x).dot(b.meaning(y));
                let has_vectors =
                    lemmas[0][i].scale * lemmas[1][j].scale > 0.0 && a.terms[x].is_content && b.terms[y].is_content;
                let lemma = if a.terms[x].key == b.terms[y].key {
                    1.0
                } else if has_vectors {
                    lemmas[0][i].dot(lemmas[1][j])
                } else {
                    0.7 * meaning
                };
                let cell = 0.6 * meaning + 0.4 * lemma;
                cells.push(cell);
                for (side, own, other) in [(0, i, j), (1, j, i)] {
                    if cell > best[side][own].0 {
                        best[side][own] = (cell, other);
                    }
                }
            }
        }
        let anchors = [0, 1].map(|side| {
            let anchor = |(own, &(cell, other)): (usize, &(f32, usize))| {
                (cell > 0.55 && best[1 - side][other].1 == own).then_some(other)
            };
            best[side].iter().enumerate().map(anchor).collect()
        });
        Self { texts, runs, cells, best, anchors }
    }

    fn cell(&self, i: Option<usize>, j: Option<usize>) -> f32 {
        let inside = i.zip(j).filter(|&(i, j)| i < self.runs[0].len() && j < self.runs[1].len());
        inside.map_or(f32::NAN, |(i, j)| self.cells[i * self.runs[1].len() + j])
    }

    fn position(&self, side: usize, word: Option<usize>) -> Option<usize> {
        word?.checked_sub(self.runs[side].start)
    }

    /// How far a pair is from where the nearest anchors before and after one of its words would put it.
    fn drift(&self, side: usize, at: [usize; 2]) -> [f32; 2] {
        let offset = |own: usize| {
            self.anchors[side][own]
                .map(|other| (own as f32 - at[side] as f32 - (other as f32 - at[1 - side] as f32)).abs())
        };
        [(0..at[side]).rev().find_map(offset), (at[side] + 1..self.anchors[side].len()).find_map(offset)]
            .map(|drift| drift.unwrap_or(f32::NAN))
    }
}

features! {
    pub(crate) const FEATURES;
    fn word_features(grid: &Grid<'_>, at: [usize; 2], lexicon: &Lexicon) {
        let ([a, b], [i, j]) = (grid.texts, at);
        let [x, y] = [grid.runs[0].start + i, grid.runs[1].start + j];
        let (words, terms) = ([&a.words[x], &b.words[y]], [a.terms[x], b.terms[y]]);
        let cell = grid.cell(Some(i), Some(j));
        let behind = [cell - grid.best[0][i].0, cell - grid.best[1][j].0];
        let beside = |steps: [isize; 2]| grid.cell(i.checked_add_signed(steps[0]), j.checked_add_signed(steps[1]));
        let heads = [grid.position(0, words[0].head), grid.position(1, words[1].head)];
        let below = |x: usize| b.children(y).filter(|&y| b.terms[y].is_content).map(move |y| grid.cell(grid.position(0, Some(x)), grid.position(1, Some(y))));
        let drifts = [0, 1].map(|side| grid.drift(side, at));
        let taken = [0, 1].map(|side| grid.anchors[side][at[side]].is_some_and(|other| other != at[1 - side]));
        let count = |pos: &[Pos]| words.iter().filter(|word| pos.contains(&word.pos)).count() as f32;
        [
            "similarity+" => cell,
            "meaning+" => a.meaning(x).dot(b.meaning(y)),
            "same_lemma+" => terms[0].key == terms[1].key,
            "spelling+" => spelling(&words[0].lemma, &words[1].lemma),
            "synonyms+" => lexicon.synonyms(terms[0].entry, terms[1].entry),
            "derived+" => lexicon.derived(terms[0].entry, terms[1].entry),
            "behind_low+" => behind[0].min(behind[1]),
            "behind_high+" => behind[0].max(behind[1]),
            "taken-" => u8::from(taken[0]) + u8::from(taken[1]),
            "before+" => beside([-1, -1]),
            "after+" => beside([1, 1]),
            "crossed+" => beside([-1, 1]).max(beside([1, -1])),
            "two_away+" => beside([-2, -2]).max(beside([2, 2])),
            "heads+" => grid.cell(heads[0], heads[1]),
            "head_instead" => grid.cell(heads[0], Some(j)).max(grid.cell(Some(i), heads[1])),
            "children+" => a.children(x).filter(|&x| a.terms[x].is_content).flat_map(below).fold(f32::NAN, f32::max),
            "drift_least-" => drifts.as_flattened().iter().copied().fold(f32::NAN, f32::min),
            "drift_most-" => drifts.as_flattened().iter().copied().fold(f32::NAN, f32::max),
            "place-" => (i as f32 / grid.runs[0].len() as f32 - j as f32 / grid.runs[1].len() as f32).abs(),
            "same_pos+" => words[0].pos == words[1].pos,
            "same_relation+" => words[0].relation == words[1].relation,
            "content" => u8::from(terms[0].is_content) + u8::from(terms[1].is_content),
            "verbs" => count(&[Pos::Verb]),
            "nouns" => count(&[Pos::Noun]),
            "names" => count(&[Pos::Propn]),
            "numbers" => count(&[Pos::Num]),
        ]
    }
}

pub(crate) fn rows(texts: [&Text; 2], runs: [&Range<usize>; 2], lexicon: &Lexicon) -> Rows {
    let mut rows = Rows::new(Task::Word);
    if runs.iter().any(|run| run.is_empty()) {
        return rows;
    }
    let grid = Grid::new(texts, runs, lexicon);
    for (i, x) in runs[0].clone().enumerate().filter(|&(_, x)| texts[0].words[x].pos != Pos::Punct) {
        for (j, y) in runs[1].clone().enumerate().filter(|&(_, y)| texts[1].words[y].pos != Pos::Punct) {
            let cell = grid.cell(Some(i), Some(j));
            if cell > 0.1 && cell + MARGIN >= grid.best[0][i].0.min(grid.best[1][j].0) {
                word_features(&grid, [i, j], lexicon, rows.add([x, y]));
            }
        }
    }
    rows
}

/// How likely the candidate pairs of words are to align, in order.
pub(crate) fn align(texts: [&Text; 2], runs: [&Range<usize>; 2], resources: &Resources) -> Vec<Edge> {
    resources.forests.score(&rows(texts, runs, &resources.lexicon))
}
