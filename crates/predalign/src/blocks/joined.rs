//! Several documents as one.

use super::structured::Structured;
use crate::records::{Document, Part};

impl Document {
    /// Several sources as one, with a blank line between their texts. It has a date if they all have the same one.
    pub fn joined(sources: impl IntoIterator<Item = impl Into<Document>>) -> Self {
        let mut whole = Self::default();
        for (at, source) in sources.into_iter().map(Into::into).enumerate() {
            let gap = if at == 0 { "" } else { "\n\n" };
            let start = whole.parts.last().map_or(0, |last| last.end) + gap.len();
            // Each source has its own blocks, so that one's heading or open fence has no hold on the next.
            let (blocks, before) = (Structured::of(&source).blocks.into_owned(), whole.blocks.len());
            whole.blocks.extend(blocks.into_iter().map(|block| block.shifted(start, before)));
            let Self { id, date, text, unread, .. } = source;
            let id = if id.is_null() { (at + 1).into() } else { id };
            whole.parts.push(Part { id, start, end: start + text.chars().count() });
            whole.date = date.filter(|date| at == 0 || whole.date.as_ref() == Some(date));
            whole.text.extend([gap, &text]);
            whole.unread.messages.extend(unread.messages);
        }
        whole
    }
}
