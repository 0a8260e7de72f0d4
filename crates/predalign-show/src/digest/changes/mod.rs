//! The record of two versions as a list of changes, in the order of the document.

mod list;
mod steps;
mod throughout;
mod titles;

pub use list::{Changed, Changes};
