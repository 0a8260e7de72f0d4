//! Spreads work over threads, and returns the results in order.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Result;
use crate::stop::stop_point;
use crate::threads;

/// A number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Workers(usize);

/// Fewer items than this are not worth a thread.
const LEAST_PART: usize = 256;

impl Workers {
    pub const ONE: Self = Self(1);

    /// Zero means one for each core.
    pub fn new(threads: usize) -> Self {
        Self(if threads > 0 { threads } else { std::thread::available_parallelism().map_or(1, NonZeroUsize::get) })
    }

    pub fn count(self) -> usize {
        self.0
    }

    /// The threads that each of some jobs has to itself.
    pub fn shared_by(self, jobs: usize) -> Self {
        Self((self.0 / jobs.max(1)).max(1))
    }

    /// Works through `0..count` in consecutive parts, one for each thread. The caller's result must not depend on where
    /// the parts end: this thread does all in one part if there is little to do, or if no other can be started.
    pub fn in_parts<R: Send>(self, count: usize, work: impl Fn(Range<usize>) -> R + Sync) -> Vec<R> {
        let parts = self.0.min(count / LEAST_PART);
        let spread = || {
            let ranges: Vec<_> = (0..parts).map(|part| count * part / parts..count * (part + 1) / parts).collect();
            self.map(&ranges, |range| work(range.clone())).ok()
        };
        (parts > 1).then(spread).flatten().unwrap_or_else(|| vec![work(0..count)])
    }

    /// Like [`Self::map`], for many small items.
    pub fn map_small<T: Sync, R: Send>(self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let parts = self
            .in_parts(items.len(), |part| items[part].iter().inspect(|_| stop_point()).map(&work).collect::<Vec<_>>());
        parts.into_iter().flatten().collect()
    }

    pub fn map<T: Sync, R: Send>(self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Result<Vec<R>> {
        self.map_with(items, |(), item| work(item))
    }

    pub fn map_owned<T: Send, R: Send>(self, items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Result<Vec<R>> {
        let slots: Vec<_> = items.into_iter().map(|item| Mutex::new(Some(item))).collect();
        Ok(self
            .map(&slots, |slot| slot.lock().ok().and_then(|mut slot| slot.take()).map(&work))?
            .into_iter()
            .flatten()
            .collect())
    }

    /// Like [`Self::map`], with scratch space that each thread reuses.
    pub fn map_with<T: Sync, S: Default, R: Send>(
        self,
        items: &[T],
        work: impl Fn(&mut S, &T) -> R + Sync,
    ) -> Result<Vec<R>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(items.len())));
        threads::run(self.0.min(items.len()), &|| {
            let mut scratch = S::default();
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).inspect(|_| stop_point());
            let done: Vec<_> = claims.map_while(|at| Some((at, work(&mut scratch, items.get(at)?)))).collect();
            results.lock().unwrap_or_else(std::sync::PoisonError::into_inner).extend(done);
        })?;
        let mut results = results.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        results.sort_unstable_by_key(|(at, _)| *at);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
