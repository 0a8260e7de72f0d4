//! The words that the encoder reads together, and what the heads say of them.

use predalign_nn::Vectors;

use super::frame::Frame;
use super::word::Word;
use crate::text::Extent;

/// A sentence, or a part of a long one, to read off the encoder's output.
pub(super) struct Window<'a> {
    pub text: &'a str,
    pub extents: &'a [Extent],
    /// The index of its first word in the text, and of its sentence.
    pub first: usize,
    pub sentence: usize,
}

/// What the heads say of one window. Arguments have heads, but no spans yet.
#[derive(Clone, Default)]
pub(super) struct ParsedWindow {
    pub words: Vec<Word>,
    pub frames: Vec<Frame>,
    pub meanings: Vectors,
}

impl ParsedWindow {
    /// The same for another window with the same words. `first` is the index of this one's first word.
    pub fn moved(&self, first: usize, to: &Window<'_>) -> Self {
        let (mut copy, shift) = (self.clone(), |at: usize| at - first + to.first);
        for (word, extent) in copy.words.iter_mut().zip(to.extents) {
            (word.extent, word.head, word.sentence) = (extent.clone(), word.head.map(shift), to.sentence);
        }
        for frame in &mut copy.frames {
            frame.word = shift(frame.word);
            for argument in &mut frame.arguments {
                argument.head = shift(argument.head);
                argument.words = argument.head..argument.head + 1;
            }
        }
        copy
    }
}
