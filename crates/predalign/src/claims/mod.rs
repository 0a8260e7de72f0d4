//! What an answer claims, and what can be settled about it in code.
//!
//! An [`Answer`] turns a text into plain statements: the question is applied, a lead-in is joined to its items, a row is
//! spelled out, and citations and courtesies are taken off. A [`Hearing`] says against which sources the judge is to try
//! each statement, with any sums worked out, and carries the verdicts back to the answer's own sentences.

mod answer;
mod arithmetic;
mod bare;
mod citations;
mod claim;
mod columns;
mod context;
mod hearing;
mod library;
mod outcome;
mod page;
mod patchwork;
mod questions;
mod record;
mod rivals;
mod sorter;
mod sources;
mod stretches;
mod sums;
mod tables;
mod trial;
mod wrappers;

pub(crate) use answer::Answer;
pub(crate) use hearing::Hearing;
pub(crate) use library::{Library, is_long};
pub(crate) use page::Page;
pub(crate) use sorter::{Sorter, portrait};
pub(crate) use sources::{labelled, question_in};
pub(crate) use stretches::stretches;
pub(crate) use trial::Trial;
