//! The blocks of JSON in a string. The plain fields of an object are a row, whose columns are their keys, and the key of
//! an inner object is a heading.
//!
//! A parser would not do, since it gives no places, and tools also print Python's literals and cut their output short.

use std::ops::Range;

use super::nesting::Draft;
use crate::records::{Block, BlockKind, Cell};
use crate::text::CharIndex;

const MOST_DEPTH: usize = 64;
/// A longer string is prose, and is split into sentences.
const MOST_CELL_WORDS: usize = 30;

enum Content {
    /// The bytes of a number, a constant, or a string less its quotation marks.
    Plain(Range<usize>),
    Object(Vec<Field>),
    List(Vec<Field>),
}

struct Field {
    start: usize,
    /// An item of a list has none.
    key: Option<Range<usize>>,
    content: Content,
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    fn peek(&mut self) -> Option<u8> {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        self.text.as_bytes().get(self.at).copied()
    }

    fn takes(&mut self, mark: u8) -> bool {
        let is_next = self.peek() == Some(mark);
        self.at += usize::from(is_next);
        is_next
    }

    fn string(&mut self) -> Option<Range<usize>> {
        let quote = self.peek().filter(|mark| matches!(mark, b'"' | b'\''))?;
        let (bytes, start) = (self.text.as_bytes(), self.at + 1);
        let mut end = start;
        while end < bytes.len() && bytes[end] != quote {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
            if bytes.get(end) == Some(&b'\n') {
                return None;
            }
        }
        self.at = bytes.len().min(end + 1);
        Some(start..end.min(bytes.len()))
    }

    fn constant(&mut self) -> Option<Range<usize>> {
        let rest = &self.text[self.at..];
        let word = &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c)).unwrap_or(rest.len())];
        let is_known = matches!(word, "true" | "false" | "null" | "True" | "False" | "None");
        self.at += word.len();
        (is_known || word.parse::<f64>().is_ok()).then_some(self.at - word.len()..self.at)
    }

    fn fields(&mut self, closing: u8, depth: usize) -> Option<Vec<Field>> {
        let mut fields = Vec::new();
        while self.peek().is_some() && !self.takes(closing) {
            let start = self.at;
            let key = if closing == b'}' { Some(self.string().filter(|_| self.takes(b':'))?) } else { None };
            fields.push(Field { start, key, content: self.content(depth + 1)? });
            if !self.takes(b',') && self.peek().is_some_and(|next| next != closing) {
                return None;
            }
        }
        Some(fields)
    }

    fn content(&mut self, depth: usize) -> Option<Content> {
        match self.peek().filter(|_| depth < MOST_DEPTH)? {
            _ if self.takes(b'{') => self.fields(b'}', depth).map(Content::Object),
            _ if self.takes(b'[') => self.fields(b']', depth).map(Content::List),
            b'"' | b'\'' => self.string().map(Content::Plain),
            _ => self.constant().map(Content::Plain),
        }
    }
}

/// A key as words: "auto_renew" and "autoRenew" are "auto renew".
pub(super) fn in_words(key: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in key.chars() {
        match letter {
            '_' => words.push(' '),
            _ if letter.is_uppercase() && last.is_lowercase() => words.extend([' ', letter.to_ascii_lowercase()]),
            _ => words.push(letter),
        }
        last = letter;
    }
    words.trim().to_owned()
}

/// A block in bytes. It ends where the next starts.
struct Sketch {
    kind: BlockKind,
    start: usize,
    under: Option<usize>,
    /// Its keys and values. All else is markup.
    words: Vec<Range<usize>>,
    cells: Vec<(Range<usize>, Option<String>)>,
}

struct Sketcher<'a> {
    text: &'a str,
    sketches: Vec<Sketch>,
}

impl Sketcher<'_> {
    fn is_short(&self, value: &Range<usize>) -> bool {
        self.text[value.clone()].split_whitespace().nth(MOST_CELL_WORDS).is_none()
    }

    /// The values of a field that fits in a cell: one plain value, or a list of them.
    fn cell_values(&self, content: &Content) -> Option<Vec<Range<usize>>> {
        let plain = |content: &Content| match content {
            Content::Plain(value) if self.is_short(value) => Some(value.clone()),
            _ => None,
        };
        match content {
            Content::List(items) => items.iter().map(|item| plain(&item.content)).collect(),
            _ => plain(content).map(|value| vec![value]),
        }
    }

    fn start(&mut self, kind: BlockKind, start: usize, under: Option<usize>) -> usize {
        self.sketches.push(Sketch { kind, start, under, words: Vec::new(), cells: Vec::new() });
        self.sketches.len() - 1
    }

    fn add_cell(&mut self, row: usize, field: &Field, values: Vec<Range<usize>>) {
        let column = field.key.clone().map(|key| in_words(&self.text[key]));
        let after_key = field.key.as_ref().map_or(field.start, |key| key.end);
        let cell = values.first().zip(values.last()).map_or(after_key..after_key, |(one, last)| one.start..last.end);
        let row = &mut self.sketches[row];
        row.words.extend(field.key.clone());
        // The commas between a list's values stay text.
        let comma = |pair: &[Range<usize>]| self.text[pair[0].end..pair[1].start].find(',').map(|at| pair[0].end + at);
        row.words.extend(values.windows(2).filter_map(comma).map(|at| at..at + 1));
        row.words.extend(values);
        row.cells.push((cell, column));
    }

    /// In one of several records, what is nested stands under the first row, which says which record it is.
    fn add(&mut self, fields: &[Field], opening: usize, mut under: Option<usize>, mut is_one_of_several: bool) {
        let mut row = None;
        for (at, field) in fields.iter().enumerate() {
            let start = if at == 0 { opening } else { field.start };
            if let Some(values) = self.cell_values(&field.content) {
                let own =
                    row.filter(|_| field.key.is_some()).unwrap_or_else(|| self.start(BlockKind::Row, start, under));
                self.add_cell(own, field, values);
                row = Some(own);
                if std::mem::take(&mut is_one_of_several) {
                    under = row;
                }
                continue;
            }
            row = None;
            match (&field.content, &field.key) {
                (Content::Plain(value), key) => {
                    let own = self.start(BlockKind::Paragraph, start, under);
                    self.sketches[own].words.extend(key.iter().chain([value]).cloned());
                }
                (Content::Object(inner) | Content::List(inner), Some(key)) => {
                    let heading = self.start(BlockKind::Heading, start, under);
                    self.sketches[heading].words.push(key.clone());
                    self.add(inner, inner.first().map_or(start, |first| first.start), Some(heading), false);
                }
                (Content::Object(inner) | Content::List(inner), None) => {
                    self.add(inner, start, under, fields.len() > 1)
                }
            }
        }
    }
}

/// What lies between the keys and the values, less the colon after a key, and the escapes in a string.
fn marks(text: &str, bytes: &Range<usize>, words: &mut [Range<usize>]) -> Vec<Range<usize>> {
    words.sort_by_key(|word| word.start);
    let (mut marks, mut done) = (Vec::new(), bytes.start);
    for word in words.iter().chain([&(bytes.end..bytes.end)]) {
        match text[done..word.start].find(':').filter(|_| !word.is_empty()) {
            Some(colon) => marks.extend([done..done + colon, done + colon + 1..word.start]),
            None => marks.push(done..word.start),
        }
        let mut escaped_to = word.start;
        for at in text[word.clone()].match_indices('\\').map(|(at, _)| word.start + at) {
            let next = text.as_bytes().get(at + 1).filter(|_| at >= escaped_to && at + 1 < word.end);
            match next {
                Some(b'n' | b't' | b'r') => marks.push(at..at + 2),
                Some(b'"' | b'\'' | b'/' | b'\\') => marks.push(at..at + 1),
                _ => continue,
            }
            escaped_to = at + 2;
        }
        done = word.end;
    }
    let trimmed = |mark: Range<usize>| {
        let written = &text[mark.clone()];
        mark.end - written.trim_start().len()..mark.start + written.trim_end().len()
    };
    marks.into_iter().map(trimmed).filter(|mark| !mark.is_empty()).collect()
}

/// The blocks of the JSON that starts at a byte and ends with a line, and the byte after it. `before` blocks precede it.
pub(super) fn drafts(text: &str, chars: &CharIndex<'_>, start: usize, before: usize) -> Option<(Vec<Draft>, usize)> {
    let mut scanner = Scanner { text, at: start };
    let (Content::Object(fields) | Content::List(fields)) = scanner.content(0)? else { return None };
    let end = text[..scanner.at].trim_end().len();
    let mut sketcher = Sketcher { text, sketches: Vec::new() };
    sketcher.add(&fields, start, None, false);
    let ends_line = text[end..].trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| matches!(c, '\n' | '\r'));
    // "[1]" is a citation, and ["yes"] a quotation.
    let has_keys =
        sketcher.sketches.iter().any(|it| it.cells.iter().any(|cell| cell.1.is_some()) || it.cells.is_empty());
    if !ends_line || !has_keys {
        return None;
    }
    sketcher.sketches[0].start = start;
    let ends =
        Vec::from_iter(sketcher.sketches[1..].iter().map(|next| text[..next.start].trim_end().len()).chain([end]));
    let in_chars = |bytes: Range<usize>| chars.at(bytes.start)..chars.at(bytes.end);
    let draft = |(mut sketch, end): (Sketch, usize)| {
        let (body, under) = (sketch.start..end, sketch.under.map(|under| before + under));
        let cell = |(bytes, column): (Range<usize>, _)| Cell {
            start: chars.at(bytes.start),
            end: chars.at(bytes.end),
            column,
        };
        sketch.words.iter_mut().for_each(|word| *word = word.start.min(end)..word.end.min(end));
        let block = Block {
            kind: sketch.kind,
            start: chars.at(body.start),
            end: chars.at(body.end),
            under,
            marks: marks(text, &body, &mut sketch.words).into_iter().map(in_chars).collect(),
            cells: sketch
                .cells
                .into_iter()
                .map(|(it, column)| cell((it.start.min(end)..it.end.min(end), column)))
                .collect(),
            ..Block::default()
        };
        Draft { block, body, is_placed: true, ..Draft::default() }
    };
    Some((sketcher.sketches.into_iter().zip(ends).map(draft).collect(), end))
}
