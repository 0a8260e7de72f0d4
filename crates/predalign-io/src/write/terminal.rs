//! The terminal view.

use predalign::{Comparison, Fragments, Measures, Survey};
use textwrap::core::display_width;

use super::digest::{Cell, Digest, Entry, Status, letter, name};
use super::{id_text, is_unsafe};

/// A long argument is cut to this many characters, with "…" to show it.
const LONGEST_ARGUMENT: usize = 110;

#[derive(Clone, Copy)]
enum Style {
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
}

/// Text on one line, with control characters spelled out, so that it cannot restyle the terminal.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if c.is_whitespace() => line.extend((!line.ends_with(' ')).then_some(' ')),
            _ if is_unsafe(c) => line.extend(c.escape_default()),
            _ => line.push(c),
        }
    }
    line
}

fn shortened(text: &str) -> String {
    let text = printable(text);
    match text.char_indices().nth(LONGEST_ARGUMENT) {
        Some((end, _)) => format!("{}…", text[..end].rsplit_once(' ').map_or(&text[..end], |(start, _)| start)),
        None => text,
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub struct Terminal {
    width: usize,
    has_colour: bool,
    out: String,
}

impl Terminal {
    pub fn new(width: usize, has_colour: bool) -> Self {
        Self { width: width.max(24), has_colour, out: String::new() }
    }

    fn paint(&self, style: Style, text: &str) -> String {
        if self.has_colour && !text.is_empty() { format!("\x1b[{}m{text}\x1b[0m", style as u8) } else { text.into() }
    }

    /// Wraps text after a prefix, and indents what follows as far as the prefix goes.
    fn line(&mut self, prefix: &str, text: &str) {
        let indent = " ".repeat(display_width(prefix));
        let options = textwrap::Options::new(self.width)
            .initial_indent(prefix)
            .subsequent_indent(&indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options) {
            self.out.push_str(line.trim_end());
            self.out.push('\n');
        }
    }

    fn heading(&mut self, text: &str) {
        self.out.push('\n');
        self.line("", &self.paint(Style::Bold, text));
    }

    fn noted(&self, text: String, note: &str) -> String {
        if note.is_empty() {
            text
        } else {
            format!("{text} {}", self.paint(Style::Dim, &format!("[{}]", shortened(note)))).trim_start().into()
        }
    }

    fn cell(&self, cell: &Cell) -> String {
        self.noted(shortened(&cell.text), &cell.note)
    }

    fn title(&mut self, mark: &str, entry: &Entry, style: Style) {
        let told = entry.told.iter().enumerate().filter(|(_, told)| !told.mentions.is_empty());
        let words: Vec<_> = told
            .map(|(text, told)| {
                format!(
                    "{}{}",
                    if entry.told.len() > 2 { letter(text) + ": " } else { String::new() },
                    self.paint(style, &shortened(&told.words))
                )
            })
            .collect();
        let score = entry.score.map(|score| self.paint(Style::Dim, &format!("  {score:.2}"))).unwrap_or_default();
        self.out.push('\n');
        self.line(&self.paint(style, mark), &(words.join(" / ") + &score));
    }

    /// One line if all texts agree, else one for each.
    fn row(&mut self, label: &str, cells: &[String]) {
        let column = (self.width / 4).min(26);
        let is_crowded = self.width < 60 || display_width(label) >= column;
        if is_crowded {
            self.line("    ", label);
        }
        let mut label = if is_crowded { "" } else { label };
        let is_same = cells.iter().all(|cell| *cell == cells[0]);
        for (text, cell) in
            cells.iter().enumerate().take(if is_same { 1 } else { cells.len() }).filter(|(_, cell)| !cell.is_empty())
        {
            let padding = " ".repeat(if self.width < 60 { 2 } else { column - display_width(label) });
            self.line(
                &format!(
                    "    {label}{padding}{} ",
                    self.paint(Style::Dim, &if is_same { "=".into() } else { letter(text) })
                ),
                cell,
            );
            label = "";
        }
    }

    fn details(&mut self, entry: &Entry) {
        if entry.told.iter().any(|told| !told.telling.is_empty()) {
            let telling = |told: &super::digest::Told| {
                if told.telling.is_empty() && !told.mentions.is_empty() {
                    "a fact".into()
                } else {
                    self.paint(Style::Yellow, &shortened(&told.telling))
                }
            };
            self.row("told as", &entry.told.iter().map(telling).collect::<Vec<_>>());
        }
        for role in &entry.roles {
            let label = format!(
                "{} {}",
                printable(&role.description),
                self.paint(Style::Dim, &printable(role.label.trim_start_matches("ARGM-")))
            );
            self.row(&label, &role.cells.iter().map(|cell| self.cell(cell)).collect::<Vec<_>>());
        }
        if let Some(explanation) = &entry.explanation {
            let [raw, normalised, weights] =
                [explanation.raw, explanation.normalised, explanation.weights].map(<[f32; 4] as From<Measures>>::from);
            for (at, measure) in ["WordNet", "VerbNet", "distributional", "arguments"].iter().enumerate() {
                self.line(
                    "    ",
                    &self.paint(
                        Style::Dim,
                        &format!(
                            "{measure}: {:.2}, normalised {:.2}, weight {:.2}",
                            raw[at], normalised[at], weights[at]
                        ),
                    ),
                );
            }
        }
    }

    fn conflict(&mut self, entry: &Entry) {
        self.title("≠ ", entry, Style::Red);
        for point in &entry.points {
            let values: Vec<_> = point
                .values
                .iter()
                .map(|(text, words, ..)| {
                    format!("{} says {}", letter(*text), self.paint(Style::Red, &format!("“{}”", shortened(words))))
                })
                .collect();
            self.line("    ", &format!("{}: {}", self.paint(Style::Bold, &point.kind), values.join(", ")));
            for (text, _, _, sentence, telling) in &point.values {
                self.line(
                    &format!("    {} ", self.paint(Style::Dim, &letter(*text))),
                    &self.noted(printable(sentence), telling),
                );
            }
        }
    }

    fn only(&mut self, entry: &Entry, text: usize) {
        let roles: Vec<_> = entry
            .roles
            .iter()
            .map(|role| {
                format!(
                    "{} {}",
                    self.paint(Style::Dim, &format!("{}:", printable(&role.description))),
                    self.cell(&role.cells[text])
                )
            })
            .collect();
        let words = self.noted(self.paint(Style::Bold, &shortened(&entry.told[text].words)), &entry.told[text].telling);
        self.line("+ ", &format!("{words}  {}", roles.join("; ")));
    }

    fn digest(&mut self, digest: &Digest<'_>) -> String {
        for (text, name) in digest.sides.iter().map(|side| name(side)).enumerate().filter(|(_, name)| !name.is_empty())
        {
            self.line(&format!("{}  ", self.paint(Style::Bold, &letter(text))), &printable(&name));
        }
        let mut counts = vec![
            counted(digest.count(Status::Conflict), "conflict"),
            counted(digest.count(Status::Shared), "shared event"),
        ];
        counts.extend(
            (0..digest.sides.len()).map(|text| format!("{} only in {}", digest.only_in(text).count(), letter(text))),
        );
        self.line("", &counts.join(" · "));
        digest.support().iter().for_each(|support| self.line("", support));
        for (status, heading) in [(Status::Conflict, "CONFLICTS"), (Status::Shared, "SHARED EVENTS")]
            .into_iter()
            .filter(|(status, _)| digest.count(*status) > 0)
        {
            self.heading(heading);
            for entry in digest.entries.iter().filter(|entry| entry.status == status) {
                if status == Status::Conflict {
                    self.conflict(entry);
                } else {
                    self.title("= ", entry, Style::Green);
                }
                self.details(entry);
            }
        }
        for text in (0..digest.sides.len()).filter(|&text| digest.only_in(text).next().is_some()) {
            self.heading(&format!("ONLY IN {}", letter(text)));
            self.out.push('\n');
            digest.only_in(text).for_each(|entry| self.only(entry, text));
        }
        std::mem::take(&mut self.out)
    }

    /// A rule with a pair's id, to stand between pairs.
    pub fn rule(&mut self, id: &serde_json::Value) -> String {
        self.heading(&format!("── pair {} ──", printable(&id_text(id))));
        std::mem::take(&mut self.out)
    }

    pub fn comparison(&mut self, comparison: &Comparison) -> String {
        self.digest(&Digest::of_pair(comparison, &[]))
    }

    pub fn survey(&mut self, survey: &Survey) -> String {
        self.digest(&Digest::of_survey(survey))
    }

    pub fn fragments(&mut self, record: &Fragments) -> String {
        record.steps.iter().for_each(|step| self.line("· ", &self.paint(Style::Dim, &printable(step))));
        self.line("", &counted(record.fragments.len(), "fragment pair"));
        for fragment in &record.fragments {
            self.out.push('\n');
            let relation = fragment.relation.map(|relation| format!("{relation}  ")).unwrap_or_default();
            self.line(
                "",
                &format!(
                    "{}{}",
                    self.paint(Style::Bold, &relation),
                    self.paint(Style::Dim, &format!("{:.2}", fragment.score))
                ),
            );
            [("A", &fragment.a), ("B", &fragment.b)].iter().for_each(|(side, span)| {
                self.line(&format!("  {} ", self.paint(Style::Dim, side)), &printable(&span.text))
            });
            fragment.pattern.iter().for_each(|pattern| {
                self.line("    ", &self.paint(Style::Green, &printable(&format!("{} = {}", pattern.a, pattern.b))))
            });
        }
        std::mem::take(&mut self.out)
    }
}
