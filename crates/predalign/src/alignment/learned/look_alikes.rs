//! Like events with other participants. ECB+ has too few such pairs for the trees to learn to keep them apart.

use crate::alignment::edges::Edge;
use crate::alignment::participants::likeness;
use crate::analysis::Pos;
use crate::annotation::Text;
use crate::lexicon::{Lexicon, WordClass, file};
use crate::records::{Both, Which, sides};
use crate::text::WordSet;

/// These can stand for any event, though WordNet does not put earthquakes or floods under them.
static GENERAL: WordSet =
    WordSet::new("accident calamity catastrophe crisis disaster emergency event incident phenomenon tragedy");
/// Two lemmas with closer vectors may be two words for one thing, as "typhoon" and "hurricane" are.
const CLOSE: f32 = 0.62;
/// Two words that are less alike seldom name one participant.
const UNLIKE: f32 = 0.3;

/// Whether one verb is said of people with different names.
/// Two verbs may number their roles differently, so they count only if one of them has a far better partner.
pub(super) fn is_of_other_people(texts: Both<&Text>, edge: &Edge, has_better: bool) -> bool {
    let frames = Both::new(texts.a.predicate(edge.a), texts.b.predicate(edge.b));
    let person = |side: Which, role: &str| {
        let argument = frames[side].argument(role).filter(|argument| !argument.is_inherited)?;
        let (text, head) = (texts[side], argument.head);
        let is_one_name = text.words[head].pos == Pos::Propn && text.child(head, "conj").is_none();
        let entity = text.entities.of(head).filter(|entity| entity.is_person && is_one_name)?;
        Some((entity, text.short_phrase(head).map(move |at| text.form(at))))
    };
    let differs = |role| {
        person(Which::A, role).zip(person(Which::B, role)).is_some_and(|((one, mut ours), (other, theirs))| {
            let is_respelled = ours.any(|x| theirs.clone().any(|y| strsim::normalized_levenshtein(x, y) >= 0.6));
            one.name_overlap(other) == 0.0 && !one.shares_noun(other) && !is_respelled
        })
    };
    frames.iter().all(|frame| frame.sense.is_some())
        && (has_better || frames.a.sense == frames.b.sense)
        && ["ARG0", "ARG1"].into_iter().any(differs)
}

/// Whether one verb has two senses, and is said of unlike things. The senses alone are too often mistaken.
pub(super) fn is_in_other_sense(texts: Both<&Text>, edge: &Edge) -> bool {
    let frames = Both::each(|side| texts[side].predicate(edge[side]));
    let words = Both::each(|side| &texts[side].words[frames[side].word]);
    // In "the fees that she paid", the relative pronoun stands for the noun above its clause.
    let patient = |side: Which| match frames[side].argument("ARG1") {
        Some(argument) => Some(argument.head),
        None => frames[side].argument("R-ARG1").and(words[side].head),
    };
    // A pronoun may stand for anything.
    let patients = Both::each(|side| patient(side).filter(|&head| texts[side].words[head].pos != Pos::Pron));
    words.iter().all(|word| word.pos == Pos::Verb)
        && words.a.lemma_key == words.b.lemma_key
        && frames.a.roleset().zip(frames.b.roleset()).is_some_and(|(a, b)| a != b)
        && patients.a.zip(patients.b).is_some_and(|(a, b)| likeness(texts, Both::new(a, b)) < UNLIKE)
}

/// Whether one noun names a force of nature and the other an event of another kind: a quake, and a flood or a fire.
fn are_other_kinds(texts: Both<&Text>, words: Both<usize>, lexicon: &Lexicon) -> bool {
    let entries @ Both { a, b } = Both::each(|side| texts[side].terms[words[side]].entry);
    let files = entries.map(|entry| lexicon.file(entry, WordClass::Noun));
    let is_specific = |side: Which| {
        let word = &texts[side].words[words[side]];
        word.pos == Pos::Noun
            && matches!(files[side], Some(file::EVENT | file::PHENOMENON))
            && texts[side].predicate_at(words[side]).is_some()
            && !GENERAL.has(&word.lemma)
            && !lexicon.is_kind_of(entries[side], entries[side.other()], WordClass::Noun)
    };
    files.contains(&Some(file::PHENOMENON))
        && sides().all(is_specific)
        && !lexicon.synonyms(a, b)
        && lexicon.vector(a).dot(lexicon.vector(b)) < CLOSE
}

/// Whether two predicates are events of such different kinds, or are brought about by them.
pub(super) fn is_of_other_causes(texts: Both<&Text>, edge: &Edge, lexicon: &Lexicon) -> bool {
    let frames = Both::each(|side| texts[side].predicate(edge[side]));
    let agents = frames.map(|frame| frame.argument("ARG0").map(|argument| argument.head));
    are_other_kinds(texts, frames.map(|frame| frame.word), lexicon)
        || agents.a.zip(agents.b).is_some_and(|(a, b)| are_other_kinds(texts, Both::new(a, b), lexicon))
}
