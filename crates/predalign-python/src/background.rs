//! Work that lets go of the GIL, and that Ctrl-C ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use predalign_io::Error;
use pyo3::prelude::*;

use crate::errors::{PredalignError, raise};

/// A result in the form in which it crosses to Python.
pub fn json(record: &impl serde::Serialize) -> predalign_io::Result<String> {
    serde_json::to_string(record).map_err(|error| Error::file("the result", error))
}

/// Work on another thread, whose results are waited for without the GIL and with an ear for Ctrl-C.
pub struct Background<T> {
    results: Mutex<Receiver<predalign_io::Result<T>>>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Background<T> {
    /// `work` is given a test of whether it should stop, and a way to send results.
    pub fn start(
        work: impl FnOnce(&dyn Fn() -> bool, &dyn Fn(T) -> predalign_io::Result<()>) -> predalign_io::Result<()>
        + Send
        + 'static,
    ) -> PyResult<Self> {
        let ((sender, results), stop) = (sync_channel(64), Arc::new(AtomicBool::new(false)));
        let is_stopped = stop.clone();
        std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
            if let Err(error) = work(&|| is_stopped.load(Ordering::Relaxed), &|result| {
                sender.send(Ok(result)).map_err(|_| Error::Interrupted)
            }) {
                _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { results: Mutex::new(results), stop })
    }

    fn wait(&self, python: Python<'_>) -> Result<predalign_io::Result<T>, RecvTimeoutError> {
        python.detach(|| {
            self.results.lock().map_err(|_| RecvTimeoutError::Disconnected)?.recv_timeout(Duration::from_millis(50))
        })
    }

    pub fn next(&self, python: Python<'_>) -> PyResult<Option<T>> {
        loop {
            match self.wait(python) {
                Ok(result) => return result.map(Some).map_err(raise),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => python.check_signals()?,
            }
        }
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Runs work to its one result. After Ctrl-C, work that `writes` is waited for until it stops; other work is left to end by itself.
pub fn call<T: Send + 'static>(
    python: Python<'_>,
    writes: bool,
    work: impl FnOnce(&dyn Fn() -> bool) -> predalign_io::Result<T> + Send + 'static,
) -> PyResult<T> {
    let background = Background::start(|is_stopped, send| send(work(is_stopped)?))?;
    let result = background.next(python);
    background.stop.store(true, Ordering::Relaxed);
    while writes && !matches!(background.wait(python), Err(RecvTimeoutError::Disconnected)) {}
    result?.ok_or_else(|| PredalignError::new_err("the work ended without a result"))
}
