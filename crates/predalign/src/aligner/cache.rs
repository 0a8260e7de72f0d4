//! The texts that were analysed last, up to a number of words.

use std::sync::{Arc, Mutex};

use lru::LruCache;

use crate::alignment::Prepared;
use crate::blocks::Structured;
use crate::records::ComparedAs;

/// What an entry costs beside its words, counted in words.
const OVERHEAD: usize = 8;
const BYTES_A_WORD: usize = 5;

/// The texts, and the sum of their costs.
type Held = (LruCache<(Structured<'static>, ComparedAs), Arc<Prepared>>, usize);

fn cost(text: &Prepared) -> usize {
    text.words.len() + OVERHEAD
}

fn shrink((texts, words): &mut Held, most_words: usize) {
    while *words > most_words {
        *words -= texts.pop_lru().map_or(*words, |(_, oldest)| cost(&oldest));
    }
}

pub(super) struct Cache {
    most_words: usize,
    held: Mutex<Held>,
}

impl Cache {
    pub fn new(most_words: usize) -> Self {
        Self { most_words, held: Mutex::new((LruCache::unbounded(), 0)) }
    }

    /// The cache is only a short cut, so a caller never waits for it. That also spares a process that was forked while
    /// another thread held the lock.
    pub fn get(&self, text: &Structured<'_>, job: ComparedAs) -> Option<Arc<Prepared>> {
        let mut held = self.held.try_lock().ok().filter(|held| !held.0.is_empty())?;
        held.0.get(&(text.clone().into_owned(), job)).cloned()
    }

    /// Drops the oldest texts before new ones are analysed, so that both are not in memory at once.
    pub fn make_room(&self, new: &[Structured<'_>]) {
        let coming: usize = new.iter().map(|text| text.text.len() / BYTES_A_WORD + OVERHEAD).sum();
        if let Some(mut held) = self.held.try_lock().ok().filter(|_| coming > 0) {
            shrink(&mut held, self.most_words.saturating_sub(coming));
        }
    }

    pub fn put(&self, text: &Arc<Prepared>, job: ComparedAs) {
        self.put_within(text, job, self.most_words);
    }

    /// Holds a text however long it is, until a new one comes: the next call may check more answers against it.
    pub fn keep(&self, text: &Arc<Prepared>) {
        if self.most_words > 0 {
            self.put_within(text, ComparedAs::Claims, self.most_words.max(cost(text)));
        }
    }

    fn put_within(&self, text: &Arc<Prepared>, job: ComparedAs, most_words: usize) {
        let Some(mut held) = self.held.try_lock().ok().filter(|_| cost(text) <= most_words) else { return };
        let (texts, words) = &mut *held;
        if texts
            .put((Structured { text: text.text.clone().into(), blocks: text.blocks.clone().into() }, job), text.clone())
            .is_none()
        {
            *words += cost(text);
        }
        shrink(&mut held, most_words);
    }
}
