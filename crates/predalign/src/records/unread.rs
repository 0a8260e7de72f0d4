//! What a file has that was not read, and whether a reader of two versions would see a difference there.

use serde::{Deserialize, Serialize};

/// The kind of file that a document's blocks came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// A Markdown file.
    Markdown,
    /// A web page.
    Web,
    /// A Word file.
    Word,
    /// A PDF.
    Pdf,
}

/// What a part that was not read means for a comparison of versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnreadKind {
    /// It stands where text should be, as a scanned or damaged page does.
    Text,
    /// A picture, an embedded file or the like. Each format stores it in other bytes.
    Object,
    /// It is no part of what the document says, as a comment or struck-out text is not.
    Aside,
}

/// What a file has that was not read, such as a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unread {
    /// A message for each such part.
    #[serde(default, rename = "unread")]
    pub messages: Vec<String>,
    /// A checksum of those parts, whatever their order, which tells whether two files have the same ones.
    #[serde(default, rename = "unread_checksum", skip_serializing_if = "Option::is_none")]
    pub checksum: Option<String>,
    /// The same of those that are [text](UnreadKind::Text).
    #[serde(default, rename = "unread_text", skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The same of those that are [objects](UnreadKind::Object).
    #[serde(default, rename = "unread_objects", skip_serializing_if = "Option::is_none")]
    pub objects: Option<String>,
}

impl Unread {
    /// Lists parts, each with its kind, its message and the hash of its content.
    pub(crate) fn of(parts: Vec<(UnreadKind, String, u64)>) -> Self {
        let sum = |only: Option<UnreadKind>| {
            let chosen = parts.iter().filter(|(kind, ..)| only.is_none_or(|only| only == *kind));
            chosen.map(|&(.., hash)| hash).reduce(u64::wrapping_add).map(|sum| format!("{sum:016x}"))
        };
        Self {
            checksum: sum(None),
            text: sum(Some(UnreadKind::Text)),
            objects: sum(Some(UnreadKind::Object)),
            messages: parts.into_iter().map(|(_, message, _)| message).collect(),
        }
    }
}
