//! Finds rows by the names of their columns. A key such as `freeParking` is one word in its text, and two in a claim.

use rustc_hash::FxHashMap;

use super::outline::Outline;
use crate::analysis::Key;

/// So many letters of a word must match, which passes over most endings.
const STEM: usize = 5;

fn stem(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).take(STEM).collect()
}

/// The names of a passage's columns.
fn names<'a>(text: &'a Outline<'_>, passage: usize) -> impl Iterator<Item = &'a str> {
    let block = text.blocks.get(text.block_of(text.passages[passage].sentence));
    block.into_iter().flat_map(|block| &block.cells).filter_map(|cell| cell.column.as_deref())
}

/// For each term of one text, the passages of the other that have it in the name of a column, in order.
pub(super) fn naming(here: &Outline<'_>, there: &Outline<'_>) -> FxHashMap<Key, Vec<usize>> {
    let mut by_stem = FxHashMap::<String, Vec<usize>>::default();
    for passage in 0..there.passages.len() {
        for name in names(there, passage) {
            let words = Vec::from_iter(name.split_whitespace());
            // "Takeout" is named by "take out" too.
            for stem in (0..words.len()).flat_map(|at| [stem(words[at]), stem(&words[at..].concat())]) {
                let passages = by_stem.entry(stem).or_default();
                passages.extend((passages.last() != Some(&passage)).then_some(passage));
            }
        }
    }
    let mut found = FxHashMap::default();
    for word in (0..here.words.len()).filter(|&word| !by_stem.is_empty() && here.terms[word].is_content) {
        if let Some(passages) = by_stem.get(&stem(here.form(word))) {
            found.entry(here.terms[word].key).or_insert_with(|| passages.clone());
        }
    }
    found
}
