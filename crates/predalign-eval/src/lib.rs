//! The evaluations of both papers, for `predalign eval` and `predalign tune`, and the training exports.
//!
//! This crate is not part of the stable interface.

mod agreement;
mod errors;
pub mod exports;
mod gold;
pub mod omissions;
mod rounding;
mod scores;
mod sheets;
mod tune;

pub use agreement::{Agreement, GoldStatistics, kappa};
pub use errors::{Mistake, mistakes};
pub use gold::Gold;
pub use scores::{Figures, Reliability, Tally, p_values};
pub use sheets::{CorpusStatistics, Label, SheetFigures, settle};
pub use tune::{Tuning, tune};
