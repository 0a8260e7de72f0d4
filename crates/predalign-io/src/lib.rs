//! predalign's readers and writers: encodings, records, CoNLL, tables, the terminal view and the HTML report.
//!
//! This crate serves the `predalign` command and the Python package. Its interface is theirs to change; the stable one
//! for Rust programs is the `predalign` crate.

mod error;
pub mod read;
pub mod temporary;
pub mod write;

pub use error::{Error, Result};
