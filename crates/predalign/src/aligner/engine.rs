//! The aligner's calls, and how their work is shared between threads.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use predalign_nn::Workers;
use rustc_hash::FxHashMap;

use super::cache::Cache;
use super::job::Job;
use super::loaded::Loaded;
use super::options::Options;
use super::progress::{Progress, Watcher};
use super::{methods, report, survey};
use crate::alignment::{Alignment, Link, Prepared, Resources, learned, stating};
use crate::analysis::{Advance, Analysis};
use crate::annotation::{Boilerplate, Predicates, Text};
use crate::blocks::Structured;
use crate::error::{Error, Result};
use crate::figures::Candidates;
use crate::fragments::PhraseModel;
use crate::papers::roth_frank::word_align;
use crate::reader::{Memory, Reader};
use crate::records::{
    Both, ComparedAs, Comparison, Document, Effort, FragmentMethod, Fragments, Method, Pair, Parse, Survey,
};
use crate::verdicts::{self, Judge, Request};

/// The share of a call's time that analysis takes, without the reader and with it.
const ANALYSIS_SHARES: [f64; 2] = [0.75, 0.2];

fn documents(pairs: &[Pair]) -> Vec<&Document> {
    pairs.iter().flat_map(|pair| [&pair.a, &pair.b]).collect()
}

/// A report's menus and footers would count in where each of its sentences stands.
fn without_margins(pairs: &[Pair]) -> Cow<'_, [Pair]> {
    let main = |pair: Pair| Pair { a: pair.a.without_margins(), b: pair.b.without_margins(), ..pair };
    let have_margins = documents(pairs).into_iter().any(Document::has_margins);
    if have_margins { pairs.iter().cloned().map(main).collect() } else { pairs.into() }
}

/// Analyses, aligns and compares texts. Make one and share it: it is `Send` and `Sync`.
///
/// A pair's result does not depend on the thread count or on the other pairs in a call, except as
/// [`learns_from_input`](Self::learns_from_input) says.
pub struct Aligner {
    pub(super) options: Options,
    pub(super) loaded: Arc<Loaded>,
    pub(super) boilerplate: Arc<Boilerplate>,
    pub(super) cache: Arc<Cache>,
    pub(super) watcher: Option<Watcher>,
    pub(super) workers: Workers,
}

impl Aligner {
    /// Loads the models.
    pub fn new(options: Options) -> Result<Self> {
        Self::sharing(options, None)
    }

    fn sharing(options: Options, loaded: Option<Arc<Loaded>>) -> Result<Self> {
        options.check()?;
        let workers = Workers::new(options.threads);
        Ok(Self {
            loaded: loaded.map_or_else(|| Loaded::new(options.model.as_deref(), workers).map(Arc::new), Ok)?,
            boilerplate: Arc::new(Boilerplate::new(&options.boilerplate)?),
            cache: Arc::new(Cache::new(options.cache_words)),
            watcher: None,
            options,
            workers,
        })
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The number of threads that it works on.
    pub fn threads(&self) -> usize {
        self.workers.count()
    }

    /// Whether a chosen method trains a word aligner on the pairs of each call, and so wants all of them at once.
    pub fn learns_from_input(&self) -> bool {
        methods::need_word_links(&self.options)
    }

    /// Whether a sentence is a caption, credit, plea or link.
    pub fn is_boilerplate(&self, sentence: &str) -> bool {
        self.boilerplate.is_in_report(sentence)
    }

    /// Compares two texts.
    pub fn align(&self, a: impl Into<Document>, b: impl Into<Document>) -> Result<Comparison> {
        self.align_pairs(&[Pair::new(a, b)]).map(|mut found| found.remove(0))
    }

    /// Compares each pair. Many pairs in one call are faster than a call for each.
    pub fn align_pairs(&self, pairs: &[Pair]) -> Result<Vec<Comparison>> {
        self.compare(pairs, Effort::Fast, false)
    }

    /// Compares two texts sentence by sentence. Two versions of one text get every edit, and how much it matters. Other
    /// texts are compared as by [`align`](Self::align). Either way it is careful by default.
    pub fn diff(&self, a: impl Into<Document>, b: impl Into<Document>) -> Result<Comparison> {
        self.diff_pairs(&[Pair::new(a, b)]).map(|mut found| found.remove(0))
    }

    pub(super) fn diff_reports(&self, pairs: &[Pair]) -> Result<Vec<Comparison>> {
        self.compare(pairs, Effort::Careful, false)
    }

    /// [`survey`](Self::survey), but careful by default.
    pub fn diff_survey(&self, documents: &[Document]) -> Result<Survey> {
        if self.options.compared_as == Some(ComparedAs::Versions) {
            return Err(Error::Option("only two texts can be compared as versions".into()));
        }
        survey::survey(documents, |pairs| self.diff_reports(pairs))
    }

    /// Judges each sentence of a text against its source. [`Document::joined`] makes one source of several.
    pub fn check(&self, source: impl Into<Document>, text: impl Into<Document>) -> Result<Comparison> {
        self.check_pairs(&[Pair::new(source, text)]).map(|mut found| found.remove(0))
    }

    /// [`check`](Self::check) for each pair, whose first document is the source. A pair may have a question.
    pub fn check_pairs(&self, pairs: &[Pair]) -> Result<Vec<Comparison>> {
        self.check_answers(pairs)
    }

    /// An aligner with other options, which shares this one's models if the options name the same.
    pub fn with_options(&self, options: Options) -> Result<Self> {
        let loaded = (options.model == self.options.model).then(|| self.loaded.clone());
        Self::sharing(options, loaded)
    }

    /// This aligner with a watcher, which is told the share of each call's work that is done, from any thread.
    /// If the watcher returns false, the call ends with [`Error::Stopped`].
    #[must_use]
    pub fn watched(&self, watcher: impl Fn(f64) -> bool + Send + Sync + 'static) -> Self {
        Self {
            options: self.options.clone(),
            loaded: self.loaded.clone(),
            boilerplate: self.boilerplate.clone(),
            cache: self.cache.clone(),
            watcher: Some(Arc::new(watcher)),
            workers: self.workers,
        }
    }

    /// Compares several texts, and reports each event with the texts that mention it.
    pub fn survey(&self, documents: &[Document]) -> Result<Survey> {
        survey::survey(documents, |pairs| self.align_pairs(pairs))
    }

    /// Extracts the phrases of two texts that paraphrase each other.
    pub fn fragments(&self, a: impl Into<Document>, b: impl Into<Document>) -> Result<Fragments> {
        self.fragment_pairs(&[Pair::new(a, b)]).map(|mut found| found.remove(0))
    }

    /// Extracts the fragments of each pair.
    pub fn fragment_pairs(&self, pairs: &[Pair]) -> Result<Vec<Fragments>> {
        let needs_links = self.options.fragment_method == FragmentMethod::Aligned;
        let reader = if needs_links { self.reader(Effort::Fast)? } else { None };
        self.try_each(pairs, reader.is_some(), |job| {
            let links = if needs_links { self.reread_alignment(job, reader)?.links } else { Vec::new() };
            let fragments = self.extract(job, &links, reader);
            job.advance(1.0).map(|()| fragments)
        })
    }

    /// Compares each pair and extracts its fragments, aligning it once for both. `finish` runs on the worker threads.
    pub fn mine_pairs<R: Send>(
        &self,
        pairs: &[Pair],
        finish: impl Fn(Comparison, Fragments) -> R + Sync,
    ) -> Result<Vec<R>> {
        let reader = self.reader(Effort::Fast)?;
        self.try_each(pairs, reader.is_some(), |job| {
            let alignment = self.whole_alignment(job, reader)?;
            Ok(finish(self.comparison(job, &alignment, reader, false)?, self.extract(job, &alignment.links, reader)))
        })
    }

    /// Analyses each document.
    pub fn parse(&self, documents: &[Document]) -> Result<Vec<Parse>> {
        Progress::follow(self.watcher.as_ref(), |progress| self.parses(documents, &|share| progress.advance(share)))
    }

    fn parses(&self, documents: &[Document], advance: Advance<'_>) -> Result<Vec<Parse>> {
        let Resources { lexicon, counts, .. } = &self.loaded.resources;
        let unparsed = documents
            .iter()
            .map(|document| if document.parse.is_none() { Structured::of(document) } else { Structured::default() });
        let mut analyses =
            self.loaded.analyzer.analyse(&unparsed.collect::<Vec<_>>(), lexicon, self.workers, advance)?;
        for (analysis, parse) in analyses
            .iter_mut()
            .zip(documents)
            .filter_map(|(analysis, document)| Some((analysis, document.parse.as_ref()?)))
        {
            *analysis = Analysis::from_parse(parse)?;
            self.loaded.analyzer.complete(analysis, lexicon, self.workers)?;
        }
        let parse = |(document, analysis)| {
            report::parse(
                document,
                &Text::new(
                    analysis,
                    Predicates::Parsed,
                    lexicon,
                    counts,
                    &self.loaded.networks,
                    (&self.boilerplate, ComparedAs::Reports),
                ),
                lexicon,
                &self.loaded.omissions,
            )
        };
        Ok(self.workers.map_owned(documents.iter().zip(analyses).collect(), parse)?)
    }

    /// A vector of length one for the meaning of each text: the mean of its words' vectors. It is empty for an empty text.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let mean = |analysis: &Analysis| {
            let mut sum = vec![0.0f32; analysis.meanings.width()];
            (0..analysis.words.len()).for_each(|at| analysis.meaning(at).add_to(&mut sum, 1.0));
            let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
            sum.iter().map(|value| value / length).collect()
        };
        Ok(self.analyse(texts)?.iter().map(mean).collect())
    }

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

    fn try_each<R: Send>(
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

    pub(crate) fn analyse(&self, texts: &[&str]) -> Result<Vec<Analysis>> {
        let texts = Vec::from_iter(texts.iter().map(|text| Structured::found(text)));
        self.loaded.analyzer.analyse(&texts, &self.loaded.resources.lexicon, self.workers, &|_| Ok(()))
    }

    /// An aligner with the models of another folder, which must analyse as these do: the two share their analyses.
    pub(crate) fn reloaded(&self, folder: &Path, memory: Arc<dyn Memory>) -> Result<Self> {
        let mut loaded = Loaded::new(Some(folder), self.workers)?;
        loaded.memory = Some(memory);
        Ok(Self { cache: self.cache.clone(), ..Self::sharing(self.options.clone(), Some(Arc::new(loaded)))? })
    }

    pub(crate) fn judge(&self) -> &Judge {
        &self.loaded.judge
    }

    pub(crate) fn resources(&self) -> &Resources {
        &self.loaded.resources
    }

    pub(crate) fn phrase_model(&self) -> &PhraseModel {
        &self.loaded.phrases
    }

    pub(crate) fn alignment(&self, job: &Job<'_>) -> Alignment {
        methods::align(job, None, &self.options, &self.loaded.resources)
    }

    /// The alignment, with the reader's opinion of doubtful links if there is a reader.
    fn reread_alignment(&self, job: &Job<'_>, reader: Option<&Reader>) -> Result<Alignment> {
        let Some(reader) = reader.filter(|_| self.options.method == Method::Learned) else {
            return Ok(self.alignment(job));
        };
        let near = learned::scores(job.prepared(), self.resources(), job.workers);
        let rows = learned::reread_rows(job.texts(), &near, reader, job.workers, &|| job.advance(0.0))?;
        let revised = learned::revised(&near, self.resources().forests.score(&rows));
        Ok(methods::align(job, Some(methods::Scores { near, revised }), &self.options, self.resources()))
    }

    /// The same, with the reader's opinion of implicit arguments too.
    fn whole_alignment(&self, job: &Job<'_>, reader: Option<&Reader>) -> Result<Alignment> {
        let mut alignment = self.reread_alignment(job, reader)?;
        if let Some(reader) = reader {
            let models = (reader, &self.resources().implicit);
            stating::reread(job.texts(), &mut alignment.links, models, job.workers, &|| job.advance(0.0))?;
        }
        Ok(alignment)
    }

    /// The reader, if the effort is careful. `usual` is the effort where the options name none.
    pub(crate) fn reader(&self, usual: Effort) -> Result<Option<&Reader>> {
        (self.options.effort.unwrap_or(usual) == Effort::Careful).then(|| self.loaded.reader(self.workers)).transpose()
    }

    pub(super) fn compare(&self, pairs: &[Pair], usual: Effort, is_check: bool) -> Result<Vec<Comparison>> {
        let pairs = &*if is_check { pairs.into() } else { without_margins(pairs) };
        let reader = self.reader(usual)?;
        let job = if is_check { ComparedAs::Claims } else { ComparedAs::Reports };
        // No verdict goes by what is read again, so a call that is made for its verdicts is spared that.
        let rereader = reader.filter(|_| usual == Effort::Fast && !is_check);
        self.try_prepared(
            pairs,
            reader.is_some(),
            |advance| self.prepare(&documents(pairs), job, advance),
            |job| self.comparison(job, &self.whole_alignment(job, rereader)?, reader, is_check),
        )
    }

    fn comparison(
        &self,
        job: &Job<'_>,
        alignment: &Alignment,
        reader: Option<&Reader>,
        is_check: bool,
    ) -> Result<Comparison> {
        let (Loaded { judge, resources, .. }, mut outlines) = (&*self.loaded, job.outlines());
        if is_check {
            outlines.b.judge_all();
        }
        let progress = &|share| job.advance(share);
        let request = Request { judge, lexicon: &resources.lexicon, reader, is_check, workers: job.workers, progress };
        let mut findings = verdicts::findings(&outlines, alignment, &request)?;
        let conflicts = verdicts::conflicts(&outlines, &findings, alignment);
        let summary = verdicts::summary(&outlines, &findings, &conflicts, alignment);
        let findings = Both::new((!is_check).then(|| std::mem::take(&mut findings.a)), Some(findings.b));
        let judged = report::Judged { findings, conflicts, summary };
        let mut comparison = report::comparison(job, alignment, judged, &self.options, resources);
        if !is_check {
            comparison.figures = self.loaded.figures.table(&Candidates::new(job.texts(), job.documents(), alignment));
        }
        Ok(comparison)
    }

    fn extract(&self, job: &Job<'_>, links: &[Link], reader: Option<&Reader>) -> Fragments {
        report::fragments(
            job,
            self.options.fragment_method,
            methods::extract(job, links, reader, &self.options, &self.loaded),
        )
    }
}
