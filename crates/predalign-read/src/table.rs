//! A table's cells, to its rows. A merged cell is read at each place that it covers, so that every row stands by itself.

use std::rc::Rc;

use predalign::BlockKind;

use super::assembly::Assembly;
use super::flow::Flow;

/// A cell with more blocks is a part of the page, and no entry of a table.
const MOST_BLOCKS_IN_CELL: usize = 4;

#[derive(Clone)]
pub(super) struct Cell {
    pub content: Rc<Flow>,
    /// How many columns and rows it covers.
    pub columns: usize,
    pub rows: usize,
}

#[derive(Default)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
    pub is_header: bool,
}

#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
    /// Whether the file says that the table only lays out the page.
    pub is_for_layout: bool,
}

impl Table {
    fn lays_out_page(&self) -> bool {
        let is_part_of_page = |cell: &Cell| {
            let content = &cell.content;
            content.has(BlockKind::Heading)
                || content.has(BlockKind::Row)
                || content.block_count() > MOST_BLOCKS_IN_CELL
        };
        let has_header = self.rows.iter().any(|row| row.is_header);
        self.is_for_layout
            || self.rows.iter().all(|row| row.cells.len() < 2)
            || !has_header && self.rows.iter().flat_map(|row| &row.cells).any(is_part_of_page)
    }

    /// Takes the first row for the header, where none is marked and that one is words over three or more columns. Two
    /// columns are as often a list of names and values.
    fn assume_header(&mut self) {
        if self.rows.len() > 1 && !self.rows.iter().any(|row| row.is_header) {
            let is_name = |cell: &Cell| cell.content.text().chars().next().is_none_or(char::is_alphabetic);
            self.rows[0].is_header = self.rows[0].cells.len() > 2 && self.rows[0].cells.iter().all(is_name);
        }
    }

    pub fn write(mut self, flow: &mut Flow, assembly: &mut Assembly<'_>) -> Result<(), String> {
        if self.lays_out_page() {
            for cell in self.rows.into_iter().flat_map(|row| row.cells) {
                flow.append(Rc::unwrap_or_clone(cell.content));
            }
            return Ok(());
        }
        self.assume_header();
        let (mut places, empty) = (Vec::new(), Flow::default());
        for row in self.rows {
            places.iter_mut().for_each(move_down);
            // A title across the whole table is said once.
            let is_title = row.cells.len() == 1 && places.iter().all(Option::is_none);
            let end = place(row.cells, is_title, &mut places, assembly)?;
            places.truncate(places.iter().rposition(Option::is_some).map_or(end, |last| last + 1));
            let cells = || places.iter().map(|place| place.as_ref().map_or(&empty, |cell| &cell.content));
            assembly.count_elements(places.len().saturating_sub(end))?;
            cells().try_for_each(|cell| assembly.count_bytes(cell.size()))?;
            flow.row(cells(), row.is_header);
        }
        Ok(())
    }
}

/// Keeps a cell in its column for the next row, if it reaches that far.
fn move_down(place: &mut Option<Cell>) {
    *place = place.take().filter(|cell| cell.rows > 1).map(|cell| Cell { rows: cell.rows - 1, ..cell });
}

/// Puts a row's cells in the columns that no cell from above covers, and gives the column after the last.
fn place(
    cells: Vec<Cell>,
    is_title: bool,
    places: &mut Vec<Option<Cell>>,
    assembly: &mut Assembly<'_>,
) -> Result<usize, String> {
    let mut column = 0;
    for cell in cells {
        let width = if is_title { 1 } else { cell.columns.max(1) };
        let covered = places.iter().skip(column).take_while(|place| place.is_some()).count();
        assembly.count_elements(covered.saturating_add(width - 1))?;
        column += covered + width;
        places.resize(places.len().max(column), None);
        places[column - width..column].fill(Some(cell));
    }
    Ok(column)
}
