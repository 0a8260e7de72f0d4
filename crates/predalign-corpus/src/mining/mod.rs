//! Pairs, aligns and extracts a whole corpus into a folder of tables, so that any run can be resumed.
//!
//! A run has three steps. The plan divides the pairs into shards. Each shard then becomes one part of each table, in
//! any order and in any process. Last, the shards' paraphrases are added up. Every file appears whole or not at all,
//! and a step is done when its last file is there.

mod folder;
mod paraphrases;
mod parts;
mod plan;
mod shard;

use std::path::PathBuf;

use predalign::{Aligner, Options};
use predalign_io::Result;
use predalign_io::read::PairFields;
use serde::{Deserialize, Serialize};

use self::folder::Folder;
pub use self::folder::stored_pairs;
use self::plan::Plan;
pub use self::shard::work_shard;
use crate::input::Corpus;
use crate::{Watcher, pairing};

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
    pub options: Options,
}

/// The rows that shards gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub links: u64,
    pub implicit: u64,
    pub fragments: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub corpus: pairing::Summary,
    pub stories: u64,
    pub rows: Rows,
    pub paraphrases: u64,
}

/// A run that holds its folder.
pub struct Run {
    job: Job,
    folder: Folder,
}

impl Run {
    /// Refuses a folder that another run holds, or that was made from other input or options.
    pub fn open(mut job: Job) -> Result<Self> {
        let folder = Folder::open(&mut job)?;
        Ok(Self { job, folder })
    }

    /// Pairs the corpus unless that is done, and lists the shards that are still to do.
    pub fn plan(&self, aligner: &Aligner, watcher: Watcher<'_>) -> Result<Vec<usize>> {
        if self.folder.summary()?.is_some() {
            return Ok(Vec::new());
        }
        let plan = Plan::read(&self.job.out)?.map_or_else(|| Plan::make(&self.job, aligner, watcher), Ok)?;
        Ok((0..plan.shards.len()).filter(|&shard| !shard::is_done(&self.job, shard)).collect())
    }

    /// Adds up the paraphrases once every shard is done, and clears the work files away.
    pub fn finish(&self, watcher: Watcher<'_>) -> Result<Summary> {
        let summary = match self.folder.summary()? {
            Some(summary) => summary,
            None => {
                let plan = Plan::read(&self.job.out)?
                    .ok_or_else(|| predalign_io::Error::file(&self.job.out, "has no plan yet"))?;
                let mut rows = Rows::default();
                for shard in 0..plan.shards.len() {
                    let done = shard::rows(&self.job, shard)?;
                    rows = Rows {
                        links: rows.links + done.links,
                        implicit: rows.implicit + done.implicit,
                        fragments: rows.fragments + done.fragments,
                    };
                }
                let paraphrases = paraphrases::merge(&self.job, plan.shards.len(), watcher)?;
                self.folder.complete(Summary { corpus: plan.corpus, stories: plan.stories, rows, paraphrases })?
            }
        };
        self.folder.clear_work().map(|()| summary)
    }

    /// All three steps, in this process.
    pub fn mine(&self, aligner: &Aligner, watcher: Watcher<'_>) -> Result<Summary> {
        let pending = self.plan(aligner, watcher)?;
        let total: usize =
            Plan::read(&self.job.out)?.map_or(0, |plan| pending.iter().map(|&shard| plan.shards[shard]).sum());
        let mut done = 0;
        for shard in pending {
            work_shard(&self.job, aligner, shard, &mut |pairs| {
                done += pairs;
                watcher("pairs mined", done as u64, Some(done as f64 / total.max(1) as f64))
            })?;
        }
        self.finish(watcher)
    }
}
