//! Which words keep their full stop, and whether a sentence can end there.

use super::word_lists::WordSet;

/// These stand before a name, so they do not end a sentence.
static TITLES: WordSet = WordSet::new(
    "mr mrs ms mx messrs mme dr drs prof rev fr sen sens rep reps gov govs pres gen lt col maj capt cpl sgt pvt pfc \
     spc adm cmdr cdr brig det insp supt atty amb hon st mt ft vs v cf e.g i.e eg ie attn approx esp asst cllr coun \
     supr const comdr lieut msgr rt assoc",
);

static OTHERS: WordSet = WordSet::new(
    "inc corp co ltd bros jr sr esq etc al ave blvd rd dept univ assn govt intl jan feb apr aug sep sept oct nov dec \
     tues thur thurs fri lb lbs oz yrs hrs mins sq ph.d ala ariz calif colo conn fla ga ind kan ky md mich minn mo \
     mont neb nev okla tenn va vt wis wyo",
);

/// These are also plain words, or count as abbreviations only before a number.
static BEFORE_NUMBERS: WordSet =
    WordSet::new("no nos vol pp p art sec ch fig figs eq eqs ext tel est mar jun jul para");

/// States and days that are also plain words: "Springfield, Ill., on Monday".
static BEFORE_COMMAS: WordSet = WordSet::new("ill miss mass wash ore ark del pa la tex mon tue wed thu sat sun");

/// Words that are capitalised only at the start of a sentence.
pub(super) static OPENERS: WordSet = WordSet::new(
    "the a an he she it they we i you this that these those there his her its their our my but and or so in on at \
     for with as if when while after before however meanwhile although some many most no one what who why how where \
     please thanks police officials authorities according by from since last earlier later also now then yet both",
);

/// A capital letter after these is a label, as in "Plan B" and "World War I", and not an initial.
static LABELLED: WordSet = WordSet::new(
    "plan war vitamin type class group grade option appendix annex exhibit schedule section part phase stage level model \
     series block wing terminal category hepatitis generation figure table unit zone",
);

/// Common first words that are no part of a name: "in the U.S. Sales doubled", but "the U.S. Navy" and "U.S. Steel".
static SUBJECTS: WordSet = WordSet::new(
    "analysts investors critics experts researchers residents witnesses prosecutors sales shares prices profits others \
     nobody everyone nothing none each several such instead still here during despite because until once",
);

fn is_initialism(word: &str) -> bool {
    word.split('.').all(|part| part.len() == 1 && part.as_bytes()[0].is_ascii_alphabetic())
}

fn starts_sentence(word: &str) -> bool {
    OPENERS.has(word) || SUBJECTS.has(word)
}

/// Whether the full stop after `word` belongs to it. `previous` is the word before, and `rest` the text after that stop.
pub(super) fn keeps_stop(previous: &str, word: &str, rest: &str) -> bool {
    let spaced = rest.trim_start_matches(' ');
    let next = &spaced[..spaced.char_indices().take(20).find(|(_, c)| !c.is_alphanumeric()).map_or(0, |(at, _)| at)];
    let capitalised = word.starts_with(|c: char| c.is_ascii_uppercase());
    if word.len() == 1 && capitalised {
        let is_initial = spaced.starts_with(char::is_uppercase) && !starts_sentence(next) && !LABELLED.has(previous);
        // "I" is an initial only inside a name, as in "Harold I. Penn".
        let is_in_name = previous.starts_with(char::is_uppercase) && !OPENERS.has(previous);
        return (if word == "I" { is_initial && is_in_name } else { is_initial || rest.starts_with(',') })
            || spaced.get(1..2) == Some(".");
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

/// Whether a sentence ends with this abbreviation, given the word before it and the two after it.
pub(super) fn ends_sentence(previous: &str, abbreviation: &str, [next, second]: [&str; 2]) -> bool {
    let word = abbreviation.trim_end_matches('.');
    let capitalised = next.starts_with(char::is_uppercase) && (next.len() == 1 || next.contains(char::is_lowercase));
    // After a name, "St." and "Dr." are a street and a drive.
    let is_road = matches!(word, "St" | "Dr") && previous.starts_with(char::is_uppercase) && next.len() > 1;
    // In a headline, as in "Brill's U.S. Sales Rise", a capital is no sign of a new sentence.
    let is_opened =
        OPENERS.has(next) || SUBJECTS.has(next) && !previous.is_empty() && !second.starts_with(char::is_uppercase);
    capitalised && word.len() > 1 && (word == "etc" || (is_road || !TITLES.has(word)) && is_opened)
}
