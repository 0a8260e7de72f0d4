//! Prints what `predalign eval` measured.

use clap::Args;
use predalign_io::Output;
use predalign_io::Result;
use predalign_show::printable;
use serde_json::Value;

use crate::flags::{Format, OutputFlag};

const FORMATS: &[Format] = &[Format::Text, Format::Jsonl];

#[derive(Args)]
pub(super) struct ResultFlags {
    /// [default: text]
    #[arg(long, value_parser = Format::among(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputFlag,
}

impl ResultFlags {
    pub fn open(&self) -> Result<Results> {
        Ok(Results {
            is_json: self.output.format(self.format, FORMATS, Format::Text)? == Format::Jsonl,
            output: self.output.create()?,
            is_empty: true,
        })
    }
}

/// Results as tables to read, or as records.
pub(super) struct Results {
    pub is_json: bool,
    output: Output,
    is_empty: bool,
}

impl Results {
    pub fn record(&mut self, record: &Value) -> Result<()> {
        if self.is_json { self.output.json(record) } else { Ok(()) }
    }

    /// A paragraph, in the text format only.
    pub fn text(&mut self, lines: impl IntoIterator<Item = String>) -> Result<()> {
        let text: String = lines.into_iter().map(|line| line.trim_end().to_owned() + "\n").collect();
        if self.is_json || text.is_empty() {
            return Ok(());
        }
        self.output.put(if std::mem::take(&mut self.is_empty) { text } else { format!("\n{text}") })
    }

    /// The first column is set to the left, and the others to the right.
    pub fn table(&mut self, header: &[&str], rows: Vec<Vec<String>>) -> Result<()> {
        let rows: Vec<Vec<String>> =
            std::iter::once(header.iter().map(|name| name.to_string()).collect()).chain(rows).collect();
        let widths: Vec<usize> = (0..header.len())
            .map(|at| rows.iter().filter_map(|row| row.get(at)).map(|cell| cell.chars().count()).max().unwrap_or(0))
            .collect();
        let cell = |(at, cell): (usize, &String)| {
            if at == 0 { format!("{:<1$}", printable(cell), widths[at]) } else { format!("  {cell:>0$}", widths[at]) }
        };
        self.text(rows.iter().map(|row| row.iter().enumerate().map(cell).collect()))
    }

    pub fn finish(self) -> Result<()> {
        self.output.finish()
    }
}

pub(super) fn or_dash(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}
