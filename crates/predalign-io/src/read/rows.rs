//! Records with named fields, from JSON Lines, a JSON array, CSV or TSV. The content tells which.

use serde_json::{Map, Value};

use super::Source;
use super::delimited::Delimited;
use super::fields::plain;
use super::json::Json;
use crate::{Error, Result};

/// The columns that make a row of a table its header: one name from each list.
pub struct Wanted {
    pub columns: Vec<Vec<String>>,
    /// The same in words, for when there is no such row.
    pub description: String,
}

impl Wanted {
    pub(super) fn is_met_by(&self, header: &[String]) -> bool {
        self.columns
            .iter()
            .all(|names| names.iter().any(|name| header.iter().any(|column| plain(column) == plain(name))))
    }
}

pub struct Row {
    /// The line that it starts on.
    pub line: usize,
    /// Its place among the file's records, from 1.
    pub number: usize,
    pub fields: Map<String, Value>,
}

enum Layout {
    Json(Json),
    Delimited(Delimited),
    Finished,
}

/// After an [`Error::Record`] it goes on with the next record; after any other error it ends.
pub struct Rows {
    pub source: Source,
    layout: Layout,
    count: usize,
}

impl Rows {
    pub fn new(mut source: Source, wanted: &Wanted) -> Result<Self> {
        let is_json = match source.extension.as_str() {
            "jsonl" | "ndjson" | "json" => true,
            "csv" | "tsv" => source.start().is_empty(),
            _ => matches!(source.start().first(), None | Some(b'{' | b'[')),
        };
        let layout = if is_json {
            Layout::Json(Json::new(&source))
        } else {
            Layout::Delimited(Delimited::new(&mut source, wanted)?)
        };
        Ok(Self { source, layout, count: 0 })
    }

    /// An error about one record.
    pub fn fault(&self, row: &Row, cause: impl ToString) -> Error {
        Error::record(&self.source.name, row.line, cause)
    }

    fn read(&mut self) -> Result<Option<(usize, Map<String, Value>)>> {
        match &mut self.layout {
            Layout::Json(json) => match json.next(&mut self.source)? {
                Some((line, Value::Object(fields))) => Ok(Some((line, fields))),
                Some((line, _)) => {
                    Err(Error::record(&self.source.name, line, "a record must be a JSON object, in { }"))
                }
                None => Ok(None),
            },
            Layout::Delimited(table) => table.next(&mut self.source),
            Layout::Finished => Ok(None),
        }
    }
}

impl Iterator for Rows {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        let read = self.read();
        self.count += 1;
        if !matches!(read, Ok(Some(_)) | Err(Error::Record { .. })) {
            self.layout = Layout::Finished;
        }
        read.transpose().map(|read| read.map(|(line, fields)| Row { line, number: self.count, fields }))
    }
}
