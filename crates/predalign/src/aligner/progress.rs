//! How much of a call's work is done.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};

pub(super) type Watcher = dyn Fn(f64) -> bool + Send + Sync;

/// The whole of a call, in the units that are counted.
const WHOLE: f64 = 1e12;

pub(crate) struct Progress<'a> {
    watcher: Option<&'a Watcher>,
    done: AtomicU64,
}

impl<'a> Progress<'a> {
    pub(super) fn new(watcher: Option<&'a Watcher>) -> Self {
        Self { watcher, done: AtomicU64::new(0) }
    }

    /// Counts a further share of the work as done. It fails if the watcher asks for a stop.
    pub fn advance(&self, share: f64) -> Result<()> {
        let (Some(watcher), units) = (self.watcher, (share * WHOLE) as u64) else { return Ok(()) };
        let done = self.done.fetch_add(units, Ordering::Relaxed) + units;
        if watcher((done as f64 / WHOLE).min(1.0)) { Ok(()) } else { Err(Error::Stopped) }
    }
}
