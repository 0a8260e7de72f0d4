//! Finds the comparable articles of a news corpus, and mines them, with memory that does not follow the corpus.
//!
//! This crate serves the `predalign` command and the Python package. Its interface is theirs to change; the stable one
//! for Rust programs is the `predalign` crate.

mod dates;
pub mod input;
pub mod mining;
pub mod pairing;
mod spill;

pub use dates::{DateOrder, day_of};
use predalign_io::Result;

/// Hears how far a long job has come: what it counts, how many so far, and the share if that is known. An error stops the job.
pub type Watcher<'a> = &'a mut dyn FnMut(&'static str, u64, Option<f64>) -> Result<()>;
