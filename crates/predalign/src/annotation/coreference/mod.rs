//! Learned coreference. The mentions are taken in turn, and a small network has each join a chain or start one.

mod chains;
mod features;
mod mentions;
mod names;
mod ranker;
mod resolve;
mod speakers;

pub(crate) use features::FEATURES;
pub(crate) use ranker::Ranker;
pub(crate) use resolve::{resolve, trace};
