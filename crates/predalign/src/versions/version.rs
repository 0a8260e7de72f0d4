//! One version of a text, in sentences and tokens.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::{FxHashSet, FxHasher};

use super::tokens::{Class, Token, tokens};
use crate::blocks::{Segments, Structured};
use crate::lexicon::Lexicon;
use crate::records::{Block, BlockKind, Span};
use crate::text::CharIndex;

/// A sentence, a heading, a row or a line of code.
pub(super) struct Unit {
    pub chars: Range<usize>,
    pub block: usize,
    pub tokens: Range<usize>,
    /// Of its tokens, less its label and its last punctuation.
    pub key: u64,
    pub weight: f32,
}

pub(crate) struct Version<'a> {
    pub text: &'a str,
    pub blocks: &'a [Block],
    /// The analyser's words. Their sentences are the units.
    pub segments: Segments,
    pub(super) chars: CharIndex<'a>,
    pub(super) units: Vec<Unit>,
    pub(super) tokens: Vec<Token<'a>>,
    /// Each block's units.
    pub(super) units_of: Vec<Range<usize>>,
    names: OnceLock<FxHashSet<u64>>,
}

pub(super) fn key_of(parts: impl IntoIterator<Item = impl Hash>) -> u64 {
    let mut hasher = FxHasher::default();
    parts.into_iter().for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}

/// A block's marks, cut to some code points.
fn marks_in(block: &Block, chars: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let from = &block.marks[block.marks.partition_point(|mark| mark.end <= chars.start)..];
    let within = from.iter().take_while(move |mark| mark.start < chars.end);
    within.map(move |mark| mark.start.max(chars.start)..mark.end.min(chars.end))
}

impl<'a> Version<'a> {
    pub fn new(text: &'a Structured<'_>, lexicon: &Lexicon) -> Self {
        let (segments, chars) = (text.segments(&|word| lexicon.knows_form(word)), CharIndex::new(&text.text));
        let (mut units, mut all, mut units_of) = (Vec::new(), Vec::new(), vec![0..0; text.blocks.len()]);
        for (at, words) in segments.sentences.iter().enumerate() {
            predalign_nn::stop_point();
            let own = segments.words[words.start].chars.start.0..segments.words[words.end - 1].chars.end.0;
            let block = Block::holding(&text.blocks, own.start).unwrap_or(0);
            let (first, mut start) = (all.len(), own.start);
            for mark in marks_in(&text.blocks[block], own.clone()).chain(std::iter::once(own.end..own.end)) {
                tokens(chars.slice(start..mark.start), start, at, &mut all);
                start = mark.end;
            }
            if let Some(label) = text.blocks[block].label_range() {
                all[first..].iter_mut().for_each(|token| token.is_label = token.chars.end <= label.end);
            }
            let said = &all[first..];
            let said =
                &said[..said.iter().rposition(|token| token.class != Class::Punctuation).map_or(0, |last| last + 1)];
            let key = key_of(said.iter().filter(|token| !token.is_label).map(|token| token.key));
            let weight = said.iter().map(Token::weight).sum();
            units.push(Unit { chars: own, block, tokens: first..all.len(), key, weight });
            units_of[block] = if units_of[block].is_empty() { at } else { units_of[block].start }..at + 1;
        }
        Self {
            text: &text.text,
            blocks: &text.blocks,
            segments,
            chars,
            units,
            tokens: all,
            units_of,
            names: OnceLock::new(),
        }
    }

    pub(super) fn block(&self, unit: usize) -> &'a Block {
        &self.blocks[self.units[unit].block]
    }

    pub(super) fn kind(&self, unit: usize) -> BlockKind {
        self.block(unit).kind
    }

    /// Whether every character of a unit counts, as in code.
    pub(super) fn is_literal(&self, unit: usize) -> bool {
        matches!(self.kind(unit), BlockKind::Code | BlockKind::Metadata)
    }

    /// The unit that a unit stands under: the last of its heading, lead-in or header row.
    pub(super) fn parent(&self, unit: usize) -> Option<usize> {
        self.units_of[self.block(unit).under?].clone().next_back()
    }

    /// The indexes of the tokens of some units.
    pub(super) fn tokens_of(&self, units: &Range<usize>) -> Range<usize> {
        self.units[units.start].tokens.start..self.units[units.end - 1].tokens.end
    }

    pub(super) fn chars_of(&self, units: &Range<usize>) -> Range<usize> {
        self.units[units.start].chars.start..self.units[units.end - 1].chars.end
    }

    /// The code points of some tokens, if there are any.
    pub(super) fn hull(&self, tokens: &Range<usize>) -> Option<Range<usize>> {
        (!tokens.is_empty()).then(|| self.tokens[tokens.start].chars.start..self.tokens[tokens.end - 1].chars.end)
    }

    /// The markup among some code points, less the white space around each piece.
    pub(super) fn marks(&self, chars: Range<usize>) -> Vec<Range<usize>> {
        let first = self.blocks.partition_point(|block| block.end <= chars.start);
        let blocks = self.blocks[first..].iter().take_while(|block| block.start < chars.end);
        let marks = blocks.flat_map(|block| marks_in(block, chars.clone()));
        marks.map(|mark| self.trimmed(mark)).filter(|mark| !mark.is_empty()).collect()
    }

    pub(super) fn trimmed(&self, chars: Range<usize>) -> Range<usize> {
        let text = self.chars.slice(chars.clone());
        let start = chars.start + text.chars().take_while(|c| c.is_whitespace()).count();
        start..start + text.trim().chars().count()
    }

    /// Some tokens with one space wherever the text has any, and the bytes of each token in that.
    pub(super) fn spelled(&self, tokens: Range<usize>) -> (String, Vec<Range<usize>>) {
        let (mut text, mut places) = (String::new(), Vec::with_capacity(tokens.len()));
        for at in tokens {
            if !places.is_empty() && !self.is_glued(at) {
                text.push(' ');
            }
            places.push(text.len()..text.len() + self.tokens[at].text.len());
            text.push_str(self.tokens[at].text);
        }
        (text, places)
    }

    /// Whether no white space parts a token from the one before it.
    pub(super) fn is_glued(&self, token: usize) -> bool {
        let gap = |before: usize| self.chars.slice(self.tokens[before].chars.end..self.tokens[token].chars.start);
        token < self.tokens.len()
            && token.checked_sub(1).is_some_and(|before| !gap(before).contains(char::is_whitespace))
    }

    /// Whether no word comes before a token in its sentence, or after a colon or in its cell.
    pub(super) fn opens(&self, token: usize) -> bool {
        let own = &self.tokens[token];
        let before = self.tokens[self.units[own.sentence].tokens.start..token].iter().rev().take(4);
        let mut before = before.take_while(|it| !it.is_label && !matches!(it.text, ":" | "." | "\"" | "“" | "?" | "!"));
        !before.any(Token::is_spelled)
            || self.block(own.sentence).cells.iter().any(|cell| cell.start == own.chars.start)
    }

    /// Whether a word has a capital somewhere in running text where no rule gives it one, as a defined term has.
    pub(super) fn is_capitalised_elsewhere(&self, token: usize) -> bool {
        let is_name = |&at: &usize| {
            let own = &self.tokens[at];
            own.text.starts_with(char::is_uppercase)
                && own.text.contains(char::is_lowercase)
                && self.kind(own.sentence) != BlockKind::Heading
                && !self.opens(at)
        };
        let names = || (0..self.tokens.len()).filter(is_name).map(|at| self.tokens[at].key).collect();
        self.names.get_or_init(names).contains(&self.tokens[token].key)
    }

    pub(super) fn span(&self, chars: Range<usize>) -> Span {
        Span { start: chars.start, end: chars.end, text: self.chars.slice(chars).into() }
    }
}
