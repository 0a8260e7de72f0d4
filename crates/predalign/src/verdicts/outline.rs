//! One text as the judge sees it: in passages, each a sentence or a part of a very long one.

use std::ops::{Deref, Range};

use predalign_nn::Vectors;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::alignment::learned::push_mean;
use crate::analysis::{Key, Pos};
use crate::annotation::{Bag, Text, Value, footnote_mark};
use crate::text::{among, is_invisible};

/// A passage has no more words, so that it fits the reader's window with its evidence.
const MOST_WORDS: usize = 90;

pub(super) struct Passage {
    pub words: Range<usize>,
    pub sentence: usize,
    pub is_judged: bool,
    /// Its content words, and those of the names that its pronouns stand for.
    pub bag: Bag,
    /// Its text, less what makes no difference to it.
    pub wording: String,
    pub predicates: Range<usize>,
    pub values: Range<usize>,
}

pub(crate) struct Outline<'a> {
    text: &'a Text,
    pub(super) passages: Vec<Passage>,
    pub(super) vectors: Vectors,
    /// The text's values, with "yesterday" and the like resolved.
    pub(super) values: Vec<Value>,
    /// For each word.
    pub(super) passage_of: Vec<usize>,
    pub(super) value_of: Vec<Option<usize>>,
    /// For each word, the predicate that it tells about most nearly.
    pub(super) governor: Vec<Option<usize>>,
    pub(super) attachments: FxHashSet<Key>,
    pub(super) sequences: FxHashSet<Key>,
    pub(super) by_wording: FxHashMap<String, usize>,
}

impl Deref for Outline<'_> {
    type Target = Text;

    fn deref(&self) -> &Text {
        self.text
    }
}

/// Letters, digits and the signs that change a meaning, in lower case and with single spaces.
fn wording(text: &str) -> String {
    let (mut found, mut skipped_to) = (String::with_capacity(text.len()), 0);
    for (at, written) in text.char_indices().filter(|&(_, c)| c.is_ascii() || !is_invisible(c)) {
        skipped_to = footnote_mark(&text[at..]).map_or(skipped_to, |length| at + length);
        let precedes_digit = || text[at + written.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
        match written {
            _ if at < skipped_to => {}
            '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '«' | '»' | '„' | '*' | '†' | '‡' => {}
            '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' if !found.ends_with(|c: char| c.is_ascii_digit()) => {}
            '-' | '−' | '–' if precedes_digit() => found.push('-'),
            '.' | ',' | ':' if precedes_digit() => found.push(written),
            _ if written.is_whitespace() || ".,;:!-‐‑–—".contains(written) => {
                found.extend((!found.ends_with(' ')).then_some(' '));
            }
            _ => found.extend(written.to_lowercase()),
        }
    }
    found.trim().to_owned()
}

/// Cuts a long run of words where a reader would pause.
fn cut(text: &Text, mut words: Range<usize>) -> Vec<Range<usize>> {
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
fn claims(text: &Text, words: &Range<usize>) -> bool {
    let has = |list: &str| words.clone().any(|at| among(text.form(at), list));
    let announces = has("here summary") || has("following follows steps") && text.values_in(words).is_empty();
    let is_lead_in = text.form(words.end - 1) == ":" && announces && !has("must shall may not");
    let is_word = |&at: &usize| text.words[at].pos != Pos::Punct && text.form(at).contains(char::is_alphabetic);
    let spelled = || words.clone().filter(is_word);
    let digits = words.clone().map(|at| text.form(at).matches(char::is_numeric).count()).sum::<usize>();
    !is_lead_in
        && (spelled().any(|at| text.terms[at].is_content) || spelled().count() > 3 || has("not n't n’t") || digits > 2)
}

fn governors(text: &Text) -> Vec<Option<usize>> {
    let mut nearest = vec![(usize::MAX, None); text.words.len()];
    for (predicate, frame) in text.predicates().enumerate() {
        // A verb's argument goes before a noun's of the same size.
        let handicap = usize::from(text.words[frame.word].pos != Pos::Verb);
        for argument in frame.arguments.iter().filter(|argument| !argument.is_inherited) {
            let size = 2 * argument.words.len() + handicap;
            argument.words.clone().for_each(|at| nearest[at] = nearest[at].min((size, Some(predicate))));
        }
    }
    let above = |at: usize| {
        let of_clause = |head: usize| text.predicate_at(head).or_else(|| text.predicate_at(text.child(head, "cop")?));
        std::iter::once(at).chain(text.ancestors(at)).find_map(of_clause)
    };
    let own = |at: usize| text.predicate_at(at).filter(|_| text.words[at].pos == Pos::Verb);
    (0..text.words.len()).map(|at| own(at).or(nearest[at].1).or_else(|| above(at))).collect()
}

impl<'a> Outline<'a> {
    /// `date` is when the text was written, as a document gives it.
    pub fn new(text: &'a Text, date: Option<&str>) -> Self {
        let day = date.and_then(|date| date.get(..10)?.parse().ok());
        let predicates: Vec<usize> = text.predicates().map(|frame| frame.word).collect();
        let (mut passages, mut vectors, mut passage_of) = (Vec::new(), Vectors::default(), Vec::new());
        for (sentence, whole) in text.sentences.iter().enumerate() {
            let is_judged = !text.boilerplate[sentence] && claims(text, whole);
            for words in cut(text, whole.clone()) {
                let resolved = words.clone().flat_map(|at| text.referent(at).unwrap_or(0..0));
                let ends = [words.start, words.end];
                let [first, last] = ends.map(|end| predicates.partition_point(|&word| word < end));
                let values = ends.map(|end| text.values.partition_point(|value| value.core.start < end));
                push_mean(&mut vectors, text, words.clone().filter(|&at| text.words[at].pos != Pos::Punct));
                passage_of.resize(words.end, passages.len());
                passages.push(Passage {
                    sentence,
                    is_judged,
                    bag: text.bag(words.clone().chain(resolved)),
                    wording: wording(&text.typed(&words).0),
                    predicates: first..last,
                    values: values[0]..values[1],
                    words,
                });
            }
        }
        let mut value_of = vec![None; text.words.len()];
        text.values.iter().enumerate().for_each(|(at, value)| value_of[value.words.clone()].fill(Some(at)));
        let content = || (0..text.words.len()).filter(|&at| text.terms[at].is_content);
        Self {
            text,
            values: text.values.iter().map(|value| value.written_on(day)).collect(),
            governor: governors(text),
            attachments: content().filter_map(|at| attachment(text, at)).collect(),
            sequences: content().filter_map(|at| sequence(text, at)).collect(),
            by_wording: passages.iter().enumerate().rev().map(|(at, it)| (it.wording.clone(), at)).collect(),
            passages,
            vectors,
            passage_of,
            value_of,
        }
    }

    /// The term of the word so many places from another, within its passage.
    pub(super) fn beside(&self, word: usize, places: isize) -> Option<Key> {
        let at =
            word.checked_add_signed(places).filter(|at| self.passages[self.passage_of[word]].words.contains(at))?;
        Some(self.terms[at].key)
    }

    pub(super) fn head_term(&self, word: usize) -> Option<Key> {
        self.words[word].head.map(|head| self.terms[head].key)
    }

    /// How much a word tells, by its rarity.
    pub(super) fn rarity(&self, word: usize) -> f32 {
        self.terms[word].idf + 0.5
    }
}

/// A content word with the content word that it depends on, in either order, so that voice does not matter.
pub(super) fn attachment(text: &Text, word: usize) -> Option<Key> {
    let head = text.ancestors(word).find(|&above| text.terms[above].is_content)?;
    Some(text.terms[word].key.wrapping_add(text.terms[head].key))
}

/// A content word with the content word before it.
pub(super) fn sequence(text: &Text, word: usize) -> Option<Key> {
    let before = (text.sentence_of(word).start..word).rfind(|&at| text.terms[at].is_content)?;
    Some(text.terms[before].key.rotate_left(1) ^ text.terms[word].key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_marks_that_change_a_meaning_are_part_of_the_wording() {
        assert_eq!(wording("The “Fee” isn’t re\u{200b}fundable.[2]"), wording("the \"fee\" isn't  refundable¹"));
        for (one, other) in [("-3 degrees", "3 degrees"), ("1.5 kg", "15 kg"), ("$5", "£5"), ("Paid?", "Paid.")] {
            assert_ne!(wording(one), wording(other));
        }
    }
}
