//! The trials of one answer's claims. Each is tried once, and again only where that leaves something open.

use std::collections::BTreeMap;
use std::ops::Range;

use super::answer::Answer;
use super::claim::Form;
use super::columns::Ruling;
use super::context::words_in;
use super::rivals::{part_of, rival};
use super::sources::{add_paragraph, narrowed};
use super::sums::{Reckoning, Worked};
use super::trial::{Purpose, Trial};
use super::{bare, record};
use crate::annotation::{Dimension, Text, Value};
use crate::records::{Comparison, ConflictKind, Difference, Document, Pair, Sentence, Span, Verdict};

/// What was worked out is offered with the whole of a source this short, and otherwise with the evidence.
const SHORT_SOURCE: usize = 100;
/// The most support of a claim that only other sources than its own bear out.
const MISCITED: f64 = 0.25;

pub(crate) struct Hearing<'a> {
    pair: &'a Pair,
    answer: &'a Answer,
    source: &'a Text,
    question: &'a Text,
    /// All the claims, and the code point at which each starts.
    script: &'a Text,
    starts: Vec<usize>,
    /// For each claim.
    findings: Vec<Sentence>,
    /// How much of each claim is borne out.
    shares: Vec<f64>,
}

impl<'a> Hearing<'a> {
    pub fn new(pair: &'a Pair, answer: &'a Answer, [source, question, script]: [&'a Text; 3]) -> Self {
        let count = answer.claims.len();
        let starts = answer.script_of(0..count, &pair.b).1.into_iter().map(|(_, start)| start).collect();
        Self {
            pair,
            answer,
            source,
            question,
            script,
            starts,
            findings: vec![Sentence::default(); count],
            shares: vec![0.0; count],
        }
    }

    fn words(&self, claim: usize) -> Range<usize> {
        let start = self.starts[claim];
        words_in(self.script, start..start + self.answer.claims[claim].statement.length())
    }

    fn span(&self, claim: usize, words: &Range<usize>) -> Span {
        self.answer.span_for(&self.answer.claims[claim], self.starts[claim], &self.script.span(words))
    }

    /// The sources that a claim is held to, unless those are all.
    fn scope(&self, claim: usize) -> Vec<usize> {
        Some(self.answer.claims[claim].cited())
            .filter(|cited| cited.len() < self.pair.a.parts.len())
            .unwrap_or_default()
    }

    /// The blocks that start in some stretches.
    fn only(&self, stretches: &[Range<usize>]) -> Document {
        let blocks = self.source.blocks.iter().filter(|block| stretches.iter().any(|it| it.contains(&block.start)));
        let kept = Vec::from_iter(blocks.map(|block| block.start..block.end));
        Document { date: self.pair.a.date.clone(), ..narrowed(&self.source.text, &self.source.blocks, &kept) }
    }

    fn sources(&self, scope: &[usize]) -> Document {
        let kept = Vec::from_iter(scope.iter().map(|&at| self.pair.a.parts[at].start..self.pair.a.parts[at].end));
        if scope.is_empty() { self.pair.a.clone() } else { self.only(&kept) }
    }

    fn trial(&self, source: Document, claims: impl IntoIterator<Item = usize>, purpose: Purpose) -> Trial {
        let (script, claims) = self.answer.script_of(claims, &self.pair.b);
        let word_links = self.pair.word_links.clone().filter(|_| source == self.pair.a && script == self.pair.b);
        let pair = Pair { a: source, b: script, word_links, id: self.pair.id.clone(), ..Pair::default() };
        Trial { pair, purpose, claims }
    }

    /// Whether the record of its first trial is one of the answer as it stands.
    pub fn is_plain(&self) -> bool {
        self.answer.is_plain() && !self.answer.claims.is_empty()
    }

    /// One for each set of sources that claims are held to.
    pub fn first_trials(&self) -> Vec<Trial> {
        let mut by_scope = BTreeMap::<_, Vec<usize>>::new();
        for (at, claim) in self.answer.claims.iter().enumerate() {
            if matches!(claim.form, Form::Stated | Form::Qualified) {
                by_scope.entry(self.scope(at)).or_default().push(at);
            }
        }
        by_scope.into_iter().map(|(scope, claims)| self.trial(self.sources(&scope), claims, Purpose::First)).collect()
    }

    /// The claim against its evidence and what was worked out from that.
    fn trial_with_sums(&self, claim: usize, worked: Vec<Worked>) -> Trial {
        let blocks = &self.source.blocks;
        let sentences = self.findings[claim].evidence.iter().chain(worked.iter().flat_map(|it| &it.sentences));
        let chain =
            |&sentence: &usize| std::iter::successors(Some(self.source.block_of(sentence)), |&at| blocks[at].under);
        let kept = Vec::from_iter(sentences.flat_map(chain).map(|at| blocks[at].start..blocks[at].end));
        let is_whole = self.source.words.len() <= SHORT_SOURCE && self.scope(claim).is_empty();
        let mut source = if is_whole { self.only(std::slice::from_ref(&(0..usize::MAX))) } else { self.only(&kept) };
        let offered_at =
            add_paragraph(&mut source, &Vec::from_iter(worked.iter().map(|it| it.offered.as_str())).join(" "));
        let mut explained = Vec::from_iter(worked.iter().map(|it| &it.words).filter(|words| !words.is_empty()));
        // A plain sum takes each amount once, which is what the "one" of "a car and one passenger" says.
        if worked.iter().any(|it| it.shown.contains('+') && !it.shown.contains('×')) {
            let is_one = |it: &&Value| it.dimension() == Some(Dimension::Count) && it.point() == Some(1.0);
            explained.extend(self.script.values_in(&self.words(claim)).iter().filter(is_one).map(|it| &it.words));
        }
        let explained = explained.into_iter().map(|words| self.span(claim, words)).collect();
        self.trial(
            source,
            [claim],
            Purpose::Worked { shown: worked.into_iter().map(|it| it.shown).collect(), explained, offered_at },
        )
    }

    /// Does a claim's sums. It gives a trial if they may change the judge's mind.
    fn reckon(&mut self, claim: usize) -> Option<Trial> {
        let (words, evidence) = (self.words(claim), self.findings[claim].evidence.clone());
        let reckoning = Reckoning {
            script: self.script,
            words: &words,
            source: self.source,
            evidence: &evidence,
            question: self.question,
        };
        let (mut worked, wrong) = reckoning.sums();
        let (mut differences, mut shown) = (Vec::new(), Vec::new());
        for ruling in reckoning.rulings() {
            match ruling {
                Ruling::Right(found) => worked.push(found),
                Ruling::Wrong { words, cell, shown: why } => {
                    differences.push(Difference {
                        kind: ConflictKind::Other,
                        here: self.span(claim, &words),
                        there: self.source.span(&cell),
                    });
                    self.findings[claim].evidence.insert(0, self.source.words[cell.start].sentence);
                    shown.push(why);
                }
            }
        }
        let is_wrong = !wrong.is_empty() || !differences.is_empty();
        if !is_wrong && !self.findings[claim].is_supported() {
            worked.extend(reckoning.premises());
            if !worked.is_empty() {
                return Some(self.trial_with_sums(claim, worked));
            }
        }
        let wrong = Vec::from_iter(wrong.iter().map(|words| self.span(claim, words)));
        let finding = &mut self.findings[claim];
        finding.worked_out = shown.into_iter().chain(worked.into_iter().map(|it| it.shown)).collect();
        if !differences.is_empty() {
            (finding.verdict, finding.differences, finding.lacking) =
                (Some(Verdict::Conflict), differences, Vec::new());
        }
        if is_wrong {
            let is_new = |span: &Span| {
                finding.differences.iter().all(|it| it.here.end <= span.start || span.end <= it.here.start)
            };
            let unmarked = Vec::from_iter(wrong.into_iter().filter(is_new));
            finding.doubt(unmarked);
        }
        None
    }

    /// A trial against other sources than those that a claim's finding rests on.
    fn trial_elsewhere(&self, claim: usize) -> Option<Trial> {
        let (finding, parts, scope) = (&self.findings[claim], &self.pair.a.parts, self.scope(claim));
        let purpose = match finding.verdict {
            _ if parts.len() < 2 || !finding.worked_out.is_empty() => return None,
            Some(Verdict::Supported) => Purpose::Rival,
            _ if !scope.is_empty() => {
                let others = Vec::from_iter((0..parts.len()).filter(|at| !scope.contains(at)));
                let is_partial = finding.verdict == Some(Verdict::Partial);
                return Some(self.trial(
                    self.sources(if is_partial { &[] } else { &others }),
                    [claim],
                    Purpose::Elsewhere,
                ));
            }
            Some(Verdict::Conflict) => Purpose::Ally,
            _ => return None,
        };
        let heard = part_of(self.source, *finding.evidence.first()?, parts);
        let other = rival(self.script, &self.words(claim), self.source, parts, &[&scope[..], &[heard]].concat())?;
        Some(self.trial(self.sources(&[other]), [claim], purpose))
    }

    /// The trials that the first ones call for.
    pub fn second_trials(&mut self) -> Vec<Trial> {
        let mut trials = Vec::new();
        for (at, claim) in self.answer.claims.iter().enumerate() {
            if matches!(claim.form, Form::Stated | Form::Qualified) {
                trials.extend(self.reckon(at).or_else(|| self.trial_elsewhere(at)));
                continue;
            }
            let found =
                bare::sentence_with(self.script, &self.words(at), self.source).filter(|_| claim.form == Form::Bare);
            self.shares[at] = f64::from(found.is_some());
            self.findings[at] = Sentence {
                verdict: Some(if found.is_some() { Verdict::Supported } else { Verdict::Unsupported }),
                support: Some(self.shares[at].into()),
                weight: Some(1.0.into()),
                evidence: found.into_iter().collect(),
                ..Sentence::default()
            };
        }
        trials
    }

    /// Takes in the record of a trial.
    pub fn hear(&mut self, trial: &Trial, record: &Comparison) {
        for &(claim, start) in &trial.claims {
            let (mut new, old) =
                (self.answer.finding(trial, (claim, start), record, self.source), &mut self.findings[claim]);
            let share = record.summary.b_supported.unwrap_or(0.0);
            match &trial.purpose {
                Purpose::First => (*old, self.shares[claim]) = (new, share),
                Purpose::Worked { shown, explained, .. } => {
                    let is_explained =
                        |span: &Span| explained.iter().any(|it| it.start <= span.start + 1 && span.end <= it.end + 1);
                    let doubts = Vec::from_iter(new.lacking.iter().chain(new.differences.iter().map(|it| &it.here)));
                    if !doubts.is_empty() && doubts.into_iter().all(is_explained) {
                        new.clear();
                    }
                    let evidence =
                        std::mem::take(if new.evidence.is_empty() { &mut old.evidence } else { &mut new.evidence });
                    (*old, self.shares[claim]) = (Sentence { worked_out: shown.clone(), evidence, ..new }, share);
                }
                Purpose::Elsewhere if new.is_supported() => {
                    let cited = self.answer.claims[claim].citations.iter().map(|it| self.answer.span(it.name.clone()));
                    let own = self.answer.sentences[self.answer.claims[claim].sentence].clone();
                    let cited = Vec::from_iter(cited.filter(|span| own.contains(&span.start)));
                    new.doubt(if cited.is_empty() { vec![self.answer.span(own)] } else { cited });
                    *old = Sentence { support: old.support.min(Some(MISCITED.into())), ..new };
                }
                Purpose::Rival => old.disputed = new.differences,
                Purpose::Ally if new.is_supported() => {
                    (*old, self.shares[claim]) =
                        (Sentence { disputed: std::mem::take(&mut old.differences), ..new }, share);
                }
                Purpose::Elsewhere | Purpose::Ally => {}
            }
        }
    }

    /// Puts its findings into a record of the answer as it stands.
    pub fn finish(self, mut comparison: Comparison) -> Comparison {
        comparison.fields.clone_from(&self.pair.fields);
        record::fill(&mut comparison, self.answer, self.findings, &self.shares);
        comparison
    }
}
