//! The judge's opinion of one passage.

use std::ops::Range;

use super::candidate::Candidate;
use super::case::Case;
use super::evidence::Nominee;
use super::judge::{Judge, Question};
use super::odds::{Job, Odds, Thresholds};
use super::reading::ReaderOpinion;
use super::view::{View, mean};
use super::{candidates, differences, features, lacking};
use crate::reader::{Reader, Scratch};
use crate::records::{Effort, Verdict};

/// A second passage is named as evidence if it has this score, or adds this share of the rare words.
const NAMED_SCORE: f32 = 0.35;
const NAMED_SHARE: f32 = 0.15;

pub(super) struct Opinion {
    pub odds: Odds,
    pub thresholds: Thresholds,
    /// How far its words are borne out, and in the same relations.
    pub borne_out: f32,
    /// Passages of the other text, the best first.
    pub evidence: Vec<usize>,
    /// What it lacks, if it should be partly supported.
    pub lacking: Vec<Range<usize>>,
    /// What it lacks in words that the evidence does not have at all, whatever its verdict.
    pub surely_lacking: Vec<Range<usize>>,
    /// Where it differs, if it should conflict. The likeliest comes first.
    pub differences: Vec<Candidate>,
}

/// A passage with its evidence, and with its words and candidates scored.
pub(super) fn examined<'a>(view: &'a View<'a>, passage: usize, nominees: Vec<Nominee>, judge: &Judge) -> Case<'a> {
    let mut case = Case::new(view, passage, nominees, judge.forest(Question::Evidence));
    let scores = judge.forest(Question::Lacking).probabilities(&lacking::rows(&case));
    for (word, score) in Vec::from_iter(case.claiming()).into_iter().zip(scores) {
        case.lacking[word - case.own.words.start] = score;
    }
    let mut found = candidates::find(&case);
    let scores = judge.forest(Question::Candidate).probabilities(&candidates::rows(&case, &found));
    found.iter_mut().zip(scores).for_each(|(candidate, score)| candidate.score = score);
    found.sort_by(|x, y| y.score.total_cmp(&x.score));
    Case { candidates: found, ..case }
}

/// What the trees make of a case before it is read.
pub(super) struct Glance {
    pub row: Vec<f32>,
    /// As for a report.
    odds: Odds,
}

impl Glance {
    pub fn new(case: &Case<'_>, judge: &Judge) -> Self {
        let mut row = Vec::with_capacity(features::FAST.len() + features::READ.len());
        features::fast(case, &mut row);
        Self { odds: judge.bench(Job::Reports, Effort::Fast).odds(&row), row }
    }

    pub fn is_worth_reading(&self, case: &Case<'_>, job: Job, judge: &Judge) -> bool {
        !case.evidence.is_empty() && (job == Job::Claims || self.odds.unsupported < judge.settings.surely_unsupported)
    }

    /// The verdict that the reader need only confirm. A claim is always read to the end.
    fn expected(&self, job: Job, judge: &Judge) -> Option<Verdict> {
        let thresholds = judge.bench(job, Effort::Fast).thresholds;
        let verdict = thresholds.verdict(self.odds);
        (job == Job::Reports && verdict != Verdict::Partial && !thresholds.may_conflict(self.odds)).then_some(verdict)
    }

    /// The row for the careful trees.
    pub fn with(&self, case: &Case<'_>, reading: &ReaderOpinion<'_>) -> Vec<f32> {
        let mut row = self.row.clone();
        features::read(case, self.odds, reading, &mut row);
        row
    }
}

/// How far a passage's words are borne out, which counts twice, and how far they keep their relations.
fn borne_out(case: &Case<'_>, scores: &[f32]) -> f32 {
    let known = |share: &f32| !share.is_nan();
    let words = mean(case.claiming().map(|at| 1.0 - scores[at - case.own.words.start]));
    let relations = mean(case.kept_relations().into_iter().filter(known));
    mean([words, words, relations].into_iter().filter(known))
}

impl Opinion {
    /// Of a passage that the other text has word for word.
    pub fn of_twin(original: usize, judge: &Judge) -> Self {
        Self {
            odds: Odds { supported: 1.0, ..Odds::default() },
            thresholds: judge.bench(Job::Reports, Effort::Fast).thresholds,
            borne_out: 1.0,
            evidence: vec![original],
            lacking: Vec::new(),
            surely_lacking: Vec::new(),
            differences: Vec::new(),
        }
    }

    /// The cases that are worth it are read together.
    pub fn of_each(
        cases: &[Case<'_>],
        (job, judge): (Job, &Judge),
        reader: Option<&Reader>,
        scratch: &mut Scratch,
    ) -> Vec<Self> {
        let glances = Vec::from_iter(cases.iter().map(|case| Glance::new(case, judge)));
        let mut readings = Vec::from_iter(cases.iter().map(|_| None));
        if let Some(reader) = reader {
            let read =
                Vec::from_iter((0..cases.len()).filter(|&at| glances[at].is_worth_reading(&cases[at], job, judge)));
            let asked = Vec::from_iter(read.iter().map(|&at| (&cases[at], glances[at].expected(job, judge))));
            for (at, reading) in read.into_iter().zip(ReaderOpinion::of_each(&asked, job, reader, scratch)) {
                readings[at] = reading;
            }
        }
        (0..cases.len()).map(|at| Self::new(&cases[at], &glances[at], readings[at].as_ref(), job, judge)).collect()
    }

    fn new(case: &Case<'_>, glance: &Glance, reading: Option<&ReaderOpinion<'_>>, job: Job, judge: &Judge) -> Self {
        let bench = judge.bench(job, if reading.is_some() { Effort::Careful } else { Effort::Fast });
        let (thresholds, mut scores) = (bench.thresholds, case.lacking.clone());
        let mut odds = match reading {
            _ if case.evidence.is_empty() => {
                scores.fill(1.0);
                Odds { unsupported: 1.0, ..Odds::default() }
            }
            Some(reading) => {
                case.claiming().for_each(|word| scores[word - case.own.words.start] = reading.lacks(case, word));
                bench.odds(&glance.with(case, reading))
            }
            None if job == Job::Reports => glance.odds,
            None => bench.odds(&glance.row),
        };
        // Partial means that something is borne out. The trees count what is missing, which is little in a short passage.
        let is_lacking = |at: usize| !case.word(at).is_held && scores[at - case.own.words.start] >= thresholds.lacking;
        if thresholds.verdict(odds) == Verdict::Partial && case.claiming().all(is_lacking) {
            odds.unsupported = 1.0 - odds.supported;
        }
        let is_named = |&(at, it): &(usize, &Nominee)| at == 0 || it.score >= NAMED_SCORE || it.adds >= NAMED_SHARE;
        Self {
            odds,
            thresholds,
            borne_out: Some(borne_out(case, &scores)).filter(|share| !share.is_nan()).unwrap_or(odds.supported),
            evidence: case.evidence.iter().enumerate().filter(is_named).map(|(_, it)| it.passage).collect(),
            lacking: lacking::likeliest_runs(case, &scores, thresholds.lacking),
            surely_lacking: lacking::missing_runs(case, &scores, thresholds.lacking),
            differences: differences::find(case, reading, judge.settings.further_difference),
        }
    }
}
