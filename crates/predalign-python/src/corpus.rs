//! Pairing and mining a corpus.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use predalign::Aligner;
use predalign_cli::embed;
use predalign_corpus::input::Corpus;
use predalign_corpus::mining::{Job, Run, TableFormat, work_shard};
use predalign_corpus::pairing::{PairMethod, Settings};
use predalign_corpus::{DateOrder, Watcher};
use predalign_io::Error;
use predalign_read::{DocumentFields, Limits, PairFields, Reading};
use pyo3::prelude::*;

use crate::background::{Background, call, json};
use crate::errors::{OptionError, PredalignError, raise};
use crate::keywords::Keywords;

fn corpus(paths: Vec<PathBuf>, options: &Keywords<'_>) -> PyResult<Corpus> {
    if paths.is_empty() {
        return Err(OptionError::new_err("a corpus is needed: a path, or a list of paths"));
    }
    Ok(Corpus {
        paths,
        fields: DocumentFields {
            id: options.value("id_field")?,
            text: options.value("text_field")?,
            title: options.value("title_field")?,
            date: options.value("date_field")?,
            source: options.value("source_field")?,
        },
        reading: Reading {
            limits: options.limits(Limits::default())?,
            encoding: options.value("encoding")?,
            warn: Arc::new(embed::warn),
            ..Reading::default()
        },
        skip_invalid: options.is_on("skip_invalid")?,
        date_order: options
            .choice("date_order", &[("day-first", DateOrder::DayFirst), ("month-first", DateOrder::MonthFirst)])?,
        all_types: options.is_on("all_types")?,
    })
}

/// `prefix` starts the keywords for the method and the threshold, since `mine` has several of each.
fn pairing(options: &Keywords<'_>, prefix: &str) -> PyResult<Settings> {
    let (default, methods) = (Settings::default(), [("headline", PairMethod::Headline), ("story", PairMethod::Story)]);
    Ok(Settings {
        method: options.choice(&format!("{prefix}method"), &methods)?.unwrap_or(default.method),
        threshold: options.within(&format!("{prefix}threshold"), 0.0..=1.0)?,
        window: options.value("window")?.unwrap_or(default.window),
        most_pairs: options.within("max_pairs", 1..=u8::MAX)?.unwrap_or(default.most_pairs),
        same_source: options.is_on("same_source")?,
    })
}

fn job(paths: Vec<PathBuf>, options: &Keywords<'_>) -> PyResult<Job> {
    let pairs = options.path("pairs")?;
    let (a, b, id) = (options.value("a_field")?, options.value("b_field")?, options.value("id_field")?);
    if pairs.is_some() && !paths.is_empty() {
        return Err(OptionError::new_err("give a corpus or pairs, not both"));
    }
    if pairs.is_none() && (a.is_some() || b.is_some()) {
        return Err(OptionError::new_err("a_field and b_field are for pairs"));
    }
    let formats = [("parquet", TableFormat::Parquet), ("jsonl", TableFormat::Jsonl), ("json", TableFormat::Jsonl)];
    let cache_words = options.value("cache_words")?.unwrap_or(embed::MINE_CACHE_WORDS);
    Ok(Job {
        out: options.path("out")?.ok_or_else(|| OptionError::new_err("out is needed: the folder for the tables"))?,
        format: options.choice("format", &formats)?.unwrap_or(TableFormat::Parquet),
        own_pairs: pairs.is_some().then(|| PairFields { a, b, id, ..PairFields::default() }),
        corpus: corpus(pairs.into_iter().chain(paths).collect(), options)?,
        pairing: pairing(options, "pair_")?,
        shard_pairs: options.within("shard_pairs", 1..=u32::MAX)?.unwrap_or(embed::SHARD_PAIRS) as usize,
        min_implicit_score: options.within("min_implicit_score", 0.0..=1.0)?,
        options: embed::for_mining(options.aligning("align_method")?)
            .cache_words(cache_words)
            .build()
            .map_err(raise)?,
    })
}

/// The pairs of a corpus, found while they are taken.
#[pyclass(frozen, module = "predalign._native")]
pub struct Pairing(Background<String>);

#[pymethods]
impl Pairing {
    #[new]
    fn new(paths: Vec<PathBuf>, options: Keywords<'_>) -> PyResult<Self> {
        let (corpus, settings, quiet) = (corpus(paths, &options)?, pairing(&options, "")?, options.is_on("quiet")?);
        let options = options.running()?.build().map_err(raise)?;
        Background::start(move |is_stopped, send| {
            let watcher = &mut embed::watcher(quiet, is_stopped);
            embed::find_pairs(&corpus, &settings, options, watcher, &mut |found| send(json(&found)?)).map(drop)
        })
        .map(Self)
    }

    fn next(&self, python: Python<'_>) -> PyResult<Option<String>> {
        self.0.next(python)
    }
}

/// The steps of `mine`.
#[pyclass(frozen, module = "predalign._native")]
pub struct Miner {
    job: Arc<Job>,
    aligner: Arc<Aligner>,
    run: Mutex<Option<Arc<Run>>>,
    quiet: bool,
}

impl Miner {
    fn load(python: Python<'_>, job: Job, quiet: bool) -> PyResult<Self> {
        call(python, false, move |_| {
            let aligner = Arc::new(Aligner::new(job.options.clone())?);
            Ok(Self { aligner, job: Arc::new(job), run: Mutex::new(None), quiet })
        })
    }

    fn step<T: Send + 'static>(
        &self,
        python: Python<'_>,
        step: impl FnOnce(&Run, &Aligner, Watcher<'_>) -> predalign_io::Result<T> + Send + 'static,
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
    fn new(python: Python<'_>, paths: Vec<PathBuf>, options: Keywords<'_>) -> PyResult<Self> {
        Self::load(python, job(paths, &options)?, options.is_on("quiet")?)
    }

    /// From the arguments of `predalign mine`, which the Ray job takes on its own command line.
    #[staticmethod]
    fn from_command_line(python: Python<'_>, arguments: Vec<String>, quiet: bool) -> PyResult<Self> {
        Self::load(python, embed::mine_job(&arguments).map_err(raise)?, quiet)
    }

    fn open(&self, python: Python<'_>) -> PyResult<()> {
        let job = (*self.job).clone();
        let run = call(python, true, |_| Run::open(job))?;
        self.run
            .lock()
            .map(|mut held| *held = Some(Arc::new(run)))
            .map_err(|error| PredalignError::new_err(error.to_string()))
    }

    fn close(&self) {
        self.run.lock().iter_mut().for_each(|held| **held = None);
    }

    fn plan(&self, python: Python<'_>) -> PyResult<Vec<usize>> {
        self.step(python, Run::plan)
    }

    fn work(&self, python: Python<'_>, shard: usize) -> PyResult<()> {
        let (job, aligner) = (self.job.clone(), self.aligner.clone());
        call(python, true, move |is_stopped| {
            work_shard(&job, &aligner, shard, &mut |_| {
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
