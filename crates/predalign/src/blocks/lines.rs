//! The lines of a string, and what each looks like by itself.

use std::ops::Range;

const BREAKS: [char; 6] = ['\n', '\r', '\u{85}', '\u{2028}', '\x0c', '\u{2029}'];
const BULLETS: [char; 11] = ['-', '*', '+', '•', '·', '‣', '◦', '▪', '●', '–', '\u{f0b7}'];

/// A line that has some text, less the white space around it.
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub bytes: Range<usize>,
    /// The columns of white space before it.
    pub indent: usize,
    /// Whether an empty line or a new page comes before it.
    pub is_apart: bool,
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut found, mut start, mut is_apart) = (Vec::new(), 0, true);
    for whole in text.split_inclusive(BREAKS) {
        let (trimmed, before) = (whole.trim(), &whole[..whole.len() - whole.trim_start().len()]);
        if trimmed.is_empty() {
            is_apart |= whole != "\n" || !text[..start].ends_with('\r');
        } else {
            let indent = before.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
            let first = start + before.len();
            found.push(Line { text: trimmed, bytes: first..first + trimmed.len(), indent, is_apart });
            is_apart = whole.ends_with(['\x0c', '\u{2029}']);
        }
        start += whole.len();
    }
    found
}

/// The bytes of a run of marks at the start of a line with the space after it, if there is such a space.
fn opening(text: &str, marks: usize) -> Option<usize> {
    let rest = &text[marks..];
    (marks > 0 && rest.starts_with(char::is_whitespace)).then(|| text.len() - rest.trim_start().len())
}

impl Line<'_> {
    /// The level of a heading that starts with `#`, and the bytes of those marks.
    pub fn hashes(&self) -> Option<(usize, usize)> {
        let level = self.text.bytes().take_while(|&byte| byte == b'#').count();
        opening(self.text, level).filter(|_| level <= 6).map(|bytes| (level, bytes))
    }

    /// The bytes of its bullet.
    pub fn bullet(&self) -> Option<usize> {
        let first = self.text.chars().next().filter(|first| BULLETS.contains(first))?;
        opening(self.text, first.len_utf8()).filter(|_| !self.is_rule())
    }

    /// The bytes of the marks that make it a quotation.
    pub fn quotation(&self) -> usize {
        let rest = self.text.trim_start_matches(['>', ' ']);
        // "> 5 kg" is a bound.
        if rest.starts_with(|c: char| c.is_numeric() || "=$£€".contains(c)) {
            0
        } else {
            self.text.len() - rest.len()
        }
    }

    /// Whether it is three or more of one mark, as under a heading or between two parts.
    pub fn is_rule(&self) -> bool {
        let is_of =
            |mark: char| self.text.chars().all(|c| c == mark || c == ' ') && self.text.matches(mark).count() > 2;
        ['-', '=', '*', '_'].into_iter().any(is_of)
    }

    /// The marks that open a fence, if it starts with one.
    pub fn fence(&self) -> Option<&str> {
        let mark = self.text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
        let rest = self.text.trim_start_matches(mark);
        Some(&self.text[..self.text.len() - rest.len()]).filter(|marks| marks.len() > 2 && !rest.contains(mark))
    }

    /// Whether it is the line of dashes under a table's header.
    pub fn is_table_rule(&self) -> bool {
        self.text.contains('|') && self.text.contains('-') && self.text.chars().all(|c| "|-: \t".contains(c))
    }

    /// The bytes of its cells in the whole text, if it were a row with this separator.
    pub fn cells(&self, separator: char) -> Vec<Range<usize>> {
        let is_bound = |&(at, _): &(usize, &str)| !self.text[..at].ends_with('\\');
        let ends = self.text.match_indices(separator).filter(is_bound).map(|(at, _)| at).chain([self.text.len()]);
        let cell = |start: &mut usize, end: usize| {
            let whole = std::mem::replace(start, end + 1)..end;
            let text = &self.text[whole.clone()];
            let first = self.bytes.start + end - text.trim_start().len();
            let is_outside = whole.is_empty() && (end == 0 || end == self.text.len());
            Some((!is_outside).then(|| first..first + text.trim().len()))
        };
        ends.scan(0, cell).flatten().collect()
    }
}
