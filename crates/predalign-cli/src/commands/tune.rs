use std::path::PathBuf;

use clap::Args;
use predalign::{Aligner, Method};
use predalign_eval::{Figures, tune};
use predalign_io::{Error, Result};

use crate::console::{self, Progress};
use crate::flags::{OutputFlag, RunFlags, one_of};
use crate::gold::GoldFlags;

fn step(text: &str) -> std::result::Result<f32, String> {
    text.parse()
        .ok()
        .filter(|step| (0.05..=5.0).contains(step))
        .ok_or_else(|| "expected a number from 0.05 to 5".into())
}

/// Tunes the normalisation, threshold and weights of mincut or greedy on a development set, as Roth and Frank (2012) do
#[derive(Args)]
#[command(
    after_help = "Example:\n  predalign tune dev.gold.jsonl --output tuned.json\n  predalign align a.txt b.txt --method mincut --parameters tuned.json"
)]
pub struct Tune {
    /// Gold links, in any layout that `eval links` reads
    #[arg(value_name = "GOLD")]
    gold: PathBuf,
    /// The method to tune
    #[arg(long, value_parser = one_of::<Method>(["mincut", "greedy"].into_iter()), default_value = "mincut")]
    method: Method,
    /// Keep this threshold, in place of searching from 1.5 to 4. For sentence pairs the paper uses 0
    #[arg(long, value_name = "X")]
    threshold: Option<f32>,
    /// The spacing of the weights that are tried, from 0.25 to 5 times WordNet's
    #[arg(long, value_name = "X", value_parser = step, default_value_t = 0.25)]
    step: f32,
    /// Keep the weights equal
    #[arg(long, conflicts_with = "step")]
    equal_weights: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    input: GoldFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Tune {
    pub fn run(self) -> Result<()> {
        let mut options = self.run.options();
        (options.method, options.threshold) = (self.method, self.threshold);
        let (aligner, mut output, (golds, pairs)) =
            (Aligner::new(options)?, self.output.create()?, self.input.load(&self.gold)?);
        let (mut progress, mut rounds) = (Progress::new(self.run.quiet), 1..);
        let watch = |share| progress.update("rounds", rounds.next().unwrap_or(0), Some(share));
        let tuning = tune(&aligner, &golds, &pairs, (!self.equal_weights).then_some(self.step), self.threshold, watch)
            .map_err(|error| Error::file(&self.gold, error))?;
        drop(progress);
        if !self.run.quiet {
            let show = |figures: &Figures| {
                format!("precision {:.1}, recall {:.1}, F1 {:.1}", figures.precision, figures.recall, figures.f1)
            };
            let lines: String = tuning
                .thresholds
                .iter()
                .map(|(threshold, figures)| format!("\nthreshold {threshold:.2}: {}", show(figures)))
                .collect();
            console::say(&format!("with equal weights:{lines}\nas tuned: {}", show(&tuning.best)));
        }
        output.put(
            serde_json::to_string_pretty(&tuning.parameters).map_err(|error| Error::file("the parameters", error))?
                + "\n",
        )?;
        output.finish()
    }
}
