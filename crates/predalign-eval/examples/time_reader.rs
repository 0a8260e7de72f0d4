//! For the benchmarks: prints the seconds that the reader takes over a JSON list of evidence and sentences.

use std::time::Instant;

use predalign::{Aligner, Options, research};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let inputs: Vec<[String; 2]> = serde_json::from_reader(std::io::stdin().lock())?;
    let aligner = Aligner::new(Options::default())?;
    // The first call loads the reader.
    research::read(&aligner, &[])?;
    let started = Instant::now();
    std::hint::black_box(research::read(&aligner, &inputs)?);
    println!("{}", started.elapsed().as_secs_f64());
    Ok(())
}
