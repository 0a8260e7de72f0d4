//! The figures that differ, a line for each.

use super::escape::plain;
use crate::digest::{FigureRow, Figures};

fn item(row: &FigureRow) -> String {
    let [a, b] = row.quotes.each_ref().map(|quote| format!("*{}:* {}", quote.label, plain(&quote.value())));
    format!("- `?` {a} / {b} ({})", plain(&row.what))
}

pub fn blocks(figures: &Figures, all: bool) -> Vec<String> {
    let (rows, more) = figures.brief(all);
    if rows.is_empty() {
        return Vec::new();
    }
    let list = Vec::from_iter(rows.into_iter().map(item)).join("\n");
    let mut blocks = vec![format!("### {} ({})", Figures::HEADING, Figures::NOTE), list];
    blocks.extend((more > 0).then(|| format!("… and {more} more, which `--all` shows.")));
    blocks
}
