//! `diff` on pairs: chooses each one's job, and runs the stages for versions.

use std::sync::OnceLock;

use super::engine::Aligner;
use super::versions::{self as record, Judged};
use crate::analysis::{Advance, Analysis};
use crate::blocks::{Segments, Structured};
use crate::error::Result;
use crate::records::{Both, ComparedAs, Comparison, Document, Effort, Pair};
use crate::versions::{self, EditRow, Request, Revision, Version};

/// The share of the time before alignment that the edits take. The rest is the analysis of what changed.
const EDITS_SHARE: f64 = 0.6;

/// The text of another tool's parse is its words.
fn structured(document: &Document) -> Result<Structured<'_>> {
    let Some(parse) = &document.parse else { return Ok(Structured::of(document)) };
    let analysis = Analysis::from_parse(parse)?;
    Ok(Structured { text: analysis.text.into(), blocks: analysis.blocks.into() })
}

fn texts(pair: &Pair) -> Result<Both<Structured<'_>>> {
    Ok(Both::new(structured(&pair.a)?, structured(&pair.b)?))
}

impl Aligner {
    /// [`diff`](Self::diff) for each pair.
    pub fn diff_pairs(&self, pairs: &[Pair]) -> Result<Vec<Comparison>> {
        let as_versions = |pair| {
            let texts = texts(pair)?;
            let is_parsed = pair.a.parse.is_some() || pair.b.parse.is_some();
            let are_versions = match self.options().compared_as {
                Some(job) => job == ComparedAs::Versions,
                None => !is_parsed && versions::are_versions(texts.as_ref()),
            };
            Ok(are_versions.then_some(texts))
        };
        let texts: Vec<_> =
            self.workers.map_owned(pairs.iter().collect(), as_versions)?.into_iter().collect::<Result<_>>()?;
        let of_job = |are_versions: bool| {
            let own = pairs.iter().zip(&texts).filter(|(_, texts)| texts.is_some() == are_versions);
            Vec::from_iter(own.map(|(pair, _)| pair.clone()))
        };
        if texts.iter().all(Option::is_none) {
            return self.diff_reports(pairs);
        }
        let mut versions = self.diff_versions(&of_job(true), &Vec::from_iter(texts.iter().flatten()))?.into_iter();
        let reports = of_job(false);
        let mut reports = if reports.is_empty() { Vec::new() } else { self.diff_reports(&reports)? }.into_iter();
        Ok(texts.iter().filter_map(|texts| if texts.is_some() { versions.next() } else { reports.next() }).collect())
    }

    fn with_revision<R>(&self, texts: &Both<Structured<'_>>, work: impl FnOnce(Revision<'_>) -> R) -> R {
        let resources = self.resources();
        let versions = texts.as_ref().map(|text| Version::new(text, &resources.lexicon));
        work(Revision::new(versions.as_ref(), &resources.lexicon, &resources.counts))
    }

    /// The edits come first, and then only the sentences that they touch are analysed.
    fn diff_versions(&self, pairs: &[Pair], texts: &[&Both<Structured<'_>>]) -> Result<Vec<Comparison>> {
        let reader = || self.reader(Effort::Careful);
        let request =
            Request { judge: &self.loaded.edits, reader: &reader, workers: self.workers.shared_by(pairs.len()) };
        let judge = |mut revision: Revision<'_>| -> Result<(Judged, Both<Segments>)> {
            revision.judge(&request)?;
            let mut analysed = Both::each(|side| revision.changed(side));
            let excerpts = Both::each(|side| record::excerpt(revision.versions[side], &mut analysed[side]));
            Ok((Judged { sentences: versions::sentences(&revision), analysed }, excerpts))
        };
        let judged = OnceLock::<Vec<Judged>>::new();
        let prepare = |advance: Advance<'_>| {
            let edit = |texts: &&Both<Structured<'_>>| {
                let found = self.with_revision(texts, judge)?;
                advance(EDITS_SHARE / pairs.len() as f64).map(|()| found)
            };
            let (found, excerpts): (Vec<_>, Vec<_>) =
                self.workers.map(texts, edit)?.into_iter().collect::<Result<_>>()?;
            judged.get_or_init(|| found);
            let excerpts =
                texts.iter().flat_map(|texts| texts.iter()).zip(excerpts.into_iter().flat_map(<[_; 2]>::from));
            let advance = &|share| advance(share * (1.0 - EDITS_SHARE));
            let analyses = self.loaded.analyzer.analyse_segments(
                excerpts.collect(),
                &self.resources().lexicon,
                self.workers,
                advance,
            )?;
            Ok(self.workers.map_owned(analyses, |analysis| self.ready(analysis, ComparedAs::Versions))?)
        };
        self.try_prepared(pairs, false, prepare, |job| {
            let (alignment, judged) = (self.alignment(job), &judged.wait()[job.number]);
            let record =
                record::comparison(job, &alignment, judged, (self.options(), self.resources(), &self.boilerplate));
            job.advance(1.0).map(|()| record)
        })
    }

    /// For training: the names of the judge's features, and each pair's edits.
    #[doc(hidden)]
    pub fn edit_rows(&self, pairs: &[Pair]) -> Result<Vec<(Vec<&'static str>, Vec<EditRow>)>> {
        let reader = self.reader(Effort::Careful)?;
        let rows = |pair: &Pair| self.with_revision(&texts(pair)?, |revision| versions::rows(&revision, reader));
        self.workers.map(pairs, rows)?.into_iter().collect()
    }
}
