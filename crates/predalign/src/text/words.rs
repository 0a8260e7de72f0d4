//! Splits text into words, by the conventions of the UD English treebanks.
//!
//! Every character but white space lands in exactly one word.

use std::ops::Range;

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use super::abbreviations;
use super::typeset::{clean, join_broken};
use super::word_lists::{RAISED_DIGITS, WordSet, among};

/// A hyphen after these stays inside the word.
static PREFIXES: WordSet = WordSet::new(
    "e non pre anti re mid post co pro multi ex sub semi neo un socio micro macro intra inter counter pseudo quasi \
     ultra mini bi tri de mis",
);
static ENDINGS: WordSet = WordSet::new(
    "com org net edu gov mil int info biz io tv uk ca au de fr nz ru cn co.uk doc docx xls xlsx pdf ppt txt htm html \
     jpg jpeg gif png zip exe mp3 mpg wpd php asp",
);
static UNITS: WordSet = WordSet::new("am pm a.m p.m k m km kg g mg mm cm ml lb oz ft hr yr mi bn gb mb kb");
static CLITICS: WordSet = WordSet::new("s re ve ll d m");
static NEGATED: WordSet =
    WordSet::new("dont didnt doesnt isnt wasnt arent werent havent hasnt couldnt wouldnt shouldnt cant wont aint");
const EMOTICONS: [&str; 14] =
    [":-)", ":-(", ";-)", ":-D", ":-P", ":)", ":(", ";)", ":D", ":P", "=)", "^_^", "<3", ":/"];
/// No prose runs for this many bytes without a space.
const LONGEST_RUN: usize = 1000;
const APOSTROPHES: [char; 3] = ['\'', '’', '`'];

/// Control and formatting characters, such as a zero-width space or a soft hyphen.
pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control() || (!c.is_ascii() && c.general_category() == GeneralCategory::Format)
}

pub(crate) fn continues_word(c: char) -> bool {
    c.is_alphanumeric()
        || (!c.is_ascii() && (c.general_category_group() == GeneralCategoryGroup::Mark || is_invisible(c)))
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn digits(text: &str) -> usize {
    run(text, |c| c.is_ascii_digit())
}

/// The byte ranges of a text's words. A word that a hyphen breaks at a line's end is one word, unless `is_word` shows
/// that it is a compound of two.
pub(crate) fn words(text: &str, is_word: &dyn Fn(&str) -> bool) -> Vec<Range<usize>> {
    join_broken(text, unjoined_words(text), is_word)
}

fn unjoined_words(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::with_capacity(text.len() / 5);
    let mut at = run(text, char::is_whitespace);
    while at < text.len() {
        let chunk_start = at;
        let end = at + run(&text[at..], |c| !c.is_whitespace());
        while at < end {
            let rest = &text[at..end];
            let length = if at == chunk_start && is_data(rest) {
                rest.len()
            } else if let Some(length) = address(rest) {
                length
            } else if rest.starts_with(char::is_alphanumeric) {
                let length = word(found.last().map_or("", |previous| &text[previous.clone()]), rest, &text[end..]);
                let stem = stem(&rest[..length]);
                if stem < length {
                    found.push(at..at + stem);
                    at += stem;
                }
                if stem < length { length - stem } else { length }
            } else {
                symbols(rest, at == chunk_start)
            };
            found.push(at..at + length);
            at += length;
        }
        at += run(&text[at..], char::is_whitespace);
    }
    found
}

/// Whether a chunk is data, such as Base64, which is one word: as thousands it would cost the encoder more than a book's
/// chapter, and mean nothing. The scripts that are written without spaces take three bytes a letter.
fn is_data(chunk: &str) -> bool {
    chunk.len() > LONGEST_RUN && chunk.chars().count() * 2 > chunk.len()
}

/// The length of a web or e-mail address at the start of a chunk.
pub(crate) fn address(chunk: &str) -> Option<usize> {
    let starts = |prefix: &&str| chunk.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    if ["http://", "https://", "ftp://", "www.", "mailto:"].iter().any(starts) {
        let whole = &chunk[..run(chunk, |c| !"<>\"“”[]—".contains(c))];
        let bracketed = whole.contains('(');
        return Some(whole.trim_end_matches(|c| ".,;!?'’…".contains(c) || (c == ')' && !bracketed)).len());
    }
    let in_address = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-+".contains(byte);
    let local = chunk.bytes().take(64).take_while(in_address).count();
    let host = chunk[local..].strip_prefix('@').filter(|_| chunk.starts_with(char::is_alphanumeric))?;
    let host = host[..host.bytes().take_while(in_address).count()].trim_end_matches(['.', '-']);
    (!host.is_empty()).then_some(local + 1 + host.len())
}

/// The length of a telephone number, postcode or date in digits and hyphens.
fn hyphenated_number(chunk: &str) -> Option<usize> {
    let length = chunk.bytes().take(24).take_while(|byte| byte.is_ascii_digit() || *byte == b'-').count();
    let number = chunk[..length].trim_end_matches('-');
    let groups: Vec<usize> = number.split('-').map(str::len).collect();
    (!groups.contains(&0) && (groups.len() > 2 || matches!(groups[..], [1 | 3 | 5, 4]))).then_some(number.len())
}

/// The length of the word that starts a chunk, with any clitic. `after` is the text after the chunk.
fn word(previous: &str, chunk: &str, after: &str) -> usize {
    if digits(chunk) > 0
        && let Some(length) = hyphenated_number(chunk)
    {
        return length;
    }
    let mut end = run(chunk, continues_word).max(1);
    while let Some(joiner) = chunk[end..].chars().next() {
        let rest = &chunk[end + joiner.len_utf8()..];
        let next = &rest[..run(rest, continues_word)];
        if next.is_empty() || !joins(&chunk[..end], joiner, next) {
            break;
        }
        end += joiner.len_utf8() + next.len();
    }
    let (word, rest) = chunk.split_at(end);
    if rest.starts_with('/') && word.eq_ignore_ascii_case("w") {
        return end + 1;
    }
    match rest.strip_prefix('.') {
        Some(more) if !more.starts_with("..") && !more.starts_with('.') => {
            let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
            end + usize::from(abbreviations::keeps_stop(previous, unit, if more.is_empty() { after } else { more }))
        }
        _ => end,
    }
}

/// Whether one character between two runs of letters or digits makes them one word.
fn joins(word: &str, joiner: char, next: &str) -> bool {
    let numeric = word.ends_with(|c: char| c.is_ascii_digit()) && digits(next) > 0;
    match joiner {
        '.' => {
            let last_part = word.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
            numeric
                || (last_part.len() == 1 && next.len() == 1)
                || (ENDINGS.has(next) && (word.len() > 2 || word.contains('.')))
                || (word == "Ph" && next == "D")
        }
        ',' => numeric && digits(next) == 3,
        ':' => numeric && digits(next) == 2,
        '/' => numeric || matches!((word, next), ("b", "c") | ("w", "o") | ("c", "o") | ("n", "a") | ("N", "A")),
        '-' | '‐' | '‑' => PREFIXES.has(word),
        '&' => word.len() <= 3 && next.len() <= 2,
        '_' | '*' => true,
        _ => APOSTROPHES.contains(&joiner) && (CLITICS.has(next) || !word.ends_with(|c: char| c.is_ascii_digit())),
    }
}

/// Where a word divides into two, as "do|n't", "can|not", "5|km" and "ferry|²" do; else its length.
fn stem(word: &str) -> usize {
    // A raised number is a power after 10 or a unit, and elsewhere the mark of a footnote.
    let base = word.trim_end_matches(RAISED_DIGITS);
    let is_unit =
        base.chars().rev().take_while(|c| c.is_alphabetic()).count() < 3 && base.ends_with(char::is_alphabetic);
    if base.len() < word.len() && !base.is_empty() && !base.ends_with("10") && !is_unit {
        return base.len();
    }
    if let Some((before, ending)) = word.rsplit_once(APOSTROPHES) {
        if CLITICS.has(ending) {
            return before.len();
        }
        if ending.eq_ignore_ascii_case("t") && before.len() > 1 && before.ends_with(['n', 'N']) {
            return before.len() - 1;
        }
    }
    let number = word.bytes().take_while(|byte| byte.is_ascii_digit() || b".,:".contains(byte)).count();
    let unit = word[number..].trim_end_matches('.');
    if number > 0 && (UNITS.has(unit) || (unit.len() > 2 && unit.bytes().all(|byte| byte.is_ascii_lowercase()))) {
        return number;
    }
    match word.len() {
        4..=8 if NEGATED.has(word) => word.len() - 2,
        5..=6 if among(word, "cannot gonna wanna gotta outta youre") => 3,
        5..=6 if among(word, "thats whats theres") => word.len() - 1,
        2..=3 if matches!(word, "im" | "Im" | "ive" | "Ive") => 1,
        _ => word.len(),
    }
}

/// The length of the punctuation mark, emoticon or emoji that starts a chunk.
fn symbols(chunk: &str, starts_chunk: bool) -> usize {
    let stands_alone = |token: &&&str| {
        chunk.strip_prefix(**token).is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '/'))
    };
    if let Some(token) = EMOTICONS.iter().chain(&["-LRB-", "-RRB-", "-lrb-", "-rrb-"]).find(stands_alone) {
        return token.len();
    }
    let first = chunk.graphemes(true).next().unwrap_or(chunk);
    let rest = &chunk[first.len()..];
    let next = &rest[..run(rest, continues_word)];
    let is_year = digits(next) == 2 && matches!(&next[2..], "" | "s") && !rest[next.len()..].starts_with(APOSTROPHES);
    match first {
        "'" | "’" if CLITICS.has(next) && (!starts_chunk || next.len() == rest.len()) => first.len() + next.len(),
        "'" | "’" | "‘" if starts_chunk && is_year => first.len() + next.len(),
        "@" | "#" if starts_chunk && next.starts_with(char::is_alphabetic) => {
            1 + run(rest, |c| continues_word(c) || c == '_')
        }
        "." if starts_chunk && digits(rest) > 0 => 1 + digits(rest),
        "." | "!" | "?" | "…" => run(chunk, |c| ".!?…".contains(c)),
        "-" | "=" | "*" | "_" | "~" | "+" => run(chunk, |c| "-=*_~+".contains(c)),
        "<" | ">" | "'" | "`" | "’" | "‘" | "$" | "#" | "," => run(chunk, |c| first.starts_with(c)),
        _ if chunk.starts_with(is_invisible) => run(chunk, is_invisible),
        _ => first.len(),
    }
}

/// The lower-case words of a text, less punctuation: what corpus counts are made of.
pub fn lower_words(text: &str) -> impl Iterator<Item = String> {
    let spelled = words(text, &|_| false).into_iter().map(|range| &text[range]);
    spelled.filter(|word| word.chars().any(char::is_alphanumeric)).map(|word| clean(word).to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> String {
        words(text, &|word| among(word, "well known fire fighter firefighter"))
            .into_iter()
            .map(|range| &text[range])
            .collect::<Vec<_>>()
            .join("|")
    }

    #[test]
    fn clitics_are_words_of_their_own() {
        assert_eq!(split("She can't, won’t and cannot."), "She|ca|n't|,|wo|n’t|and|can|not|.");
        assert_eq!(split("O'Neil's crew's pilots' union"), "O'Neil|'s|crew|'s|pilots|'|union");
    }

    #[test]
    fn the_mark_of_a_footnote_is_a_word_of_its_own_and_a_power_is_not() {
        assert_eq!(split("14³ sailors¹² in 10⁶ km²"), "14|³|sailors|¹²|in|10⁶|km²");
    }

    #[test]
    fn hyphens_split_except_after_a_prefix() {
        assert_eq!(split("a 33-year-old co-founder"), "a|33|-|year|-|old|co-founder");
    }

    #[test]
    fn numbers_stay_whole_and_lose_their_units() {
        assert_eq!(split("$1,200.50 (5%) at 10:30pm on 1/21/18"), "$|1,200.50|(|5|%|)|at|10:30|pm|on|1/21/18");
    }

    #[test]
    fn abbreviations_keep_their_stop() {
        assert_eq!(
            split("Dr. A. J. Roy of Brill Inc. left the U.S. on Jan. 5."),
            "Dr.|A.|J.|Roy|of|Brill|Inc.|left|the|U.S.|on|Jan.|5|."
        );
    }

    #[test]
    fn addresses_are_one_word() {
        assert_eq!(
            split("(see https://example.org/a?b=1), or jo.b@example.org."),
            "(|see|https://example.org/a?b=1|)|,|or|jo.b@example.org|."
        );
    }

    #[test]
    fn emoji_sequences_and_accents_are_not_cut() {
        assert_eq!(split("🎉👩‍👩‍👧Rene\u{301}e!"), "🎉|👩‍👩‍👧|Rene\u{301}e|!");
    }

    #[test]
    fn a_word_that_is_broken_at_a_line_end_is_one_word_and_a_compound_is_not() {
        assert_eq!(
            split("con-\nfirmed in\u{ad}\r\njured fire-\nfighter"),
            "con-\nfirmed|in\u{ad}\r\njured|fire-\nfighter"
        );
        assert_eq!(split("well-\nknown 33-year-\nold"), "well|-|known|33|-|year|-|old");
        assert_eq!(
            split("pre-\nand post -\nwar Anglo-\nDutch end-\n\nnew"),
            "pre|-|and|post|-|war|Anglo|-|Dutch|end|-|new"
        );
    }

    #[test]
    fn a_very_long_run_of_data_is_one_word() {
        let data = "a.b@".repeat(30_000);
        assert_eq!(split(&format!("See {data} now.")), format!("See|{data}|now|."));
    }

    #[test]
    fn tokenised_text_keeps_its_tokens() {
        let text = "`` they do n't know bo 's -LRB- u.s. -RRB- plan . ''";
        assert_eq!(split(text), text.replace(' ', "|"));
    }
}
