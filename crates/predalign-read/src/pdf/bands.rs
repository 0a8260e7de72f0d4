//! Whether the text on the two sides of a gutter is in columns or in a table. Its words tell, and so does the order of
//! drawing: most programs draw a whole column at a time, and a table row by row.

use std::ops::Range;

use super::gutters::Gutter;
use super::lines::{Line, Piece, Word};
use super::tables::clean_cuts;

/// A stretch of so many lines that is drawn in one go is a column, and no cell.
const TALL: usize = 7;

/// The text on one side of a gutter.
#[derive(Default)]
struct Side<'a> {
    /// Each line that has some, with its words next to the gutter.
    lines: Vec<(usize, &'a [Word])>,
}

impl Side<'_> {
    fn share(&self, has: impl Fn(&[Word]) -> bool) -> f32 {
        self.lines.iter().filter(|(_, words)| has(words)).count() as f32 / self.lines.len().max(1) as f32
    }

    fn is_prose(&self) -> bool {
        self.share(|words| words.len() >= 4) >= 0.5
    }

    fn runs_on(&self) -> bool {
        self.share(|words| words[0].text.starts_with(char::is_lowercase)) >= 0.35
    }
}

/// The lines that a gutter runs through.
pub(super) struct Band<'a> {
    lines: &'a [Line],
    pieces: &'a [Vec<Piece>],
    gutter: &'a Gutter,
    sides: [Side<'a>; 2],
    /// The lines with text on both sides.
    shared: Vec<usize>,
}

impl<'a> Band<'a> {
    pub fn new(lines: &'a [Line], pieces: &'a [Vec<Piece>], gutter: &'a Gutter) -> Self {
        let (mut sides, mut shared) = ([Side::default(), Side::default()], Vec::new());
        for at in gutter.lines.clone() {
            let beside = gutter.beside(&pieces[at]);
            for (side, piece) in sides.iter_mut().zip(beside) {
                side.lines.extend(piece.map(|piece| (at, &lines[at].words[piece.words.clone()])));
            }
            shared.extend(beside.iter().all(Option::is_some).then_some(at));
        }
        Self { lines, pieces, gutter, sides, shared }
    }

    /// The lines of each stretch of drawing that stays on one side.
    fn visits(&self) -> Vec<Range<usize>> {
        let mut drawn = Vec::new();
        for at in self.gutter.lines.clone() {
            let words = self.lines[at].words.iter();
            drawn.extend(words.filter_map(|word| Some((word.order?, at, word.left > self.gutter.middle()))));
        }
        drawn.sort_unstable();
        let visit = |words: &[(u32, usize, bool)]| {
            let (first, last) =
                words.iter().fold((usize::MAX, 0), |(first, last), word| (first.min(word.1), last.max(word.1)));
            first..last + 1
        };
        drawn.chunk_by(|a, b| a.2 == b.2).map(visit).collect()
    }

    /// Whether the two sides look like names and their values, however they were drawn.
    fn looks_like_table(&self) -> bool {
        let [left, right] = &self.sides;
        let is_level = self.shared.len() * 5 >= left.lines.len().max(right.lines.len()) * 4;
        let has_more_columns =
            self.shared.iter().filter(|&&at| self.pieces[at].len() > 2).count() * 2 > self.shared.len();
        let has_values = right.share(|words| words.iter().any(|word| word.text.contains(char::is_numeric))) > 0.6
            && left.share(|words| words.iter().any(|word| word.text.contains(char::is_numeric))) < 0.5;
        let has_names = left.share(|words| words[words.len() - 1].text.ends_with(':')) > 0.6
            && right.share(|words| words[0].text.ends_with(':')) < 0.3;
        is_level && !self.is_prose() && (has_values || has_names || has_more_columns && self.shared.len() < 30)
    }

    fn is_prose(&self) -> bool {
        self.sides.iter().all(Side::is_prose)
    }

    /// The lines of two columns that are each drawn in one go: the pen goes back up from the foot of one to the head of the other.
    fn drawn_in_turn(&self, visits: &[Range<usize>]) -> Option<Range<usize>> {
        let overlap =
            |pair: &[Range<usize>]| pair[0].end.min(pair[1].end).saturating_sub(pair[0].start.max(pair[1].start));
        let pair @ [one, other] = visits.windows(2).max_by_key(|pair| overlap(pair))? else { return None };
        let is_tall = overlap(pair) >= TALL && (self.is_prose() || overlap(pair) * 2 > self.gutter.lines.len());
        let goes_back = overlap(pair) > 0 && other.start + 1 < one.end;
        let lines = one.start.min(other.start)..one.end.max(other.end);
        // Lines that are drawn in no order make tall stretches too, with others among them.
        let strays = visits.iter().filter(|visit| visit.start < lines.end && visit.end > lines.start).count() - 2;
        (goes_back && (is_tall && strays <= 2 || visits.len() <= 3) && !self.looks_like_table()).then_some(lines)
    }

    /// The lines of two columns that only their sentences show to be such.
    fn running_on(&self, visits: &[Range<usize>]) -> Option<Range<usize>> {
        let [left, right] = &self.sides;
        let is_drawn_by_lines = visits.len() * 2 >= 3 * left.lines.len().min(right.lines.len());
        // In a table of long cells, each pair of them is drawn before anything below it.
        let rows =
            Vec::from_iter(visits.chunks(2).map(|cells| (cells[0].start, cells.iter().map(|cell| cell.end).max())));
        let in_order = rows.windows(2).filter(|pair| pair[0].1 <= Some(pair[1].0)).count();
        let is_drawn_by_cells = !is_drawn_by_lines && in_order * 5 >= rows.len().saturating_sub(1) * 4;
        let [(first, _), .., (last, _)] = right.lines[..] else { return None };
        let is_tight = |&at: &usize| self.widest_step(at - 1..at) < 1.8;
        let end = (last + 1..self.gutter.lines.end).take_while(is_tight).last().unwrap_or(last) + 1;
        (self.is_prose() && left.runs_on() && right.runs_on() && !is_drawn_by_cells).then_some(first..end)
    }

    /// The lines that are in columns, if any are.
    pub fn columns(&self) -> Option<Range<usize>> {
        let visits = self.visits();
        let Range { mut start, mut end } = self.drawn_in_turn(&visits).or_else(|| self.running_on(&visits))?;
        while start > self.gutter.lines.start && self.continues_sentence(start) {
            start -= 1;
        }
        while end < self.gutter.lines.end && self.continues_sentence(end) {
            end += 1;
        }
        Some(start..end)
    }

    /// Whether a line goes on with a sentence from the line above it, on either side.
    fn continues_sentence(&self, at: usize) -> bool {
        let mut pieces = self.gutter.beside(&self.pieces[at]).into_iter().flatten();
        let is_inside = |piece: &Piece| self.lines[at].words[piece.words.start].text.starts_with(char::is_lowercase);
        self.widest_step(at - 1..at) < 1.5 && pieces.any(is_inside)
    }

    /// The lines that are a table, if any are.
    pub fn table(&self, em: f32) -> Option<Range<usize>> {
        let cuts = clean_cuts(&self.lines[self.gutter.lines.clone()]);
        let has_no_order = cuts.iter().all(Option::is_none);
        let is_cut = |at: usize| has_no_order || cuts[at - self.gutter.lines.start].is_some();
        let is_on_right = |at: usize| self.gutter.beside(&self.pieces[at])[1].is_some();
        // Text that has no part in the table ends it, as a paragraph between two tables does.
        let is_outside = |at: usize| !is_on_right(at) && is_cut(at) && is_cut((at + 1).min(self.gutter.lines.end - 1));
        let is_one_table = |&a: &usize, &b: &usize| {
            (a + 1..b).filter(|&at| is_outside(at)).count() <= 1 && self.widest_step(a..b) < 4.0
        };
        let shared = self.shared.chunk_by(is_one_table).max_by_key(|shared| shared.len())?;
        let [mut start, .., last] = *shared else { return None };
        let is_close = |at: usize| self.widest_step(at - 1..at) < 1.6;
        while start > self.gutter.lines.start && !is_cut(start) && is_close(start) {
            start -= 1;
        }
        let belongs =
            |&at: &usize| (!is_cut(at) || is_on_right(at) || self.lines[at].starts_in_lower_case()) && is_close(at);
        let end = (last + 1..self.gutter.lines.end).take_while(belongs).last().unwrap_or(last) + 1;
        let is_wide = self.gutter.right - self.gutter.left >= 1.4 * em;
        let lines = &self.lines[start..end];
        let is_text = lines.iter().all(|line| line.words.iter().all(|word| word.table.is_none()))
            && !lines.iter().all(Line::is_code);
        (is_text && (is_wide || shared.len() >= 3)).then_some(start..end)
    }

    /// The widest step down from any of some lines to the next, in ems.
    fn widest_step(&self, from: Range<usize>) -> f32 {
        from.map(|at| (self.lines[at + 1].y - self.lines[at].y) / self.lines[at + 1].size).fold(0.0, f32::max)
    }
}
