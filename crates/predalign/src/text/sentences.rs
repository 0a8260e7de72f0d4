//! Groups words into sentences.

use std::ops::Range;

use super::abbreviations;
use super::word_lists::{FUNCTION_WORDS, among};

/// Fewer words before an abbreviation are no sentence, as in "At 5 p.m. Kim left".
const LEAST_WORDS: usize = 3;
/// The most words in a remark in brackets that a sentence goes on after.
const LONGEST_ASIDE: usize = 40;
const LONGEST_ABBREVIATION: usize = 7;

/// Finds the ends of sentences among a text's words.
pub(crate) struct Splitter<'a> {
    text: &'a str,
    ranges: &'a [Range<usize>],
    /// Lower-cased and tokenised corpora give no capital to go by.
    caseless: bool,
    /// Whether a lower-case string is a word.
    is_word: &'a dyn Fn(&str) -> bool,
}

fn is_terminal(word: &str) -> bool {
    word.chars().all(|c| ".!?…。！？".contains(c))
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, ranges: &'a [Range<usize>], is_word: &'a dyn Fn(&str) -> bool) -> Self {
        Self { text, ranges, caseless: !text.contains(char::is_uppercase), is_word }
    }

    fn word(&self, at: usize) -> &str {
        self.ranges.get(at).map_or("", |range| &self.text[range.clone()])
    }

    /// The white space before a word.
    fn gap(&self, at: usize) -> &str {
        match (at.checked_sub(1), self.ranges.get(at)) {
            (Some(before), Some(range)) => &self.text[self.ranges[before].end..range.start],
            _ => " ",
        }
    }

    /// Whether a word closes a quotation or bracket that came before it.
    fn closes(&self, at: usize) -> bool {
        match self.word(at) {
            ")" | "]" | "”" | "’" | "’’" | "»" | "''" | "-RRB-" | "-rrb-" | ":)" | ":(" | ";)" | ":-)" | ":D" => {
                true
            }
            // In `left."We`, the mark opens a quotation unless one is open.
            "\"" if self.gap(at).is_empty()
                && self.gap(at + 1).is_empty()
                && self.word(at + 1).starts_with(char::is_uppercase) =>
            {
                (at.saturating_sub(LONGEST_ASIDE)..at).any(|before| self.word(before) == "\"")
            }
            "\"" | "'" => self.gap(at).is_empty() || !self.gap(at + 1).is_empty(),
            word => !word.is_empty() && is_terminal(word),
        }
    }

    /// The word after the footnote marks that stand at `next`, right after the mark at `at`: "[3]", "[citation needed]",
    /// "12,13" or "¹". They belong to the sentence before them.
    fn after_footnotes(&self, at: usize, next: usize) -> usize {
        /// The most words in one pair of brackets, and in one list of bare numbers.
        const LONGEST: usize = 8;
        let mut end = next;
        while self.word(end) == "[" && self.gap(end).is_empty() {
            let Some(close) = (end + 1..end + LONGEST).find(|&word| self.word(word) == "]") else { break };
            end = close + 1;
        }
        let is_number = |word: usize| {
            self.word(word).starts_with(char::is_numeric) && self.word(word).chars().all(|c| c.is_numeric() || c == ',')
        };
        // After a short or upper-case word, as in "p.12" or "ISO.9", a number is no footnote.
        let is_after_word = at > 0
            && self.word(at) == "."
            && self.word(at - 1).len() > 2
            && !self.word(at - 1).ends_with(char::is_uppercase);
        if end == next && is_after_word && is_number(next) && self.word(next).chars().count() <= 3 {
            let is_mark = |word: &usize| {
                self.gap(*word).is_empty() && (is_number(*word) || matches!(self.word(*word), "," | "-" | "–"))
            };
            let after = (next..next + LONGEST).find(|word| !is_mark(word)).unwrap_or(next);
            if self.word(after).starts_with(char::is_uppercase) && !self.gap(after).is_empty()
                || after == self.ranges.len()
            {
                return after;
            }
        }
        end
    }

    /// The bracket that closes one which opens at a word, if it is near.
    fn closing_bracket(&self, at: usize, end: usize) -> Option<usize> {
        let closing = match self.word(at) {
            "(" => ")",
            "[" => "]",
            _ => return None,
        };
        (at + 1..end.min(at + LONGEST_ASIDE)).find(|&word| self.word(word) == closing)
    }

    /// Whether the brackets that open at a word hold a sentence of their own.
    fn holds_sentence(&self, at: usize) -> bool {
        let ends_with_stop = |close: usize| close > at + 3 && is_terminal(self.word(close - 1));
        self.word(at + 1).starts_with(char::is_uppercase)
            && self.closing_bracket(at, self.ranges.len()).is_some_and(ends_with_stop)
    }

    /// Whether the word before the stop at `at` is an abbreviation that is in no list: it is short, and it is no word.
    fn is_unlisted_abbreviation(&self, at: usize) -> bool {
        let word = self.word(at - 1).to_lowercase();
        (2..=LONGEST_ABBREVIATION).contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && self.gap(at).is_empty()
            && !(FUNCTION_WORDS.has(&word) || abbreviations::OPENERS.has(&word) || (self.is_word)(&word))
    }

    /// Whether the word before the stop at `at` is an abbreviation inside a name, as in "Ofc. Reyes" and "Cal. Civ. Code".
    /// A short name may end a sentence too, so it must be spelled as no name is, or stand in a row of such words.
    fn is_unlisted_title(&self, start: usize, at: usize) -> bool {
        let is_clipped = |stop: usize| {
            let word = self.word(stop - 1);
            let is_capitalised = word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
            self.word(stop) == "." && is_capitalised && word.len() <= 5
        };
        let is_in_row = is_clipped(at + 2) && at + 3 < self.ranges.len() && self.is_unlisted_abbreviation(at + 2)
            || at > start + 1 && self.word(at - 2) == ".";
        is_clipped(at)
            && !abbreviations::starts_sentence(self.word(at + 1))
            && (is_in_row || abbreviations::is_unsayable(self.word(at - 1)))
            && self.is_unlisted_abbreviation(at)
    }

    /// Whether a sentence starts at `next`, right after the stop at `at`. Names in programs have such stops too.
    fn ends_without_space(&self, at: usize, next: usize) -> bool {
        let next = (next..next + 2).find(|&word| self.word(word).starts_with(char::is_alphanumeric)).unwrap_or(next);
        let (before, word) = (self.word(at - 1), self.word(next));
        let is_capitalised = word.starts_with(char::is_uppercase) && !word.chars().skip(1).any(char::is_uppercase);
        let is_in_name = self.gap(next + 1).is_empty() && matches!(self.word(next + 1), "(" | "_")
            || self.gap(at - 1).is_empty() && at > 1 && self.word(at - 2) == ".";
        let is_initial = before.len() == 1 && before.starts_with(char::is_alphabetic);
        let is_sure = abbreviations::OPENERS.has(word) && !is_initial && !self.gap(next + 1).is_empty();
        is_capitalised && !is_in_name && (is_sure || word.len() > 1 && !is_initial)
    }

    /// Whether a sentence starts at `next`, after the mark at `at` and its closing quotes.
    fn ends(&self, start: usize, at: usize, next: usize) -> bool {
        let mark = self.word(at);
        let first = (next..next + 3).find(|&word| self.word(word).starts_with(char::is_alphanumeric)).unwrap_or(next);
        let word = self.word(first);
        if matches!(self.word(next), "," | ";" | ":") {
            return false;
        }
        let previous = if at > start { self.word(at - 1) } else { "" };
        if !is_terminal(mark) {
            // An address or a signature has no word in small letters.
            let is_prose =
                (start..at).rev().take(LONGEST_ASIDE).any(|word| self.word(word).starts_with(char::is_lowercase));
            let is_whole = is_prose && at - start >= LEAST_WORDS && !self.opens_with_phrase(start, at);
            return abbreviations::ends_sentence(previous, mark, [word, self.word(first + 1)], is_whole)
                && (self.word(next) != "(" || self.holds_sentence(next))
                && (!self.gap(next).is_empty() || abbreviations::OPENERS.has(word) && word.len() > 1)
                || self.holds_sentence(next) && is_whole;
        }
        let upper = word.starts_with(char::is_uppercase);
        let lower = word.starts_with(char::is_lowercase);
        let quoted = next > at + 1;
        // The stops of a spaced ellipsis are three words.
        if lower && !self.caseless && (at..at + 3).all(|stop| self.word(stop) == ".") {
            return false;
        }
        if mark.contains("..") && !mark.contains(['!', '?']) || mark.contains('…') {
            return upper && word != "I" && !self.gap(next).is_empty() && abbreviations::OPENERS.has(word);
        }
        if at == start {
            return false;
        }
        if mark == "." && self.gap(next).is_empty() {
            return self.ends_without_space(at, next);
        }
        if mark == "." {
            // An unknown abbreviation is short, and is followed by a small letter or a digit.
            let before = self.word(at - 1);
            let is_short = before.len() <= 4 && before.starts_with(char::is_uppercase) && self.gap(at).is_empty();
            let is_number = |word: &str| word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit());
            if is_number(before) && is_number(self.word(next)) && !matches!(self.word(next + 1), "." | ")") {
                return false;
            }
            let is_cased = self.word(start).starts_with(char::is_uppercase);
            let is_plain = (lower || word.starts_with(char::is_numeric)) && !word.contains("://");
            if is_plain && !quoted && is_cased && !abbreviations::OPENERS.has(word) && self.is_unlisted_abbreviation(at)
            {
                return false;
            }
            if upper && !quoted && self.is_unlisted_title(start, at) {
                return false;
            }
            return upper
                || !(is_short && !abbreviations::OPENERS.has(word) || lower && quoted && self.is_attribution(first));
        }
        !(quoted && (lower || self.is_attribution(first)) || lower && self.word(at - 1) == "Yahoo")
    }

    /// Whether the few words from `start` to `at` only say when or where, as "Shortly after 5 p.m." does.
    fn opens_with_phrase(&self, start: usize, at: usize) -> bool {
        let is_preposition =
            |word: usize| among(self.word(word), "at by after before around about from on in until since between");
        at - start < 3 * LEAST_WORDS && (is_preposition(start) || is_preposition(start + 1))
    }

    /// Whether the words from here say who was quoted, as in `"Why?" Kim asked`.
    fn is_attribution(&self, at: usize) -> bool {
        let says = |at: &usize| among(self.word(*at), "said asked says asks wrote tweeted added replied told shouted");
        (at..at + 3).find(says).is_some_and(|verb| (verb + 1..verb + 5).any(|at| matches!(self.word(at), "." | ",")))
    }

    /// Appends the sentences of a block, as ranges of words. None ends among the first `opening` words, which are its
    /// label. `is_mark` says whether a word is markup.
    pub fn split(
        &self,
        block: Range<usize>,
        opening: usize,
        is_mark: &dyn Fn(usize) -> bool,
        found: &mut Vec<Range<usize>>,
    ) {
        let (mut start, mut at) = (block.start, block.start + opening);
        while at < block.end {
            let word = self.word(at);
            let mut next = at + 1;
            let close = self.closing_bracket(at, block.end).filter(|_| at > start);
            // A remark in brackets ends no sentence that plainly goes on after it.
            let goes_on = |&close: &usize| {
                let after = self.word(close + 1);
                close + 1 < block.end
                    && (after.starts_with(char::is_lowercase) && !self.caseless || matches!(after, "," | ";" | "."))
            };
            if let Some(close) = close.filter(goes_on) {
                next = close + 1;
            } else if (word.ends_with('.') || is_terminal(word)) && !is_mark(at) {
                let closes = |word: usize| self.closes(word) || is_mark(word) && self.gap(word).is_empty();
                next = (next..block.end).find(|&word| !closes(word)).unwrap_or(block.end);
                next = self.after_footnotes(at, next).min(block.end);
                if next < block.end && self.ends(start, at, next) {
                    found.push(start..next);
                    start = next;
                }
            }
            at = next;
        }
        found.push(start..block.end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        let ranges = crate::text::words(text, &|_| false);
        let is_word = |word: &str| among(word, "food closed late fell");
        let mut found = Vec::new();
        Splitter::new(text, &ranges, &is_word).split(0..ranges.len(), 0, &|_| false, &mut found);
        found.into_iter().map(|s| &text[ranges[s.start].start..ranges[s.end - 1].end]).collect()
    }

    #[test]
    fn abbreviations_end_a_sentence_only_before_an_opener() {
        assert_eq!(
            split("Gov. Roy met U.S. Navy staff in the U.S. They left."),
            ["Gov. Roy met U.S. Navy staff in the U.S.", "They left."]
        );
    }

    /// Checks that some sentences, with a space between each two, are split into just those.
    #[track_caller]
    fn are_found(sentences: &[&str]) {
        assert_eq!(split(&sentences.join(" ")), sentences);
    }

    #[test]
    fn footnote_marks_stay_with_the_sentence_before_them() {
        are_found(&[
            "The weir fell in 1903.[7]",
            "It was rebuilt.[8][note 2]",
            "Trout came back.4,5",
            "Otters followed.¹²",
            "All is well.",
        ]);
        are_found(&["See p.12 For Details and version 2.5 Beta."]);
    }

    #[test]
    fn a_lone_capital_is_an_initial_only_in_a_name() {
        are_found(&["She lacked vitamin D.", "Doctors noticed."]);
        are_found(&["So did I.", "Lena left with Ruth I. Calder and Cllr. Oakes."]);
    }

    #[test]
    fn an_abbreviation_ends_a_sentence_before_a_word_that_starts_no_name() {
        are_found(&["They sold Brill Ltd.", "Investors cheered on Mill St.", "The U.S. Senate met at St. Anne's."]);
        are_found(&["Brill's U.S. Sales Rise Again"]);
    }

    #[test]
    fn an_abbreviation_that_is_in_no_list_is_known_by_its_spelling_or_by_what_follows() {
        are_found(&["Ask the Bldg. Manager or Cmsr. Oakes about it.", "They know."]);
        are_found(&["The equip. room holds max. 30 people, incl. Kim."]);
        are_found(&["See cl. 4 and Sched. 2 for the environ. rules."]);
        are_found(&["It went to Ofc. Reyes under Cal. Civ. Code 17, and then to Kim.", "Reyes had left."]);
        are_found(&["Good food.", "we came late."]);
    }

    #[test]
    fn a_sentence_may_end_in_an_abbreviation_before_any_word() {
        are_found(&["The gates close at 9 p.m.", "Guests must leave by then."]);
        are_found(&["The mill was sold to Brill Ltd.", "Nora stayed on."]);
        are_found(&["It has two plants in the U.K.", "Exports have doubled."]);
        are_found(&["Shortly after 5 p.m. Kim left for a call at 6 p.m. London time, and one at 7 a.m. Monday."]);
        are_found(&["He wrote to the Brill Inc. Chief Executive and to the U.S. Marines about it."]);
    }

    #[test]
    fn a_remark_in_brackets_is_a_sentence_only_if_the_one_around_it_does_not_go_on() {
        are_found(&[
            "The fee (see the list. It is long.) is due in May.",
            "(It may rise.)",
            "Pay it (now! Really), please.",
        ]);
        are_found(&["They sell it only in the U.S.", "(Canada has banned it.)", "It is cheap."]);
    }

    #[test]
    fn a_missing_space_parts_sentences_but_not_names() {
        let sentences = ["It rose by 5%.", "I moved to the U.S.", "The rest stayed.", "\"We like it,\" they said."];
        assert_eq!(split(&sentences.concat()), sentences);
        are_found(&["Call Math.Round(x) from ASP.NET or from window.XMLHttpRequest today."]);
    }

    #[test]
    fn a_spaced_ellipsis_inside_a_sentence_does_not_end_it() {
        are_found(&["The wall was \"old . . . and weak\" by then.", "It fell."]);
    }

    #[test]
    fn closing_quotes_stay_with_their_sentence() {
        assert_eq!(split("“We won.” Kim left. \"Why?\" Lee asked."), ["“We won.”", "Kim left.", "\"Why?\" Lee asked."]);
    }

    #[test]
    fn tokenised_lower_case_text_is_split() {
        assert_eq!(split("the u.s. team won . '' it left ."), ["the u.s. team won . ''", "it left ."]);
    }
}
