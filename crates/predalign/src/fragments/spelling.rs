//! Whether two phrases are the same words, but for spelling and abbreviation.

use std::ops::Range;

use super::cut::Runs;
use crate::annotation::Text;
use crate::records::Both;
use crate::text::among;

/// What British and American spellings put for each other.
const VARIANTS: [(&str, &str); 6] =
    [("is", "iz"), ("ys", "yz"), ("re", "er"), ("ce", "se"), ("mme", "m"), ("ogue", "og")];
/// Shorter words that differ in those letters are other words, as "four" and "for" are.
const SHORTEST_VARIANT: usize = 5;
/// An abbreviation or a compound stands for up to so many words.
const MOST_WORDS: usize = 7;

/// The letters and digits of some words, in lower case.
fn letters(text: &Text, words: Range<usize>) -> String {
    let all = words.flat_map(|at| text.form(at).chars());
    all.filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_variant(one: &str, other: &str) -> bool {
    let swaps = |(from, to): &(&str, &str)| {
        one.match_indices(from).any(|(at, _)| [&one[..at], to, &one[at + from.len()..]].concat() == other)
    };
    other.len() >= SHORTEST_VARIANT && (VARIANTS.iter().any(swaps) || sounds_alike(one, other))
}

/// Whether the second word is the first with an inner vowel changed or dropped, or with a doubled letter made single.
fn sounds_alike(one: &str, other: &str) -> bool {
    let is_vowel = |letter: char| "aeiouy".contains(letter);
    let Some(((at, ours), _)) = one.char_indices().zip(other.chars().chain([' '])).find(|((_, x), y)| x != y) else {
        return false;
    };
    let (before, after, theirs) = (&one[..at], &one[at + ours.len_utf8()..], &other[at..]);
    let is_dropped = theirs == after && (is_vowel(ours) || ours.is_alphabetic() && before.ends_with(ours));
    at > 1 && (is_dropped || is_vowel(ours) && theirs.strip_prefix(is_vowel) == Some(after))
}

/// Whether one word is short for others: by their initials, or by some letters of one, as in "Gov." and "dept".
fn abbreviates(texts: Both<&Text>, short: usize, long: Range<usize>) -> bool {
    let (written, own, full) =
        (texts.a.form(short), letters(texts.a, short..short + 1), letters(texts.b, long.clone()));
    let initials = |has_small_words: bool| {
        let words = long.clone().filter(|&at| has_small_words || texts.b.carries_meaning(at));
        String::from_iter(words.filter_map(|at| letters(texts.b, at..at + 1).chars().next()))
    };
    let is_in_capitals = !written.trim_end_matches('s').contains(char::is_lowercase);
    let is_marked = written.contains(['.', '\'', '’']) || is_in_capitals;
    let mut rest = full.chars();
    let is_within = own.chars().next() == full.chars().next() && own.chars().all(|it| rest.any(|other| other == it));
    let is_initials = [true, false].map(initials).iter().any(|it| *it == own || *it == own.trim_end_matches('s'));
    own.len() >= 2
        && is_marked
        && !own.contains(char::is_numeric)
        && if long.len() == 1 { is_within } else { is_initials }
}

/// Whether a word of the first text is some words of the second.
fn spells(texts: Both<&Text>, word: usize, others: Range<usize>) -> bool {
    let (own, theirs) = (letters(texts.a, word..word + 1), letters(texts.b, others.clone()));
    !own.is_empty() && own == theirs
        || others.len() == 1 && texts.a.terms[word].key == texts.b.terms[others.start].key
        || is_variant(&own, &theirs)
        || abbreviates(texts, word, others)
}

/// The places at which two runs may go on, once their first words are accounted for.
fn steps(texts: Both<&Text>, rest: &Runs) -> Vec<Both<usize>> {
    let (Both { a, b }, mut found) = (rest.as_ref().map(|run| run.start), Vec::new());
    let is_idle =
        |form: &str| among(form, "the a an & and 's ’s") || form.chars().all(|it| ".,-–'’\"“”()".contains(it));
    if rest.a.is_empty() {
        return found;
    }
    found.extend(is_idle(texts.a.form(a)).then_some(Both::new(a + 1, b)));
    let ends = b + 1..=rest.b.end.min(b + MOST_WORDS);
    found.extend(ends.filter(|&end| spells(texts, a, b..end)).map(|end| Both::new(a + 1, end)));
    if let (Some(ours), Some(theirs)) = (texts.a.values_in(&rest.a).first(), texts.b.values_in(&rest.b).first())
        && (ours.core.start, theirs.core.start) == (a, b)
        && ours.is_identical(theirs)
    {
        found.push(Both::new(ours.core.end, theirs.core.end));
    }
    found
}

pub(crate) fn is_respelled(texts: Both<&Text>, runs: &Runs) -> bool {
    let (mut reached, mut done) = (vec![runs.as_ref().map(|run| run.start)], 0);
    while let Some(&at) = reached.get(done) {
        let rest = Both::each(|side| at[side]..runs[side].end.max(at[side]));
        if rest.iter().all(Range::is_empty) {
            return true;
        }
        let turned = steps(Both::new(texts.b, texts.a), &Both::new(rest.b.clone(), rest.a.clone()));
        for next in steps(texts, &rest).into_iter().chain(turned.into_iter().map(|it| Both::new(it.b, it.a))) {
            reached.extend((!reached.contains(&next)).then_some(next));
        }
        done += 1;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::annotation::sketch;

    fn are_one(phrases: &str) -> bool {
        let text = |phrase: &str| {
            let words = phrase.split(' ').enumerate().map(|(at, word)| format!("{word}/NOUN/{at}/dep"));
            sketch(&[&Vec::from_iter(words).join(" ")])
        };
        let (a, b) = phrases.split_once(" = ").unwrap();
        let (a, b) = (text(a), text(b));
        is_respelled(Both::new(&a, &b), &Both::new(0..a.words.len(), 0..b.words.len()))
    }

    #[test]
    fn abbreviations_and_other_spellings_are_told_from_other_words() {
        let same = [
            "the U.S. = United States",
            "Federal Bureau of Investigation agents = FBI agents",
            "Gov. Hale = Governor Hale",
            "health care = healthcare",
            "defence centre = defense center",
            "40 percent = 40 %",
            "harbour adviser = harbor advisor",
            "Hassan Kirovskiy = Hasan Kirovsky",
        ];
        let other = [
            "the U.S. = America",
            "four days = for days",
            "car park = carpet",
            "2 days = 20 days",
            "win = winner",
            "stated = started",
            "100000 = 10000",
        ];
        assert_eq!((same.map(are_one), other.map(are_one)), ([true; 8], [false; 7]));
    }
}
