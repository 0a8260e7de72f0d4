//! For the training recipe: writes the candidates for the table of figures.
//!
//! `figure_features MODEL_DIR` reads a JSON array of pairs of documents. It writes one JSON object, with the names of
//! the features and each pair's candidates.

use predalign::research::figures;
use predalign::{Aligner, Document, Options, Pair};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    options.model = Some(std::env::args().nth(1).ok_or("usage: figure_features MODEL_DIR")?.into());
    let pairs: Vec<[Document; 2]> = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    let pairs: Vec<Pair> = pairs.into_iter().map(|[a, b]| Pair::new(a, b)).collect();
    let candidates = figures::candidates(&Aligner::new(options)?, &pairs)?;
    println!("{}", serde_json::json!({"features": figures::NAMES, "pairs": candidates}));
    Ok(())
}
