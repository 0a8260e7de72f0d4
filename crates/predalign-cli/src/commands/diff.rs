use clap::Args;
use predalign_io::Result;

use crate::comparing::{Comparing, GateFlags, Task};
use crate::inputs::Inputs;

/// Shows every edit between two versions and which ones matter, or what independent reports omit and dispute
#[derive(Args)]
#[command(after_help = "Examples:
  predalign diff old.md new.md
  predalign diff a.txt b.txt c.txt --output report.html
  predalign diff --pairs pairs.jsonl --table sentences --fail-on conflict
  predalign diff old-folder new-folder --output changes.html
  GIT_EXTERNAL_DIFF='predalign diff' git diff -- '*.md'")]
pub struct Diff {
    #[command(flatten)]
    gate: GateFlags,
    #[command(flatten)]
    comparing: Comparing,
}

impl Diff {
    pub fn run(self) -> Result<u8> {
        match self.comparing.files()? {
            Some(files) => self.comparing.run_on_files(&self.gate, &files),
            None => self.comparing.run(Task::Diff, &self.gate, Inputs::documents),
        }
    }
}
