//! Pairs of phrases that say the same thing. A method is one file that turns two corresponding sentences into cuts.
//!
//! This is the default method. Those of Regneri, Wang and Pinkal (2014) are in `papers`.

pub(crate) mod aligned;
mod cut;
mod patterns;
mod phrases;
mod relations;
pub(crate) mod stretches;
mod ties;
mod word_relations;

#[cfg(test)]
pub(crate) use cut::spelled;
pub(crate) use cut::{Cut, Runs};
