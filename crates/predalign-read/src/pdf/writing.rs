//! Writes a PDF's paragraphs, tables and notes as blocks.

use predalign::{BlockKind, Builder};
use rustc_hash::FxHashSet;

use super::breaks::Break;
use super::joins::{Habits, Join};
use super::kinds::Shape;
use super::lines::{Line, Word, text_of};
use super::notes::Note;
use super::paragraphs::Paragraph;
use super::sheet::Link;
use super::tables::{Row, Table};
use crate::flow::spells_out;
use crate::prose::raised;
use crate::reading::Limits;

pub(super) struct Writer {
    pub builder: Builder,
    habits: Habits,
    /// The page and the mark of each note.
    marks: FxHashSet<(usize, String)>,
    page: usize,
    /// The target of the words that were written last.
    link: Option<Link>,
}

/// Whether an untagged table's first row names its columns: it is bold alone, or it is words over three or more columns.
fn has_header(table: &Table) -> bool {
    let [first, second, ..] = &table.rows[..] else { return false };
    let is_bold = |row: &Row| {
        row.words().any(|word| word.is_bold) && row.cells.iter().flat_map(|cell| cell.iter()).all(Line::is_bold)
    };
    let is_name = |lines: &[Line]| lines.first().is_none_or(|line| line.first().text.starts_with(char::is_alphabetic));
    is_bold(first) && !is_bold(second) || first.cells.len() > 2 && first.cells.iter().all(|cell| is_name(cell))
}

impl Writer {
    pub fn new(habits: Habits, notes: &[Note]) -> Self {
        let marks = notes.iter().filter_map(|note| Some((note.page, note.mark.clone()?))).collect();
        Self { builder: Builder::default(), habits, marks, page: 1, link: None }
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page;
        self.builder.page(page);
    }

    fn word(&mut self, line: &Line, word: &Word, text: &str, is_linked: bool) {
        let link = word.link.as_ref().filter(|_| is_linked);
        if link != self.link.as_ref() {
            self.builder.link(if let Some(Link::Out(target)) = link { Some(target) } else { None });
            self.link = link.cloned();
        }
        // A web page links to its notes, and back from them by an arrow.
        let leads_within = word.link == Some(Link::Within);
        if leads_within && text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']) == "↩" {
            self.builder.push(" ");
        } else if !line.is_raised(word) {
            self.builder.push(text);
        } else if leads_within && text.parse::<u16>().is_ok()
            || self.marks.contains(&(self.page, text.trim_end_matches(',').into()))
        {
            self.builder.note_mark(&raised(text));
        } else {
            self.builder.push(&raised(text));
        }
    }

    /// Writes lines, each with its page and the break before it, less the first few words.
    fn lines(&mut self, lines: &[(usize, Break, &Line)], mut skipped: usize) {
        let words = Vec::from_iter(lines.iter().flat_map(|(_, _, line)| &line.words));
        let mut is_linked = Vec::with_capacity(words.len());
        for link in words.chunk_by(|a, b| a.link == b.link) {
            let spelled = || String::from_iter(link.iter().map(|word| &*word.text));
            let leads_out = matches!(&link[0].link, Some(Link::Out(target)) if !spells_out(&spelled(), target));
            is_linked.resize(is_linked.len() + link.len(), leads_out);
        }
        let mut is_linked = is_linked.into_iter();
        for (at, &(page, _, line)) in lines.iter().enumerate() {
            self.turn_to(page);
            let next = lines.get(at + 1);
            let join =
                next.filter(|(_, kind, _)| *kind == Break::Wrap).map(|(_, _, next)| self.habits.join(line, next));
            for ((rank, word), is_linked) in
                line.words.iter().enumerate().zip(&mut is_linked).skip(std::mem::take(&mut skipped))
            {
                let (mut letters, after) = (word.text.chars(), line.words.get(rank + 1));
                if after.is_none() && join == Some(Join::LessHyphen) {
                    letters.next_back();
                }
                self.word(line, word, letters.as_str(), is_linked);
                if after.is_some_and(|after| word.is_spaced_from(after)) {
                    self.builder.push(" ");
                }
            }
            match join {
                Some(Join::Space) => self.builder.push(" "),
                Some(Join::Nothing | Join::LessHyphen) => {}
                Some(Join::Undecided) | None => self.builder.line_break(),
            }
        }
        self.builder.link(None);
        self.link = None;
    }

    /// Writes the lines of a cell or a note as one text.
    fn wrapped(&mut self, lines: &[Line]) {
        for item in lines.chunk_by(|_, next| !next.first().is_bullet()) {
            let has_bullet = item[0].first().is_bullet() && item[0].words.len() > 1;
            self.lines(
                &Vec::from_iter(item.iter().map(|line| (self.page, Break::Wrap, line))),
                usize::from(has_bullet),
            );
        }
    }

    pub fn paragraph(&mut self, paragraph: &Paragraph, Shape { kind, depth, label }: Shape) {
        let first = &paragraph.lines[0].1;
        self.builder.start(kind, depth);
        self.turn_to(first.page);
        if kind == BlockKind::Code {
            return self.code(paragraph);
        }
        if label > 0 && !first.line.first().may_be_bullet() {
            self.builder.label(&text_of(&first.line.words[..label]));
        }
        self.lines(
            &Vec::from_iter(paragraph.lines.iter().map(|(before, placed)| (placed.page, *before, &placed.line))),
            label,
        );
    }

    fn code(&mut self, paragraph: &Paragraph) {
        let least = paragraph.lines.iter().map(|(_, placed)| placed.indent).fold(f32::MAX, f32::min);
        let mut text = String::new();
        for (before, placed) in &paragraph.lines {
            let spaces = ((placed.indent - least) / (0.6 * placed.line.size)).round().min(80.0) as usize;
            text += &match before {
                Break::Wrap if text.ends_with(['-', '/']) && !text.ends_with(" -") => String::new(),
                Break::Wrap => " ".into(),
                _ => format!("\n{}", " ".repeat(spaces)),
            };
            text += &text_of(&placed.line.words);
        }
        self.builder.push(&text);
    }

    pub fn table(&mut self, table: &Table, pages: &[usize], limits: &Limits) -> Result<(), String> {
        let is_marked = table.rows.iter().any(|row| row.tagged.is_some_and(|(_, is_header)| is_header));
        for (at, (row, &page)) in table.rows.iter().zip(pages).enumerate() {
            self.builder.start_row(if is_marked {
                row.tagged.is_some_and(|(_, is_header)| is_header)
            } else {
                at == 0 && has_header(table)
            });
            self.turn_to(page);
            for cell in &row.cells {
                self.builder.start_cell();
                self.wrapped(cell);
                // A merged cell is written for each place that it covers.
                if self.builder.size() > limits.document_bytes {
                    return Err(limits.document_fault());
                }
            }
        }
        Ok(())
    }

    pub fn note(&mut self, note: &Note) {
        self.builder.start(BlockKind::Note, 0);
        self.turn_to(note.page);
        note.mark.iter().for_each(|mark| self.builder.label(mark));
        self.wrapped(&note.lines);
    }

    /// Writes a margin's text or a comment.
    pub fn plain(&mut self, kind: BlockKind, page: usize, text: &str) {
        self.builder.start(kind, 0);
        self.turn_to(page);
        self.builder.push(text);
    }
}
