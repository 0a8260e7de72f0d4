//! The second step: one shard of pairs to one part of each table.

use std::path::{Path, PathBuf};

use predalign::{Aligner, Pair};
use predalign_io::Output;
use predalign_io::{Error, Result};
use predalign_show::tables::{self, Table};
use serde::{Deserialize, Serialize};

use super::job::{Job, Rows};
use super::plan::{self, Plan};
use super::work::{evidence_path, read_json, remove_starting, work, write_json};
use super::{parts, sightings};
use crate::pairing::Found;
use crate::spill::{line_count, read_lines};

/// Bytes of text that are aligned at once, for each thread.
const BATCH_BYTES: usize = 200_000;
/// The field that carries a pair's story to its record.
const STORY: &str = "story";
/// The tables of which a shard writes one part.
const TABLES: [Table; 5] = [Table::Pairs, Table::Links, Table::Implicit, Table::Fragments, Table::Realisations];

fn done_path(job: &Job, shard: usize) -> PathBuf {
    work(&job.out).join(format!("done-{shard:06}.json"))
}

/// A shard's last file, with what its other files must hold.
#[derive(Serialize, Deserialize)]
struct Done {
    rows: Rows,
    evidence: u64,
}

/// The rows that a shard gave, if it is done and its files are still whole.
pub(super) fn rows(job: &Job, plan: &Plan, shard: usize) -> Option<Rows> {
    let Done { rows, evidence } = read_json(&done_path(job, shard)).ok()??;
    let is_whole = TABLES.into_iter().all(|table| {
        let written = if table == Table::Pairs { Some(plan.shards[shard] as u64) } else { rows.of(table) };
        written.is_some() && parts::row_count(&parts::path(&job.out, table, shard, job.format), job.format) == written
    });
    (is_whole && line_count(&evidence_path(&job.out, shard)) == Some(evidence)).then_some(rows)
}

/// Removes all that the shards made, and leaves the plan.
pub(super) fn discard_all(out: &Path) -> Result<()> {
    remove_starting(&work(out), &["done-", "evidence-"])?;
    parts::all(out).iter().try_for_each(|path| std::fs::remove_file(path).map_err(|error| Error::io(path, &error)))
}

/// Mines one shard of a plan. Doing it twice, even at once, gives the same files. `progress` hears of each batch of pairs.
///
/// A copy is listed among the pairs, but is not aligned: all that it could show is that a text matches itself.
pub fn work_shard(
    job: &Job,
    aligner: &Aligner,
    shard: usize,
    progress: &mut dyn FnMut(usize) -> Result<()>,
) -> Result<()> {
    let stories: Vec<u32> = read_json(&plan::stories_path(&job.out, shard))?.ok_or_else(|| {
        Error::file(&job.out, format!("has no shard {shard}; is it the folder that the plan was made in?"))
    })?;
    let mut evidence = Output::create(Some(&evidence_path(&job.out, shard)))?;
    let mut sighted = 0;
    let [mut pairs, mut links, mut implicit, mut fragments, mut realisations] = [const { Vec::new() }; 5];
    let mut records = read_lines::<Found>(&plan::pairs_path(&job.out, shard))?.zip(stories).peekable();
    while records.peek().is_some() {
        let (mut batch, mut stories, mut bytes, before) = (Vec::new(), Vec::new(), 0, pairs.len());
        while let Some((found, story)) =
            records.next_if(|_| bytes < BATCH_BYTES * aligner.threads() || aligner.learns_from_input())
        {
            let found = found?;
            pairs.push(tables::pair(&found.id, found.score, found.copy, [&found.a, &found.b]));
            if !found.copy {
                bytes += found.a.text.len() + found.b.text.len();
                let mut pair = Pair::new(found.a, found.b);
                pair.id = found.id;
                pair.fields.insert(STORY.into(), story.into());
                batch.push(pair);
                stories.push(story);
            }
        }
        let results = aligner.mine_pairs(&batch, |comparison, record| {
            let (implicit, story) = (tables::implicit(&comparison, job.min_implicit_score), &comparison.fields[STORY]);
            ([tables::links(&comparison), implicit, tables::realisations(&comparison, story)], record)
        })?;
        for ((([own_links, own_implicit, own_realisations], record), story), pair) in
            results.into_iter().zip(stories).zip(&batch)
        {
            links.extend(own_links);
            implicit.extend(own_implicit);
            realisations.extend(own_realisations);
            fragments.extend(tables::fragments(&record));
            for item in sightings::of(&record, story, [&pair.a, &pair.b].map(|text| text.source.as_deref())) {
                evidence.json(&item)?;
                sighted += 1;
            }
        }
        progress(pairs.len() - before)?;
    }
    let rows = Rows {
        links: links.len() as u64,
        implicit: implicit.len() as u64,
        fragments: fragments.len() as u64,
        realisations: Some(realisations.len() as u64),
    };
    TABLES
        .into_iter()
        .zip([pairs, links, implicit, fragments, realisations])
        .try_for_each(|(table, rows)| parts::write(&job.out, job.format, table, shard, rows))?;
    evidence.finish()?;
    write_json(&done_path(job, shard), &Done { rows, evidence: sighted })
}
