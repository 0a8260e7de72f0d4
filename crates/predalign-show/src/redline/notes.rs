//! What the margin of a redline says of each change. The words are the digest's.

use std::ops::Range;

use predalign::{Both, Matters};
use serde::Serialize;

use crate::digest::Changed;

#[derive(Serialize)]
pub struct Note {
    pub matters: Matters,
    pub title: String,
    pub place: Option<String>,
    pub details: Vec<String>,
    /// Whether an earlier change stands for it in lists and counts.
    pub is_repeat: bool,
    #[serde(skip)]
    pub sentences: Both<Range<usize>>,
}

impl Note {
    pub fn of(change: &Changed) -> Self {
        Self {
            matters: change.matters,
            title: change.title.clone(),
            place: change.place.clone(),
            details: change.details.clone(),
            is_repeat: change.is_repeat,
            sentences: change.sentences.clone(),
        }
    }

    /// As a comment in a Word file, a part to a line.
    pub fn comment(&self) -> String {
        let place = self.place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        Vec::from_iter([format!("{}{place}", self.title)].into_iter().chain(self.details.clone())).join("\n")
    }
}
