//! A word as the lexicon and the corpus know it.

use crate::analysis::Key;
use crate::lexicon::Entry;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    /// The lemma's key; for a number, the key of its value, so that "twelve" and "12" are one term.
    pub key: Key,
    pub entry: Entry,
    pub idf: f32,
    pub is_content: bool,
}
