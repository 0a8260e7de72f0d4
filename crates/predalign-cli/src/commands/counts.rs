use std::path::PathBuf;

use clap::Args;
use predalign::CountsBuilder;
use predalign_io::Output;
use predalign_io::{Error, Result};

use crate::console::Progress;
use crate::corpus_flags::CorpusFlags;
use crate::usage::usage;

/// Rebuilds the corpus counts, for the distributional and argument measures, from your own corpus
#[derive(Args)]
#[command(
    after_help = "Example:\n  predalign counts gigaword/ --out my-model\n  predalign align a.txt b.txt --method mincut --model my-model"
)]
pub struct Counts {
    /// A corpus, in any layout that `pair` reads. It is read twice
    #[arg(value_name = "CORPUS", required = true)]
    paths: Vec<PathBuf>,
    /// The model folder to write counts.safetensors into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    corpus: CorpusFlags,
}

impl Counts {
    pub fn run(self) -> Result<()> {
        if self.paths.iter().any(|path| path.as_os_str() == "-" || path.exists() && !path.is_file() && !path.is_dir()) {
            return Err(usage("the corpus is read twice, so it cannot be standard input or a pipe"));
        }
        let (mut corpus, mut builder, mut progress) =
            (self.corpus.corpus(self.paths), CountsBuilder::new()?, Progress::new(self.quiet));
        let files = corpus.files()?;
        for (unit, count) in [
            ("texts counted", CountsBuilder::count_words as fn(&mut _, &str)),
            ("texts read for contexts", CountsBuilder::count_contexts),
        ] {
            let (mut reader, mut done) = (corpus.reader(), 0);
            for (at, path) in files.iter().enumerate() {
                reader.read(path, &mut |article| {
                    count(&mut builder, &article.document.text);
                    done += 1;
                    progress.update(unit, done, article.progress.map(|share| (at as f64 + share) / files.len() as f64));
                    Ok(())
                })?;
            }
            // The second pass would only repeat the first one's warnings.
            corpus.reading.warn = std::sync::Arc::new(|_| ());
        }
        let bytes = builder.finish()?;
        std::fs::create_dir_all(&self.out).map_err(|error| Error::io(&self.out, &error))?;
        let mut output = Output::create(Some(&self.out.join(CountsBuilder::FILE_NAME)))?;
        output.put(bytes)?;
        output.finish()
    }
}
