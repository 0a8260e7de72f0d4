//! How two phrases stand to each other, given which of their words align.

use super::Runs;
use crate::alignment::Edge;
use crate::alignment::participants::spelling;
use crate::analysis::Pos;
use crate::differences::is_negator;
use crate::discourse::Text;
use crate::lexicon::{Lexicon, WordClass};
use crate::records::Relation;
use crate::text::{FUNCTION_WORDS, among};

/// Aligned words whose lemmas' vectors are less alike than this fill one slot, but are not the same thing.
const LEAST_LEMMA_COSINE: f32 = 0.2;

/// Whether a word needs a counterpart for its phrase to be covered.
pub(super) fn carries_meaning(text: &Text, at: usize) -> bool {
    text.words[at].pos != Pos::Punct
        && !FUNCTION_WORDS.has(text.form(at))
        && text.form(at).contains(char::is_alphanumeric)
}

/// The verb of "took a walk", if this is its noun.
pub(super) fn support_verb(text: &Text, noun: usize) -> Option<usize> {
    let verb = text.words[noun].head.filter(|_| text.words[noun].relation == "obj" && text.frame_at(noun).is_some())?;
    let is_light = text.frame_at(verb)?.sense.as_ref().is_some_and(|sense| sense.ends_with(".LV"));
    (is_light || among(&text.words[verb].lemma, "make take give do have conduct hold issue")).then_some(verb)
}

/// What two aligned words are to each other.
pub(super) fn of_words([a, b]: [&Text; 2], x: usize, y: usize, lexicon: &Lexicon) -> Relation {
    let (words, terms) = ([&a.words[x], &b.words[y]], [a.terms[x], b.terms[y]]);
    let entries = [a.full_entry(x, lexicon), b.full_entry(y, lexicon)];
    if terms[0].key == terms[1].key {
        return Relation::Paraphrase;
    }
    let is_same_word = lexicon.synonyms(entries[0], entries[1])
        || lexicon.derived(terms[0].entry, terms[1].entry)
        || spelling(&words[0].lemma, &words[1].lemma) >= 0.75;
    let is_number = [(a, x), (b, y)]
        .iter()
        .any(|(text, at)| text.words[*at].pos == Pos::Num || text.form(*at).contains(char::is_numeric));
    let is_negative = |one: &str, other: &str| {
        ["un", "in", "im", "il", "ir", "dis", "non", "non-"]
            .iter()
            .any(|prefix| one.strip_prefix(prefix) == Some(other))
    };
    let is_opposite = lexicon.opposed(entries[0], entries[1])
        || is_negative(&words[0].lemma, &words[1].lemma)
        || is_negative(&words[1].lemma, &words[0].lemma);
    let vectors = entries.map(|entry| lexicon.vector(entry));
    let cosine = vectors[0].dot(vectors[1]);
    let is_kind = |[one, other]: [usize; 2]| {
        words.iter().all(|word| word.pos == Pos::Noun)
            && cosine < 0.55
            && lexicon.is_kind_of(entries[one], entries[other], WordClass::Noun)
    };
    if is_number || is_opposite {
        Relation::Related
    } else if is_same_word {
        Relation::Paraphrase
    } else if words.iter().all(|word| word.pos == Pos::Propn)
        || cosine < LEAST_LEMMA_COSINE
        || words.iter().any(|word| word.pos == Pos::Propn) && cosine < 0.6
    {
        Relation::Related
    } else if is_kind([0, 1]) {
        Relation::Containment
    } else if is_kind([1, 0]) {
        Relation::BackwardsContainment
    } else {
        Relation::Paraphrase
    }
}

/// One aligned pair of words.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub edge: Edge,
    pub relation: Relation,
}

/// The relation of two phrases, and the product of the probabilities of the alignments that it rests on.
pub(super) fn of_phrases(texts: [&Text; 2], runs: &Runs, ties: &[Tie]) -> (Relation, f32) {
    let inside = || ties.iter().filter(|tie| runs[0].contains(&tie.edge.a) && runs[1].contains(&tie.edge.b));
    let is_tied = |side: usize, at: usize| inside().any(|tie| [tie.edge.a, tie.edge.b][side] == at);
    let says_more = |side: usize, relation: Relation| {
        let (text, other) = (texts[side], texts[1 - side]);
        let says_it = |at: usize| carries_meaning(text, at) && !is_tied(side, at) && !is_negator(text, at);
        let has_pronoun = |text: &Text, run: &std::ops::Range<usize>| {
            run.clone().any(|at| text.words[at].pos == Pos::Pron && text.words[at].base_relation() == "nsubj")
        };
        let has_subject = runs[1 - side].clone().any(|at| {
            matches!(other.words[at].base_relation(), "nsubj" | "nmod") || other.words[at].relation == "obl:agent"
        });
        runs[side].clone().any(says_it)
            || inside().any(|tie| tie.relation == relation)
            || has_pronoun(text, &runs[side]) && !has_subject
    };
    let negations = [0, 1].map(|side| runs[side].clone().filter(|&at| is_negator(texts[side], at)).count() % 2);
    let is_hedged = [0, 1].map(|side| {
        runs[side].clone().any(|at| {
            texts[side].words[at].tag == "MD" && among(texts[side].form(at), "may might could can should must")
        })
    });
    let differs = negations[0] != negations[1]
        || is_hedged[0] != is_hedged[1]
        || inside().any(|tie| tie.relation == Relation::Related);
    let relation = match [says_more(0, Relation::Containment), says_more(1, Relation::BackwardsContainment)] {
        _ if differs => Relation::Related,
        [false, false] => Relation::Paraphrase,
        [true, false] => Relation::Containment,
        [false, true] => Relation::BackwardsContainment,
        [true, true] => Relation::Related,
    };
    (
        relation,
        inside()
            .filter(|tie| carries_meaning(texts[0], tie.edge.a) || carries_meaning(texts[1], tie.edge.b))
            .map(|tie| tie.edge.score)
            .product(),
    )
}
