//! What sets `align`, `diff` and `check` apart.

use predalign::{Aligner, Comparison, Document, Pair, Result, Survey};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Align,
    Diff,
    Check,
}

impl Task {
    pub fn compare(self, aligner: &Aligner, pairs: &[Pair]) -> Result<Vec<Comparison>> {
        match self {
            Self::Align => aligner.align_pairs(pairs),
            Self::Diff => aligner.diff_pairs(pairs),
            Self::Check => aligner.check_pairs(pairs),
        }
    }

    /// `check` never has more than two texts, since it joins its sources.
    pub fn survey(self, aligner: &Aligner, documents: &[Document]) -> Result<Survey> {
        if self == Self::Align { aligner.survey(documents) } else { aligner.diff_survey(documents) }
    }
}
