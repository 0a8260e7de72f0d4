//! How two phrases stand to each other, given which of their words align.

use super::Runs;
use crate::alignment::Edge;
use crate::alignment::participants::spelling;
use crate::analysis::{Kind, Pos};
use crate::differences::is_negator;
use crate::discourse::Text;
use crate::lexicon::{Lexicon, WordClass, file};
use crate::records::Relation;
use crate::text::among;

/// Aligned words whose lemmas' vectors are less alike than this fill one slot, but are not the same thing.
/// The second bound is for two adjectives before their nouns, which align by their place alone.
const LEAST_LEMMA_COSINE: [f32; 2] = [0.2, 0.3];
/// That is, unless they are this alike in their contexts. Tuned on mtref-dev.
const LEAST_IN_CONTEXT: f32 = 0.5;
/// From these cosines on, two tangible things that WordNet does not rank are one, and any two other nouns are.
const SAME_THING: f32 = 0.85;
const SAME_NOTION: f32 = 0.35;

/// The verb of "took a walk", if this is its noun.
pub(super) fn support_verb(text: &Text, noun: usize) -> Option<usize> {
    let verb = text.words[noun].head.filter(|_| text.words[noun].relation == "obj" && text.frame_at(noun).is_some())?;
    let is_light = text.frame_at(verb)?.sense.as_ref().is_some_and(|sense| sense.ends_with(".LV"));
    (is_light || among(&text.words[verb].lemma, "make take give do have conduct hold issue")).then_some(verb)
}

/// Whether a word's commonest sense as a noun can be touched. "Person" and "animal" are at the top of WordNet.
fn is_tangible(text: &Text, word: usize, lexicon: &Lexicon) -> bool {
    let own = lexicon.file(text.terms[word].entry, WordClass::Noun);
    own.is_some_and(|own| file::TANGIBLE.contains(&own) || own == file::TOPS)
}

/// What two aligned words are to each other.
pub(super) fn of_words([a, b]: [&Text; 2], x: usize, y: usize, lexicon: &Lexicon) -> Relation {
    let (words, terms) = ([&a.words[x], &b.words[y]], [a.terms[x], b.terms[y]]);
    let entries = [a.full_entry(x, lexicon), b.full_entry(y, lexicon)];
    let is_ordinal_of = |one: &str, other: &str| {
        other.bytes().all(|byte| byte.is_ascii_digit())
            && one.strip_prefix(other).is_some_and(|rest| among(rest, "st nd rd th"))
    };
    if terms[0].key == terms[1].key || is_ordinal_of(a.form(x), b.form(y)) || is_ordinal_of(b.form(y), a.form(x)) {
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
    let is_day = !is_same_word && words.iter().any(|word| word.pos == Pos::Propn && word.kind == Kind::Time);
    let is_other_pronoun = words.iter().all(|word| word.pos == Pos::Pron && word.tag.starts_with("PRP"))
        && [(a, x), (b, y)].iter().filter(|(text, at)| among(text.form(*at), "she her hers herself")).count() == 1;
    if is_number || is_opposite || is_doer || is_tool || is_day || is_other_pronoun {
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

/// One aligned pair of words.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub edge: Edge,
    pub relation: Relation,
}

/// How two phrases stand to each other, if each untied word adds something.
pub(super) struct Judgement {
    pub relation: Relation,
    /// The product of the probabilities of the ties that it rests on.
    pub score: f32,
    /// The untied words on the side that has more; none if the phrases surely differ in meaning.
    pub untied: Option<usize>,
}

pub(super) fn of_phrases(texts: [&Text; 2], runs: &Runs, ties: &[Tie]) -> Judgement {
    let inside = || ties.iter().filter(|tie| runs[0].contains(&tie.edge.a) && runs[1].contains(&tie.edge.b));
    let is_tied = |side: usize, at: usize| inside().any(|tie| [tie.edge.a, tie.edge.b][side] == at);
    let untied = |side: usize| {
        runs[side]
            .clone()
            .filter(move |&at| texts[side].carries_meaning(at) && !is_tied(side, at) && !is_negator(texts[side], at))
    };
    let surely_says_more = [(0, Relation::Containment), (1, Relation::BackwardsContainment)].map(|(side, relation)| {
        let (text, other) = (texts[side], texts[1 - side]);
        let has_pronoun =
            runs[side].clone().any(|at| text.words[at].pos == Pos::Pron && text.words[at].base_relation() == "nsubj");
        let has_subject = runs[1 - side].clone().any(|at| {
            matches!(other.words[at].base_relation(), "nsubj" | "nmod") || other.words[at].relation == "obl:agent"
        });
        untied(side).any(|at| {
            let word = &text.words[at];
            matches!(word.pos, Pos::Num | Pos::Propn)
                || matches!(word.base_relation(), "conj" | "obl" | "nsubj") && word.pos != Pos::Adj
        }) || inside().any(|tie| tie.relation == relation)
            || has_pronoun && !has_subject
    });
    let negations = [0, 1].map(|side| runs[side].clone().filter(|&at| is_negator(texts[side], at)).count() % 2);
    let is_hedged = [0, 1].map(|side| {
        runs[side].clone().any(|at| {
            texts[side].words[at].tag == "MD" && among(texts[side].form(at), "may might could can should must")
        })
    });
    let differs = negations[0] != negations[1]
        || is_hedged[0] != is_hedged[1]
        || inside().any(|tie| tie.relation == Relation::Related);
    let counts = [0, 1].map(|side| untied(side).count());
    let relation = match [0, 1].map(|side| surely_says_more[side] || counts[side] > 0) {
        _ if differs => Relation::Related,
        [false, false] => Relation::Paraphrase,
        [true, false] => Relation::Containment,
        [false, true] => Relation::BackwardsContainment,
        [true, true] => Relation::Related,
    };
    let meaningful =
        inside().filter(|tie| texts[0].carries_meaning(tie.edge.a) || texts[1].carries_meaning(tie.edge.b));
    Judgement {
        relation,
        score: meaningful.map(|tie| tie.edge.score).product(),
        untied: (!differs && surely_says_more == [false; 2]).then(|| counts[0].max(counts[1])),
    }
}
