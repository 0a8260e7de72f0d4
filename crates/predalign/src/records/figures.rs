//! The amounts, times and dates that two reports give for one thing.

use serde::{Deserialize, Serialize};

use super::span::Span;

/// An amount, time or date that both texts give for what seems one thing. It does not depend on the verdicts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    /// What is counted or dated, in the texts' own words: "rifles, seized".
    pub what: String,
    /// The figure in the first text.
    pub a: Span,
    /// The figure in the second.
    pub b: Span,
    /// The index of its sentence in the first text.
    pub a_sentence: usize,
    /// The same in the second.
    pub b_sentence: usize,
    /// Whether they are the same, or one is a fair rounding or a part of the other.
    pub agree: bool,
}
