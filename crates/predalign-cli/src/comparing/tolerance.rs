//! The settings of the gate that only `check` has.

use std::ops::RangeInclusive;

use clap::Args;

#[derive(Args, Clone, Copy, Default)]
pub struct Tolerance {
    /// Exit with status 3 if a sentence has less support than this, from 0 to 1
    #[arg(long, value_name = "P", value_parser = |text: &str| within(text, 0.0..=1.0))]
    pub(super) min_support: Option<f64>,
    /// With --pairs, exit with status 3 only if more than this percentage of the pairs fail
    #[arg(long, value_name = "PERCENT", requires = "pairs", conflicts_with = "texts")]
    #[arg(value_parser = |text: &str| within(text.trim_end_matches('%'), 0.0..=100.0))]
    pub(super) allow_failing: Option<f64>,
}

fn within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

impl Tolerance {
    /// Whether so many failing pairs among so many are allowed.
    pub(super) fn allows(&self, failing: usize, all: usize) -> bool {
        100.0 * failing as f64 <= self.allow_failing.unwrap_or(0.0) * all as f64 + 1e-9
    }

    /// "2 of 40 pairs fail (5%), and --allow-failing is 10".
    pub(super) fn describe_share(&self, failing: usize, all: usize) -> Option<String> {
        let share = (1000.0 * failing as f64 / all as f64).round() / 10.0;
        self.allow_failing
            .map(|most| format!("{failing} of {all} pairs fail ({share}%), and --allow-failing is {most}"))
    }
}
