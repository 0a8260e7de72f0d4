//! For the benchmarks: prints the seconds that the reader takes over a JSON list of evidence and sentences, and then its
//! probabilities. An argument names a model folder.

use std::time::Instant;

use predalign::{Aligner, Options, research};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let inputs: Vec<[String; 2]> = serde_json::from_reader(std::io::stdin().lock())?;
    let mut options = Options::default();
    options.model = std::env::args_os().nth(1).map(Into::into);
    let aligner = Aligner::new(options)?;
    // The first call loads the reader.
    research::reader::infer(&aligner, &[])?;
    let started = Instant::now();
    let found = research::reader::infer(&aligner, &inputs)?;
    println!("{}\n{}", started.elapsed().as_secs_f64(), serde_json::to_string(&found)?);
    Ok(())
}
