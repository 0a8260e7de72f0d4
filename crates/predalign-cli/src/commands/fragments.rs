use clap::Args;
use predalign::{Aligner, Effort, FragmentMethod};
use predalign_io::Result;
use predalign_show::Delimited;
use predalign_show::tables::{self, Table};

use crate::console::Meter;
use crate::flags::{Format, OutputFlag, RunFlags, efforts, fragment_methods};
use crate::inputs::{Inputs, Texts};
use crate::usage::usage;

const FORMATS: &[Format] = &[Format::Text, Format::Jsonl, Format::Csv, Format::Tsv];

/// Extracts the phrases of two texts that paraphrase each other
#[derive(Args)]
#[command(
    after_help = "Examples:\n  predalign fragments a.txt b.txt --patterns\n  predalign fragments --pairs pairs.jsonl --method parole --output fragments.csv"
)]
pub struct Extract {
    /// How to extract them
    #[arg(long, value_parser = fragment_methods(), default_value_t)]
    method: FragmentMethod,
    /// As for align. No fragment depends on a verdict
    #[arg(long, value_parser = efforts(), default_value_t)]
    effort: Effort,
    /// Leave out pairs with a lower score
    #[arg(long, value_name = "X", visible_alias = "threshold")]
    min_score: Option<f32>,
    /// Also give each pair with its shared arguments as slots: "X bought Y", "Y was sold to X"
    #[arg(long)]
    patterns: bool,
    /// Also give pairs whose words are the same. The paper's methods always do
    #[arg(long)]
    keep_identical: bool,
    /// Show each step of parole and parole-wn
    #[arg(long)]
    explain: bool,
    /// Also take sentences that match this regular expression as boilerplate. May be repeated
    #[arg(long, value_name = "REGEX")]
    boilerplate: Vec<String>,
    /// [default: text for text files, jsonl for --pairs]
    #[arg(long, value_parser = Format::among(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    run: RunFlags,
}

impl Extract {
    pub fn run(self) -> Result<()> {
        let has_pairs = self.inputs.pairs.is_some();
        let format = self.output.format(self.format, FORMATS, if has_pairs { Format::Jsonl } else { Format::Text })?;
        if self.patterns && self.method != FragmentMethod::Aligned
            || self.explain && !matches!(self.method, FragmentMethod::Parole | FragmentMethod::ParoleWn)
        {
            return Err(usage("--patterns is for the method aligned, and --explain for parole and parole-wn"));
        }
        let documents = self.inputs.documents()?;
        if documents.len() > 2 {
            return Err(usage(format!("fragments takes two texts, not {}", documents.len())));
        }
        let options = self
            .run
            .builder()
            .effort(self.effort)
            .fragment_method(self.method)
            .min_fragment_score(self.min_score)
            .boilerplate(self.boilerplate)
            .patterns(self.patterns)
            .keep_identical(self.keep_identical)
            .explain(self.explain)
            .build()?;
        let meter = Meter::new(self.run.quiet);
        let (aligner, mut output, mut terminal) =
            (Aligner::new(options)?.watched(meter.watcher()), self.output.create()?, self.output.terminal());
        let mut table = matches!(format, Format::Csv | Format::Tsv)
            .then(|| Delimited::new(format == Format::Csv, Table::Fragments.columns().map(|column| column.0)));
        self.inputs.for_batches(
            Texts { documents: &documents, several_sources: false },
            &aligner,
            &meter,
            |pairs| {
                let records = aligner.fragment_pairs(pairs)?;
                meter.aside(|| {
                    for record in records {
                        match &mut table {
                            Some(table) => table.write(&tables::fragments(&record), &record.fields, &mut output)?,
                            None if format == Format::Jsonl => output.json(&record)?,
                            None => output.put(
                                if has_pairs { terminal.rule(&record.id) } else { String::new() }
                                    + &terminal.fragments(&record),
                            )?,
                        }
                    }
                    output.flush()
                })
            },
        )?;
        meter.clear();
        table.iter_mut().try_for_each(|table| table.finish(&mut output))?;
        output.finish()
    }
}
