//! Pairs of phrases that say the same thing. A method is one file that turns two corresponding sentences into cuts.
//!
//! This is the default method. Those of Regneri, Wang and Pinkal (2014) are in `papers`.

pub(crate) mod aligned;
mod candidates;
mod cut;
mod expressions;
mod kinship;
mod patterns;
mod phrases;
pub(crate) mod relations;
mod rewording;
mod second_opinion;
mod spelling;
mod stretches;
mod ties;

#[cfg(test)]
pub(crate) use cut::spelled;
pub(crate) use cut::{Cut, Runs};
pub(crate) use relations::PhraseModel;
pub(crate) use spelling::is_respelled;
