//! `predalign eval`, with one file for each thing that it measures.

mod agreement;
mod corpus;
mod links;
mod omissions;
mod results;
mod sheets;
mod verdicts;

use clap::Subcommand;
use predalign_io::Result;

/// Measures the verdicts of check on your data, or runs the evaluations of both papers
#[derive(Subcommand)]
#[command(after_help = "Example:\n  predalign eval links dev.gold.jsonl --method lemma,greedy,word-align,mincut")]
pub enum Eval {
    Verdicts(Box<verdicts::Verdicts>),
    Links(Box<links::Links>),
    Omissions(omissions::Omissions),
    Agreement(Box<agreement::Agree>),
    Gold(Box<agreement::Describe>),
    Fragments(sheets::Sheets),
    Corpus(corpus::Describe),
}

impl Eval {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Verdicts(command) => command.run(),
            Self::Links(command) => command.run(),
            Self::Omissions(command) => command.run(),
            Self::Agreement(command) => command.run(),
            Self::Gold(command) => command.run(),
            Self::Fragments(command) => command.run(),
            Self::Corpus(command) => command.run(),
        }
    }
}
