//! The stages after annotation, in their order: alignment, and then verdicts or fragments.

use super::engine::Aligner;
use super::job::Job;
use super::loaded::Loaded;
use super::running::{documents, without_margins};
use super::{methods, report};
use crate::alignment::{Alignment, Link, learned, stating};
use crate::error::Result;
use crate::figures::Candidates;
use crate::reader::Reader;
use crate::records::{Both, ComparedAs, Comparison, Effort, Fragments, Method, Pair};
use crate::verdicts::{self, Request};

impl Aligner {
    pub(crate) fn alignment(&self, job: &Job<'_>) -> Alignment {
        methods::align(job, None, &self.options, &self.loaded.resources)
    }

    /// The alignment, with the reader's opinion of doubtful links if there is a reader.
    pub(super) fn reread_alignment(&self, job: &Job<'_>, reader: Option<&Reader>) -> Result<Alignment> {
        let Some(reader) = reader.filter(|_| self.options.method == Method::Learned) else {
            return Ok(self.alignment(job));
        };
        let near = learned::scores(job.prepared(), self.resources(), job.workers);
        let rows = learned::reread_rows(job.texts(), &near, reader, job.workers, &|| job.advance(0.0))?;
        let revised = learned::revised(&near, self.resources().forests.score(&rows));
        Ok(methods::align(job, Some(methods::Scores { near, revised }), &self.options, self.resources()))
    }

    /// The same, with the reader's opinion of implicit arguments too.
    pub(super) fn whole_alignment(&self, job: &Job<'_>, reader: Option<&Reader>) -> Result<Alignment> {
        let mut alignment = self.reread_alignment(job, reader)?;
        if let Some(reader) = reader {
            let models = (reader, &self.resources().implicit);
            stating::reread(job.texts(), &mut alignment.links, models, job.workers, &|| job.advance(0.0))?;
        }
        Ok(alignment)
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

    pub(super) fn comparison(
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
            let candidates = Candidates::new(job.texts(), job.documents(), alignment, job.workers);
            comparison.figures = self.loaded.figures.table(&candidates, job.workers);
        }
        Ok(comparison)
    }

    pub(super) fn extract(&self, job: &Job<'_>, links: &[Link], reader: Option<&Reader>) -> Fragments {
        report::fragments(
            job,
            self.options.fragment_method,
            methods::extract(job, links, reader, &self.options, &self.loaded),
        )
    }
}
