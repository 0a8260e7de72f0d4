//! What differs between aligned texts: how each event is told, where they conflict, and how much each bears out.

mod aspects;
mod conflicts;
mod evidence;
mod rivals;
mod support;
mod times;
mod told;

pub(crate) use conflicts::{Clash, conflicts};
pub(crate) use support::summary;
pub(crate) use told::Told;
