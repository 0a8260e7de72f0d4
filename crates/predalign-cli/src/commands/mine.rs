use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use predalign::{Aligner, Effort, FragmentMethod, Method, OptionsBuilder};
use predalign_corpus::mining::{Job, Run, Summary, TableFormat};
use predalign_io::Result;
use predalign_read::PairFields;

use crate::console::{self, Progress};
use crate::corpus_flags::{CorpusFlags, PairMethod, PairingFlags, describe, score};
use crate::flags::{AlignFlags, Format, RunFlags, efforts, fragment_methods, methods};

/// Pairs, aligns and extracts a whole corpus into tables. The same command resumes a run that was stopped
#[derive(Args)]
#[command(
    after_help = "Examples:\n  predalign mine crawl.jsonl.gz --out mined\n  predalign mine --pairs pairs.jsonl --out mined --format jsonl"
)]
pub struct Mine {
    /// JSON, CSV, TSV, Parquet, WET, WARC, Gigaword SGML, or folders of those or of documents. - is standard input
    #[arg(value_name = "CORPUS", required_unless_present = "pairs", conflicts_with = "pairs")]
    paths: Vec<PathBuf>,
    /// Mine these pairs, in place of pairing a corpus
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// The folder for the tables pairs, links, implicit, realisations, fragments and paraphrases
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The tables' format
    #[arg(long, value_parser = Format::among(&[Format::Parquet, Format::Jsonl]), default_value = "parquet")]
    format: Format,
    /// How to compare articles
    #[arg(long, value_enum, default_value_t, value_name = "METHOD")]
    pair_method: PairMethod,
    /// The least score of a pair [default: the method's own]
    #[arg(long, value_name = "X", value_parser = score)]
    pair_threshold: Option<f32>,
    /// How to align predicates
    #[arg(long, value_parser = methods(), default_value_t, value_name = "METHOD")]
    align_method: Method,
    /// careful adds a model that reads both texts together, to find the conflicts; fast leaves it out
    #[arg(long, value_parser = efforts(), default_value_t)]
    effort: Effort,
    /// How to extract fragments
    #[arg(long, value_parser = fragment_methods(), default_value_t, value_name = "METHOD")]
    fragment_method: FragmentMethod,
    /// Keep only the implicit arguments that are this likely to be unsaid and rightly filled. 0.8 keeps the sure ones
    #[arg(long, value_name = "X", value_parser = score)]
    min_implicit_score: Option<f32>,
    /// The most pairs in a shard, which is the unit of resuming and one file of each table
    #[arg(long, value_name = "N", default_value_t = Mine::SHARD_PAIRS, value_parser = clap::value_parser!(u32).range(1..))]
    shard_pairs: u32,
    /// Words of analysed articles to keep for their later pairs, at about 1 kB each. Best above the words in a date window
    #[arg(long, value_name = "N", default_value_t = Mine::CACHE_WORDS)]
    cache_words: usize,
    /// With --pairs: the field or column with the first text [default: a]
    #[arg(long, value_name = "NAME", requires = "pairs")]
    a_field: Option<String>,
    /// With --pairs: the field or column with the second text [default: b]
    #[arg(long, value_name = "NAME", requires = "pairs")]
    b_field: Option<String>,
    #[command(flatten)]
    corpus: CorpusFlags,
    #[command(flatten)]
    pairing: PairingFlags,
    #[command(flatten)]
    flags: AlignFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub fn describe_run(summary: &Summary) -> String {
    let Summary { corpus, stories, rows, paraphrases } = summary;
    let realisations = rows.realisations.map(|count| format!("{count} realisations, ")).unwrap_or_default();
    let tables = format!(
        "{} links, {} implicit arguments, {realisations}{} fragments, {paraphrases} paraphrases",
        rows.links, rows.implicit, rows.fragments
    );
    format!(
        "{}\n{stories} stories{}: {tables}",
        describe(corpus),
        if corpus.copies > 0 { ", with the copies listed but not aligned" } else { "" }
    )
}

/// Asks for all that the tables are made of.
pub fn for_mining(builder: OptionsBuilder) -> OptionsBuilder {
    builder.patterns(true).realisations(true)
}

impl Mine {
    pub const SHARD_PAIRS: u32 = 2000;
    pub const CACHE_WORDS: usize = 250_000;

    pub fn job(&self) -> Result<Job> {
        let builder =
            self.run.builder().effort(self.effort).method(self.align_method).fragment_method(self.fragment_method);
        let options = self.flags.options(for_mining(builder).cache_words(self.cache_words))?;
        let corpus = self.corpus.corpus(self.pairs.iter().chain(&self.paths).cloned().collect());
        Ok(Job {
            out: self.out.clone(),
            format: if self.format == Format::Jsonl { TableFormat::Jsonl } else { TableFormat::Parquet },
            own_pairs: self.pairs.as_ref().map(|_| PairFields {
                a: self.a_field.clone(),
                b: self.b_field.clone(),
                id: corpus.fields.id.clone(),
                keep: Vec::new(),
            }),
            pairing: self.pairing.settings(self.pair_method, self.pair_threshold),
            shard_pairs: self.shard_pairs as usize,
            min_implicit_score: self.min_implicit_score,
            corpus,
            options,
        })
    }

    pub fn run(self) -> Result<()> {
        let (job, started) = (self.job()?, Instant::now());
        let aligner = Aligner::new(job.options.clone())?;
        let summary = Run::open(job)?.mine(&aligner, &mut Progress::new(self.run.quiet).watcher())?;
        if !self.run.quiet {
            console::say(&format!(
                "{}\nwritten to {}; this run took {:.0} s",
                describe_run(&summary),
                self.out.display(),
                started.elapsed().as_secs_f64()
            ));
        }
        Ok(())
    }
}
