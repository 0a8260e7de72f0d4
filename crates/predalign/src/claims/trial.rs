//! Some claims of an answer before the judge, and its findings carried back to the answer and the whole source.

use std::ops::Range;

use super::answer::Answer;
use super::claim::Claim;
use super::outcome::merged;
use super::sources::add_paragraph;
use crate::analysis::Analysis;
use crate::records::{Comparison, Difference, Document, Pair, Sentence, Span, Verdict};

/// Why a claim is tried.
pub(super) enum Purpose {
    /// Against the sources that it cites, or else against all.
    First,
    /// With what was worked out, which explains some words of the answer. It follows the source from a code point on.
    Worked { shown: Vec<String>, explained: Vec<Span>, offered_at: usize },
    /// Its own sources do not bear it out. Do the others?
    Elsewhere,
    /// One source bears it out. Does this one contradict it?
    Rival,
    /// One source contradicts it. Does this one bear it out?
    Ally,
}

pub(crate) struct Trial {
    pub pair: Pair,
    pub(super) purpose: Purpose,
    /// Each claim, and the code point at which it starts in the pair's second text.
    pub(super) claims: Vec<(usize, usize)>,
}

impl Answer {
    /// A text of some claims, and where each starts in it.
    pub(super) fn script_of(
        &self,
        claims: impl IntoIterator<Item = usize>,
        original: &Document,
    ) -> (Document, Vec<(usize, usize)>) {
        let claims = Vec::from_iter(claims);
        if claims.len() == self.claims.len() && self.is_plain() {
            return (original.clone(), self.sentences.iter().map(|own| own.start).enumerate().collect());
        }
        let mut script = Document { date: original.date.clone(), ..Document::default() };
        let starts =
            claims.into_iter().map(|at| (at, add_paragraph(&mut script, &self.claims[at].statement.text))).collect();
        (script, starts)
    }

    /// A text of all its claims.
    pub fn script(&self, original: &Document) -> Document {
        self.script_of(0..self.claims.len(), original).0
    }

    pub(super) fn span(&self, chars: Range<usize>) -> Span {
        Span { start: chars.start, end: chars.end, text: self.page.written(&chars) }
    }

    /// The answer's words for some code points of a script in which a claim starts at `start`. Words that only its
    /// question or its lead-in has stand for the whole claim.
    pub(super) fn span_for(&self, claim: &Claim, start: usize, words: &Span) -> Span {
        let chars = words.start.saturating_sub(start)..words.end.saturating_sub(start);
        self.span(claim.statement.origin(chars, &self.sentences[claim.sentence]).unwrap_or(claim.chars.clone()))
    }

    /// The finding on one claim of a trial's record.
    pub(super) fn finding(
        &self,
        trial: &Trial,
        (claim, start): (usize, usize),
        record: &Comparison,
        source: &Analysis,
    ) -> Sentence {
        let claim = &self.claims[claim];
        let source_end = if let Purpose::Worked { offered_at, .. } = trial.purpose { offered_at } else { usize::MAX };
        let in_source = |&at: &usize| {
            let start = Some(record.a.sentences[at].start).filter(|&start| start < source_end)?;
            Some(source.sentences.partition_point(|words| source.offset(words.start) <= start).saturating_sub(1))
        };
        let carried = |found: &Sentence| {
            // What was worked out is no words of the source, so it cannot be quoted against the claim.
            let (differences, with_sums): (Vec<_>, Vec<_>) =
                found.differences.iter().partition(|it| it.there.start < source_end);
            let lacking = found.lacking.iter().chain(with_sums.iter().map(|it| &it.here));
            let is_only_with_sums = differences.is_empty() && !with_sums.is_empty();
            let difference = |it: &Difference| Difference { here: self.span_for(claim, start, &it.here), ..it.clone() };
            let finding = Sentence {
                verdict: if is_only_with_sums { Some(Verdict::Partial) } else { found.verdict },
                evidence: found.evidence.iter().filter_map(in_source).collect(),
                lacking: lacking.map(|words| self.span_for(claim, start, words)).collect(),
                differences: differences.into_iter().map(difference).collect(),
                ..found.clone()
            };
            (self.span_for(claim, start, &Span { start: found.start, end: found.end, text: String::new() }), finding)
        };
        let later = &record.b.sentences[record.b.sentences.partition_point(|found| found.start < start)..];
        let own = later.iter().take_while(|found| found.start < start + claim.statement.length());
        let whole = merged(own.filter(|found| found.verdict.is_some()).map(carried).collect());
        Sentence {
            verdict: whole.verdict.or(Some(Verdict::Unsupported)),
            support: whole.support.or(Some(0.0.into())),
            ..whole
        }
    }
}
