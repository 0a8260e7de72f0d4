//! What the judge's trees know of an edit: the words that come and go, there and in the rest of its sentence.

use std::ops::Range;

use predalign_nn::features;

use super::draft::{Draft, Edited};
use super::likeness::likeness;
use super::meaning::meaning;
use super::revision::Revision;
use super::tokens::{Class, Token};
use super::version::Version;
use crate::lexicon::{Lexeme, Vocabulary};
use crate::records::{BlockKind, Both, Matters, Which, sides};
use crate::text::{WordSet, among};

/// No more words of an edit are held against each other. A longer one is of substance by its length.
const MOST_WORDS: usize = 120;

/// The closed classes of words. A word is in the first that lists it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Article,
    Auxiliary,
    Pronoun,
    Person,
    And,
    Or,
    Quantifier,
    Hedge,
    Condition,
    Direction,
    Preposition,
    Filler,
    Modal,
    Content,
}

static SORTS: [(Sort, WordSet); 13] = [
    (Sort::Article, WordSet::new("a an the")),
    (
        Sort::Auxiliary,
        WordSet::new("am are be been being is was were did do does had has have having get gets got not"),
    ),
    (
        Sort::Pronoun,
        WordSet::new(
            "it its itself this that these those which who whom whose what there here they them their such said",
        ),
    ),
    (Sort::Person, WordSet::new("i me my we us our ours you your yours he him his she her hers one")),
    (Sort::And, WordSet::new("and but plus")),
    (Sort::Or, WordSet::new("or nor either")),
    (
        Sort::Quantifier,
        WordSet::new(
            "all any each every some most many few several both only solely other others more less least fewer entire whole certain always no",
        ),
    ),
    (
        Sort::Hedge,
        WordSet::new(
            "generally usually typically often sometimes normally reasonable reasonably approximately mostly largely partly partially possibly probably likely materially substantially promptly immediately almost nearly rarely allegedly reportedly primarily knowingly directly indirectly expressly automatically",
        ),
    ),
    (
        Sort::Condition,
        WordSet::new(
            "if unless except provided when whenever where until while whether subject excluding including because",
        ),
    ),
    (
        Sort::Direction,
        WordSet::new(
            "before after above below over under within beyond from against since during inside outside per between among prior",
        ),
    ),
    (
        Sort::Preposition,
        WordSet::new(
            "of in on at to for by with as into onto upon about through via up out off than throughout regarding",
        ),
    ),
    (
        Sort::Filler,
        WordSet::new(
            "also however moreover furthermore additionally therefore thus hence so then please just very really simply actually indeed hereby herein further finally too well yet though although now currently etc e g",
        ),
    ),
    (Sort::Modal, WordSet::new("can could may might must shall should will would")),
];

struct Word {
    lexeme: Lexeme,
    sort: Sort,
    is_capital: bool,
}

/// A token's words. A contraction is two.
fn words(tokens: &[Token<'_>], vocabulary: Vocabulary<'_>) -> Vec<Word> {
    let mut found = Vec::new();
    for token in tokens.iter().filter(|token| token.is_spelled() && !token.is_label).take(MOST_WORDS) {
        let lower = token.lower();
        let parts = match (lower.as_str(), lower.split_once('\'')) {
            ("cannot" | "can't", _) => ["can", "not"],
            ("won't", _) => ["will", "not"],
            (_, Some((stem, "t"))) => [stem.strip_suffix('n').unwrap_or(stem), "not"],
            (_, Some((stem, "re" | "m"))) => [stem, "are"],
            (_, Some((stem, "ve"))) => [stem, "have"],
            (_, Some((stem, "ll"))) => [stem, "will"],
            (_, Some((stem, "d"))) => [stem, "would"],
            (_, Some((stem, "s"))) if among(stem, "it that there here what") => [stem, "is"],
            (whole, _) => [whole, ""],
        };
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            let sort = SORTS.iter().find(|(_, list)| list.has(part)).map_or(Sort::Content, |(sort, _)| *sort);
            found.push(Word {
                lexeme: vocabulary.lexeme(part),
                sort,
                is_capital: token.text.starts_with(char::is_uppercase),
            });
        }
    }
    found
}

/// How near a word comes to one on the other side, from the nearest to the farthest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    Same,
    Inflected,
    /// One of the two is no word, and they are spelled nearly alike.
    Misspelled,
    Derived,
    Synonym,
    /// Two real words that are spelled nearly alike, as "lessor" and "lessee" are.
    Alike,
    None,
}

fn kinship(one: &Word, other: &Word, vocabulary: Vocabulary<'_>) -> Kinship {
    let (x, y, lexicon) = (&one.lexeme, &other.lexeme, vocabulary.lexicon);
    let any = |test: &dyn Fn(_, _) -> bool| x.entries.iter().any(|&x| y.entries.iter().any(|&y| test(x, y)));
    let is_near = || {
        let most = if x.lower.len().max(y.lower.len()) > 5 { 2 } else { 1 };
        x.lower.len().abs_diff(y.lower.len()) <= most
            && x.lower.len() < 40
            && strsim::osa_distance(&x.lower, &y.lower) <= most
    };
    match () {
        () if x.lower == y.lower => Kinship::Same,
        () if any(&|x, y| x == y) || x.lower.trim_end_matches('s') == y.lower.trim_end_matches('s') => {
            Kinship::Inflected
        }
        () if !(vocabulary.knows(x) && vocabulary.knows(y)) && is_near() => Kinship::Misspelled,
        () if one.sort != Sort::Content || other.sort != Sort::Content => Kinship::None,
        () if any(&|x, y| lexicon.synonyms(x, y)) => Kinship::Synonym,
        () if any(&|x, y| lexicon.derived(x, y)) => Kinship::Derived,
        () if is_near() => Kinship::Alike,
        () => Kinship::None,
    }
}

/// Some words of one side, each with its nearest among some words of the other.
struct Tally<'a> {
    words: Vec<(&'a Word, Kinship, f32)>,
}

impl<'a> Tally<'a> {
    /// A word of the other side answers for only one that is spelled the same.
    fn new(own: impl IntoIterator<Item = &'a Word>, theirs: &[&Word], vocabulary: Vocabulary<'_>) -> Self {
        let mut left = theirs.to_vec();
        let same = |word: &'a Word| {
            (
                word,
                left.iter()
                    .position(|other| other.lexeme.lower == word.lexeme.lower)
                    .map(|at| left.remove(at))
                    .is_some(),
            )
        };
        let marked = Vec::from_iter(own.into_iter().map(same));
        let nearest = |(word, is_same): (&'a Word, bool)| {
            if is_same {
                return (word, Kinship::Same, 1.0);
            }
            let kin = left.iter().map(|other| kinship(word, other, vocabulary)).min().unwrap_or(Kinship::None);
            (word, kin, left.iter().map(|other| vocabulary.cosine(&word.lexeme, &other.lexeme)).fold(0.0, f32::max))
        };
        Self { words: marked.into_iter().map(nearest).collect() }
    }

    fn of_kin(&self, kin: Kinship) -> f32 {
        self.words.iter().filter(|word| word.1 == kin && word.0.sort == Sort::Content).count() as f32
    }

    fn of_sort(&self, sort: Sort) -> f32 {
        self.words.iter().filter(|word| word.0.sort == sort && word.1 > Kinship::Misspelled).count() as f32
    }

    /// The words of some classes that the other side has too.
    fn kept(&self, sorts: &[Sort]) -> f32 {
        self.words.iter().filter(|word| sorts.contains(&word.0.sort) && word.1 == Kinship::Same).count() as f32
    }

    /// The content words that the other side has in no form.
    fn lone(&self) -> impl Iterator<Item = &(&'a Word, Kinship, f32)> {
        self.words.iter().filter(|word| word.0.sort == Sort::Content && word.1 > Kinship::Derived)
    }

    /// How much the lone words tell that nothing on the other side comes near.
    fn news(&self) -> f32 {
        self.lone().map(|(word, _, cosine)| word.lexeme.idf * (1.0 - cosine)).sum()
    }

    fn farthest(&self) -> f32 {
        self.lone().map(|word| word.2).fold(1.0, f32::min)
    }
}

/// What the edits of a group have in common.
pub(super) struct Scene<'a> {
    versions: Both<&'a Version<'a>>,
    vocabulary: Vocabulary<'a>,
    edited: &'a Edited,
    /// For each edit.
    words: Vec<Both<Vec<Word>>>,
    likeness: f32,
}

/// An edit's words against its own other side, and against all the group's edits.
struct Subject<'a> {
    scene: &'a Scene<'a>,
    edit: &'a Draft,
    tokens: Both<&'a [Token<'a>]>,
    here: Both<Tally<'a>>,
    around: Both<Tally<'a>>,
    whole: &'a Both<Tally<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(revision: &'a Revision<'a>, edited: &'a Edited) -> Self {
        let (versions, vocabulary) = (revision.versions, revision.vocabulary);
        let of_edit =
            |edit: &Draft| Both::each(|side| words(&versions[side].tokens[edit.tokens[side].clone()], vocabulary));
        Self {
            versions,
            vocabulary,
            edited,
            words: edited.edits.iter().map(of_edit).collect(),
            likeness: likeness(versions, &edited.group),
        }
    }

    /// A row for each of some edits, end to end.
    pub fn rows(&self, edits: &[usize]) -> Vec<f32> {
        let all = Both::each(|side| Vec::from_iter(self.words.iter().flat_map(|words| &words[side]).take(MOST_WORDS)));
        let whole = Both::each(|side| Tally::new(all[side].iter().copied(), &all[side.other()], self.vocabulary));
        let mut rows = Vec::new();
        for &at in edits {
            let (edit, own) = (&self.edited.edits[at], self.words[at].as_ref().map(Vec::from_iter));
            let against = |theirs: &Both<Vec<&Word>>| {
                Both::each(|side| Tally::new(own[side].iter().copied(), &theirs[side.other()], self.vocabulary))
            };
            let tokens = Both::each(|side| &self.versions[side].tokens[edit.tokens[side].clone()]);
            row(
                &Subject { scene: self, edit, tokens, here: against(&own), around: against(&all), whole: &whole },
                &mut rows,
            );
        }
        rows
    }
}

fn both<T>(of: &Both<T>, measure: impl Fn(&T) -> f32) -> f32 {
    measure(&of.a) + measure(&of.b)
}

impl Subject<'_> {
    fn sort(&self, sort: Sort) -> f32 {
        both(&self.around, |tally| tally.of_sort(sort))
    }

    /// Whether a word of a class gave way to another of some classes.
    fn swaps(&self, sorts: &[Sort]) -> bool {
        self.here.iter().all(|tally| sorts.iter().any(|&sort| tally.of_sort(sort) > 0.0))
    }

    fn signs(&self, list: &str) -> Both<f32> {
        self.tokens.map(|own| {
            own.iter().filter(|token| token.class == Class::Punctuation && list.contains(token.text)).count() as f32
        })
    }

    fn net_signs(&self, list: &str) -> f32 {
        (self.signs(list).a - self.signs(list).b).abs()
    }

    fn group_tokens(&self, side: Which) -> Range<usize> {
        self.scene.versions[side].tokens_of(&self.scene.edited.group[side])
    }

    /// The kept tokens just before it and just after it.
    fn neighbours(&self) -> [Option<&Token<'_>>; 2] {
        let (own, group) = (&self.edit.tokens.b, self.group_tokens(Which::B));
        [own.start.wrapping_sub(1), own.end].map(|at| group.contains(&at).then(|| &self.scene.versions.b.tokens[at]))
    }

    fn follows(&self, list: &str) -> bool {
        self.neighbours()[0].is_some_and(|token| among(token.text, list))
    }

    fn precedes(&self, list: &str) -> bool {
        self.neighbours()[1].is_some_and(|token| among(token.text, list))
    }

    fn is_opposed(&self) -> bool {
        let lone = self.here.as_ref().map(|tally| {
            Vec::from_iter(tally.words.iter().filter(|word| word.1 > Kinship::Inflected).map(|word| &word.0.lexeme))
        });
        let opposed = |x: &Lexeme, y: &Lexeme| {
            let denies = |x: &Lexeme, y: &Lexeme| {
                x.lower.strip_suffix(&*y.lower).is_some_and(|prefix| among(prefix, "un in im ir il non dis de"))
            };
            let listed =
                x.entries.iter().any(|&x| y.entries.iter().any(|&y| self.scene.vocabulary.lexicon.antonyms(x, y)));
            listed || denies(x, y) || denies(y, x)
        };
        lone.a.iter().any(|x| lone.b.iter().any(|y| opposed(x, y)))
    }

    /// The letters of each side, run together.
    fn letters(&self) -> Both<String> {
        self.tokens.map(|own| {
            own.iter().filter(|token| token.is_spelled()).take(12).map(|token| token.lower().to_string()).collect()
        })
    }

    /// Whether one side is the initials of the other.
    fn is_abbreviated(&self) -> bool {
        let initials = self.here.as_ref().map(|tally| {
            String::from_iter(
                tally
                    .words
                    .iter()
                    .filter(|word| word.0.sort == Sort::Content)
                    .filter_map(|word| word.0.lexeme.lower.chars().next()),
            )
        });
        let letters = self.letters();
        sides().any(|side| initials[side].len() > 1 && initials[side] == letters[side.other()].trim_end_matches('s'))
    }

    /// The share of its lone words that the other version has in the kept part of the sentence.
    fn repeated(&self) -> f32 {
        let has = |side: Which, word: &Word| {
            let mut theirs =
                self.scene.versions[side.other()].tokens[self.group_tokens(side.other())].iter().take(4 * MOST_WORDS);
            theirs.any(|token| token.text.eq_ignore_ascii_case(&word.lexeme.lower))
        };
        let marks =
            Vec::from_iter(sides().flat_map(|side| self.around[side].lone().map(move |word| has(side, word.0))));
        marks.iter().filter(|&&has| has).count() as f32 / marks.len() as f32
    }

    /// Whether its words went to another edit whose own words came here, as where two parties change places.
    fn is_exchange(&self) -> bool {
        sides().all(|side| self.around[side].of_kin(Kinship::Same) > self.here[side].of_kin(Kinship::Same))
    }

    /// The kept words between it and the nearest other edit, and whether they only join a list.
    fn bridge(&self) -> Option<(f32, bool)> {
        let own = &self.edit.tokens.b;
        let others =
            self.scene.edited.edits.iter().filter(|other| other.length() > 0 && !std::ptr::eq(*other, self.edit));
        let between = others.map(|other| own.end.min(other.tokens.b.end)..own.start.max(other.tokens.b.start));
        let kept =
            &self.scene.versions.b.tokens[between.filter(|range| range.start <= range.end).min_by_key(Range::len)?];
        Some((kept.len() as f32, kept.iter().all(|token| among(token.text, ", and or"))))
    }
}

features! {
    pub(super) const FEATURES;
    fn row(it: &Subject<'_>) {
        let Subject { scene, edit, tokens, here, around, whole } = it;
        let (letters, bridge, group) = (it.letters(), it.bridge(), &scene.edited.group);
        let spelled = here.as_ref().map(|tally| tally.words.len() as f32);
        let lone = around.as_ref().map(|tally| tally.lone().count() as f32);
        let all = || here.a.words.iter().chain(&here.b.words);
        let unknown = here.as_ref().map(|tally| tally.words.iter().filter(|word| !scene.vocabulary.knows(&word.0.lexeme)).count() as f32);
        let commonest = here.as_ref().map(|tally| tally.words.iter().map(|word| word.0.lexeme.idf).fold(0.0, f32::max));
        let kind = scene.versions.b.kind(group.b.start);
        let meanings = tokens.map(|own| meaning(&own[..own.len().min(MOST_WORDS)], scene.vocabulary));
        let has_commas = both(&it.signs(","), |count| *count) > 0.0;
        [
            "old_words" => spelled.a,
            "new_words" => spelled.b,
            "fewer_words" => spelled.a.min(spelled.b),
            "word_gap" => (spelled.a - spelled.b).abs(),
            "is_retyped" => edit.is_retyped,
            "is_shouted" => tokens.iter().any(|own| own.iter().any(|token| token.text.len() > 1 && token.class == Class::Word && !token.text.contains(char::is_lowercase))),
            "lone_old+" => lone.a,
            "lone_new+" => lone.b,
            "lone_gap+" => (lone.a - lone.b).abs(),
            "lone_here" => both(here, |tally| tally.lone().count() as f32),
            "news_old+" => around.a.news(),
            "news_new+" => around.b.news(),
            "most_news+" => around.a.news().max(around.b.news()),
            "farthest-" => around.a.farthest().min(around.b.farthest()),
            "cosine-" => if lone.contains(&0.0) { f32::NAN } else { predalign_nn::kernels::dot(&meanings.a, &meanings.b) },
            "moved_words" => both(around, |tally| tally.of_kin(Kinship::Same)) - both(here, |tally| tally.of_kin(Kinship::Same)),
            "moved_cues+" => both(around, |tally| tally.kept(&[Sort::Quantifier, Sort::Hedge, Sort::Modal])),
            "moved_persons+" => both(around, |tally| tally.kept(&[Sort::Person])),
            "is_punctuation" => spelled.a + spelled.b == 0.0,
            "turned_words" => here.a.of_kin(Kinship::Same),
            "inflected" => here.a.of_kin(Kinship::Inflected),
            "misspelled" => here.a.of_kin(Kinship::Misspelled),
            "derived" => here.a.of_kin(Kinship::Derived),
            "synonyms-" => around.a.of_kin(Kinship::Synonym),
            "alike" => here.a.of_kin(Kinship::Alike),
            "is_opposed+" => it.is_opposed(),
            "is_abbreviated-" => it.is_abbreviated(),
            "is_exchange+" => it.is_exchange(),
            "spelling" => strsim::normalized_levenshtein(&letters.a, &letters.b) as f32,
            "unknown_old" => unknown.a,
            "unknown_new" => unknown.b,
            "rarity_gap" => if spelled.contains(&0.0) { f32::NAN } else { commonest.a - commonest.b },
            "lone_capitals+" => both(around, |tally| tally.lone().filter(|word| word.0.is_capital).count() as f32),
            "capitals" => all().filter(|word| word.0.is_capital && word.0.sort == Sort::Content).count() as f32,
            "adverbs" => both(around, |tally| tally.lone().filter(|word| word.0.lexeme.lower.ends_with("ly")).count() as f32),
            "numbers" => both(tokens, |own| own.iter().filter(|token| token.class == Class::Number).count() as f32),
            "repeated" => it.repeated(),
            "articles" => it.sort(Sort::Article),
            "auxiliaries" => it.sort(Sort::Auxiliary),
            "pronouns" => it.sort(Sort::Pronoun),
            "persons" => it.sort(Sort::Person),
            "ands" => it.sort(Sort::And),
            "ors+" => it.sort(Sort::Or),
            "quantifiers+" => it.sort(Sort::Quantifier),
            "hedges+" => it.sort(Sort::Hedge),
            "conditions+" => it.sort(Sort::Condition),
            "directions+" => it.sort(Sort::Direction),
            "prepositions" => it.sort(Sort::Preposition),
            "fillers" => it.sort(Sort::Filler),
            "modals+" => it.sort(Sort::Modal),
            "swaps_conjunction+" => it.swaps(&[Sort::And, Sort::Or]),
            "swaps_preposition" => it.swaps(&[Sort::Preposition, Sort::Direction]),
            "swaps_auxiliary" => it.swaps(&[Sort::Auxiliary]),
            "swaps_person" => it.swaps(&[Sort::Person]),
            "swaps_quantifier" => it.swaps(&[Sort::Quantifier, Sort::Article]),
            "has_by" => all().any(|word| word.0.lexeme.lower == "by"),
            "commas" => it.net_signs(","),
            "stops" => it.net_signs(".;:!"),
            "questions" => it.net_signs("?"),
            "brackets" => it.net_signs("()[]"),
            "slashes" => it.net_signs("/"),
            "comma_after_denial" => has_commas && it.follows("no not never yes"),
            "comma_before_clause" => has_commas && it.precedes("which who that where except unless including"),
            "follows_number" => it.neighbours()[0].is_some_and(|token| token.class == Class::Number),
            "is_in_list" => it.follows(", and or") || it.precedes(", and or"),
            "is_first" => it.neighbours()[0].is_none(),
            "is_last" => it.neighbours()[1].is_none_or(|token| token.text == "."),
            "bridge" => bridge.map_or(f32::NAN, |bridge| bridge.0),
            "bridge_is_list" => bridge.is_some_and(|bridge| bridge.1),
            "is_heading" => kind == BlockKind::Heading,
            "is_row" => kind == BlockKind::Row,
            "is_split" => group.a.len() != group.b.len(),
            "length" => it.group_tokens(Which::B).len() as f32,
            "likeness" => scene.likeness,
            "edits" => scene.edited.edits.iter().filter(|other| other.ruling().matters > Matters::Form).count() as f32,
            "whole_news+" => whole.a.news().max(whole.b.news()),
            "whole_gap+" => (whole.a.lone().count() as f32 - whole.b.lone().count() as f32).abs(),
            "whole_moved" => whole.a.of_kin(Kinship::Same),
            "whole_by" => whole.iter().any(|tally| tally.words.iter().any(|word| word.0.lexeme.lower == "by" && word.1 > Kinship::Same)),
        ]
    }
}
