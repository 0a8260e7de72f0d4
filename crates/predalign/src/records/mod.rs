//! What goes in and what comes out. `docs/formats.md` describes the same shapes as JSON.

mod access;
mod blocks;
mod both;
mod comparison;
mod edits;
mod figures;
mod fragments;
mod gate;
mod input;
mod methods;
mod parse;
mod realisations;
mod span;
mod survey;
mod text;
mod unread;
mod verdicts;

pub use blocks::{Block, BlockKind, Cell, Hyperlink};
pub(crate) use both::sides;
pub use both::{Both, Which};
pub use comparison::{
    Certainty, Comparison, Conflict, Event, Explanation, Implicit, Link, Measures, RolePair, Summary,
};
pub use edits::{Change, ComparedAs, Edit, EditKind, Matters, Shift};
pub use figures::Figure;
pub use fragments::{Fragment, Fragments, Pattern, Relation};
pub use gate::Gate;
pub use input::{Document, Pair};
pub use methods::{FragmentMethod, Method};
pub(crate) use parse::cycle;
pub use parse::{Parse, ParsedSentence, ParsedWord};
pub use realisations::{Context, GrammaticalRole, PredicateForm, Realisation, Realised};
pub use span::{Phrase, Span};
pub use survey::{Disagreement, Reading, SharedEvent, Survey, SurveyPair};
pub use text::{Argument, Modality, Part, Predicate, Side};
pub use unread::{Origin, Unread, UnreadKind};
pub use verdicts::{ConflictKind, Difference, Effort, Sentence, Share, Skipped, Verdict, VerdictCounts};

/// The `version` of every output record.
pub const RECORD_VERSION: u32 = 1;

/// Scores are given to four decimals.
pub(crate) fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e4).round() / 1e4
}
