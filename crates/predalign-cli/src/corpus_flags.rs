//! The flags of the commands that read a corpus, and their closing summary.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use predalign_corpus::input::Corpus;
use predalign_corpus::pairing::{self, Settings, Summary};

use crate::flags::{DocumentFieldFlags, ReadFlags};

#[derive(Clone, Copy, ValueEnum)]
enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Args)]
pub struct CorpusFlags {
    /// The order in dates such as 1/2/18 [default: as each file's other dates show]
    #[arg(long, value_name = "ORDER", help_heading = "Reading")]
    date_order: Option<DateOrder>,
    /// Read every type of Gigaword document, and not only type="story"
    #[arg(long, help_heading = "Reading")]
    all_types: bool,
    #[command(flatten)]
    fields: DocumentFieldFlags,
    #[command(flatten)]
    read: ReadFlags,
}

impl CorpusFlags {
    pub fn corpus(&self, paths: Vec<PathBuf>) -> Corpus {
        let date_order = self.date_order.map(|order| {
            [predalign_corpus::DateOrder::DayFirst, predalign_corpus::DateOrder::MonthFirst][order as usize]
        });
        Corpus {
            paths,
            fields: self.fields.names(),
            reading: self.read.reading(),
            skip_invalid: self.read.skip_invalid,
            date_order,
            all_types: self.all_types,
        }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum PairMethod {
    /// TF-IDF cosine of headlines, as in Roth and Frank (2012)
    Headline,
    /// The headline and the lead, by their words and their meaning
    #[default]
    Story,
}

pub fn score(text: &str) -> Result<f32, String> {
    text.parse().ok().filter(|score| (0.0..=1.0).contains(score)).ok_or_else(|| "expected a number from 0 to 1".into())
}

#[derive(Args)]
#[command(next_help_heading = "Pairing")]
pub struct PairingFlags {
    /// The most days between two articles
    #[arg(long, value_name = "DAYS", default_value_t = Settings::default().window)]
    window: u16,
    /// The most pairs that one article is in. Its best are kept
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..), default_value_t = Settings::default().most_pairs)]
    max_pairs: u8,
    /// Also pair articles from one outlet
    #[arg(long)]
    same_source: bool,
}

impl PairingFlags {
    pub fn settings(&self, method: PairMethod, threshold: Option<f32>) -> Settings {
        let method = [pairing::PairMethod::Headline, pairing::PairMethod::Story][method as usize];
        Settings { method, threshold, window: self.window, most_pairs: self.max_pairs, same_source: self.same_source }
    }
}

/// What pairing did, and everything that it passed over.
pub fn describe(summary: &Summary) -> String {
    let notes = [
        (summary.copies, "pairs that are copies of one article"),
        (summary.no_date, "articles with no usable date, held to a stricter threshold"),
        (summary.no_source, "articles with no source, held to a stricter threshold"),
        (summary.no_headline, "articles with no headline"),
        (summary.capped, "articles that reached the cap of --max-pairs"),
        (summary.skipped.invalid, "invalid records skipped"),
        (summary.skipped.not_stories, "Gigaword documents left out as not stories (--all-types reads them)"),
    ];
    let notes = notes.iter().filter(|(count, _)| *count > 0).map(|(count, note)| format!("\n{note}: {count}"));
    format!("{} articles, {} pairs{}", summary.articles, summary.pairs, notes.collect::<String>())
}
