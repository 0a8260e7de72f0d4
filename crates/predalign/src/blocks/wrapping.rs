//! Tells the line breaks that a writer meant from those that an editor made.

use super::lines::Line;
use crate::text::FUNCTION_WORDS;

/// Lines that are all shorter, or that are longer, were not wrapped by an editor, so each is a paragraph.
const NARROWEST_WRAP: usize = 24;
const WIDEST_WRAP: usize = 130;

/// Whether the words on the two sides of a break are plainly of one sentence. A text that is all in lower case gives no
/// capital to go by.
pub(super) fn runs_on(before: &str, after: &str, is_caseless: bool) -> bool {
    let last = before.rsplit(char::is_whitespace).next().unwrap_or("");
    after.starts_with(char::is_lowercase) && !is_caseless
        || last.ends_with([',', '\u{ad}'])
        || last.ends_with(['-', '‐']) && !last.ends_with("--")
        || FUNCTION_WORDS.has(last) && last.starts_with(char::is_lowercase)
}

/// Whether a line is the last of its block, going by the width of the widest line around it: it is if the next word
/// would have fitted, or if it is a banner in capitals.
pub(super) fn stops_short(line: &Line<'_>, next: &Line<'_>, widest: usize) -> bool {
    let next_word = next.text.chars().take_while(|c| c.is_alphanumeric()).count().max(1);
    let had_room = (line.text.chars().count() + 1 + next_word) * 10 < widest * 8;
    let is_shouted = |word: &str| !word.contains(char::is_lowercase);
    let is_banner =
        line.text.contains(' ') && is_shouted(line.text) && !next.text.split_whitespace().take(3).all(is_shouted);
    !(NARROWEST_WRAP..=WIDEST_WRAP).contains(&widest) || had_room || is_banner
}
