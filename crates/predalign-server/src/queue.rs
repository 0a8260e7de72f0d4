//! The bounded queue. A request holds a place from when its body has arrived, and waits there for its turns.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::fault::Fault;

/// The most bytes of work in each lane but the last, which has no limit.
const LANE_BYTES: [usize; 7] = [500, 2_000, 8_000, 32_000, 128_000, 512_000, 2_048_000];

/// A lane for each size of work, so that short work never waits for long work. One piece runs in each lane at a time,
/// in the order of arrival: a comparison uses every thread, so a second of its size would only add memory.
#[derive(Clone)]
pub struct Lanes([Arc<Semaphore>; LANE_BYTES.len() + 1]);

pub struct Queue {
    places: Arc<Semaphore>,
    /// Files have lanes of their own, since a small one can take long to read.
    pub files: Lanes,
    pub bodies: Lanes,
    pub comparisons: Lanes,
}

/// The server drops a request's place when it is answered, or when its client leaves.
pub struct Place {
    _permit: OwnedSemaphorePermit,
    /// It is set once nobody waits for the work.
    pub stop: Arc<AtomicBool>,
}

impl Queue {
    pub fn new(places: usize) -> Self {
        let lanes = || Lanes(std::array::from_fn(|_| Arc::new(Semaphore::new(1))));
        Self { places: Arc::new(Semaphore::new(places)), files: lanes(), bodies: lanes(), comparisons: lanes() }
    }

    pub fn enter(&self) -> Result<Place, Fault> {
        let permit = self.places.clone().try_acquire_owned().map_err(|_| Fault::queue_is_full())?;
        Ok(Place { _permit: permit, stop: Arc::default() })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Lanes {
    /// Waits for a turn, and runs the work on another thread. The turn lasts until the work ends, wanted or not.
    pub async fn run<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce() -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let lane = &self.0[LANE_BYTES.partition_point(|&most| most < bytes)];
        let turn = lane.clone().acquire_owned().await.map_err(Fault::internal)?;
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
        let stop = place.stop.clone();
        assert!(!stop.load(Ordering::Relaxed) && queue.enter().is_err());
        drop(place);
        assert!(stop.load(Ordering::Relaxed) && queue.enter().is_ok());
    }
}
