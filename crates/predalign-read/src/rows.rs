//! Records with named fields, from JSON Lines, a JSON array, CSV or TSV. The content tells which.

use serde_json::{Map, Value};

use super::delimited::Delimited;
use super::json::Json;
use super::source::Source;
use super::wanted::Wanted;
use predalign_io::{Error, Result};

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
    wanted: Wanted,
    /// The records that are still to come from the list in one JSON object, and that object's line.
    listed: (usize, std::vec::IntoIter<Value>),
    count: usize,
}

/// The list of records in an object that is no record itself, as NewsAPI's `{"status": "ok", "articles": […]}` is.
fn take_list(fields: &mut Map<String, Value>, wanted: &Wanted) -> Option<Vec<Value>> {
    if wanted.is_met_by(fields.keys()) {
        return None;
    }
    fields.iter_mut().find_map(|(name, value)| {
        let items = value.as_array_mut()?;
        let is_records = items.first().map_or(name == "articles", |first| {
            first.as_object().is_some_and(|record| wanted.is_met_by(record.keys()))
        });
        is_records.then(|| std::mem::take(items))
    })
}

impl Rows {
    pub fn new(mut source: Source, wanted: &Wanted) -> Result<Self> {
        source.require_text()?;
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
        Ok(Self { source, layout, wanted: wanted.clone(), listed: Default::default(), count: 0 })
    }

    /// An error about one record.
    pub fn fault(&self, row: &Row, cause: impl ToString) -> Error {
        Error::record(&self.source.name, row.line, cause)
    }

    fn read(&mut self) -> Result<Option<(usize, Map<String, Value>)>> {
        loop {
            let (line, value) = match (&mut self.layout, self.listed.1.next()) {
                (_, Some(Value::Object(fields))) => return Ok(Some((self.listed.0, fields))),
                (_, Some(other)) => (self.listed.0, other),
                (Layout::Json(json), None) => match json.next(&mut self.source)? {
                    Some(found) => found,
                    None => return Ok(None),
                },
                (Layout::Delimited(table), None) => return table.next(&mut self.source),
                (Layout::Finished, None) => return Ok(None),
            };
            let Value::Object(mut fields) = value else {
                return Err(Error::record(&self.source.name, line, "a record must be a JSON object, in { }"));
            };
            match take_list(&mut fields, &self.wanted) {
                Some(items) => self.listed = (line, items.into_iter()),
                None => return Ok(Some((line, fields))),
            }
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
