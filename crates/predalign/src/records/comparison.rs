//! What `align` finds.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::both::{Both, Which};
use super::edits::ComparedAs;
use super::figures::Figure;
use super::methods::Method;
use super::realisations::Realisation;
use super::span::{Phrase, Span};
use super::text::Side;
use super::verdicts::{ConflictKind, VerdictCounts};
use crate::named;

named! {
    /// How far to trust a link.
    pub enum Certainty {
        /// Its probability is 0.8 or more.
        Sure = "sure",
        /// It is lower.
        #[default]
        Possible = "possible",
    }
}

/// Two arguments that name one participant. The numbers index the two predicates' arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RolePair {
    /// The argument in the first text.
    pub a: usize,
    /// The argument in the second.
    pub b: usize,
    /// The probability that they name one participant.
    pub score: f64,
}

/// An argument that one text states and the other leaves out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Implicit {
    /// The side that leaves it out.
    pub side: Which,
    /// Its index among the other side's arguments.
    pub argument: usize,
    /// The role that it would have on this side.
    pub role: String,
    /// That role in plain words.
    pub description: String,
    /// Whether that is a numbered role, and not an adjunct such as time or place.
    pub core: bool,
    /// The phrase of this side's text from which a reader can recover it; none if that text never says it.
    pub antecedent: Option<Phrase>,
    /// The probability that the predicate's clause leaves the argument unsaid, and that the antecedent rightly fills it.
    pub score: Option<f64>,
    /// Whether the predicate's own clause names the participant, though not as its argument. The score is then 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_clause: bool,
}

/// One number for each of the measures of Roth and Frank (2012).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Measures {
    /// Lin's measure over WordNet.
    pub wordnet: f32,
    /// Membership of VerbNet classes.
    pub verbnet: f32,
    /// The cosine of PMI vectors.
    pub distributional: f32,
    /// The IDF-weighted overlap of the arguments' words.
    pub arguments: f32,
}

impl From<[f32; 4]> for Measures {
    fn from([wordnet, verbnet, distributional, arguments]: [f32; 4]) -> Self {
        Self { wordnet, verbnet, distributional, arguments }
    }
}

impl From<Measures> for [f32; 4] {
    fn from(measures: Measures) -> Self {
        [measures.wordnet, measures.verbnet, measures.distributional, measures.arguments]
    }
}

/// The four measures of Roth and Frank (2012) for one link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// As measured.
    pub raw: Measures,
    /// Moved to a mean and standard deviation of 1.
    pub normalised: Measures,
    /// Their weights, which sum to 1.
    pub weights: Measures,
}

/// Two predicates that tell one event. The numbers index the two texts' predicates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The predicate in the first text.
    pub a: usize,
    /// The predicate in the second.
    pub b: usize,
    /// A probability for `learned`; else the method's own measure.
    pub score: f64,
    /// Only `learned` gives one.
    pub certainty: Option<Certainty>,
    /// The arguments that correspond.
    pub roles: Vec<RolePair>,
    /// The arguments that one side leaves out.
    pub implicit: Vec<Implicit>,
    /// For each participant that both texts know, how each gives it. Given on request, for a sure link.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub realisations: Vec<Both<Realisation>>,
    /// Given on request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// All mentions of one event. One list is empty if only one text has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// Its predicates in the first text.
    pub a: Vec<usize>,
    /// Its predicates in the second.
    pub b: Vec<usize>,
}

/// Two predicates that tell one event in ways that cannot both hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conflict {
    /// The predicate in the first text.
    pub a: usize,
    /// The predicate in the second.
    pub b: usize,
    /// What differs.
    pub kind: ConflictKind,
    /// The words that differ, in the first text.
    pub a_span: Span,
    /// The words that differ, in the second.
    pub b_span: Span,
}

/// A pair at a glance. Each event is in one of the four counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// Events that both texts tell, with no conflict.
    pub agree: usize,
    /// Events with a conflict.
    pub conflict: usize,
    /// Events that only the first text tells.
    pub a_only: usize,
    /// Events that only the second tells.
    pub b_only: usize,
    /// How much of the first text the second bears out. It is a mean over its judged sentences, by their length, of their
    /// `support` and of how far their words are borne out, so it ranks pairs and is no probability. It is none if there
    /// are no such sentences.
    pub a_supported: Option<f64>,
    /// The same for the second text.
    pub b_supported: Option<f64>,
    /// The number of sentences with each verdict; none for a side that was not judged.
    #[serde(default)]
    pub verdicts: Both<Option<VerdictCounts>>,
    /// Whether two versions differ in a part that was not read, such as a scanned page or a picture. Comments and
    /// struck-out text do not count, and pictures count only between files of one format.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unread_change: bool,
}

/// The semantic diff of two texts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The version of the record's format.
    pub version: u32,
    /// The pair's id.
    pub id: Value,
    /// The job that was done.
    #[serde(default, rename = "as")]
    pub compared_as: ComparedAs,
    /// The method that made the links.
    pub method: Method,
    /// The first text.
    pub a: Side,
    /// The second text.
    pub b: Side,
    /// The linked predicates, in text order.
    pub links: Vec<Link>,
    /// The events, in the order of their first mention in the first text, then in the second.
    pub events: Vec<Event>,
    /// Where the texts disagree.
    pub conflicts: Vec<Conflict>,
    /// For reports, the figures that both give for one thing. Those that differ come first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<Figure>,
    /// The counts and shares.
    pub summary: Summary,
    /// The caller's own fields.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub fields: Map<String, Value>,
}

impl Comparison {
    /// One of the texts.
    pub fn side(&self, which: Which) -> &Side {
        if which == Which::A { &self.a } else { &self.b }
    }
}
