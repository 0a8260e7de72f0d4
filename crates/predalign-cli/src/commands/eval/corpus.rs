use std::path::PathBuf;

use clap::Args;
use predalign_eval::CorpusStatistics;
use predalign_io::Result;
use serde_json::json;

use super::results::{ResultFlags, or_dash};
use crate::flags::{PairFieldFlags, ReadFlags};
use crate::stream::each_pair;

/// Gives the statistics of sentence pairs, as in Table 1 of Regneri et al. (2014)
#[derive(Args)]
#[command(after_help = "Example:\n  predalign eval corpus msr_paraphrase_test.txt captions.jsonl")]
pub struct Describe {
    /// Files of pairs
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    fields: PairFieldFlags,
    #[command(flatten)]
    read: ReadFlags,
}

impl Describe {
    pub fn run(self) -> Result<()> {
        let (mut results, mut rows) = (self.results.open()?, Vec::new());
        for path in &self.files {
            let mut counted = CorpusStatistics::default();
            each_pair(path, &self.fields, &self.read, |pair| {
                counted.add(&pair.a.text, &pair.b.text);
                Ok(())
            })?;
            let name = path.display().to_string();
            results.record(&json!({"corpus": name, "pairs": counted.pairs, "words_per_sentence": counted.words_per_sentence(), "dice": counted.dice()}))?;
            rows.push(vec![
                name,
                counted.pairs.to_string(),
                or_dash(Some(counted.words_per_sentence()), 2),
                or_dash(Some(counted.dice()), 2),
            ]);
        }
        results.table(&["corpus", "pairs", "words a sentence", "Dice"], rows)?;
        results.finish()
    }
}
