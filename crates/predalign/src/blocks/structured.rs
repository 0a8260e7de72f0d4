//! A text together with its blocks, and the sentences in them.

use std::borrow::Cow;
use std::ops::Range;

use super::found::found;
use crate::records::{Block, BlockKind, Document};
use crate::text::{self, CharIndex, Extent};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Structured<'a> {
    pub text: Cow<'a, str>,
    pub blocks: Cow<'a, [Block]>,
}

/// A text's words, and its sentences as ranges of those.
#[derive(Default)]
pub(crate) struct Segments {
    pub words: Vec<Extent>,
    pub sentences: Vec<Range<usize>>,
}

/// Whether blocks can be those of a text. A caller may have changed the one without the other.
fn fit(text: &str, blocks: &[Block]) -> bool {
    let are_in_order = blocks.windows(2).all(|pair| pair[0].end <= pair[1].start);
    let is_sound = |(at, block): (usize, &Block)| block.start < block.end && block.under.is_none_or(|under| under < at);
    are_in_order
        && blocks.iter().enumerate().all(is_sound)
        && blocks.last().is_some_and(|last| last.end == text.trim_end().chars().count())
}

impl<'a> Structured<'a> {
    /// With the blocks that its reader gave, or else with those that are found in it.
    pub fn of(document: &'a Document) -> Self {
        if fit(&document.text, &document.blocks) {
            Self { text: (&document.text).into(), blocks: (&document.blocks).into() }
        } else {
            Self::found(&document.text)
        }
    }

    pub fn found(text: &'a str) -> Self {
        Self { text: text.into(), blocks: found(text).into() }
    }

    pub fn into_owned(self) -> Structured<'static> {
        Structured { text: self.text.into_owned().into(), blocks: self.blocks.into_owned().into() }
    }

    /// The bytes of each word. The letter of an escape such as `\n` is no part of the word after it.
    fn words(&self, is_word: &dyn Fn(&str) -> bool) -> Vec<Range<usize>> {
        let words = text::words(&self.text, is_word);
        if !self.text.contains('\\') {
            return words;
        }
        let chars = CharIndex::new(&self.text);
        let follows_escape = |word: &Range<usize>| {
            let at = chars.at(word.start);
            self.text[..word.start].ends_with('\\')
                && self.text[word.clone()].starts_with(['n', 'r', 't'])
                && Block::holding(&self.blocks, at).is_some_and(|block| self.blocks[block].marks_hold(at))
        };
        let parts = |word: Range<usize>| {
            let cut = word.start + usize::from(follows_escape(&word));
            [word.start..cut, cut..word.end]
        };
        words.into_iter().flat_map(parts).filter(|word| !word.is_empty()).collect()
    }

    /// No sentence runs from one block into the next. A heading or a row is one sentence, and so is each line of code.
    /// `is_word` says whether a lower-case string is a word.
    pub fn segments(&self, is_word: &dyn Fn(&str) -> bool) -> Segments {
        let ranges = self.words(is_word);
        let (words, splitter) = (text::extents(&self.text, &ranges), text::Splitter::new(&self.text, &ranges, is_word));
        let (mut sentences, mut start) = (Vec::new(), 0);
        for (at, block) in self.blocks.iter().enumerate() {
            predalign_nn::stop_point();
            let limit = self.blocks.get(at + 1).map_or(usize::MAX, |next| next.start);
            let own = start..start + words[start..].partition_point(|word| word.chars.start.0 < limit);
            start = own.end;
            match block.kind {
                _ if own.is_empty() => {}
                BlockKind::Heading | BlockKind::Row => sentences.push(own),
                BlockKind::Code | BlockKind::Metadata => {
                    let starts_line =
                        |&at: &usize| self.text[ranges[at - 1].end..ranges[at].start].contains(['\n', '\r']);
                    let ends = (own.start + 1..own.end).filter(starts_line).chain([own.end]);
                    sentences.extend(ends.scan(own.start, |start, end| Some(std::mem::replace(start, end)..end)));
                }
                _ => {
                    let body = block.label_range().map_or(block.start, |label| label.end);
                    let opening = words[own.clone()].partition_point(|word| word.chars.start.0 < body);
                    let is_mark = |word: usize| block.marks_hold(words[word].chars.start.0);
                    splitter.split(own, opening, &is_mark, &mut sentences);
                }
            }
        }
        Segments { words, sentences }
    }
}

impl Block {
    /// Whether a code point is markup.
    pub(crate) fn marks_hold(&self, at: usize) -> bool {
        self.marks.get(self.marks.partition_point(|mark| mark.end <= at)).is_some_and(|mark| mark.start <= at)
    }

    /// The code points of its label, which only markup comes before.
    pub fn label_range(&self) -> Option<Range<usize>> {
        let start = self.marks.iter().fold(self.start, |at, mark| if mark.start <= at { mark.end.max(at) } else { at });
        self.label.as_ref().map(|label| start..start + label.chars().count())
    }
}
