//! Words of a text, spelled out for the reader.

use std::ops::Range;

use super::network::Reader;
use crate::annotation::{Text, footnote_mark};

/// Text for the reader, with the words that each stretch of it stands for.
#[derive(Default)]
pub(crate) struct Script {
    text: String,
    /// Each stretch's end in bytes, and its words.
    stretches: Vec<(usize, Range<usize>)>,
}

impl Script {
    /// Adds some words as they are spaced in their text, less footnote marks. They stand for `owner`, or each for itself.
    pub fn add(&mut self, text: &Text, words: Range<usize>, owner: Option<&Range<usize>>) {
        let mut skipped_to = 0;
        for at in words.clone() {
            let bytes = &text.words[at].extent.bytes;
            skipped_to = footnote_mark(&text.text[bytes.start.0..]).map_or(skipped_to, |length| bytes.start.0 + length);
            if bytes.end.0 <= skipped_to {
                continue;
            }
            if at == 0 || text.words[at - 1].extent.bytes.end < bytes.start || at == words.start && owner.is_some() {
                self.text.push(' ');
            }
            self.text += text.form(at);
            self.stretches.push((self.text.len(), owner.cloned().unwrap_or(at..at + 1)));
        }
    }

    /// Keeps the next words apart from the last.
    pub fn space(&mut self) {
        self.text.push(' ');
    }

    /// The number of each piece, and the words that it is part of.
    pub fn pieces(&self, reader: &Reader) -> (Vec<usize>, Vec<Range<usize>>) {
        let words = |bytes: &Range<usize>| {
            let at = self.stretches.partition_point(|(end, _)| *end <= bytes.start);
            self.stretches.get(at).map_or(0..0, |(_, words)| words.clone())
        };
        reader.vocabulary.encode(&self.text).iter().map(|piece| (piece.number, words(&piece.bytes))).unzip()
    }
}
