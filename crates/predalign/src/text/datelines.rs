//! The place and agency that open a news report: "PORT ELLIS, Maine (AP) —".

use super::word_lists::among;

/// A longer opening is part of the sentence.
const MOST_WORDS: usize = 14;

fn is_dash(word: &str) -> bool {
    word.chars().all(|c| matches!(c, '-' | '–' | '—' | '―'))
}

fn is_in_capitals(word: &str) -> bool {
    word.chars().filter(|c| c.is_uppercase()).count() > 2 && !word.contains(char::is_lowercase)
}

/// How many of a sentence's first words are its dateline. `is_joined` says that no space follows a word.
///
/// A dateline has only names and figures. It ends with a dash or a bracketed agency, and a capital follows it. Its
/// place is in capitals unless it names the agency, since "Ines Calder — Mayor of Port Ellis — spoke" has none.
pub(crate) fn dateline<'a>(words: impl Iterator<Item = &'a str>, is_joined: impl Fn(usize) -> bool) -> usize {
    let words: Vec<&str> = words.take(MOST_WORDS + 2).collect();
    let is_hyphen = |at: usize| words[at] == "-" && at > 0 && is_joined(at - 1) && is_joined(at);
    let is_part = |&at: &usize| {
        words[at].starts_with(|c: char| c.is_uppercase() || c.is_numeric())
            || among(words[at], ", . / ( de la al el on upon")
            || is_hyphen(at)
    };
    let mut end = (0..words.len().min(MOST_WORDS)).take_while(is_part).count();
    let has_agency = end >= 2 && words[end - 2] == "(" && words.get(end) == Some(&")");
    end += usize::from(has_agency);
    let dashes = words[end..].iter().take_while(|word| is_dash(word)).count();
    let Some(next) = words.get(end + dashes).filter(|_| end > 0) else { return 0 };
    let opens_sentence = next.starts_with(|c: char| c.is_uppercase() || c.is_numeric() || "\"“‘'".contains(c));
    let is_marked = match (has_agency, dashes > 0) {
        (true, true) => true,
        (true, false) => words[0] == "(" || among(words[end - 2], "ap afp upi cnn reuters"),
        (false, has_dash) => has_dash && words.iter().take(end.min(2)).any(|word| is_in_capitals(word)),
    };
    if opens_sentence && is_marked { end + dashes } else { 0 }
}

#[cfg(test)]
mod tests {
    fn dateline(sentence: &str) -> String {
        let words = crate::text::words(sentence, &|_| false);
        let forms = words.iter().map(|word| &sentence[word.clone()]);
        let count = super::dateline(forms, |at| words.get(at + 1).is_some_and(|next| next.start == words[at].end));
        count.checked_sub(1).map_or("", |last| &sentence[..words[last].end]).into()
    }

    #[test]
    fn a_place_or_an_agency_before_a_dash_is_a_dateline() {
        for opening in ["PORT ELLIS —", "ST. ANNE, Maine (AP) --", "Oslo, May 3 (Reuters) -", "Tromsby (CNN)"] {
            assert_eq!(dateline(&format!("{opening} A ferry sank.")), opening);
        }
    }

    #[test]
    fn a_subject_before_a_dash_is_not() {
        for sentence in [
            "Ines Calder — Mayor of Port Ellis — spoke.",
            "NATO — which met on Monday — agreed.",
            "COVID-19 spread.",
            "Brill Motors (BM) Chairman Roy left.",
            "OSLO —",
            "",
        ] {
            assert_eq!(dateline(sentence), "", "{sentence}");
        }
    }
}
