//! Joins the parts of all the pages into paragraphs and tables.

use super::breaks::{Break, Placed, Seam, runs_on, usual_step};
use super::columns::Part;
use super::tables::Table;

/// A table, a figure and its caption may stand inside a sentence. This is how many blocks they may be.
const MOST_BETWEEN: usize = 8;

pub(super) struct Paragraph {
    /// Each line, with the break before it. There is at least one.
    pub lines: Vec<(Break, Placed)>,
}

pub(super) enum Block {
    Text(Paragraph),
    /// With the page of each row.
    Table(Table, Vec<usize>),
}

/// Lines that no table stands between, or else a table.
enum Stretch {
    Lines(Vec<Placed>),
    Table(Table, Vec<usize>),
}

/// Adds a table, to the one before it if that only ended with its page or its column.
fn add_table(stretches: &mut Vec<Stretch>, mut table: Table, page: usize) {
    if let Some(Stretch::Table(above, pages)) = stretches.last_mut()
        && let Some((last, first)) = above.rows.last().zip(table.rows.first())
        && last.cells.len() == first.cells.len()
        && (pages.last() == Some(&(page - 1)) || first.top() < last.top())
    {
        table.rows.drain(..usize::from(above.is_headed_by(table.rows[0].words())));
        table.rows.drain(..usize::from(table.rows.first().is_some_and(|row| above.takes_rest_of_row(row))));
        above.rows.append(&mut table.rows);
        pages.resize(above.rows.len(), page);
    } else {
        let pages = vec![page; table.rows.len()];
        stretches.push(Stretch::Table(table, pages));
    }
}

fn stretches(parts: Vec<(usize, Part)>) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for (page, part) in parts {
        let flow = match (part, stretches.last()) {
            (Part::Table(table), _) => {
                add_table(&mut stretches, table, page);
                continue;
            }
            (Part::Flow(flow), Some(Stretch::Table(above, pages)))
                if pages.last() < Some(&page) && above.is_headed_by(flow.lines.iter().flat_map(|line| &line.words)) =>
            {
                continue;
            }
            (Part::Flow(flow), _) => flow,
        };
        let mut lines = Vec::from_iter(Placed::all_of(flow, page));
        match stretches.last_mut() {
            Some(Stretch::Lines(before)) => before.append(&mut lines),
            _ => stretches.push(Stretch::Lines(lines)),
        }
    }
    stretches
}

fn paragraphs(lines: Vec<Placed>, usual_step: f32) -> Vec<Paragraph> {
    let (mut breaks, mut opening) = (vec![Break::Paragraph], 0);
    for at in 0..lines.len().saturating_sub(1) {
        let kind = Seam { lines: &lines, at, opening, usual_step }.kind();
        opening = if kind == Break::Wrap { opening } else { at + 1 };
        breaks.push(kind);
    }
    let mut found: Vec<Paragraph> = Vec::new();
    for (kind, line) in breaks.into_iter().zip(lines) {
        match found.last_mut().filter(|_| kind != Break::Paragraph) {
            Some(paragraph) => paragraph.lines.push((kind, line)),
            None => found.push(Paragraph { lines: vec![(kind, line)] }),
        }
    }
    found
}

/// The paragraph that another is the rest of, if a column or a page ended inside its sentence and something else came first
/// in the next.
fn interrupted<'a>(blocks: &'a mut [Block], rest: &Placed) -> Option<&'a mut Paragraph> {
    let mut has_turned = rest.step.is_none();
    for (between, block) in blocks.iter_mut().rev().take(MOST_BETWEEN + 1).enumerate() {
        let Block::Text(paragraph) = block else {
            has_turned = true;
            continue;
        };
        let (_, last) = paragraph.lines.last()?;
        let is_alike = (last.line.size - rest.line.size).abs() < 0.03 * rest.line.size && !last.line.is_code();
        let is_full = last.indent + last.line.right() - last.line.left() > 0.85 * last.column_width;
        if between > 0
            && has_turned
            && is_alike
            && is_full
            && last.page + 1 >= rest.page
            && runs_on(&last.line, &rest.line)
        {
            return Some(paragraph).filter(|_| !rest.line.is_code() && rest.line.words.len() > 1);
        }
        has_turned |= paragraph.lines[0].1.step.is_none();
    }
    None
}

/// `parts` are in the order of reading, each with its page.
pub(super) fn blocks(parts: Vec<(usize, Part)>) -> Vec<Block> {
    let stretches = stretches(parts);
    let usual_step = usual_step(stretches.iter().filter_map(|stretch| match stretch {
        Stretch::Lines(lines) => Some(&lines[..]),
        Stretch::Table(..) => None,
    }));
    let mut blocks = Vec::new();
    for stretch in stretches {
        match stretch {
            Stretch::Table(table, pages) => blocks.push(Block::Table(table, pages)),
            Stretch::Lines(lines) => {
                for mut paragraph in paragraphs(lines, usual_step) {
                    match interrupted(&mut blocks, &paragraph.lines[0].1) {
                        Some(start) => {
                            paragraph.lines[0].0 = Break::Wrap;
                            start.lines.append(&mut paragraph.lines);
                        }
                        None => blocks.push(Block::Text(paragraph)),
                    }
                }
            }
        }
    }
    blocks
}
