//! The rows for implicit arguments: one for each role that a predicate leaves empty.

use std::collections::BTreeSet;

use predalign::{Both, Comparison, Implicit, Link, Predicate, Side, Which};

use super::alignments::word;
use super::row::{Row, id, row};

fn predicate<'a>(comparison: &'a Comparison, link: &Link, side: Which) -> &'a Predicate {
    &comparison.side(side).predicates[Both::new(link.a, link.b)[side]]
}

/// The gaps that are rows, in the record's order. A predicate with several links has the same gap in each, so the best
/// one stands for its role, and for its antecedent.
fn listed(comparison: &Comparison) -> Vec<(&Link, &Implicit)> {
    let gaps = comparison.links.iter().flat_map(|link| link.implicit.iter().map(move |gap| (link, gap)));
    let mut gaps = Vec::from_iter(gaps.enumerate());
    gaps.sort_by(|(_, x), (_, y)| {
        let score = |gap: &Implicit| gap.score.unwrap_or(-1.0);
        score(y.1).total_cmp(&score(x.1)).then(y.0.score.total_cmp(&x.0.score))
    });
    let (mut roles, mut fillers) = (BTreeSet::new(), BTreeSet::new());
    gaps.retain(|&(_, (link, gap))| {
        let own = predicate(comparison, link, gap.side);
        let place = (gap.side == Which::B, own.start);
        own.arguments.iter().all(|argument| argument.role != gap.role)
            && roles.insert((place, &gap.role))
            && gap.antecedent.as_ref().is_none_or(|phrase| fillers.insert((place, phrase.head.start)))
            && !gap.in_clause
    });
    gaps.sort_by_key(|(order, _)| *order);
    gaps.into_iter().map(|(_, found)| found).collect()
}

/// With `least`, only the rows whose antecedent has such a score.
pub fn implicit(comparison: &Comparison, least: Option<f32>) -> Vec<Row> {
    let sentences = Both::new(&comparison.a, &comparison.b).map(Side::sentence_texts);
    let is_sure = |gap: &Implicit| least.is_none_or(|least| gap.score.is_some_and(|score| score as f32 >= least));
    let row = |(link, gap): (&Link, &Implicit)| {
        let (here, there) = (gap.side, gap.side.other());
        let (omitting, stating) = (predicate(comparison, link, here), predicate(comparison, link, there));
        let (stated, antecedent) = (&stating.arguments[gap.argument], gap.antecedent.as_ref());
        let parts = [
            row![id(&comparison.id), here.name(), id(&comparison.side(here).id), id(&comparison.side(there).id)],
            row![link.score, &*gap.role, &*gap.description, gap.core],
            word(omitting),
            row![omitting.roleset.as_deref(), sentences[here][omitting.sentence]],
            row![
                antecedent.map(|phrase| &*phrase.text),
                antecedent.map(|phrase| phrase.start),
                antecedent.map(|phrase| phrase.end),
                gap.score
            ],
            row![&*stated.role, &*stated.text, stated.start, stated.end],
            word(stating),
            row![sentences[there][stating.sentence]],
        ];
        parts.concat()
    };
    listed(comparison).into_iter().filter(|(_, gap)| is_sure(gap)).map(row).collect()
}
