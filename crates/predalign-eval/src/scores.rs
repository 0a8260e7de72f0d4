//! Precision, recall and F1 as in section 5.3 of Roth and Frank (2012), their significance, and calibration.

use std::collections::{BTreeMap, BTreeSet};

use predalign::Comparison;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::gold::Gold;
use crate::rounding::{one_decimal, percent};

/// The counts behind the figures, for one pair or many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    judged: usize,
    correct: usize,
    /// Sure links, or with event chains, the events that both texts have.
    wanted: usize,
    found: usize,
    sure: usize,
    reworded: usize,
    reworded_found: usize,
    stray: usize,
    has_chains: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    /// Recall among the sure links whose words differ in their first four letters.
    pub reworded_recall: f64,
    /// With event chains: F1 with recall over all pairs of mentions, and the share of links that end on an unmarked word.
    pub link_f1: Option<f64>,
    pub stray: Option<f64>,
}

fn harmonic(precision: f64, recall: f64) -> f64 {
    if precision + recall > 0.0 { 2.0 * precision * recall / (precision + recall) } else { 0.0 }
}

/// The offsets of each link's two predicates.
pub(crate) fn link_offsets(comparison: &Comparison) -> impl Iterator<Item = [usize; 2]> {
    comparison.links.iter().map(|link| [comparison.a.predicates[link.a].start, comparison.b.predicates[link.b].start])
}

impl Gold {
    pub(crate) fn units_at(&self, offsets: [usize; 2]) -> Option<[usize; 2]> {
        Some([self.unit_at(0, offsets[0])?, self.unit_at(1, offsets[1])?])
    }

    pub(crate) fn is_reworded(&self, link: [usize; 2]) -> bool {
        let [a, b] = [0, 1].map(|side| self.word(side, link[side]).chars().take(4).flat_map(char::to_lowercase));
        a.ne(b)
    }

    pub(crate) fn tally_offsets(&self, links: impl Iterator<Item = [usize; 2]>) -> Tally {
        let (mut judged, mut stray) = (BTreeSet::new(), 0);
        for offsets in links {
            let is_annotated = |sentences: &[Vec<[usize; 2]>; 2]| {
                (0..2).all(|side| sentences[side].iter().any(|[start, end]| (*start..*end).contains(&offsets[side])))
            };
            match self.units_at(offsets) {
                Some(link) => _ = judged.insert(link),
                None => stray += usize::from(self.judged.as_ref().is_some_and(is_annotated)),
            }
        }
        let count = |is_counted: &dyn Fn(&[usize; 2]) -> bool| match self.judged {
            Some(_) => {
                self.sure().filter(is_counted).map(|[a, _]| &self.units[0][a].chain).collect::<BTreeSet<_>>().len()
            }
            None => self.sure().filter(is_counted).count(),
        };
        let reworded = || self.sure().filter(|&link| self.is_reworded(link));
        Tally {
            judged: judged.len(),
            correct: judged.iter().filter(|link| self.links.contains_key(*link)).count(),
            wanted: count(&|_| true),
            found: count(&|link| judged.contains(link)),
            sure: self.sure().count(),
            reworded: reworded().count(),
            reworded_found: reworded().filter(|link| judged.contains(link)).count(),
            stray,
            has_chains: self.judged.is_some(),
        }
    }

    pub fn tally(&self, comparison: &Comparison) -> Tally {
        self.tally_offsets(link_offsets(comparison))
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, one| Self {
            judged: sum.judged + one.judged,
            correct: sum.correct + one.correct,
            wanted: sum.wanted + one.wanted,
            found: sum.found + one.found,
            sure: sum.sure + one.sure,
            reworded: sum.reworded + one.reworded,
            reworded_found: sum.reworded_found + one.reworded_found,
            stray: sum.stray + one.stray,
            has_chains: sum.has_chains || one.has_chains,
        })
    }
}

impl Tally {
    /// F1 is taken from precision and recall as they are printed.
    pub fn figures(&self) -> Figures {
        let (precision, recall) = (percent(self.correct, self.judged), percent(self.found, self.wanted));
        Figures {
            precision,
            recall,
            f1: one_decimal(harmonic(precision, recall)),
            reworded_recall: percent(self.reworded_found, self.reworded),
            link_f1: self.has_chains.then(|| one_decimal(harmonic(precision, percent(self.correct, self.sure)))),
            stray: self.has_chains.then(|| percent(self.stray, self.stray + self.judged)),
        }
    }

    /// Precision, recall and F1, unrounded; NaN where there is nothing to divide by.
    pub(crate) fn exact(&self) -> [f64; 3] {
        let (precision, recall) = (self.correct as f64 / self.judged as f64, self.found as f64 / self.wanted as f64);
        [precision, recall, if self.wanted == 0 { f64::NAN } else { harmonic(precision.max(0.0), recall) }]
    }
}

/// Two-sided paired t-test.
fn p_value(differences: &[f64]) -> Option<f64> {
    let count = differences.len() as f64;
    let mean = differences.iter().sum::<f64>() / count;
    let error =
        (differences.iter().map(|difference| (difference - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
    let distribution = StudentsT::new(0.0, 1.0, count - 1.0).ok()?;
    Some(if error > 0.0 { 2.0 * distribution.sf((mean / error).abs()) } else { f64::from(mean == 0.0) })
}

/// For precision, recall and F1: the paired t-test over the pairs for which both methods have that figure.
pub fn p_values(one: &[Tally], other: &[Tally]) -> [Option<f64>; 3] {
    [0, 1, 2].map(|figure| {
        p_value(
            &one.iter()
                .zip(other)
                .map(|(x, y)| x.exact()[figure] - y.exact()[figure])
                .filter(|difference| !difference.is_nan())
                .collect::<Vec<_>>(),
        )
    })
}

/// How often links of each tenth of the scores are right.
#[derive(Default)]
pub struct Reliability(BTreeMap<u32, (usize, f64, usize)>);

impl Reliability {
    pub fn add(&mut self, gold: &Gold, comparison: &Comparison) {
        for (link, units) in comparison
            .links
            .iter()
            .zip(link_offsets(comparison))
            .filter_map(|(link, offsets)| Some((link, gold.units_at(offsets)?)))
        {
            let (count, scores, correct) = self.0.entry((link.score * 10.0).min(9.0) as u32).or_default();
            (*count, *scores, *correct) =
                (*count + 1, *scores + link.score, *correct + usize::from(gold.links.contains_key(&units)));
        }
    }

    /// Each bin's lower bound, its links, their mean score, and the share of them that is right.
    pub fn rows(&self) -> Vec<(f64, usize, f64, f64)> {
        self.0
            .iter()
            .map(|(&bin, &(count, scores, correct))| {
                (f64::from(bin) / 10.0, count, scores / count as f64, correct as f64 / count as f64)
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_possible_link_counts_for_precision_but_not_for_recall() {
        let side = json!({"text": "aa bb cc dd", "tokens": [[0, 2], [3, 5], [6, 8], [9, 11]], "predicates": [0, 1, 2]});
        let gold =
            Gold::new(&json!({"a": side, "b": side, "sure": [[0, 0], [2, 2], [3, 3]], "possible": [[1, 1]]}), 1.into())
                .unwrap();
        let figures = gold.tally_offsets([[0, 0], [3, 3], [6, 0], [9, 0]].into_iter()).figures();
        assert_eq!((figures.precision, figures.recall, figures.f1), (66.7, 50.0, 57.2));
    }

    #[test]
    fn with_chains_recall_is_over_events() {
        let side = json!({"judged": [[0, 11]], "events": [[0, 2, "x", "aa"], [3, 5, "x", "bb"], [6, 8, "y", "cc"]]});
        let figures = Gold::new(&json!({"a": side, "b": side}), 1.into())
            .unwrap()
            .tally_offsets([[0, 3], [9, 9]].into_iter())
            .figures();
        assert_eq!(
            (figures.precision, figures.recall, figures.link_f1, figures.stray),
            (100.0, 50.0, Some(33.3), Some(50.0))
        );
    }

    #[test]
    fn the_t_test_matches_its_closed_form() {
        // With two degrees of freedom, p = 1 − t / √(t² + 2). Here t = 2√3.
        assert!((p_value(&[1.0, 2.0, 3.0]).unwrap() - (1.0 - (12f64 / 14.0).sqrt())).abs() < 1e-9);
        assert_eq!([p_value(&[0.0, 0.0]), p_value(&[1.0])], [Some(1.0), None]);
    }
}
