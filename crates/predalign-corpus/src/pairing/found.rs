//! What pairing gives: the pairs, and its counts.

use predalign::Document;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::input::Skipped;

/// Two articles. As JSON this is a pair record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Found {
    pub version: u32,
    pub id: Value,
    /// None for a pair that the user gave.
    pub score: Option<f64>,
    pub copy: bool,
    pub a: Document,
    pub b: Document,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub articles: u64,
    pub no_date: u64,
    pub no_source: u64,
    pub no_headline: u64,
    pub skipped: Skipped,
    pub pairs: u64,
    pub copies: u64,
    /// Articles that reached the most pairs allowed.
    pub capped: u64,
}
