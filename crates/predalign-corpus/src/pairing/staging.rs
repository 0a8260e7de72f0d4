//! The first pass: shelves the articles, counts their words, and sorts their cards into days.

use std::path::Path;

use predalign::Aligner;
use predalign_io::{Error, Result};

use super::cards::{Card, Frequencies};
use super::found::Summary;
use super::settings::PairMethod;
use crate::dates::{self, DateOrder, OrderEvidence, Written};
use crate::input::{Article, Corpus};
use crate::spill::{Shelf, Spill};
use crate::watcher::Watcher;

/// The shard of the articles with no date, and of those whose date waits for the end of their file.
pub(super) const UNDATED: i64 = i64::MAX;
const WAITING: i64 = i64::MIN;

pub(super) struct Staged {
    pub days: Spill,
    pub articles: Shelf,
    pub frequencies: Frequencies,
    pub summary: Summary,
}

impl Staged {
    fn file(&mut self, card: Card, day: Option<i32>) -> Result<()> {
        self.summary.no_date += u64::from(day.is_none());
        self.days.add(day.map_or(UNDATED, i64::from), &Card { day, ..card })
    }
}

pub(super) fn stage(
    corpus: &Corpus,
    method: PairMethod,
    aligner: &Aligner,
    scratch: &Path,
    watcher: Watcher<'_>,
) -> Result<Staged> {
    let mut staged = Staged {
        days: Spill::new(scratch, "day"),
        articles: Shelf::new(scratch)?,
        frequencies: Frequencies::new(),
        summary: Summary::default(),
    };
    let (files, mut reader) = (corpus.files()?, corpus.reader());
    for (done, path) in files.iter().enumerate() {
        let (mut evidence, mut has_waiting) = (OrderEvidence::default(), false);
        reader.read(path, &mut |Article { document, line, progress }| {
            let number = u32::try_from(staged.summary.articles)
                .map_err(|_| Error::file(path, "the corpus has over four billion articles"))?;
            let card = Card::new(&document, number, staged.articles.put(&document)?, method, aligner);
            staged.frequencies.add(&card);
            staged.summary.articles += 1;
            staged.summary.no_source += u64::from(document.source.is_none());
            staged.summary.no_headline += u64::from(document.title.is_none());
            let written = document.date.as_deref().unwrap_or("");
            match dates::parse(written) {
                Written::Day(day) => staged.file(card, Some(day))?,
                Written::Unusable => staged.file(card, None)?,
                Written::Numeric(days) => {
                    evidence.note(days, line, written);
                    has_waiting = true;
                    staged.days.add(WAITING, &(card, days))?;
                }
            }
            watcher(
                "articles read",
                staged.summary.articles,
                progress.map(|share| (done as f64 + share) / files.len() as f64),
            )
        })?;
        if has_waiting {
            let order = corpus
                .date_order
                .map_or_else(|| evidence.order(), Ok)
                .map_err(|(line, cause)| Error::at(&path.display().to_string(), line, cause))?;
            for waiting in staged.days.read::<(Card, [Option<i32>; 2])>(WAITING)? {
                let (card, days) = waiting?;
                staged.file(card, days[usize::from(order == DateOrder::MonthFirst)])?;
            }
            staged.days.remove(WAITING)?;
        }
    }
    staged.summary.skipped = reader.skipped;
    Ok(staged)
}
