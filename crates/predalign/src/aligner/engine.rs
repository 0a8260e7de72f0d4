//! The aligner, and its calls.

use std::path::Path;
use std::sync::Arc;

use predalign_nn::Workers;

use super::cache::Cache;
use super::loaded::Loaded;
use super::options::Options;
use super::progress::{Progress, Watcher};
use super::{methods, report, survey};
use crate::alignment::Resources;
use crate::analysis::{Advance, Analysis};
use crate::annotation::{Boilerplate, Predicates, Text};
use crate::blocks::Structured;
use crate::error::{Error, Result};
use crate::fragments::PhraseModel;
use crate::reader::{Memory, Reader};
use crate::records::{ComparedAs, Comparison, Document, Effort, FragmentMethod, Fragments, Pair, Parse, Survey};
use crate::verdicts::Judge;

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

    /// The reader, if the effort is careful. `usual` is the effort where the options name none.
    pub(crate) fn reader(&self, usual: Effort) -> Result<Option<&Reader>> {
        (self.options.effort.unwrap_or(usual) == Effort::Careful).then(|| self.loaded.reader(self.workers)).transpose()
    }
}
