//! For the training recipe: writes feature rows of pairs as little-endian floats.
//!
//! `features names` prints each task's feature names. `features TASK MODEL_DIR` reads a JSON array of pairs of strings.

use std::io::BufWriter;

use predalign::{Aligner, Options, Pair, research};
use predalign_eval::exports;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let out = BufWriter::new(std::io::stdout().lock());
    let [task, model] = &arguments[..] else { return Ok(exports::write_names(out)?) };
    let mut options = Options::default();
    (options.model, options.cache_words) = (Some(model.into()), 1_000_000);
    let pairs: Vec<[String; 2]> = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    let pairs: Vec<Pair> = pairs.into_iter().map(|[a, b]| Pair::new(a, b)).collect();
    let aligner = Aligner::new(options)?;
    Ok(exports::write_rows(research::linker_rows(&aligner, task, &pairs)?, out)?)
}
