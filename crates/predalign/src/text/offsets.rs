//! Places in a text, in bytes and in code points.

use std::ops::Range;

/// A place in a text, counted in UTF-8 bytes. For slicing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ByteOffset(pub usize);

/// A place in a text, counted in Unicode code points. For output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CharOffset(pub usize);

/// A stretch of a text, in both units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub bytes: Range<ByteOffset>,
    pub chars: Range<CharOffset>,
}

impl Extent {
    pub fn of<'a>(&self, text: &'a str) -> &'a str {
        &text[self.bytes.start.0..self.bytes.end.0]
    }

    /// From the start of this stretch to the end of a later one.
    pub fn through(&self, last: &Extent) -> Extent {
        Extent { bytes: self.bytes.start..last.bytes.end, chars: self.chars.start..last.chars.end }
    }
}

/// Adds code-point offsets to byte ranges, which must be in order.
pub(crate) fn extents(text: &str, ranges: &[Range<usize>]) -> Vec<Extent> {
    let (mut byte, mut char) = (0, 0);
    let mut advance = |to: usize| {
        char += text[byte..to].chars().count();
        byte = to;
        CharOffset(char)
    };
    let extent = |range: &Range<usize>| Extent {
        bytes: ByteOffset(range.start)..ByteOffset(range.end),
        chars: advance(range.start)..advance(range.end),
    };
    ranges.iter().map(extent).collect()
}

/// Turns bytes into code points and back, in any order.
pub(crate) struct CharIndex<'a> {
    text: &'a str,
    /// The byte at which each code point starts. It is empty for ASCII, where the two are the same.
    bytes: Vec<usize>,
}

impl<'a> CharIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, bytes: if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(at, _)| at).collect() } }
    }

    /// The code point that starts at a byte.
    pub fn at(&self, byte: usize) -> usize {
        if self.bytes.is_empty() { byte } else { self.bytes.partition_point(|&start| start < byte) }
    }

    /// The byte at which a code point starts. It stops at the text's end.
    pub fn byte(&self, char: usize) -> usize {
        if self.bytes.is_empty() {
            char.min(self.text.len())
        } else {
            self.bytes.get(char).map_or(self.text.len(), |&at| at)
        }
    }

    pub fn slice(&self, chars: Range<usize>) -> &'a str {
        &self.text[self.byte(chars.start.min(chars.end))..self.byte(chars.end)]
    }
}
