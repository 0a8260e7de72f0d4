//! The aligner, and the texts that it takes.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use predalign::{Aligner, ComparedAs, Document, Options};
use predalign_cli::embed;
use predalign_read::{self as read, DocumentFields, Limits, PairFields, PairedFiles, Reading};
use pyo3::prelude::*;

use crate::background::{call, json};
use crate::errors::{bad_input, raise};
use crate::keywords::Keywords;

/// Texts of so few bytes are compared on the caller's own thread. That ends too soon for Ctrl-C to be kept waiting.
const SMALL_BYTES: usize = 1000;

/// A function of the package makes an aligner for each call with options, so the built-in models are loaded only once.
fn sharing_models(options: Options) -> predalign::Result<Aligner> {
    static FIRST: OnceLock<Aligner> = OnceLock::new();
    if let Some(first) = FIRST.get() {
        return first.with_options(options);
    }
    let aligner = Aligner::new(options)?;
    if aligner.options().model.is_none() {
        _ = FIRST.set(aligner.with_options(Options::default())?);
    }
    Ok(aligner)
}

/// What an aligner's calls take.
trait Input: Send + Sync + 'static {
    fn bytes(&self) -> usize;
}

impl Input for Document {
    fn bytes(&self) -> usize {
        self.text.len()
    }
}

impl Input for predalign::Pair {
    fn bytes(&self) -> usize {
        self.a.bytes() + self.b.bytes()
    }
}

/// A pair record that has been checked.
#[pyclass(frozen, module = "predalign._native")]
pub struct Pair(predalign::Pair);

#[pymethods]
impl Pair {
    #[getter]
    fn size(&self) -> usize {
        self.0.bytes()
    }
}

#[pyclass(frozen, module = "predalign._native")]
pub struct Engine {
    aligner: Aligner,
    limits: Limits,
}

impl Engine {
    fn each<I: Input, R: serde::Serialize + 'static>(
        &self,
        python: Python<'_>,
        items: Vec<I>,
        work: fn(&Aligner, &[I]) -> predalign::Result<Vec<R>>,
    ) -> PyResult<Vec<String>> {
        if items.len() <= 1 && items.iter().all(|item| item.bytes() <= SMALL_BYTES) {
            let records = || work(&self.aligner, &items)?.iter().map(json).collect::<predalign_io::Result<_>>();
            return python.detach(records).map_err(raise);
        }
        // This lasts as long as the caller waits, so work that Ctrl-C has left behind stops too.
        let waiting = Arc::new(());
        let caller = Arc::downgrade(&waiting);
        let aligner = self.aligner.watched(move |_| caller.strong_count() > 0);
        call(python, false, move |_| work(&aligner, &items)?.iter().map(json).collect())
    }

    fn documents(&self, records: &[String]) -> PyResult<Vec<Document>> {
        let document = |(number, record): (usize, &String)| {
            let mut document = read::record_from_json(record, &self.limits)
                .and_then(|fields| DocumentFields::default().document(&fields, &self.limits))
                .map_err(|cause| bad_input(&format!("text {number}: {cause}")))?;
            if document.id.is_null() {
                document.id = number.into();
            }
            Ok(document)
        };
        (1..).zip(records).map(document).collect()
    }
}

fn unwrapped(pairs: &[PyRef<'_, Pair>]) -> Vec<predalign::Pair> {
    pairs.iter().map(|pair| pair.0.clone()).collect()
}

#[pymethods]
impl Engine {
    #[new]
    fn new(python: Python<'_>, options: Keywords<'_>) -> PyResult<Self> {
        // A record that is already in memory is refused only if the caller asks for that.
        let limits = options.limits(Limits { record_bytes: usize::MAX, ..Limits::default() })?;
        let options = options
            .aligning("method")?
            .explain(options.is_on("explain")?)
            .min_fragment_score(options.value::<f32>("min_fragment_score")?)
            .patterns(options.is_on("patterns")?)
            .keep_identical(options.is_on("keep_identical")?)
            .build()
            .map_err(raise)?;
        call(python, false, move |_| Ok(Self { aligner: sharing_models(options)?, limits }))
    }

    #[getter]
    fn batch_size(&self) -> Option<usize> {
        embed::batch_bytes(&self.aligner)
    }

    /// Checks a pair record. `number` is its id if it has none.
    fn pair(&self, record: &str, number: usize, several_sources: bool) -> PyResult<Pair> {
        let pair_from = if several_sources { read::check_from } else { read::pair_from };
        read::record_from_json(record, &self.limits)
            .and_then(|fields| pair_from(&fields, number, &PairFields::default(), &self.limits))
            .map(Pair)
            .map_err(|cause| bad_input(&format!("pair {number}: {cause}")))
    }

    fn align(&self, python: Python<'_>, pairs: Vec<PyRef<'_, Pair>>) -> PyResult<Vec<String>> {
        self.each(python, unwrapped(&pairs), Aligner::align_pairs)
    }

    fn diff(&self, python: Python<'_>, pairs: Vec<PyRef<'_, Pair>>) -> PyResult<Vec<String>> {
        self.each(python, unwrapped(&pairs), Aligner::diff_pairs)
    }

    fn check(&self, python: Python<'_>, pairs: Vec<PyRef<'_, Pair>>) -> PyResult<Vec<String>> {
        self.each(python, unwrapped(&pairs), Aligner::check_pairs)
    }

    fn fragments(&self, python: Python<'_>, pairs: Vec<PyRef<'_, Pair>>) -> PyResult<Vec<String>> {
        self.each(python, unwrapped(&pairs), Aligner::fragment_pairs)
    }

    /// The files that differ between two folders, which are versions unless the options say otherwise.
    fn diff_folders(&self, python: Python<'_>, old: PathBuf, new: PathBuf) -> PyResult<Vec<String>> {
        let mut limits = self.limits;
        if limits.record_bytes == usize::MAX {
            // Unlike a record, a file is not in memory yet.
            limits.record_bytes = Limits::default().record_bytes;
        }
        let reading = Reading { limits, ..Reading::default() };
        let pairs = call(python, false, move |_| {
            let files = PairedFiles::of_folders(&old, &new)?;
            files.pairs.iter().map(|file| files.read(file, None, &reading)).collect()
        })?;
        let mut options = self.aligner.options().clone();
        options.compared_as.get_or_insert(ComparedAs::Versions);
        let engine = Self { aligner: self.aligner.with_options(options).map_err(raise)?, limits: self.limits };
        engine.each(python, pairs, Aligner::diff_pairs)
    }

    fn survey(&self, python: Python<'_>, records: Vec<String>) -> PyResult<Vec<String>> {
        self.each(python, self.documents(&records)?, |aligner, documents| Ok(vec![aligner.survey(documents)?]))
    }

    fn diff_survey(&self, python: Python<'_>, records: Vec<String>) -> PyResult<Vec<String>> {
        self.each(python, self.documents(&records)?, |aligner, documents| Ok(vec![aligner.diff_survey(documents)?]))
    }

    fn parse(&self, python: Python<'_>, records: Vec<String>) -> PyResult<Vec<String>> {
        self.each(python, self.documents(&records)?, Aligner::parse)
    }
}
