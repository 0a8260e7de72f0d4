//! Roth and Frank (2012): aligning predicates across comparable texts by graph-based clustering.
//!
//! `measures` has equations 2 to 7, `mincut` the clustering, and the other files the baselines of section 5.2.

pub(crate) mod greedy;
pub(crate) mod lemma;
pub(crate) mod measures;
pub(crate) mod mincut;
pub(crate) mod word_align;
mod word_model;
