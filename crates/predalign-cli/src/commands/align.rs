use clap::{Args, ValueEnum};
use predalign::{Aligner, Document, Method, Pair};
use predalign_io::Result;
use predalign_io::write::tables::{self, Table};
use predalign_io::write::{Delimited, Output, Report, pharaoh};

use crate::flags::{AlignFlags, Format, OutputFlag, RunFlags, methods};
use crate::stream::Inputs;
use crate::usage;

const FORMATS: &[Format] = &[Format::Text, Format::Jsonl, Format::Html, Format::Csv, Format::Tsv, Format::Pharaoh];

#[derive(Clone, Copy, ValueEnum)]
enum Rows {
    /// A row for each link
    Links,
    /// A row for each pair, with its counts and shares
    Summary,
    /// A row for each conflict
    Conflicts,
    /// A row for each argument that one text leaves out
    Implicit,
}

/// Finds the events that texts share, who took part, what is left unsaid, and where they conflict
#[derive(Args)]
#[command(after_help = "Examples:
  predalign align a.txt b.txt
  predalign align a.txt b.txt c.txt --output report.html
  predalign align --pairs checks.csv --a-field article --b-field summary --table summary")]
pub struct Align {
    /// How to align predicates
    #[arg(long, value_parser = methods(), default_value_t)]
    method: Method,
    /// Give each link's four measures from Roth and Frank (2012), and their weights
    #[arg(long)]
    explain: bool,
    /// [default: text for text files, jsonl for --pairs]
    #[arg(long, value_parser = Format::among(FORMATS))]
    format: Option<Format>,
    /// Which table to write as CSV or TSV [default: links]
    #[arg(long, value_name = "ROWS")]
    table: Option<Rows>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    flags: AlignFlags,
    #[command(flatten)]
    run: RunFlags,
}

fn delimited(format: Format, table: Table) -> Delimited {
    Delimited::new(format == Format::Csv, table.columns().map(|column| column.0))
}

/// Writes a section of the HTML report for each pair.
pub fn report_pairs(aligner: &Aligner, pairs: &[Pair], report: &mut Report, output: &mut Output) -> Result<()> {
    let results = aligner.mine_pairs(pairs, |comparison, record| (comparison, record.fragments))?;
    results.iter().try_for_each(|(comparison, fragments)| output.put(report.comparison(comparison, fragments)?))
}

impl Align {
    pub fn run(self) -> Result<()> {
        let default = if self.table.is_some() {
            Format::Csv
        } else if self.inputs.pairs.is_some() {
            Format::Jsonl
        } else {
            Format::Text
        };
        let format = self.output.format(
            self.format,
            if self.table.is_some() { &[Format::Csv, Format::Tsv] } else { FORMATS },
            default,
        )?;
        let options = self.flags.options(self.run.builder().method(self.method).explain(self.explain))?;
        if options.threshold.is_some() && matches!(self.method, Method::Lemma | Method::WordAlign) {
            return Err(usage(format!("the method {} has no threshold", self.method)));
        }
        let documents = self.inputs.documents()?;
        let (aligner, mut output) = (Aligner::new(options)?, self.output.create()?);
        if documents.len() > 2 {
            self.survey(&aligner, &documents, format, &mut output)?
        } else {
            self.pairs(&aligner, &documents, format, &mut output)?
        }
        output.finish()
    }

    fn survey(&self, aligner: &Aligner, documents: &[Document], format: Format, output: &mut Output) -> Result<()> {
        if format == Format::Pharaoh || self.table.is_some() || self.inputs.has_word_links() {
            return Err(usage("--format pharaoh, --table and --word-links are for two texts"));
        }
        let survey = aligner.survey(documents)?;
        match format {
            Format::Text => output.put(self.output.terminal().events(true).survey(&survey)),
            Format::Csv | Format::Tsv => {
                delimited(format, Table::Events).write(&tables::events(&survey), &serde_json::Map::new(), output)
            }
            Format::Html => {
                let mut report = Report::new()?;
                output.put([report.start(), report.survey(&survey)?, report.end("")?].concat())
            }
            _ => output.json(&survey),
        }
    }

    fn pairs(&self, aligner: &Aligner, documents: &[Document], format: Format, output: &mut Output) -> Result<()> {
        if format == Format::Html {
            let mut report = Report::new()?;
            output.put(report.start())?;
            self.inputs.for_batches(documents, aligner, self.run.quiet, |pairs| {
                report_pairs(aligner, pairs, &mut report, output)
            })?;
            return output.put(report.end("")?);
        }
        let (table, rows): (_, fn(&_) -> _) = match self.table.unwrap_or(Rows::Links) {
            Rows::Links => (Table::Links, tables::links),
            Rows::Summary => (Table::Summary, tables::summary),
            Rows::Conflicts => (Table::Conflicts, tables::conflicts),
            Rows::Implicit => (Table::Implicit, tables::implicit),
        };
        let (mut table, mut terminal) = (
            matches!(format, Format::Csv | Format::Tsv).then(|| delimited(format, table)),
            self.output.terminal().events(true),
        );
        self.inputs.for_batches(documents, aligner, self.run.quiet, |pairs| {
            for comparison in aligner.align_pairs(pairs)? {
                match (&mut table, format) {
                    (Some(table), _) => table.write(&rows(&comparison), &comparison.fields, output)?,
                    (_, Format::Text) => output.put(
                        if documents.is_empty() { terminal.rule(&comparison.id) } else { String::new() }
                            + &terminal.comparison(&comparison),
                    )?,
                    (_, Format::Pharaoh) => output.put(pharaoh(&comparison))?,
                    _ => output.json(&comparison)?,
                }
            }
            output.flush()
        })?;
        table.iter_mut().try_for_each(|table| table.finish(output))
    }
}
