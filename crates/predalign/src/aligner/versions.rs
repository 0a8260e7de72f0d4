//! The record of two versions: their sentences with their edits, and the events of those that changed.

use super::job::Job;
use super::options::Options;
use super::report;
use crate::alignment::{Alignment, Resources};
use crate::annotation::Boilerplate;
use crate::blocks::Segments;
use crate::records::{
    Block, BlockKind, Both, Change, ComparedAs, Comparison, Conflict, Document, Predicate, Sentence, Side, Skipped,
    Span, Summary, Verdict, VerdictCounts, Which, rounded,
};
use crate::versions::Version;

/// What the analysis needs of a pair of versions, and what its record needs beside the analysis.
pub(super) struct Judged {
    pub sentences: Both<Vec<Sentence>>,
    /// The indexes of the sentences that are analysed.
    pub analysed: Both<Vec<usize>>,
}

/// Only some sentences of a version, less their markup. Those that have no other words are taken off the list.
pub(super) fn excerpt(version: &Version<'_>, sentences: &mut Vec<usize>) -> Segments {
    let (Segments { words: all, sentences: ranges }, mut found) = (&version.segments, Segments::default());
    sentences.retain(|&sentence| {
        let (own, start) = (&all[ranges[sentence].clone()], found.words.len());
        let block = Block::holding(version.blocks, own[0].chars.start.0).unwrap_or(0);
        found.words.extend(own.iter().filter(|word| !version.blocks[block].marks_hold(word.chars.start.0)).cloned());
        found.sentences.extend((start < found.words.len()).then_some(start..found.words.len()));
        start < found.words.len()
    });
    found
}

/// Takes the verdict from each sentence that one of the user's patterns matches, and from front matter that the other
/// version could not show. Its edits stay.
fn set_aside(side: &mut Side, patterns: &Boilerplate, other: &Document) {
    let is_out_of_reach = |sentence: &Sentence| {
        let kind = Block::holding(&side.blocks, sentence.start).map(|at| side.blocks[at].kind);
        !other.shows_front_matter() && kind == Some(BlockKind::Metadata) && sentence.change == Some(Change::New)
    };
    let texts = side.sentence_texts().into_iter().zip(&side.sentences);
    let matches = Vec::from_iter(texts.map(|(text, sentence)| patterns.matches(text) || is_out_of_reach(sentence)));
    for (sentence, _) in side.sentences.iter_mut().zip(matches).filter(|(_, matches)| *matches) {
        let Sentence { start, end, place, change, edits, evidence, .. } = std::mem::take(sentence);
        let skipped = Some(Skipped::Boilerplate);
        *sentence = Sentence { place, change, edits, evidence, skipped, ..Sentence::unjudged(start, end, true) };
    }
}

/// The predicate that some words tell about: the one that they are, or are an argument of, or else are nearest to.
fn predicate_of(side: &Side, words: &Span) -> Option<usize> {
    let sentence = side.sentences.partition_point(|sentence| sentence.start <= words.start).checked_sub(1)?;
    let first = side.predicates.partition_point(|predicate| predicate.sentence < sentence);
    let distance = |predicate: &Predicate| {
        let holding = predicate.arguments.iter().filter(|own| own.start < words.end && words.start < own.end);
        let is_itself = predicate.start < words.end && words.start < predicate.end;
        (
            !is_itself,
            holding.map(|own| own.end - own.start).min().unwrap_or(usize::MAX),
            predicate.start.abs_diff(words.start),
        )
    };
    let own =
        side.predicates.iter().enumerate().skip(first).take_while(|(_, predicate)| predicate.sentence == sentence);
    own.min_by_key(|(_, predicate)| distance(predicate)).map(|(at, _)| at)
}

fn conflicts(Comparison { a, b, .. }: &Comparison) -> Vec<Conflict> {
    let differences = b.sentences.iter().flat_map(|sentence| &sentence.differences);
    let conflicts = differences.filter_map(|own| {
        let (a_span, b_span) = (own.there.clone(), own.here.clone());
        Some(Conflict { a: predicate_of(a, &a_span)?, b: predicate_of(b, &b_span)?, kind: own.kind, a_span, b_span })
    });
    conflicts.collect()
}

/// The mean support of some sentences, by their length.
fn supported(sentences: &[Sentence]) -> Option<f64> {
    let judged = || sentences.iter().filter_map(|own| Some((own.support?.get(), (own.end - own.start) as f64)));
    let length: f64 = judged().map(|(_, length)| length).sum();
    (length > 0.0).then(|| rounded((judged().map(|(support, length)| support * length).sum::<f64>() / length) as f32))
}

fn summary(record: &Comparison) -> Summary {
    let mut summary = Summary {
        a_supported: supported(&record.a.sentences),
        b_supported: supported(&record.b.sentences),
        verdicts: Both::each(|side| Some(VerdictCounts::of(&record.side(side).sentences))),
        ..Summary::default()
    };
    let mut is_disputed = Both::each(|side| vec![false; record.side(side).predicates.len()]);
    record.conflicts.iter().for_each(|own| (is_disputed.a[own.a], is_disputed.b[own.b]) = (true, true));
    for event in &record.events {
        let is_in_conflict = |side: Which, mentions: &[usize]| mentions.iter().any(|&at| is_disputed[side][at]);
        match () {
            // A conflict between two events that are not linked counts once.
            () if is_in_conflict(Which::B, &event.b) => summary.conflict += 1,
            () if is_in_conflict(Which::A, &event.a) => {}
            () if event.b.is_empty() => summary.a_only += 1,
            () if event.a.is_empty() => summary.b_only += 1,
            () => summary.agree += 1,
        }
    }
    summary
}

pub(super) fn comparison(
    job: &Job<'_>,
    alignment: &Alignment,
    Judged { sentences, analysed }: &Judged,
    (options, resources, patterns): (&Options, &Resources, &Boilerplate),
) -> Comparison {
    let mut record = report::unjudged(job, alignment, sentences.clone(), options, resources);
    for (side, analysed, other) in
        [(&mut record.a, &analysed.a, &job.pair.b), (&mut record.b, &analysed.b, &job.pair.a)]
    {
        side.predicates.iter_mut().for_each(|predicate| predicate.sentence = analysed[predicate.sentence]);
        set_aside(side, patterns, other);
    }
    let is_judged = |side: &Side, predicate: usize| {
        side.sentences[side.predicates[predicate].sentence].verdict == Some(Verdict::Conflict)
    };
    record.conflicts = conflicts(&record);
    record.conflicts.retain(|own| is_judged(&record.b, own.b));
    let summary = Summary { unread_change: job.pair.a.differs_unread(&job.pair.b), ..summary(&record) };
    Comparison { compared_as: ComparedAs::Versions, summary, ..record }
}
