//! Blocks that have been read, but do not have their place yet. A file gives its notes, margins, text boxes and merged
//! cells in another order than the one in which they are read.

use std::rc::Rc;

use predalign::{BlockKind, Builder};

use super::reading::Reading;

/// Where some words lead, if anywhere.
pub(super) type Link = Option<Rc<str>>;

#[derive(Clone, PartialEq)]
enum Piece {
    Text(String, Link),
    NoteMark(String),
    LineBreak,
    CellStart,
}

#[derive(Clone, Default, PartialEq)]
struct Passage {
    kind: BlockKind,
    depth: usize,
    is_header: bool,
    label: String,
    page: Option<usize>,
    pieces: Vec<Piece>,
    has_text: bool,
}

impl Passage {
    fn is_blank(&self) -> bool {
        !self.has_text && self.label.is_empty()
    }

    fn texts(&mut self) -> impl DoubleEndedIterator<Item = &mut String> {
        self.pieces.iter_mut().filter_map(|piece| if let Piece::Text(text, _) = piece { Some(text) } else { None })
    }

    fn write(self, builder: &mut Builder) {
        match self.kind {
            BlockKind::Row => builder.start_row(self.is_header),
            kind => builder.start(kind, self.depth),
        }
        builder.page(self.page);
        builder.label(&self.label);
        let mut open_link = None;
        for piece in self.pieces {
            match piece {
                Piece::Text(text, link) => {
                    let link = link.filter(|target| !spells_out(&text, target));
                    if !is_same(&link, &open_link) {
                        builder.link(link.as_deref());
                        open_link = link;
                    }
                    builder.push(&text);
                }
                Piece::NoteMark(mark) => {
                    open_link = None;
                    builder.link(None);
                    builder.note_mark(&mark);
                }
                Piece::LineBreak => builder.line_break(),
                Piece::CellStart if self.kind == BlockKind::Row => builder.start_cell(),
                Piece::CellStart => builder.push(" "),
            }
        }
        builder.link(None);
    }
}

/// A target may be long, and is mostly the very same one.
fn is_same(one: &Link, other: &Link) -> bool {
    one.as_ref().zip(other.as_ref()).is_some_and(|(one, other)| Rc::ptr_eq(one, other)) || one == other
}

/// Whether a link's words are its own address. Some programs make a link of every address, and others of none.
pub(super) fn spells_out(words: &str, target: &str) -> bool {
    let (words, target) = (words.trim().trim_end_matches('/'), target.trim_end_matches('/'));
    matches!(target.strip_suffix(words), Some("" | "mailto:" | "http://" | "https://"))
}

/// Blocks in order. The last one is open.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Flow {
    passages: Vec<Passage>,
}

impl Flow {
    fn open(&mut self) -> &mut Passage {
        if self.passages.is_empty() {
            self.passages.push(Passage::default());
        }
        self.passages.last_mut().expect("there is one")
    }

    fn filled(&self) -> impl Iterator<Item = &Passage> {
        self.passages.iter().filter(|passage| !passage.is_blank())
    }

    /// Ends the open block, and starts another. `depth` is as for [`Builder::start`].
    pub fn start(&mut self, kind: BlockKind, depth: usize) {
        self.passages.pop_if(|last| last.is_blank());
        self.passages.push(Passage { kind, depth, ..Passage::default() });
    }

    /// The same, but an item that has no words yet takes those that follow, with their kind if that is a heading.
    pub fn start_within_item(&mut self, kind: BlockKind, depth: usize) {
        let open = self.open();
        match kind {
            _ if open.kind != BlockKind::Item || open.has_text => self.start(kind, depth),
            BlockKind::Heading => (open.kind, open.depth) = (kind, depth),
            BlockKind::Paragraph => {}
            _ => self.start(kind, depth),
        }
    }

    /// The number that the open block is shown with.
    pub fn label(&mut self, label: String) {
        self.open().label = label;
    }

    /// The page of the open block, unless it has one.
    pub fn set_page(&mut self, page: Option<usize>) {
        let open = self.open();
        open.page = open.page.or(page);
    }

    pub fn push(&mut self, text: &str, link: &Link) {
        // These only tell a program where it may break a line.
        let text = text.replace(['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'], "");
        let open = self.open();
        open.has_text |= !text.trim().is_empty();
        match open.pieces.last_mut() {
            Some(Piece::Text(before, same)) if is_same(same, link) => before.push_str(&text),
            _ if open.has_text => open.pieces.push(Piece::Text(text, link.clone())),
            _ => {}
        }
    }

    /// The number of a footnote, where the text refers to it.
    pub fn note_mark(&mut self, mark: &str) {
        let open = self.open();
        open.has_text |= !mark.is_empty();
        open.pieces.push(Piece::NoteMark(mark.into()));
    }

    pub fn line_break(&mut self) {
        let open = self.open();
        if open.has_text && open.pieces.last() != Some(&Piece::LineBreak) {
            open.pieces.push(Piece::LineBreak);
        }
    }

    /// Changes each stretch of the open block's text.
    pub fn rewrite(&mut self, change: fn(&str) -> String) {
        self.open().texts().for_each(|text| *text = change(text));
    }

    /// Changes the last stretch of the open block's text.
    pub fn rewrite_end(&mut self, change: fn(&str) -> String) {
        if let Some(text) = self.open().texts().next_back() {
            *text = change(text);
        }
    }

    /// Adds a row, with the blocks of each cell run together.
    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = &'a Flow>, is_header: bool) {
        self.start(BlockKind::Row, 0);
        let row = self.open();
        row.is_header = is_header;
        for cell in cells {
            row.pieces.push(Piece::CellStart);
            for passage in cell.filled() {
                (row.has_text, row.page) = (true, row.page.or(passage.page));
                row.pieces.push(Piece::Text(format!(" {} ", passage.label), None));
                let within = |piece: &Piece| if *piece == Piece::CellStart { Piece::LineBreak } else { piece.clone() };
                row.pieces.extend(passage.pieces.iter().map(within));
            }
        }
    }

    pub fn append(&mut self, other: Flow) {
        self.passages.pop_if(|last| last.is_blank());
        self.passages.extend(other.passages);
    }

    /// The same blocks as notes or as margins.
    pub fn recast(mut self, kind: BlockKind) -> Self {
        self.passages.iter_mut().for_each(|passage| (passage.kind, passage.depth) = (kind, 0));
        self
    }

    /// The same blocks as one note with a number.
    pub fn into_note(mut self, number: String) -> Self {
        self.passages.retain(|passage| !passage.is_blank());
        if let Some(first) = self.passages.first_mut().filter(|_| !number.is_empty()) {
            first.pieces.insert(0, Piece::Text(format!("{} ", first.label), None));
            first.label = number;
        }
        self.recast(BlockKind::Note)
    }

    pub fn block_count(&self) -> usize {
        self.filled().count()
    }

    pub fn has(&self, kind: BlockKind) -> bool {
        self.filled().any(|passage| passage.kind == kind)
    }

    /// Its words, on one line.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for passage in self.filled() {
            text.extend([" ", &passage.label, " "]);
            text.extend(passage.pieces.iter().map(|piece| match piece {
                Piece::Text(text, _) | Piece::NoteMark(text) => text,
                Piece::LineBreak | Piece::CellStart => " ",
            }));
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// About how many bytes it takes once it is written, with the targets of its links.
    pub fn size(&self) -> usize {
        let size = |piece: &Piece| match piece {
            Piece::Text(text, link) => size_of::<Piece>() + text.len() + link.as_deref().map_or(0, str::len),
            _ => size_of::<Piece>(),
        };
        self.filled().map(|passage| passage.label.len() + passage.pieces.iter().map(size).sum::<usize>()).sum()
    }

    pub fn write(self, builder: &mut Builder, reading: &Reading) -> Result<(), String> {
        for passage in self.passages {
            reading.go_on()?;
            passage.write(builder);
            if builder.size() > reading.limits.document_bytes {
                return Err(reading.limits.document_fault());
            }
        }
        Ok(())
    }
}
