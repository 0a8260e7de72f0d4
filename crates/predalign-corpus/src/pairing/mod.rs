//! Finds the articles that report one story.
//!
//! The corpus is first spilled to disk as a small card for each article, in a shard for each day, and its word counts
//! are fixed. Each day is then paired against the days before it in its window. Articles with no date are paired last,
//! through an index on disk.

mod cards;
mod company;
mod found;
mod judge;
mod meanings;
mod settings;
mod staging;
mod undated;
mod window;

use std::path::Path;

use predalign::Aligner;
use predalign_io::Result;

pub use self::found::{Found, Summary};
use self::judge::Judge;
pub(crate) use self::judge::is_copy;
use self::meanings::Meanings;
pub use self::settings::{PairMethod, Settings};
use crate::input::Corpus;
use crate::watcher::Watcher;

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
    let meanings = if summary.no_date > 0 {
        Meanings::kept(aligner, summary.articles, scratch)?
    } else {
        Meanings::passing(aligner)
    };
    let mut judge = Judge::new(settings, meanings, articles, summary, emit);
    window::pair_days(&mut days, &frequencies, &mut judge, watcher)?;
    if judge.summary.no_date > 0 {
        undated::pair_undated(&mut days, &frequencies, &mut judge, scratch, watcher)?;
    }
    days.parts()?.into_iter().try_for_each(|day| days.remove(day))?;
    Ok(judge.summary)
}
