//! Who is who within one text: the entities that coreference found, and what their mentions say of them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::analysis::Key;

/// An entity keeps only so many words of each kind, so that comparing two stays cheap.
pub(super) const MOST_WORDS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Entity {
    /// The words of its fullest name.
    pub names: Vec<Key>,
    /// The nouns and titles that describe it.
    pub nouns: Vec<Key>,
    /// The head of its fullest mention.
    pub fullest: usize,
    pub is_person: bool,
    pub(super) is_group: bool,
    pub(super) is_firm: bool,
    pub(super) is_plural: bool,
    pub(super) is_female: Option<bool>,
    pub mentions: usize,
}

/// A phrase that names an entity.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Naming {
    pub head: usize,
    pub words: Range<usize>,
}

/// A mention's place in its entity.
pub(super) struct Member {
    pub naming: Naming,
    pub entity: u32,
    /// The entity's fullest mention, unless that is this one or a pronoun.
    pub referent: Option<u32>,
    /// Whether it is a pronoun or a short name, which says little by itself.
    pub has_fuller: bool,
}

#[derive(Default)]
pub(crate) struct Entities {
    pub(super) all: Vec<Entity>,
    pub(super) members: Vec<Member>,
    /// For each word, the member that it heads or is a name of. A coordination goes by its "and".
    pub(super) of_word: Vec<Option<u32>>,
    /// The head word of each mention, in text order.
    pub mentions: Vec<usize>,
    /// The entities that a word names or describes, the latest last.
    pub(super) by_word: FxHashMap<Key, Vec<u32>>,
}

impl Entities {
    fn member(&self, word: usize) -> Option<&Member> {
        self.of_word[word].map(|member| &self.members[member as usize])
    }

    pub fn id(&self, word: usize) -> Option<u32> {
        self.member(word).map(|member| member.entity)
    }

    pub fn of(&self, word: usize) -> Option<&Entity> {
        self.id(word).map(|id| &self.all[id as usize])
    }

    /// The entities that a word names or describes, once for each mention.
    pub fn called(&self, word: Key) -> &[u32] {
        self.by_word.get(&word).map_or(&[], Vec::as_slice)
    }

    fn referent_of(&self, member: &Member) -> Option<&Naming> {
        member.referent.map(|referent| &self.members[referent as usize].naming)
    }

    /// The mention that a pronoun or short name stands for.
    pub fn fuller_naming(&self, word: usize) -> Option<&Naming> {
        self.referent_of(self.member(word).filter(|member| member.has_fuller)?)
    }

    /// The head of that mention.
    pub fn fuller(&self, word: usize) -> Option<usize> {
        self.fuller_naming(word).map(|naming| naming.head)
    }

    /// The fullest mention of what a phrase names, unless it is that mention itself.
    pub fn referent(&self, head: usize, words: &Range<usize>) -> Option<&Naming> {
        // "Ines and Roy" has the head of "Ines", and does not stand for what she does.
        let own = self.member(head)?;
        let later = (own.naming.words.end..words.end).filter_map(|at| self.member(at));
        let mut coordinations = later.filter(|other| other.naming.head == own.naming.head);
        self.referent_of(coordinations.next().unwrap_or(own))
    }

    /// The mentions of each entity that has several. Both are in text order.
    pub fn chains(&self) -> Vec<Vec<&Naming>> {
        let mut chains = vec![Vec::new(); self.all.len()];
        self.members.iter().for_each(|member| chains[member.entity as usize].push(&member.naming));
        chains.retain(|chain| chain.len() > 1);
        chains.iter_mut().for_each(|chain| chain.sort_by_key(|naming| (naming.words.start, naming.head)));
        chains.sort_by_key(|chain| (chain[0].words.start, chain[0].head));
        chains
    }
}

impl Entity {
    /// Takes in what one more mention says.
    pub(super) fn absorb(&mut self, mention: &Entity, is_fullest: bool) {
        if is_fullest {
            (self.names, self.fullest, self.is_plural) = (mention.names.clone(), mention.fullest, mention.is_plural);
        }
        for &noun in &mention.nouns {
            if !self.nouns.contains(&noun) && self.nouns.len() < MOST_WORDS {
                self.nouns.push(noun);
            }
        }
        self.is_person |= mention.is_person && !self.is_group;
        self.is_firm |= mention.is_firm;
        self.is_female = self.is_female.or(mention.is_female);
        self.mentions += 1;
    }

    /// The share of the shorter name that is in the other. NaN unless both have names.
    pub fn name_overlap(&self, other: &Entity) -> f32 {
        self.names.iter().filter(|name| other.names.contains(name)).count() as f32
            / self.names.len().min(other.names.len()) as f32
    }

    pub fn shares_noun(&self, other: &Entity) -> bool {
        self.nouns.iter().any(|noun| other.nouns.contains(noun))
    }

    /// Whether they differ in gender or number.
    pub fn clashes_with(&self, other: &Entity) -> bool {
        self.is_female.zip(other.is_female).is_some_and(|(a, b)| a != b) || self.is_plural != other.is_plural
    }
}
