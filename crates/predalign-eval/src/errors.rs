//! Missed and wrong links, by the kinds of section 5.4 of Roth and Frank (2012).

use std::collections::BTreeSet;

use predalign::Comparison;
use serde::Serialize;
use serde_json::Value;

use crate::gold::Gold;
use crate::scores::link_offsets;

/// Argument overlap below this is low. Equation 7 tops out at 0.5.
const LOW_OVERLAP: f32 = 0.15;

#[derive(Debug, Serialize)]
pub struct Mistake {
    pub id: Value,
    /// `missed` (the paper's type I) or `wrong` (type II).
    pub error: &'static str,
    pub kind: &'static str,
    pub a: String,
    pub b: String,
}

/// The comparison must have its links explained.
pub fn mistakes(gold: &Gold, comparison: &Comparison) -> Vec<Mistake> {
    let sides = [&comparison.a, &comparison.b];
    let mistake = |error, kind, [a, b]: [usize; 2]| Mistake {
        id: gold.id.clone(),
        error,
        kind,
        a: gold.in_context(0, a),
        b: gold.in_context(1, b),
    };
    let (mut made, mut found) = (BTreeSet::new(), Vec::new());
    for (link, units) in comparison
        .links
        .iter()
        .zip(link_offsets(comparison))
        .filter_map(|(link, offsets)| Some((link, gold.units_at(offsets)?)))
    {
        if made.insert(units) && !gold.links.contains_key(&units) {
            let kind = if sides[0].predicates[link.a].lemma.eq_ignore_ascii_case(&sides[1].predicates[link.b].lemma) {
                "one lemma, different events"
            } else if link.explanation.as_ref().is_some_and(|explanation| explanation.raw.arguments < LOW_OVERLAP) {
                "similar predicates, little argument overlap"
            } else {
                "other"
            };
            found.push(mistake("wrong", kind, units));
        }
    }
    // With event chains, an event is missed only if none of its pairs is linked, and is listed once.
    let mut chains: BTreeSet<_> = made
        .iter()
        .filter(|link| gold.links.contains_key(*link))
        .filter_map(|link| gold.units[0][link[0]].chain.as_ref())
        .collect();
    for link in gold.sure().filter(|link| {
        !made.contains(link) && gold.units[0][link[0]].chain.as_ref().is_none_or(|chain| chains.insert(chain))
    }) {
        let predicates = [0, 1].map(|side| {
            sides[side].predicates.iter().find(|predicate| gold.unit_at(side, predicate.start) == Some(link[side]))
        });
        let repeats = |side: usize| {
            predicates[side]
                .is_some_and(|own| sides[side].predicates.iter().filter(|other| other.lemma == own.lemma).count() > 1)
        };
        let kind = if predicates.contains(&None) {
            "not found as a predicate"
        } else if repeats(0) || repeats(1) {
            "the lemma occurs more than once"
        } else if gold.is_reworded(link) {
            "reworded"
        } else {
            "other"
        };
        found.push(mistake("missed", kind, link));
    }
    found
}
