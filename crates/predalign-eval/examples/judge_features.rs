//! For the training recipe: writes the judge's feature rows, in the layout of `features`.
//!
//! `judge_features MODEL_DIR` answers each line of its input with an empty line, once the rows are in their file. It
//! keeps every analysis, since the recipe asks about the same texts again for each question.

use std::fs::File;
use std::io::BufWriter;
use std::ops::Range;
use std::path::PathBuf;

use predalign::{Aligner, Options, Pair, Which, research};
use predalign_eval::exports;
use serde::Deserialize;

#[derive(Deserialize)]
struct Order {
    question: String,
    /// The folder of the judge that answers the earlier questions.
    judge: PathBuf,
    pairs: Vec<[String; 2]>,
    /// For each pair, its labelled sentences: a side, a start and an end.
    wanted: Vec<Vec<[usize; 3]>>,
    out: PathBuf,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    (options.model, options.cache_words) = (std::env::args_os().nth(1).map(Into::into), usize::MAX);
    let aligner = Aligner::new(options)?;
    for line in std::io::stdin().lines() {
        let Order { question, judge, pairs, wanted, out } = serde_json::from_str(&line?)?;
        let mut pairs: Vec<Pair> = pairs.into_iter().map(|[a, b]| Pair::new(a, b)).collect();
        pairs.iter_mut().enumerate().for_each(|(number, pair)| pair.id = number.into());
        let is_wanted = |pair: &Pair, side: Which, chars: Range<usize>| {
            let overlaps = |&[of, start, end]: &[usize; 3]| {
                of == usize::from(side == Which::B) && start < chars.end && chars.start < end
            };
            pair.id.as_u64().is_some_and(|number| wanted[number as usize].iter().any(overlaps))
        };
        let rows = research::judge_rows(&aligner, (&judge, &question), &pairs, is_wanted)?;
        exports::write_rows(rows, BufWriter::new(File::create(out)?))?;
        println!();
    }
    Ok(())
}
