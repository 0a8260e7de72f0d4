//! Finds the blocks of a string in place: those of plain text, and those of the Markdown that people type into it.

use std::ops::Range;

use super::entries::{assignments, is_entry, separated_rows};
use super::inline::inline;
use super::json;
use super::labels::label;
use super::lines::{Line, lines};
use super::nesting::{Draft, nested};
use super::wrapping::{runs_on, stops_short};
use crate::records::{Block, BlockKind, Cell, Hyperlink};
use crate::text::{CharIndex, among};

struct Finder<'a> {
    text: &'a str,
    chars: CharIndex<'a>,
    lines: &'a [Line<'a>],
    is_caseless: bool,
    drafts: Vec<Draft>,
}

fn starts_item(line: &Line<'_>) -> bool {
    line.bullet().is_some() || line.text.starts_with(['☐', '☑', '☒']) || label(line.text).is_some_and(|it| it.is_sure)
}

impl Finder<'_> {
    /// Adds the block that some lines make. `marks` and `cells` are in bytes.
    fn add(
        &mut self,
        kind: BlockKind,
        own: Range<usize>,
        mut marks: Vec<Range<usize>>,
        cells: Vec<Range<usize>>,
    ) -> &mut Draft {
        let (first, chars) = (&self.lines[own.start], &self.chars);
        let bytes = first.bytes.start..self.lines[own.end - 1].bytes.end;
        let mut block = Block { kind, start: chars.at(bytes.start), end: chars.at(bytes.end), ..Block::default() };
        if !matches!(kind, BlockKind::Code | BlockKind::Metadata) {
            let found = inline(&self.text[bytes.clone()]);
            marks.extend(found.marks.iter().map(|mark| bytes.start + mark.start..bytes.start + mark.end));
            let link = |(words, target): (Range<usize>, String)| Hyperlink {
                start: chars.at(bytes.start + words.start),
                end: chars.at(bytes.start + words.end),
                target,
            };
            block.links = found.links.into_iter().map(link).collect();
        }
        marks.retain(|mark| !mark.is_empty());
        marks.sort_by_key(|mark| mark.start);
        marks.dedup_by(|next, last| {
            next.start <= last.end && std::mem::replace(last, last.start..last.end.max(next.end)).end > 0
        });
        let start = marks.first().filter(|mark| mark.start == bytes.start).map_or(bytes.start, |mark| mark.end);
        block.marks = marks.iter().map(|mark| chars.at(mark.start)..chars.at(mark.end)).collect();
        block.cells =
            cells.iter().map(|it| Cell { start: chars.at(it.start), end: chars.at(it.end), column: None }).collect();
        let is_in_run = self.lines.get(own.end).is_some_and(|next| !next.is_apart) && kind == BlockKind::Paragraph;
        let depth = if kind == BlockKind::Paragraph && self.drafts.is_empty() { 0 } else { first.indent };
        let at = self.drafts.len();
        self.drafts.push(Draft { block, body: start..bytes.end, cells, depth, is_in_run, ..Draft::default() });
        &mut self.drafts[at]
    }

    /// Each of these takes the block or the table that starts at a line, if there is one, and gives the line after it.
    fn front_matter(&mut self, at: usize) -> Option<usize> {
        let fence = Some(self.lines[at].text).filter(|fence| at == 0 && matches!(*fence, "---" | "+++"))?;
        let is_field =
            |line: &Line<'_>| line.text.split_once([':', '=']).is_some_and(|(name, _)| !name.trim().contains(' '));
        self.lines.get(1).filter(|line| is_field(line))?;
        let last = (2..self.lines.len()).find(|&line| self.lines[line].text == fence)?;
        self.add(
            BlockKind::Metadata,
            0..last + 1,
            vec![self.lines[0].bytes.clone(), self.lines[last].bytes.clone()],
            Vec::new(),
        );
        Some(last + 1)
    }

    fn code(&mut self, at: usize) -> Option<usize> {
        let lines = self.lines;
        let fence = lines[at].fence()?;
        let closes =
            |&line: &usize| lines[line].fence().is_some_and(|own| own.starts_with(fence) && own == lines[line].text);
        let last = (at + 1..lines.len()).find(closes);
        // A fence may name a language, but more words on its line are text.
        let opening = if lines[at].text.contains(' ') { fence.len() } else { lines[at].text.len() };
        let first = lines[at].bytes.start;
        let marks = [Some(first..first + opening), last.map(|last| lines[last].bytes.clone())];
        let end = last.map_or(lines.len(), |last| last + 1);
        self.add(BlockKind::Code, at..end, marks.into_iter().flatten().collect(), Vec::new());
        Some(end)
    }

    fn heading(&mut self, at: usize) -> Option<usize> {
        let line = &self.lines[at];
        let underline = self.lines.get(at + 1).filter(|next| !next.is_apart && next.is_rule() && !line.is_rule());
        if let Some((level, opening)) = line.hashes() {
            let closing = line.text.len() - line.text.trim_end_matches('#').len();
            let closing = if line.text[..line.text.len() - closing].ends_with(' ') { closing } else { 0 };
            let marks = vec![line.bytes.start..line.bytes.start + opening, line.bytes.end - closing..line.bytes.end];
            self.add(BlockKind::Heading, at..at + 1, marks, Vec::new()).depth = level;
            return Some(at + 1);
        }
        let underline = underline.filter(|next| next.text.starts_with(['=', '-']) && line.bullet().is_none())?;
        let level = if underline.text.starts_with('=') { 1 } else { 2 };
        self.add(BlockKind::Heading, at..at + 2, vec![underline.bytes.clone()], Vec::new()).depth = level;
        Some(at + 2)
    }

    /// The separator of the table that starts at a line. A table has a rule under its header, or else two like rows.
    fn separator(&self, at: usize) -> Option<char> {
        let (line, next) = (&self.lines[at], self.lines.get(at + 1));
        let is_table = |&separator: &char| {
            let count = if line.text.contains(separator) { line.cells(separator).len() } else { return false };
            let is_like = |next: &Line<'_>| {
                next.is_table_rule() || !next.is_apart && count > 1 && next.cells(separator).len() == count
            };
            let is_fenced = line.text.starts_with('|') && line.text.ends_with('|') && count > 1;
            is_fenced || next.is_some_and(is_like) && !starts_item(line)
        };
        ['|', '\t'].into_iter().find(is_table)
    }

    fn table(&mut self, mut at: usize) -> Option<usize> {
        let (lines, separator, first) = (self.lines, self.separator(at)?, at);
        let is_row = |line: &&Line<'_>| line.text.contains(separator) && (!line.is_apart || line.text.starts_with('|'));
        while let Some(line) = lines.get(at).filter(|line| at == first || is_row(line)) {
            let rule = lines.get(at + 1).filter(|next| next.is_table_rule());
            let cells = line.cells(separator);
            let starts = std::iter::once(line.bytes.start).chain(cells.iter().map(|cell| cell.end));
            let ends = cells.iter().map(|cell| cell.start).chain([rule.unwrap_or(line).bytes.end]);
            let marks = starts.zip(ends).map(|(start, end)| start..end).collect();
            let end = at + 1 + usize::from(rule.is_some());
            self.add(BlockKind::Row, at..end, marks, cells).is_header = rule.is_some();
            at = end;
        }
        Some(at)
    }

    fn json(&mut self, at: usize) -> Option<usize> {
        let line = Some(&self.lines[at]).filter(|line| line.text.starts_with(['{', '[']))?;
        let (drafts, end) = json::drafts(self.text, &self.chars, line.bytes.start, self.drafts.len())?;
        self.drafts.extend(drafts);
        Some(self.lines.partition_point(|line| line.bytes.start < end))
    }

    fn separated_table(&mut self, at: usize) -> Option<usize> {
        let rows = separated_rows(self.text, &self.lines[at..])?;
        let end = at + rows.len();
        for (line, cells) in (at..end).zip(rows) {
            self.add(BlockKind::Row, line..line + 1, Vec::new(), cells).is_header = line == at;
        }
        Some(end)
    }

    fn assignments(&mut self, at: usize) -> Option<usize> {
        let (names, values): (Vec<_>, Vec<_>) = assignments(&self.lines[at])?.into_iter().unzip();
        let cells = &mut self.add(BlockKind::Row, at..at + 1, Vec::new(), values).block.cells;
        cells.iter_mut().zip(names).for_each(|(cell, name)| cell.column = Some(name));
        Some(at + 1)
    }

    fn starts_block(&self, at: usize) -> bool {
        let line = &self.lines[at];
        // A sentence may wrap just before the number that ends it.
        let last = self.lines[at - 1].text.rsplit(' ').next().unwrap_or("");
        let is_wrapped = line.text.starts_with(char::is_numeric)
            && among(last, "is are was were be of to by at than in on for from");
        line.is_apart
            || line.hashes().is_some()
            || line.fence().is_some()
            || line.is_rule()
            || starts_item(line) && !is_wrapped
            || self.separator(at).is_some()
            || is_entry(self.lines, at)
            || self.lines[at - 1].text.ends_with(':') && line.text.starts_with(['{', '['])
    }

    /// A paragraph or an item: the lines up to a break that the writer meant.
    fn prose(&mut self, at: usize, widest: usize) -> usize {
        let (lines, first) = (self.lines, &self.lines[at]);
        let is_item = starts_item(first);
        let is_meant = |&next: &usize| {
            let (line, next) = (&lines[next - 1], &lines[next]);
            let hangs = is_item && next.indent > first.indent;
            let is_short = stops_short(line, next, widest) || is_item && !self.is_caseless;
            is_short && !hangs && !runs_on(line.text, &next.text[next.quotation()..], self.is_caseless)
        };
        let end = (at + 1..lines.len()).find(|next| first.is_rule() || self.starts_block(*next) || is_meant(next));
        let end = end.unwrap_or(lines.len());
        let opening = |line: &Line<'_>| match line.bullet() {
            _ if line.is_rule() => line.bytes.clone(),
            bullet => line.bytes.start..line.bytes.start + bullet.unwrap_or_else(|| line.quotation()),
        };
        let is_unnumbered = is_item && label(first.text).is_none();
        let kind = if is_unnumbered { BlockKind::Item } else { BlockKind::Paragraph };
        self.add(kind, at..end, lines[at..end].iter().map(opening).collect(), Vec::new());
        end
    }
}

pub(super) fn found(text: &str) -> Vec<Block> {
    let lines = lines(text);
    let mut widest = Vec::with_capacity(lines.len());
    for paragraph in lines.chunk_by(|_, next| !next.is_apart) {
        let width = paragraph.iter().map(|line| line.text.chars().count()).max().unwrap_or(0);
        widest.resize(widest.len() + paragraph.len(), width);
    }
    let is_caseless = !text.contains(char::is_uppercase);
    let mut finder = Finder { text, chars: CharIndex::new(text), lines: &lines, is_caseless, drafts: Vec::new() };
    let mut at = 0;
    while at < lines.len() {
        let marked = [
            Finder::front_matter,
            Finder::code,
            Finder::json,
            Finder::table,
            Finder::heading,
            Finder::assignments,
            Finder::separated_table,
        ];
        at = marked.iter().find_map(|take| take(&mut finder, at)).unwrap_or_else(|| finder.prose(at, widest[at]));
    }
    nested(text, finder.drafts)
}
