//! For the training recipe: writes the feature rows of phrases and of implicit arguments, in the layout of `features`.
//!
//! `mining_features MODEL_DIR PHRASES_FILE IMPLICIT_FILE [whole]` reads a JSON array of pairs of strings. With `whole`,
//! each string is one phrase.

use std::fs::File;
use std::io::BufWriter;

use predalign::{Aligner, Options, Pair, research};
use predalign_eval::exports;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, phrases_file, implicit_file, rest @ ..] = &arguments[..] else {
        return Err("usage: mining_features MODEL_DIR PHRASES_FILE IMPLICIT_FILE [whole]".into());
    };
    let mut options = Options::default();
    options.model = Some(model.into());
    let pairs: Vec<[String; 2]> = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    let pairs: Vec<Pair> = pairs.into_iter().map(|[a, b]| Pair::new(a, b)).collect();
    let rows =
        research::mining::mining_rows(&Aligner::new(options)?, &pairs, matches!(rest, [flag] if flag == "whole"))?;
    let (phrases, implicit) = rows.into_iter().map(|rows| (rows.phrases, rows.implicit)).unzip();
    exports::write_rows(phrases, BufWriter::new(File::create(phrases_file)?))?;
    Ok(exports::write_rows(implicit, BufWriter::new(File::create(implicit_file)?))?)
}
