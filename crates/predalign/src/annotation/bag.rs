//! Sets of words with weights.

use super::terms::Term;
use crate::analysis::Key;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bag {
    /// Sorted by key, each once.
    items: Vec<(Key, f32)>,
    total: f32,
    /// One bit for each key, so that most bags with nothing in common are told apart at once.
    bits: u128,
}

/// How much two bags have in common. Both measures are NaN if a bag is empty.
#[derive(Clone, Copy)]
pub(crate) struct Overlap {
    /// Dice's coefficient.
    pub dice: f32,
    /// The share of the smaller bag that is in the larger.
    pub within: f32,
}

impl FromIterator<(Key, f32)> for Bag {
    fn from_iter<I: IntoIterator<Item = (Key, f32)>>(items: I) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        items.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        items.dedup_by_key(|item| item.0);
        Self {
            total: items.iter().map(|item| item.1).sum(),
            bits: items.iter().fold(0, |bits, item| bits | bit(item.0)),
            items,
        }
    }
}

fn bit(key: Key) -> u128 {
    1 << (key >> 57)
}

impl Bag {
    /// The content words among some words, weighted by their rarity.
    pub(super) fn of(terms: &[Term], words: impl IntoIterator<Item = usize>) -> Self {
        let content = words.into_iter().map(|at| terms[at]).filter(|term| term.is_content);
        content.map(|term| (term.key, term.idf + 0.5)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn total(&self) -> f32 {
        self.total
    }

    pub fn items(&self) -> &[(Key, f32)] {
        &self.items
    }

    fn weight(&self, key: Key) -> Option<f32> {
        if self.bits & bit(key) == 0 {
            return None;
        }
        self.items.binary_search_by_key(&key, |item| item.0).ok().map(|at| self.items[at].1)
    }

    /// The weight of the words in both.
    pub fn shared(&self, other: &Bag) -> f32 {
        if self.bits & other.bits == 0 {
            return 0.0;
        }
        let (small, large) = if self.items.len() <= other.items.len() { (self, other) } else { (other, self) };
        small.items.iter().filter_map(|&(key, weight)| Some(large.weight(key)?.min(weight))).sum()
    }

    pub fn overlap(&self, other: &Bag) -> Overlap {
        let shared = if self.is_empty() || other.is_empty() { f32::NAN } else { self.shared(other) };
        Overlap { dice: 2.0 * shared / (self.total + other.total), within: shared / self.total.min(other.total) }
    }

    /// The share of this bag that is in another. NaN if it is empty.
    pub fn share_in(&self, other: &Bag) -> f32 {
        self.shared(other) / self.total
    }
}
