//! What one analysed text says beyond its trees: who is who, which words are events and how they are told, which
//! amounts and times it gives, and what is boilerplate.

mod bag;
mod boilerplate;
mod entities;
mod event_nouns;
mod inherited;
mod light_verbs;
mod modifiers;
mod tellings;
mod terms;
mod text;
mod values;

pub(crate) use bag::{Bag, Overlap};
pub(crate) use boilerplate::Boilerplate;
pub(crate) use light_verbs::support_verb;
pub(crate) use tellings::{Telling, is_hedging_modal, is_negator};
#[cfg(test)]
pub(crate) use text::sketch;
pub(crate) use text::{Predicates, Text};
pub(crate) use values::{Agreement, Dimension, Value, footnote_mark};
