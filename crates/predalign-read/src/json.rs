//! Splits JSON into its records: one a line, indented over many lines, or the items of one array.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::reading::Limits;
use super::source::Source;
use predalign_io::{Error, Result};

/// Where a scan stands among JSON's brackets and strings.
#[derive(Default)]
struct Nesting {
    depth: usize,
    deepest: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    fn feed(&mut self, byte: u8) {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' if self.in_string => self.is_escaped = true,
            b'"' => self.in_string = !self.in_string,
            b'{' | b'[' if !self.in_string => {
                (self.depth, self.deepest) = (self.depth + 1, self.deepest.max(self.depth + 1))
            }
            b'}' | b']' if !self.in_string => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}

fn is_too_deep(text: &[u8], limits: &Limits) -> bool {
    let mut nesting = Nesting::default();
    text.iter().for_each(|&byte| nesting.feed(byte));
    nesting.deepest > limits.depth
}

/// The UTF-16 code unit of an escape such as `\ud83d` at the start of some bytes.
fn escaped_unit(bytes: &[u8]) -> Option<u16> {
    u16::from_str_radix(str::from_utf8(bytes.strip_prefix(b"\\u")?.get(..4)?).ok()?, 16).ok()
}

/// Python writes two things that JSON lacks. `NaN` and `Infinity` become null. Half of a surrogate pair becomes U+FFFD,
/// which is one code point too, so Python's offsets still hold.
fn without_python_habits(text: &[u8]) -> Vec<u8> {
    let (mut mended, mut nesting, mut rest) = (Vec::with_capacity(text.len()), Nesting::default(), text);
    while !rest.is_empty() {
        let (put, length): (&[u8], _) = if nesting.in_string {
            match escaped_unit(rest).filter(|_| !nesting.is_escaped) {
                Some(0xd800..0xdc00) if matches!(escaped_unit(&rest[6..]), Some(0xdc00..0xe000)) => (&rest[..12], 12),
                Some(0xd800..0xe000) => (b"\\ufffd", 6),
                _ => (&rest[..1], 1),
            }
        } else {
            let word = ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| rest.starts_with(word.as_bytes()));
            word.map_or((&rest[..1], 1), |word| (b"null", word.len()))
        };
        put.iter().for_each(|&byte| nesting.feed(byte));
        mended.extend_from_slice(put);
        rest = &rest[length..];
    }
    mended
}

/// One value, whose depth has been checked.
fn parse(text: &str) -> serde_json::Result<Value> {
    let strict = |bytes: &[u8]| {
        let mut parser = serde_json::Deserializer::from_slice(bytes);
        parser.disable_recursion_limit();
        Value::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value))
    };
    // Files that were joined together keep each one's byte-order mark.
    let bytes = text.trim_start_matches('\u{feff}').trim_end().as_bytes();
    strict(bytes).or_else(|_| strict(&without_python_habits(bytes)))
}

/// The fields of one record that is already in memory, in any layout, or what is wrong with it.
pub fn record_from_json(text: &str, limits: &Limits) -> std::result::Result<Map<String, Value>, String> {
    if text.len() > limits.record_bytes {
        return Err(limits.record_fault());
    }
    if is_too_deep(text.as_bytes(), limits) {
        return Err(limits.depth_fault());
    }
    match parse(text) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(_) => Err("a record must be a JSON object, in { }".into()),
        Err(error) => Err(format!("not valid JSON: {error}")),
    }
}

#[derive(PartialEq)]
enum Layout {
    /// A record a line, so that a broken one costs only its line.
    Lines,
    Indented,
    Array {
        is_open: bool,
        is_closed: bool,
    },
}

pub(super) struct Json(Layout);

impl Json {
    pub fn new(source: &Source) -> Self {
        let mut lines = source.start().split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty());
        let (first, second) = (lines.next().unwrap_or_default().trim_ascii(), lines.next().unwrap_or_default());
        let is_named_lines = matches!(source.extension.as_str(), "jsonl" | "ndjson");
        let is_one_array = second.is_empty() || !first.ends_with(b"]");
        Self(match first {
            [b'[', ..] if is_one_array || !is_named_lines => Layout::Array { is_open: false, is_closed: false },
            b"{" => Layout::Indented,
            [b'{', .., b'[' | b'{'] if !is_named_lines => Layout::Indented,
            [b'{', .., b','] if second.trim_ascii_start().starts_with(b"\"") => Layout::Indented,
            _ => Layout::Lines,
        })
    }

    /// The next record, and the line that it starts on.
    pub fn next(&mut self, source: &mut Source) -> Result<Option<(usize, Value)>> {
        let Some((line, bytes)) =
            (if self.0 == Layout::Lines { Self::next_line(source)? } else { self.next_value(source)? })
        else {
            return Ok(None);
        };
        if is_too_deep(&bytes, &source.reading.limits) {
            return Err(Error::record(&source.name, line, source.reading.limits.depth_fault()));
        }
        parse(&source.decode(bytes, line)?).map(|value| Some((line, value))).map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or(&message);
            Error::record(
                &source.name,
                line + error.line().saturating_sub(1),
                format!("not valid JSON: {cause}, at column {}", error.column()),
            )
        })
    }

    fn next_line(source: &mut Source) -> Result<Option<(usize, Vec<u8>)>> {
        loop {
            match (source.line, source.line_bytes()?) {
                (_, Some(bytes)) if bytes.trim_ascii().is_empty() => {}
                (line, bytes) => return Ok(bytes.map(|bytes| (line, bytes))),
            }
        }
    }

    /// Takes what stands between two values: white space, commas, and the array's own brackets.
    fn skip_to_value(&mut self, source: &mut Source) -> Result<bool> {
        loop {
            let (line, ready) = (source.line, source.ahead(0)?);
            let fault = match (&mut self.0, ready.first().copied()) {
                (_, Some(b'\r' | b'\n')) => {
                    source.line_bytes()?;
                    continue;
                }
                (_, Some(b' ' | b'\t' | b',')) => None,
                (Layout::Array { is_closed: false, .. }, None) => Some("the file ends before the array's closing ]"),
                (_, None) => return Ok(false),
                (Layout::Array { is_closed: true, .. }, _) => Some("there is more after the array's closing ]"),
                (Layout::Array { is_open: flag @ false, .. }, _)
                | (Layout::Array { is_closed: flag, .. }, Some(b']')) => {
                    *flag = true;
                    None
                }
                _ => return Ok(true),
            };
            if let Some(fault) = fault {
                return Err(Error::at(&source.name, line, format!("not valid JSON: {fault}")));
            }
            source.take(1);
        }
    }

    fn next_value(&mut self, source: &mut Source) -> Result<Option<(usize, Vec<u8>)>> {
        if !self.skip_to_value(source)? {
            return Ok(None);
        }
        let (mut nesting, mut length, mut previous) = (Nesting::default(), 0, None);
        loop {
            let ready = source.ahead(length)?;
            let end = ready.iter().position(|&byte| {
                let is_outside = nesting.depth == 0 && !nesting.in_string;
                nesting.feed(byte);
                previous
                    .replace(byte)
                    .is_some_and(|previous| is_outside && (b",]".contains(&byte) || b"}]\"".contains(&previous)))
            });
            let is_whole = end.is_some() || ready.is_empty();
            length += end.unwrap_or(ready.len());
            if length > source.reading.limits.record_bytes {
                return Err(source.too_long());
            }
            if is_whole {
                return Ok(Some((source.line, source.take(length))));
            }
        }
    }
}
