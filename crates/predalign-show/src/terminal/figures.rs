//! The figures that differ, a line for each.

use super::screen::{Screen, Style, printable};
use crate::digest::{Figures, Quote};

pub fn write(screen: &mut Screen, figures: &Figures, all: bool) {
    let (rows, more) = figures.brief(all);
    if rows.is_empty() {
        return;
    }
    screen.gap();
    let note = screen.paint(Style::DIM, &format!(" ({})", Figures::NOTE));
    screen.line("", &(screen.paint(Style::BOLD, &Figures::HEADING.to_uppercase()) + &note));
    for row in rows {
        let figure = |quote: &Quote| {
            let value = screen.mark(Style::LACKING, &printable(&quote.value()));
            format!("{} {value}", screen.paint(Style::DIM, &quote.label))
        };
        let line = format!(
            "{}  {}  {}",
            figure(&row.quotes[0]),
            figure(&row.quotes[1]),
            printable(&format!("({})", row.what))
        );
        screen.line(&format!("{} ", screen.paint(Style::YELLOW, "?")), &line);
    }
    if more > 0 {
        screen.line("  ", &screen.paint(Style::DIM, &format!("… and {more} more, which --all shows.")));
    }
}
