//! What two aligned words are to each other.

use crate::alignment::spelling;
use crate::analysis::{Kind, Pos};
use crate::annotation::Text;
use crate::lexicon::{Lexicon, WordClass, file};
use crate::records::Relation;
use crate::text::{among, among_opposed};

/// Aligned words whose lemmas' vectors are less alike than this fill one slot, but are not the same thing.
/// The second bound is for two adjectives before their nouns, which align by their place alone.
const LEAST_LEMMA_COSINE: [f32; 2] = [0.2, 0.3];
/// That is, unless they are this alike in their contexts. Tuned on mtref-dev.
const LEAST_IN_CONTEXT: f32 = 0.5;
/// From these cosines on, two tangible things that WordNet does not rank are one, and any two other nouns are.
const SAME_THING: f32 = 0.85;
const SAME_NOTION: f32 = 0.35;

/// Verbs that tell one event from its two ends, and that WordNet does not oppose.
const CONVERSES: [[&str; 2]; 3] = [["send give pay", "receive"], ["teach", "learn"], ["precede", "follow"]];

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";

/// The 3 of "third" or "3rd".
fn rank(form: &str) -> Option<usize> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| form.strip_suffix(ending)?.parse().ok());
    digits.or_else(|| ORDINALS.split(' ').position(|ordinal| ordinal.eq_ignore_ascii_case(form)).map(|at| at + 1))
}

/// Whether one noun names a person, and the other a deed, a place or the body that they are of: a senator is not the Senate.
fn is_person_and_other(texts: [&Text; 2], at: [usize; 2], lexicon: &Lexicon) -> bool {
    let words = [0, 1].map(|side| &texts[side].words[at[side]]);
    let files = [0, 1].map(|side| lexicon.file(texts[side].terms[at[side]].entry, WordClass::Noun));
    let is_person = |side: usize| {
        files[side] == Some(file::PERSON)
            || words[side].kind == Kind::Human && words[side].pos == Pos::Noun && words[side].lemma.ends_with("er")
    };
    let may_be_people = |side: usize| {
        files[side].is_none_or(|own| [file::GROUP, file::TOPS].contains(&own)) || words[side].kind == Kind::Human
    };
    let is_one_stem = spelling(&words[0].lemma, &words[1].lemma) >= 0.6;
    words.iter().all(|word| matches!(word.pos, Pos::Noun | Pos::Propn) && word.relation != "compound")
        && files.iter().all(Option::is_some)
        && (0..2).any(|side| is_person(side) && !is_person(1 - side) && (is_one_stem || !may_be_people(1 - side)))
}

/// Whether a word's commonest sense as a noun can be touched. "Person" and "animal" are at the top of WordNet.
fn is_tangible(text: &Text, word: usize, lexicon: &Lexicon) -> bool {
    let own = lexicon.file(text.terms[word].entry, WordClass::Noun);
    own.is_some_and(|own| file::TANGIBLE.contains(&own) || own == file::TOPS)
}

pub(super) fn relation([a, b]: [&Text; 2], x: usize, y: usize, lexicon: &Lexicon) -> Relation {
    let (words, terms) = ([&a.words[x], &b.words[y]], [a.terms[x], b.terms[y]]);
    let entries = [a.full_entry(x, lexicon), b.full_entry(y, lexicon)];
    let forms = [a.form(x), b.form(y)];
    let ranks = forms.map(rank);
    // "May 3rd" is "May 3".
    let is_one_rank = (0..2)
        .any(|side| ranks[side].is_some() && ranks[side] == ranks[1 - side].or_else(|| forms[1 - side].parse().ok()));
    if terms[0].key == terms[1].key || is_one_rank {
        return Relation::Paraphrase;
    }
    let is_same_word = lexicon.synonyms(entries[0], entries[1])
        || lexicon.derived(terms[0].entry, terms[1].entry)
        || spelling(&words[0].lemma, &words[1].lemma) >= 0.75;
    let is_number = [(a, x), (b, y)]
        .iter()
        .any(|(text, at)| text.words[*at].pos == Pos::Num || text.form(*at).contains(char::is_numeric))
        || ranks.iter().all(Option::is_some);
    let is_negative = |one: &str, other: &str| {
        ["un", "in", "im", "il", "ir", "dis", "non", "non-", "ex-", "anti-"]
            .iter()
            .any(|prefix| one.strip_prefix(prefix) == Some(other))
    };
    let is_opposite = lexicon.opposed(entries[0], entries[1])
        || among_opposed(words.map(|word| &*word.lemma), &CONVERSES)
        || forms.iter().all(|form| among(form, "yesterday today tomorrow"))
        || (0..2).any(|side| {
            among(forms[side], "next coming following") && among(forms[1 - side], "last past previous this")
        })
        || is_negative(&words[0].lemma, &words[1].lemma)
        || is_negative(&words[1].lemma, &words[0].lemma);
    let vectors = entries.map(|entry| lexicon.vector(entry));
    // A rare lemma has no vector of its own.
    let has_vectors = vectors.iter().all(|vector| vector.scale > 0.0);
    let cosine = if has_vectors { vectors[0].dot(vectors[1]) } else { a.meaning(x).dot(b.meaning(y)) - 0.2 };
    let are_nouns = words.iter().all(|word| word.pos == Pos::Noun || among(&word.lemma, "someone somebody"));
    let is_kind =
        |[one, other]: [usize; 2]| are_nouns && lexicon.is_kind_of(entries[one], entries[other], WordClass::Noun);
    // An onion is much like a cucumber, but is not one.
    let files = entries.map(|entry| lexicon.file(entry, WordClass::Noun));
    let are_things = are_nouns && is_tangible(a, x, lexicon) && is_tangible(b, y, lexicon);
    // "Iran" and "Iraq" are both in the lexicon, but "Hoss" and "Huss" can be one name.
    let is_one_name = !(terms[0].entry.is_known() && terms[1].entry.is_known())
        && terms.iter().all(|term| term.is_content)
        && strsim::normalized_levenshtein(&a.form(x).to_lowercase(), &b.form(y).to_lowercase()) >= 0.6;
    // A shooter is not a shooting, a juicer is not juice, and Tuesday is not this week.
    let is_doer = files[0] != files[1]
        && [(a, x), (b, y)].iter().any(|&(text, at)| text.words[at].pos == Pos::Noun && is_tangible(text, at, lexicon))
        && lexicon.derived(terms[0].entry, terms[1].entry)
        && words.iter().all(|word| matches!(word.pos, Pos::Noun | Pos::Propn));
    let is_tool = are_nouns
        && [[0, 1], [1, 0]].iter().any(|&[long, short]| {
            words[long].lemma.strip_prefix(&*words[short].lemma).is_some_and(|rest| among(rest, "r er"))
        });
    let is_day = !is_same_word && words.iter().any(|word| word.pos == Pos::Propn && word.kind == Kind::Time)
        || words.iter().all(|word| among(&word.lemma, "minute hour day week month quarter year decade century"));
    let is_other_pronoun = words.iter().all(|word| word.pos == Pos::Pron && word.tag.starts_with("PRP"))
        && [(a, x), (b, y)].iter().filter(|(text, at)| among(text.form(*at), "she her hers herself")).count() == 1;
    if is_number
        || is_opposite
        || is_doer
        || is_tool
        || is_person_and_other([a, b], [x, y], lexicon)
        || is_day
        || is_other_pronoun
    {
        Relation::Related
    } else if is_same_word || is_one_name {
        Relation::Paraphrase
    } else if words.iter().all(|word| word.pos == Pos::Propn)
        || cosine < LEAST_LEMMA_COSINE[usize::from(words.iter().all(|word| word.relation == "amod"))]
            && a.meaning(x).dot(b.meaning(y)) < LEAST_IN_CONTEXT
        || words.iter().any(|word| word.pos == Pos::Propn) && cosine < 0.6
    {
        Relation::Related
    } else if !are_things && cosine >= SAME_NOTION {
        Relation::Paraphrase
    } else if is_kind([0, 1]) {
        Relation::Containment
    } else if is_kind([1, 0]) {
        Relation::BackwardsContainment
    } else if are_things && cosine < SAME_THING {
        Relation::Related
    } else {
        Relation::Paraphrase
    }
}
