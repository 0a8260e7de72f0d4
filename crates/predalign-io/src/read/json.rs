//! Splits JSON into its records: one a line, indented over many lines, or the items of one array.

use serde::Deserialize;
use serde_json::Value;

use super::Source;
use crate::{Error, Result};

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

/// The fields of one record that is already in memory, in any layout, or what is wrong with it.
pub fn record_from_json(
    text: &str,
    limits: &super::Limits,
) -> std::result::Result<serde_json::Map<String, Value>, String> {
    if text.len() > limits.record_bytes {
        return Err(limits.record_fault());
    }
    let mut nesting = Nesting::default();
    text.bytes().for_each(|byte| nesting.feed(byte));
    if nesting.deepest > limits.depth {
        return Err(limits.depth_fault());
    }
    let mut parser = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    parser.disable_recursion_limit();
    match Value::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value)) {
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
        let mut nesting = Nesting::default();
        bytes.iter().for_each(|&byte| nesting.feed(byte));
        if nesting.deepest > source.reading.limits.depth {
            return Err(Error::record(&source.name, line, source.reading.limits.depth_fault()));
        }
        let text = source.decode(bytes, line)?;
        // Files that were joined together keep each one's byte-order mark.
        let mut parser = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}').trim_end());
        parser.disable_recursion_limit();
        let parsed = Value::deserialize(&mut parser).and_then(|value| parser.end().map(|()| Some((line, value))));
        parsed.map_err(|error| {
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

    fn next_value(&mut self, source: &mut Source) -> Result<Option<(usize, Vec<u8>)>> {
        let (mut bytes, mut nesting, mut line, mut previous) = (Vec::new(), Nesting::default(), source.line, 0);
        while let Some(&byte) = source.peek()?.first() {
            let is_outside = nesting.depth == 0 && !nesting.in_string;
            if is_outside && !bytes.is_empty() && (b",]".contains(&byte) || b"}]\"".contains(&previous)) {
                return Ok(Some((line, bytes)));
            }
            source.consume(1);
            source.line += usize::from(byte == b'\n' || byte == b'\r' && source.peek()?.first() != Some(&b'\n'));
            match &mut self.0 {
                _ if bytes.is_empty() && (byte.is_ascii_whitespace() || byte == b',') => line = source.line,
                Layout::Array { is_closed: true, .. } => {
                    return Err(Error::at(
                        &source.name,
                        source.line,
                        "not valid JSON: there is more after the array's closing ]",
                    ));
                }
                Layout::Array { is_open: is_open @ false, .. } => *is_open = true,
                Layout::Array { is_closed, .. } if bytes.is_empty() && byte == b']' => *is_closed = true,
                _ if bytes.len() >= source.reading.limits.record_bytes => {
                    return Err(Error::at(&source.name, line, source.reading.limits.record_fault()));
                }
                _ => {
                    nesting.feed(byte);
                    bytes.push(byte);
                    previous = byte;
                }
            }
        }
        if matches!(self.0, Layout::Array { is_closed: false, .. }) {
            return Err(Error::at(
                &source.name,
                source.line,
                "not valid JSON: the file ends before the array's closing ]",
            ));
        }
        Ok((!bytes.is_empty()).then_some((line, bytes)))
    }
}
