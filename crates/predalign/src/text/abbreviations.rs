//! Which words keep their full stop, and whether a sentence can end there.

use super::word_lists::{WordSet, among};

/// These stand before a name, so they do not end a sentence.
static TITLES: WordSet = WordSet::new(
    "mr mrs ms mx messrs mme dr drs prof rev fr sen sens rep reps gov govs pres gen lt col maj capt cpl sgt pvt pfc \
     spc adm cmdr cdr brig det insp supt atty amb hon st mt ft vs v cf e.g i.e eg ie attn approx esp asst cllr coun \
     supr const comdr lieut msgr rt assoc viz incl excl adj admin supv supvr commr comm dir mgr secy treas exec engr adv \
     mlle mdm revd ven pr br bp abp ens sqn ldr wg flt gp cmdt corpl sergt ste sra srta dep",
);

static OTHERS: WordSet = WordSet::new(
    "jr sr esq etc al dept univ assn govt intl jan feb apr aug sep sept oct nov dec tues thur thurs fri sq ph.d ala \
     ariz calif colo conn fla ga ind kan ky md mich minn mo mont neb nev okla tenn va vt wis wyo natl mfg twp hwy \
     ibid seq misc qty acct amt avg pct b.sc m.sc ll.b ll.m ed.d",
);

/// These end the name of a firm or of a street.
static NAME_ENDINGS: WordSet = WordSet::new("inc corp co ltd bros pty cie plc ave blvd rd pkwy ln");

/// These end an amount or a time.
static UNITS: WordSet = WordSet::new("a.m p.m lb lbs oz yrs hrs mins");

/// These are also plain words or names, or count as abbreviations only before a number.
static BEFORE_NUMBERS: WordSet = WordSet::new(
    "no nos vol vols pp p art arts sec secs sect ch chap fig figs eq eqs ext tel est mar jun jul para paras cl sch sched \
     reg regs ref refs rm apt bldg fl rte tbl app ver max min ca c s ss pt pg subsec stat",
);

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
     nobody everyone nothing none each several such instead still here during despite because until once \
     little few much more all any every another nevertheless therefore otherwise unless under without",
);

/// What may follow a time or a firm's name inside a sentence, with a capital.
static SEQUELS: WordSet = WordSet::new(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august \
     september october november december christmas eastern central mountain pacific greenwich chief chairman chairwoman \
     chair president vice director manager secretary treasurer founder bank north south east west",
);

/// The plurals that are a part of a name after "U.S." and the like.
static BODIES: WordSet =
    WordSet::new("marines rangers forces airways customs marshals troops states navy army assembly embassy");

fn is_initialism(word: &str) -> bool {
    word.split('.').all(|part| part.len() == 1 && part.as_bytes()[0].is_ascii_alphabetic())
}

pub(super) fn starts_sentence(word: &str) -> bool {
    OPENERS.has(word) || SUBJECTS.has(word)
}

/// Whether a word is spelled as only an abbreviation is, as "Bldg" and "mgmt" are.
fn lacks_vowels(word: &str) -> bool {
    let is_consonant = |c: char| c.is_ascii_alphabetic() && !"aeiouyAEIOUY".contains(c);
    word.len() > 2 && word.chars().all(is_consonant) && !word[1..].contains(char::is_uppercase)
}

/// Whether a word starts or ends with two consonants that no English word has there, as "Pte" and "Conf" do.
pub(super) fn is_unsayable(word: &str) -> bool {
    const FIRST: &str =
        "bl br ch cl cr dr dw fl fr gl gr kh kn kr ph pl pr rh sc sh sk sl sm sn sp st sv sw th tr tw vl wh wr zh";
    const LAST: &str = "bb ch ck dd ff ft gg gh hl hn ht ld lf lk ll lm lp lt mb mm mp nd ng nk nn nt nz ph pp rb rc rd rg rk \
                        rl rm rn rp rr rt sh sk st th tt tz wn";
    let is_odd = |pair: Option<&str>, usual| {
        pair.is_some_and(|pair| !pair.contains(|c| "aeiouyAEIOUY".contains(c)) && !among(pair, usual))
    };
    is_odd(word.get(..2), FIRST) || !word.ends_with('s') && is_odd(word.get(word.len().saturating_sub(2)..), LAST)
}

/// Whether a capitalised word looks like a plain one, and not like a name: "Exports", "Luckily", "Parking".
fn is_inflected(word: &str) -> bool {
    let is_plural = word.ends_with('s') && !["ss", "us", "is"].iter().any(|ending| word.ends_with(ending));
    word.len() > 4 && (is_plural || word.ends_with("ly") || word.ends_with("ing")) && !BODIES.has(word)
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
    let starts_number = spaced.trim_start_matches(['(', '§', '$', '£', '€']).starts_with(|c: char| c.is_ascii_digit());
    TITLES.has(word)
        || OTHERS.has(word)
        || NAME_ENDINGS.has(word)
        || UNITS.has(word)
        || (lacks_vowels(word) && (capitalised || !spaced.starts_with(char::is_uppercase)))
        || (word.len() > 1 && is_initialism(word))
        || (BEFORE_NUMBERS.has(word) && starts_number)
        || (BEFORE_COMMAS.has(word) && capitalised && spaced.starts_with([',', '(', ')', '—', '–']))
}

/// Whether a sentence ends with this abbreviation, given the word before it and the two after it. `is_whole` says that
/// enough comes before it to be a sentence.
pub(super) fn ends_sentence(previous: &str, abbreviation: &str, [next, second]: [&str; 2], is_whole: bool) -> bool {
    let word = abbreviation.trim_end_matches('.');
    let capitalised = next.starts_with(char::is_uppercase) && (next.len() == 1 || next.contains(char::is_lowercase));
    // After a name, "St." and "Dr." are a street and a drive. After a number, "ft." is feet.
    let is_road = matches!(word, "St" | "Dr") && previous.starts_with(char::is_uppercase) && next.len() > 1;
    let is_unit = UNITS.has(word) || word == "ft";
    // In a headline, as in "Brill's U.S. Sales Rise", or in a name, a capital is no sign of a new sentence.
    let stands_alone = !previous.is_empty() && !second.starts_with(char::is_uppercase);
    let is_opened = OPENERS.has(next) || stands_alone && SUBJECTS.has(next);
    let goes_on =
        SEQUELS.has(next.trim_end_matches('s')) || next.ends_with('.') && !TITLES.has(next.trim_end_matches('.'));
    let is_likely_end = match word {
        _ if !is_whole || goes_on => false,
        // "at 5 p.m. London time"
        _ if is_unit => !second.eq_ignore_ascii_case("time") && second != "York",
        _ if NAME_ENDINGS.has(word) || matches!(word, "Jr" | "Sr" | "al") => {
            stands_alone || TITLES.has(next.trim_end_matches('.'))
        }
        _ => stands_alone && is_inflected(next) && (word.contains('.') || OTHERS.has(word) || is_road),
    };
    let can_end = is_road || is_unit || !TITLES.has(word);
    capitalised && word.len() > 1 && (word == "etc" || can_end && (is_opened || is_likely_end))
}
