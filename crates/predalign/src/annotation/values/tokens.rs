//! A sentence as runs of digits, runs of letters and single signs, so that "$3.2bn" and "$ 3.2 bn" read alike.

use std::ops::Range;

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use crate::text::{RAISED_DIGITS, among, is_invisible};

struct Token {
    /// In lower case, with one dash and one apostrophe for all.
    text: CompactString,
    bytes: Range<usize>,
    is_capital: bool,
    /// Whether no space comes before it.
    is_glued: bool,
}

pub(super) struct Tokens(Vec<Token>);

/// Signs that are other units in capitals.
const CASED_UNITS: [(&str, &str); 3] = [("mW", "milliwatt"), ("Mb", "megabit"), ("Gb", "gigabit")];

/// The length of the footnote mark that a text starts with, such as "[3]".
fn footnote_mark(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let digits = inside.bytes().take_while(u8::is_ascii_digit).count();
    ((1..=3).contains(&digits) && inside[digits..].starts_with(']')).then_some(digits + 2)
}

impl Tokens {
    pub fn new(text: &str) -> Self {
        let (mut tokens, mut is_glued, mut skipped_to) = (Vec::<Token>::new(), false, 0);
        for (at, written) in text.char_indices() {
            skipped_to = footnote_mark(&text[at..]).map_or(skipped_to, |length| at + length);
            if at < skipped_to || !written.is_ascii() && (is_invisible(written) || RAISED_DIGITS.contains(&written)) {
                continue;
            }
            if written.is_whitespace() {
                is_glued = false;
                continue;
            }
            let plain = match written {
                _ if written.is_ascii() => written.to_ascii_lowercase(),
                '‐' | '‑' | '‒' | '–' | '−' => '-',
                '’' | '‘' => '\'',
                '\u{ff01}'..='\u{ff5e}' => written.nfkc().next().unwrap_or(written).to_ascii_lowercase(),
                _ => written,
            };
            let goes_on = |last: &Token| {
                let kinds: [fn(char) -> bool; 2] = [|c| c.is_ascii_digit(), char::is_alphabetic];
                is_glued && kinds.iter().any(|&is| is(plain) && last.text.starts_with(is))
            };
            let bytes = at..at + written.len_utf8();
            match tokens.last_mut().filter(|last| goes_on(last)) {
                Some(last) => {
                    last.text.push(plain);
                    last.bytes.end = bytes.end;
                }
                None => tokens.push(Token {
                    text: CompactString::from_iter([plain]),
                    bytes,
                    is_capital: written.is_uppercase(),
                    is_glued,
                }),
            }
            is_glued = true;
        }
        for token in &mut tokens {
            if let Some((_, name)) = CASED_UNITS.iter().find(|(sign, _)| *sign == &text[token.bytes.clone()]) {
                token.text = (*name).into();
            }
        }
        Self(tokens)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A token's text. It is empty past the end.
    pub fn get(&self, at: usize) -> &str {
        self.0.get(at).map_or("", |token| &token.text)
    }

    pub fn before(&self, at: usize) -> &str {
        at.checked_sub(1).map_or("", |before| self.get(before))
    }

    pub fn is(&self, at: usize, list: &str) -> bool {
        at < self.len() && among(self.get(at), list)
    }

    pub fn is_capital(&self, at: usize) -> bool {
        self.0.get(at).is_some_and(|token| token.is_capital)
    }

    pub fn is_glued(&self, at: usize) -> bool {
        self.0.get(at).is_some_and(|token| token.is_glued)
    }

    /// Whether a sign has no space on either side.
    pub fn joins(&self, at: usize, signs: &str) -> bool {
        self.is(at, signs) && self.is_glued(at) && self.is_glued(at + 1)
    }

    /// The digits at a place, if there are so many.
    pub fn digits(&self, at: usize, lengths: std::ops::RangeInclusive<usize>) -> Option<&str> {
        Some(self.get(at))
            .filter(|text| lengths.contains(&text.len()) && text.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// The token after a phrase that starts here. Its tokens have `+` between them.
    pub fn after(&self, at: usize, phrase: &str) -> Option<usize> {
        phrase.split('+').try_fold(at, |at, word| (self.get(at) == word).then_some(at + 1))
    }

    /// The token after the first of some phrases that starts here. The phrases have spaces between them.
    pub fn after_any(&self, at: usize, phrases: &str) -> Option<usize> {
        phrases.split(' ').find_map(|phrase| self.after(at, phrase))
    }

    /// The first token of the first of some phrases that ends just before here.
    pub fn before_any(&self, at: usize, phrases: &str) -> Option<usize> {
        let start =
            |phrase: &str| phrase.rsplit('+').try_fold(at, |at, word| (self.before(at) == word).then(|| at - 1));
        phrases.split(' ').find_map(start)
    }

    /// This place, or the next if there is a hyphen here.
    pub fn past_hyphen(&self, at: usize) -> usize {
        at + usize::from(self.get(at) == "-")
    }

    pub fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        self.0[tokens.start].bytes.start..self.0[tokens.end - 1].bytes.end
    }
}
