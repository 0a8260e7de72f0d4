//! What the blocks around some words add to them: a row's key and columns, a lead-in, a heading.

use std::ops::Range;

use super::patchwork::Patchwork;
use super::stretches::{is_negation, trimmed};
use crate::analysis::{Analysis, Pos};
use crate::records::{Block, BlockKind, Cell};
use crate::text::among;

/// The first column of a table with such a header names properties, and each other column names a thing.
const PROPERTY_HEADERS: &str =
    "feature features attribute aspect property detail details field criterion criteria metric spec";
/// "Pro plan" and "Not covered" are no longer.
const LONGEST_CASE: usize = 3;
const TICKS: &str = "✅ ✓ ✔ ☑";
const CROSSES: &str = "❌ ✗ ✘ ✖";

pub(super) fn words_in(text: &Analysis, chars: Range<usize>) -> Range<usize> {
    let word = |at: usize| text.words.partition_point(|word| word.extent.chars.start.0 < at);
    word(chars.start)..word(chars.end)
}

/// A cell's words, with "yes" for a tick that stands alone. None if it says nothing.
fn cell(text: &Analysis, cell: &Cell) -> Option<(Range<usize>, Patchwork)> {
    let words = words_in(text, cell.start..cell.end);
    let first = text.form(words.clone().next()?);
    let is_marked = among(first, TICKS) || among(first, CROSSES);
    let said = match () {
        () if is_marked && words.len() == 1 => Patchwork::default().and(if among(first, TICKS) { "yes" } else { "no" }),
        () => Patchwork::of(text, words.start + usize::from(is_marked)..words.end),
    };
    let is_blank = !said.text.contains(char::is_alphanumeric)
        || among(
            &said.text.replace(' ', "-"),
            "n/a null unknown not-stated not-specified not-mentioned not-given not-listed",
        );
    (!is_blank).then_some((words, said))
}

/// A statement for each cell of a row but the first, which says what the row is about.
pub(super) fn spelled_row(text: &Analysis, row: &Block) -> Vec<(Range<usize>, Patchwork)> {
    let has_header = row.under.is_some_and(|above| is_header(text, above));
    let mut cells = Vec::from_iter(row.cells.iter().filter_map(|own| Some((own.column.as_deref(), cell(text, own)?))));
    let is_numbered = |column: &str| among(column, "# no. step");
    cells.retain(|(column, _)| !column.is_some_and(is_numbered));
    let Some(((key_column, (key_words, key)), rest)) = cells.split_first() else { return Vec::new() };
    let named =
        |column: Option<&str>| Patchwork::default().and(&column.map(|it| format!("{it}: ")).unwrap_or_default());
    if rest.is_empty() {
        return vec![(key_words.clone(), named(*key_column).then(key))];
    }
    let is_turned = has_header && key_column.is_none_or(|column| among(column, PROPERTY_HEADERS));
    let statement = |(column, (words, value)): &(Option<&str>, (Range<usize>, Patchwork))| {
        let column = column.filter(|column| !among(column, "value details detail description what"));
        let opening = match column {
            None => key.clone().and(": "),
            Some(thing) if is_turned => Patchwork::default().and(thing).and(", ").then(key).and(": "),
            Some(property) => key.clone().and(&format!(", {property}: ")),
        };
        (words.clone(), opening.then(value))
    };
    rest.iter().map(statement).collect()
}

/// Whether a block is the row that names a table's columns.
pub(super) fn is_header(text: &Analysis, block: usize) -> bool {
    let (own, next) = (&text.blocks[block], text.blocks.get(block + 1));
    own.kind == BlockKind::Row
        && own.cells.iter().all(|cell| cell.column.is_none())
        && next.is_some_and(|next| next.kind == BlockKind::Row && next.under == Some(block))
}

/// A lead-in's words less "Here are", which say nothing of its items.
pub(super) fn less_announcement(text: &Analysis, words: Range<usize>) -> Range<usize> {
    let words = trimmed(text, words, false);
    let announces = words.len() > 2
        && among(text.form(words.start), "here below these")
        && text.words[words.start + 1].lemma == "be";
    words.start + 2 * usize::from(announces)..words.end
}

/// Whether a heading or a lead-in may change what a whole sentence under it says: a condition, a denial, the start of
/// a sentence, or the bare name of one case among several. "Here is the state of your account:" does not.
pub(super) fn restricts(text: &Analysis, words: &Range<usize>) -> bool {
    let words = trimmed(text, words.clone(), false);
    let Some(last) = words.clone().next_back() else { return false };
    words.len() <= LONGEST_CASE
        || among(text.form(words.start), "if unless when before after during for with without")
        || words.clone().any(|at| is_negation(text, at))
        || matches!(text.words[last].pos, Pos::Aux | Pos::Part | Pos::Sconj)
}
