//! Work that can be stopped deep inside its loops.
//!
//! A stop unwinds the stack, as in salsa, so the loops that offer it need no `Result`. It is no panic: no hook runs, and
//! nothing is printed. In a program built with `panic = "abort"`, these points do nothing.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The test may take a lock, so a thread makes it no more often than this.
const INTERVAL: Duration = Duration::from_millis(20);

/// A test of whether anyone still wants the work. It is made from any thread.
pub type IsWanted = Arc<dyn Fn() -> bool + Send + Sync>;

struct Watch {
    is_wanted: IsWanted,
    next: Cell<Instant>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// What a stop unwinds with.
struct Stopped;

/// Puts back the watch that a thread had before.
struct Restore(Option<Watch>);

impl Drop for Restore {
    fn drop(&mut self) {
        WATCH.set(self.0.take());
    }
}

/// The test that this thread works under, for the threads that it hands work to.
pub(crate) fn current() -> Option<IsWanted> {
    WATCH.with_borrow(|watch| watch.as_ref().map(|watch| watch.is_wanted.clone()))
}

/// Runs work under a test. A stop goes on unwinding past this call.
pub(crate) fn under<R>(is_wanted: Option<IsWanted>, work: impl FnOnce() -> R) -> R {
    let watch = is_wanted.map(|is_wanted| Watch { is_wanted, next: Cell::new(Instant::now() + INTERVAL) });
    let _restore = Restore(WATCH.replace(watch));
    work()
}

/// The result of some work, or none if it was no longer wanted at one of its [`stop_point`]s.
pub fn unless_stopped<R>(is_wanted: IsWanted, work: impl FnOnce() -> R) -> Option<R> {
    match catch_unwind(AssertUnwindSafe(|| under(Some(is_wanted), work))) {
        Ok(result) => Some(result),
        Err(cause) if cause.is::<Stopped>() => None,
        Err(cause) => resume_unwind(cause),
    }
}

/// Ends the work that [`unless_stopped`] runs, if it is no longer wanted. It costs one reading of the clock. Call it
/// only where no value that outlives the work is half changed.
pub fn stop_point() {
    let due = WATCH.with_borrow(|watch| {
        let (watch, now) = (watch.as_ref()?, Instant::now());
        (now >= watch.next.get()).then(|| {
            watch.next.set(now + INTERVAL);
            watch.is_wanted.clone()
        })
    });
    if cfg!(panic = "unwind") && due.is_some_and(|is_wanted| !is_wanted()) {
        resume_unwind(Box::new(Stopped));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::Workers;

    #[test]
    fn a_stop_reaches_the_loops_of_every_thread_and_leaves_them_fit_for_more_work() {
        let begun = Arc::new(AtomicUsize::new(0));
        let seen = begun.clone();
        let endless = |_: &u8| {
            begun.fetch_add(1, Ordering::Relaxed);
            std::iter::repeat_with(stop_point).count()
        };
        let is_wanted = Arc::new(move || seen.load(Ordering::Relaxed) < 2);
        assert!(unless_stopped(is_wanted, || Workers::new(2).map(&[0, 1], endless)).is_none());
        assert_eq!(Workers::new(2).map(&[1, 2], |number| 2 * number).unwrap(), [2, 4]);
    }

    #[test]
    #[should_panic(expected = "a fault")]
    fn a_panic_is_not_taken_for_a_stop() {
        unless_stopped(Arc::new(|| true), || panic!("a fault"));
    }
}
