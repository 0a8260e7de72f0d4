//! What some tokens are about, by the lexicon alone.

use super::tokens::{Class, Token};
use crate::lexicon::Vocabulary;
use crate::text::FUNCTION_WORDS;

/// A vector of length one: the mean of the content words' vectors, by their rarity.
pub(super) fn meaning(tokens: &[Token<'_>], vocabulary: Vocabulary<'_>) -> Vec<f32> {
    let mut sum = vec![0.0; vocabulary.lexicon.vector_width()];
    for token in tokens.iter().filter(|token| token.class == Class::Word && !FUNCTION_WORDS.has(token.text)) {
        let word = vocabulary.lexeme(&token.lower());
        let mut vectors = word.entries.iter().rev().map(|&entry| vocabulary.lexicon.vector(entry));
        if let Some(vector) = vectors.find(|vector| vector.scale > 0.0) {
            vector.add_to(&mut sum, word.idf.sqrt());
        }
    }
    let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    sum.iter().map(|value| value / length).collect()
}
