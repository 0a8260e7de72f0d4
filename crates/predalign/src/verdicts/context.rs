//! What a passage stands under, and how it reads with that: a row with its columns, a turn with its speaker.

use std::ops::Range;

use crate::annotation::Text;
use crate::reader::Script;
use crate::records::{Block, BlockKind};

/// So many of the nearest blocks above a passage are its context.
const MOST_BLOCKS: usize = 3;

/// What a block is to those that stand under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The heading of the whole text.
    Title,
    Heading,
    LeadIn,
    /// A row that names the columns.
    Header,
}

#[derive(Clone, Copy)]
pub(super) struct Above {
    pub passage: usize,
    pub role: Role,
}

/// For each block, the passages that it stands under, the outermost first. `last_of` gives each block's last passage.
pub(super) fn chains(blocks: &[Block], last_of: &[Option<usize>]) -> Vec<Vec<Above>> {
    let is_outermost = |block: &&Block| block.kind == BlockKind::Heading && block.under.is_none();
    let has_title = blocks.iter().filter(is_outermost).count() == 1;
    let role = |at: usize| match blocks[at].kind {
        BlockKind::Heading if at == 0 && has_title => Role::Title,
        BlockKind::Heading => Role::Heading,
        BlockKind::Row if blocks[at].cells.iter().all(|cell| cell.column.is_none()) => Role::Header,
        _ => Role::LeadIn,
    };
    let chain = |block: &Block| {
        let above = std::iter::successors(block.under, |&at| blocks[at].under).take(MOST_BLOCKS);
        let mut found = Vec::from_iter(above.filter_map(|at| Some(Above { passage: last_of[at]?, role: role(at) })));
        // A title says what a table or a list is about. Running text says that itself.
        found.retain(|above| above.role != Role::Title || block.kind != BlockKind::Paragraph);
        found.reverse();
        found
    };
    blocks.iter().map(chain).collect()
}

/// Those of some words that start within a range of code points.
fn within(text: &Text, words: &Range<usize>, chars: Range<usize>) -> Range<usize> {
    let before = |end: usize| text.words[words.clone()].partition_point(|word| word.extent.chars.start.0 < end);
    words.start + before(chars.start)..words.start + before(chars.end)
}

/// How a run of words is added to a script.
pub(super) type Add<'a> = &'a dyn Fn(&mut Script, Range<usize>);

/// As "Plan: Basic; Price: $10". Of two cells with no column, the first names the second.
fn spell_row(script: &mut Script, text: &Text, words: &Range<usize>, row: &Block, add: Add<'_>) {
    let is_keyed = row.cells.len() == 2 && row.cells.iter().all(|cell| cell.column.is_none());
    let cells = row.cells.iter().map(|cell| (cell, within(text, words, cell.start..cell.end)));
    for (number, (cell, own)) in cells.filter(|(_, own)| !own.is_empty()).enumerate() {
        if number > 0 {
            script.close(if is_keyed { ":" } else { ";" });
        }
        if let Some(column) = &cell.column {
            script.write(column);
            script.close(":");
        }
        add(script, own);
    }
}

/// Adds the words of a passage as they would be read aloud: with no markup, and no number of a clause.
pub(super) fn spell(script: &mut Script, text: &Text, words: &Range<usize>, add: Add<'_>) {
    script.space();
    let Some(block) = text.blocks.get(text.block_of(text.words[words.start].sentence)) else {
        return add(script, words.clone());
    };
    if let Some(speaker) = block.speaker.as_ref().filter(|speaker| !text.typed(words).0.starts_with(*speaker)) {
        script.write(speaker);
        script.close(":");
    }
    if !block.cells.is_empty() {
        return spell_row(script, text, words, block, add);
    }
    let body = within(text, words, block.label_range().map_or(0, |label| label.end)..usize::MAX);
    add(script, if body.is_empty() { words.clone() } else { body });
}

/// The same, with each word standing for itself.
pub(super) fn spell_plainly(script: &mut Script, text: &Text, words: &Range<usize>) {
    spell(script, text, words, &|script, run| script.add(text, run, None));
}
