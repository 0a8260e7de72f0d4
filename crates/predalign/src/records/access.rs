//! From the offsets and indexes in a record to the things that they stand for.

use std::ops::Range;

use super::comparison::{Comparison, Link, RolePair};
use super::span::{Phrase, Span};
use super::text::{Argument, Predicate};
use super::verdicts::Sentence;

fn byte_range(text: &str, start: usize, end: usize) -> Range<usize> {
    let bytes_in = |text: &str, chars: usize| text.char_indices().nth(chars).map_or(text.len(), |(byte, _)| byte);
    let first = bytes_in(text, start);
    first..first + bytes_in(&text[first..], end.saturating_sub(start))
}

macro_rules! with_byte_range {
    ($($record:ident),*) => {$(
        impl $record {
            /// Where it lies in its side's text, in bytes, so that `&text[range]` spells it. The text is read from its
            /// start, and the range stops at its end.
            pub fn byte_range(&self, text: &str) -> Range<usize> {
                byte_range(text, self.start, self.end)
            }
        }
    )*};
}

with_byte_range!(Span, Phrase, Argument, Predicate, Sentence);

impl Comparison {
    /// A link's predicate in the first text, and in the second.
    ///
    /// # Panics
    ///
    /// It may, as indexing does, if the link is from another comparison.
    pub fn predicates(&self, link: &Link) -> (&Predicate, &Predicate) {
        (&self.a.predicates[link.a], &self.b.predicates[link.b])
    }

    /// The arguments that one of a link's role pairs joins: the one in the first text, and the one in the second.
    ///
    /// # Panics
    ///
    /// It may, as indexing does, if the link is from another comparison or the role pair from another link.
    pub fn arguments(&self, link: &Link, roles: &RolePair) -> (&Argument, &Argument) {
        let (a, b) = self.predicates(link);
        (&a.arguments[roles.a], &b.arguments[roles.b])
    }
}
