//! Puts a page's lines in the order of reading. Text on two sides of a gutter is either in columns, which are read one
//! after the other, or in a table, which is read row by row.

use std::ops::Range;

use super::bands::Band;
use super::gutters::gutters;
use super::lines::{Line, Word, lines_of, words_of};
use super::sheet::Rule;
use super::tables::{self, Table};

/// A page is cut no more often than this, one cut inside another.
const DEEPEST: usize = 24;
/// No word of a page is looked at more often than this, on average. A real page needs a few looks, and one of scattered words
/// could take any number.
const MOST_LOOKS: usize = 40;

/// Lines that follow one another.
pub(super) struct Flow {
    pub lines: Vec<Line>,
    /// The edges of the column that they are in.
    pub left: f32,
    pub right: f32,
}

pub(super) enum Part {
    Flow(Flow),
    Table(Table),
}

enum Cut {
    Columns { lines: Range<usize>, at: f32 },
    Table(Range<usize>),
}

fn count_words(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.words.len()).sum()
}

/// The flows and tables of a page, in the order of reading. `em` is the size of the body's text, `rules` are the level ones
/// from the top down, and `tables` are those whose places some words hold.
pub(super) fn arranged(page: Flow, em: f32, rules: &[Rule], tables: Vec<Table>) -> Vec<Part> {
    let mut arranger =
        Arranger { em, rules, tables, looks_left: MOST_LOOKS * count_words(&page.lines), parts: Vec::new() };
    arranger.arrange(page, 0);
    arranger.parts
}

struct Arranger<'a> {
    em: f32,
    rules: &'a [Rule],
    tables: Vec<Table>,
    /// How many more words may be looked at.
    looks_left: usize,
    parts: Vec<Part>,
}

impl Arranger<'_> {
    fn best_cut(&mut self, lines: &[Line]) -> Option<Cut> {
        self.looks_left = self.looks_left.checked_sub(count_words(lines))?;
        let pieces = Vec::from_iter(lines.iter().map(Line::pieces));
        for gutter in gutters(&pieces, self.em) {
            self.looks_left = self.looks_left.checked_sub(count_words(&lines[gutter.lines.clone()]))?;
            let band = Band::new(lines, &pieces, &gutter);
            if let Some(lines) = band.columns() {
                return Some(Cut::Columns { lines, at: gutter.middle() });
            } else if let Some(lines) = band.table(self.em) {
                return Some(Cut::Table(lines));
            }
        }
        None
    }

    fn arrange(&mut self, mut flow: Flow, depth: usize) {
        let Some(cut) = (depth < DEEPEST).then(|| self.best_cut(&flow.lines)).flatten() else { return self.add(flow) };
        let (Cut::Columns { lines, .. } | Cut::Table(lines)) = &cut;
        let below = Flow { lines: flow.lines.split_off(lines.end), ..flow };
        let band = flow.lines.split_off(lines.start);
        self.arrange(flow, depth + 1);
        match cut {
            Cut::Table(_) => {
                let borders = tables::borders(&band);
                self.parts.push(Part::Table(tables::of_lines(band, &borders, self.rules)));
            }
            Cut::Columns { at, .. } => {
                let (left, right): (Vec<Word>, Vec<Word>) = words_of(band).into_iter().partition(|word| word.left < at);
                let [left, right] = [left, right].map(lines_of);
                let start = |lines: &[Line]| lines.iter().map(Line::left).fold(f32::MAX, f32::min);
                // Short lines do not show how wide their column is.
                let edges = [start(&right) - 2.0 * self.em, below.right];
                for (lines, edge) in [left, right].into_iter().zip(edges) {
                    let (left, right) = (start(&lines), lines.iter().map(Line::right).fold(edge, f32::max));
                    self.arrange(Flow { lines, left, right }, depth + 1);
                }
            }
        }
        self.arrange(below, depth + 1);
    }

    /// Adds a flow that has no gutters, and the tables in it.
    fn add(&mut self, flow: Flow) {
        let mut lines = Vec::new();
        for mut line in flow.lines {
            let holders = Vec::from_iter(line.words.extract_if(.., |word| word.table.is_some()));
            lines.extend((!line.words.is_empty()).then_some(line));
            for table in holders.iter().filter_map(|word| word.table) {
                self.parts.extend(
                    (!lines.is_empty()).then(|| Part::Flow(Flow { lines: std::mem::take(&mut lines), ..flow })),
                );
                self.parts.push(Part::Table(std::mem::take(&mut self.tables[table as usize])));
            }
        }
        self.parts.extend((!lines.is_empty()).then_some(Part::Flow(Flow { lines, ..flow })));
    }
}
