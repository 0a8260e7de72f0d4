//! For the training recipe: writes feature rows of pairs as little-endian floats, each after its pair's number.
//!
//! `features names` prints each task's feature names. `features TASK MODEL_DIR` reads a JSON array of pairs of strings.

use std::io::{BufWriter, Write};

use predalign::{Aligner, Options, Pair, training};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [task, model] = &arguments[..] else {
        for task in ["within", "pair", "link", "role", "antecedent", "word", "phrase"] {
            println!("{task} {}", training::feature_names(task)?.join(" "));
        }
        return Ok(());
    };
    let mut options = Options::default();
    (options.model, options.cache_words) = (Some(model.into()), 1_000_000);
    let aligner = Aligner::new(options)?;
    let pairs: Vec<[String; 2]> = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    let pairs: Vec<Pair> = pairs.into_iter().map(|[a, b]| Pair::new(a, b)).collect();
    let width = training::PLACE_COLUMNS + training::feature_names(task)?.len();
    let mut out = BufWriter::new(std::io::stdout().lock());
    for (number, rows) in training::rows(&aligner, task, &pairs)?.iter().enumerate() {
        for row in rows.chunks(width) {
            std::iter::once(&(number as f32)).chain(row).try_for_each(|value| out.write_all(&value.to_le_bytes()))?;
        }
    }
    Ok(out.flush()?)
}
