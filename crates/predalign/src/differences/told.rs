//! A text with its date.

use crate::annotation::{Telling, Text};

/// A text, with how each of its predicates is told.
#[derive(Clone, Copy)]
pub(crate) struct Told<'a> {
    pub text: &'a Text,
    pub tellings: &'a [Telling],
    pub date: Option<&'a str>,
}
