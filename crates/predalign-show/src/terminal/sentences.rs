//! The counts, the conflicts and the omissions, in whole sentences.

use predalign::Verdict;

use super::figures;
use super::screen::{Screen, Style, printable};
use crate::digest::{Digest, Item, Overview, Quote, Section, Topic};

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Conflict => Style::RED,
        Verdict::Unsupported => Style::CYAN,
        Verdict::Partial => Style::YELLOW,
        _ => Style::GREEN,
    }
}

/// `lead` stands before the quotation's label, which is padded to `label_width`.
fn quote(screen: &mut Screen, lead: &str, label_width: usize, quote: &Quote, style: Style) {
    let pieces = quote.pieces.iter().map(|piece| {
        if piece.is_marked { screen.mark(style, &printable(&piece.text)) } else { printable(&piece.text) }
    });
    let origin =
        quote.origin.iter().map(|name| format!(" {}", screen.paint(Style::DIM, &format!("({})", printable(name)))));
    let text: String = pieces.chain(origin).collect();
    screen.line(&format!("{lead} {}  ", screen.paint(Style::DIM, &format!("{:label_width$}", quote.label))), &text);
}

fn item(screen: &mut Screen, item: &Item, label_width: usize) {
    let mut lead = screen.paint(colour(item.verdict), item.sign);
    if let Some(title) = &item.title {
        screen.line(&format!("{lead} "), &screen.paint(colour(item.verdict), title));
        lead = " ".into();
    }
    let style = if item.verdict == Verdict::Conflict { Style::DIFFERING } else { Style::LACKING };
    for own in &item.quotes {
        quote(screen, &std::mem::replace(&mut lead, " ".into()), label_width, own, style);
    }
    for remark in &item.remarks {
        screen.line(&" ".repeat(label_width + 4), &screen.paint(Style::DIM, &printable(remark)));
    }
}

fn section(screen: &mut Screen, section: &Section, all: bool) {
    let items = section.listed(all);
    let label_width = items.iter().flat_map(|item| &item.quotes).map(|quote| quote.label.len()).max().unwrap_or(0);
    screen.gap();
    let heading = screen.paint(Style::BOLD, &section.heading.to_uppercase());
    screen.line("", &(heading + &screen.paint(Style::DIM, &section.aside())));
    for (at, own) in items.iter().enumerate() {
        if at > 0 && matches!(section.topic, Topic::Conflicts | Topic::Checked) {
            screen.gap();
        }
        item(screen, own, label_width);
    }
    if items.len() < section.items.len() {
        let more = format!("… and {} more, which --all shows.", section.items.len() - items.len());
        screen.line("  ", &screen.paint(Style::DIM, &more));
    }
}

/// The lines under the counts.
pub fn names_and_notes(screen: &mut Screen, digest: &Digest<'_>) {
    let label_width = digest.texts.iter().map(|text| text.label.len()).max().unwrap_or(0);
    for (label, name) in digest.texts.iter().map(|text| (&text.label, text.name())).filter(|(_, name)| !name.is_empty())
    {
        screen.line(&format!("{}  ", screen.paint(Style::DIM, &format!("{label:label_width$}"))), &printable(&name));
    }
    digest.notes().iter().for_each(|note| screen.line("", &printable(note)));
}

pub fn write(screen: &mut Screen, digest: &Digest<'_>, all: bool) {
    let overview = Overview::of(digest);
    screen.line("", &screen.paint(Style::BOLD, &overview.counts_line()));
    names_and_notes(screen, digest);
    overview.all_clear.iter().for_each(|words| screen.line("", words));
    overview.sections.iter().filter(|own| !own.listed(all).is_empty()).for_each(|own| section(screen, own, all));
    figures::write(screen, &overview.figures, all);
}
