//! The rows for pairs, and for their links, events, conflicts and fragments.

use predalign::{Comparison, Document, Fragments, Predicate, Side, Span, Survey};
use serde_json::Value;

use super::row::{Row, id, row};

fn span(span: &Span) -> Row {
    row![&*span.text, span.start, span.end]
}

pub(super) fn word(predicate: &Predicate) -> Row {
    row![&*predicate.text, predicate.start, predicate.end]
}

fn telling(predicate: &Predicate, sentences: &[&str]) -> Row {
    row![
        predicate.negated,
        predicate.modality.name(),
        predicate.attribution.as_ref().map(|speaker| &*speaker.text),
        sentences[predicate.sentence]
    ]
}

fn ids(comparison: &Comparison) -> Row {
    vec![id(&comparison.id), id(&comparison.a.id), id(&comparison.b.id)]
}

pub fn links(comparison: &Comparison) -> Vec<Row> {
    let sentences = [&comparison.a, &comparison.b].map(Side::sentence_texts);
    let mut event_of = vec![None; comparison.a.predicates.len()];
    comparison
        .events
        .iter()
        .enumerate()
        .for_each(|(event, mentions)| mentions.a.iter().for_each(|&at| event_of[at] = Some(event)));
    let row = |link: &predalign::Link| {
        let ends @ [a, b] = [&comparison.a.predicates[link.a], &comparison.b.predicates[link.b]];
        let side = |at: usize| {
            [word(ends[at]), row![&*ends[at].lemma, ends[at].roleset.as_deref()], telling(ends[at], &sentences[at])]
                .concat()
        };
        let roles: Vec<_> = link
            .roles
            .iter()
            .map(|pair| {
                format!(
                    "{}: {} = {}",
                    a.arguments[pair.a].description, a.arguments[pair.a].text, b.arguments[pair.b].text
                )
            })
            .collect();
        let conflict = comparison
            .conflicts
            .iter()
            .find(|conflict| (conflict.a, conflict.b) == (link.a, link.b))
            .map(|conflict| conflict.kind.name());
        [
            ids(comparison),
            row![event_of[link.a], link.score, link.certainty.map(|certainty| certainty.name())],
            side(0),
            side(1),
            row![roles.join("; "), conflict],
        ]
        .concat()
    };
    comparison.links.iter().map(row).collect()
}

pub fn conflicts(comparison: &Comparison) -> Vec<Row> {
    let sentences = [&comparison.a, &comparison.b].map(Side::sentence_texts);
    let side = |at: usize, predicate: &Predicate, words: &Span| {
        [row![&*predicate.text], span(words), row![sentences[at][predicate.sentence]]].concat()
    };
    let row = |conflict: &predalign::Conflict| {
        let (a, b) = (&comparison.a.predicates[conflict.a], &comparison.b.predicates[conflict.b]);
        [ids(comparison), row![conflict.kind.name()], side(0, a, &conflict.a_span), side(1, b, &conflict.b_span)]
            .concat()
    };
    comparison.conflicts.iter().map(row).collect()
}

pub fn summary(comparison: &Comparison) -> Vec<Row> {
    let counts = &comparison.summary;
    let conflicts: Vec<_> = comparison
        .conflicts
        .iter()
        .map(|conflict| format!("{}: {} / {}", conflict.kind, conflict.a_span.text, conflict.b_span.text))
        .collect();
    vec![
        [
            ids(comparison),
            row![
                counts.agree,
                counts.conflict,
                counts.a_only,
                counts.b_only,
                counts.a_supported,
                counts.b_supported,
                conflicts.join("; ")
            ],
        ]
        .concat(),
    ]
}

pub fn fragments(record: &Fragments) -> Vec<Row> {
    let row = |fragment: &predalign::Fragment| {
        let (relation, pattern) = (fragment.relation.map(|relation| relation.name()), fragment.pattern.as_ref());
        [
            row![id(&record.id), relation, fragment.score],
            span(&fragment.a),
            span(&fragment.b),
            row![pattern.map(|pattern| &*pattern.a), pattern.map(|pattern| &*pattern.b)],
        ]
        .concat()
    };
    record.fragments.iter().map(row).collect()
}

/// A row for each mention of each event.
pub fn events(survey: &Survey) -> Vec<Row> {
    let (sentences, mut rows) = (survey.texts.iter().map(Side::sentence_texts).collect::<Vec<_>>(), Vec::new());
    for (number, event) in survey.events.iter().enumerate() {
        for (text, at) in
            event.mentions.iter().enumerate().flat_map(|(text, mentions)| mentions.iter().map(move |&at| (text, at)))
        {
            let values =
                event.disagreements.iter().flat_map(|point| point.values.iter().map(move |value| (point.kind, value)));
            let own: Vec<_> = values
                .filter(|(_, value)| (value.text, value.predicate) == (text, at))
                .map(|(kind, value)| format!("{kind}: {}", value.span.text))
                .collect();
            let predicate = &survey.texts[text].predicates[at];
            rows.push(
                [
                    row![number, event.texts.len(), id(&survey.texts[text].id)],
                    word(predicate),
                    telling(predicate, &sentences[text]),
                    row![own.join("; ")],
                ]
                .concat(),
            );
        }
    }
    rows
}

pub fn pair(pair_id: &Value, score: Option<f64>, copy: bool, documents: [&Document; 2]) -> Row {
    let [a, b] = documents.map(|document| {
        row![
            id(&document.id),
            document.date.as_deref(),
            document.source.as_deref(),
            document.title.as_deref(),
            &*document.text
        ]
    });
    [row![id(pair_id), score, copy], a, b].concat()
}
