//! What `predalign-eval` needs from inside the stages, to tune and to train. Not part of the stable interface.

pub mod annotation;
pub mod claims;
pub mod figures;
pub mod judge;
mod linker;
mod measures;
pub mod mining;
pub mod reader;

pub use self::linker::{linker_rows, linker_tasks};
pub use self::measures::Measurements;
pub use crate::realisations::{Factor, model_file, traits};
use crate::records::Which;

/// One of the two words that a feature row is about.
#[derive(Clone, Copy)]
pub struct Place {
    pub side: Which,
    /// The word's first code point.
    pub offset: usize,
    /// For an argument, that of its predicate. For a phrase, that of its last word. Else the same as `offset`.
    pub context: usize,
}

pub struct Row {
    pub places: [Place; 2],
    pub features: Vec<f32>,
}
