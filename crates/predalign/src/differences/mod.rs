//! What differs between aligned texts: how each event is told, where they conflict, and how much each bears out.

mod aspects;
mod conflicts;
mod evidence;
mod rivals;
mod support;
mod telling;
mod times;

pub(crate) use conflicts::{Clash, conflicts};
pub(crate) use support::summary;
pub(crate) use telling::{Telling, is_negator, tellings};

use crate::discourse::Text;

/// A text, with how each of its predicates is told.
#[derive(Clone, Copy)]
pub(crate) struct Told<'a> {
    pub text: &'a Text,
    pub tellings: &'a [Telling],
    pub date: Option<&'a str>,
}
