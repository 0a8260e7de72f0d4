use clap::Args;
use predalign::Document;
use predalign_io::Result;
use predalign_read::joined_sources;

use crate::comparing::{Comparing, GateFlags, Task, Tolerance};
use crate::inputs::Inputs;
use crate::usage::usage;

/// Checks each sentence of a text against its sources, and shows those that they do not bear out
#[derive(Args)]
#[command(
    override_usage = "predalign check [OPTIONS] <SOURCE>... <TEXT>\n       predalign check [OPTIONS] --pairs <FILE>"
)]
#[command(
    after_help = "The last file is the text, and those before it are its sources. In a pair, a is the source, or a \
list of sources, and b is the text. The field names of ragas and deepeval are known too.

Examples:
  predalign check article.txt summary.txt
  predalign check passages/*.txt answer.txt --question 'Are returns free?' --fail-on partial
  predalign check --pairs answers.jsonl --fail-on partial --allow-failing 10 -o report.xml
  predalign check --pairs answers.jsonl --a-field passages --b-field answer --table sentences"
)]
pub struct Check {
    /// The question that the text answers. With --pairs, it is for the records that have none
    #[arg(long, value_name = "TEXT")]
    question: Option<String>,
    #[command(flatten)]
    gate: GateFlags,
    #[command(flatten)]
    tolerance: Tolerance,
    #[command(flatten)]
    comparing: Comparing,
}

/// The sources as one document, and the text.
fn source_and_text(inputs: &Inputs) -> Result<Vec<Document>> {
    let files = inputs.documents_by_file()?;
    // One file of records may hold them all. Among several files, it would be unclear where the sources end.
    if let [_, .., last] = files.as_slice()
        && last.len() != 1
    {
        return Err(usage(format!("the last file must hold the one text to check, but it holds {}", last.len())));
    }
    let mut sources: Vec<Document> = files.into_iter().flatten().collect();
    let Some(text) = sources.pop().filter(|_| !sources.is_empty()) else {
        return Err(usage("a source and a text are needed, or --pairs FILE"));
    };
    if sources.len() > 1 {
        sources = vec![joined_sources(sources, &inputs.limits()).map_err(predalign::Error::Input)?];
    }
    sources.push(text);
    Ok(sources)
}

impl Check {
    pub fn run(mut self) -> Result<u8> {
        (self.gate.tolerance, self.comparing.inputs.question) = (self.tolerance, self.question);
        self.comparing.run(Task::Check, &self.gate, source_and_text)
    }
}
