//! CSV and TSV that a spreadsheet shows as text.

use std::collections::HashSet;

use serde_json::Value;

use super::tables::Row;
use predalign_io::{Error, Output, Result, cells};

/// Writes rows under one header, which the first row sets.
pub struct Delimited {
    is_csv: bool,
    columns: Vec<String>,
    /// The names of the caller's own fields, once the header is written.
    own: Option<Vec<String>>,
}

impl Delimited {
    pub fn new(is_csv: bool, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { is_csv, columns: columns.into_iter().map(Into::into).collect(), own: None }
    }

    fn cell(&self, value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => cells::written(text, self.is_csv),
            other => other.to_string(),
        }
    }

    fn line<'a>(&self, values: impl Iterator<Item = &'a Value>, output: &mut Output) -> Result<()> {
        let mut line = Vec::new();
        // A TSV field is quoted only if it has a quote, which would otherwise swallow the next rows in most readers.
        let mut writer =
            csv::WriterBuilder::new().delimiter(if self.is_csv { b',' } else { b'\t' }).from_writer(&mut line);
        writer.write_record(values.map(|value| self.cell(value))).map_err(|error| Error::file("the table", error))?;
        drop(writer);
        output.put(line)
    }

    fn header(&mut self, own: Vec<String>, output: &mut Output) -> Result<()> {
        let renamed =
            own.iter().map(|name| if self.columns.contains(name) { format!("input_{name}") } else { name.clone() });
        let names: Vec<Value> = self.columns.iter().cloned().chain(renamed).map(Value::String).collect();
        self.own = Some(own);
        self.line(names.iter(), output)
    }

    /// Writes the rows of one record, each followed by the caller's own fields.
    pub fn write(&mut self, rows: &[Row], fields: &serde_json::Map<String, Value>, output: &mut Output) -> Result<()> {
        if self.own.is_none() {
            self.header(fields.keys().cloned().collect(), output)?;
        }
        let own = self.own.as_deref().unwrap_or_default();
        let known: HashSet<&String> = own.iter().collect();
        if let Some(new) = fields.keys().find(|name| !known.contains(name)) {
            return Err(Error::file(
                "the table",
                format!(
                    "a later record has the field {new:?}, which the first lacks; name the fields to keep, or use --format jsonl"
                ),
            ));
        }
        rows.iter().try_for_each(|row| {
            self.line(row.iter().chain(own.iter().map(|name| fields.get(name).unwrap_or(&Value::Null))), output)
        })
    }

    /// A table with no rows still has its header.
    pub fn finish(&mut self, output: &mut Output) -> Result<()> {
        if self.own.is_none() { self.header(Vec::new(), output) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_disarmed_and_numbers_are_not() {
        let cells = ["=1+1".into(), "+x".into(), "-x".into(), "@x".into(), (-1).into()]
            .map(|value: Value| Delimited::new(true, ["x"]).cell(&value));
        assert_eq!(cells, ["'=1+1", "'+x", "'-x", "'@x", "-1"]);
    }

    #[test]
    fn a_tsv_cell_stays_on_its_line() {
        assert_eq!(Delimited::new(false, ["x"]).cell(&"a\tb\r\nc\\\x1b".into()), r"a\tb\r\nc\\\u{1b}");
    }
}
