//! Records as flat rows, for CSV, TSV and the tables of `mine`.

mod alignments;
mod columns;
mod figures;
mod implicit;
mod judged;
mod realisations;
mod row;

pub use alignments::{conflicts, events, fragments, links, pair, summary};
pub use columns::{Table, Type};
pub use figures::{FIGURE_COLUMNS, figures};
pub use implicit::implicit;
pub use judged::{SENTENCE_COLUMNS, VERDICT_COLUMNS, sentences, survey_sentences, survey_verdicts, verdicts};
pub use realisations::realisations;
pub use row::Row;
