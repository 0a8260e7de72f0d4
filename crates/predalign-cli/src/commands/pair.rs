use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Options};
use predalign_corpus::Watcher;
use predalign_corpus::input::Corpus;
use predalign_corpus::pairing::{self, Found, Settings, Summary};
use predalign_io::{Error, Result, temporary};
use predalign_show::Delimited;
use predalign_show::tables::{self, Table};

use crate::console::{self, Progress};
use crate::corpus_flags::{CorpusFlags, PairMethod, PairingFlags, describe, score};
use crate::flags::{Format, OutputFlag, RunFlags};

const FORMATS: &[Format] = &[Format::Jsonl, Format::Csv, Format::Tsv];

/// Finds the articles of a corpus that report the same story
#[derive(Args)]
#[command(after_help = "Example:\n  predalign pair crawl.jsonl.gz | predalign align --pairs - --table summary")]
pub struct FindPairs {
    /// JSON, CSV, TSV, Parquet, WET, WARC, Gigaword SGML, or folders of those or of documents. - is standard input
    #[arg(value_name = "CORPUS", required = true)]
    paths: Vec<PathBuf>,
    /// How to compare articles
    #[arg(long, value_enum, default_value_t)]
    method: PairMethod,
    /// The least score of a pair [default: the method's own]
    #[arg(long, value_name = "X", value_parser = score)]
    threshold: Option<f32>,
    /// [default: jsonl]
    #[arg(long, value_parser = Format::among(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    corpus: CorpusFlags,
    #[command(flatten)]
    pairing: PairingFlags,
    #[command(flatten)]
    run: RunFlags,
}

/// Pairs a corpus, with its scratch files in a temporary folder.
pub fn find_pairs(
    corpus: &Corpus,
    settings: &Settings,
    options: Options,
    watcher: Watcher<'_>,
    emit: &mut dyn FnMut(Found) -> Result<()>,
) -> Result<Summary> {
    let (scratch, _listed) = temporary::listed(|| tempfile::Builder::new().prefix("predalign-").tempdir())
        .map_err(|error| Error::io(std::env::temp_dir(), &error))?;
    pairing::pair(corpus, settings, &Aligner::new(options)?, scratch.path(), watcher, emit)
}

impl FindPairs {
    fn find(&self, watcher: Watcher<'_>, emit: &mut dyn FnMut(Found) -> Result<()>) -> Result<Summary> {
        let (corpus, settings) =
            (self.corpus.corpus(self.paths.clone()), self.pairing.settings(self.method, self.threshold));
        find_pairs(&corpus, &settings, self.run.options(), watcher, emit)
    }

    pub fn run(self) -> Result<()> {
        let (format, mut output) = (self.output.format(self.format, FORMATS, Format::Jsonl)?, self.output.create()?);
        let mut table = (format != Format::Jsonl)
            .then(|| Delimited::new(format == Format::Csv, Table::Pairs.columns().map(|column| column.0)));
        let summary = self.find(&mut Progress::new(self.run.quiet).watcher(), &mut |found| match &mut table {
            Some(table) => table.write(
                &[tables::pair(&found.id, found.score, found.copy, [&found.a, &found.b])],
                &serde_json::Map::new(),
                &mut output,
            ),
            None => output.json(&found),
        })?;
        table.iter_mut().try_for_each(|table| table.finish(&mut output))?;
        output.finish()?;
        if !self.run.quiet {
            console::say(&describe(&summary));
        }
        Ok(())
    }
}
