//! Tables, and how lines of text in columns make their rows.

use std::rc::Rc;

use super::lines::{Line, Word, lines_of, words_of};
use super::sheet::Rule;

/// Any further columns of a table are read as part of its last.
pub(super) const MOST_COLUMNS: usize = 64;

/// A cell's lines. A merged cell is shared by the places that it covers.
pub(super) type Cell = Rc<Vec<Line>>;

pub(super) struct Row {
    pub cells: Vec<Cell>,
    /// Its number, and whether it is a header, if the document's tags say so.
    pub tagged: Option<(u32, bool)>,
}

#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
}

impl Row {
    pub fn top(&self) -> f32 {
        self.words().map(|word| word.y).fold(f32::MAX, f32::min)
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.cells.iter().flat_map(|cell| cell.iter()).flat_map(|line| &line.words)
    }
}

/// The places between the columns of some lines: where none of those that have several pieces has any text.
pub(super) fn borders(lines: &[Line]) -> Vec<f32> {
    let mut pieces = Vec::from_iter(lines.iter().map(Line::pieces).filter(|pieces| pieces.len() > 1).flatten());
    pieces.sort_by(|a, b| a.left.total_cmp(&b.left));
    let (mut borders, mut reached) = (Vec::new(), pieces.first().map_or(0.0, |piece| piece.right));
    for piece in pieces {
        borders.extend((piece.left > reached + 1.0).then_some(piece.left - 1.0));
        reached = reached.max(piece.right);
    }
    borders.truncate(MOST_COLUMNS - 1);
    borders
}

/// The word of a line that was drawn first or last.
fn drawn(line: &Line) -> impl Iterator<Item = (u32, &Word)> {
    line.words.iter().filter_map(|word| Some((word.order?, word)))
}

/// For each line but the first, if all above it was drawn before all from it on: the last word of the one and the first of
/// the other. A table is mostly drawn cell by cell, so only there can a row start.
pub(super) fn clean_cuts(lines: &[Line]) -> Vec<Option<(&Word, &Word)>> {
    let (mut firsts, mut first) = (vec![None; lines.len()], None);
    for (at, line) in lines.iter().enumerate().rev() {
        first = drawn(line).chain(first).min_by_key(|(order, _)| *order);
        firsts[at] = first;
    }
    let (mut cuts, mut last) = (Vec::new(), None::<(u32, &Word)>);
    for (line, first) in lines.iter().zip(firsts) {
        cuts.push(last.zip(first).filter(|(last, first)| last.0 < first.0).map(|(last, first)| (last.1, first.1)));
        last = drawn(line).chain(last).max_by_key(|(order, _)| *order);
    }
    cuts
}

/// Whether each line starts a row.
fn row_starts(lines: &[Line], borders: &[f32], rules: &[Rule]) -> Vec<bool> {
    let column = |word: &Word| borders.partition_point(|&border| border < word.middle());
    let cuts = clean_cuts(lines);
    let is_drawn_by_rows = cuts.iter().any(Option::is_some);
    let has_capitals =
        lines.iter().any(|line| column(line.first()) == 0 && line.first().text.starts_with(char::is_uppercase));
    let starts_row = |at: usize| {
        let (above, line) = (&lines[at - 1], &lines[at]);
        let between = &rules[rules.partition_point(|rule| rule.at < above.y + 0.22 * above.size)..];
        let mut between = between.iter().take_while(|rule| rule.at < line.y - 0.5 * line.size).take(100);
        let is_ruled_off = between.any(|rule| rule.from <= line.left() + 1.0 && rule.to >= line.first().right);
        let (is_keyed, is_close) = (column(line.first()) == 0, line.y - above.y < 1.45 * line.size);
        let runs_on = is_close && line.starts_in_lower_case() && (has_capitals || !is_keyed);
        match cuts[at] {
            _ if is_ruled_off => true,
            Some((last, first)) => {
                !runs_on && (column(first) < column(last) || column(first) == 0 || line.pieces().len() > 1)
            }
            None => !is_drawn_by_rows && is_keyed && !runs_on,
        }
    };
    (0..lines.len()).map(|at| at == 0 || starts_row(at)).collect()
}

/// The table that some lines make. `rules` are the page's level ones, from the top down.
pub(super) fn of_lines(lines: Vec<Line>, borders: &[f32], rules: &[Rule]) -> Table {
    let mut rows: Vec<Vec<Vec<Word>>> = Vec::new();
    for (starts_row, line) in row_starts(&lines, borders, rules).into_iter().zip(lines) {
        rows.extend(starts_row.then(|| vec![Vec::new(); borders.len() + 1]));
        let (mut column, mut before) = (0, None::<(f32, f32)>);
        for word in words_of([line]) {
            // Text that runs across a border belongs to the column where it starts.
            if before.is_none_or(|(right, size)| word.left - right > 0.45 * size) {
                column = borders.partition_point(|&border| border < word.left + 0.5);
            }
            before = Some((word.right, word.size));
            if let Some(cells) = rows.last_mut() {
                cells[column].push(word);
            }
        }
    }
    let row =
        |cells: Vec<Vec<Word>>| Row { cells: cells.into_iter().map(lines_of).map(Rc::new).collect(), tagged: None };
    Table { rows: rows.into_iter().map(row).collect() }
}

impl Table {
    /// Whether some words only repeat the header, at the top of another page.
    pub fn is_headed_by<'a>(&self, words: impl Iterator<Item = &'a Word>) -> bool {
        let sorted = |mut texts: Vec<String>| {
            texts.sort_unstable();
            texts.dedup();
            texts
        };
        let header = self.rows.first().map_or(Vec::new(), |row| row.words().map(|word| word.text.clone()).collect());
        !header.is_empty() && sorted(header) == sorted(words.map(|word| word.text.clone()).collect())
    }

    /// Takes in a row from the next page, if it is the rest of the last one.
    pub fn takes_rest_of_row(&mut self, rest: &Row) -> bool {
        let Some(last) = self.rows.last_mut().filter(|last| last.cells.len() == rest.cells.len()) else { return false };
        let has_no_key = rest.cells.first().is_some_and(|cell| cell.is_empty());
        let runs_on = |(above, below): (&Cell, &Cell)| {
            let is_long = above.iter().map(|line| line.words.len()).sum::<usize>() > 2;
            below.first().is_none_or(|line| is_long && (has_no_key || line.starts_in_lower_case()))
        };
        let is_rest = match last.tagged.zip(rest.tagged) {
            Some((last, rest)) => last.0 == rest.0,
            None => last.cells.iter().zip(&rest.cells).all(runs_on),
        };
        if is_rest {
            last.cells
                .iter_mut()
                .zip(&rest.cells)
                .for_each(|(above, below)| Rc::make_mut(above).extend_from_slice(below));
        }
        is_rest
    }
}
