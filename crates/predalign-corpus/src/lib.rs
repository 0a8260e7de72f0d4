//! Finds the comparable articles of a news corpus, and mines them, with memory that does not follow the corpus.
//!
//! This crate serves the `predalign` command and the Python package. Its interface is theirs to change; the stable one
//! for Rust programs is the `predalign` crate.

mod dates;
pub mod input;
pub mod mining;
pub mod pairing;
mod spill;
mod watcher;

pub use dates::{DateOrder, day_of};
pub use watcher::Watcher;
