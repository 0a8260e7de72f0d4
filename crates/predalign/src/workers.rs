//! Spreads work over threads, and returns the results in order.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Result};

/// A number of threads. They are started for each job and none outlives it, so a forked process works too.
///
/// Each thread is a rayon pool of one. The matrix kernels split their work over whichever pool they run in; this keeps
/// them on their own thread, and off rayon's global pool, which ignores the thread count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers(usize);

fn on_each(pools: &[ThreadPool], job: &(impl Fn() + Sync)) {
    if let Some((first, rest)) = pools.split_first() {
        first.in_place_scope(|scope| {
            scope.spawn(|_| job());
            on_each(rest, job);
        });
    }
}

impl Workers {
    /// Zero means one for each core.
    pub fn new(threads: usize) -> Self {
        Self(if threads > 0 { threads } else { std::thread::available_parallelism().map_or(1, NonZeroUsize::get) })
    }

    pub fn count(self) -> usize {
        self.0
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
        let start =
            |_| ThreadPoolBuilder::new().num_threads(1).build().map_err(|error| Error::Threads(error.to_string()));
        let pools = (0..self.0.min(items.len())).map(start).collect::<Result<Vec<_>>>()?;
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(items.len())));
        on_each(&pools, &|| {
            let mut scratch = S::default();
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let done: Vec<_> = claims.map_while(|at| Some((at, work(&mut scratch, items.get(at)?)))).collect();
            results.lock().unwrap_or_else(std::sync::PoisonError::into_inner).extend(done);
        });
        let mut results = results.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        results.sort_unstable_by_key(|(at, _)| *at);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
