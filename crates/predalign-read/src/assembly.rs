//! Puts a document together from its main text, its notes and its margins, within the limits.

use predalign::{Builder, Document, UnreadKind};

use super::flow::Flow;
use super::reading::{Limits, Reading};

/// How many characters of something that is not read are quoted, to tell which one it is.
const QUOTED: usize = 60;
/// How many times a record's limit the blocks may take in memory, with the copies of merged cells and of links' targets.
const MOST_EXPANSION: usize = 4;

pub(super) struct Assembly<'a> {
    pub reading: &'a Reading,
    pub limits: &'a Limits,
    pub notes: Flow,
    pub margins: Flow,
    builder: Builder,
    elements: usize,
    bytes: usize,
    decompressed: usize,
}

impl<'a> Assembly<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        let (notes, margins, builder) = Default::default();
        Self { reading, limits: &reading.limits, notes, margins, builder, elements: 0, bytes: 0, decompressed: 0 }
    }

    /// Counts elements of the file, or the places that merged cells cover.
    pub fn count_elements(&mut self, count: usize) -> Result<(), String> {
        self.reading.go_on()?;
        self.elements = self.elements.saturating_add(count);
        if self.elements > self.limits.elements() { Err(self.limits.elements_fault()) } else { Ok(()) }
    }

    /// Counts bytes that are made from the file, which may be many more than it has.
    pub fn count_bytes(&mut self, count: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(count);
        if self.bytes / MOST_EXPANSION > self.limits.record_bytes { Err(self.limits.file_fault()) } else { Ok(()) }
    }

    /// Counts the bytes of a part of a zip file, each time that it is read.
    pub fn count_decompressed(&mut self, count: usize) -> Result<(), String> {
        self.decompressed = self.decompressed.saturating_add(count);
        if self.decompressed > self.limits.record_bytes { Err(self.limits.file_fault()) } else { Ok(()) }
    }

    /// Notes something that is not read, such as "a picture". `name` is its title or its words, if it has any, and
    /// `content` is whatever else tells it from another.
    pub fn unread(&mut self, kind: UnreadKind, what: &str, name: &str, content: &[u8]) {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let message = match name.char_indices().nth(QUOTED) {
            _ if name.is_empty() => what.to_owned(),
            Some((end, _)) => format!("{what}: “{}…”", &name[..end]),
            None => format!("{what}: “{name}”"),
        };
        self.builder.unread(kind, message, &[name.as_bytes(), content].concat());
    }

    pub fn finish(mut self, mut main: Flow) -> Result<Document, String> {
        main.append(std::mem::take(&mut self.notes));
        main.append(std::mem::take(&mut self.margins));
        self.count_bytes(main.size())?;
        main.write(&mut self.builder, self.reading)?;
        Ok(self.builder.finish())
    }
}
