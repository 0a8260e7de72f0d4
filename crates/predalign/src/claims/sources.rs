//! The sources of a check: their labels, and some of them without the rest.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::wrappers::blanked;
use crate::blocks::Structured;
use crate::records::{Block, Document, Part};
use crate::text::CharIndex;

/// What a source is called, before its number.
pub(super) const NOUNS: &str = "source|passage|document|doc|context|excerpt|snippet|chunk|reference|ref|result";
/// More text before the first label makes the labels a document's own list of references.
const LONGEST_PREAMBLE: usize = 400;

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let named = format!(r"(?:{NOUNS})[ _#]*\[?([0-9]{{1,3}})\]?\** *(?:[:\](\n]|[-–] |\r)");
    let tag = format!(r#"<(?:{NOUNS}) +(?:id|index)="?([0-9]{{1,3}})"#);
    Regex::new(&format!(r"(?im)(?:^[ \t]*|[.!?] +)([#*\[ ]*{named}|\[([0-9]{{1,3}})\]|{tag})"))
        .expect("the pattern is fixed")
});

/// The byte and the number of each label, such as "Source 2:" or "[2]".
fn labels(text: &str) -> impl Iterator<Item = (usize, usize)> {
    LABEL.captures_iter(text).filter_map(|found| {
        let number = found.iter().skip(2).flatten().next()?.as_str().parse().ok()?;
        Some((found.get(1)?.start(), number))
    })
}

/// The number that a source gives itself at its start.
pub(super) fn own_number(source: &str) -> Option<usize> {
    let opening = &source.trim_start()[..source.trim_start().floor_char_boundary(40)];
    labels(opening).next().filter(|&(at, _)| at == 0).map(|(_, number)| number)
}

/// A source with its parts, if it is one string in which several are labelled in turn.
pub(crate) fn labelled(source: &Document) -> Option<Document> {
    let text = Some(source.text.as_str()).filter(|_| source.parts.len() < 2 && source.parse.is_none())?;
    let opening = &text[..text.floor_char_boundary(LONGEST_PREAMBLE)];
    let starts_line =
        |at: usize| text[..at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n');
    let (start, first) = labels(opening).find(|&(at, number)| number <= 1 && starts_line(at))?;
    let mut starts = vec![start];
    for (at, number) in labels(text) {
        starts.extend((at > start && number == first + starts.len()).then_some(at));
    }
    if starts.len() < 2 {
        return None;
    }
    let (chars, mut whole) =
        (CharIndex::new(text), Document { blocks: Vec::new(), parts: Vec::new(), ..source.clone() });
    let bounds = Vec::from_iter([0].into_iter().chain(starts).chain([text.len()]));
    for (at, ends) in bounds.windows(2).enumerate() {
        let (own, before) = (text[ends[0]..ends[1]].trim_end(), whole.blocks.len());
        let (start, end) = (chars.at(ends[0]), chars.at(ends[0] + own.len()));
        whole.blocks.extend(Structured::found(own).blocks.iter().map(|block| block.clone().shifted(start, before)));
        whole.parts.extend((at > 0).then(|| Part { id: (first + at - 1).into(), start, end }));
    }
    Some(whole)
}

/// The question of a prompt that was given whole as the source, in a first or last line that starts "Question:".
pub(crate) fn question_in(source: &str) -> Option<&str> {
    let mut lines = source.trim().lines();
    let asked = [lines.next(), lines.next_back()].into_iter().flatten().find_map(|line| line.strip_prefix("Question:"));
    asked.map(str::trim).filter(|_| source.matches("Question:").count() == 1)
}

/// A document of paragraphs, which nothing in their words can turn into headings or lists.
pub(super) fn add_paragraph(document: &mut Document, words: &str) -> usize {
    let start = document.blocks.last().map_or(0, |last| last.end + 2);
    document.text.push_str(if start == 0 { "" } else { "\n\n" });
    document.text.push_str(words);
    document.blocks.push(Block { start, end: start + words.chars().count(), ..Block::default() });
    start
}

/// What a source has in some stretches, which are in order. It keeps its place, so the offsets are those of the whole.
pub(super) fn narrowed(text: &str, whole: &[Block], kept: &[Range<usize>]) -> Document {
    let (mut blocks, mut places, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
    for block in whole {
        let later = &kept[kept.partition_point(|stretch| stretch.end <= block.start)..];
        let own = &later[..later.partition_point(|stretch| stretch.start < block.end)];
        places.push((!own.is_empty()).then_some(blocks.len()));
        let Some((first, last)) = own.first().zip(own.last()) else {
            dropped.push(block.start..block.end);
            continue;
        };
        let (start, end) = (first.start.max(block.start), last.end.min(block.end));
        dropped.extend(own.windows(2).map(|two| two[0].end..two[1].start).chain([block.start..start, end..block.end]));
        let (under, label) = (block.under.and_then(|under| places[under]), block.label.clone());
        blocks.push(Block { start, end, under, label: label.filter(|_| start == block.start), ..block.clone() });
    }
    let mut text = blanked(text, dropped);
    text.truncate(text.trim_end().len());
    Document { text, blocks, ..Document::default() }
}
