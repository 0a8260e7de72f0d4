//! One version as tokens, each of which knows whether an edit covers it.

use std::ops::Range;

use predalign::{BlockKind, Change, EditKind, Hyperlink, Matters, Side, Span};

use super::lines::{Fate, Look};
use crate::digest::Text;
use crate::shapes::{Shape, Style, markup, shapes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Space,
    /// The end of a block.
    Break(Style),
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub class: Class,
    /// Its first code point.
    pub start: usize,
    /// As far as one version can tell: `matters` is set where the record says that the other version lacks it here.
    pub look: Look<'a>,
}

pub struct Version<'a> {
    text: &'a Text<'a>,
    pub shapes: Vec<Shape<'a>>,
    /// For each code point; none for markup that is not shown.
    looks: Vec<Option<Look<'a>>>,
}

const PLAIN: Look<'_> = Look {
    fate: Fate::Kept,
    matters: None,
    is_moved: false,
    change: None,
    link: None,
    is_redirected: false,
    is_markup: false,
};

fn within<T>(all: &mut [T], chars: Range<usize>) -> &mut [T] {
    all.get_mut(chars).unwrap_or_default()
}

/// The link whose words a span is in, or whose markup it is in.
fn link_at<'a>(side: &'a Side, span: &Span) -> Option<&'a Hyperlink> {
    let block = side.blocks.get(side.blocks.partition_point(|block| block.end <= span.start))?;
    block.links.iter().rfind(|link| link.start < span.end)
}

/// Marks the code points of one edit.
fn mark<'a>(looks: &mut [Option<Look<'a>>], side: &'a Side, span: &Span, matters: Matters, kind: EditKind) {
    let link = link_at(side, span).filter(|_| kind == EditKind::Link);
    let covered = within(looks, link.map_or(span.start..span.end, |link| link.start..link.end));
    let is_unseen = |(look, c): (&Option<Look<'_>>, char)| look.is_none() || c.is_whitespace();
    if link.is_none() && covered.iter().zip(span.text.chars()).all(is_unseen) {
        covered.iter_mut().for_each(|look| _ = look.get_or_insert(Look { is_markup: true, ..PLAIN }));
    }
    for look in covered.iter_mut().flatten() {
        look.matters = if look.is_moved { Some(matters) } else { look.matters.max(Some(matters)) };
        (look.is_moved, look.is_redirected) = (false, look.is_redirected || link.is_some());
    }
}

impl<'a> Version<'a> {
    /// `changes` has, for each sentence, the number of its change and how much that matters.
    pub fn new(text: &'a Text<'a>, other: &'a Side, changes: &[Option<(usize, Matters)>]) -> Self {
        let side = text.side;
        let mut looks = Vec::from_iter(markup(side, text.len()).into_iter().map(|is_so| (!is_so).then_some(PLAIN)));
        for link in side.blocks.iter().flat_map(|block| &block.links) {
            within(&mut looks, link.start..link.end).iter_mut().flatten().for_each(|it| it.link = Some(&link.target));
        }
        for (sentence, change) in side.sentences.iter().zip(changes) {
            let is_alone = matches!(sentence.change, Some(Change::New | Change::Moved));
            for look in within(&mut looks, sentence.start..sentence.end).iter_mut().flatten() {
                look.matters = is_alone.then(|| change.map_or(Matters::Form, |(_, matters)| matters));
                look.is_moved = sentence.change == Some(Change::Moved);
            }
        }
        let edits = |side: &'a Side| side.sentences.iter().flat_map(|sentence| sentence.edits.iter().flatten());
        let spans = edits(side).map(|edit| (&edit.here, edit)).chain(edits(other).map(|edit| (&edit.there, edit)));
        for (span, edit) in spans {
            span.iter().for_each(|span| mark(&mut looks, side, span, edit.matters, edit.kind));
        }
        for (sentence, change) in side.sentences.iter().zip(changes) {
            let own = within(&mut looks, sentence.start..sentence.end).iter_mut().flatten();
            own.for_each(|look| look.change = change.map(|(number, _)| number));
        }
        Self { text, shapes: shapes(text), looks }
    }

    /// The block that a sentence starts in.
    pub fn block_of(&self, sentence: usize) -> Option<usize> {
        let start = self.text.side.sentences.get(sentence)?.start;
        self.shapes.partition_point(|shape| shape.chars.start <= start).checked_sub(1)
    }

    /// The tokens of some code points, less the white space at each end. Outside code, all white space is one space.
    pub fn tokens(&self, chars: Range<usize>, kind: BlockKind) -> Vec<Token<'a>> {
        let keeps_space = matches!(kind, BlockKind::Code | BlockKind::Metadata);
        let (mut tokens, mut open) = (Vec::<Token<'a>>::new(), None);
        for (at, c) in chars.clone().zip(self.text.slice(chars).chars()) {
            let Some(look) = self.looks[at] else {
                open = None;
                continue;
            };
            let class = if c.is_whitespace() { Class::Space } else { Class::Word };
            let joins = c.is_alphanumeric() || class == Class::Space;
            match tokens.last_mut() {
                None if class == Class::Space => {}
                Some(last) if class == Class::Space && last.class == class && !keeps_space => {}
                Some(last) if joins && open == Some((class, look)) => last.text = self.text.slice(last.start..at + 1),
                _ => {
                    let is_plain_space = class == Class::Space && !keeps_space && c != '\u{a0}';
                    let text = if is_plain_space { " " } else { self.text.slice(at..at + 1) };
                    tokens.push(Token { text, class, start: at, look });
                }
            }
            open = (joins && !tokens.is_empty()).then_some((class, look));
        }
        while tokens.pop_if(|last| last.class == Class::Space).is_some() {}
        tokens
    }

    /// The tokens of some blocks, with a break after each.
    pub fn blocks(&self, blocks: Range<usize>) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        for Shape { style, chars, .. } in &self.shapes[blocks] {
            tokens.extend(self.tokens(chars.clone(), style.kind));
            tokens.push(Token { text: "", class: Class::Break(*style), start: chars.end, look: PLAIN });
        }
        tokens
    }

    /// The tokens of some sentences as one line, where they need no mark for having moved.
    pub fn excerpt(&self, sentences: &Range<usize>) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        for (at, sentence) in sentences.clone().map(|at| (at, &self.text.side.sentences[at])) {
            let cells = self.block_of(at).map(|block| self.shapes[block].cells()).filter(|cells| !cells.is_empty());
            let gap = if cells.is_some() { " | " } else { " " };
            for chars in cells.unwrap_or_else(|| Vec::from_iter(std::iter::once(sentence.start..sentence.end))) {
                let space = Token { text: gap, class: Class::Space, start: chars.start, look: PLAIN };
                tokens.extend((!tokens.is_empty()).then_some(space));
                tokens.extend(self.tokens(chars, BlockKind::Paragraph));
            }
        }
        for look in tokens.iter_mut().map(|token| &mut token.look).filter(|look| look.is_moved) {
            (look.is_moved, look.matters) = (false, None);
        }
        tokens
    }
}
