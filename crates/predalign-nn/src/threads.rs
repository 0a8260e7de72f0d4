//! The threads behind [`Workers`](crate::Workers). They are kept between jobs, so that a small job pays for starting none.
//!
//! Each is a rayon pool of one. The matrix kernels split their work over whichever pool they run in; this keeps them on
//! their own thread, and off rayon's global pool, which ignores the thread count and does not survive a fork.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::stop;

struct Idle {
    /// The process that started them.
    process: u32,
    threads: Vec<ThreadPool>,
}

static IDLE: Mutex<Idle> = Mutex::new(Idle { process: 0, threads: Vec::new() });

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// It never waits for the lock: in a forked process, the thread that holds it may not exist.
fn idle() -> Option<MutexGuard<'static, Idle>> {
    let (mut idle, process) = (IDLE.try_lock().ok()?, std::process::id());
    if idle.process != process {
        // A fork copies the handles, but not the threads.
        std::mem::forget(std::mem::take(&mut idle.threads));
        idle.process = process;
    }
    Some(idle)
}

fn take() -> Result<ThreadPool> {
    if let Some(thread) = idle().and_then(|mut idle| idle.threads.pop()) {
        return Ok(thread);
    }
    let builder = ThreadPoolBuilder::new().num_threads(1).start_handler(|_| IS_WORKER.set(true));
    builder.build().map_err(|error| Error::Threads(error.to_string()))
}

fn on_each(threads: &[ThreadPool], job: &(dyn Fn() + Sync), here: &dyn Fn()) {
    let Some((first, rest)) = threads.split_first() else { return here() };
    first.in_place_scope(|scope| {
        scope.spawn(|_| job());
        on_each(rest, job, here);
    });
}

/// Runs a job on each of some threads, of which this is one if it is a worker itself. It has no type parameter, so
/// rayon's code compiles only once.
pub fn run(count: usize, job: &(dyn Fn() + Sync)) -> Result<()> {
    let takes_part = count > 0 && IS_WORKER.get();
    let threads = (usize::from(takes_part)..count).map(|_| take()).collect::<Result<Vec<_>>>()?;
    let is_wanted = stop::current();
    on_each(&threads, &|| stop::under(is_wanted.clone(), job), if takes_part { job } else { &|| () });
    if let Some(mut idle) = idle() {
        idle.threads.extend(threads);
    }
    Ok(())
}
