//! For the training recipe: `edit_features MODEL_DIR EFFORT` reads a pair of strings from each line of its input, and
//! writes a line of JSON with the names of the features and the pair's edits.

use predalign::{Aligner, Effort, Options, Pair};

/// So many pairs are read together, and their lines are written before the next are started.
const BATCH: usize = 32;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, model, effort] =
        <[String; 3]>::try_from(Vec::from_iter(std::env::args())).map_err(|_| "expected a folder and an effort")?;
    let aligner = Aligner::new(Options::builder().model(model).effort(effort.parse::<Effort>()?).build()?)?;
    let mut pairs = Vec::new();
    for line in std::io::stdin().lines() {
        let [a, b]: [String; 2] = serde_json::from_str(&line?)?;
        pairs.push(Pair::new(a, b));
    }
    for batch in pairs.chunks(BATCH) {
        for rows in aligner.edit_rows(batch)? {
            println!("{}", serde_json::to_string(&rows)?);
        }
    }
    Ok(())
}
