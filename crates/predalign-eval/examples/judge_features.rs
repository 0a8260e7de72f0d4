//! For the training recipe: writes the rows for the judge and the reader's heads, in the layout of `features`.
//!
//! `judge_features MODEL_DIR MEMORY_DIR` answers each line of its input with an empty line, once each table is in its
//! file. It keeps every analysis, since the recipe asks about the same texts again, and keeps every reading on disk.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use predalign::research::Place;
use predalign::research::reader::{self, Memory, Trace};
use predalign::{Aligner, Options, Pair, Which, research};
use predalign_eval::exports;
use serde::Deserialize;

#[derive(Deserialize)]
struct Order {
    /// Tables of the judge, or one of `records`, `link_states` and `stated`.
    tables: Vec<String>,
    is_check: bool,
    /// The model folder to go by. It must analyse as the first one does.
    models: PathBuf,
    pairs: Vec<[String; 2]>,
    /// For each pair, its labelled sentences: a side, a start and an end. For `stated`, those are the starts of a
    /// predicate and of its antecedent.
    wanted: Vec<Vec<[usize; 3]>>,
    /// The folder for the tables.
    out: PathBuf,
}

/// A file for each trace: the length of its summary, and then its numbers.
struct Folder(PathBuf);

impl Folder {
    fn path(&self, key: &[u32]) -> PathBuf {
        self.0.join(format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(key))))
    }
}

impl Memory for Folder {
    fn recall(&self, key: &[u32]) -> Option<Trace> {
        let bytes = std::fs::read(self.path(key)).ok()?;
        let mut numbers = bytes.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes));
        let length = numbers.next()? as usize;
        Some(Trace { summary: numbers.by_ref().take(length).collect(), pieces: numbers.collect() })
    }

    fn keep(&self, key: &[u32], trace: &Trace) {
        let (path, numbers) =
            (self.path(key), [&[trace.summary.len() as f32], &*trace.summary, &trace.pieces].concat());
        let partial = path.with_extension(format!("{:?}", std::thread::current().id()));
        let written = std::fs::write(&partial, bytemuck::cast_slice(&numbers));
        if let Err(error) = written.and_then(|()| std::fs::rename(partial, &path)) {
            eprintln!("{}: {error}", path.display());
        }
    }
}

fn answer(aligner: &Aligner, order: Order) -> Result<(), Box<dyn Error>> {
    let mut pairs: Vec<Pair> = order.pairs.into_iter().map(|[a, b]| Pair::new(a, b)).collect();
    pairs.iter_mut().enumerate().for_each(|(number, pair)| pair.id = number.into());
    let file = |table: &str| File::create(order.out.join(table)).map(BufWriter::new);
    match order.tables.first().map_or("", String::as_str) {
        "records" => {
            let records = if order.is_check { aligner.check_pairs(&pairs)? } else { aligner.diff_pairs(&pairs)? };
            let mut out = file("records")?;
            serde_json::to_writer(&mut out, &records)?;
            out.flush()?;
        }
        "link_states" => exports::write_rows(reader::link_states(aligner, &pairs)?, file("link_states")?)?,
        "stated" => {
            let is_wanted = |pair: &Pair, [own, _]: &[Place; 2]| {
                let place = [usize::from(own.side == Which::B), own.context, own.offset];
                pair.id.as_u64().is_some_and(|number| order.wanted[number as usize].contains(&place))
            };
            exports::write_rows(research::mining::stated_rows(aligner, &pairs, is_wanted)?, file("stated")?)?;
        }
        _ => {
            let is_wanted = |pair: &Pair, side: Which, chars: Range<usize>| {
                let overlaps = |&[of, start, end]: &[usize; 3]| {
                    of == usize::from(side == Which::B) && start < chars.end && chars.start < end
                };
                pair.id.as_u64().is_some_and(|number| order.wanted[number as usize].iter().any(overlaps))
            };
            let mut by_pair = research::judge::rows(aligner, &order.tables, (&pairs, order.is_check), is_wanted)?;
            for (at, table) in order.tables.iter().enumerate() {
                let rows = by_pair.iter_mut().map(|tables| std::mem::take(&mut tables[at]));
                exports::write_rows(rows.collect(), file(table)?)?;
            }
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [models, memory] = &Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from))[..] else {
        return Err("usage: judge_features MODEL_DIR MEMORY_DIR".into());
    };
    let mut options = Options::default();
    (options.model, options.cache_words) = (Some(models.clone()), usize::MAX);
    options.threads = std::env::var("OMP_NUM_THREADS").map_or(Ok(0), |count| count.parse())?;
    std::fs::create_dir_all(memory)?;
    let (first, memory) = (Aligner::new(options)?, Arc::new(Folder(memory.clone())));
    for line in std::io::stdin().lines() {
        let order: Order = serde_json::from_str(&line?)?;
        answer(&reader::remembering(&first, &order.models, memory.clone())?, order)?;
        println!();
    }
    Ok(())
}
