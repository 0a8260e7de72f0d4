//! The chains so far, and which of them a mention may join. There are only so many candidates for each, so the time
//! is in proportion to the text.

use rustc_hash::FxHashMap;

use super::mentions::{Form, HE_OR_SHE, Mention};
use super::speakers::Speakers;
use crate::analysis::Key;
use crate::annotation::entities::Entity;

/// A mention's candidates are the chains that were mentioned last, the last of those with a name or several mentions,
/// and for each of its words the last that have that word.
const RECENT: usize = 18;
const PROMINENT: usize = 12;
const BY_WORD: usize = 4;
/// A chain is compared by so many of its latest mentions.
const COMPARED: usize = 4;

/// Its mentions are indexes into the list of all mentions.
pub(super) struct Chain {
    pub entity: Entity,
    pub first: usize,
    pub fullest: usize,
    /// Its latest mentions, and the latest that are not pronouns. The last is the latest.
    pub latest: Vec<usize>,
    pub phrases: Vec<usize>,
    /// A bit for each person of pronoun that has stood for it.
    pub persons: u8,
    pub subjects: usize,
    /// Where it was last the subject of a verb of saying.
    pub spoke: Option<usize>,
}

#[derive(Default)]
pub(super) struct Chains {
    pub all: Vec<Chain>,
    /// The chain of each mention that is resolved.
    pub of_mention: Vec<u32>,
    /// For each word, the resolved mention that it belongs to.
    pub of_word: Vec<Option<u32>>,
    pub by_word: FxHashMap<Key, Vec<u32>>,
    /// The chain of whoever spoke last.
    pub speaker: Option<u32>,
    recent: Vec<u32>,
    prominent: Vec<u32>,
}

/// Makes an item the last of a list that keeps only so many.
fn renew<T: PartialEq>(list: &mut Vec<T>, item: T, most: usize) {
    list.retain(|other| *other != item);
    list.push(item);
    list.drain(..list.len().saturating_sub(most));
}

impl Chains {
    pub fn new(words: usize) -> Self {
        Self { of_word: vec![None; words], ..Self::default() }
    }

    pub fn at_word(&self, word: usize) -> Option<u32> {
        self.of_word[word].map(|mention| self.of_mention[mention as usize])
    }

    /// The most recent come first. A chain that has been "he" or "she", or has a person's name, is no candidate for
    /// "they" or "the company", and a coordination joins only a plural.
    pub fn candidates(&self, mention: &Mention, speakers: &Speakers) -> Vec<u32> {
        let mut found: Vec<u32> = self.recent.iter().rev().copied().collect();
        let called = mention.keys().filter_map(|key| self.by_word.get(&key));
        let by_word = called.flat_map(|chains| chains.iter().rev().take(BY_WORD).copied());
        let speaker = speakers.of(mention.head).and_then(|who| self.at_word(who));
        for chain in self.prominent.iter().rev().copied().chain(by_word).chain(speaker).chain(self.speaker) {
            if !found.contains(&chain) {
                found.push(chain);
            }
        }
        found.retain(|&chain| {
            let Chain { entity, persons, .. } = &self.all[chain as usize];
            let is_someone =
                persons & HE_OR_SHE != 0 || entity.is_person && !entity.is_plural && entity.names.len() > 1;
            !(mention.is_no_one && is_someone) && (mention.form != Form::Coordination || entity.is_plural)
        });
        found
    }

    /// Adds the next mention to a chain, or else starts one with it.
    pub fn add(&mut self, mentions: &[Mention], joined: Option<u32>, speakers: &Speakers) {
        let (at, id) = (self.of_mention.len(), joined.unwrap_or(self.all.len() as u32));
        let mention = &mentions[at];
        match self.all.get_mut(id as usize) {
            Some(chain) => {
                let is_fullest = mention.fullness() > mentions[chain.fullest].fullness();
                chain.entity.absorb(&mention.own, is_fullest);
                chain.fullest = if is_fullest { at } else { chain.fullest };
            }
            None => self.all.push(Chain {
                entity: mention.own.clone(),
                first: at,
                fullest: at,
                latest: Vec::new(),
                phrases: Vec::new(),
                persons: 0,
                subjects: 0,
                spoke: None,
            }),
        }
        self.of_mention.push(id);
        for word in mention.run.clone() {
            // A name may run over the head of another mention, which keeps its own word.
            if word == mention.head || self.of_word[word].is_none() {
                self.of_word[word] = Some(at as u32);
            }
        }
        for key in mention.keys() {
            renew(self.by_word.entry(key).or_default(), id, 2 * BY_WORD);
        }
        if mention.form > Form::Pronoun {
            return;
        }
        let chain = &mut self.all[id as usize];
        renew(&mut chain.latest, at, COMPARED);
        if !mention.is_pronoun() {
            renew(&mut chain.phrases, at, COMPARED);
        }
        chain.persons |= mention.person.map_or(0, |person| 1 << person);
        chain.subjects += usize::from(mention.is_subject);
        if speakers.speaks[mention.head] {
            (chain.spoke, self.speaker) = (Some(mention.head), Some(id));
        }
        renew(&mut self.recent, id, RECENT);
        if joined.is_some() || mention.form == Form::Name {
            renew(&mut self.prominent, id, PROMINENT);
        }
    }
}
