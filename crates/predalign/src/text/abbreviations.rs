//! Which words keep their full stop, and whether a sentence can end there.

use super::word_lists::WordSet;

/// These stand before a name, so they do not end a sentence.
static TITLES: WordSet = WordSet::new(
    "mr mrs ms mx messrs mme dr drs prof rev fr sen sens rep reps gov govs pres gen lt col maj capt cpl sgt pvt pfc \
     spc adm cmdr cdr brig det insp supt atty amb hon st mt ft vs v cf e.g i.e eg ie attn approx esp asst",
);

static OTHERS: WordSet = WordSet::new(
    "inc corp co ltd bros jr sr esq etc al ave blvd rd dept univ assn govt intl jan feb apr aug sep sept oct nov dec \
     tues thur thurs fri lb lbs oz yrs hrs mins sq ph.d ala ariz calif colo conn fla ga ind kan ky md mich minn mo \
     mont neb nev okla tenn va vt wis wyo",
);

/// These are also plain words, or count as abbreviations only before a number.
static BEFORE_NUMBERS: WordSet = WordSet::new("no nos vol pp p art sec ch fig ext tel est mar jun jul para");

/// States and days that are also plain words: "Springfield, Ill., on Monday".
static BEFORE_COMMAS: WordSet = WordSet::new("ill miss mass wash ore ark del pa la tex mon tue wed thu sat sun");

/// Words that are capitalised only at the start of a sentence.
pub(super) static OPENERS: WordSet = WordSet::new(
    "the a an he she it they we i you this that these those there his her its their our my but and or so in on at \
     for with as if when while after before however meanwhile although some many most no one what who why how where \
     please thanks police officials authorities according by from since last earlier later also now then yet both",
);

fn is_initialism(word: &str) -> bool {
    word.split('.').all(|part| part.len() == 1 && part.as_bytes()[0].is_ascii_alphabetic())
}

/// Whether the full stop after `word` belongs to it. `rest` is the text after that stop.
pub(super) fn keeps_stop(word: &str, rest: &str) -> bool {
    let spaced = rest.trim_start_matches(' ');
    let next = &spaced[..spaced.char_indices().take(20).find(|(_, c)| !c.is_alphanumeric()).map_or(0, |(at, _)| at)];
    let capitalised = word.starts_with(|c: char| c.is_ascii_uppercase());
    if word.len() == 1 && capitalised {
        let is_initial = spaced.starts_with(char::is_uppercase) && !OPENERS.has(next);
        return (word != "I" && (is_initial || rest.starts_with(','))) || spaced.get(1..2) == Some(".");
    }
    if rest.trim_start().is_empty() {
        return word.len() > 1 && is_initialism(word) && capitalised;
    }
    TITLES.has(word)
        || OTHERS.has(word)
        || (word.len() > 1 && is_initialism(word))
        || (BEFORE_NUMBERS.has(word) && spaced.starts_with(|c: char| c.is_ascii_digit()))
        || (BEFORE_COMMAS.has(word) && capitalised && spaced.starts_with([',', '(', ')', '—', '–']))
}

/// Whether a sentence ends with this abbreviation, given the word after it.
pub(super) fn ends_sentence(abbreviation: &str, next: &str) -> bool {
    let word = abbreviation.trim_end_matches('.');
    let capitalised = next.starts_with(char::is_uppercase) && (next.len() == 1 || next.contains(char::is_lowercase));
    capitalised && word.len() > 1 && (word == "etc" || (!TITLES.has(word) && OPENERS.has(next)))
}
