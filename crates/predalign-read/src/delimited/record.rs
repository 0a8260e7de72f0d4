//! One record of a table, split by the `csv` crate.
//!
//! That crate never rejects its input: it reads an unclosed quote to the end of the file, and drops the quotation marks
//! from `"Go," he said`. So it is shown only as much as a record may hold, and its fields are checked against the bytes.

use std::io::Read;

use crate::source::Source;
use predalign_io::{Error, Result};

/// A source's bytes from an offset, up to the limit of a record. They are not taken, so they can be read another way.
struct Capped<'a> {
    source: &'a mut Source,
    offset: usize,
    failure: Option<Error>,
}

impl Read for Capped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let room = self.source.reading.limits.record_bytes.saturating_add(1).saturating_sub(self.offset);
        let ready = self.source.ahead(self.offset).unwrap_or_else(|error| {
            self.failure = Some(error);
            &[]
        });
        (&ready[..ready.len().min(room)]).read(buffer).inspect(|count| self.offset += count)
    }
}

/// The first record of some bytes, and the number of bytes up to its line end.
fn split(input: &mut dyn Read, separator: u8, has_quoting: bool) -> (Vec<String>, usize) {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(separator).quoting(has_quoting).has_headers(false).from_reader(input);
    let mut record = csv::ByteRecord::new();
    // Neither input can fail, and the caller checks the encoding.
    _ = reader.read_byte_record(&mut record);
    (record.iter().map(|field| String::from_utf8_lossy(field).into()).collect(), reader.position().byte() as usize)
}

/// The first field, counted from 1, that is not written as RFC 4180 has it.
fn misquoted(text: &str, fields: &[String]) -> Option<usize> {
    let mut rest = text.trim_start_matches('\u{feff}');
    (1..).zip(fields).find_map(|(number, field)| {
        let written = if rest.starts_with('"') { &format!("\"{}\"", field.replace('"', "\"\"")) } else { field };
        let Some(after) = rest.strip_prefix(written.as_str()) else { return Some(number) };
        rest = after.get(1..).unwrap_or("");
        None
    })
}

/// People type `one, "two, three" , four`. This is the text less the spaces around its quoted fields.
fn tightened(text: &str, separator: char) -> String {
    let parts: Vec<&str> = text.split('"').collect();
    let tighten = |(at, part): (usize, &&'_ str)| {
        let (mut part, is_outside) = (*part, at % 2 == 0);
        if is_outside && at > 0 && part.trim_start_matches(' ').starts_with([separator, '\r', '\n']) {
            part = part.trim_start_matches(' ');
        }
        if is_outside && at + 1 < parts.len() && part.trim_end_matches(' ').ends_with(separator) {
            part = part.trim_end_matches(' ');
        }
        part.to_owned()
    };
    parts.iter().enumerate().map(tighten).collect::<Vec<_>>().join("\"")
}

pub(super) struct Record {
    pub fields: Vec<String>,
    /// The offset after its last line.
    pub end: usize,
    /// The field that opens a quote and does not close it at its end, if any does.
    pub misquoted: Option<usize>,
}

impl Record {
    /// The line at an offset, with its quotation marks as text.
    pub fn unquoted(source: &mut Source, offset: usize, separator: u8) -> Result<Self> {
        let end = source.line_end(offset)?.ok_or_else(|| source.too_long())?;
        Ok(Self { fields: split(&mut source.seen(offset..end), separator, false).0, end, misquoted: None })
    }

    /// The record at an offset. One that does not end within the limit of a record is misquoted, and ends at that limit.
    pub fn quoted(source: &mut Source, offset: usize, separator: u8) -> Result<Self> {
        let line_end = source.line_end(offset)?.ok_or_else(|| source.too_long())?;
        if !source.seen(offset..line_end).contains(&b'"') {
            return Self::unquoted(source, offset, separator);
        }
        let mut capped = Capped { source, offset, failure: None };
        let (fields, length) = split(&mut capped, separator, true);
        capped.failure.map_or(Ok(()), Err)?;
        let Some(end) = source.line_end(offset + length - 1)? else {
            return Ok(Self { misquoted: Some(fields.len()), fields, end: offset + length });
        };
        let text = String::from_utf8_lossy(source.seen(offset..end));
        let record = Self { misquoted: misquoted(&text, &fields), fields, end };
        let is_loose = |field: &String| field.starts_with(' ') && field.trim_start_matches(' ').starts_with('"');
        if separator == b'\t' || record.misquoted.is_none() && !record.fields.iter().any(is_loose) {
            return Ok(record);
        }
        Ok(Self::typed(source, offset, separator)?.unwrap_or(record))
    }

    /// The record at an offset if it is sound but for spaces around quoted fields, which the `csv` crate takes as text.
    fn typed(source: &mut Source, offset: usize, separator: u8) -> Result<Option<Self>> {
        /// Nobody types a longer record, and an unclosed quote is not followed further.
        const MOST_BYTES: usize = 100_000;
        let (mut end, mut quotes) = (offset, 0);
        while end == offset || quotes % 2 == 1 {
            let Some(next) = source.line_end(end)?.filter(|&next| next > end && end - offset < MOST_BYTES) else {
                return Ok(None);
            };
            quotes += memchr::memchr_iter(b'"', source.seen(end..next)).count();
            end = next;
        }
        let text = tightened(&String::from_utf8_lossy(source.seen(offset..end)), separator.into());
        let (fields, length) = split(&mut text.as_bytes(), separator, true);
        let is_sound = misquoted(&text, &fields).is_none() && text.len() - length < 2;
        Ok(is_sound.then_some(Self { fields, end, misquoted: None }))
    }
}
