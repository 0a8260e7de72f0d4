//! The tables that a page marks as such: by its tags, or by rules around their cells.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::lines::{Line, Word, lines_of};
use super::sheet::{Rule, Rules};
use super::tables::{self, Cell, Row, Table};
use super::tags::Tags;

/// Rules this near to each other, in points, meet.
const NEAR: f32 = 2.5;
/// A page with more separate rules in one direction is a drawing.
const MOST_RULES: usize = 300;

/// A word that stands for a table while the page is put in order.
fn placeholder(words: &[Word], table: usize) -> Word {
    let top = words.iter().min_by(|a, b| a.y.total_cmp(&b.y)).cloned().unwrap_or_default();
    let (left, right) =
        words.iter().fold((top.left, top.right), |(left, right), word| (left.min(word.left), right.max(word.right)));
    Word { text: String::new(), left, right, table: Some(table as u32), ..top }
}

/// Takes the words of tagged tables out of a page's.
pub(super) fn take_tagged(words: &mut Vec<Word>, tags: &Tags, tables: &mut Vec<Table>) {
    let row_of = |word: &Word| word.tag?.cell.map(|(row, _)| &tags.rows[row as usize]);
    let mut by_table = BTreeMap::<u32, Vec<Word>>::new();
    for word in words.extract_if(.., |word| row_of(word).is_some_and(|row| tags.wide_tables.contains(&row.table))) {
        by_table.entry(row_of(&word).map_or(0, |row| row.table)).or_default().push(word);
    }
    for mut inside in by_table.into_values() {
        let holder = placeholder(&inside, tables.len());
        adopt_untagged(words, &mut inside);
        let mut by_cell = BTreeMap::<(u32, u32), Vec<Word>>::new();
        inside.into_iter().for_each(|word| {
            by_cell.entry(word.tag.and_then(|tag| tag.cell).unwrap_or_default()).or_default().push(word)
        });
        let mut rows = Vec::from_iter(by_cell.keys().map(|(row, _)| *row));
        rows.dedup();
        let cells = BTreeMap::from_iter(by_cell.into_iter().map(|((_, cell), words)| (cell, Rc::new(lines_of(words)))));
        let row = |number: u32| {
            let tagged = &tags.rows[number as usize];
            let cells = tagged.places.iter().map(|(cell, _)| cells.get(cell).cloned().unwrap_or_default()).collect();
            Row { cells, tagged: Some((number, tagged.is_header)) }
        };
        let mut table = Table { rows: rows.into_iter().map(row).collect() };
        restore_empty_cells(&mut table);
        tables.push(table);
        words.push(holder);
    }
}

/// Some programs give an empty cell no tag. The cells of a row that is too short go to the columns that they stand in.
fn restore_empty_cells(table: &mut Table) {
    let width = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    // How far each column reaches, going by the cells of whole rows that span no further.
    let mut ends = vec![f32::MIN; width];
    for row in table.rows.iter().filter(|row| row.cells.len() == width) {
        for (column, cell) in row.cells.iter().enumerate() {
            if !row.cells.get(column + 1).is_some_and(|next| Rc::ptr_eq(cell, next)) {
                ends[column] = cell.iter().map(Line::right).fold(ends[column], f32::max);
            }
        }
    }
    for row in table.rows.iter_mut().filter(|row| row.cells.len() < width) {
        let (mut column, mut lacking) = (0, width - row.cells.len());
        while column < row.cells.len() && lacking > 0 {
            let is_further_right = |line: &Line| line.left() > ends[column];
            if ends[column] > f32::MIN && row.cells[column].first().is_some_and(is_further_right) {
                row.cells.insert(column, Cell::default());
                lacking -= 1;
            }
            column += 1;
        }
        row.cells.resize(width, Cell::default());
    }
}

/// Moves into a table the words that were put onto it afterwards, as a field's value is, each to the nearest cell.
fn adopt_untagged(words: &mut Vec<Word>, inside: &mut Vec<Word>) {
    let (top, bottom) =
        inside.iter().fold((f32::MAX, f32::MIN), |(top, bottom), word| (top.min(word.y), bottom.max(word.y)));
    let is_on_table =
        |word: &mut Word| word.order.is_none() && word.table.is_none() && (top - 4.0..bottom + 4.0).contains(&word.y);
    let tagged = inside.len().min(5000);
    for word in words.extract_if(.., is_on_table).take(2000) {
        let distance = |other: &Word| 20.0 * (other.y - word.y).abs() + (other.left - word.left).abs();
        let nearest = inside[..tagged].iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        inside.push(Word { tag: nearest.and_then(|nearest| nearest.tag), ..word });
    }
}

/// Joins the rules that continue one another, and sorts them.
pub(super) fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut joined: Vec<Rule> = Vec::new();
    for level in rules.chunk_by_mut(|a, b| b.at - a.at < 1.1) {
        let (at, start) = (level[0].at, joined.len());
        level.sort_by(|a, b| a.from.total_cmp(&b.from));
        for rule in level {
            match joined[start..].last_mut().filter(|last| rule.from <= last.to + NEAR) {
                Some(last) => last.to = last.to.max(rule.to),
                None => joined.push(Rule { at, ..*rule }),
            }
        }
    }
    joined
}

fn reaches(rule: &Rule, place: f32) -> bool {
    (rule.from - NEAR..=rule.to + NEAR).contains(&place)
}

/// Each set of rules that hang together.
fn networks(rules: &Rules) -> Vec<Rules> {
    let (mut level, mut upright, mut found) = (rules.level.clone(), rules.upright.clone(), Vec::new());
    let meet = |a: &Rule, b: &Rule| reaches(a, b.at) && reaches(b, a.at);
    while let Some(first) = upright.pop() {
        let mut network = Rules { level: Vec::new(), upright: vec![first] };
        let (mut levels_done, mut uprights_done) = (0, 0);
        while uprights_done < network.upright.len() {
            network
                .level
                .extend(level.extract_if(.., |rule| network.upright[uprights_done..].iter().any(|it| meet(it, rule))));
            uprights_done = network.upright.len();
            network
                .upright
                .extend(upright.extract_if(.., |rule| network.level[levels_done..].iter().any(|it| meet(it, rule))));
            levels_done = network.level.len();
        }
        found.push(network);
    }
    found
}

/// The borders that some rules make, with the outer ones that only the ends of the crossing rules show.
fn borders(rules: &[Rule], crossing: &[Rule]) -> Vec<f32> {
    let (from, to) =
        crossing.iter().fold((f32::MAX, f32::MIN), |(from, to), rule| (from.min(rule.from), to.max(rule.to)));
    let mut borders = Vec::from_iter(rules.iter().map(|rule| rule.at).chain([from, to]));
    borders.sort_by(f32::total_cmp);
    borders.dedup_by(|b, a| *b - *a < 2.0 * NEAR);
    borders
}

struct Grid {
    xs: Vec<f32>,
    ys: Vec<f32>,
    /// For each place, row by row, the first place of the cell that covers it.
    owners: Vec<usize>,
}

impl Grid {
    fn of(network: &Rules) -> Option<Self> {
        let (xs, ys) = (borders(&network.upright, &network.level), borders(&network.level, &network.upright));
        if network.level.is_empty() || xs.len() < 3 || ys.len() < 2 || xs.len() * ys.len() > 5000 {
            return None;
        }
        let is_ruled = |rules: &[Rule], at: f32, across: &[f32]| {
            rules.iter().any(|rule| {
                (rule.at - at).abs() < 2.0 * NEAR && (rule.from..rule.to).contains(&across[0].midpoint(across[1]))
            })
        };
        let mut owners = Vec::new();
        for (row, height) in ys.windows(2).enumerate() {
            for (column, width) in xs.windows(2).enumerate() {
                let place = owners.len();
                owners.push(match () {
                    () if column > 0 && !is_ruled(&network.upright, width[0], height) => owners[place - 1],
                    () if row > 0 && !is_ruled(&network.level, height[0], width) => owners[place + 1 - xs.len()],
                    () => place,
                });
            }
        }
        Some(Self { xs, ys, owners })
    }

    fn owner(&self, word: &Word) -> Option<usize> {
        let between = |borders: &[f32], place: f32| {
            borders.partition_point(|&border| border < place).checked_sub(1).filter(|at| at + 1 < borders.len())
        };
        let (column, row) = (between(&self.xs, word.middle())?, between(&self.ys, word.y - 0.3 * word.size)?);
        word.table.is_none().then(|| self.owners[row * (self.xs.len() - 1) + column])
    }

    /// Whether it holds a table, and is not a chart's grid or a frame around a page's columns.
    fn is_table(&self, words: &[Word], page_height: f32) -> bool {
        let mut filled = Vec::from_iter(words.iter().filter_map(|word| self.owner(word)));
        filled.sort_unstable();
        filled.dedup();
        let cells = self.owners.iter().enumerate().filter(|(place, owner)| place == *owner).count();
        let is_frame = cells <= 3 && self.ys[self.ys.len() - 1] - self.ys[0] > page_height / 2.0;
        filled.len() >= 2.min(self.ys.len() - 1) && cells >= 2 && filled.len() * 5 >= cells && !is_frame
    }

    fn table(&self, words: Vec<Word>, level: &[Rule]) -> Table {
        // Where at most the header is ruled off, the text has to show the rows.
        if self.ys.len() <= 3 {
            return tables::of_lines(lines_of(words), &self.xs[1..self.xs.len() - 1], level);
        }
        let mut by_owner = vec![Vec::new(); self.owners.len()];
        words.into_iter().for_each(|word| by_owner[self.owner(&word).unwrap_or(0)].push(word));
        let cells: Vec<Cell> = by_owner.into_iter().map(lines_of).map(Rc::new).collect();
        let row =
            |owners: &[usize]| Row { cells: owners.iter().map(|&owner| cells[owner].clone()).collect(), tagged: None };
        Table { rows: self.owners.chunks(self.xs.len() - 1).map(row).collect() }
    }
}

/// Takes the words of ruled tables out of a page's. The rules are joined.
pub(super) fn take_ruled(words: &mut Vec<Word>, rules: &Rules, page_height: f32, tables: &mut Vec<Table>) {
    if rules.level.len().max(rules.upright.len()) > MOST_RULES {
        return;
    }
    for grid in networks(rules).iter().filter_map(Grid::of) {
        if grid.is_table(words, page_height) {
            let inside = Vec::from_iter(words.extract_if(.., |word| grid.owner(word).is_some()));
            words.push(placeholder(&inside, tables.len()));
            tables.push(grid.table(inside, &rules.level));
        }
    }
}
