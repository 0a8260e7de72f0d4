//! A file's blocks, and what was not read of it, as fields of a document's record. They let a file that was read in one
//! call be compared in another.

use std::ops::Range;

use predalign::{Block, Document, Origin, Unread};
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// The record of a document that was read from a file.
pub fn record_of(document: &Document) -> Value {
    let mut record = json!(document);
    record["blocks"] = json!(document.blocks);
    if let (Value::Object(fields), Value::Object(unread)) = (&mut record, json!(document.unread)) {
        fields.extend(unread);
    }
    record
}

fn lie_in_order(parts: impl IntoIterator<Item = Range<usize>>, whole: Range<usize>) -> bool {
    parts
        .into_iter()
        .flat_map(|part| [part.start, part.end])
        .chain([whole.end])
        .try_fold(whole.start, |last, next| (last <= next).then_some(next))
        .is_some()
}

fn is_sound(block: &Block, text: &[char]) -> bool {
    let whole = || block.start..block.end;
    let has_its_label = || {
        let label =
            block.label_range().filter(|label| label.end <= block.end).map(|label| String::from_iter(&text[label]));
        label == block.label
    };
    lie_in_order(block.cells.iter().map(|cell| cell.start..cell.end), whole())
        && block.links.iter().all(|link| lie_in_order(Some(link.start..link.end), whole()))
        && lie_in_order(block.marks.iter().cloned(), whole())
        && has_its_label()
}

/// Whether blocks hold all of a text but its white space, and nothing that lies outside it.
fn fit(blocks: &[Block], text: &str) -> bool {
    let text = Vec::from_iter(text.chars());
    let gap_starts = [0].into_iter().chain(blocks.iter().map(|block| block.end));
    let gap_ends = blocks.iter().map(|block| block.start).chain([text.len()]);
    lie_in_order(blocks.iter().map(|block| block.start..block.end), 0..text.len())
        && gap_starts.zip(gap_ends).all(|(start, end)| text[start..end].iter().all(|c| c.is_whitespace()))
        && blocks.iter().all(|block| is_sound(block, &text))
}

/// Gives a document the blocks and the `unread` of its record. Blocks that are not those of its text, as after an edit
/// of that, are found anew. Fields of these names that hold something else are the user's own.
pub(super) fn restore(document: &mut Document, fields: &Map<String, Value>) {
    let blocks = fields.get("blocks").and_then(|blocks| Vec::deserialize(blocks).ok());
    if let Some(blocks) = blocks.filter(|blocks| fit(blocks, &document.text)) {
        document.blocks = blocks;
        document.origin = fields.get("read_from").and_then(|origin| Origin::deserialize(origin).ok());
    }
    if fields.contains_key("unread") {
        document.unread = Unread::deserialize(fields).unwrap_or_default();
    }
}
