//! The figures that two reports give for one thing, as the views list them.

use predalign::{Figure, Span};
use serde::Serialize;

use super::disputes::ConflictGroup;
use super::sources::{Digest, Place};
use super::text::{Quote, range};

/// A short view lists so many figures that differ.
const MOST_IN_BRIEF: usize = 5;

#[derive(Serialize)]
pub struct FigureRow {
    pub what: String,
    pub agree: bool,
    /// Whether a conflict already marks its figures.
    pub is_conflict: bool,
    /// The sentence of each text, with its figure marked.
    pub quotes: [Quote; 2],
}

/// Those that differ come first.
#[derive(Default, Serialize)]
pub struct Figures {
    pub rows: Vec<FigureRow>,
}

fn is_marked(disputes: &[ConflictGroup], place: Place, span: &Span) -> bool {
    let mut marks = disputes.iter().filter_map(|dispute| dispute.sentences.get(&place)).flatten();
    marks.any(|mark| mark.start < span.end && span.start < mark.end)
}

impl Figures {
    pub const HEADING: &str = "Figures that differ";
    pub const NOTE: &str = "they may be of different things";

    pub fn of(digest: &Digest<'_>, disputes: &[ConflictGroup]) -> Self {
        let row = |figure: &Figure| {
            let ends = [(0, figure.a_sentence, &figure.a), (1, figure.b_sentence, &figure.b)];
            let ends = ends.map(|(text, sentence, span)| (Place { text, sentence }, span));
            FigureRow {
                what: figure.what.clone(),
                agree: figure.agree,
                is_conflict: ends.iter().all(|&(place, span)| is_marked(disputes, place, span)),
                quotes: ends.map(|(place, span)| digest.quote(place, std::slice::from_ref(&range(span)))),
            }
        };
        Self { rows: digest.figures.iter().map(row).collect() }
    }

    /// The rows that differ and are in no conflict, and how many more of those there are than a short view lists.
    pub fn brief(&self, all: bool) -> (Vec<&FigureRow>, usize) {
        let mut rows = Vec::from_iter(self.rows.iter().filter(|row| !row.agree && !row.is_conflict));
        let more = if all { 0 } else { rows.len().saturating_sub(MOST_IN_BRIEF) };
        rows.truncate(rows.len() - more);
        (rows, more)
    }
}
