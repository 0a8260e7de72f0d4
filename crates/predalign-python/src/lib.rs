//! `predalign._native`. Records cross as JSON, and options as the command's own flags.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use predalign::Aligner;
use predalign_cli::embed;
use predalign_io::Error;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

pyo3::import_exception!(predalign.errors, PredalignError);
pyo3::import_exception!(predalign.errors, InputError);
pyo3::import_exception!(predalign.errors, ModelError);
pyo3::import_exception!(predalign.errors, OptionError);

fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        Error::Library(error @ predalign::Error::Option(_)) => OptionError::new_err(error.to_string()),
        Error::Library(error @ predalign::Error::Model { .. }) => ModelError::new_err(error.to_string()),
        Error::Library(error @ predalign::Error::Threads(_)) => PredalignError::new_err(error.to_string()),
        error => InputError::new_err(error.to_string()),
    }
}

fn json(record: &impl serde::Serialize) -> predalign_io::Result<String> {
    serde_json::to_string(record).map_err(|error| Error::file("the result", error))
}

/// Work on another thread, whose results are waited for without the GIL and with an ear for Ctrl-C.
struct Background<T> {
    results: Mutex<Receiver<predalign_io::Result<T>>>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Background<T> {
    /// `work` is given a test of whether it should stop, and a way to send results.
    fn start(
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

    fn next(&self, python: Python<'_>) -> PyResult<Option<T>> {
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
fn call<T: Send + 'static>(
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

/// A pair record that has been checked.
#[pyclass(frozen, module = "predalign._native")]
struct Pair(predalign::Pair);

#[pymethods]
impl Pair {
    #[new]
    fn new(record: &str, number: usize) -> PyResult<Self> {
        embed::pair_record(record, number)
            .map(Self)
            .map_err(|cause| InputError::new_err(format!("pair {number}: {cause}")))
    }

    #[getter]
    fn size(&self) -> usize {
        self.0.a.text.len() + self.0.b.text.len()
    }
}

#[pyclass(frozen, module = "predalign._native")]
struct Engine(Arc<Aligner>);

impl Engine {
    fn each<I: Send + 'static, R: serde::Serialize + 'static>(
        &self,
        python: Python<'_>,
        items: Vec<I>,
        work: fn(&Aligner, &[I]) -> predalign::Result<Vec<R>>,
    ) -> PyResult<Vec<String>> {
        let aligner = self.0.clone();
        call(python, false, move |_| work(&aligner, &items)?.iter().map(json).collect())
    }
}

fn documents(records: &[String]) -> PyResult<Vec<predalign::Document>> {
    (1..)
        .zip(records)
        .map(|(number, record)| {
            embed::document_record(record, number)
                .map_err(|cause| InputError::new_err(format!("text {number}: {cause}")))
        })
        .collect()
}

#[pymethods]
impl Engine {
    #[new]
    fn new(python: Python<'_>, flags: Vec<String>) -> PyResult<Self> {
        call(python, false, move |_| Ok(Self(Arc::new(Aligner::new(embed::aligner_options(&flags)?)?))))
    }

    #[getter]
    fn batch_size(&self) -> Option<usize> {
        embed::batch_bytes(&self.0)
    }

    fn align(&self, python: Python<'_>, pairs: Vec<PyRef<'_, Pair>>) -> PyResult<Vec<String>> {
        self.each(python, pairs.iter().map(|pair| pair.0.clone()).collect(), Aligner::align_pairs)
    }

    fn fragments(&self, python: Python<'_>, pairs: Vec<PyRef<'_, Pair>>) -> PyResult<Vec<String>> {
        self.each(python, pairs.iter().map(|pair| pair.0.clone()).collect(), Aligner::fragment_pairs)
    }

    fn survey(&self, python: Python<'_>, records: Vec<String>) -> PyResult<Vec<String>> {
        self.each(python, documents(&records)?, |aligner, documents| Ok(vec![aligner.survey(documents)?]))
    }

    fn parse(&self, python: Python<'_>, records: Vec<String>) -> PyResult<Vec<String>> {
        self.each(python, documents(&records)?, Aligner::parse)
    }
}

/// The pairs of a corpus, found while they are taken.
#[pyclass(frozen, module = "predalign._native")]
struct Pairing(Background<String>);

#[pymethods]
impl Pairing {
    #[new]
    fn new(flags: Vec<String>, quiet: bool) -> PyResult<Self> {
        Background::start(move |is_stopped, send| {
            embed::pair(&flags, &mut embed::watcher(quiet, is_stopped), &mut |found| send(json(&found)?))
        })
        .map(Self)
    }

    fn next(&self, python: Python<'_>) -> PyResult<Option<String>> {
        self.0.next(python)
    }
}

/// The steps of `mine`.
#[pyclass(frozen, module = "predalign._native")]
struct Miner {
    job: Arc<embed::Job>,
    aligner: Arc<Aligner>,
    run: Mutex<Option<Arc<embed::Run>>>,
    quiet: bool,
}

impl Miner {
    fn step<T: Send + 'static>(
        &self,
        python: Python<'_>,
        step: impl FnOnce(&embed::Run, &Aligner, embed::Watcher<'_>) -> predalign_io::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let run = self
            .run
            .lock()
            .ok()
            .and_then(|run| run.clone())
            .ok_or_else(|| PredalignError::new_err("the folder is not open"))?;
        let (aligner, quiet) = (self.aligner.clone(), self.quiet);
        call(python, true, move |is_stopped| step(&run, &aligner, &mut embed::watcher(quiet, is_stopped)))
    }
}

#[pymethods]
impl Miner {
    #[new]
    fn new(python: Python<'_>, flags: Vec<String>, quiet: bool) -> PyResult<Self> {
        call(python, false, move |_| {
            let job = embed::mine_job(&flags)?;
            Ok(Self {
                aligner: Arc::new(Aligner::new(job.options.clone())?),
                job: Arc::new(job),
                run: Mutex::new(None),
                quiet,
            })
        })
    }

    fn open(&self, python: Python<'_>) -> PyResult<()> {
        let job = (*self.job).clone();
        let run = call(python, true, |_| embed::Run::open(job))?;
        self.run
            .lock()
            .map(|mut held| *held = Some(Arc::new(run)))
            .map_err(|error| PredalignError::new_err(error.to_string()))
    }

    fn close(&self) {
        self.run.lock().iter_mut().for_each(|held| **held = None);
    }

    fn plan(&self, python: Python<'_>) -> PyResult<Vec<usize>> {
        self.step(python, embed::Run::plan)
    }

    fn work(&self, python: Python<'_>, shard: usize) -> PyResult<()> {
        let (job, aligner) = (self.job.clone(), self.aligner.clone());
        call(python, true, move |is_stopped| {
            embed::work_shard(&job, &aligner, shard, &mut |_| {
                if is_stopped() { Err(Error::Interrupted) } else { Ok(()) }
            })
        })
    }

    /// Does whatever is left, and returns the summary as JSON and in words.
    fn finish(&self, python: Python<'_>) -> PyResult<(String, String)> {
        self.step(python, |run, aligner, watcher| {
            run.mine(aligner, watcher).and_then(|summary| Ok((json(&summary)?, embed::describe_run(&summary))))
        })
    }
}

#[pyfunction]
fn render(record: &str, as_html: bool) -> PyResult<String> {
    embed::render(record, as_html).map_err(raise)
}

#[pyfunction]
fn run(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| predalign_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Pair>()?;
    module.add_class::<Engine>()?;
    module.add_class::<Pairing>()?;
    module.add_class::<Miner>()?;
    module.add_function(wrap_pyfunction!(render, module)?)?;
    module.add_function(wrap_pyfunction!(run, module)?)
}
