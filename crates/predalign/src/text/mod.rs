//! Text to words and sentences, with exact offsets.

mod abbreviations;
mod datelines;
mod offsets;
mod sentences;
mod typeset;
mod word_lists;
mod words;

pub(crate) use datelines::dateline;
pub(crate) use offsets::{CharIndex, Extent, extents};
pub(crate) use sentences::Splitter;
pub(crate) use typeset::clean;
pub(crate) use word_lists::{FUNCTION_WORDS, RAISED_DIGITS, WordSet, among};
pub use words::lower_words;
pub(crate) use words::{address, continues_word, is_invisible, words};
