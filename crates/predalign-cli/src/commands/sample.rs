use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use predalign::{Aligner, FragmentMethod, Pair, Span};
use predalign_io::Output;
use predalign_io::Result;
use predalign_show::{Delimited, id_text};
use serde_json::{Map, Value, json};

use crate::console;
use crate::flags::{Format, OutputFlag, PairFieldFlags, ReadFlags, RunFlags, fragment_methods};
use crate::stream::{Batcher, batch_bytes, each_pair};
use crate::usage::usage;

/// Draws a seeded sample to annotate or to label
#[derive(Subcommand)]
#[command(after_help = "Example:\n  predalign sample pairs --pairs pairs.jsonl --count 70")]
pub enum Sample {
    Pairs(SamplePairs),
    Fragments(SampleFragments),
}

impl Sample {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Pairs(command) => command.run(),
            Self::Fragments(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct Draw {
    /// The pairs to draw from. - is standard input
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    /// The same seed draws the same sample
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    fields: PairFieldFlags,
    #[command(flatten)]
    read: ReadFlags,
}

/// A uniform sample of a stream.
struct Reservoir<T> {
    size: usize,
    seen: usize,
    kept: Vec<T>,
}

impl<T> Reservoir<T> {
    fn new(size: usize) -> Self {
        Self { size, seen: 0, kept: Vec::new() }
    }

    fn offer(&mut self, item: T, random: &mut fastrand::Rng) {
        self.seen += 1;
        if self.kept.len() < self.size {
            self.kept.push(item);
        } else if let Some(slot) = self.kept.get_mut(random.u64(..self.seen as u64) as usize) {
            *slot = item;
        }
    }

    fn finish(self, what: &str) -> Vec<T> {
        if self.seen < self.size {
            console::say(&format!("warning: only {} {what}, so the sample is smaller than {}", self.seen, self.size));
        }
        self.kept
    }
}

/// Draws pairs of texts to annotate, within a range of lengths, as in section 3.2 of Roth and Frank (2012)
#[derive(Args)]
#[command(
    after_help = "Example:\n  predalign sample pairs --pairs pairs.jsonl | predalign align --pairs - --output draft.jsonl"
)]
pub struct SamplePairs {
    /// How many pairs
    #[arg(long, value_name = "N", default_value_t = 70)]
    count: usize,
    /// The fewest words of each text
    #[arg(long, value_name = "N", default_value_t = 100)]
    min_words: usize,
    /// The most words of each text
    #[arg(long, value_name = "N", default_value_t = 300)]
    max_words: usize,
    #[command(flatten)]
    draw: Draw,
}

impl SamplePairs {
    fn run(self) -> Result<()> {
        let lengths: RangeInclusive<usize> = self.min_words..=self.max_words;
        if lengths.is_empty() {
            return Err(usage("--min-words is above --max-words"));
        }
        self.draw.output.format_by_name(&[Format::Jsonl], Format::Jsonl)?;
        let (mut random, mut sample, mut output) =
            (fastrand::Rng::with_seed(self.draw.seed), Reservoir::new(self.count), self.draw.output.create()?);
        each_pair(&self.draw.pairs, &self.draw.fields, &self.draw.read, |pair| {
            if [&pair.a, &pair.b].iter().all(|side| lengths.contains(&side.text.split_whitespace().count())) {
                sample.offer(pair, &mut random);
            }
            Ok(())
        })?;
        for pair in sample.finish("pairs have such lengths") {
            let own = [("id", pair.id), ("a", json!(pair.a)), ("b", json!(pair.b))]
                .map(|(name, value)| (name.to_owned(), value));
            output.json(&pair.fields.into_iter().chain(own).collect::<Map<_, _>>())?;
        }
        output.finish()
    }
}

/// Draws one fragment pair from each of N sentence pairs, as a sheet to label, as in section 5.1 of Regneri et al. (2014)
#[derive(Args)]
#[command(
    after_help = "Example:\n  predalign sample fragments --pairs pairs.tsv --method parole,aligned --output sheet.csv --key key.csv"
)]
pub struct SampleFragments {
    /// The methods to draw from. Their rows are shuffled together
    #[arg(long, value_parser = fragment_methods(), value_delimiter = ',', default_value = "aligned")]
    method: Vec<FragmentMethod>,
    /// How many for each method
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// Hide each row's method and relation from the raters, in this file. It also has the fragments' offsets
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    run: RunFlags,
}

/// The sentence of a fragment, or of a longer text, the words around it.
fn source(text: &str, span: &Span) -> String {
    const REACH: usize = 250;
    let (start, end) = (span.start.saturating_sub(REACH), span.end + REACH);
    let [before, after] = [start > 0, text.chars().count() > end].map(|is_cut| if is_cut { "…" } else { "" });
    format!("{before}{}{after}", text.chars().take(end).skip(start).collect::<String>())
}

impl SampleFragments {
    fn run(self) -> Result<()> {
        let is_csv = self.draw.output.format_by_name(&[Format::Csv, Format::Tsv], Format::Csv)? == Format::Csv;
        let (mut random, mut pairs, mut rows) = (fastrand::Rng::with_seed(self.draw.seed), Vec::new(), Vec::new());
        each_pair(&self.draw.pairs, &self.draw.fields, &self.draw.read, |pair| {
            pairs.push(pair);
            Ok(())
        })?;
        for &method in &self.method {
            let mut options = self.run.options();
            options.fragment_method = method;
            let (aligner, mut sample, mut total) = (Aligner::new(options)?, Reservoir::new(self.count), 0);
            let mut batcher = Batcher::new(batch_bytes(&aligner), |pairs: &[Pair]| {
                for mut record in
                    aligner.fragment_pairs(pairs)?.into_iter().filter(|record| !record.fragments.is_empty())
                {
                    total += record.fragments.len();
                    let chosen = record.fragments.swap_remove(random.u64(..record.fragments.len() as u64) as usize);
                    sample.offer((record, chosen), &mut random);
                }
                Ok(())
            });
            pairs
                .iter()
                .try_for_each(|pair| batcher.push(pair.clone(), pair.a.text.len() + pair.b.text.len()).map(drop))?;
            batcher.flush()?;
            for (record, chosen) in sample.finish(&format!("pairs have a fragment by {method}")) {
                let place = [chosen.a.start, chosen.a.end, chosen.b.start, chosen.b.end].map(Value::from);
                let shown = [
                    id_text(&record.id),
                    source(&record.a_text, &chosen.a),
                    source(&record.b_text, &chosen.b),
                    chosen.a.text,
                    chosen.b.text,
                    String::new(),
                ];
                rows.push((
                    shown.map(Value::from),
                    [[json!(method), json!(chosen.relation), json!(total), json!(pairs.len())], place].concat(),
                ));
            }
        }
        random.shuffle(&mut rows);
        let shown = ["pair", "a_source", "b_source", "a", "b", "label"];
        let hidden = ["method", "relation", "all_fragments", "all_pairs", "a_start", "a_end", "b_start", "b_end"];
        let write = |mut output: Output, has: [bool; 2]| {
            let columns =
                ["item"].iter().chain(shown.iter().filter(|_| has[0])).chain(hidden.iter().filter(|_| has[1]));
            let mut table = Delimited::new(is_csv, columns.copied());
            for (item, (shown, hidden)) in (1..).zip(&rows) {
                let row = [json!(item)]
                    .iter()
                    .chain(shown.iter().filter(|_| has[0]))
                    .chain(hidden.iter().filter(|_| has[1]))
                    .cloned()
                    .collect();
                table.write(&[row], &Map::new(), &mut output)?;
            }
            table.finish(&mut output)?;
            output.finish()
        };
        self.key.iter().try_for_each(|key| write(Output::create(Some(key))?, [false, true]))?;
        write(self.draw.output.create()?, [true, self.key.is_none()])
    }
}
