//! Sentences to their analysis: tags, lemmas, a tree, predicates with arguments, and a meaning vector for each word.

mod analysed;
mod analyzer;
mod encoder;
mod event_words;
mod external;
mod frame;
mod heads;
mod lemmas;
mod pieces;
mod spans;
mod tree;
mod window;
mod word;

pub(crate) use analysed::Analysis;
pub(crate) use analyzer::{Advance, Analyzer};
#[cfg(test)]
pub(crate) use external::sketch;
pub(crate) use frame::{Argument, Frame};
pub(crate) use word::{Key, Kind, Pos, Word, key};
