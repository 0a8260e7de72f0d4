//! One statement that an answer makes.

use std::ops::Range;

use super::citations::Citation;
use super::patchwork::Patchwork;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Stated,
    /// A "yes" or "no" that the answer goes on to qualify. It need not be borne out in every part.
    Qualified,
    /// A name or a number with no question, which must at least be in the source.
    Bare,
    /// A "yes" or "no" to nothing.
    Unasked,
}

pub(super) struct Claim {
    /// Its sentence among those of the bare text.
    pub sentence: usize,
    /// The code points of its own words in the answer, less those of a lead-in or a row's key.
    pub chars: Range<usize>,
    pub statement: Patchwork,
    pub form: Form,
    pub citations: Vec<Citation>,
}

impl Claim {
    /// The sources that it cites and that exist, in order.
    pub fn cited(&self) -> Vec<usize> {
        let mut parts = Vec::from_iter(self.citations.iter().flat_map(|citation| citation.parts.iter().copied()));
        parts.sort_unstable();
        parts.dedup();
        parts
    }
}
