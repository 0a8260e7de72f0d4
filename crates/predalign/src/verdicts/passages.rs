//! Which runs of words are judged, each by itself.

use std::ops::Range;

use crate::analysis::Pos;
use crate::annotation::Text;
use crate::text::among;

/// A passage has no more words, so that it fits the reader's window with its evidence.
const MOST_WORDS: usize = 90;

/// Cuts a long run of words where a reader would pause.
pub(super) fn cut(text: &Text, mut words: Range<usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    while words.len() > MOST_WORDS {
        let even = words.len().div_ceil(words.len().div_ceil(MOST_WORDS));
        let pause = |&at: &usize| {
            let strength = [", –", "; : —", ". ? !"].iter().position(|marks| among(text.form(at - 1), marks));
            (strength, std::cmp::Reverse(at.abs_diff(words.start + even)))
        };
        let end = (words.start + even / 2..=words.start + (3 * even / 2).min(MOST_WORDS)).max_by_key(pause);
        let end = end.unwrap_or(words.end);
        parts.push(words.start..end);
        words.start = end;
    }
    parts.push(words);
    parts
}

/// Whether a sentence claims anything. A list's number does not, nor does "This is it." or "Here is a summary:".
pub(super) fn claims(text: &Text, words: &Range<usize>) -> bool {
    let has = |list: &str| words.clone().any(|at| among(text.form(at), list));
    let announces = has("here summary") || has("following follows steps") && text.values_in(words).is_empty();
    let is_lead_in = text.form(words.end - 1) == ":" && announces && !has("must shall may not");
    let is_word = |&at: &usize| text.words[at].pos != Pos::Punct && text.form(at).contains(char::is_alphabetic);
    let spelled = || words.clone().filter(is_word);
    let digits = words.clone().map(|at| text.form(at).matches(char::is_numeric).count()).sum::<usize>();
    !is_lead_in
        && (spelled().any(|at| text.terms[at].is_content) || spelled().count() > 3 || has("not n't n’t") || digits > 2)
}
