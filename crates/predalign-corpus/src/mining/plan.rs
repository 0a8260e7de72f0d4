//! The first step: the pairs, in shards, and the story that each belongs to.

use std::path::{Path, PathBuf};

use predalign::{Aligner, RECORD_VERSION};
use predalign_io::Output;
use predalign_io::Result;
use predalign_read::{Pairs, Source};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::job::Job;
use super::work::{WORK_FILES, read_json, remove_starting, work, write_json};
use crate::pairing::{self, Found, is_copy};
use crate::spill::line_count;
use crate::watcher::Watcher;

/// A shard also ends at this much text, so that its rows fit in memory.
const SHARD_BYTES: usize = 3_000_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    /// How many pairs each shard has.
    pub shards: Vec<usize>,
    pub corpus: pairing::Summary,
    pub stories: u64,
}

pub(super) fn pairs_path(out: &Path, shard: usize) -> PathBuf {
    work(out).join(format!("pairs-{shard:06}.jsonl"))
}

/// The story of each of a shard's pairs.
pub(super) fn stories_path(out: &Path, shard: usize) -> PathBuf {
    work(out).join(format!("pairs-{shard:06}.stories.json"))
}

/// Groups of articles that pairs join. An article is known by a hash of its text.
#[derive(Default)]
struct Stories {
    articles: FxHashMap<u64, u32>,
    parents: Vec<u32>,
    /// One article of each pair.
    of_pairs: Vec<u32>,
}

impl Stories {
    fn root(&mut self, mut article: u32) -> u32 {
        while self.parents[article as usize] != article {
            self.parents[article as usize] = self.parents[self.parents[article as usize] as usize];
            article = self.parents[article as usize];
        }
        article
    }

    fn join(&mut self, pair: &Found) {
        let [a, b] = [&pair.a, &pair.b].map(|document| {
            let next = self.parents.len() as u32;
            let article = *self.articles.entry(xxh3_64(document.text.as_bytes())).or_insert(next);
            self.parents.extend((article == next).then_some(next));
            self.root(article)
        });
        self.parents[a.max(b) as usize] = a.min(b);
        self.of_pairs.push(a);
    }
}

fn own_pairs(
    job: &Job,
    fields: &predalign_read::PairFields,
    watcher: Watcher<'_>,
    emit: &mut dyn FnMut(Found) -> Result<()>,
) -> Result<pairing::Summary> {
    let (mut summary, mut reader) = (pairing::Summary::default(), job.corpus.reader());
    let mut has_parses = false;
    for path in job.corpus.files()? {
        let mut pairs = Pairs::new(Source::open(&path, &job.corpus.reading)?, fields.clone())?;
        while let Some(record) = pairs.next() {
            let Some(pair) = reader.valid(record)? else { continue };
            if (pair.a.parse.is_some() || pair.b.parse.is_some()) && !std::mem::replace(&mut has_parses, true) {
                let place = format!("{}:{}", pairs.rows.source.name, pairs.line);
                (job.corpus.reading.warn)(&format!(
                    "{place}: mine takes only the words of a parse, and analyses them itself"
                ));
            }
            // Two sentences may differ in one word and still be worth mining, so only articles count as copies.
            let copy = pair.a.text.len().min(pair.b.text.len()) > 600 && is_copy(&pair.a.text, &pair.b.text)
                || pair.a.text == pair.b.text;
            (summary.pairs, summary.copies) = (summary.pairs + 1, summary.copies + u64::from(copy));
            emit(Found { version: RECORD_VERSION, id: pair.id, score: None, copy, a: pair.a, b: pair.b })?;
            watcher("pairs read", summary.pairs, pairs.rows.source.progress())?;
        }
    }
    Ok(pairing::Summary { skipped: reader.skipped, ..summary })
}

impl Plan {
    pub fn path(out: &Path) -> PathBuf {
        work(out).join("plan.json")
    }

    pub fn read(out: &Path) -> Result<Option<Self>> {
        read_json(&Self::path(out))
    }

    /// Whether there is a plan, and each of its shards still has all its pairs.
    pub fn is_whole(out: &Path) -> bool {
        let has_all = |(shard, &count): (usize, &usize)| {
            line_count(&pairs_path(out, shard)) == Some(count as u64)
                && matches!(read_json::<Vec<u32>>(&stories_path(out, shard)), Ok(Some(stories)) if stories.len() == count)
        };
        matches!(Self::read(out), Ok(Some(plan)) if plan.shards.iter().enumerate().all(has_all))
    }

    pub fn discard(out: &Path) -> Result<()> {
        remove_starting(&work(out), &WORK_FILES)
    }

    pub fn make(job: &Job, aligner: &Aligner, watcher: Watcher<'_>) -> Result<Self> {
        let (mut shards, mut bytes, mut stories) = (vec![0], 0, Stories::default());
        let mut output = Output::create(Some(&pairs_path(&job.out, 0)))?;
        let mut emit = |pair: Found| {
            if shards.last() >= Some(&job.shard_pairs) || bytes >= SHARD_BYTES {
                std::mem::replace(&mut output, Output::create(Some(&pairs_path(&job.out, shards.len())))?).finish()?;
                shards.push(0);
                bytes = 0;
            }
            shards.last_mut().into_iter().for_each(|count| *count += 1);
            bytes += pair.a.text.len() + pair.b.text.len();
            stories.join(&pair);
            output.json(&pair)
        };
        let mut corpus = match &job.own_pairs {
            Some(fields) => own_pairs(job, fields, watcher, &mut emit)?,
            None => pairing::pair(&job.corpus, &job.pairing, aligner, &work(&job.out), watcher, &mut emit)?,
        };
        output.finish()?;
        corpus.articles = corpus.articles.max(stories.parents.len() as u64);
        let mut of_pairs = std::mem::take(&mut stories.of_pairs).into_iter();
        for (shard, &count) in shards.iter().enumerate() {
            write_json(
                &stories_path(&job.out, shard),
                &of_pairs.by_ref().take(count).map(|article| stories.root(article)).collect::<Vec<_>>(),
            )?;
        }
        let plan = Self {
            shards,
            corpus,
            stories: (0..).zip(&stories.parents).filter(|(article, parent)| article == *parent).count() as u64,
        };
        write_json(&Self::path(&job.out), &plan).map(|()| plan)
    }
}
