//! CSV and TSV as people save them: any separator, rows above the header, and TSV with or without quoting.

mod header;
mod record;

use std::collections::HashSet;

use serde_json::{Map, Value};

use self::header::Header;
use self::record::Record;
use super::source::Source;
use super::wanted::{MSR_SIDES, Wanted, is_same_name, plain};
use predalign_io::cells;
use predalign_io::{Error, Result};

/// Whether a file whose name does not say so is a table with the wanted columns.
pub(super) fn is_table(source: &mut Source, wanted: &Wanted) -> bool {
    // A file that cannot be read this far gets its error when it is read as a text.
    matches!(Header::find(source, wanted), Ok(Some(header)) if header.is_sure(source).unwrap_or(false))
}

pub(super) struct Delimited {
    header: Header,
    /// Much TSV has none, so its quotation marks are all text. The MSR Paraphrase Corpus is known by its header, and any
    /// other such table by its first row that is not sound with quoting.
    has_quoting: bool,
    /// The first line whose quotation marks were taken for quoting.
    first_quoted: Option<usize>,
    /// Whether `pair` wrote it, so that its escapes stand for something.
    is_ours: bool,
    /// The bytes that were read past the first lines of misquoted records, and so will be read again.
    reread: usize,
}

impl Delimited {
    pub fn new(source: &mut Source, wanted: &Wanted) -> Result<Self> {
        let Some(header) = Header::find(source, wanted)? else {
            let start = String::from_utf8_lossy(source.start());
            let start: String = start.split(['\r', '\n']).next().unwrap_or("").trim().chars().take(60).collect();
            let cause =
                format!("expected JSON records, or a header with {}; the file starts {start:?}", wanted.description);
            return Err(Error::at(&source.name, 1, cause));
        };
        source.take(header.start);
        let mut seen = HashSet::new();
        if let Some(name) =
            header.names.iter().find(|name| !name.is_empty() && !seen.insert(String::from_iter(plain(name))))
        {
            return Err(Error::at(&source.name, source.line, format!("two columns are called {name:?}")));
        }
        source.take(header.end - header.start);
        let has_quoting =
            header.separator != b'\t' || !header.names.iter().any(|name| is_same_name(name, MSR_SIDES[0]));
        let is_ours = header
            .names
            .iter()
            .map(String::as_str)
            .eq(cells::PAIRS.split(' ').map(|name| name.trim_end_matches(['%', '?'])));
        Ok(Self { header, has_quoting, first_quoted: None, is_ours, reread: 0 })
    }

    /// Whether a record of TSV only seems quoted, as where one text opens a quotation and a later one ends it.
    fn is_unquoted(&self, record: &Record, source: &Source) -> bool {
        let columns = self.header.names.len();
        let lines = source.seen(0..record.end).split(|byte| matches!(byte, b'\n' | b'\r'));
        let mut are_whole = lines.map(|line| memchr::memchr_iter(b'\t', line).count() + 1 == columns);
        record.misquoted.is_some()
            || are_whole.next() == Some(true)
                && (record.fields.len() != columns || columns > 1 && are_whole.any(|is_whole| is_whole))
    }

    /// Takes the next record. A misquoted one costs only its first line.
    fn fields(&mut self, source: &mut Source) -> Result<Vec<String>> {
        let (line, separator) = (source.line, self.header.separator);
        let read = if self.has_quoting { Record::quoted } else { Record::unquoted };
        let mut record = read(source, 0, separator)?;
        if separator == b'\t' && self.has_quoting && self.is_unquoted(&record, source) {
            (self.has_quoting, record) = (false, Record::unquoted(source, 0, separator)?);
            if let Some(earlier) = self.first_quoted {
                (source.reading.warn)(&format!(
                    "{}:{line}: its quotation marks can only be text, but those of line {earlier} were read as quoting; \
                     save the table as CSV, which is not ambiguous",
                    source.name
                ));
            }
        } else if self.first_quoted.is_none() && separator == b'\t' {
            let is_quoted = source.seen(0..record.end).split(|&byte| byte == b'\t').any(|cell| cell.starts_with(b"\""));
            self.first_quoted = is_quoted.then_some(line);
        }
        if let Some(column) = record.misquoted {
            self.reread += record.end - source.line_bytes()?.map_or(0, |line| line.len());
            let limits = source.reading.limits;
            return Err(if record.end.max(self.reread) > limits.record_bytes {
                Error::at(
                    &source.name,
                    line,
                    format!("column {column} opens a quote that does not close, or {}", limits.record_fault()),
                )
            } else {
                let advice = "a quote inside a field is written twice";
                Error::record(
                    &source.name,
                    line,
                    format!("column {column} opens a quote that does not close at its end; {advice}"),
                )
            });
        }
        let bytes = source.take(record.end);
        source.decode(bytes, line).map(|_| record.fields)
    }

    fn cell(&self, field: String) -> Value {
        match self.header.separator {
            // trafilatura writes "null" for an empty field.
            _ if self.header.end == 0 && field == "null" => Value::Null,
            separator if self.is_ours => cells::original(&field, separator != b'\t').into(),
            _ => field.into(),
        }
    }

    /// The next row that is not empty, and the line that it starts on.
    pub fn next(&mut self, source: &mut Source) -> Result<Option<(usize, Map<String, Value>)>> {
        loop {
            let ready = source.ahead(0)?;
            // Empty lines go all at once, but for a last carriage return, whose line feed may not yet be there.
            match ready
                .iter()
                .position(|byte| !matches!(byte, b'\r' | b'\n'))
                .or(memchr::memrchr(b'\n', ready).map(|at| at + 1))
            {
                _ if ready.is_empty() => return Ok(None),
                Some(blank @ 1..) => {
                    source.take(blank);
                    continue;
                }
                _ => {}
            }
            let (line, fields, header) = (source.line, self.fields(source)?, &self.header.names);
            let is_header =
                fields.len() > 2 && fields.iter().map(|field| field.trim()).eq(header.iter().map(String::as_str));
            if fields.iter().all(|field| field.trim().is_empty()) || is_header {
                continue;
            }
            let named = header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
            if fields.len() < named || fields.iter().skip(header.len()).any(|field| !field.trim().is_empty()) {
                let separator = char::from(self.header.separator);
                let advice = if fields.len() > named {
                    format!("; a field with {separator:?} in it needs quotes")
                } else {
                    String::new()
                };
                let cause = format!("has {} fields, but the header has {named}{advice}", fields.len());
                return Err(Error::record(&source.name, line, cause));
            }
            let cells =
                (1..).zip(header).zip(fields).filter(|((_, name), field)| !(name.is_empty() && field.is_empty()));
            let entry = |((number, name), field): ((usize, &String), String)| {
                (if name.is_empty() { format!("column {number}") } else { name.clone() }, self.cell(field))
            };
            return Ok(Some((line, cells.map(entry).collect())));
        }
    }
}
