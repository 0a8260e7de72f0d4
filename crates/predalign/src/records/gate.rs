//! What a checked text must meet to pass.

use super::comparison::Comparison;
use super::verdicts::{Sentence, Verdict};

/// The rule by which `check` passes or fails a text. The default fails every verdict but `supported`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gate {
    /// A sentence with this verdict or a worse one fails.
    pub fail_on: Option<Verdict>,
    /// A sentence with less support fails.
    pub min_support: Option<f64>,
}

impl Default for Gate {
    fn default() -> Self {
        Self::new(Some(Verdict::Partial), None)
    }
}

impl Gate {
    /// A gate with either test, or with both.
    pub fn new(fail_on: Option<Verdict>, min_support: Option<f64>) -> Self {
        Self { fail_on, min_support }
    }

    /// Whether a sentence fails. One that claims nothing never does.
    pub fn fails(&self, sentence: &Sentence) -> bool {
        let is_too_bad = self.fail_on.is_some_and(|least| sentence.verdict >= Some(least.max(Verdict::Partial)));
        is_too_bad || self.min_support.zip(sentence.support).is_some_and(|(least, support)| support.get() < least)
    }

    /// Whether the text of a check passes. An empty text does not.
    pub fn passes(&self, check: &Comparison) -> bool {
        !check.b.sentences.is_empty() && !check.b.sentences.iter().any(|sentence| self.fails(sentence))
    }
}
