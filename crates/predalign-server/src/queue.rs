//! The bounded queue. A request holds a place from before its body is read, and waits there for its turns.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::fault::Fault;

/// One piece of work runs in each lane at a time, in the order of arrival. A comparison uses every thread, so a second
/// would only add memory. Reading has its own lane, so that a dropped file does not wait for a long comparison.
#[derive(Clone)]
pub struct Lane(Arc<Semaphore>);

pub struct Queue {
    places: Arc<Semaphore>,
    pub reading: Lane,
    pub comparing: Lane,
}

/// The server drops a request's place when it is answered, or when its client leaves.
pub struct Place {
    _permit: OwnedSemaphorePermit,
    is_wanted: Arc<AtomicBool>,
}

impl Queue {
    pub fn new(places: usize) -> Self {
        let lane = || Lane(Arc::new(Semaphore::new(1)));
        Self { places: Arc::new(Semaphore::new(places)), reading: lane(), comparing: lane() }
    }

    pub fn enter(&self) -> Result<Place, Fault> {
        let full =
            |_| Fault::new(StatusCode::SERVICE_UNAVAILABLE, "the queue is full; try again shortly, or raise --queue");
        Ok(Place { _permit: self.places.clone().try_acquire_owned().map_err(full)?, is_wanted: Arc::new(true.into()) })
    }
}

impl Place {
    /// A test, for the thread that does the work, of whether anyone still waits for it.
    pub fn is_wanted(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let is_wanted = self.is_wanted.clone();
        move || is_wanted.load(Ordering::Relaxed)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

impl Lane {
    /// Waits for a turn, and runs the work on another thread. The turn lasts until the work ends, wanted or not.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let turn = self.0.clone().acquire_owned().await.map_err(Fault::internal)?;
        let finished = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        finished.await.map_err(|_| Fault::internal("the work failed, through a fault in predalign"))?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_that_is_left_is_free_again_and_its_work_is_told_to_stop() {
        let queue = Queue::new(1);
        let place = queue.enter().unwrap();
        let is_wanted = place.is_wanted();
        assert!(is_wanted() && queue.enter().is_err());
        drop(place);
        assert!(!is_wanted() && queue.enter().is_ok());
    }
}
