//! Input records.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::blocks::{Block, BlockKind};
use super::parse::ParsedSentence;
use super::text::Part;
use super::unread::{Origin, Unread};

/// A text, with what is known about it. Only the text is aligned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Document {
    /// A string or a number, which comes back as given.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub id: Value,
    /// The headline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The day of publication, starting `YYYY-MM-DD`. Relative times such as "yesterday" resolve against it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The outlet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The text. Output offsets count its code points.
    pub text: String,
    /// A parse from another tool, to use in place of `text`.
    #[serde(skip)]
    pub parse: Option<Vec<ParsedSentence>>,
    /// Where each document lies in the text, if it was [joined](Self::joined) from several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// The text's blocks, as the reader of its file gave them. With none, they are found in the text.
    #[serde(skip)]
    pub blocks: Vec<Block>,
    /// What its file has that was not read.
    #[serde(skip)]
    pub unread: Unread,
    /// The kind of its file, unless that gave no blocks.
    #[serde(default, rename = "read_from", skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

impl Document {
    /// Whether its file could show front matter. One that could not does not lack another version's.
    pub(crate) fn shows_front_matter(&self) -> bool {
        self.origin.is_none_or(|origin| origin == Origin::Markdown)
    }

    /// Whether what was not read is known to differ from another version's, in more than asides.
    pub(crate) fn differs_unread(&self, other: &Self) -> bool {
        self.unread.text != other.unread.text
            || self.origin == other.origin && self.unread.objects != other.unread.objects
    }

    /// Whether it has a page's header or footer, or what stands around a web page's main content.
    pub(crate) fn has_margins(&self) -> bool {
        self.blocks.last().is_some_and(|block| block.kind == BlockKind::Margin)
    }

    /// The document less its margins, which come last. Its `unread` says so.
    #[must_use]
    pub fn without_margins(mut self) -> Self {
        if self.has_margins() {
            self.blocks.truncate(
                self.blocks.iter().rposition(|block| block.kind != BlockKind::Margin).map_or(0, |last| last + 1),
            );
            self.text = self.text.chars().take(self.blocks.last().map_or(0, |last| last.end)).collect();
            self.unread.messages.push("what stands around the main content".into());
        }
        self
    }
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Document {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// Two documents to compare.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// A string or a number, which comes back as given.
    pub id: Value,
    /// The first document.
    pub a: Document,
    /// The second.
    pub b: Document,
    /// The question that the second document answers. Only `check` reads it.
    pub question: Option<String>,
    /// Another aligner's links for `word-align` and `giza`, between tokens that white space separates, from 0.
    pub word_links: Option<Vec<(usize, usize)>>,
    /// The caller's own fields, which come back as given.
    pub fields: serde_json::Map<String, Value>,
}

impl Pair {
    /// A pair with the id 1.
    pub fn new(a: impl Into<Document>, b: impl Into<Document>) -> Self {
        Self { id: 1.into(), a: a.into(), b: b.into(), ..Self::default() }
    }
}
