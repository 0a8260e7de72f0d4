//! Puts the findings on an answer's claims into its record, and keeps the rest of the record true to them.

use super::answer::Answer;
use super::claim::{Claim, Form};
use super::outcome::merged;
use crate::records::{Comparison, Conflict, Sentence, Side, Skipped, Span, Verdict, VerdictCounts};

fn sentence(answer: &Answer, at: usize, claims: Vec<(&Claim, Sentence)>, parts: usize) -> Sentence {
    let chars = &answer.sentences[at];
    let citations = Vec::from_iter(claims.iter().flat_map(|(claim, _)| &claim.citations));
    let mut cites = Vec::from_iter(claims.iter().flat_map(|(claim, _)| claim.cited()).filter(|&part| part < parts));
    cites.sort_unstable();
    cites.dedup();
    let is_restated = claims.iter().any(|(claim, _)| !claim.statement.is_copy_of(chars));
    let read_as = Vec::from_iter(claims.iter().filter(|_| is_restated).map(|(claim, _)| claim.statement.text.clone()));
    let mut whole =
        merged(claims.into_iter().map(|(claim, finding)| (answer.span(claim.chars.clone()), finding)).collect());
    for citation in citations.iter().filter(|citation| citation.is_dangling) {
        let name =
            answer.span(if chars.contains(&citation.name.start) { citation.name.clone() } else { chars.clone() });
        whole.doubt((!whole.lacking.contains(&name)).then_some(name));
    }
    whole.lacking.sort_by_key(|span| span.start);
    let skipped = whole.verdict.is_none().then_some(Skipped::NoClaim);
    Sentence {
        start: chars.start,
        end: chars.end,
        skipped,
        cites: (!citations.is_empty()).then_some(cites),
        read_as,
        ..whole
    }
}

fn sentences(answer: &Answer, findings: Vec<Sentence>, parts: usize) -> Vec<Sentence> {
    let mut by_sentence = vec![Vec::new(); answer.sentences.len()];
    for (claim, finding) in answer.claims.iter().zip(findings) {
        // What follows a qualified "yes" is judged, and may well say that it holds only in part.
        if claim.form != Form::Qualified || finding.verdict != Some(Verdict::Partial) {
            by_sentence[claim.sentence].push((claim, finding));
        }
    }
    let mut all =
        Vec::from_iter(by_sentence.into_iter().enumerate().map(|(at, claims)| sentence(answer, at, claims, parts)));
    for chars in &answer.page.thoughts {
        if !all.iter().any(|own| own.start <= chars.start && chars.start < own.end) {
            all.push(Sentence {
                start: chars.start,
                end: chars.end,
                skipped: Some(Skipped::NoClaim),
                ..Sentence::default()
            });
        }
    }
    all.sort_by_key(|sentence| sentence.start);
    all
}

fn sentence_at(sentences: &[Sentence], at: usize) -> usize {
    sentences.partition_point(|sentence| sentence.start <= at).saturating_sub(1)
}

/// The predicate of a span's sentence that is nearest to it.
fn predicate_near(side: &Side, span: &Span) -> Option<usize> {
    let sentence = sentence_at(&side.sentences, span.start);
    let own = side.predicates.iter().enumerate().filter(|(_, predicate)| predicate.sentence == sentence);
    own.min_by_key(|(_, predicate)| predicate.start.abs_diff(span.start)).map(|(at, _)| at)
}

/// A conflict between predicates for each difference whose sentences both have any.
fn conflicts(record: &Comparison) -> Vec<Conflict> {
    let mut found = Vec::new();
    for difference in record.b.sentences.iter().flat_map(|sentence| &sentence.differences) {
        let (kind, a_span, b_span) = (difference.kind, difference.there.clone(), difference.here.clone());
        let known =
            record.conflicts.iter().find(|it| it.a_span == a_span && it.b_span == b_span).map(|it| (it.a, it.b));
        let predicates = known.or_else(|| predicate_near(&record.a, &a_span).zip(predicate_near(&record.b, &b_span)));
        found.extend(predicates.map(|(a, b)| Conflict { a, b, kind, a_span, b_span }));
    }
    found.sort_by_key(|conflict| (conflict.a, conflict.b, conflict.a_span.start, conflict.b_span.start));
    found
}

fn count_events(record: &mut Comparison) {
    let Comparison { events, conflicts, summary, b, .. } = record;
    (summary.agree, summary.conflict, summary.a_only, summary.b_only) = (0, 0, 0, 0);
    for event in events {
        let is_claimed =
            event.b.iter().any(|&at| b.sentences.get(b.predicates[at].sentence).is_some_and(|it| it.verdict.is_some()));
        match (event.a.is_empty(), is_claimed) {
            _ if conflicts.iter().any(|conflict| event.b.contains(&conflict.b)) => summary.conflict += 1,
            _ if conflicts.iter().any(|conflict| event.a.contains(&conflict.a)) => {}
            (false, true) => summary.agree += 1,
            (false, false) => summary.a_only += 1,
            (true, true) => summary.b_only += 1,
            (true, false) => {}
        }
    }
}

/// `shares` says how much of each claim is borne out.
pub(super) fn fill(record: &mut Comparison, answer: &Answer, findings: Vec<Sentence>, shares: &[f64]) {
    let mut all = sentences(answer, findings, record.a.parts.len());
    // A text of nothing but markup and citations answers nothing.
    if all.is_empty() {
        let (verdict, support) = (Some(Verdict::Unsupported), Some(0.0.into()));
        let unsupported = |own: &Sentence| Sentence {
            start: own.start,
            end: own.end,
            verdict,
            support,
            weight: support,
            ..Sentence::default()
        };
        all.extend(record.b.sentences.iter().map(unsupported));
    }
    for sentence in &mut all {
        let old = record.b.sentences.get(sentence_at(&record.b.sentences, sentence.start));
        sentence.place = old.and_then(|old| old.place.clone());
    }
    record.b.predicates.iter_mut().for_each(|predicate| predicate.sentence = sentence_at(&all, predicate.start));
    record.summary.verdicts.b = Some(VerdictCounts::of(&all));
    record.b.sentences = all;
    let conflicts = conflicts(record);
    if conflicts != record.conflicts || !answer.is_plain() {
        record.conflicts = conflicts;
        count_events(record);
    }
    let lengths = Vec::from_iter(answer.claims.iter().map(|claim| claim.chars.len() as f64));
    let borne_out: f64 = lengths.iter().zip(shares).map(|(length, share)| length * share).sum();
    let mean = borne_out / lengths.iter().sum::<f64>();
    record.summary.b_supported = (!mean.is_nan()).then(|| crate::records::rounded(mean as f32));
}
