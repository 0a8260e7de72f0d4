//! Every edit between two versions of a text, and how much each matters.
//!
//! The edits are exact, and need no model. Code then clears what is certainly form, and holds what is always of
//! substance. Any other edit is of substance until the judge is sure that it is wording.

mod contexts;
mod draft;
mod facts;
mod features;
mod form;
mod groups;
mod judge;
mod kinship;
mod likeness;
mod links;
mod meaning;
mod numbering;
mod revision;
mod sentences;
mod tokens;
mod twins;
mod version;
mod words;

pub(crate) use judge::{EditJudge, EditRow, Request, rows};
pub(crate) use kinship::are_versions;
pub(crate) use revision::Revision;
pub(crate) use sentences::sentences;
pub(crate) use version::Version;
