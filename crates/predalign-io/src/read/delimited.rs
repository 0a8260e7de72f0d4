//! CSV and TSV as people save them: any separator, rows above the header, and TSV with or without quoting.
//!
//! The `csv` crate takes an unclosed quote to run to the end of the file, and cannot tell a quoted TSV field from one
//! that starts with a quotation, so this reader is ours.

use std::collections::VecDeque;

use serde_json::{Map, Value};

use super::fields::plain;
use super::pairs::MSR_SIDES;
use super::{Source, Wanted};
use crate::{Error, Result};

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
/// How far down the header may be.
const HEADER_LINES: usize = 30;

pub(super) struct Delimited {
    separator: char,
    pub header: Vec<String>,
    /// The MSR Paraphrase Corpus has none, so its quotation marks are all text.
    has_quoting: bool,
    /// Lines that were read ahead for a quotation's end, and are still to come.
    ahead: VecDeque<Result<(usize, String)>>,
}

enum Quoted {
    /// The field, and where the text after it starts.
    Closed(String, usize),
    Open,
    /// A closing quote is followed by more than a separator.
    Malformed,
}

/// Reads a quoted field on from `at`, which is inside it.
fn quoted(text: &str, mut at: usize, field: &mut String, separator: char) -> Quoted {
    while let Some(quote) = text[at..].find('"').map(|found| at + found) {
        field.push_str(&text[at..quote]);
        let rest = &text[quote + 1..];
        if rest.starts_with('"') {
            field.push('"');
            at = quote + 2;
        } else {
            let rest = if separator == '\t' { rest } else { rest.trim_start_matches(' ') };
            let is_end = rest.is_empty() || rest.starts_with([separator, '\r', '\n']);
            return if is_end {
                Quoted::Closed(std::mem::take(field), text.len() - rest.len())
            } else {
                Quoted::Malformed
            };
        }
    }
    field.push_str(&text[at..]);
    Quoted::Open
}

impl Delimited {
    /// Finds the header: the first row that, with some separator, has the wanted columns.
    pub fn new(source: &mut Source, wanted: &Wanted) -> Result<Self> {
        let mut first = None;
        while let Some((number, line)) = source.next_line()?.filter(|(number, _)| *number <= HEADER_LINES) {
            let split = |separator: char| {
                (
                    separator,
                    line.split(separator)
                        .map(|name| name.trim().trim_matches('"').trim().to_owned())
                        .collect::<Vec<_>>(),
                )
            };
            let fitting = SEPARATORS.map(split).into_iter().filter(|(_, header)| wanted.is_met_by(header));
            // With one column, a comma is the likeliest thing to have been quoted against.
            if let Some((separator, header)) = fitting.max_by_key(|(separator, header)| {
                (header.len(), *separator == if source.extension == "tsv" { '\t' } else { ',' })
            }) {
                let repeated = header.iter().enumerate().find(|(at, name)| {
                    !name.is_empty() && header[..*at].iter().any(|other| plain(other) == plain(name))
                });
                return match repeated {
                    Some((_, name)) => Err(Error::at(&source.name, number, format!("two columns are called {name:?}"))),
                    None => {
                        let has_quoting = separator != '\t' || !header.iter().any(|name| name == MSR_SIDES[0]);
                        Ok(Self { separator, header, has_quoting, ahead: VecDeque::new() })
                    }
                };
            }
            first =
                first.or((!line.trim().is_empty()).then(|| (number, line.trim().chars().take(60).collect::<String>())));
        }
        let (line, start) = first.unwrap_or((1, String::new()));
        Err(Error::at(
            &source.name,
            line,
            format!("expected JSON records, or a header with {}; the file starts {start:?}", wanted.description),
        ))
    }

    fn next_line(&mut self, source: &mut Source) -> Result<Option<(usize, String)>> {
        self.ahead.pop_front().map_or_else(|| source.next_line(), |line| line.map(Some))
    }

    /// The quoted field that starts at `at`. `text` grows by the lines that it takes.
    fn quoted_field(
        &mut self,
        source: &mut Source,
        text: &mut String,
        at: usize,
        line: usize,
    ) -> Result<Option<(String, usize)>> {
        let (mut field, mut taken, length) = (String::new(), Vec::new(), text.len());
        let mut state = quoted(text, at + 1, &mut field, self.separator);
        while matches!(state, Quoted::Open) {
            if text.len() > source.reading.limits.record_bytes && self.separator != '\t' {
                return Err(Error::at(&source.name, line, source.reading.limits.record_fault()));
            }
            // A whole row of tabs is the next record, and no part of a field.
            let is_row = |line: &str| {
                self.separator == '\t'
                    && line.matches('\t').count() + 1 == self.header.len()
                    && self.header.len() > 1
                    && text[..at].matches('\t').count() > 0
            };
            let next = match self.ahead.pop_front() {
                Some(line) => Some(line),
                None => source.next_line().transpose(),
            };
            match next {
                Some(Ok(next)) if !is_row(&next.1) && text.len() <= source.reading.limits.record_bytes => {
                    text.push_str(&next.1);
                    state = quoted(text, text.len() - next.1.len(), &mut field, self.separator);
                    taken.push(Ok(next));
                }
                next => {
                    taken.extend(next);
                    break;
                }
            }
        }
        if let Quoted::Closed(field, end) = state {
            return Ok(Some((field, end)));
        }
        text.truncate(length);
        taken.into_iter().rev().for_each(|line| self.ahead.push_front(line));
        Ok(None)
    }

    fn fields(&mut self, source: &mut Source, mut text: String, line: usize) -> Result<Vec<String>> {
        let (mut fields, mut at) = (Vec::new(), 0);
        // A line with a tab for each column is a whole row, though one field opens a quotation and a later one ends it.
        let is_whole_row = self.separator == '\t' && text.matches('\t').count() + 1 == self.header.len();
        loop {
            let start = if self.separator == '\t' { at } else { text.len() - text[at..].trim_start_matches(' ').len() };
            let is_open_at_tab =
                || text[start..].split_once('\t').is_some_and(|(own, _)| own.matches('"').count() % 2 == 1);
            let is_quoted = self.has_quoting && text[start..].starts_with('"') && !(is_whole_row && is_open_at_tab());
            let (field, end) = match if is_quoted { self.quoted_field(source, &mut text, start, line)? } else { None } {
                Some(found) => found,
                None if is_quoted && self.separator != '\t' => {
                    return Err(Error::record(
                        &source.name,
                        line,
                        format!(
                            "column {} opens a quote that does not close at its end; a quote inside a field is written twice",
                            fields.len() + 1
                        ),
                    ));
                }
                None => {
                    let end = text[at..].find([self.separator, '\r', '\n']).map_or(text.len(), |found| at + found);
                    (text[at..end].to_owned(), end)
                }
            };
            fields.push(field);
            if !text[end..].starts_with(self.separator) {
                return Ok(fields);
            }
            at = end + 1;
        }
    }

    /// The next row that is not empty, and the line that it starts on.
    pub fn next(&mut self, source: &mut Source) -> Result<Option<(usize, Map<String, Value>)>> {
        while let Some((line, text)) = self.next_line(source)? {
            let fields = self.fields(source, text, line)?;
            let is_header =
                fields.iter().map(|field| field.trim()).eq(self.header.iter().map(String::as_str)) && fields.len() > 2;
            if fields.iter().all(|field| field.trim().is_empty()) || is_header {
                continue;
            }
            let named = self.header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
            if fields.len() < named || fields.iter().skip(self.header.len()).any(|field| !field.trim().is_empty()) {
                let advice = if fields.len() > named {
                    format!("; a field with {:?} in it needs quotes", self.separator)
                } else {
                    String::new()
                };
                return Err(Error::record(
                    &source.name,
                    line,
                    format!("has {} fields, but the header has {named}{advice}", fields.len()),
                ));
            }
            let name = |at: usize| {
                if self.header[at].is_empty() { format!("column {}", at + 1) } else { self.header[at].clone() }
            };
            let cells = fields
                .into_iter()
                .take(self.header.len())
                .enumerate()
                .filter(|(at, field)| !(self.header[*at].is_empty() && field.is_empty()));
            return Ok(Some((line, cells.map(|(at, field)| (name(at), Value::String(field))).collect())));
        }
        Ok(None)
    }
}
