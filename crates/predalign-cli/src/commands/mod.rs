//! One file for each command.

pub mod align;
pub mod browse;
pub mod check;
pub mod completions;
pub mod counts;
pub mod diff;
pub mod eval;
pub mod fragments;
pub mod mine;
pub mod pair;
pub mod parse;
pub mod sample;
pub mod serve;
pub mod text;
pub mod tune;
