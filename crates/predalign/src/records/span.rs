//! Stretches of a text.

use serde::{Deserialize, Serialize};

/// A stretch of a text. Offsets count Unicode code points, and the end is exclusive.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Span {
    /// Its first code point.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
    /// What it spells.
    pub text: String,
}

/// A span with its head word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Phrase {
    /// Its first code point.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
    /// What it spells.
    pub text: String,
    /// The word that the rest depends on.
    pub head: Span,
}
