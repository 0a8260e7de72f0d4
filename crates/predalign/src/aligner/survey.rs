//! Several texts: every pair is compared, and the pairs' events are merged.

use std::collections::BTreeMap;

use crate::alignment::{Edge, Groups};
use crate::error::{Error, Result};
use crate::records::{
    Both, Comparison, Disagreement, Document, Pair, RECORD_VERSION, Reading, Sentence, SharedEvent, Side, Survey,
    SurveyPair,
};

/// Two groups of mentions are one event if this share of the pairs across them are in one event of some comparison.
const LEAST_AGREEMENT: f32 = 0.3;

/// A text has other verdicts in each of its pairs, and so none of its own.
fn unjudged(side: &Side) -> Side {
    let unjudged =
        |it: &Sentence| Sentence { place: it.place.clone(), ..Sentence::unjudged(it.start, it.end, it.boilerplate) };
    let sentences = side.sentences.iter().map(unjudged).collect();
    Side { sentences, ..side.clone() }
}

pub(super) fn survey(
    documents: &[Document],
    compare: impl FnOnce(&[Pair]) -> Result<Vec<Comparison>>,
) -> Result<Survey> {
    if documents.len() < 2 {
        return Err(Error::Input("a comparison needs two texts or more".into()));
    }
    let places: Vec<[usize; 2]> =
        (0..documents.len()).flat_map(|a| (a + 1..documents.len()).map(move |b| [a, b])).collect();
    let comparisons = compare(
        &places.iter().map(|&[a, b]| Pair::new(documents[a].clone(), documents[b].clone())).collect::<Vec<_>>(),
    )?;
    let texts: Vec<_> = std::iter::once(&comparisons[0].a)
        .chain(comparisons[..documents.len() - 1].iter().map(|pair| &pair.b))
        .map(unjudged)
        .collect();
    // Every predicate of every text is one node.
    let owners: Vec<(usize, usize)> = texts
        .iter()
        .enumerate()
        .flat_map(|(text, side)| (0..side.predicates.len()).map(move |at| (text, at)))
        .collect();
    let node = |text: usize, predicate: usize| owners.partition_point(|&owner| owner < (text, predicate));
    let (mut scores, mut is_told) = (BTreeMap::new(), vec![false; owners.len()]);
    for (&[a, b], comparison) in places.iter().zip(&comparisons) {
        for event in &comparison.events {
            let nodes: Vec<usize> =
                event.a.iter().map(|&at| node(a, at)).chain(event.b.iter().map(|&at| node(b, at))).collect();
            nodes.iter().for_each(|&node| is_told[node] = true);
            nodes
                .iter()
                .enumerate()
                .for_each(|(at, &one)| scores.extend(nodes[at + 1..].iter().map(|&other| ([one, other], 1.0))));
        }
    }
    let mut groups = Groups::by_mean(
        owners.len(),
        scores.into_iter().map(|([a, b], score)| Edge { a, b, score }).collect(),
        |_| true,
        LEAST_AGREEMENT,
    );
    let conflicts = || {
        places
            .iter()
            .zip(&comparisons)
            .flat_map(|(place, comparison)| comparison.conflicts.iter().map(move |conflict| (place, conflict)))
    };
    conflicts().for_each(|(&[a, b], conflict)| _ = groups.merge(node(a, conflict.a), node(b, conflict.b)));
    let mut disputes = BTreeMap::<_, BTreeMap<_, Vec<Reading>>>::new();
    for (&[a, b], conflict) in conflicts() {
        let values = disputes
            .entry(groups.with(node(a, conflict.a)).iter().min().copied())
            .or_default()
            .entry(conflict.kind)
            .or_default();
        values.extend(
            [(a, conflict.a, &conflict.a_span), (b, conflict.b, &conflict.b_span)]
                .map(|(text, predicate, span)| Reading { text, predicate, span: span.clone() }),
        );
        values.sort_by_key(|value| (value.text, value.span.start));
        values.dedup_by_key(|value| (value.text, value.span.start));
    }
    let event = |nodes: Vec<usize>| {
        let mut mentions = vec![Vec::new(); texts.len()];
        nodes.iter().for_each(|&node| mentions[owners[node].0].push(owners[node].1));
        let disagreements = disputes
            .remove(&nodes.first().copied())
            .into_iter()
            .flatten()
            .map(|(kind, values)| Disagreement { kind, values })
            .collect();
        SharedEvent {
            texts: (0..texts.len()).filter(|&text| !mentions[text].is_empty()).collect(),
            mentions,
            disagreements,
        }
    };
    let events =
        groups.into_lists().into_iter().filter(|nodes| nodes.iter().any(|&node| is_told[node])).map(event).collect();
    let pair =
        |([a, b], Comparison { a: first, b: second, links, conflicts, summary, .. }): ([usize; 2], Comparison)| {
            SurveyPair { a, b, links, conflicts, summary, sentences: Both::new(first.sentences, second.sentences) }
        };
    Ok(Survey {
        version: RECORD_VERSION,
        method: comparisons[0].method,
        events,
        pairs: places.into_iter().zip(comparisons).map(pair).collect(),
        texts,
    })
}
