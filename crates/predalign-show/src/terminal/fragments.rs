//! Pairs of phrases that paraphrase each other.

use predalign::Fragments;

use super::screen::{Screen, Style, printable};
use crate::digest::wording::counted;

pub fn write(screen: &mut Screen, record: &Fragments) {
    record.steps.iter().for_each(|step| screen.line("· ", &screen.paint(Style::DIM, &printable(step))));
    screen.line("", &counted(record.fragments.len(), "fragment pair"));
    for fragment in &record.fragments {
        let relation = fragment.relation.map(|relation| format!("{relation}  ")).unwrap_or_default();
        let score = screen.paint(Style::DIM, &format!("{:.2}", fragment.score));
        screen.gap();
        screen.line("", &(screen.paint(Style::BOLD, &relation) + &score));
        for (side, span) in [("A", &fragment.a), ("B", &fragment.b)] {
            screen.line(&format!("  {} ", screen.paint(Style::DIM, side)), &printable(&span.text));
        }
        if let Some(pattern) = &fragment.pattern {
            screen.line("    ", &screen.paint(Style::GREEN, &printable(&format!("{} = {}", pattern.a, pattern.b))));
        }
    }
}
