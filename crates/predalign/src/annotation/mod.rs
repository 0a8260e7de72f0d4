//! What one analysed text says beyond its trees: who is who, which words are events and how they are told, which
//! amounts and times it gives, and what is boilerplate.

mod bag;
mod boilerplate;
mod coreference;
mod entities;
mod events;
mod expressions;
mod inherited;
mod light_verbs;
mod modifiers;
mod portraits;
mod tellings;
mod terms;
mod text;
mod values;

pub(crate) use bag::{Bag, Overlap};
pub(crate) use boilerplate::Boilerplate;
pub(crate) use coreference::{FEATURES, Ranker, trace};
pub(crate) use entities::Naming;
pub(crate) use events::portray;
pub(crate) use light_verbs::support_verb;
pub(crate) use portraits::{Page, Portraits};
pub(crate) use tellings::{Telling, is_hedging_modal, is_negator};
pub(crate) use terms::terms;
#[cfg(test)]
pub(crate) use text::sketch;
pub(crate) use text::{Networks, Predicates, Text};
pub(crate) use values::{Agreement, Dimension, Value, read as values_of};
