//! An answer as it was written, and its bare words: those less markup, citations and thoughts.

use std::ops::Range;

use super::citations::{Citation, citations};
use super::wrappers::{blanked, fences_around_text, thoughts};
use crate::analysis::Analysis;
use crate::blocks::Structured;
use crate::records::{Block, BlockKind, Document};

pub(crate) struct Page {
    letters: Vec<char>,
    /// The text with blanks for all that is not a word of the answer. Its offsets are the answer's own.
    pub bare: Structured<'static>,
    pub(super) thoughts: Vec<Range<usize>>,
    pub(super) citations: Vec<Citation>,
}

/// Pictographs decorate, but a tick or a cross answers.
fn is_ornament(letter: char) -> bool {
    matches!(letter, '\u{1f300}'..='\u{1faff}' | '\u{fe0f}' | '\u{200d}' | '⚠' | '✨' | '⭐' | 'ℹ' | '➡' | '⏰')
}

/// A list's number is no part of what its item says.
fn numbering(block: &Block) -> Option<Range<usize>> {
    block.label_range().filter(|_| block.label.as_ref().is_some_and(|label| !label.starts_with('§')))
}

impl Page {
    pub fn new(answer: &Document, source: &Document) -> Self {
        let thoughts = thoughts(&answer.text);
        let mut text = Structured::of(answer).into_owned();
        if !thoughts.is_empty() {
            text = Structured::found(&blanked(&text.text, thoughts.iter().cloned())).into_owned();
        }
        let fences = fences_around_text(&text);
        if !fences.is_empty() {
            text = Structured::found(&blanked(&text.text, fences)).into_owned();
        }
        let letters = Vec::from_iter(answer.text.chars());
        let mut citations = citations(&text.text, source);
        citations.retain(|citation| {
            let block = Block::holding(&text.blocks, citation.chars.start).map(|at| &text.blocks[at]);
            let is_json =
                |block: &Block| letters[block.start..block.end].contains(&'"') && block.kind == BlockKind::Row;
            block.is_none_or(|block| block.kind != BlockKind::Code && !(is_json(block) && citation.is_dangling))
        });
        let marks = text.blocks.iter().flat_map(|block| block.marks.iter().cloned().chain(numbering(block)));
        let ornaments = (0..letters.len()).filter(|&at| is_ornament(letters[at])).map(|at| at..at + 1);
        let blanks = marks.chain(ornaments).chain(citations.iter().map(|citation| citation.chars.clone()));
        let bare = Structured { text: blanked(&text.text, blanks).into(), blocks: text.blocks };
        Self { letters, bare, thoughts, citations }
    }

    /// Where a sentence of the bare text starts, with the markup and the citation that open it.
    fn start(&self, text: &Analysis, sentence: usize) -> usize {
        let (first, block) = (text.sentences[sentence].start, &text.blocks[text.block_of(sentence)]);
        let earliest = first.checked_sub(1).map_or(0, |last| text.words[last].extent.chars.end.0);
        if earliest <= block.start {
            return block.start;
        }
        let gap = earliest..text.offset(first);
        let later = &self.citations[self.citations.partition_point(|it| it.chars.start < gap.start)..];
        let opening = later.iter().take_while(|it| it.chars.start < gap.end).find(|it| it.is_prose);
        let start = opening.map_or(gap.end, |citation| citation.chars.start);
        (earliest..start).rfind(|&at| self.letters[at].is_whitespace()).map_or(start, |space| space + 1)
    }

    /// The code points of each sentence of the bare text, with its markup and its citations.
    pub(super) fn extents(&self, text: &Analysis) -> Vec<Range<usize>> {
        let starts = Vec::from_iter((0..text.sentences.len()).map(|sentence| self.start(text, sentence)));
        let extent = |(sentence, &start): (usize, &usize)| {
            let limit = text.blocks[text.block_of(sentence)].end.min(*starts.get(sentence + 1).unwrap_or(&usize::MAX));
            start..(start..limit).rfind(|&at| !self.letters[at].is_whitespace()).map_or(limit, |last| last + 1)
        };
        starts.iter().enumerate().map(extent).collect()
    }

    pub(super) fn written(&self, chars: &Range<usize>) -> String {
        String::from_iter(&self.letters[chars.clone()])
    }
}
