//! Learns when a writer leaves an argument out, from the table `realisations` (Roth and Frank 2012, section 3.3).

mod experiment;
mod regression;
mod rows;

pub use experiment::{Experiment, Outcome};
pub use rows::{RealisationRow, Realisations};
