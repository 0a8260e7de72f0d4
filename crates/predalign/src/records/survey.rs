//! What `align` and `diff` find in three or more texts.

use serde::{Deserialize, Serialize};

use super::both::Both;
use super::comparison::{Conflict, Link, Summary};
use super::methods::Method;
use super::span::Span;
use super::text::Side;
use super::verdicts::{ConflictKind, Sentence};

/// What one text says, where several disagree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// The index of the text.
    pub text: usize,
    /// The index of the predicate in it.
    pub predicate: usize,
    /// The words that differ.
    pub span: Span,
}

/// One point on which texts disagree about an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// What differs.
    pub kind: ConflictKind,
    /// Each text's value.
    pub values: Vec<Reading>,
}

/// One event among several texts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SharedEvent {
    /// The texts that mention it.
    pub texts: Vec<usize>,
    /// Its predicates in each text, with a list for every text.
    pub mentions: Vec<Vec<usize>>,
    /// Where the texts disagree about it.
    pub disagreements: Vec<Disagreement>,
}

/// The comparison of two among several texts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SurveyPair {
    /// The index of the earlier text.
    pub a: usize,
    /// The index of the later one.
    pub b: usize,
    /// Their links.
    pub links: Vec<Link>,
    /// Their conflicts.
    pub conflicts: Vec<Conflict>,
    /// Their counts and shares.
    pub summary: Summary,
    /// Each text's sentences, as judged against the other.
    #[serde(default)]
    pub sentences: Both<Vec<Sentence>>,
}

/// The events of several texts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Survey {
    /// The version of the record's format.
    pub version: u32,
    /// The method that made the links.
    pub method: Method,
    /// The texts.
    pub texts: Vec<Side>,
    /// The events, in the order of their first mention.
    pub events: Vec<SharedEvent>,
    /// Every pair of texts.
    pub pairs: Vec<SurveyPair>,
}
