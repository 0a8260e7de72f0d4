//! Words of a text, spelled out for the reader.

use std::ops::Range;

use super::network::Reader;
use crate::annotation::Text;

/// Text for the reader, with the words that each stretch of it stands for.
#[derive(Default)]
pub(crate) struct Script {
    text: String,
    /// Each stretch's end in bytes, and its words.
    stretches: Vec<(usize, Range<usize>)>,
}

/// A script in pieces.
pub(crate) struct Spelled {
    pub pieces: Vec<usize>,
    /// For each piece, the words that it is part of.
    pub words: Vec<Range<usize>>,
}

impl Script {
    /// Adds some words as they are spaced in their text, less its markup. They stand for `owner`, or each for itself.
    pub fn add(&mut self, text: &Text, words: Range<usize>, owner: Option<&Range<usize>>) {
        for at in words.clone() {
            let bytes = &text.words[at].extent.bytes;
            if at == 0 || text.words[at - 1].extent.bytes.end < bytes.start || at == words.start && owner.is_some() {
                self.space();
            }
            self.text += &text.unmarked(at);
            self.stretches.push((self.text.len(), owner.cloned().unwrap_or(at..at + 1)));
        }
    }

    /// Adds text that stands for no word.
    pub fn write(&mut self, text: &str) {
        self.write_for(0..0, text);
    }

    /// Adds text in the place of some words.
    pub fn write_for(&mut self, words: Range<usize>, text: &str) {
        self.text += text;
        self.stretches.push((self.text.len(), words));
    }

    /// Keeps the next words apart from the last.
    pub fn space(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
    }

    /// Ends what was added with a mark, unless it ends with one.
    pub fn close(&mut self, mark: &str) {
        self.text.truncate(self.text.trim_end().len());
        for (end, _) in self.stretches.iter_mut().rev().take_while(|(end, _)| *end > self.text.len()) {
            *end = self.text.len();
        }
        let unquoted = self.text.trim_end_matches(['"', '\'', '”', '’']);
        if !unquoted.is_empty() && !unquoted.ends_with(['.', '!', '?', ':', ';', ',']) {
            self.write(mark);
        }
        self.space();
    }

    pub fn text(&self) -> &str {
        self.text.trim_end()
    }

    pub fn spelled(&self, reader: &Reader) -> Spelled {
        let words = |bytes: &Range<usize>| {
            let at = self.stretches.partition_point(|(end, _)| *end <= bytes.start);
            self.stretches.get(at).map_or(0..0, |(_, words)| words.clone())
        };
        let found = reader.vocabulary().encode(&self.text);
        let (pieces, words) = found.iter().map(|piece| (piece.number, words(&piece.bytes))).unzip();
        Spelled { pieces, words }
    }
}
