//! How much of a call's work is done.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};

pub(super) type Watcher = Arc<dyn Fn(f64) -> bool + Send + Sync>;

/// The whole of a call, in the units that are counted.
const WHOLE: f64 = 1e12;

#[derive(Clone)]
pub(crate) struct Progress {
    watcher: Option<Watcher>,
    done: Arc<AtomicU64>,
}

impl Progress {
    /// Runs a call's work. The watcher can stop it wherever it advances, and at each [`predalign_nn::stop_point`].
    pub(super) fn follow<R>(watcher: Option<&Watcher>, work: impl FnOnce(&Self) -> Result<R>) -> Result<R> {
        let progress = Self { watcher: watcher.cloned(), done: Arc::default() };
        if watcher.is_none() {
            return work(&progress);
        }
        progress.advance(0.0)?;
        let asked = progress.clone();
        let is_wanted = Arc::new(move || asked.advance(0.0).is_ok());
        predalign_nn::unless_stopped(is_wanted, || work(&progress)).unwrap_or(Err(Error::Stopped))
    }

    /// Counts a further share of the work as done. It fails if the watcher asks for a stop.
    pub fn advance(&self, share: f64) -> Result<()> {
        let (Some(watcher), units) = (&self.watcher, (share * WHOLE) as u64) else { return Ok(()) };
        let done = self.done.fetch_add(units, Ordering::Relaxed) + units;
        if watcher((done as f64 / WHOLE).min(1.0)) { Ok(()) } else { Err(Error::Stopped) }
    }
}
