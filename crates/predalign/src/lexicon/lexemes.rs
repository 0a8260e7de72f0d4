//! What the lexicon and the corpus know of a word, with no analysis of its sentence.

use compact_str::CompactString;

use super::counts::Counts;
use super::entries::{Entry, Lexicon, WordClass};

#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub lexicon: &'a Lexicon,
    pub counts: &'a Counts,
}

/// A word in lower case, less any "'s".
pub(crate) struct Lexeme {
    pub lower: CompactString,
    /// Each lemma that it may be a form of.
    pub entries: Vec<Entry>,
    pub idf: f32,
}

impl Vocabulary<'_> {
    pub fn lexeme(self, lower: &str) -> Lexeme {
        let lower = lower.strip_suffix("'s").unwrap_or(lower);
        let classes = [WordClass::Verb, WordClass::Noun, WordClass::Adjective];
        let lemmas = classes.into_iter().filter_map(|class| self.lexicon.uninflected(lower, class));
        let mut entries = Vec::from_iter(lemmas.map(|lemma| self.lexicon.entry(&lemma)));
        entries.insert(0, self.lexicon.entry(lower));
        entries.retain(|entry| entry.is_known());
        Lexeme { lower: lower.into(), entries, idf: self.counts.idf(lower) }
    }

    /// Whether the lexicon or the corpus has a word. One that neither has is a name, a term or a slip.
    pub fn knows(self, word: &Lexeme) -> bool {
        !word.entries.is_empty() || word.idf < self.counts.idf("")
    }

    pub fn cosine(self, one: &Lexeme, other: &Lexeme) -> f32 {
        let pairs = one.entries.iter().flat_map(|&x| other.entries.iter().map(move |&y| (x, y)));
        pairs.map(|(x, y)| self.lexicon.vector(x).dot(self.lexicon.vector(y))).fold(0.0, f32::max)
    }
}
