//! Whether two phrases that fill one role cannot be one participant or place.

use crate::alignment::{likeness, spelling};
use crate::analysis::{Argument, Kind, Pos};
use crate::annotation::Text;
use crate::lexicon::{Entry, Lexicon, WordClass};
use crate::records::ConflictKind;

/// Below this likeness, two phrases may well name two participants.
const UNLIKE: f32 = 0.45;

/// An argument from each text.
pub(super) struct Rivals<'a> {
    pub texts: [&'a Text; 2],
    pub arguments: [&'a Argument; 2],
    /// The words that are compared: the arguments' heads, the names that those stand for, or their possessors.
    pub heads: [usize; 2],
    pub lexicon: &'a Lexicon,
}

/// The first word of a name, with its other words joined to it if the lexicon knows that place.
fn place_entry(text: &Text, head: usize, lexicon: &Lexicon) -> Entry {
    let words: Vec<_> = text
        .short_phrase(head)
        .filter(|&at| text.entities.id(at) == text.entities.id(head))
        .map(|at| text.words[at].lemma.to_lowercase())
        .collect();
    lexicon.entry(&words.join("_"))
}

impl Rivals<'_> {
    /// What kind of difference they make, if they surely differ.
    pub fn clash(&self, is_extract: bool) -> Option<ConflictKind> {
        let is_moved = || is_extract && self.is_other_venue();
        self.different_names()
            .or_else(|| self.told_apart(is_extract))
            .or_else(|| is_moved().then_some(ConflictKind::Place))
    }

    /// Whether an extract puts an event at a named place from another sentence. One preposition suggests one rank.
    fn is_other_venue(&self) -> bool {
        let (texts, heads) = (self.texts, self.heads);
        let markers = [0, 1].map(|side| texts[side].case_of(heads[side]));
        self.arguments[0].role == "ARGM-LOC"
            && markers == [Some("at"); 2]
            && (0..2).all(|side| texts[side].words[heads[side]].pos == Pos::Propn)
            && self.is_imported()
    }

    /// Whether one text itself treats two phrases as different things: it has both, and never as one entity.
    fn told_apart(&self, is_extract: bool) -> Option<ConflictKind> {
        let (texts, arguments, heads) = (self.texts, self.arguments, self.heads);
        let (words, entries) = (
            [0, 1].map(|side| &texts[side].words[heads[side]]),
            [0, 1].map(|side| texts[side].terms[heads[side]].entry),
        );
        let has_both = |side: usize| {
            let (text, wanted) = (texts[side], texts[1 - side].terms[heads[1 - side]].key);
            let uses = || text.uses(wanted).iter().copied();
            uses().next().is_some()
                && uses().all(|at| {
                    text.entities.id(at) != text.entities.id(heads[side]) && !arguments[side].words.contains(&at)
                })
        };
        // "The mayor" may be anyone whom a text names.
        let may_describe = words[0].pos != words[1].pos && words.iter().all(|word| word.kind == Kind::Human);
        let are_nouns = words.iter().all(|word| word.pos == Pos::Noun);
        let [ours, theirs] = [0, 1].map(|side| texts[side].bag(texts[side].short_phrase(heads[side])));
        let is_related = self.lexicon.synonyms(entries[0], entries[1])
            || are_nouns
                && (ours.shared(&theirs) > 0.0
                    || self.lexicon.vector(entries[0]).dot(self.lexicon.vector(entries[1])) >= UNLIKE)
            || [[0, 1], [1, 0]].iter().any(|&[i, j]| self.lexicon.is_kind_of(entries[i], entries[j], WordClass::Noun));
        let are_things = words.iter().all(|word| matches!(word.pos, Pos::Noun | Pos::Propn) && word.kind != Kind::Time)
            && words.iter().any(|word| word.kind != Kind::Place);
        // "On suspicion of theft" and "for stealing" fill one role from two angles.
        let markers =
            [0, 1].map(|side| texts[side].child(heads[side], "case").map(|case| texts[side].words[case].lemma_key));
        let is_apart = arguments[0].is_core()
            && (is_extract || markers[0].zip(markers[1]).is_none_or(|(ours, theirs)| ours == theirs))
            && are_things
            && !may_describe
            && !is_related
            && (likeness(texts.into(), heads.into()) < UNLIKE && (has_both(0) || has_both(1))
                || is_extract && self.is_imported());
        is_apart.then_some(ConflictKind::Participant)
    }

    /// Whether the shorter text's participant is from another sentence of the longer one, where it is someone else.
    pub fn is_imported(&self) -> bool {
        let short = usize::from(self.texts[1].words.len() < self.texts[0].words.len());
        let (source, head) = (self.texts[1 - short], self.heads[1 - short]);
        let wanted = self.texts[short].terms[self.heads[short]].key;
        let mut uses = source.uses(wanted).iter().copied().peekable();
        uses.peek().is_some()
            && uses.all(|at| {
                source.words[at].sentence != source.words[head].sentence
                    && source.entities.id(at) != source.entities.id(head)
            })
    }

    /// Whether two phrases are names that cannot be of one person or place.
    fn different_names(&self) -> Option<ConflictKind> {
        let (texts, arguments, heads) = (self.texts, self.arguments, self.heads);
        let words = [0, 1].map(|side| &texts[side].words[heads[side]]);
        let entities = [texts[0].entities.of(heads[0])?, texts[1].entities.of(heads[1])?];
        let names = |side: usize| {
            let is_head = heads[side] == arguments[side].head;
            let own = if is_head { arguments[side].words.clone() } else { texts[side].short_phrase(heads[side]) };
            own.chain(texts[side].short_phrase(entities[side].fullest)).filter(move |&at| {
                texts[side]
                    .entities
                    .of(at)
                    .is_some_and(|entity| entity.names.contains(&texts[side].words[at].lemma_key))
            })
        };
        let resembles = names(0).any(|x| {
            names(1).any(|y| {
                let [one, other] = [texts[0].form(x), texts[1].form(y)];
                spelling(one, other) >= 0.5
                    || one.starts_with(other)
                    || other.starts_with(one)
                    || self.lexicon.synonyms(texts[0].terms[x].entry, texts[1].terms[y].entry)
            })
        });
        let has_company = (0..2).any(|side| texts[side].child(heads[side], "conj").is_some());
        if resembles || has_company || words.iter().any(|word| word.pos != Pos::Propn || word.kind == Kind::Time) {
            return None;
        }
        if arguments[0].role == "ARGM-LOC" || words.iter().all(|word| word.kind == Kind::Place) {
            // A place that the lexicon lacks may lie inside the other, so both must be known and of one rank.
            let [ours, theirs] = [0, 1].map(|side| place_entry(texts[side], heads[side], self.lexicon));
            let is = |entry, rank: &str| self.lexicon.is_kind_of(entry, self.lexicon.entry(rank), WordClass::Noun);
            let is_inside = self.lexicon.is_inside(ours, theirs)
                || self.lexicon.is_inside(theirs, ours)
                || self.lexicon.synonyms(ours, theirs);
            let has_one_rank =
                ["municipality", "country", "province"].iter().any(|rank| is(ours, rank) && is(theirs, rank));
            return (has_one_rank && !is_inside).then_some(ConflictKind::Place);
        }
        // An office can stand for its holder, so a person and an organisation do not clash.
        let is_acronym = |side: usize| !texts[side].form(heads[side]).contains(char::is_lowercase);
        (arguments[0].is_core()
            && entities[0].is_person == entities[1].is_person
            && words[0].kind == words[1].kind
            && is_acronym(0) == is_acronym(1))
        .then_some(ConflictKind::Participant)
    }
}
