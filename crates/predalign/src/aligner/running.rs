//! How a call's texts are analysed, and how its pairs are shared between threads.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::engine::Aligner;
use super::job::Job;
use super::methods;
use super::progress::Progress;
use crate::alignment::{Prepared, Resources};
use crate::analysis::{Advance, Analysis};
use crate::annotation::Text;
use crate::blocks::Structured;
use crate::error::{Error, Result};
use crate::papers::roth_frank::word_align;
use crate::records::{ComparedAs, Document, Method, Pair};

/// The share of a call's time that analysis takes, without the reader and with it.
const ANALYSIS_SHARES: [f64; 2] = [0.75, 0.2];

pub(super) fn documents(pairs: &[Pair]) -> Vec<&Document> {
    pairs.iter().flat_map(|pair| [&pair.a, &pair.b]).collect()
}

/// A report's menus and footers would count in where each of its sentences stands.
pub(super) fn without_margins(pairs: &[Pair]) -> Cow<'_, [Pair]> {
    let main = |pair: Pair| Pair { a: pair.a.without_margins(), b: pair.b.without_margins(), ..pair };
    let have_margins = documents(pairs).into_iter().any(Document::has_margins);
    if have_margins { pairs.iter().cloned().map(main).collect() } else { pairs.into() }
}

impl Aligner {
    pub(super) fn ready(&self, analysis: Analysis, job: ComparedAs) -> Arc<Prepared> {
        let Resources { lexicon, counts, .. } = &self.loaded.resources;
        Arc::new(Prepared::new(Text::new(
            analysis,
            methods::predicates(self.options.method),
            lexicon,
            counts,
            &self.loaded.networks,
            (&self.boilerplate, job),
        )))
    }

    /// Each document's analysis. A text that is given twice, or is in the cache, is not analysed again.
    pub(super) fn prepare<'a>(
        &self,
        documents: &[&'a Document],
        job: ComparedAs,
        advance: Advance<'_>,
    ) -> Result<Vec<Arc<Prepared>>> {
        let structured = |document: &&'a Document| document.parse.is_none().then(|| Structured::of(document));
        let texts = Vec::from_iter(documents.iter().map(structured));
        let (mut known, mut new) = (FxHashMap::default(), Vec::new());
        for text in texts.iter().flatten() {
            known.entry(text).or_insert_with(|| {
                let cached = self.cache.get(text, job);
                new.extend(cached.is_none().then(|| text.clone()));
                cached
            });
        }
        self.cache.make_room(&new);
        let analyses = self.loaded.analyzer.analyse(&new, &self.loaded.resources.lexicon, self.workers, advance)?;
        for (text, prepared) in new.iter().zip(self.workers.map_owned(analyses, |analysis| self.ready(analysis, job))?)
        {
            self.cache.put(&prepared, job);
            known.insert(text, Some(prepared));
        }
        let find = |(document, text): (&&Document, &Option<Structured<'_>>)| match text
            .as_ref()
            .and_then(|text| known.get(text))
        {
            Some(Some(prepared)) => Ok(prepared.clone()),
            _ => {
                let mut analysis = Analysis::from_parse(document.parse.as_deref().unwrap_or_default())?;
                self.loaded.analyzer.complete(&mut analysis, &self.loaded.resources.lexicon, self.workers)?;
                Ok(self.ready(analysis, job))
            }
        };
        documents.iter().zip(&texts).map(find).collect()
    }

    pub(crate) fn for_each<R: Send>(&self, pairs: &[Pair], work: impl Fn(&Job<'_>) -> R + Sync) -> Result<Vec<R>> {
        self.for_each_as(ComparedAs::Reports, pairs, work)
    }

    pub(crate) fn for_each_as<R: Send>(
        &self,
        job: ComparedAs,
        pairs: &[Pair],
        work: impl Fn(&Job<'_>) -> R + Sync,
    ) -> Result<Vec<R>> {
        let prepare = |advance: Advance<'_>| self.prepare(&documents(pairs), job, advance);
        self.try_prepared(pairs, false, prepare, |job| job.advance(1.0).map(|()| work(job)))
    }

    pub(super) fn try_each<R: Send>(
        &self,
        pairs: &[Pair],
        reads: bool,
        work: impl Fn(&Job<'_>) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let pairs = &without_margins(pairs);
        self.try_prepared(pairs, reads, |advance| self.prepare(&documents(pairs), ComparedAs::Reports, advance), work)
    }

    /// `prepare` gives the two texts of each pair, end to end.
    pub(super) fn try_prepared<R: Send>(
        &self,
        pairs: &[Pair],
        reads: bool,
        prepare: impl FnOnce(Advance<'_>) -> Result<Vec<Arc<Prepared>>>,
        work: impl Fn(&Job<'_>) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        Progress::follow(self.watcher.as_ref(), |progress| self.work_through(pairs, reads, progress, prepare, work))
    }

    fn work_through<R: Send>(
        &self,
        pairs: &[Pair],
        reads: bool,
        progress: &Progress,
        prepare: impl FnOnce(Advance<'_>) -> Result<Vec<Arc<Prepared>>>,
        work: impl Fn(&Job<'_>) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let analysed = ANALYSIS_SHARES[usize::from(reads)];
        let texts = prepare(&|share| progress.advance(share * analysed))?;
        let size = |texts: &[Arc<Prepared>]| texts.iter().map(|text| 1.0 + text.words.len() as f64).sum::<f64>();
        let whole = size(&texts);
        let jobs = pairs.iter().zip(texts.as_chunks::<2>().0).enumerate().map(|(number, (pair, texts))| Job {
            number,
            pair,
            prepared: texts.clone().into(),
            word_links: Vec::new(),
            workers: self.workers.shared_by(pairs.len()),
            progress,
            share: (1.0 - analysed) * size(texts) / whole,
        });
        self.run(jobs.collect(), |job| job.advance(0.0).and_then(|()| work(job)))?.into_iter().collect()
    }

    fn run<R: Send>(&self, mut jobs: Vec<Job<'_>>, work: impl Fn(&Job<'_>) -> R + Sync) -> Result<Vec<R>> {
        if self.learns_from_input() {
            let untaught: Vec<_> = jobs.iter().filter(|job| job.pair.word_links.is_none()).map(Job::analyses).collect();
            let mut learned = word_align::train_and_align(&untaught).into_iter();
            for job in &mut jobs {
                job.word_links = match &job.pair.word_links {
                    Some(links) => word_align::from_tokens(job.analyses(), links)
                        .map_err(|error| Error::Input(format!("pair {}: {error}", job.pair.id)))?,
                    None => learned.next().unwrap_or_default(),
                };
            }
        }
        // With fewer pairs than threads, the two texts of a pair are worked out side by side.
        if self.options.method == Method::Learned && jobs.len() < self.workers.count() {
            self.workers.map(&jobs.iter().flat_map(|job| job.prepared.iter()).collect::<Vec<_>>(), |text| {
                _ = text.grouped(&self.loaded.resources, self.workers.shared_by(2 * jobs.len()))
            })?;
        }
        // The largest go first, so that the threads finish together.
        let mut order: Vec<usize> = (0..jobs.len()).collect();
        order
            .sort_by_key(|&at| std::cmp::Reverse(jobs[at].prepared.iter().map(|text| text.words.len()).sum::<usize>()));
        let mut results: Vec<_> = order.iter().zip(self.workers.map(&order, |&at| work(&jobs[at]))?).collect();
        results.sort_unstable_by_key(|(at, _)| **at);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
