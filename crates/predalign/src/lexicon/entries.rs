//! The lexicon's entries: each lemma's senses, relatives and vector.

use predalign_nn::{Array, Lists, Strings, Vector, VectorTable};
use serde::Deserialize;

use super::rolesets::Rolesets;
use crate::error::Result;
use crate::models::{File, ModelFolder};

/// WordNet's parts of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum WordClass {
    Noun,
    Verb,
    Adjective,
}

/// A lemma's place in the lexicon. An unknown lemma has an entry too, with nothing in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Entry(u32);

impl Entry {
    pub const UNKNOWN: Self = Self(u32::MAX);

    pub fn is_known(self) -> bool {
        self != Self::UNKNOWN
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Some of WordNet's lexicographer files.
pub(crate) mod file {
    pub const COMMUNICATION_VERB: u8 = 32;
    pub const EVENT: u8 = 11;
    pub const GROUP: u8 = 14;
    pub const PERSON: u8 = 18;
    pub const PHENOMENON: u8 = 19;
    /// Animals, artefacts, body parts, food, groups, places, objects, people, plants and substances.
    pub const CONCRETE: [u8; 10] = [5, 6, 8, 13, 14, 15, 17, 18, 20, 27];
    /// Those that can be held or touched: all but groups and places.
    pub const TANGIBLE: [u8; 8] = [5, 6, 8, 13, 17, 18, 20, 27];
}

#[derive(Deserialize)]
struct Settings {
    first_verb: u32,
    first_adjective: u32,
}

pub(crate) struct Lexicon {
    settings: Settings,
    lemmas: Strings,
    pub(super) senses: Lists<u32>,
    verb: Array<u32>,
    event_share: Array<u8>,
    pub(super) classes: Lists<u32>,
    pub(super) class_parent: Array<u32>,
    derived: Lists<u32>,
    antonyms: Lists<u32>,
    pub(super) information: Array<f32>,
    files: Array<u8>,
    pub(super) hypernyms: Lists<u32>,
    pub(super) near: Lists<u32>,
    wholes: Lists<u32>,
    pub(super) irregular_forms: Strings,
    pub(super) irregular_lemmas: Strings,
    vector: Array<u32>,
    vectors: VectorTable,
    pub rolesets: Rolesets,
}

impl Lexicon {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Lexicon)?;
        Ok(Self {
            settings: store.settings()?,
            lemmas: store.strings("lemmas")?,
            senses: store.lists("senses")?,
            verb: store.array("verb")?,
            event_share: store.array("event_share")?,
            classes: store.lists("classes")?,
            class_parent: store.array("class.parent")?,
            derived: store.lists("derived")?,
            antonyms: store.lists("antonyms")?,
            information: store.array("synset.information")?,
            files: store.array("synset.file")?,
            hypernyms: store.lists("synset.hypernyms")?,
            near: store.lists("synset.near")?,
            wholes: store.lists("synset.wholes")?,
            irregular_forms: store.strings("irregular.forms")?,
            irregular_lemmas: store.strings("irregular.lemmas")?,
            vector: store.array("vector")?,
            vectors: VectorTable::load(&store, "vectors")?,
            rolesets: Rolesets::load(&store)?,
        })
    }

    /// The entry of a lower-case lemma. The words of a phrase are joined by `_`.
    pub fn entry(&self, lemma: &str) -> Entry {
        self.lemmas.find(lemma).map_or(Entry::UNKNOWN, |at| Entry(at as u32))
    }

    pub(super) fn class_of(&self, synset: u32) -> WordClass {
        if synset < self.settings.first_verb {
            WordClass::Noun
        } else if synset < self.settings.first_adjective {
            WordClass::Verb
        } else {
            WordClass::Adjective
        }
    }

    /// A lemma's synsets in one part of speech, the commonest first.
    pub fn synsets(&self, entry: Entry, class: WordClass) -> &[u32] {
        let all = self.senses.get(entry.index());
        let start = all.iter().take_while(|&&synset| self.class_of(synset) < class).count();
        let count = all[start..].iter().take_while(|&&synset| self.class_of(synset) == class).count();
        &all[start..start + count]
    }

    /// The lexicographer file of a lemma's commonest sense.
    pub fn file(&self, entry: Entry, class: WordClass) -> Option<u8> {
        self.files.get(*self.synsets(entry, class).first()? as usize).copied()
    }

    /// The verb that NomBank derives a noun from.
    pub fn verb_of(&self, noun: Entry) -> Entry {
        self.verb.get(noun.index()).map_or(Entry::UNKNOWN, |&verb| Entry(verb))
    }

    /// The share of a noun's uses that name an act or event.
    pub fn event_share(&self, noun: Entry) -> f32 {
        self.event_share.get(noun.index()).map_or(0.0, |&share| f32::from(share) / 255.0)
    }

    /// Whether two lemmas share a synset.
    pub fn synonyms(&self, a: Entry, b: Entry) -> bool {
        let others = self.senses.get(b.index());
        self.senses.get(a.index()).iter().any(|synset| others.contains(synset))
    }

    /// Whether one lemma is derived from the other, or both are aliases of one roleset.
    pub fn derived(&self, a: Entry, b: Entry) -> bool {
        self.derived.get(a.index()).contains(&b.0)
    }

    pub fn antonyms(&self, a: Entry, b: Entry) -> bool {
        self.antonyms.get(a.index()).contains(&b.0)
    }

    /// Whether two lemmas are antonyms, or one is the antonym of a word that means the other: "rise" and "drop".
    pub fn opposed(&self, a: Entry, b: Entry) -> bool {
        let commonest = |entry| {
            [WordClass::Noun, WordClass::Verb, WordClass::Adjective]
                .into_iter()
                .flat_map(move |class| self.synsets(entry, class).iter().take(2))
        };
        let means = |one: Entry, other: Entry| {
            let senses = self.senses.get(one.index());
            one == other
                || commonest(other).any(|synset| {
                    senses.contains(synset)
                        || self.class_of(*synset) == WordClass::Adjective
                            && self.near.get(*synset as usize).iter().any(|near| senses.contains(near))
                })
        };
        let is_against =
            |one: Entry, other| self.antonyms.get(one.index()).iter().any(|&antonym| means(Entry(antonym), other));
        self.antonyms(a, b) || !self.synonyms(a, b) && (is_against(a, b) || is_against(b, a))
    }

    /// Whether one of the commoner senses of `general` is above one of `specific`'s, within a few steps.
    pub fn is_kind_of(&self, specific: Entry, general: Entry, class: WordClass) -> bool {
        let commoner = |entry| &self.synsets(entry, class)[..self.synsets(entry, class).len().min(3)];
        commoner(specific).iter().any(|&synset| reaches(&self.hypernyms, synset, commoner(general), 4))
    }

    /// Whether WordNet puts one place inside another.
    pub fn is_inside(&self, part: Entry, whole: Entry) -> bool {
        let wholes = self.synsets(whole, WordClass::Noun);
        self.synsets(part, WordClass::Noun).iter().any(|&synset| reaches(&self.wholes, synset, wholes, 4))
    }

    /// A lemma's vector, which is zero for a rare lemma.
    pub fn vector(&self, entry: Entry) -> Vector<'_> {
        self.vectors.get(self.vector.get(entry.index()).map_or(usize::MAX, |&row| row as usize))
    }

    pub fn vector_width(&self) -> usize {
        self.vectors.width
    }
}

fn reaches(links: &Lists<u32>, from: u32, targets: &[u32], steps: usize) -> bool {
    steps > 0
        && links
            .get(from as usize)
            .iter()
            .any(|&next| targets.contains(&next) || reaches(links, next, targets, steps - 1))
}

#[cfg(test)]
pub(crate) fn built_in() -> Lexicon {
    Lexicon::load(&ModelFolder::default()).unwrap()
}
