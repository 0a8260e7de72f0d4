//! A word as the lexicon and the corpus know it.

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;

use super::values::{self, Value};
use crate::analysis::{Analysis, Key, Pos, key};
use crate::lexicon::{Counts, Entry, Lexicon};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    /// The lemma's key; for a number, the key of its value, so that "twelve" and "12" are one term.
    pub key: Key,
    pub entry: Entry,
    pub idf: f32,
    pub is_content: bool,
}

/// Each word's term, and the values that the terms of numbers come from.
pub(crate) fn terms(analysis: &Analysis, lexicon: &Lexicon, counts: &Counts) -> (Vec<Term>, Vec<Value>) {
    let mut known = FxHashMap::default();
    let mut term = |at: usize| {
        let word = &analysis.words[at];
        let lower = CompactString::from_str_to_lowercase;
        let look_up = || (lexicon.entry(&lower(&word.lemma)), counts.idf(&lower(analysis.form(at))));
        let (entry, idf) = if word.pos == Pos::Punct {
            (Entry::UNKNOWN, 0.0)
        } else {
            *known.entry((word.lemma_key, analysis.form(at))).or_insert_with(look_up)
        };
        Term { key: word.lemma_key, entry, idf, is_content: word.is_content() }
    };
    let mut terms: Vec<Term> = (0..analysis.words.len()).map(&mut term).collect();
    let values = values::find(analysis);
    // An amount is one term in any spelling.
    for value in &values {
        if let Some((word, figure)) = value.numeral(analysis).zip(value.figure()) {
            (terms[word.start].key, terms[word.start].is_content) = (key(&format_compact!("{figure}")), true);
        }
    }
    (terms, values)
}
