//! Finds a table's header and separator.

use super::record::Record;
use crate::fields::{DocumentFields, outlet_of};
use crate::source::Source;
use crate::wanted::Wanted;
use predalign_io::Result;

const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];
/// How far down the header may be.
const HEADER_LINES: usize = 30;
/// The first columns of trafilatura's CSV, which has tabs and no header. The third is a hash in hexadecimal.
const TRAFILATURA: [&str; 8] = ["url", "id", "fingerprint", "hostname", "title", "image", "date", "text"];

pub(super) struct Header {
    pub names: Vec<String>,
    pub separator: u8,
    /// The offsets of its line and of the first row. They are the same in a table that has no header of its own.
    pub start: usize,
    pub end: usize,
}

fn trafilatura(source: &mut Source) -> Result<Option<Header>> {
    if !source.start().starts_with(b"http") && !source.start().starts_with(b"null\tnull\t") {
        return Ok(None);
    }
    let fields = Record::quoted(source, 0, b'\t')?.fields;
    let is_theirs = fields.len() >= 11
        && (fields[0] == "null" || outlet_of(&fields[0]).is_some())
        && (fields[2] == "null" || u64::from_str_radix(&fields[2], 16).is_ok());
    let name = |at: usize| TRAFILATURA.get(at).map_or_else(|| format!("column {}", at + 1), |&name| name.into());
    Ok(is_theirs.then(|| Header { names: (0..fields.len()).map(name).collect(), separator: b'\t', start: 0, end: 0 }))
}

impl Header {
    /// The first row that, with some separator, has the wanted columns. Nothing is taken from the source.
    pub fn find(source: &mut Source, wanted: &Wanted) -> Result<Option<Self>> {
        if let Some(header) = trafilatura(source)?.filter(|header| wanted.is_met_by(&header.names)) {
            return Ok(Some(header));
        }
        // With one column, the usual separator is the likeliest thing to have been quoted against.
        let usual = if source.extension == "tsv" { b'\t' } else { b',' };
        let mut start = 0;
        for _ in 0..HEADER_LINES {
            let mut fitting = Vec::new();
            for separator in SEPARATORS {
                let record = match Record::quoted(source, start, separator)? {
                    Record { misquoted: Some(_), .. } => Record::unquoted(source, start, separator)?,
                    record => record,
                };
                let names: Vec<String> =
                    record.fields.iter().map(|name| name.trim().trim_matches('"').into()).collect();
                if wanted.is_met_by(&names) {
                    fitting.push(Self { names, separator, start, end: record.end });
                }
            }
            let best = fitting.into_iter().max_by_key(|header| (header.names.len(), header.separator == usual));
            if best.is_some() {
                return Ok(best);
            }
            start = source.line_end(start)?.ok_or_else(|| source.too_long())?;
        }
        Ok(None)
    }

    /// Whether this is surely a header, and not a line of prose that happens to hold ", story,". It must have two usual
    /// names, or be the first line, with short names and as many fields as the next.
    pub fn is_sure(&self, source: &mut Source) -> Result<bool> {
        let is_first = source.seen(0..self.start).trim_ascii().is_empty();
        let usual = self.names.iter().filter(|name| DocumentFields::is_usual(name)).take(2).count();
        let mut next = Record::quoted(source, self.end, self.separator)?;
        if next.misquoted.is_some() {
            next = Record::unquoted(source, self.end, self.separator)?;
        }
        let is_prose = self.names.iter().any(|name| name.split_whitespace().count() > 4);
        Ok(self.names.len() > 1 && (usual == 2 || is_first && !is_prose && next.fields.len() == self.names.len()))
    }
}
