//! What the templates show of two versions: the changes that matter, an outline, and the redline itself.

use predalign::{BlockKind, Matters};
use serde::Serialize;

use crate::redline::{Fate, Line, Note, Redline, Run, Stretch};

/// An excerpt keeps so many words on each side of an edit.
const WORDS_BY_AN_EDIT: usize = 12;
/// The words of a numbered clause that stand for it in the outline of a text with no headings.
const WORDS_IN_OUTLINE: usize = 7;

#[derive(Serialize)]
struct Finding<'a> {
    change: usize,
    excerpt: Vec<Run<'a>>,
}

#[derive(Serialize)]
struct ShownStretch<'a> {
    /// The most that any of its edits matters; none if it has none.
    matters: Option<Matters>,
    lines: &'a [Line<'a>],
    /// As the old and the new version have it, if they differ.
    sides: Option<[Vec<Line<'a>>; 2]>,
    changes: &'a [usize],
    departures: &'a [usize],
    /// For a row, each column's share of the table's width, in per cent.
    widths: Vec<usize>,
}

/// A line of the outline.
#[derive(Serialize)]
struct Part {
    stretch: usize,
    level: usize,
    title: String,
    /// Its changes of form, of wording and of substance.
    counts: [usize; 3],
}

#[derive(Serialize)]
pub struct Sheet<'a> {
    notes: &'a [Note],
    findings: Vec<Finding<'a>>,
    outline: Vec<Part>,
    stretches: Vec<ShownStretch<'a>>,
}

/// Leaves out the middle of each long run of kept words, and the far ends of the first and the last.
fn shortened(mut runs: Vec<Run<'_>>) -> Vec<Run<'_>> {
    let count = runs.len();
    for (at, run) in runs.iter_mut().enumerate().filter(|(_, run)| run.look.fate == Fate::Kept && count > 1) {
        let words = Vec::from_iter(run.text.split(' '));
        let [head, tail] = [at > 0, at + 1 < count].map(|is_by_an_edit| WORDS_BY_AN_EDIT * usize::from(is_by_an_edit));
        if words.len() > head + tail + WORDS_BY_AN_EDIT / 2 {
            run.text = [&words[..head], &["…"], &words[words.len() - tail..]].concat().join(" ");
        }
    }
    runs
}

fn characters(runs: &[Run<'_>]) -> usize {
    runs.iter().map(|run| run.text.chars().count()).sum()
}

/// Each row is a table of its own, so that it can fold and stand level. These widths line the rows up again.
fn widths(table: &[ShownStretch<'_>]) -> Vec<usize> {
    let mut longest = Vec::<usize>::new();
    for row in table.iter().flat_map(|stretch| stretch.lines).filter(|line| line.is_row()) {
        longest.resize(longest.len().max(row.cells.len()), 0);
        longest.iter_mut().zip(&row.cells).for_each(|(most, cell)| *most = characters(cell).max(*most));
    }
    // A column of long cells wraps, so it needs less than its share of the characters.
    let weights = Vec::from_iter(longest.into_iter().map(|count| (100 * count.clamp(6, 200)).isqrt()));
    weights.iter().map(|weight| 100 * weight / weights.iter().sum::<usize>()).collect()
}

fn shown<'a>(stretch: &'a Stretch<'a>, notes: &[Note]) -> Option<ShownStretch<'a>> {
    let Stretch { lines, changes, departures } = stretch;
    let of_runs = lines.iter().flat_map(Line::runs).filter_map(|run| run.look.matters);
    let of_notes = changes.iter().chain(departures).map(|&change| notes[change].matters);
    let is_relaid = lines.iter().any(|line| line.fate != Fate::Kept || line.style != line.old_style);
    let is_blank = lines.iter().all(Line::is_blank);
    let matters = of_runs.chain(of_notes).chain((is_relaid && !is_blank).then_some(Matters::Form)).max();
    let sides = matters.map(|_| [Fate::Added, Fate::Removed].map(|hidden| Line::without(lines, hidden)));
    (matters.is_some() || !is_blank).then(|| ShownStretch {
        matters,
        lines,
        sides,
        changes,
        departures,
        widths: Vec::new(),
    })
}

/// The words of a line in the new version, or in the old if it was removed.
fn title(line: &Line<'_>) -> String {
    let hidden = if line.fate == Fate::Removed { Fate::Added } else { Fate::Removed };
    let runs = line.runs().filter(|run| run.look.fate != hidden && !run.look.is_markup);
    let text = String::from_iter(runs.map(|run| run.text.as_str()));
    let most = if line.style.kind == BlockKind::Heading { 2 * WORDS_IN_OUTLINE } else { WORDS_IN_OUTLINE };
    let words = Vec::from_iter(text.split_whitespace());
    words[..words.len().min(most)].join(" ") + if words.len() > most { " …" } else { "" }
}

/// The headings, or in a text with none its numbered clauses, each with the changes from there to the next.
fn outline(stretches: &[ShownStretch<'_>], notes: &[Note]) -> Vec<Part> {
    let is_heading = |line: &&Line<'_>| line.style.kind == BlockKind::Heading;
    let has_headings = stretches.iter().flat_map(|stretch| stretch.lines).filter(is_heading).count() > 1;
    let starts_part = |line: &&Line<'_>| {
        let is_clause = line.style.kind == BlockKind::Item && line.style.level == 0 && !line.style.has_bullet;
        !line.is_blank() && (is_heading(line) || is_clause && !has_headings)
    };
    let mut parts = vec![Part { stretch: 0, level: 1, title: "The start".into(), counts: [0; 3] }];
    for (at, stretch) in stretches.iter().enumerate() {
        if let Some(line) = stretch.lines.iter().find(starts_part) {
            parts.push(Part { stretch: at, level: line.style.level.max(1), title: title(line), counts: [0; 3] });
        }
        let last = parts.len() - 1;
        for note in stretch.changes.iter().map(|&change| &notes[change]).filter(|note| !note.is_repeat) {
            parts[last].counts[note.matters as usize] += 1;
        }
    }
    if parts.len() == 1 || parts[0].counts == [0; 3] {
        parts.remove(0);
    }
    parts
}

impl<'a> Sheet<'a> {
    pub fn of(redline: &'a Redline<'a>) -> Self {
        let notes = &redline.notes;
        let mut stretches = Vec::from_iter(redline.stretches.iter().filter_map(|stretch| shown(stretch, notes)));
        let continues_table = |one: &ShownStretch<'_>, next: &ShownStretch<'_>| {
            one.lines[0].is_row() && next.lines[0].is_row() && !next.lines[0].style.is_header
        };
        for table in stretches.chunk_by_mut(continues_table) {
            let widths = widths(table);
            table.iter_mut().for_each(|row| row.widths.clone_from(&widths));
        }
        let in_order = stretches.iter().flat_map(|stretch| stretch.changes);
        let finding =
            |&change: &usize| Finding { change, excerpt: shortened(redline.excerpt(&notes[change].sentences)) };
        let is_listed = |&&change: &&usize| notes[change].matters == Matters::Substance && !notes[change].is_repeat;
        let findings = in_order.filter(is_listed).map(finding).collect();
        Self { notes, findings, outline: outline(&stretches, notes), stretches }
    }
}
