//! How a page or a Word file sets out each block of a text.

use std::ops::Range;

use predalign::{Block, BlockKind, Side};
use serde::Serialize;

use crate::digest::Text;

/// The deepest heading, and the deepest indent, that look different from the one before.
const DEEPEST: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Style {
    pub kind: BlockKind,
    /// A heading's level, from 1; or the number of items that any other block is inside.
    pub level: usize,
    /// Whether it is an item with no number or tick box of its own.
    pub has_bullet: bool,
    /// Whether it is the row that names a table's columns.
    pub is_header: bool,
}

pub struct Shape<'a> {
    pub style: Style,
    pub chars: Range<usize>,
    /// None in a record that was stored before texts had blocks.
    pub block: Option<&'a Block>,
}

impl Shape<'_> {
    /// The code points of a row's cells. Any other block has none.
    pub fn cells(&self) -> Vec<Range<usize>> {
        self.block
            .iter()
            .filter(|_| self.style.kind == BlockKind::Row)
            .flat_map(|block| &block.cells)
            .map(|cell| cell.start..cell.end)
            .collect()
    }
}

/// The runs of sentences that no empty line parts.
fn paragraphs<'a>(text: &Text<'a>) -> Vec<Shape<'a>> {
    let runs = text.side.sentences.chunk_by(|one, next| text.slice(one.end..next.start).matches('\n').count() < 2);
    let paragraph = |run: &[predalign::Sentence]| Shape {
        style: Style::default(),
        chars: run[0].start..run[run.len() - 1].end,
        block: None,
    };
    runs.map(paragraph).collect()
}

/// Whether a row can be set as a row of a table. One of JSON cannot, since the names of its fields are outside its cells.
fn is_all_in_cells(text: &Text<'_>, row: &Block) -> bool {
    let parts = row.cells.iter().map(|cell| cell.start..cell.end).chain(row.marks.iter().cloned());
    let mut is_held = Vec::from_iter(text.slice(row.start..row.end).chars().map(char::is_whitespace));
    for part in parts {
        is_held
            .get_mut(part.start.saturating_sub(row.start)..part.end.saturating_sub(row.start))
            .unwrap_or_default()
            .fill(true);
    }
    !row.cells.is_empty() && is_held.into_iter().all(|is_held| is_held)
}

pub fn shapes<'a>(text: &Text<'a>) -> Vec<Shape<'a>> {
    let blocks = &text.side.blocks;
    if blocks.is_empty() {
        return paragraphs(text);
    }
    let mut shapes = Vec::<Shape<'a>>::with_capacity(blocks.len());
    for (at, block) in blocks.iter().enumerate() {
        let kind = if block.kind == BlockKind::Row && !is_all_in_cells(text, block) {
            BlockKind::Paragraph
        } else {
            block.kind
        };
        let above = block.under.and_then(|under| shapes.get(under)).map(|shape| shape.style);
        let level = match (kind, above) {
            (BlockKind::Heading, Some(Style { kind: BlockKind::Heading, level, .. })) => level + 1,
            (BlockKind::Heading, _) => 1,
            (_, Some(Style { kind: BlockKind::Item, level, .. })) => level + 1,
            (_, Some(Style { kind: BlockKind::Paragraph, level, .. })) => level,
            _ => 0,
        };
        let next = blocks.get(at + 1).filter(|next| next.kind == BlockKind::Row);
        let has_box = text.slice(block.start..block.end).starts_with(['☐', '☑', '☒']);
        let style = Style {
            kind,
            level: level.min(DEEPEST),
            has_bullet: kind == BlockKind::Item && block.label.is_none() && !has_box,
            is_header: kind == BlockKind::Row && next.is_some_and(|next| next.under == Some(at)),
        };
        shapes.push(Shape { style, chars: block.start..block.end, block: Some(block) });
    }
    shapes
}

/// For each of so many code points, whether it is markup, which a view that shows blocks leaves out.
pub fn markup(side: &Side, length: usize) -> Vec<bool> {
    let mut is_markup = vec![false; length];
    for mark in side.blocks.iter().flat_map(|block| &block.marks) {
        is_markup.get_mut(mark.clone()).unwrap_or_default().fill(true);
    }
    is_markup
}
