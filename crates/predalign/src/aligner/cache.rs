//! The texts that were analysed last, up to a number of words.

use std::sync::{Arc, Mutex};

use lru::LruCache;

use crate::alignment::Prepared;

/// What an entry costs beside its words, counted in words.
const OVERHEAD: usize = 8;

pub(super) struct Cache {
    most_words: usize,
    /// The texts, and the sum of their costs.
    held: Mutex<(LruCache<String, Arc<Prepared>>, usize)>,
}

impl Cache {
    pub fn new(most_words: usize) -> Self {
        Self { most_words, held: Mutex::new((LruCache::unbounded(), 0)) }
    }

    /// The cache is only a short cut, so a caller never waits for it. That also spares a process that was forked while
    /// another thread held the lock.
    pub fn get(&self, text: &str) -> Option<Arc<Prepared>> {
        self.held.try_lock().ok()?.0.get(text).cloned()
    }

    pub fn put(&self, text: &Arc<Prepared>) {
        let cost = |text: &Prepared| text.words.len() + OVERHEAD;
        let Some(mut held) = self.held.try_lock().ok().filter(|_| cost(text) <= self.most_words) else { return };
        let (texts, words) = &mut *held;
        if texts.put(text.text.clone(), text.clone()).is_none() {
            *words += cost(text);
        }
        while *words > self.most_words {
            *words -= texts.pop_lru().map_or(*words, |(_, oldest)| cost(&oldest));
        }
    }
}
