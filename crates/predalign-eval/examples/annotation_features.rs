//! For the training recipe: writes what the networks for events and for coreference see of some texts.
//!
//! `annotation_features MODEL_DIR` answers each line of its input with an empty line, once the arrays are in their file.
//! It keeps every analysis, since the recipe asks about the same texts again in each round.

use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;

use predalign::research::annotation::Texts;
use predalign::{Aligner, Options};
use serde::Deserialize;

#[derive(Deserialize)]
struct Order {
    texts: Vec<String>,
    /// The folder of the ranker that resolves the mentions. Without one, the order is for predicates.
    ranker: Option<PathBuf>,
    out: PathBuf,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    options.model = std::env::args_os().nth(1).map(Into::into);
    let (aligner, mut known) = (Aligner::new(options)?, HashMap::new());
    for line in std::io::stdin().lines() {
        let Order { texts, ranker, out } = serde_json::from_str(&line?)?;
        let texts = match known.entry(texts) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let texts = Texts::new(&aligner, &Vec::from_iter(entry.key().iter().map(String::as_str)))?;
                entry.insert(texts)
            }
        };
        std::fs::write(out, ranker.map_or_else(|| texts.predicates(), |folder| texts.mentions(&folder))?)?;
        println!();
    }
    Ok(())
}
