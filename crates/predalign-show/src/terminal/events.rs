//! The links: each event, with its participants in each text.

use predalign::{Explanation, Measures};
use textwrap::core::display_width;

use super::screen::{Screen, Style, printable};
use crate::digest::wording::letter;
use crate::digest::{Cell, Digest, Entry, Events, Status};

/// A long argument is cut to this many characters, with "…" to show it.
const LONGEST_ARGUMENT: usize = 110;

fn shortened(text: &str) -> String {
    let text = printable(text);
    match text.char_indices().nth(LONGEST_ARGUMENT) {
        Some((end, _)) => format!("{}…", text[..end].rsplit_once(' ').map_or(&text[..end], |(start, _)| start)),
        None => text,
    }
}

fn noted(screen: &Screen, text: String, note: &str) -> String {
    if note.is_empty() {
        text
    } else {
        format!("{text} {}", screen.paint(Style::DIM, &format!("[{}]", shortened(note)))).trim_start().into()
    }
}

fn cell(screen: &Screen, cell: &Cell) -> String {
    noted(screen, shortened(&cell.text), &cell.note)
}

/// One line if all texts agree, else one for each.
fn row(screen: &mut Screen, label: &str, cells: &[String]) {
    let (column, is_narrow) = ((screen.width / 4).min(26), screen.width < 60);
    let is_crowded = is_narrow || display_width(label) >= column;
    if is_crowded {
        screen.line("    ", label);
    }
    let mut label = if is_crowded { "" } else { label };
    let is_same = cells.iter().all(|cell| *cell == cells[0]);
    let distinct = if is_same { &cells[..1] } else { cells };
    for (text, cell) in distinct.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let padding = " ".repeat(if is_narrow { 2 } else { column - display_width(label) });
        let owner = screen.paint(Style::DIM, &if is_same { "=".into() } else { letter(text) });
        screen.line(&format!("    {label}{padding}{owner} "), cell);
        label = "";
    }
}

fn explanation(screen: &mut Screen, explanation: &Explanation) {
    let [raw, normalised, weights] =
        [explanation.raw, explanation.normalised, explanation.weights].map(<[f32; 4] as From<Measures>>::from);
    for (at, measure) in ["WordNet", "VerbNet", "distributional", "arguments"].iter().enumerate() {
        let figures = format!("{measure}: {:.2}, normalised {:.2}, weight {:.2}", raw[at], normalised[at], weights[at]);
        screen.line("    ", &screen.paint(Style::DIM, &figures));
    }
}

fn shared(screen: &mut Screen, entry: &Entry) {
    let (sign, style) = if entry.status == Status::Conflict { ("≠ ", Style::RED) } else { ("= ", Style::GREEN) };
    let words = entry.told.iter().enumerate().filter(|(_, told)| told.lead.is_some()).map(|(text, told)| {
        let owner = if entry.told.len() > 2 { letter(text) + ": " } else { String::new() };
        owner + &screen.paint(style, &shortened(&told.words))
    });
    let score = entry.score.map(|score| screen.paint(Style::DIM, &format!("  {score:.2}"))).unwrap_or_default();
    let title = words.collect::<Vec<_>>().join(" / ") + &score;
    screen.gap();
    screen.line(&screen.paint(style, sign), &title);
    if entry.told.iter().any(|told| !told.telling.is_empty()) {
        let tellings = entry.told.iter().map(|told| match told.lead {
            Some(_) if told.telling.is_empty() => "a fact".into(),
            _ => screen.paint(Style::YELLOW, &shortened(&told.telling)),
        });
        let tellings: Vec<_> = tellings.collect();
        row(screen, "told as", &tellings);
    }
    for role in &entry.roles {
        let label = screen.paint(Style::DIM, &printable(role.label.trim_start_matches("ARGM-")));
        let cells: Vec<_> = role.cells.iter().map(|own| cell(screen, own)).collect();
        row(screen, &format!("{} {label}", printable(&role.description)), &cells);
    }
    entry.explanation.iter().for_each(|own| explanation(screen, own));
}

fn only(screen: &mut Screen, entry: &Entry, text: usize) {
    let roles = entry.roles.iter().map(|role| {
        let description = screen.paint(Style::DIM, &format!("{}:", printable(&role.description)));
        format!("{description} {}", cell(screen, &role.cells[text]))
    });
    let roles = roles.collect::<Vec<_>>().join("; ");
    let words =
        noted(screen, screen.paint(Style::BOLD, &shortened(&entry.told[text].words)), &entry.told[text].telling);
    screen.line("+ ", &format!("{words}  {roles}"));
}

pub fn write(screen: &mut Screen, digest: &Digest<'_>) {
    let events = Events::of(digest);
    if let Some(support) = Events::support(digest) {
        screen.gap();
        screen.line("", &support);
    }
    for (status, heading) in [(Status::Conflict, "EVENTS IN CONFLICT"), (Status::Shared, "SHARED EVENTS")] {
        if events.with(status).next().is_some() {
            screen.heading(heading);
            events.with(status).for_each(|entry| shared(screen, entry));
        }
    }
    for text in (0..digest.texts.len()).filter(|&text| events.only_in(text).next().is_some()) {
        screen.heading(&format!("EVENTS ONLY IN {}", letter(text)));
        screen.gap();
        events.only_in(text).for_each(|entry| only(screen, entry, text));
    }
}
