//! The table or the list that a sentence of a source is in.

use std::ops::Range;

use super::context::words_in;
use crate::annotation::Text;
use crate::records::{Block, BlockKind};

/// A longer table is not added up or searched.
const MOST_ROWS: usize = 2000;

/// One property of several things: a table's column, or a row of a table whose columns are the things.
pub(super) struct Series {
    pub name: String,
    /// Each thing's name, and the words of its cell.
    pub cells: Vec<(String, Range<usize>)>,
}

/// The rows or the items that stand with a sentence under one block, less a header.
pub(super) fn peers(source: &Text, sentence: usize) -> Vec<&Block> {
    let (blocks, at) = (&source.blocks, source.block_of(sentence));
    let is_header =
        |block: &Block| block.kind == BlockKind::Row && block.cells.iter().all(|cell| cell.column.is_none());
    let heads_next = blocks.get(at + 1).is_some_and(|next| next.under == Some(at));
    let own =
        &blocks[if heads_next && (is_header(&blocks[at]) || blocks[at].kind != BlockKind::Row) { at + 1 } else { at }];
    let first_column = |block: &Block| block.cells.first().map(|cell| cell.column.clone());
    let is_peer =
        |block: &&Block| block.kind == own.kind && block.under == own.under && first_column(block) == first_column(own);
    let found = Vec::from_iter(blocks.iter().filter(is_peer).take(MOST_ROWS + 1));
    let is_list = matches!(own.kind, BlockKind::Row | BlockKind::Item) && (2..=MOST_ROWS).contains(&found.len());
    if is_list { found } else { Vec::new() }
}

/// The columns of some rows, and then the rows as columns.
pub(super) fn series(source: &Text, rows: &[&Block]) -> [Vec<Series>; 2] {
    let (mut columns, mut turned) = (Vec::<Series>::new(), Vec::new());
    for row in rows {
        let Some((key, cells)) = row.cells.split_first() else { continue };
        let key = source.typed(&words_in(source, key.start..key.end)).0;
        let named = Vec::from_iter(
            cells.iter().filter_map(|it| Some((it.column.clone()?, words_in(source, it.start..it.end)))),
        );
        for (name, words) in &named {
            match columns.iter_mut().find(|column| column.name == *name) {
                Some(column) => column.cells.push((key.clone(), words.clone())),
                None => columns.push(Series { name: name.clone(), cells: vec![(key.clone(), words.clone())] }),
            }
        }
        turned.push(Series { name: key, cells: named });
    }
    [columns, turned]
}
