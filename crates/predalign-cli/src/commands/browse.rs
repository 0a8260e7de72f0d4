use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Method, Pair};
use predalign_corpus::mining::stored_pairs;
use predalign_io::Result;
use predalign_read::Reading;
use predalign_show::Report;

use crate::console::{self, Progress};
use crate::flags::{AlignFlags, Format, OutputFlag, RunFlags, methods};
use crate::stream::{Batcher, batch_bytes};

/// Makes an HTML report, with an index, of the best pairs in a folder from `mine`
#[derive(Args)]
#[command(after_help = "Example:\n  predalign browse mined --match ferry --output ferry.html")]
pub struct Browse {
    /// A finished folder from `predalign mine`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The most pairs on the page. Two articles take about 0.3 MB
    #[arg(long, value_name = "N", default_value_t = 100)]
    limit: usize,
    /// Only pairs with this in a headline, an outlet, a date or a text, in any letter case
    #[arg(long = "match", value_name = "TEXT")]
    wanted: Option<String>,
    /// How to align the pairs, which are aligned anew for the page
    #[arg(long, value_parser = methods(), default_value_t)]
    method: Method,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    flags: AlignFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Browse {
    /// Names the folder, but not the path to it, since the page may be passed on.
    fn title(&self) -> String {
        let folder = self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone());
        let matching = self.wanted.as_ref().map(|wanted| format!(" that match “{wanted}”")).unwrap_or_default();
        format!("Pairs of articles in “{}”{matching}", folder.file_name().unwrap_or_default().display())
    }

    pub fn run(self) -> Result<()> {
        self.output.format_by_name(&[Format::Html], Format::Html)?;
        let wanted = self.wanted.as_deref().unwrap_or("").to_lowercase();
        let (mut best, mut count) = (Vec::<(f64, Pair)>::new(), 0);
        stored_pairs(&self.folder, &Reading::default(), &mut |pair, score, is_copy| {
            let fields = [&pair.a, &pair.b]
                .into_iter()
                .flat_map(|side| [&side.title, &side.source, &side.date].into_iter().flatten().chain([&side.text]));
            if !is_copy && fields.into_iter().any(|field| field.to_lowercase().contains(&wanted)) {
                let score = score.unwrap_or(0.0);
                best.insert(best.partition_point(|(other, _)| *other >= score), (score, pair));
                best.truncate(self.limit);
                count += 1;
            }
        })?;
        let note =
            format!("The best {} of {count} pairs, copies aside. --limit and --match choose others.", best.len());
        let options = self.flags.options(self.run.builder().method(self.method))?;
        let mut report = Report::new()?;
        report.introduce(&self.title(), &note);
        let (aligner, mut output, total) = (Aligner::new(options)?, self.output.create()?, best.len());
        output.put(report.start())?;
        let mut progress = Progress::new(self.run.quiet);
        let mut batcher = Batcher::new(batch_bytes(&aligner), |pairs: &[Pair]| {
            super::align::report_pairs(&aligner, pairs, &mut report, &mut output)
        });
        for (_, pair) in best {
            let bytes = pair.a.text.len() + pair.b.text.len();
            batcher.push(pair, bytes)?;
            progress.update("pairs", batcher.done, Some(batcher.done as f64 / total as f64));
        }
        batcher.flush()?;
        drop(progress);
        output.put(report.end()?)?;
        if total < count && !self.run.quiet {
            console::say(&note);
        }
        output.finish()
    }
}
