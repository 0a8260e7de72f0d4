use std::path::PathBuf;

use clap::Args;
use predalign_corpus::mining::stored_realisations;
use predalign_eval::omissions::{Experiment, Outcome, Realisations};
use predalign_io::{Error, Output, Result};
use serde_json::json;

use super::results::ResultFlags;

/// Asks which of two texts left an argument out, as Roth and Frank (2012) propose, and which factors tell
#[derive(Args)]
#[command(after_help = "Example:\n  predalign mine crawl.jsonl.gz --out mined\n  predalign eval omissions mined")]
pub struct Omissions {
    /// A folder from predalign mine
    #[arg(value_name = "MINED")]
    folder: PathBuf,
    /// Also write a model folder, whose `omissible` is learned from this corpus
    #[arg(long, value_name = "DIR")]
    save_model: Option<PathBuf>,
    #[command(flatten)]
    results: ResultFlags,
}

impl Omissions {
    pub fn run(self) -> Result<()> {
        let (mut results, mut realisations) = (self.results.open()?, Realisations::default());
        stored_realisations(&self.folder, &mut |row| realisations.add(row))?;
        let experiment = Experiment::new(&realisations);
        let (omissions, stories, least) = (experiment.omissions(), experiment.stories(), Experiment::LEAST_STORIES);
        if stories < least {
            let cause = format!("needs omissions in {least} stories, and has them in {stories}; mine a larger corpus");
            return Err(Error::file(&self.folder, cause));
        }
        let outcomes = experiment.outcomes();
        results.record(&json!({"omissions": omissions, "stories": stories, "chance": 50.0, "models": outcomes}))?;
        results.text([format!(
            "Which of two contexts left the argument out? {omissions} omissions in {stories} stories."
        )])?;
        let row = |Outcome { factors, accuracy, low, high }| {
            vec![factors, format!("{accuracy:.1}"), format!("{low:.1} to {high:.1}")]
        };
        let rows = [vec!["chance".into(), "50.0".into()]].into_iter().chain(outcomes.into_iter().map(row));
        results.table(&["factors", "accuracy", "95% interval"], rows.collect())?;
        if let Some(folder) = &self.save_model {
            let (name, bytes) = realisations.model()?;
            std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, &error))?;
            let mut output = Output::create(Some(&folder.join(name)))?;
            output.put(bytes)?;
            output.finish()?;
        }
        results.finish()
    }
}
