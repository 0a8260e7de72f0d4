//! Puts a page's lines in the order of reading. Text on two sides of a gutter is either in columns, which are read one
//! after the other, or in a table, which is read row by row.

use std::ops::Range;

use super::gutters::{Gutter, gutters};
use super::lines::{Line, Piece, Word, lines_of, words_of};
use super::sheet::Rule;
use super::tables::{self, Table, clean_cuts};

/// A page is cut no more often than this, one cut inside another.
const DEEPEST: usize = 24;
/// A stretch of so many lines that is drawn in one go is a column, and no cell.
const TALL: usize = 7;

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

struct Band<'a> {
    lines: &'a [Line],
    pieces: &'a [Vec<Piece>],
    gutter: &'a Gutter,
    sides: [Side<'a>; 2],
    /// The lines with text on both sides.
    shared: Vec<usize>,
}

impl<'a> Band<'a> {
    fn new(lines: &'a [Line], pieces: &'a [Vec<Piece>], gutter: &'a Gutter) -> Self {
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

    /// Each stretch of drawing that stays on one side, as its lines and whether it is on the right.
    fn visits(&self) -> Vec<(Range<usize>, bool)> {
        let mut drawn = Vec::new();
        for at in self.gutter.lines.clone() {
            let words = self.lines[at].words.iter();
            drawn.extend(words.filter_map(|word| Some((word.order?, at, word.left > self.gutter.middle()))));
        }
        drawn.sort_unstable();
        let visit = |words: &[(u32, usize, bool)]| {
            let (first, last) =
                words.iter().fold((usize::MAX, 0), |(first, last), word| (first.min(word.1), last.max(word.1)));
            (first..last + 1, words[0].2)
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
        is_level
            && !(left.is_prose() && right.is_prose())
            && (has_values || has_names || has_more_columns && self.shared.len() < 30)
    }

    fn columns(&self) -> Option<Range<usize>> {
        let ([left, right], visits) = (&self.sides, self.visits());
        let is_prose = left.is_prose() && right.is_prose();
        // The pen goes back up from the foot of one column to the head of the next.
        let overlap = |pair: &&[(Range<usize>, bool)]| {
            pair[0].0.end.min(pair[1].0.end).saturating_sub(pair[0].0.start.max(pair[1].0.start))
        };
        if let Some(pair @ [(one, _), (other, _)]) = visits.windows(2).max_by_key(overlap) {
            let is_tall = overlap(&pair) >= TALL && (is_prose || overlap(&pair) * 2 > self.gutter.lines.len());
            let goes_back = overlap(&pair) > 0 && other.start + 1 < one.end;
            if goes_back && (is_tall || visits.len() <= 3) && !self.looks_like_table() {
                return Some(one.start.min(other.start)..one.end.max(other.end));
            }
        }
        let is_drawn_by_lines = visits.len() * 2 >= 3 * left.lines.len().min(right.lines.len());
        let (first, last) = (right.lines.first()?.0, right.lines.last()?.0);
        let is_tight = |&at: &usize| self.lines[at].y - self.lines[at - 1].y < 1.8 * self.lines[at].size;
        let end = (last + 1..self.gutter.lines.end).take_while(is_tight).last().unwrap_or(last) + 1;
        (is_prose && is_drawn_by_lines && left.runs_on() && right.runs_on() && right.lines.len() >= 2)
            .then_some(first..end)
    }

    fn table(&self, em: f32) -> Option<Range<usize>> {
        // Text that has no part in the table ends it, as a heading between two tables does.
        let cuts = clean_cuts(&self.lines[self.gutter.lines.clone()]);
        let is_cut = |at: usize| cuts[at - self.gutter.lines.start].is_some() || cuts.iter().all(Option::is_none);
        let is_on_right = |at: usize| self.gutter.beside(&self.pieces[at])[1].is_some();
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

fn best_cut(lines: &[Line], em: f32) -> Option<Cut> {
    let pieces = Vec::from_iter(lines.iter().map(Line::pieces));
    gutters(lines, &pieces, em).iter().find_map(|gutter| {
        let band = Band::new(lines, &pieces, gutter);
        let columns = band.columns().map(|lines| Cut::Columns { lines, at: gutter.middle() });
        columns.or_else(|| band.table(em).map(Cut::Table))
    })
}

pub(super) struct Arranger<'a> {
    /// The size of the body's text.
    pub em: f32,
    /// The page's level rules, from the top down.
    pub rules: &'a [Rule],
    /// The tables whose places some words hold.
    pub tables: Vec<Table>,
    pub parts: Vec<Part>,
}

impl Arranger<'_> {
    pub fn arrange(&mut self, mut flow: Flow, depth: usize) {
        let Some(cut) = (depth < DEEPEST).then(|| best_cut(&flow.lines, self.em)).flatten() else {
            return self.add(flow);
        };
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
                for lines in [left, right].map(lines_of) {
                    let left = lines.iter().map(Line::left).fold(f32::MAX, f32::min);
                    let right = lines.iter().map(Line::right).fold(f32::MIN, f32::max);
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
