//! What a run is asked to do, and what it reports.

use std::path::PathBuf;

use predalign::Options;
use predalign_read::PairFields;
use predalign_show::tables::Table;
use serde::{Deserialize, Serialize};

use crate::input::Corpus;
use crate::pairing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TableFormat {
    Parquet,
    Jsonl,
}

/// Everything that decides a run's rows.
#[derive(Clone)]
pub struct Job {
    pub out: PathBuf,
    pub format: TableFormat,
    pub corpus: Corpus,
    /// If set, the corpus's files hold the user's own pairs, with these fields.
    pub own_pairs: Option<PairFields>,
    pub pairing: pairing::Settings,
    /// The most pairs in a shard.
    pub shard_pairs: usize,
    /// If set, `implicit` has only the arguments whose antecedent has such a score.
    pub min_implicit_score: Option<f32>,
    pub options: Options,
}

/// The rows that shards gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub links: u64,
    pub implicit: u64,
    pub fragments: u64,
    /// None where a release without this table made them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub realisations: Option<u64>,
}

impl Rows {
    /// None for a table that they do not count.
    pub(super) fn of(&self, table: Table) -> Option<u64> {
        match table {
            Table::Links => Some(self.links),
            Table::Implicit => Some(self.implicit),
            Table::Fragments => Some(self.fragments),
            Table::Realisations => self.realisations,
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub corpus: pairing::Summary,
    pub stories: u64,
    pub rows: Rows,
    pub paraphrases: u64,
}

impl Summary {
    /// None for a table that its folder does not have.
    pub(super) fn rows_of(&self, table: Table) -> Option<u64> {
        match table {
            Table::Pairs => Some(self.corpus.pairs),
            Table::Paraphrases => Some(self.paraphrases),
            _ => self.rows.of(table),
        }
    }
}
