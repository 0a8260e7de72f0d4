//! The judge's jobs, its odds, and the thresholds that turn them into a verdict.

use crate::records::Verdict;

/// The probability of three of the verdicts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Odds {
    pub supported: f32,
    pub unsupported: f32,
    pub conflict: f32,
}

/// The probability that each verdict needs, and that a word needs to be shown as lacking.
#[derive(Clone, Copy)]
pub(super) struct Thresholds {
    pub verdicts: Odds,
    pub lacking: f32,
}

impl Thresholds {
    /// Whether the odds of a conflict are high enough for the other side's opinion to settle it.
    pub fn may_conflict(&self, odds: Odds) -> bool {
        odds.conflict >= self.verdicts.conflict / 2.0
    }

    /// The verdict on a passage that has no conflict.
    pub fn verdict(&self, odds: Odds) -> Verdict {
        match () {
            () if odds.supported >= self.verdicts.supported => Verdict::Supported,
            () if odds.unsupported >= self.verdicts.unsupported => Verdict::Unsupported,
            () => Verdict::Partial,
        }
    }
}

/// What is asked of the judge. It is strict with claims, and slow to see a conflict between reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Job {
    Reports,
    Claims,
}
