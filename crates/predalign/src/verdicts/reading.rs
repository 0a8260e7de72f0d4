//! What the reader makes of a passage and its evidence.

use predalign_nn::kernels::log_odds;

use super::candidate::Candidate;
use super::case::Case;
use super::odds::Job;
use super::shown;
use super::view::highest;
use crate::reader::{Inference, Input, Output, Reader, Scratch, Spelled};
use crate::records::{Both, Verdict};

#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub lacking: f32,
    pub differing: f32,
}

pub(super) struct ReaderOpinion<'a> {
    reader: &'a Reader,
    pub inference: Inference,
    /// Supported, partial, unsupported and conflict.
    pub verdicts: [f32; 4],
    /// For each word of the passage.
    pub marks: Vec<Mark>,
    /// The words of the evidence, each with the probability that it differs.
    pub theirs: Vec<(usize, f32)>,
}

/// The evidence, and then the passage.
pub(super) fn spelled(case: &Case<'_>, job: Job, reader: &Reader) -> Both<Spelled> {
    Both::new(shown::evidence(case, job), shown::passage(case)).map(|script| script.spelled(reader))
}

impl<'a> ReaderOpinion<'a> {
    /// A case may come with the verdict that is expected. It gets no reading if the reader is soon sure of that too.
    pub fn of_each(
        cases: &[(&Case<'_>, Option<Verdict>)],
        job: Job,
        reader: &'a Reader,
        scratch: &mut Scratch,
    ) -> Vec<Option<Self>> {
        let texts = Vec::from_iter(cases.iter().map(|(case, _)| spelled(case, job, reader)));
        let mut inputs = Vec::new();
        for (texts, &(_, expected)) in texts.iter().zip(cases) {
            inputs.push(Input { pieces: Both::new(&texts.a.pieces, &texts.b.pieces), expected });
        }
        let outputs = reader.read(&inputs, scratch).into_iter().zip(texts).zip(cases);
        outputs.map(|((output, texts), (case, _))| Some(Self::new(reader, case, texts, output?))).collect()
    }

    fn new(reader: &'a Reader, case: &Case<'_>, texts: Both<Spelled>, output: Output) -> Self {
        let mut marks = vec![Mark::default(); case.own.words.len()];
        for (words, &[_, lacking, differing]) in texts.b.words.into_iter().zip(&output.marks.b) {
            for word in words {
                let mark = &mut marks[word - case.own.words.start];
                *mark = Mark { lacking: mark.lacking.max(lacking), differing: mark.differing.max(differing) };
            }
        }
        let marked = texts.a.words.into_iter().zip(&output.marks.a);
        let theirs = marked.flat_map(|(words, marks)| words.map(|at| (at, marks[2]))).collect();
        Self { reader, inference: output.inference, verdicts: output.verdicts, marks, theirs }
    }

    /// The log odds that a word is not borne out, by the trees and by its marks, and those of two verdicts.
    pub fn word_terms(&self, case: &Case<'_>, word: usize) -> [f32; 4] {
        let mark = self.marks[word - case.own.words.start];
        [case.lacks(word), mark.lacking + mark.differing, self.verdicts[0], self.verdicts[2]].map(log_odds)
    }

    /// The probability that a word is not borne out.
    pub fn lacks(&self, case: &Case<'_>, word: usize) -> f32 {
        self.reader.mixtures.word.probability(self.word_terms(case, word))
    }

    /// How far the reader takes a candidate's words to differ, here and there.
    pub fn differing(&self, case: &Case<'_>, candidate: &Candidate) -> [f32; 2] {
        let own = &case.own.words;
        let here = candidate.here.clone().filter(|at| own.contains(at)).map(|at| self.marks[at - own.start].differing);
        let there = self.theirs.iter().filter(|(at, _)| candidate.there.contains(at)).map(|&(_, differing)| differing);
        [highest(here).max(0.0), highest(there).max(0.0)]
    }

    /// The log odds that a candidate is the difference: by the trees, and by the marks here and there.
    pub fn candidate_terms(&self, case: &Case<'_>, candidate: &Candidate) -> [f32; 3] {
        let [here, there] = self.differing(case, candidate);
        [candidate.score, here, there].map(log_odds)
    }

    /// The probability that a candidate is the difference.
    pub fn weigh(&self, case: &Case<'_>, candidate: &Candidate) -> f32 {
        self.reader.mixtures.candidate.probability(self.candidate_terms(case, candidate))
    }
}
