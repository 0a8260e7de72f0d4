//! The one builder through which every reader of files gives a text and its blocks.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::nesting::{Draft, nested};
use super::wrapping::runs_on;
use crate::records::{Block, BlockKind, Cell, Document, Hyperlink, Unread, UnreadKind};

/// Builds a document block by block.
///
/// In its text an empty line parts the blocks, each row of a table is a line, and " | " parts the cells. White space is
/// collapsed, except in code and metadata. A block with no text leaves no trace, and typed labels, unmarked headings and
/// what each block stands under are worked out at the end.
#[derive(Default)]
pub struct Builder {
    text: String,
    chars: usize,
    drafts: Vec<Draft>,
    /// The open block. It is in `drafts` from its first text on.
    open: Draft,
    has_text: bool,
    /// The white space that is due before more text: none, a space or a line break.
    gap: Option<char>,
    /// The cells that were started since the last text.
    due_cells: usize,
    /// The target of the open link, and whether it has words yet.
    link: Option<(String, bool)>,
    page: Option<usize>,
    unread: Vec<(UnreadKind, String, u64)>,
}

impl Builder {
    /// Ends the open block, and starts another. `depth` is a heading's level, from 1; or the number of items that any
    /// other block is inside.
    pub fn start(&mut self, kind: BlockKind, depth: usize) {
        if self.has_text {
            self.open_cells();
            self.open.block.end = self.chars;
            self.open.body.end = self.text.len();
            self.drafts.push(std::mem::take(&mut self.open));
        }
        self.open = Draft { block: Block { kind, ..Block::default() }, depth, ..Draft::default() };
        (self.has_text, self.gap, self.due_cells) = (false, None, 0);
        self.link.iter_mut().for_each(|(_, has_words)| *has_words = false);
    }

    /// Starts a row. A header names the columns of the rows under it.
    pub fn start_row(&mut self, is_header: bool) {
        self.start(BlockKind::Row, 0);
        self.open.is_header = is_header;
    }

    /// Starts the next cell of the open row, the first one too. A merged cell is given once for each place that it covers.
    pub fn start_cell(&mut self) {
        self.due_cells += usize::from(self.open.block.kind == BlockKind::Row);
    }

    /// Whether the open block has any text yet.
    pub fn has_text(&self) -> bool {
        self.has_text
    }

    /// The bytes of text so far, for a reader's limits.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// Starts the open block with a number that the file makes for it, such as "4.2" or "(a)".
    pub fn label(&mut self, label: &str) {
        let (start, is_first) = (label.split_whitespace().collect::<Vec<_>>().join(" "), !self.has_text);
        self.push(&start);
        self.push(" ");
        if is_first && !start.is_empty() && self.open.block.kind != BlockKind::Row {
            self.open.block.label = Some(start);
        }
    }

    /// Adds text to the open block.
    pub fn push(&mut self, text: &str) {
        if matches!(self.open.block.kind, BlockKind::Code | BlockKind::Metadata) {
            for line in text.split_inclusive('\n') {
                let words = if self.has_text { line.trim_end_matches(['\n', '\r']) } else { line.trim() };
                if !words.trim().is_empty() {
                    self.word(words.trim_end());
                }
                self.gap =
                    if line.ends_with('\n') { Some('\n') } else { self.gap.or(line.ends_with(' ').then_some(' ')) };
            }
            return;
        }
        for (at, word) in text.split(|c: char| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{202f}')).enumerate() {
            self.gap = self.gap.or((at > 0 || word.trim_start() != word).then_some(' '));
            if !word.trim().is_empty() {
                self.word(word.trim());
                self.gap = (word.trim_end() != word).then_some(' ');
            }
        }
    }

    /// Adds the mark by which the text refers to a note, such as "¹". It is markup, and no part of the word before it.
    pub fn note_mark(&mut self, mark: &str) {
        let mark = String::from_iter(mark.split_whitespace());
        if !mark.is_empty() {
            self.word(&mark);
            self.open.block.marks.push(self.chars - mark.chars().count()..self.chars);
        }
    }

    /// A line break that the writer made. It starts a new block, unless the sentence plainly runs on.
    pub fn line_break(&mut self) {
        self.gap = Some(if matches!(self.open.block.kind, BlockKind::Row | BlockKind::Heading) { ' ' } else { '\n' });
    }

    /// The text from here on leads to a target, or with none it leads nowhere.
    pub fn link(&mut self, target: Option<&str>) {
        self.link = target.map(str::trim).filter(|target| !target.is_empty()).map(|target| (target.into(), false));
    }

    /// The page of the blocks whose text starts from here on.
    pub fn page(&mut self, page: impl Into<Option<usize>>) {
        self.page = page.into();
    }

    /// Notes a part that cannot be read, such as "a picture on page 2". `content` tells it from another version's.
    pub fn unread(&mut self, kind: UnreadKind, message: impl Into<String>, content: &[u8]) {
        let mut hasher = FxHasher::default();
        hasher.write(content);
        self.unread.push((kind, message.into(), hasher.finish()));
    }

    /// The document, with its text, its blocks and what was not read.
    pub fn finish(mut self) -> Document {
        self.start(BlockKind::Paragraph, 0);
        let (blocks, unread) = (nested(&self.text, self.drafts), Unread::of(self.unread));
        Document { text: self.text, blocks, unread, ..Document::default() }
    }

    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.chars += text.chars().count();
    }

    /// Writes the bars before the cells that are due, with a space between each and the text before it.
    fn open_cells(&mut self) {
        for _ in 0..std::mem::take(&mut self.due_cells) {
            if !self.open.cells.is_empty() {
                let (start, is_first) = (self.chars, self.chars == self.open.block.start);
                self.write(if is_first { "|" } else { " |" });
                self.open.block.marks.push(start..self.chars);
            }
            self.open.cells.push(self.text.len()..self.text.len());
            self.open.block.cells.push(Cell { start: self.chars, end: self.chars, column: None });
            self.gap = (self.chars > self.open.block.start).then_some(' ');
        }
    }

    fn word(&mut self, word: &str) {
        let kind = self.open.block.kind;
        let is_prose = !matches!(kind, BlockKind::Code | BlockKind::Metadata);
        if self.has_text && self.gap == Some('\n') && is_prose && !runs_on(&self.text, word, false) {
            self.open.is_in_run = true;
            match kind {
                BlockKind::Item => self.start(BlockKind::Paragraph, self.open.depth + 1),
                _ => self.start(kind, self.open.depth),
            }
        }
        if !self.has_text {
            let is_in_table = kind == BlockKind::Row && !self.open.is_header;
            let gap = |last: &Draft| if is_in_table && last.block.kind == kind { "\n" } else { "\n\n" };
            self.write(self.drafts.last().map_or("", gap));
            (self.open.block.start, self.open.block.page, self.open.body.start) =
                (self.chars, self.page, self.text.len());
            (self.has_text, self.gap) = (true, None);
            self.due_cells = self.due_cells.max(usize::from(kind == BlockKind::Row));
        }
        self.open_cells();
        if let Some(gap) = self.gap.take() {
            self.write(gap.encode_utf8(&mut [0; 4]));
        }
        let (start, first_byte) = (self.chars, self.text.len());
        self.write(word);
        let (Draft { block, cells, .. }, end) = (&mut self.open, self.chars);
        if let Some((cell, bytes)) = block.cells.last_mut().zip(cells.last_mut()) {
            if cell.start == cell.end {
                (cell.start, bytes.start) = (start, first_byte);
            }
            (cell.end, bytes.end) = (end, self.text.len());
        }
        if let Some((target, has_words)) = &mut self.link {
            match block.links.last_mut().filter(|_| *has_words) {
                Some(link) => link.end = end,
                None => block.links.push(Hyperlink { start, end, target: target.clone() }),
            }
            *has_words = true;
        }
    }
}
