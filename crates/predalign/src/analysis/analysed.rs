//! One analysed text, and the ways to walk it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use predalign_nn::{Vector, Vectors};

use super::frame::Frame;
use super::tree::Children;
use super::word::Word;
use crate::records::{Block, Span};
use crate::text::Extent;

/// One analysed text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Analysis {
    pub text: String,
    pub blocks: Vec<Block>,
    pub words: Vec<Word>,
    pub sentences: Vec<Range<usize>>,
    pub frames: Vec<Frame>,
    pub meanings: Vectors,
    pub(super) children: Children,
    /// The clean spelling of each word that has a ligature or a line break in it.
    pub(super) respelled: BTreeMap<usize, String>,
}

impl Analysis {
    /// A word as it would be typed. Only its extent gives it as the text has it.
    pub fn form(&self, word: usize) -> &str {
        self.respelled.get(&word).map_or_else(|| self.words[word].extent.of(&self.text), String::as_str)
    }

    /// A word as it would be typed, less what is markup. That may be all of it.
    pub fn unmarked(&self, word: usize) -> Cow<'_, str> {
        let block = self.blocks.get(self.block_of(self.words[word].sentence));
        let Some(block) = block.filter(|block| !block.marks.is_empty() && !self.respelled.contains_key(&word)) else {
            return self.form(word).into();
        };
        let letters = self.form(word).chars().zip(self.offset(word)..);
        letters.filter(|&(_, at)| !block.marks_hold(at)).map(|(letter, _)| letter).collect()
    }

    /// A run of words as they would be typed, and the bytes of each word in that.
    pub fn typed(&self, words: &Range<usize>) -> (String, Vec<Range<usize>>) {
        let (mut typed, mut places) = (String::new(), Vec::with_capacity(words.len()));
        for at in words.clone() {
            if at > words.start && self.words[at - 1].extent.bytes.end < self.words[at].extent.bytes.start {
                typed.push(' ');
            }
            places.push(typed.len()..typed.len() + self.form(at).len());
            typed += self.form(at);
        }
        (typed, places)
    }

    /// A word's first code point.
    pub fn offset(&self, word: usize) -> usize {
        self.words[word].extent.chars.start.0
    }

    /// Where a run of one or more words lies.
    pub fn extent(&self, words: &Range<usize>) -> Extent {
        self.words[words.start].extent.through(&self.words[words.end - 1].extent)
    }

    /// A run of one or more words, as records give it.
    pub fn span(&self, words: &Range<usize>) -> Span {
        let extent = self.extent(words);
        Span { start: extent.chars.start.0, end: extent.chars.end.0, text: extent.of(&self.text).into() }
    }

    pub fn meaning(&self, word: usize) -> Vector<'_> {
        self.meanings.get(word)
    }

    /// The index of the block that a sentence is in.
    pub fn block_of(&self, sentence: usize) -> usize {
        let start = self.offset(self.sentences[sentence].start);
        Block::holding(&self.blocks, start).unwrap_or(0)
    }

    pub fn sentence_of(&self, word: usize) -> Range<usize> {
        self.sentences[self.words[word].sentence].clone()
    }

    /// A word's dependents, in text order.
    pub fn children(&self, word: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.children.of(word)
    }

    /// A word's first dependent with a relation, of any subtype.
    pub fn child(&self, word: usize, relation: &str) -> Option<usize> {
        self.children(word)
            .find(|&child| self.words[child].base_relation() == relation || self.words[child].relation == relation)
    }

    /// The preposition or possessive mark of a noun, as it is written.
    pub fn case_of(&self, word: usize) -> Option<&str> {
        self.child(word, "case").map(|case| self.form(case))
    }

    /// A word's head, that word's head, and so on up to the root.
    pub fn ancestors(&self, word: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.words[word].head, |&above| self.words[above].head)
    }

    /// The frame whose predicate is this word.
    pub fn frame_at(&self, word: usize) -> Option<&Frame> {
        self.frames.binary_search_by_key(&word, |frame| frame.word).ok().map(|at| &self.frames[at])
    }
}
