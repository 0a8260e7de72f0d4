//! The rows for the figures that two reports give for one thing.

use predalign::{Comparison, Figure, Side};

use super::row::{Row, id, row};

/// The columns of [`figures`].
pub const FIGURE_COLUMNS: &[&str] =
    &["id", "what", "a", "b", "a_sentence", "b_sentence", "agree", "a_start", "a_end", "b_start", "b_end"];

pub fn figures(comparison: &Comparison) -> Vec<Row> {
    let [a_sentences, b_sentences] = [&comparison.a, &comparison.b].map(Side::sentence_texts);
    let row = |Figure { what, a, b, a_sentence, b_sentence, agree, .. }: &Figure| {
        row![
            id(&comparison.id),
            &**what,
            &*a.text,
            &*b.text,
            a_sentences[*a_sentence],
            b_sentences[*b_sentence],
            *agree,
            a.start,
            a.end,
            b.start,
            b.end,
        ]
    };
    comparison.figures.iter().map(row).collect()
}
