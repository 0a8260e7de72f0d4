//! What reading and showing share: errors that name the file, outputs that appear whole, and the escapes in tables.
//!
//! This crate serves the `predalign` command and the Python package. Its interface is theirs to change; the stable one
//! for Rust programs is the `predalign` crate.

pub mod cells;
mod error;
mod output;
mod replacement;
mod stray;
pub mod temporary;

pub use error::{Error, Result};
pub use output::Output;
pub use stray::{is_litter, is_stray};
