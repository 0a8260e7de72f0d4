//! Groups words into sentences.

use std::ops::Range;

use super::abbreviations;
use super::word_lists::among;

/// Finds the ends of sentences among a text's words.
pub(crate) struct Splitter<'a> {
    text: &'a str,
    ranges: &'a [Range<usize>],
    /// Lower-cased and tokenised corpora give no capital to go by.
    caseless: bool,
}

fn is_terminal(word: &str) -> bool {
    word.chars().all(|c| ".!?…。！？".contains(c))
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, ranges: &'a [Range<usize>]) -> Self {
        Self { text, ranges, caseless: !text.contains(char::is_uppercase) }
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
            return abbreviations::ends_sentence(previous, mark, [word, self.word(first + 1)])
                && self.word(next) != "("
                && !self.gap(next).is_empty();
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
            return upper && word.len() > 1 && self.word(at - 1).len() > 1;
        }
        if mark == "." {
            // An unknown abbreviation is short, and is followed by a small letter or a digit.
            let before = self.word(at - 1);
            let is_short = before.len() <= 4 && before.starts_with(char::is_uppercase) && self.gap(at).is_empty();
            let is_number = |word: &str| word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit());
            if is_number(before) && is_number(self.word(next)) && !matches!(self.word(next + 1), "." | ")") {
                return false;
            }
            return upper
                || !(is_short && !abbreviations::OPENERS.has(word) || lower && quoted && self.is_attribution(first));
        }
        !(quoted && (lower || self.is_attribution(first)) || lower && self.word(at - 1) == "Yahoo")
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
            if (word.ends_with('.') || is_terminal(word)) && !is_mark(at) {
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
        let mut found = Vec::new();
        Splitter::new(text, &ranges).split(0..ranges.len(), 0, &|_| false, &mut found);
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
