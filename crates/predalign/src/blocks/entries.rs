//! Lines that programs write, each of which is a block however long it is: those of logs, of lists of `name=value`, and
//! of comma-separated tables.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::json::in_words;
use super::lines::Line;
use super::speakers::speaker;

/// A longer name of a column is more likely a clause.
const MOST_COLUMN_WORDS: usize = 4;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is fixed")
}

static LOGGED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?-u)^\[?(\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|([A-Z][a-z]{2} +\d+ )?\d\d?:\d\d|(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b)",
    )
});
static ASSIGNED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:^|[ \t,;&]+)([A-Za-z_][A-Za-z0-9_.-]*) ?= ?("[^"]*")?"#));

/// The name and the bytes of the value of each `name=value` of a line that has nothing else.
pub(super) fn assignments(line: &Line<'_>) -> Option<Vec<(String, Range<usize>)>> {
    let (name, _) = line.text.split_once('=').filter(|(_, rest)| !rest.starts_with(['=', '>']))?;
    if name.trim_end().contains(' ') {
        return None;
    }
    let found = Vec::from_iter(ASSIGNED.captures_iter(line.text));
    let starts = Vec::from_iter(found.iter().map(|it| it.get_match().start()).chain([line.text.len()]));
    let mut fields = Vec::new();
    for (field, &end) in found.iter().zip(&starts[1..]) {
        let start = field.get(2).map_or(field.get_match().end(), |quoted| quoted.start());
        fields.push((in_words(&field[1]), line.bytes.start + start..line.bytes.start + end));
    }
    let is_prose = line.text.ends_with('.') || line.text.contains(". ");
    (starts[0] == 0 && !is_prose).then_some(fields)
}

/// Whether a line starts as an entry does: with a time, a level, a field's name or a speaker.
fn looks_like_entry(line: &Line<'_>) -> bool {
    let is_key = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    let opening = &line.text.as_bytes()[..line.text.len().min(16)];
    let may_be_logged = opening.contains(&b':') || opening.iter().take(5).skip(1).all(u8::is_ascii_uppercase);
    line.text.split_once(": ").is_some_and(|(key, _)| is_key(key))
        || speaker(line.text).is_some()
        || may_be_logged && LOGGED.is_match(line.text)
        || assignments(line).is_some()
}

/// Whether a line is an entry of a run of them. One alone may be a wrapped line of prose.
pub(super) fn is_entry(lines: &[Line<'_>], at: usize) -> bool {
    let neighbours = at.checked_sub(1).into_iter().chain([at + 1]);
    looks_like_entry(&lines[at]) && neighbours.filter_map(|at| lines.get(at)).any(looks_like_entry)
}

/// The bytes of the cells of a line of comma-separated values, less their quotation marks.
fn separated(line: &Line<'_>, separator: char) -> Vec<Range<usize>> {
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, mark) in line.text.char_indices().chain([(line.text.len(), separator)]) {
        is_quoted ^= mark == '"';
        if mark == separator && (!is_quoted || at == line.text.len()) {
            let cell = line.text[start..at].trim_start_matches([' ', '"']);
            let first = line.bytes.start + at - cell.len();
            cells.push(first..first + cell.trim_end_matches([' ', '"']).len());
            start = at + 1;
        }
    }
    cells
}

/// The cells of each row of the comma-separated table whose header is the first of some lines.
pub(super) fn separated_rows(text: &str, lines: &[Line<'_>]) -> Option<Vec<Vec<Range<usize>>>> {
    let header = &lines[0];
    // Prose has a space after its commas.
    let is_tight = |mark: &char| header.text.contains(*mark) && !header.text.contains(&format!("{mark} "));
    let separator = [',', ';'].into_iter().find(is_tight)?;
    let names = separated(header, separator);
    let is_name = |cell: &Range<usize>| {
        let name = &text[cell.clone()];
        name.split(' ').count() <= MOST_COLUMN_WORDS && !name.ends_with('.')
    };
    let splits_number = header
        .text
        .split(separator)
        .skip(1)
        .any(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 3 || header.text.ends_with(separator));
    if splits_number || !names.iter().all(is_name) {
        return None;
    }
    let later = lines[1..].iter().take_while(|line| !line.is_apart).map(|line| separated(line, separator));
    let count = names.len();
    let rows = Vec::from_iter([names].into_iter().chain(later.take_while(|cells| cells.len() == count)));
    (rows.len() > 1).then_some(rows)
}
