//! A pair that is ready for the stages after annotation.

use std::sync::Arc;

use predalign_nn::Workers;

use super::progress::Progress;
use crate::alignment::Prepared;
use crate::analysis::Analysis;
use crate::annotation::Text;
use crate::error::Result;
use crate::records::{Both, Document, Pair};
use crate::verdicts::Outline;

pub(crate) struct Job<'a> {
    /// Its place among the pairs of the call.
    pub(super) number: usize,
    pub pair: &'a Pair,
    pub(super) prepared: Both<Arc<Prepared>>,
    /// The word alignment that some of the papers' methods need.
    pub(super) word_links: Vec<(usize, usize)>,
    /// More than one only where there are fewer pairs than threads.
    pub workers: Workers,
    pub(super) progress: &'a Progress,
    /// Its share of the call's work.
    pub(super) share: f64,
}

impl Job<'_> {
    pub fn documents(&self) -> Both<&Document> {
        Both::new(&self.pair.a, &self.pair.b)
    }

    pub fn prepared(&self) -> Both<&Prepared> {
        self.prepared.as_ref().map(Arc::as_ref)
    }

    pub fn texts(&self) -> Both<&Text> {
        self.prepared().map(|text| &**text)
    }

    pub fn outlines(&self) -> Both<Outline<'_>> {
        Both::each(|side| Outline::new(self.texts()[side], self.documents()[side].date.as_deref()))
    }

    /// Counts a further share of this job as done.
    pub fn advance(&self, share: f64) -> Result<()> {
        self.progress.advance(share * self.share)
    }

    pub(super) fn analyses(&self) -> Both<&Analysis> {
        self.texts().map(|text| &**text)
    }
}
