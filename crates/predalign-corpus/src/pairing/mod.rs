//! Finds the articles that report one story.
//!
//! The corpus is first spilled to disk as a small card for each article, in a shard for each day, and its word counts
//! are fixed. Each day is then paired against the days before it in its window. Articles with no date are paired last,
//! through an index on disk.

mod cards;
mod company;
mod judge;
mod staging;
mod undated;
mod window;

use std::path::Path;

use predalign::{Aligner, Document};
use predalign_io::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::judge::Judge;
pub(crate) use self::judge::is_copy;
use crate::Watcher;
use crate::input::{Corpus, Skipped};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PairMethod {
    /// TF-IDF cosine of headlines, as in Roth and Frank (2012), after Wubben et al. (2009).
    Headline,
    /// The headline and the lead, by their words and by their meaning.
    #[default]
    Story,
}

#[derive(Clone, Debug, Serialize)]
pub struct Settings {
    pub method: PairMethod,
    /// The least score; by default the method's own.
    pub threshold: Option<f32>,
    /// The most days between two articles.
    pub window: u16,
    /// The most pairs that one article is in.
    pub most_pairs: u8,
    pub same_source: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { method: PairMethod::default(), threshold: None, window: 2, most_pairs: 10, same_source: false }
    }
}

/// Two articles. As JSON this is a pair record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Found {
    pub version: u32,
    pub id: Value,
    /// None for a pair that the user gave.
    pub score: Option<f64>,
    pub copy: bool,
    pub a: Document,
    pub b: Document,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub articles: u64,
    pub no_date: u64,
    pub no_source: u64,
    pub no_headline: u64,
    pub skipped: Skipped,
    pub pairs: u64,
    pub copies: u64,
    /// Articles that reached the most pairs allowed.
    pub capped: u64,
}

/// Calls `emit` with each pair, by date, and those with an undated article last. Scratch files go in `scratch`.
pub fn pair(
    corpus: &Corpus,
    settings: &Settings,
    aligner: &Aligner,
    scratch: &Path,
    watcher: Watcher<'_>,
    emit: &mut dyn FnMut(Found) -> Result<()>,
) -> Result<Summary> {
    let staging::Staged { mut days, articles, frequencies, summary } =
        staging::stage(corpus, settings.method, aligner, scratch, watcher)?;
    let mut judge = Judge::new(settings, aligner, articles, summary, emit);
    window::pair_days(&mut days, &frequencies, &mut judge, watcher)?;
    if judge.summary.no_date > 0 {
        undated::pair_undated(&mut days, &frequencies, &mut judge, scratch, watcher)?;
    }
    days.parts()?.into_iter().try_for_each(|day| days.remove(day))?;
    Ok(judge.summary)
}
