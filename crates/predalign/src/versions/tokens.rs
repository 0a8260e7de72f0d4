//! The pieces that edits are made of. Unlike the analyser's words, a token never ends inside a run of letters and digits.

use std::hash::BuildHasher;
use std::ops::Range;

use compact_str::CompactString;
use rustc_hash::FxBuildHasher;

use crate::text::{FUNCTION_WORDS, address, clean, continues_word, is_invisible};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Word,
    /// It has a digit.
    Number,
    /// On the web, or for e-mail.
    Address,
    Punctuation,
    /// A sign that says something, such as "%", "≥" or a tick box.
    Sign,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub chars: Range<usize>,
    /// Tokens that differ only in letter case or in how they are typeset have one key.
    pub key: u64,
    pub class: Class,
    pub is_label: bool,
    pub sentence: usize,
}

const PUNCTUATION: &str = ".,;:!?…-\"'()[]{}/\\*_`#|•·§¶®™©";

/// These reorder what stands around them, so unlike other invisible characters they change what is read.
fn is_direction(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A token as it would be typed on a plain keyboard. Its letter case is kept.
pub(super) fn typed(text: &str) -> CompactString {
    if text.is_ascii() && !text.contains(['\n', '\r', '-', '&', '\'', '`']) {
        return text.into();
    }
    let plain = |c: char| match c {
        '‘' | '’' | '‚' | '`' | '´' => Some('\''),
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '‐' | '‑' | '‒' | '–' | '—' | '―' | '−' => Some('-'),
        'µ' => Some('μ'),
        '☑' => Some('☒'),
        _ if is_invisible(c) && !is_direction(c) => None,
        _ => Some(c),
    };
    let typed: CompactString = clean(text).chars().filter_map(plain).collect();
    match typed.as_str() {
        "--" | "---" => "-".into(),
        "..." => "…".into(),
        "'" | "''" => "\"".into(),
        "&" => "and".into(),
        _ => typed,
    }
}

impl Token<'_> {
    pub fn lower(&self) -> CompactString {
        typed(self.text).to_lowercase()
    }

    pub fn is_spelled(&self) -> bool {
        matches!(self.class, Class::Word | Class::Number | Class::Address)
    }

    /// How much it shows that two sentences are one.
    pub fn weight(&self) -> f32 {
        match self.class {
            _ if self.is_label => 0.0,
            Class::Punctuation => 0.05,
            Class::Word if FUNCTION_WORDS.has(self.text) => 0.35,
            _ => 1.0,
        }
    }
}

/// The bytes of the word or number that a text starts with.
fn word(text: &str) -> usize {
    let mut end = 0;
    loop {
        end += text[end..].find(|c| !continues_word(c) || is_direction(c)).unwrap_or(text.len() - end);
        let mut rest = text[end..].chars();
        let (Some(joint), Some(next)) = (rest.next(), rest.next()) else { return end };
        let after_digit = text[..end].ends_with(char::is_numeric);
        let joins = match joint {
            '\'' | '’' => next.is_alphabetic(),
            '.' => next.is_numeric() && (after_digit || end == 1),
            ',' | ':' => next.is_numeric() && after_digit,
            _ => false,
        };
        if !joins {
            return end;
        }
        end += joint.len_utf8();
    }
}

/// The bytes of the bare domain or file name that a chunk starts with, such as "pay.example" or "rules.pdf".
fn domain(chunk: &str) -> Option<usize> {
    let end = chunk.find(|c: char| !c.is_alphanumeric() && !".-/_".contains(c)).unwrap_or(chunk.len());
    let whole = chunk[..end].trim_end_matches(['.', '-', '_']);
    let (name, ending) = whole.split('/').next()?.rsplit_once('.')?;
    (name.len() > 1 && (2..=7).contains(&ending.len()) && ending.chars().all(char::is_lowercase)).then_some(whole.len())
}

/// The bytes and the class of the token that `rest` starts with. It and `before` are one run with no white space.
fn token(before: &str, rest: &str) -> (usize, Class) {
    let first = rest.chars().next().unwrap_or(' ');
    let after = &rest[first.len_utf8()..];
    let is_free = !before.ends_with(|c: char| c.is_alphanumeric() || ")%.-".contains(c));
    if "-−–.".contains(first) && after.starts_with(char::is_numeric) && is_free {
        return (first.len_utf8() + word(after), Class::Number);
    }
    if first.is_alphanumeric() {
        // An address starts only where a run of its characters does, so that no run is scanned twice.
        let chunk = if before.ends_with(['-', '.', '/', '_']) { "" } else { rest };
        let whole = |end: usize| end + rest[end..].find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len() - end);
        let length = word(rest);
        return match address(chunk).or_else(|| domain(chunk)).filter(|&own| own >= length) {
            Some(length) => (whole(length), Class::Address),
            None if rest[..length].contains(char::is_numeric) => (length, Class::Number),
            None => (length, Class::Word),
        };
    }
    let length =
        if "-.'".contains(first) { rest.len() - rest.trim_start_matches(first).len() } else { first.len_utf8() };
    match typed(&rest[..length]).as_str() {
        "and" => (length, Class::Word),
        typed if typed.chars().all(|c| PUNCTUATION.contains(c)) => (length, Class::Punctuation),
        _ => (length, Class::Sign),
    }
}

/// Appends the tokens of a stretch of text whose first code point is `start`.
pub(super) fn tokens<'a>(text: &'a str, mut start: usize, sentence: usize, found: &mut Vec<Token<'a>>) {
    for chunk in text.split(char::is_whitespace) {
        let mut at = 0;
        while at < chunk.len() {
            let (length, class) = token(&chunk[..at], &chunk[at..]);
            let own = &chunk[at..at + length];
            let (end, key) =
                (start + own.chars().count(), FxBuildHasher.hash_one(typed(own).to_lowercase().as_bytes()));
            found.push(Token { text: own, chars: start..end, key, class, is_label: false, sentence });
            (at, start) = (at + length, end);
        }
        start += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_addresses_and_contractions_are_whole() {
        let mut found = Vec::new();
        tokens("Don't pay -1,200.50 (see D.4) to a.b@c.example -- ever.", 0, 0, &mut found);
        let wanted = ["Don't", "pay", "-1,200.50", "(", "see", "D.4", ")", "to", "a.b@c.example", "--", "ever", "."];
        assert_eq!(Vec::from_iter(found.iter().map(|token| token.text)), wanted);
    }
}
