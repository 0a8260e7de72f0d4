//! The changes between two versions, each as its old and its new words.

use predalign::{Matters, Which};

use super::screen::{Screen, Style, printable};
use super::sentences::names_and_notes;
use crate::digest::{Changed, Changes, Digest, Piece};

fn change(screen: &mut Screen, change: &Changed) {
    let place = change
        .place
        .as_ref()
        .map(|place| screen.paint(Style::DIM, &format!(" · {}", printable(place))))
        .unwrap_or_default();
    let style = if change.matters == Matters::Substance { Style::BOLD } else { Style::CYAN };
    screen.line("", &(screen.paint(style, &printable(&change.title)) + &place));
    let is_same = change.lines.a.is_empty() && !change.sentences.a.is_empty();
    for (side, sign, colour, marking) in
        [(Which::A, "-", Style::RED, Style::DIFFERING), (Which::B, "+", Style::GREEN, Style::INSERTED)]
    {
        for line in &change.lines[side] {
            let piece = |piece: &Piece| {
                if piece.is_marked { screen.mark(marking, &printable(&piece.text)) } else { printable(&piece.text) }
            };
            let text = String::from_iter(line.iter().map(piece));
            screen.line(&format!("  {} ", screen.paint(colour, if is_same { "→" } else { sign })), &text);
        }
    }
    change.details.iter().for_each(|detail| screen.line("    ", &screen.paint(Style::DIM, &printable(detail))));
}

pub fn write(screen: &mut Screen, digest: &Digest<'_>, all: bool) {
    let changes = Changes::of(digest);
    screen.line("", &screen.paint(Style::BOLD, &changes.counts_line()));
    names_and_notes(screen, digest);
    changes.all_clear.iter().for_each(|words| screen.line("", words));
    changes.remarks.iter().for_each(|words| screen.line("", &printable(words)));
    for (heading, list) in changes.lists(all) {
        if all {
            screen.heading(&heading.to_uppercase());
        }
        for own in list {
            screen.gap();
            change(screen, own);
        }
    }
    if let Some(others) = changes.unlisted().filter(|_| !all) {
        screen.gap();
        screen.line("", &screen.paint(Style::DIM, &format!("--all also lists {others}.")));
    }
}
