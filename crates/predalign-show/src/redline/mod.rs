//! Two versions as one document, in which each word is kept, removed or added. The report and the Word file both show it.
//!
//! It is drawn from the record's edits. Whatever those say, its kept and removed words spell the old version, and its kept
//! and added words spell the new one.

mod lines;
mod merge;
mod notes;
mod stretches;
mod version;

pub(crate) use lines::{Fate, Line, Run};
pub(crate) use notes::Note;
pub(crate) use stretches::{Redline, Stretch};
