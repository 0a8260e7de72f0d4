//! For the training recipe: writes what the sorter of claims sees of some answers.
//!
//! `claim_features MODEL_DIR` reads a JSON list of answers, and writes a line of JSON with the stretches of each.

use predalign::research::claims::stretches_of;
use predalign::{Aligner, Document, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    options.model = std::env::args_os().nth(1).map(Into::into);
    let answers: Vec<String> = serde_json::from_reader(std::io::stdin().lock())?;
    let answers = Vec::from_iter(answers.into_iter().map(Document::from));
    for stretches in stretches_of(&Aligner::new(options)?, &answers)? {
        println!("{}", serde_json::to_string(&stretches)?);
    }
    Ok(())
}
