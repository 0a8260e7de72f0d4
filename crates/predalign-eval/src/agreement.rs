//! Two annotators' agreement, their merged gold standard, and its statistics: section 3.2 of Roth and Frank (2012).

use std::collections::{BTreeMap, BTreeSet};

use predalign::{Certainty, Comparison, Result};
use serde_json::{Value, json};

use crate::gold::Gold;

/// Cohen's kappa, from how often each pair of labels was given. None if chance alone makes the raters agree.
pub fn kappa<L: Ord>(counts: &BTreeMap<[L; 2], usize>) -> Option<f64> {
    let total = counts.values().sum::<usize>() as f64;
    let share = |holds: &dyn Fn(&[L; 2]) -> bool| {
        counts.iter().filter(|(labels, _)| holds(labels)).map(|(_, &count)| count as f64).sum::<f64>() / total
    };
    let labels: BTreeSet<&L> = counts.keys().flatten().collect();
    let chance: f64 =
        labels.iter().map(|&label| share(&|given| given[0] == *label) * share(&|given| given[1] == *label)).sum();
    (total > 0.0 && chance < 1.0).then(|| (share(&|given| given[0] == given[1]) - chance) / (1.0 - chance))
}

#[derive(Default)]
pub struct Agreement {
    /// Over all pairs of predicates. No link is the null category.
    pub counts: BTreeMap<[Option<Certainty>; 2], usize>,
    /// The record's id, each annotator's label, and both predicates in context.
    pub disagreements: Vec<(Value, [Option<Certainty>; 2], [String; 2])>,
}

impl Agreement {
    /// Counts one pair, and returns its merged record: sure where both are sure, and possible where either has a link.
    pub fn add(&mut self, one: &Gold, other: &Gold) -> Result<Value> {
        if one.texts != other.texts || one.units != other.units {
            return Err(one.fault("has other texts or predicates in the two files".into()));
        }
        let linked: BTreeSet<_> = one.links.keys().chain(other.links.keys()).collect();
        let listed = one.units.each_ref().map(|units| units.iter().filter(|unit| unit.is_listed).count());
        *self.counts.entry([None; 2]).or_default() += listed[0] * listed[1] - linked.len();
        let mut links = Vec::new();
        for link in linked {
            let labels = [one, other].map(|gold| gold.links.get(link).copied());
            *self.counts.entry(labels).or_default() += 1;
            if labels[0] != labels[1] {
                self.disagreements.push((one.id.clone(), labels, [0, 1].map(|side| one.in_context(side, link[side]))));
            }
            let [a, b] = [0, 1].map(|side| one.units[side][..link[side]].iter().filter(|unit| unit.is_listed).count());
            links.push(json!({"a": a, "b": b, "certainty": if labels == [Some(Certainty::Sure); 2] { Certainty::Sure } else { Certainty::Possible }}));
        }
        let [a, b] = [0, 1].map(|side| {
            let listed = one.units[side].iter().filter(|unit| unit.is_listed);
            json!({"text": one.texts[side], "predicates": listed.map(|unit| json!({"start": unit.start, "end": unit.end, "text": unit.text})).collect::<Vec<_>>()})
        });
        Ok(json!({"version": predalign::RECORD_VERSION, "id": one.id, "a": a, "b": b, "links": links}))
    }

    /// How many links with a label one annotator made.
    pub fn made(&self, annotator: usize, label: Certainty) -> usize {
        self.counts.iter().filter(|(labels, _)| labels[annotator] == Some(label)).map(|(_, count)| count).sum()
    }
}

#[derive(Debug, Default, serde::Serialize)]
pub struct GoldStatistics {
    pub pairs: usize,
    pub predicates: usize,
    pub nouns: usize,
    pub verbs: usize,
    pub sure: usize,
    pub possible: usize,
    /// The links whose ends the analyser takes for predicates, and what holds of those.
    pub analysed: usize,
    pub same_pos: usize,
    pub noun_pairs: usize,
    pub verb_pairs: usize,
    pub same_lemma: usize,
    pub diverging_arguments: usize,
}

impl GoldStatistics {
    /// Parts of speech, lemmas and arguments are taken from the comparison's analysis.
    pub fn add(&mut self, gold: &Gold, comparison: &Comparison) {
        let sides = [&comparison.a, &comparison.b];
        let analysed = [0, 1].map(|side| {
            sides[side]
                .predicates
                .iter()
                .rev()
                .filter_map(|own| Some((gold.unit_at(side, own.start)?, own)))
                .collect::<BTreeMap<_, _>>()
        });
        let with_pos =
            |pos: &str| analysed.iter().flat_map(BTreeMap::values).filter(|predicate| predicate.pos == pos).count();
        self.pairs += 1;
        self.predicates += gold.units.iter().flatten().filter(|unit| unit.is_listed).count();
        (self.nouns, self.verbs) = (self.nouns + with_pos("NOUN"), self.verbs + with_pos("VERB"));
        (self.sure, self.possible) =
            (self.sure + gold.sure().count(), self.possible + gold.links.len() - gold.sure().count());
        for (a, b) in gold.links.keys().filter_map(|[a, b]| analysed[0].get(a).zip(analysed[1].get(b))) {
            self.analysed += 1;
            self.same_pos += usize::from(a.pos == b.pos);
            self.noun_pairs += usize::from(a.pos == b.pos && a.pos == "NOUN");
            self.verb_pairs += usize::from(a.pos == b.pos && a.pos == "VERB");
            self.same_lemma += usize::from(a.lemma.eq_ignore_ascii_case(&b.lemma));
            self.diverging_arguments += usize::from(a.arguments.len() != b.arguments.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merging_keeps_sure_only_where_both_are_sure() {
        let gold = |links: Value| {
            let side = json!({"text": "x y", "predicates": [{"start": 0, "end": 1}, {"start": 2, "end": 3}]});
            Gold::new(&json!({"a": side, "b": side, "links": links}), 1.into()).unwrap()
        };
        let mut agreement = Agreement::default();
        let merged = agreement
            .add(&gold(json!([{"a": 0, "b": 0}, {"a": 1, "b": 1}])), &gold(json!([{"a": 0, "b": 0}])))
            .unwrap();
        assert_eq!(
            merged["links"],
            json!([{"a": 0, "b": 0, "certainty": "sure"}, {"a": 1, "b": 1, "certainty": "possible"}])
        );
        // They agree on 3 of 4 pairs, and would on half by chance.
        assert_eq!((kappa(&agreement.counts), agreement.disagreements.len()), (Some(0.5), 1));
    }
}
