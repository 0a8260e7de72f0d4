//! The steps of `check`: read the answers, try their claims, try again what is still open, and fill in the records.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::cache::Cache;
use super::engine::Aligner;
use super::options::Options;
use super::progress::{Progress, Watcher};
use crate::alignment::Prepared;
use crate::analysis::Analysis;
use crate::annotation::Text;
use crate::claims::{Answer, Hearing, Library, Page, Trial, is_long, labelled, question_in};
use crate::error::Result;
use crate::lexicon::Vocabulary;
use crate::records::{ComparedAs, Comparison, Document, Effort, Pair};

/// Where each step ends, as a share of the call's time.
const SOURCES_READ: f64 = 0.1;
const FIRST_TRIALS: f64 = 0.8;
const SECOND_TRIALS: f64 = 0.95;

/// A pair with the sources that are labelled in its first text, and the question that is asked there.
fn completed(pair: &Pair) -> Pair {
    let question = pair.question.clone().or_else(|| question_in(&pair.a.text).map(Into::into));
    let mut pair = Pair { question, ..pair.clone() };
    if let Some(source) = labelled(&pair.a) {
        pair.a = source;
    }
    pair
}

impl Aligner {
    /// This aligner for the step of a call between two shares of it.
    fn step(&self, from: f64, to: f64, cache: &Arc<Cache>) -> Self {
        let scaled = |watcher: Watcher| Arc::new(move |done: f64| watcher(from + done * (to - from))) as Watcher;
        Self {
            options: self.options.clone(),
            loaded: self.loaded.clone(),
            boilerplate: self.boilerplate.clone(),
            cache: cache.clone(),
            watcher: self.watcher.clone().map(scaled),
            workers: self.workers,
        }
    }

    fn prepared<'a>(&self, documents: impl IntoIterator<Item = &'a Document>) -> Result<Vec<Arc<Prepared>>> {
        let documents = Vec::from_iter(documents);
        Progress::follow(self.watcher.as_ref(), |progress| {
            self.prepare(&documents, ComparedAs::Claims, &|share| progress.advance(share))
        })
    }

    pub(crate) fn analyse_pages(&self, pages: &[Page]) -> Result<Vec<Analysis>> {
        let (texts, lexicon) =
            (Vec::from_iter(pages.iter().map(|page| page.bare.clone())), &self.loaded.resources.lexicon);
        Progress::follow(self.watcher.as_ref(), |progress| {
            self.loaded.analyzer.analyse(&texts, lexicon, self.workers, &|share| progress.advance(share))
        })
    }

    fn answers(&self, pairs: &[Pair], questions: &[Arc<Prepared>]) -> Result<Vec<Answer>> {
        let pages = self.workers.map(pairs, |pair| Page::new(&pair.b, &pair.a))?;
        let texts = self.analyse_pages(&pages)?;
        let answer = |(at, page): (usize, Page)| {
            Answer::new(page, &texts[at], &questions[at], &pairs[at].a.text, &self.loaded.sorter)
        };
        Ok(pages.into_iter().enumerate().map(answer).collect())
    }

    /// Each pair with an excerpt in place of a long source, and then the library that the excerpt is from.
    fn looked_up<'a>(
        &'a self,
        pairs: &'a [Pair],
        scripts: &[Arc<Prepared>],
    ) -> Result<Vec<(Pair, Option<Arc<Library<'a>>>)>> {
        let vocabulary = Vocabulary { lexicon: &self.resources().lexicon, counts: &self.resources().counts };
        let (mut libraries, mut work) = (FxHashMap::<_, Arc<OnceLock<_>>>::default(), Vec::new());
        for (pair, script) in pairs.iter().zip(scripts) {
            let shared = is_long(&pair.a, script).then(|| libraries.entry((&pair.a.text, &pair.a.blocks)).or_default());
            work.push((pair, script, shared.cloned()));
        }
        Ok(self.workers.map_owned(work, |(pair, script, shared)| {
            let library = shared.map(|it| it.get_or_init(|| Arc::new(Library::new(&pair.a, vocabulary))).clone());
            match library.as_ref().and_then(|library| library.excerpt(&pair.a, script)) {
                Some(a) => (Pair { a, word_links: None, ..pair.clone() }, library),
                None => (pair.clone(), None),
            }
        })?)
    }

    /// Has the judge try each hearing's trials. It gives the record of the last trial of each.
    fn try_all(&self, hearings: &mut [Hearing<'_>], trials: Vec<Vec<Trial>>) -> Result<Vec<Option<Comparison>>> {
        let pairs = Vec::from_iter(trials.iter().flatten().map(|trial| trial.pair.clone()));
        let mut last = vec![None; hearings.len()];
        if pairs.is_empty() {
            return Ok(last);
        }
        let owners = trials.iter().enumerate().flat_map(|(at, own)| own.iter().map(move |trial| (at, trial)));
        for ((at, trial), record) in owners.zip(self.compare(&pairs, Effort::Careful, true)?) {
            hearings[at].hear(trial, &record);
            last[at] = Some(record).filter(|_| hearings[at].is_plain());
        }
        Ok(last)
    }

    pub(super) fn check_answers(&self, pairs: &[Pair]) -> Result<Vec<Comparison>> {
        // Another parser's sentences are judged as they stand.
        if pairs.iter().any(|pair| pair.b.parse.is_some()) {
            let (parsed, typed): (Vec<_>, Vec<_>) = pairs.iter().cloned().partition(|pair| pair.b.parse.is_some());
            let mut records =
                [self.check_answers(&typed)?, self.compare(&parsed, Effort::Careful, true)?].map(Vec::into_iter);
            return Ok(pairs.iter().filter_map(|pair| records[usize::from(pair.b.parse.is_some())].next()).collect());
        }
        let pairs = Vec::from_iter(pairs.iter().map(completed));
        // The steps share every analysis, however small the aligner's own cache is.
        let cache = Arc::new(Cache::new(usize::MAX));
        let reading = self.step(0.0, 0.0, &cache);
        let questions = Vec::from_iter(pairs.iter().map(|pair| Document::from(pair.question.as_deref().unwrap_or(""))));
        let questions = reading.prepared(&questions)?;
        let answers = reading.answers(&pairs, &questions)?;
        let scripts =
            reading.prepared(&Vec::from_iter(answers.iter().zip(&pairs).map(|(it, pair)| it.script(&pair.b))))?;

        let (pairs, libraries): (Vec<_>, Vec<_>) = self.looked_up(&pairs, &scripts)?.into_iter().unzip();
        let sources = self.step(0.0, SOURCES_READ, &self.cache).prepared(pairs.iter().map(|pair| &pair.a))?;
        sources.iter().for_each(|source| cache.put(source, ComparedAs::Claims));
        sources.last().into_iter().for_each(|source| self.cache.keep(source));
        let texts = |at: usize| -> [&Text; 3] { [&sources[at], &questions[at], &scripts[at]] };
        let mut hearings = Vec::from_iter((0..pairs.len()).map(|at| Hearing::new(&pairs[at], &answers[at], texts(at))));

        let trials = hearings.iter().map(Hearing::first_trials).collect();
        let records = self.step(SOURCES_READ, FIRST_TRIALS, &cache).try_all(&mut hearings, trials)?;
        let trials = hearings.iter_mut().map(Hearing::second_trials).collect();
        self.step(FIRST_TRIALS, SECOND_TRIALS, &cache).try_all(&mut hearings, trials)?;

        // A record's predicates and links are those of the answer as it was written.
        let restated = Vec::from_iter(pairs.iter().zip(&records).filter(|it| it.1.is_none()).map(|it| it.0.clone()));
        let options = Options { effort: Some(Effort::Fast), ..self.options.clone() };
        let aligning = Self { options, ..self.step(SECOND_TRIALS, 1.0, &cache) };
        let mut aligned = aligning.compare(&restated, Effort::Fast, true)?.into_iter();
        let records = records.into_iter().filter_map(|record| record.or_else(|| aligned.next()));
        let mut records = Vec::from_iter(hearings.into_iter().zip(records).map(|(it, record)| it.finish(record)));
        for (record, library) in records.iter_mut().zip(libraries) {
            library.into_iter().for_each(|library| library.restore(record));
        }
        Ok(records)
    }
}
