//! The evaluations of both papers, for `predalign eval` and `predalign tune`. Not part of the stable interface.

mod agreement;
mod errors;
mod gold;
mod scores;
mod sheets;
mod tune;

pub use agreement::{Agreement, GoldStatistics, kappa};
pub use errors::{Mistake, mistakes};
pub use gold::Gold;
pub use scores::{Figures, Reliability, Tally, p_values};
pub use sheets::{CorpusStatistics, Label, SheetFigures, settle};
pub use tune::{Tuning, tune};

/// A percentage to one decimal; 0 of nothing is 0.
fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { one_decimal(100.0 * part as f64 / whole as f64) }
}

/// Rounds as printing does, which decides halves by the exact value.
fn one_decimal(value: f64) -> f64 {
    format!("{value:.1}").parse().unwrap_or(value)
}
