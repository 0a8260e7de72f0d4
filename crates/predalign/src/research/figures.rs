//! The pairs of figures that the table's trees choose among.

use serde::Serialize;

use crate::aligner::Aligner;
use crate::error::Result;
use crate::figures::{Candidates, FEATURES};
use crate::records::{Both, Pair, Span};

pub const NAMES: &[&str] = FEATURES;

#[derive(Serialize)]
pub struct Candidate {
    pub spans: Both<Span>,
    pub agree: bool,
    pub features: Vec<f32>,
}

pub fn candidates(aligner: &Aligner, pairs: &[Pair]) -> Result<Vec<Vec<Candidate>>> {
    aligner.for_each(pairs, |job| {
        let candidates = Candidates::new(job.texts(), job.documents(), &aligner.alignment(job), job.workers);
        let rows = candidates.rows(0..candidates.listed().count());
        let candidate = |((spans, agree), row): (_, &[f32])| Candidate { spans, agree, features: row.into() };
        candidates.listed().zip(rows.chunks(NAMES.len())).map(candidate).collect()
    })
}
