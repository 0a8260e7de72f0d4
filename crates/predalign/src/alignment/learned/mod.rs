//! The learned aligner.
//!
//! Each predicate's nearest predicates in the other text are scored by themselves. Mentions are grouped inside each
//! text. Every promising pair is then scored again, knowing its rivals, its neighbours and its groups. Last, the groups
//! of both texts merge into events, and links are kept only inside an event.

mod features;
mod graph;
mod grouping;
mod links;
mod look_alikes;
mod prepared;
mod profile;
mod reread;

pub(crate) use features::{PAIR_FEATURES, RIVAL_FEATURES, WITHIN_FEATURES};
pub(crate) use graph::GRAPH_FEATURES;
pub(crate) use grouping::within_rows;
pub(crate) use links::{SURE, SURELY_ONE, links, scores, stages};
pub(crate) use prepared::Prepared;
pub(crate) use profile::push_mean;
pub(crate) use reread::{FEATURES as REREAD_FEATURES, Sentence, reread_rows, revised};
