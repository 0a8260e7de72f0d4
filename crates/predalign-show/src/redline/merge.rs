//! Two versions' tokens, merged in one order.

use predalign::{Both, Matters};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::lines::{Fate, Line, Look, Run};
use super::version::{Class, Token};
use crate::shapes::Style;

#[derive(Default)]
pub struct Merged<'a> {
    pub lines: Vec<Line<'a>>,
    /// What follows the last break.
    pub runs: Vec<Run<'a>>,
}

/// The places of the words that no edit covers.
fn untouched(tokens: &[Token<'_>]) -> Vec<usize> {
    (0..tokens.len()).filter(|&at| tokens[at].class == Class::Word && tokens[at].look.matters.is_none()).collect()
}

/// Whether two tokens are the same space, or both end a block.
fn is_common((old, new): &(&Token<'_>, &Token<'_>)) -> bool {
    match (old.class, new.class) {
        (Class::Space, Class::Space) => old.text == new.text,
        (Class::Break(_), Class::Break(_)) => true,
        _ => false,
    }
}

impl<'a> Merged<'a> {
    fn push(&mut self, text: &str, look: Look<'a>) {
        match self.runs.last_mut() {
            Some(last) if last.look == look => last.text.push_str(text),
            _ => self.runs.push(Run { text: text.into(), look }),
        }
    }

    fn end_line(&mut self, old_style: Style, style: Style, fate: Fate) {
        self.lines.push(Line { style, old_style, fate, cells: vec![std::mem::take(&mut self.runs)] });
    }

    fn keep(&mut self, (old, new): (&Token<'a>, &Token<'a>)) {
        if let (Class::Break(old_style), Class::Break(style)) = (old.class, new.class) {
            return self.end_line(old_style, style, Fate::Kept);
        }
        let look = Look { change: new.look.change.or(old.look.change), ..new.look };
        self.push(new.text, Look { matters: None, is_moved: false, is_redirected: false, is_markup: false, ..look });
    }

    /// Tokens that only one version has here. A space looks like the word before it, or else like the first word.
    fn alone(&mut self, tokens: &[Token<'a>], fate: Fate) {
        let mut word = tokens.iter().find(|token| token.class == Class::Word).map(|token| token.look);
        for token in tokens {
            let look = match (token.class, word) {
                (Class::Break(style), _) => {
                    self.end_line(style, style, fate);
                    continue;
                }
                (Class::Space, Some(word)) => {
                    let is_redirected = token.look.is_redirected;
                    Look { link: token.look.link, is_redirected, is_markup: token.look.is_markup, ..word }
                }
                _ => *word.insert(token.look),
            };
            // The record has no edit for words that it takes for the same.
            self.push(token.text, Look { fate, matters: look.matters.or(Some(Matters::Form)), ..look });
        }
    }

    /// What lies between two kept words.
    fn gap(&mut self, old: &[Token<'a>], new: &[Token<'a>]) {
        let opening = old.iter().zip(new).take_while(is_common).count();
        old.iter().zip(new).take(opening).for_each(|both| self.keep(both));
        let (old, new) = (&old[opening..], &new[opening..]);
        let closing = old.iter().rev().zip(new.iter().rev()).take_while(is_common).count();
        let (old, new) = (old.split_at(old.len() - closing), new.split_at(new.len() - closing));
        self.alone(old.0, Fate::Removed);
        self.alone(new.0, Fate::Added);
        old.1.iter().zip(new.1).for_each(|both| self.keep(both));
    }

    pub fn of(old: &[Token<'a>], new: &[Token<'a>]) -> Self {
        let tokens = Both::new(old, new);
        let places = tokens.map(untouched);
        let words = Both::each(|which| Vec::from_iter(places[which].iter().map(|&at| tokens[which][at].text)));
        let (mut merged, mut done) = (Self::default(), Both::new(0, 0));
        for step in capture_diff_slices(Algorithm::Myers, &words.a, &words.b) {
            let DiffOp::Equal { old_index, new_index, len } = step else { continue };
            for (&a, &b) in places.a[old_index..].iter().zip(&places.b[new_index..]).take(len) {
                merged.gap(&old[done.a..a], &new[done.b..b]);
                merged.keep((&old[a], &new[b]));
                done = Both::new(a + 1, b + 1);
            }
        }
        merged.gap(&old[done.a..], &new[done.b..]);
        merged
    }
}
