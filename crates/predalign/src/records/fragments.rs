//! What `fragments` finds.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::methods::FragmentMethod;
use super::span::Span;
use crate::named;

named! {
    /// How two phrases stand to each other, in the terms of Regneri, Wang and Pinkal (2014).
    pub enum Relation {
        /// Either can replace the other.
        Paraphrase = "paraphrase",
        /// The first says all that the second says, and more.
        Containment = "containment",
        /// The second says all that the first says, and more.
        BackwardsContainment = "backwards-containment",
        /// They have a core in common, but neither entails the other.
        #[default]
        Related = "related",
    }
}

/// Two phrasings with their shared arguments as slots: "X bought Y" and "Y was sold to X".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pattern {
    /// The first text's phrasing.
    pub a: String,
    /// The second's.
    pub b: String,
    /// Whether they differ in more than tense and auxiliaries.
    pub reworded: bool,
}

/// Two phrases that correspond.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fragment {
    /// The phrase in the first text.
    pub a: Span,
    /// The phrase in the second.
    pub b: Span,
    /// Only `aligned` gives one.
    pub relation: Option<Relation>,
    /// For `aligned`, the confidence in the relation, from 0 to 1. Else the share of the words that are matched.
    pub score: f64,
    /// Whether they differ in more than inflection, spelling and function words.
    pub reworded: bool,
    /// Whether they are reworded only by another spelling or an abbreviation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub respelled: bool,
    /// Given on request, where the phrases have predicates that share arguments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
}

/// The fragments of one pair of texts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fragments {
    /// The version of the record's format.
    pub version: u32,
    /// The pair's id.
    pub id: Value,
    /// The method that made them.
    pub method: FragmentMethod,
    /// The first text, which its spans' offsets count in.
    pub a_text: String,
    /// The second text.
    pub b_text: String,
    /// In the order of the first text.
    pub fragments: Vec<Fragment>,
    /// What each step of `parole` did. Given on request.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// The caller's own fields.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub fields: Map<String, Value>,
}
