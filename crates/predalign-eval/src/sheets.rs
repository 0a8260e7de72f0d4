//! The evaluation of fragments by raters, and corpus statistics: sections 3 and 5 of Regneri, Wang and Pinkal (2014).

use std::collections::BTreeSet;

use predalign::{lower_words, named};
use serde::Serialize;

named! {
    /// A rater's verdict on a pair of fragments.
    pub enum Label {
        /// Either can replace the other.
        Paraphrase = "paraphrase",
        /// The first entails the second, and says more.
        Containment = "containment",
        /// The second entails the first, and says more.
        BackwardsContainment = "backwards-containment",
        /// They share a core.
        Related = "related",
        /// They share almost nothing.
        Unrelated = "unrelated",
        /// One of them is unreadable.
        #[default]
        Invalid = "invalid",
    }
}

/// The label that stands: the first two raters' if they agree, and else the third's.
pub fn settle(labels: &[Option<Label>]) -> Option<Label> {
    match *labels {
        [only] => only,
        [first, second, ..] if first == second => first,
        [_, _, third, ..] => third,
        _ => None,
    }
}

/// Shares from 0 to 1, as the paper gives them.
#[derive(Debug, PartialEq, Serialize)]
pub struct SheetFigures {
    pub labelled: usize,
    pub precision: f64,
    pub relaxed_precision: f64,
    pub productivity: f64,
    pub precision_by_productivity: f64,
    pub relaxed_by_productivity: f64,
    pub entailments: f64,
    pub invalid: usize,
    /// Relaxed precision where `invalid` fails too, as in the 89% of the paper's section 5.3.
    pub relaxed_without_invalid: f64,
}

impl SheetFigures {
    /// `productivity` is all fragments over all sentence pairs. As in the paper's formula, only `unrelated` fails relaxed
    /// precision.
    pub fn new(labels: &[Label], productivity: f64) -> Self {
        let count = |wanted: &[Label]| labels.iter().filter(|label| wanted.contains(label)).count();
        let share = |wanted: &[Label]| count(wanted) as f64 / labels.len().max(1) as f64;
        let (precision, relaxed_precision) = (share(&[Label::Paraphrase]), 1.0 - share(&[Label::Unrelated]));
        Self {
            labelled: labels.len(),
            precision,
            relaxed_precision,
            productivity,
            precision_by_productivity: precision * productivity,
            relaxed_by_productivity: relaxed_precision * productivity,
            entailments: share(&[Label::Paraphrase, Label::Containment, Label::BackwardsContainment]),
            invalid: count(&[Label::Invalid]),
            relaxed_without_invalid: 1.0 - share(&[Label::Unrelated, Label::Invalid]),
        }
    }
}

/// The columns of the paper's Table 1 that can be counted.
#[derive(Debug, Default)]
pub struct CorpusStatistics {
    pub pairs: usize,
    words: usize,
    dice: f64,
}

impl CorpusStatistics {
    pub fn add(&mut self, a: &str, b: &str) {
        let [ours, theirs] = [a, b].map(|text| lower_words(text).inspect(|_| self.words += 1).collect::<BTreeSet<_>>());
        self.pairs += 1;
        self.dice += 2.0 * ours.intersection(&theirs).count() as f64 / (ours.len() + theirs.len()).max(1) as f64;
    }

    pub fn words_per_sentence(&self) -> f64 {
        self.words as f64 / (2 * self.pairs).max(1) as f64
    }

    pub fn dice(&self) -> f64 {
        self.dice / self.pairs.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::Label::*;
    use super::*;

    #[test]
    fn the_third_rater_counts_only_where_two_disagree() {
        assert_eq!(settle(&[Some(Related), Some(Related), Some(Invalid)]), Some(Related));
        assert_eq!(settle(&[Some(Related), Some(Paraphrase), Some(Containment)]), Some(Containment));
        assert_eq!(settle(&[Some(Related), Some(Paraphrase)]), None);
    }

    #[test]
    fn figures_follow_section_5_2() {
        let figures = SheetFigures::new(&[Paraphrase, Containment, Related, Unrelated], 2.0);
        assert_eq!(
            [figures.precision, figures.relaxed_precision, figures.entailments, figures.relaxed_by_productivity],
            [0.25, 0.75, 0.5, 1.5]
        );
    }

    #[test]
    fn the_paper_s_own_counts_give_its_figure_only_without_the_invalid_pairs() {
        let counts = [
            (Paraphrase, 201),
            (Containment, 148),
            (BackwardsContainment, 170),
            (Related, 196),
            (Unrelated, 81),
            (Invalid, 5),
        ];
        let labels: Vec<_> = counts.into_iter().flat_map(|(label, count)| vec![label; count]).collect();
        let figures = SheetFigures::new(&labels, 1.0);
        let shares =
            [figures.precision, figures.entailments, figures.relaxed_without_invalid, figures.relaxed_precision];
        assert_eq!(shares.map(|share| (100.0 * share).round()), [25.0, 65.0, 89.0, 90.0]);
    }

    #[test]
    fn dice_is_over_distinct_words() {
        let mut statistics = CorpusStatistics::default();
        statistics.add("The cat saw the dog.", "A cat ran");
        assert_eq!((statistics.words_per_sentence(), statistics.dice()), (4.0, 2.0 / 7.0));
    }
}
