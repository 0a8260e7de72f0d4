//! What goes in and what comes out. `docs/formats.md` describes the same shapes as JSON.

mod access;
mod comparison;
mod fragments;
mod input;
mod text;

pub use comparison::{
    Certainty, Comparison, Conflict, ConflictKind, Disagreement, Event, Explanation, Implicit, Link, Reading, RolePair,
    SharedEvent, Summary, Survey, SurveyPair, Which,
};
pub use fragments::{Fragment, Fragments, Pattern, Relation};
pub use input::{Document, Pair};
pub use text::{Argument, Modality, Parse, Phrase, Predicate, Sentence, Side, Span};

/// The `version` of every output record.
pub const RECORD_VERSION: u32 = 1;

/// Scores are given to four decimals.
pub(crate) fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e4).round() / 1e4
}
