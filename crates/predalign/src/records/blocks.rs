//! The structure of a text: its headings, paragraphs, items and rows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::named;

named! {
    /// What a block is to the reader of its text.
    pub enum BlockKind {
        /// The title of what follows.
        Heading = "heading",
        /// Running text.
        #[default]
        Paragraph = "paragraph",
        /// An item of a list, or a numbered clause.
        Item = "item",
        /// A row of a table.
        Row = "row",
        /// A footnote, an endnote or a comment.
        Note = "note",
        /// Lines of code.
        Code = "code",
        /// A page's header or footer, or what stands around a web page's main content.
        Margin = "margin",
        /// Fields about the document, such as front matter.
        Metadata = "metadata",
    }
}

/// A cell of a row. An empty one starts where it ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// Its first code point.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
    /// The text of its column's header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
}

/// Words that lead to another page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hyperlink {
    /// The first code point of its words.
    pub start: usize,
    /// The code point after their last.
    pub end: usize,
    /// Where it leads.
    pub target: String,
}

/// A heading, paragraph, item, row or the like. A text's blocks are in text order, and hold all of it but white space.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Block {
    /// What it is.
    pub kind: BlockKind,
    /// Its first code point.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
    /// The index of the earlier block that it stands under: its heading, lead-in or header row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub under: Option<usize>,
    /// Its number or letter as a reader sees it, such as "4.2" or "(a)". Its text starts with that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Who says it, in a chat or an e-mail.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// The page that it starts on, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The cells of a row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
    /// Its links.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Hyperlink>,
    /// The code points that are markup and no text, such as the stars of emphasis in a string of Markdown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Range<usize>>,
}

impl Block {
    /// Among a text's blocks, the index of the one that holds a code point: the last that starts at it or before it.
    pub fn holding(blocks: &[Self], at: usize) -> Option<usize> {
        blocks.partition_point(|block| block.start <= at).checked_sub(1)
    }

    /// The same block in a text that has so many more code points and blocks before it.
    pub(crate) fn shifted(mut self, chars: usize, blocks: usize) -> Self {
        let cells = self.cells.iter_mut().map(|cell| [&mut cell.start, &mut cell.end]);
        let links = self.links.iter_mut().map(|link| [&mut link.start, &mut link.end]);
        let marks = self.marks.iter_mut().map(|mark| [&mut mark.start, &mut mark.end]);
        cells.chain(links).chain(marks).chain([[&mut self.start, &mut self.end]]).flatten().for_each(|at| *at += chars);
        Self { under: self.under.map(|under| under + blocks), ..self }
    }
}
