//! Works out each block's label, the block that it stands under, and the columns of its cells.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::labels::{Label, Shape, label};
use super::speakers::speakers;
use crate::records::{Block, BlockKind};
use crate::text::RAISED_DIGITS;

/// A longer line is no title, and a longer name of a column is cut.
const MOST_TITLE_WORDS: usize = 10;
/// The level of a heading that only its looks show to be one. It is below every marked heading.
const UNMARKED_LEVEL: usize = 20;

/// A block with all that its reader knows of it.
#[derive(Default)]
pub(super) struct Draft {
    pub block: Block,
    /// Its text after any marks that open it.
    pub body: Range<usize>,
    /// The bytes of its cells.
    pub cells: Vec<Range<usize>>,
    /// A heading's level, or how far anything else is indented.
    pub depth: usize,
    pub is_header: bool,
    /// Whether no empty line parts it from the next block, as in an address or in a list without bullets.
    pub is_in_run: bool,
    /// Whether its reader has said what it stands under, as that of JSON does.
    pub is_placed: bool,
}

/// A heading or an item that later blocks may stand under.
struct Open {
    block: usize,
    depth: usize,
    shape: Option<Shape>,
}

/// Less its emphasis, and less the number of a footnote after its last stop.
fn less_emphasis(text: &str) -> &str {
    let before_note = text.trim_end_matches(RAISED_DIGITS);
    let text = if before_note.ends_with(char::is_alphanumeric) { text } else { before_note };
    text.trim_matches(['*', '_', ' '])
}

fn is_title(text: &str) -> bool {
    let text = less_emphasis(text);
    text.starts_with(|c: char| c.is_uppercase() || c.is_numeric())
        && text.contains(char::is_alphabetic)
        && (text.ends_with(|c: char| c.is_alphanumeric() || c == ')'))
        && !text.contains([':', '|', '\n'])
        && !text.contains(". ")
        && text.split_whitespace().nth(MOST_TITLE_WORDS).is_none()
}

/// Each block's label. One that might be something else counts only in a heading, or if another has its shape.
fn labels<'a>(text: &'a str, drafts: &[Draft]) -> Vec<Option<Label<'a>>> {
    let of_draft = |draft: &Draft| {
        let body = &text[draft.body.clone()];
        match (&draft.block.label, draft.block.kind) {
            (Some(given), _) => {
                let shape = label(body).map_or(Shape::Numbers(1), |label| label.shape);
                body.get(..given.len()).map(|text| Label { text, shape, is_sure: true })
            }
            (None, BlockKind::Heading) => label(body).map(|label| Label { is_sure: true, ..label }),
            (None, BlockKind::Paragraph | BlockKind::Item) => label(body),
            (None, _) => None,
        }
    };
    let found = Vec::from_iter(drafts.iter().map(of_draft));
    let mut counts = FxHashMap::<Shape, usize>::default();
    found.iter().flatten().for_each(|label| *counts.entry(label.shape).or_default() += 1);
    // "4.1" is in a series with "4." too.
    let has_clauses = counts.keys().filter(|shape| matches!(shape, Shape::Numbers(_) | Shape::Named)).count() > 1;
    let stands = |label: &Label<'_>| {
        label.is_sure || counts[&label.shape] > 1 || has_clauses && matches!(label.shape, Shape::Numbers(_))
    };
    found.iter().map(|label| label.filter(stands)).collect()
}

/// Makes a heading of each short line that stands by itself before some text, and an item of each numbered paragraph.
fn settle_kinds(text: &str, drafts: &mut [Draft], labels: &[Option<Label<'_>>]) {
    for at in 0..drafts.len() {
        let words =
            |at: usize| &text[drafts[at].body.start + labels[at].map_or(0, |it| it.text.len())..drafts[at].body.end];
        let heads_text = drafts.get(at + 1).is_some_and(|next| match next.block.kind {
            BlockKind::Paragraph if labels[at].is_some() => {
                labels[at + 1].is_none_or(|next| Some(next.shape) != labels[at].map(|own| own.shape))
            }
            BlockKind::Paragraph => labels[at + 1].is_some() || !is_title(words(at + 1)),
            kind => matches!(kind, BlockKind::Item | BlockKind::Row | BlockKind::Code),
        });
        let is_last_of_list = at > 0 && drafts[at - 1].is_in_run;
        let is_heading = heads_text && !is_last_of_list && drafts[at].depth == 0 && is_title(words(at));
        let draft = &mut drafts[at];
        draft.block.label = labels[at].map(|label| label.text.into());
        match (draft.block.kind, labels[at].map(|label| label.shape)) {
            (BlockKind::Paragraph, shape @ (None | Some(Shape::Named | Shape::Capital | Shape::Numbers(_))))
                if is_heading =>
            {
                let rank = match shape {
                    Some(Shape::Numbers(count)) => count,
                    Some(_) => 0,
                    None => UNMARKED_LEVEL,
                };
                (draft.block.kind, draft.depth) = (BlockKind::Heading, UNMARKED_LEVEL + rank);
            }
            (BlockKind::Paragraph, Some(_)) => draft.block.kind = BlockKind::Item,
            _ => {}
        }
    }
}

/// Closes the items that a new one is not inside.
fn close_items(items: &mut Vec<Open>, depth: usize, shape: Option<Shape>, is_lead_in: impl Fn(usize) -> bool) {
    items.retain(|open| open.depth <= depth);
    let is_peer = |open: &Open| match (open.shape, shape) {
        _ if open.depth < depth => false,
        (Some(Shape::Numbers(theirs)), Some(Shape::Numbers(own))) => theirs >= own,
        (None, _) if !is_lead_in(open.block) => true,
        (theirs, own) => theirs == own,
    };
    items.truncate(items.iter().position(is_peer).unwrap_or(items.len()));
}

/// "(i)" after "(h)" is a letter.
fn shape_in_list(own: Label<'_>, items: &[Open], labels: &[Option<Label<'_>>]) -> Shape {
    let letter = |label: Label<'_>| label.text.trim_matches(['(', ')', '.']).parse::<char>().ok().map(u32::from);
    let follows = |open: &Open| labels[open.block].and_then(letter).is_some_and(|last| letter(own) == Some(last + 1));
    let is_letter =
        own.shape == Shape::Roman && items.iter().any(|open| open.shape == Some(Shape::Letter) && follows(open));
    if is_letter { Shape::Letter } else { own.shape }
}

pub(super) fn nested(text: &str, mut drafts: Vec<Draft>) -> Vec<Block> {
    let labels = labels(text, &drafts);
    settle_kinds(text, &mut drafts, &labels);
    let ends = Vec::from_iter(drafts.iter().map(|draft| less_emphasis(&text[draft.body.clone()]).chars().next_back()));
    let (mut headings, mut items) = (Vec::<Open>::new(), Vec::<Open>::new());
    let (mut lead_in, mut header) = (None, None);
    let mut columns = Vec::new();
    for (at, Draft { block, depth, is_header, cells, .. }) in
        drafts.iter_mut().enumerate().filter(|(_, it)| !it.is_placed)
    {
        let (depth, shape) = (*depth, labels[at].map(|label| shape_in_list(label, &items, &labels)));
        let last = |open: &[Open]| open.last().map(|open| open.block);
        let just_before =
            |marks: [char; 2]| at.checked_sub(1).filter(|&at| ends[at].is_some_and(|end| marks.contains(&end)));
        header = header.filter(|_| block.kind == BlockKind::Row && !*is_header);
        match block.kind {
            BlockKind::Note | BlockKind::Margin | BlockKind::Metadata => {}
            BlockKind::Heading => {
                headings.retain(|open| open.depth < depth);
                block.under = last(&headings);
                headings.push(Open { block: at, depth, shape });
                (lead_in, items) = (None, Vec::new());
            }
            BlockKind::Item => {
                close_items(&mut items, depth, shape, |item| ends[item] == Some(':'));
                block.under = last(&items).or(lead_in).or(last(&headings));
                items.push(Open { block: at, depth, shape });
            }
            BlockKind::Row | BlockKind::Code => {
                let above = just_before([':', ':']).or(lead_in.filter(|_| items.is_empty()));
                block.under = header.or(above).or(last(&headings));
                if *is_header {
                    let name = |cell: &Range<usize>| {
                        Vec::from_iter(less_emphasis(&text[cell.clone()]).split_whitespace().take(MOST_TITLE_WORDS))
                            .join(" ")
                    };
                    (header, columns) = (Some(at), cells.iter().map(name).collect());
                } else if header.is_some() {
                    let named = block.cells.iter_mut().zip(&columns).filter(|(_, name)| !name.is_empty());
                    named.for_each(|(cell, name)| cell.column = Some(name.clone()));
                }
            }
            _ => {
                items.retain(|open| open.depth < depth);
                let is_lead_in = ends[at] == Some(':');
                let asked = just_before([':', '?']).filter(|_| !is_lead_in && ends[at] != Some('?'));
                block.under = asked.or(last(&items)).or(last(&headings));
                lead_in = if items.is_empty() { is_lead_in.then_some(at) } else { lead_in };
            }
        }
    }
    let speakers = speakers(&Vec::from_iter(drafts.iter().map(|draft| (draft.block.kind, &text[draft.body.clone()]))));
    drafts.into_iter().zip(speakers).map(|(draft, speaker)| Block { speaker, ..draft.block }).collect()
}
