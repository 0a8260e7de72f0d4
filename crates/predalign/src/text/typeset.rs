//! Text that was copied from a PDF: its ligatures, and its words that a hyphen breaks at the end of a line.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::word_lists::{WordSet, among};

const HYPHENS: [char; 3] = ['-', '‐', '\u{ad}'];
/// U+FB00 to U+FB06.
const LIGATURES: [&str; 7] = ["ff", "fi", "fl", "ffi", "ffl", "st", "st"];

/// Single words that WordNet's nouns, verbs and adjectives lack, though they have both halves.
static CLOSED: WordSet = WordSet::new(
    "something someone somebody sometimes somewhere somewhat somehow anything anyone anybody anyway everything everyone \
     everybody nothing therefore thereby moreover furthermore otherwise meanwhile however within without throughout \
     itself perhaps indeed instead almost although alongside towards upon cannot maybe",
);

fn ligature(c: char) -> Option<&'static str> {
    LIGATURES.get((c as usize).checked_sub(0xfb00)?).copied()
}

/// A word as it would be typed, with its ligatures spelled out, its accents composed, and no hyphen and line break
/// inside it. Lemmas, keys and the encoder's pieces are made from this, while offsets and output keep to the text
/// as it is.
pub(crate) fn clean(word: &str) -> Cow<'_, str> {
    if !word.contains(|c: char| c.is_whitespace() || ligature(c).is_some() || is_combining_mark(c)) {
        return word.into();
    }
    let mut cleaned = String::with_capacity(word.len());
    let mut letters = word.nfc().peekable();
    while let Some(c) = letters.next() {
        if HYPHENS.contains(&c) && letters.peek().is_some_and(|next| next.is_whitespace()) {
            while letters.next_if(|next| next.is_whitespace()).is_some() {}
        } else {
            cleaned.push_str(ligature(c).unwrap_or(c.encode_utf8(&mut [0; 4])));
        }
    }
    cleaned.into()
}

/// Whether two halves around a hyphen and a line break are one word. They are, unless each is a word and together they
/// are none, as in "well-known".
fn is_one_word(first: &str, second: &str, is_word: &dyn Fn(&str) -> bool) -> bool {
    let [first, second] = [first, second].map(|half| clean(half).to_lowercase());
    let whole = format!("{first}{second}");
    // Almost any two letters are in the lexicon, as a state or an element.
    let is_half = |half: &str| half.len() > 2 && is_word(half);
    is_word(&whole) || CLOSED.has(&whole) || !(is_half(&first) && is_half(&second) || among(&second, "and or to"))
}

/// Joins the halves of each broken word among a text's words. `is_word` says whether a lower-case string is a word.
pub(super) fn join_broken(text: &str, words: Vec<Range<usize>>, is_word: &dyn Fn(&str) -> bool) -> Vec<Range<usize>> {
    let mut joined: Vec<Range<usize>> = Vec::with_capacity(words.len());
    for word in words {
        let gap = &text[joined.last().map_or(word.start, |last| last.end)..word.start];
        let (before, second) = (&text[..word.start - gap.len()], &text[word.clone()]);
        let stem =
            before.strip_suffix(HYPHENS).filter(|_| matches!(gap.trim_matches([' ', '\t']), "\n" | "\r\n" | "\r"));
        // A soft hyphen is the end of the first half. Any other is a word of its own.
        let half =
            stem.and_then(|stem| joined.len().checked_sub(if joined.last()?.start < stem.len() { 1 } else { 2 }));
        let is_broken = stem.zip(half).is_some_and(|(stem, half)| {
            let first = &stem[joined[half].start..];
            // A typesetter breaks a word with hyphens, such as "33-year-old", only at those.
            let is_in_compound = stem[..joined[half].start].ends_with('-')
                || text[word.end..].starts_with('-') && !text[word.end + 1..].starts_with(['-', '\r', '\n']);
            let is_spelled = |half: &str| half.len() < 40 && half.chars().all(char::is_alphabetic);
            is_spelled(first)
                && is_spelled(second)
                && second.starts_with(char::is_lowercase)
                && first.ends_with(char::is_lowercase)
                && (before.ends_with('\u{ad}') || !is_in_compound && is_one_word(first, second, is_word))
        });
        match half.filter(|_| is_broken) {
            Some(half) => {
                joined.truncate(half + 1);
                joined[half].end = word.end;
            }
            None => joined.push(word),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_word_has_no_ligature_and_no_line_break() {
        let words = ["Oﬃcials", "con-\r\n  ﬁrmed", "in\u{ad}\njured", "co-founder", "New York"];
        assert_eq!(words.map(clean), ["Officials", "confirmed", "injured", "co-founder", "New York"]);
    }
}
