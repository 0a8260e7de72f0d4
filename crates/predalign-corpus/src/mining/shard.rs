//! The second step: one shard of pairs to one part of each table.

use std::path::PathBuf;

use predalign::{Aligner, Pair};
use predalign_io::write::{Output, tables};
use predalign_io::{Error, Result};

use super::job::{Job, Rows};
use super::work::{evidence_path, read_json, work, write_json};
use super::{paraphrases, parts, plan};
use crate::pairing::Found;
use crate::spill::read_lines;

/// Bytes of text that are aligned at once, for each thread.
const BATCH_BYTES: usize = 200_000;

fn done_path(job: &Job, shard: usize) -> PathBuf {
    work(&job.out).join(format!("done-{shard:06}.json"))
}

pub(super) fn is_done(job: &Job, shard: usize) -> bool {
    done_path(job, shard).exists()
        && parts::TABLES[..4].iter().all(|(name, _)| parts::path(&job.out, name, shard, job.format).exists())
}

pub(super) fn rows(job: &Job, shard: usize) -> Result<Rows> {
    read_json(&done_path(job, shard))?
        .ok_or_else(|| Error::file(&job.out, format!("shard {shard} is not done; run the same command again")))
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
    let [mut pairs, mut links, mut implicit, mut fragments] = [const { Vec::new() }; 4];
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
                batch.push(pair);
                stories.push(story);
            }
        }
        let results = aligner.mine_pairs(&batch, |comparison, record| {
            (tables::links(&comparison), tables::implicit(&comparison), record)
        })?;
        for ((own_links, own_implicit, record), story) in results.into_iter().zip(stories) {
            links.extend(own_links);
            implicit.extend(own_implicit);
            fragments.extend(tables::fragments(&record));
            paraphrases::evidence(&record, story).iter().try_for_each(|item| evidence.json(item))?;
        }
        progress(pairs.len() - before)?;
    }
    let rows = Rows { links: links.len() as u64, implicit: implicit.len() as u64, fragments: fragments.len() as u64 };
    [pairs, links, implicit, fragments]
        .into_iter()
        .enumerate()
        .try_for_each(|(table, rows)| parts::write(&job.out, job.format, table, shard, rows))?;
    evidence.finish()?;
    write_json(&done_path(job, shard), &rows)
}
