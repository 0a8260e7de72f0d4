//! What is measured of two different words that stand in each other's place.

use predalign_nn::features;

use crate::alignment::spelling;
use crate::analysis::{Kind, Pos, Word};
use crate::annotation::Text;
use crate::lexicon::{Lexicon, WordClass, file};
use crate::records::{Both, Which, sides};
use crate::text::among;

/// Two words whose spellings are this alike have one stem.
const ONE_STEM: f32 = 0.6;
/// Two names that are this alike may be two spellings of one, as names from other scripts often have.
const ONE_NAME: f64 = 0.3;
/// Opposites that WordNet does not list, and whose vectors are close: each word on the left with each on the right.
const OPPOSITES: [[&str; 2]; 8] = [
    ["send give pay deliver", "receive"],
    ["teach", "learn"],
    ["precede", "follow"],
    ["next coming following upcoming", "last past previous"],
    ["yesterday", "today tomorrow"],
    ["today", "tomorrow"],
    ["employer", "employee"],
    ["landlord", "tenant"],
];

/// The cosine of two words' lemmas, each with its particle. NaN if one is too rare to have a vector.
pub(super) fn lemma_cosine(texts: Both<&Text>, at: Both<usize>, lexicon: &Lexicon) -> f32 {
    let vectors = Both::each(|side| lexicon.vector(texts[side].full_entry(at[side], lexicon)));
    if vectors.a.scale * vectors.b.scale > 0.0 { vectors.a.dot(vectors.b) } else { f32::NAN }
}

/// Whether two words are listed as opposites, or one is the other with a negative prefix.
pub(super) fn are_opposed(texts: Both<&Text>, at: Both<usize>, lexicon: &Lexicon) -> bool {
    let lemmas = Both::each(|side| &texts[side].words[at[side]].lemma);
    let denies = |side: Which| {
        let prefix = lemmas[side].strip_suffix(lemmas[side.other()].as_str());
        matches!(prefix, Some("un" | "in" | "im" | "il" | "ir" | "dis" | "non" | "non-" | "ex-" | "anti-"))
    };
    let is_listed = |side: Which| {
        OPPOSITES.iter().any(|[one, other]| among(lemmas[side], one) && among(lemmas[side.other()], other))
    };
    sides().any(|side| denies(side) || is_listed(side))
        || lexicon.opposed(texts.a.full_entry(at.a, lexicon), texts.b.full_entry(at.b, lexicon))
}

/// Whether one noun names a person, and another of the same stem something else: a senator is not the Senate.
pub(super) fn is_person_and_other(texts: Both<&Text>, at: Both<usize>, lexicon: &Lexicon) -> bool {
    let words = Both::each(|side| &texts[side].words[at[side]]);
    let files = Both::each(|side| lexicon.file(texts[side].terms[at[side]].entry, WordClass::Noun));
    words.iter().all(|word| matches!(word.pos, Pos::Noun | Pos::Propn) && word.relation != "compound")
        && files.a.zip(files.b).is_some_and(|(x, y)| (x == file::PERSON) != (y == file::PERSON))
        && spelling(&words.a.lemma, &words.b.lemma) >= ONE_STEM
}

/// Whether two words are unlike names of single people, and no other word of their names is shared.
pub(super) fn are_other_people(texts: Both<&Text>, at: Both<usize>) -> bool {
    let people = Both::each(|side| {
        let is_name = texts[side].words[at[side]].pos == Pos::Propn;
        texts[side].entities.of(at[side]).filter(|entity| is_name && entity.is_person)
    });
    people.a.zip(people.b).is_some_and(|(one, other)| one.name_overlap(other) == 0.0)
        && strsim::normalized_levenshtein(texts.a.form(at.a), texts.b.form(at.b)) < ONE_NAME
}

features! {
    pub(super) const FEATURES;
    fn kinship_features(texts: Both<&Text>, at: Both<usize>, lexicon: &Lexicon) {
        let words = Both::each(|side| &texts[side].words[at[side]]);
        let terms = Both::each(|side| texts[side].terms[at[side]]);
        let entries = Both::each(|side| texts[side].full_entry(at[side], lexicon));
        let classes = words.map(|word| word.pos.class().unwrap_or(WordClass::Adjective));
        let senses = Both::each(|side| lexicon.senses(entries[side], classes[side]));
        let synsets = Both::each(|side| lexicon.synsets(entries[side], classes[side]));
        let files = Both::each(|side| lexicon.file(entries[side], classes[side]));
        let count = |test: &dyn Fn(&Word) -> bool| words.iter().filter(|word| test(word)).count() as f32;
        let count_files = |wanted: &[u8]| files.iter().flatten().filter(|own| wanted.contains(own)).count() as f32;
        let is_kind = |side: Which| lexicon.is_kind_of(entries[side], entries[side.other()], classes[side]);
        // The place of the commonest shared sense among each word's senses.
        let ranks = Both::each(|side| synsets[side].iter().position(|synset| synsets[side.other()].contains(synset)));
        let forms = Both::each(|side| texts[side].form(at[side]).to_lowercase());
        let (lemmas, meaning) = (lemma_cosine(texts, at, lexicon), texts.a.meaning(at.a).dot(texts.b.meaning(at.b)));
        [
            "word_lemmas" => lemmas,
            "word_meaning" => meaning,
            "word_mean" => if lemmas.is_nan() { meaning - 0.1 } else { (lemmas + meaning) / 2.0 },
            "word_synonyms" => lexicon.synonyms(entries.a, entries.b),
            "word_sense_rank" => ranks.a.zip(ranks.b).map_or(30.0, |(x, y)| (x + y) as f32),
            "word_closeness" => senses.a.closeness(&senses.b),
            "word_lin" => senses.a.wordnet(&senses.b),
            "word_verbnet" => senses.a.verbnet(&senses.b),
            "word_derived" => lexicon.derived(terms.a.entry, terms.b.entry),
            "word_spelling" => spelling(&words.a.lemma, &words.b.lemma),
            "word_edits" => strsim::normalized_levenshtein(&forms.a, &forms.b) as f32,
            "word_a_is_kind" => is_kind(Which::A),
            "word_b_is_kind" => is_kind(Which::B),
            "word_rarer_a" => terms.a.idf - terms.b.idf,
            "word_rarity" => terms.a.idf.min(terms.b.idf).floor(),
            "word_senses_a" => (synsets.a.len() as f32).ln_1p() - (synsets.b.len() as f32).ln_1p(),
            "word_same_file" => files.a.zip(files.b).map_or(f32::NAN, |(x, y)| f32::from(x == y)),
            "word_tangibles" => count_files(&file::TANGIBLE),
            "word_persons" => count_files(&[file::PERSON]),
            "word_groups" => count_files(&[file::GROUP]),
            "word_known" => u8::from(terms.a.entry.is_known()) + u8::from(terms.b.entry.is_known()),
            "word_same_pos" => words.a.pos == words.b.pos,
            "word_same_kind" => words.a.kind == words.b.kind,
            "word_names" => count(&|word| word.pos == Pos::Propn),
            "word_name_a" => f32::from(words.a.pos == Pos::Propn) - f32::from(words.b.pos == Pos::Propn),
            "word_capitals" => sides().filter(|&side| texts[side].form(at[side]).starts_with(char::is_uppercase)).count() as f32,
            "word_nouns" => count(&|word| word.pos == Pos::Noun),
            "word_verbs" => count(&|word| word.pos == Pos::Verb),
            "word_adjectives" => count(&|word| word.pos == Pos::Adj),
            "word_adverbs" => count(&|word| word.pos == Pos::Adv),
            "word_numbers" => count(&|word| word.pos == Pos::Num || word.lemma.contains(char::is_numeric)),
            "word_times" => count(&|word| word.kind == Kind::Time && word.pos.is_nominal()),
            "word_of_time" => sides().filter(|&side| words[side].head.is_some_and(|head| texts[side].words[head].kind == Kind::Time)).count() as f32,
            "word_humans" => count(&|word| word.kind == Kind::Human && word.pos.is_nominal()),
            "word_modifiers" => count(&|word| matches!(word.base_relation(), "amod" | "compound")),
            "word_eventive" => words.a.eventive.min(words.b.eventive),
        ]
    }
}
