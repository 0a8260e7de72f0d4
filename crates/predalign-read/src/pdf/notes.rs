//! Footnotes. They are read after the body, so that they do not break into a sentence that runs on to the next page.

use super::columns::{Flow, Part};
use super::lines::{Line, Word};
use super::sheet::Rule;
use super::tags::Role;

pub(super) struct Note {
    pub page: usize,
    pub mark: Option<String>,
    pub lines: Vec<Line>,
}

fn is_mark(text: &str) -> bool {
    (1..=3).contains(&text.chars().count()) && text.chars().all(|c| c.is_ascii_digit() || "*∗†‡§¶".contains(c))
}

/// The mark that a line starts with.
fn mark_of(line: &Line) -> Option<&str> {
    let first = line.first();
    let text = first.text.trim_end_matches(['.', ')']);
    let is_letter = text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_lowercase()) && line.is_raised(first);
    (line.words.len() > 1 && (is_mark(text) || is_letter)).then_some(text)
}

/// The raised words of a flow that could refer to a note.
fn references(flow: &Flow) -> impl Iterator<Item = &Word> {
    flow.lines.iter().flat_map(|line| line.words.iter().skip(1).filter(|word| line.is_raised(word)))
}

struct Foot<'a> {
    rules: &'a [Rule],
    body_size: f32,
    /// The marks that the page's text has.
    called: Vec<String>,
    /// Whether the last note so far may go on here.
    may_continue: bool,
}

impl Foot<'_> {
    fn is_called(&self, line: &Line) -> bool {
        mark_of(line).is_some_and(|mark| self.called.binary_search_by(|called| called.as_str().cmp(mark)).is_ok())
    }

    /// Whether a short rule stands above a line, and is not under the line before it.
    fn has_separator(&self, flow: &Flow, at: usize) -> bool {
        let line = &flow.lines[at];
        let top = at.checked_sub(1).map_or(f32::MIN, |above| flow.lines[above].y + 0.3 * flow.lines[above].size);
        let above = &self.rules[self.rules.partition_point(|rule| rule.at < top.max(line.y - 3.0 * line.size))..];
        let is_separator = |rule: &Rule| {
            let is_short = rule.to - rule.from < 0.7 * (flow.right - flow.left) || line.size < 0.93 * self.body_size;
            (rule.from - line.left()).abs() < 3.0 * line.size && rule.to - rule.from > 2.0 * line.size && is_short
        };
        above.iter().take_while(|rule| rule.at < line.y - 0.5 * line.size).take(20).any(is_separator)
    }

    /// The first line of the notes at the end of a flow.
    fn start(&self, flow: &Flow) -> Option<usize> {
        let after_last = |is_body: &dyn Fn(&Line) -> bool| flow.lines.iter().rposition(is_body).map_or(0, |at| at + 1);
        let small_from = after_last(&|line| line.size > 0.94 * self.body_size);
        let starts_notes = |&at: &usize| {
            let (line, is_small) = (&flow.lines[at], at >= small_from);
            let (is_raised, is_called) = (line.is_raised(line.first()), self.is_called(line));
            let is_apart = at == 0 || line.y - flow.lines[at - 1].y > 1.5 * line.size;
            match mark_of(line) {
                _ if line.last().tag.is_some_and(|tag| tag.role == Role::Note) => true,
                Some(_) if self.has_separator(flow, at) => is_small || is_raised || is_called,
                Some(_) => is_called && is_apart && (is_small || is_raised),
                None => self.may_continue && (is_small || line.starts_in_lower_case()) && self.has_separator(flow, at),
            }
        };
        (after_last(&|line| line.size > 1.05 * self.body_size)..flow.lines.len()).find(starts_notes)
    }
}

fn has_text_below(flow: &Flow, parts: &[Part]) -> bool {
    let bottom = flow.lines.last().map_or(0.0, |line| line.y);
    let is_below = |word: &Word| word.y > bottom + 1.0 && (flow.left..flow.right).contains(&word.middle());
    parts.iter().any(|part| match part {
        Part::Flow(other) => other.lines.last().is_some_and(|line| is_below(line.first())),
        Part::Table(table) => table.rows.last().is_some_and(|row| row.words().any(is_below)),
    })
}

/// Moves a page's footnotes from its parts to the document's notes.
pub(super) fn take(parts: &mut Vec<Part>, page: usize, rules: &[Rule], body_size: f32, notes: &mut Vec<Note>) {
    let mut foot = Foot { rules, body_size, called: Vec::new(), may_continue: false };
    for part in parts.iter() {
        if let Part::Flow(flow) = part {
            foot.called.extend(references(flow).flat_map(|word| word.text.split(',')).map(String::from));
        }
    }
    foot.called.sort_unstable();
    for at in parts.len().saturating_sub(50)..parts.len() {
        let last_line = notes.last().and_then(|note| note.lines.last());
        foot.may_continue = last_line.is_some_and(|line| !line.ends_sentence())
            || notes.last().is_some_and(|note| note.page + 1 == page);
        let Part::Flow(flow) = &parts[at] else { continue };
        let Some(start) = foot.start(flow).filter(|_| !has_text_below(flow, &parts[at + 1..])) else { continue };
        let Part::Flow(flow) = &mut parts[at] else { continue };
        for (rank, mut line) in flow.lines.split_off(start).into_iter().enumerate() {
            let follows = |mark: &str| {
                let last = notes.last().and_then(|note| note.mark.as_ref()?.parse::<u32>().ok());
                mark.parse::<u32>().ok().is_none_or(|number| Some(number) == last.map(|last| last + 1))
            };
            let mark = mark_of(&line)
                .filter(|mark| rank == 0 || line.is_raised(line.first()) || follows(mark))
                .map(String::from);
            line.words.drain(..usize::from(mark.is_some()));
            match notes.last_mut().filter(|_| mark.is_none() && (rank > 0 || foot.may_continue)) {
                Some(note) => note.lines.push(line),
                None => notes.push(Note { page, mark, lines: vec![line] }),
            }
        }
    }
    parts.retain(|part| !matches!(part, Part::Flow(flow) if flow.lines.is_empty()));
}
