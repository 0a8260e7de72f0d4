//! A word alignment of two corresponding sentences, from their meaning vectors.

use std::ops::Range;

use predalign_nn::features;

use super::edges::Edge;
use super::forests::{FeatureRows, Task};
use super::participants::spelling;
use super::resources::Resources;
use crate::analysis::Pos;
use crate::annotation::Text;
use crate::lexicon::Lexicon;
use crate::records::{Both, Which};

/// A pair is a candidate within this much of the best similarity that either of its words has.
const MARGIN: f32 = 0.22;

/// The similarities of all pairs of words. Positions count from the start of each run.
pub(crate) struct Grid<'a> {
    texts: Both<&'a Text>,
    runs: Both<&'a Range<usize>>,
    cells: Vec<f32>,
    best: Both<Vec<(f32, usize)>>,
    /// The pairs that are each other's best, and alike.
    anchors: Both<Vec<Option<usize>>>,
}

impl<'a> Grid<'a> {
    fn new(texts: Both<&'a Text>, runs: Both<&'a Range<usize>>, lexicon: &Lexicon) -> Self {
        let Both { a, b } = texts;
        let lemmas = Both::each(|side| {
            runs[side].clone().map(|at| lexicon.vector(texts[side].terms[at].entry)).collect::<Vec<_>>()
        });
        let mut best = runs.map(|run| vec![(f32::MIN, 0); run.len()]);
        let mut cells = Vec::with_capacity(runs.a.len() * runs.b.len());
        for (i, x) in runs.a.clone().enumerate() {
            for (j, y) in runs.b.clone().enumerate() {
                let meaning = a.meaning(x).dot(b.meaning(y));
                let has_vectors =
                    lemmas.a[i].scale * lemmas.b[j].scale > 0.0 && a.terms[x].is_content && b.terms[y].is_content;
                let lemma = if a.terms[x].key == b.terms[y].key {
                    1.0
                } else if has_vectors {
                    lemmas.a[i].dot(lemmas.b[j])
                } else {
                    0.7 * meaning
                };
                let cell = 0.6 * meaning + 0.4 * lemma;
                cells.push(cell);
                for (side, own, other) in [(Which::A, i, j), (Which::B, j, i)] {
                    if cell > best[side][own].0 {
                        best[side][own] = (cell, other);
                    }
                }
            }
        }
        let anchors = Both::each(|side| {
            let anchor = |(own, &(cell, other)): (usize, &(f32, usize))| {
                (cell > 0.55 && best[side.other()][other].1 == own).then_some(other)
            };
            best[side].iter().enumerate().map(anchor).collect()
        });
        Self { texts, runs, cells, best, anchors }
    }

    fn cell(&self, i: Option<usize>, j: Option<usize>) -> f32 {
        let inside = i.zip(j).filter(|&(i, j)| i < self.runs.a.len() && j < self.runs.b.len());
        inside.map_or(f32::NAN, |(i, j)| self.cells[i * self.runs.b.len() + j])
    }

    fn position(&self, side: Which, word: Option<usize>) -> Option<usize> {
        word?.checked_sub(self.runs[side].start)
    }

    /// How far a pair is from where the nearest anchors before and after one of its words would put it.
    fn drift(&self, side: Which, at: Both<usize>) -> [f32; 2] {
        let offset = |own: usize| {
            self.anchors[side][own]
                .map(|other| (own as f32 - at[side] as f32 - (other as f32 - at[side.other()] as f32)).abs())
        };
        [(0..at[side]).rev().find_map(offset), (at[side] + 1..self.anchors[side].len()).find_map(offset)]
            .map(|drift| drift.unwrap_or(f32::NAN))
    }
}

features! {
    pub(crate) const FEATURES;
    fn word_features(grid: &Grid<'_>, at: Both<usize>, lexicon: &Lexicon) {
        let (Both { a, b }, Both { a: i, b: j }) = (grid.texts, at);
        let [x, y] = [grid.runs.a.start + i, grid.runs.b.start + j];
        let (words, terms) = (Both::new(&a.words[x], &b.words[y]), Both::new(a.terms[x], b.terms[y]));
        let cell = grid.cell(Some(i), Some(j));
        let behind = Both::new(cell - grid.best.a[i].0, cell - grid.best.b[j].0);
        let beside = |steps: [isize; 2]| grid.cell(i.checked_add_signed(steps[0]), j.checked_add_signed(steps[1]));
        let heads = Both::new(grid.position(Which::A, words.a.head), grid.position(Which::B, words.b.head));
        let below = |x: usize| b.children(y).filter(|&y| b.terms[y].is_content).map(move |y| grid.cell(grid.position(Which::A, Some(x)), grid.position(Which::B, Some(y))));
        let drifts = Both::each(|side| grid.drift(side, at));
        let taken = Both::each(|side| grid.anchors[side][at[side]].is_some_and(|other| other != at[side.other()]));
        let count = |pos: &[Pos]| words.iter().filter(|word| pos.contains(&word.pos)).count() as f32;
        [
            "similarity+" => cell,
            "meaning+" => a.meaning(x).dot(b.meaning(y)),
            "same_lemma+" => terms.a.key == terms.b.key,
            "spelling+" => spelling(&words.a.lemma, &words.b.lemma),
            "synonyms+" => lexicon.synonyms(terms.a.entry, terms.b.entry),
            "derived+" => lexicon.derived(terms.a.entry, terms.b.entry),
            "behind_low+" => behind.a.min(behind.b),
            "behind_high+" => behind.a.max(behind.b),
            "taken-" => u8::from(taken.a) + u8::from(taken.b),
            "before+" => beside([-1, -1]),
            "after+" => beside([1, 1]),
            "crossed+" => beside([-1, 1]).max(beside([1, -1])),
            "two_away+" => beside([-2, -2]).max(beside([2, 2])),
            "heads+" => grid.cell(heads.a, heads.b),
            "head_instead" => grid.cell(heads.a, Some(j)).max(grid.cell(Some(i), heads.b)),
            "children+" => a.children(x).filter(|&x| a.terms[x].is_content).flat_map(below).fold(f32::NAN, f32::max),
            "drift_least-" => drifts.iter().flatten().copied().fold(f32::NAN, f32::min),
            "drift_most-" => drifts.iter().flatten().copied().fold(f32::NAN, f32::max),
            "place-" => (i as f32 / grid.runs.a.len() as f32 - j as f32 / grid.runs.b.len() as f32).abs(),
            "same_pos+" => words.a.pos == words.b.pos,
            "same_relation+" => words.a.relation == words.b.relation,
            "content" => u8::from(terms.a.is_content) + u8::from(terms.b.is_content),
            "verbs" => count(&[Pos::Verb]),
            "nouns" => count(&[Pos::Noun]),
            "names" => count(&[Pos::Propn]),
            "numbers" => count(&[Pos::Num]),
        ]
    }
}

pub(crate) fn rows(texts: Both<&Text>, runs: Both<&Range<usize>>, lexicon: &Lexicon) -> FeatureRows {
    let mut rows = FeatureRows::new(Task::Word);
    if runs.iter().any(|run| run.is_empty()) {
        return rows;
    }
    let grid = Grid::new(texts, runs, lexicon);
    for (i, x) in runs.a.clone().enumerate().filter(|&(_, x)| texts.a.words[x].pos != Pos::Punct) {
        for (j, y) in runs.b.clone().enumerate().filter(|&(_, y)| texts.b.words[y].pos != Pos::Punct) {
            let cell = grid.cell(Some(i), Some(j));
            if cell > 0.1 && cell + MARGIN >= grid.best.a[i].0.min(grid.best.b[j].0) {
                word_features(&grid, Both::new(i, j), lexicon, rows.add(Both::new(x, y)));
            }
        }
    }
    rows
}

/// How likely the candidate pairs of words are to align, in order.
pub(crate) fn align(texts: Both<&Text>, runs: Both<&Range<usize>>, resources: &Resources) -> Vec<Edge> {
    resources.forests.score(&rows(texts, runs, &resources.lexicon))
}
