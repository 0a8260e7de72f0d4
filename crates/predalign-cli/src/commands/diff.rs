use clap::Args;
use predalign::Document;
use predalign_io::Result;

use crate::comparing::{Comparing, GateFlags, Task};
use crate::inputs::Inputs;

/// Shows every edit between two versions and which ones matter, or what independent reports omit and dispute
#[derive(Args)]
#[command(after_help = "Examples:
  predalign diff old.md new.md
  predalign diff a.txt b.txt c.txt --output report.html
  predalign diff --pairs pairs.jsonl --table sentences --fail-on conflict
  git difftool --no-prompt --extcmd 'predalign diff' -- '*.md'")]
pub struct Diff {
    #[command(flatten)]
    gate: GateFlags,
    #[command(flatten)]
    comparing: Comparing,
}

/// `git difftool` hands over temporary copies, and an empty device for the missing side of an added or deleted file.
/// It puts the file's own path in `BASE`, so the texts get the names that `git diff` gives them.
fn named_as_in_git(mut documents: Vec<Document>) -> Vec<Document> {
    let path = std::env::var_os("GIT_DIFFTOOL_EXTCMD").and_then(|_| std::env::var("BASE").ok());
    if let (Some(path), [old, new]) = (path, documents.as_mut_slice()) {
        (old.id, new.id) = (format!("a/{path}").into(), format!("b/{path}").into());
    }
    documents
}

impl Diff {
    pub fn run(self) -> Result<u8> {
        self.comparing.run(Task::Diff, &self.gate, |inputs: &Inputs| inputs.documents().map(named_as_in_git))
    }
}
