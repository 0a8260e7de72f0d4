//! What tuning the first paper's method goes by.

use crate::aligner::Aligner;
use crate::alignment::Edge;
use crate::error::Result;
use crate::papers::roth_frank::measures::{Measured, Parameters};
use crate::papers::roth_frank::{greedy, mincut};
use crate::records::{Both, Method, Pair};

/// The raw measures of Roth and Frank (2012) for all pairs of two texts' predicates.
pub struct Measurements {
    /// Each predicate's first code point.
    offsets: Both<Vec<usize>>,
    pairs: Vec<(Both<usize>, [f32; 4])>,
}

impl Measurements {
    pub fn of(aligner: &Aligner, pairs: &[Pair]) -> Result<Vec<Self>> {
        aligner.for_each(pairs, |job| {
            let (Both { a, b }, mut pairs) =
                (job.texts().map(|text| Measured::new(text, aligner.resources())), Vec::new());
            a.all(&b, |a, b, raw| pairs.push((Both::new(a, b), raw)));
            let offsets = job.texts().map(|text| text.predicates().map(|frame| text.offset(frame.word)).collect());
            Self { offsets, pairs }
        })
    }

    pub fn raw(&self) -> impl Iterator<Item = [f32; 4]> {
        self.pairs.iter().map(|(_, raw)| *raw)
    }

    /// Drops the pairs that no weights can lift over the threshold, since none of their measures reaches it.
    pub fn prune(&mut self, parameters: &Parameters) {
        let least = parameters.threshold;
        self.pairs.retain(|(_, raw)| least <= 0.0 || parameters.normalised(*raw).iter().any(|&value| value >= least));
    }

    /// The offsets of the predicates that `greedy`, or else `mincut`, links.
    pub fn links(&self, method: Method, parameters: &Parameters) -> impl Iterator<Item = Both<usize>> {
        let edges = self.pairs.iter().map(|&(ends, raw)| Edge::between(ends, parameters.weight(raw)));
        let edges = edges.filter(|edge| edge.score >= parameters.threshold).collect();
        let links = if method == Method::Greedy { greedy::links(edges) } else { mincut::links(edges) };
        links.into_iter().map(|link| Both::each(|side| self.offsets[side][link[side]]))
    }
}
