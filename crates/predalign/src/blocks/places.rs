//! Where a reader finds each block: by its clause, its heading and its page.

use crate::records::{Block, BlockKind};
use crate::text::CharIndex;

/// A longer heading is cut, since each sentence under it repeats it.
const MOST_WORDS: usize = 12;
const MOST_CHARS: usize = 120;

/// A heading's words, less its markup.
fn title(chars: &CharIndex<'_>, block: &Block) -> String {
    let written = chars.slice(block.start..block.end).chars().zip(block.start..);
    let text = String::from_iter(written.filter(|&(_, at)| !block.marks_hold(at)).map(|(c, _)| c).take(MOST_CHARS));
    let words = Vec::from_iter(text.split_whitespace());
    words[..words.len().min(MOST_WORDS)].join(" ") + if words.len() > MOST_WORDS { "…" } else { "" }
}

/// For each block, such as "4.2 Termination, page 7" or "Fees, 3(a)". None if the text gives nothing to go by.
pub(crate) fn places(text: &str, blocks: &[Block]) -> Vec<Option<String>> {
    let chars = CharIndex::new(text);
    // Each block's heading, and its clause under that.
    let mut known: Vec<[String; 2]> = Vec::with_capacity(blocks.len());
    for block in blocks {
        let [heading, mut clause] = block.under.map(|under| known[under].clone()).unwrap_or_default();
        let label = block.label.as_deref().map_or("", |label| label.trim_end_matches(['.', ':']));
        known.push(match block.kind {
            BlockKind::Heading => [title(&chars, block), String::new()],
            BlockKind::Note => [format!("note {label}").trim_end().into(), String::new()],
            BlockKind::Margin => ["margin".into(), String::new()],
            BlockKind::Metadata => ["metadata".into(), String::new()],
            _ if label.starts_with(&clause) || clause.len() > MOST_CHARS => [heading, label.into()],
            _ => {
                clause.extend([if label.is_empty() || label.starts_with('(') { "" } else { "." }, label]);
                [heading, clause]
            }
        });
    }
    let place = |(block, [heading, clause]): (&Block, [String; 2])| {
        let page = block.page.map(|page| format!("page {page}")).unwrap_or_default();
        let parts = Vec::from_iter([heading, clause, page].into_iter().filter(|part| !part.is_empty()));
        (!parts.is_empty()).then(|| parts.join(", "))
    };
    blocks.iter().zip(known).map(place).collect()
}
