//! Pairs, aligns and extracts a whole corpus into a folder of tables, so that any run can be resumed.
//!
//! A run has three steps. The plan divides the pairs into shards. Each shard then becomes one part of each table, in
//! any order and in any process. Last, the shards' paraphrases are added up. Every file appears whole or not at all,
//! and a step is done when its last file is there.

mod folder;
mod job;
mod manifest;
mod models;
mod paraphrases;
mod parts;
mod plan;
mod shard;
mod sightings;
mod stored;
mod work;

use predalign::Aligner;
use predalign_io::{Error, Result};

use self::folder::Folder;
pub use self::job::{Job, Rows, Summary, TableFormat};
use self::plan::Plan;
pub use self::shard::work_shard;
pub use self::stored::{stored_pairs, stored_realisations};
use crate::watcher::Watcher;

/// A run that holds its folder.
pub struct Run {
    job: Job,
    folder: Folder,
}

impl Run {
    /// Refuses a folder that another run holds, that was made from other input or options, or that was finished and
    /// has since lost rows. In an unfinished one, whatever is lost is made again.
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
        Ok((0..plan.shards.len()).filter(|&shard| shard::rows(&self.job, &plan, shard).is_none()).collect())
    }

    /// Adds up the paraphrases once every shard is done, and clears the work files away.
    pub fn finish(&self, watcher: Watcher<'_>) -> Result<Summary> {
        let summary = match self.folder.summary()? {
            Some(summary) => summary,
            None => {
                let plan = Plan::read(&self.job.out)?.ok_or_else(|| Error::file(&self.job.out, "has no plan yet"))?;
                let mut rows = Rows::default();
                for shard in 0..plan.shards.len() {
                    let done = shard::rows(&self.job, &plan, shard).ok_or_else(|| {
                        Error::file(&self.job.out, format!("shard {shard} is not done; run the same command again"))
                    })?;
                    rows = Rows {
                        links: rows.links + done.links,
                        implicit: rows.implicit + done.implicit,
                        fragments: rows.fragments + done.fragments,
                        realisations: Some(rows.realisations.unwrap_or(0) + done.realisations.unwrap_or(0)),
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
