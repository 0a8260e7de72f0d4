//! Conflicts as a reader counts them. A record tells each from both sides, and again between predicates.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use predalign::{Comparison, ConflictKind, Span, Survey, Verdict};

use super::sources::{Digest, Mode, Place};
use super::text::range;

/// Sentences that cannot all be right.
#[derive(Default)]
pub struct ConflictGroup {
    pub kinds: BTreeSet<ConflictKind>,
    /// Each sentence, with the code points that differ.
    pub sentences: BTreeMap<Place, Vec<Range<usize>>>,
    /// The pairs of texts that were found to disagree on it, the earlier one first.
    opponents: BTreeSet<[usize; 2]>,
}

impl ConflictGroup {
    fn between<'a>(
        digest: &Digest<'_>,
        kind: ConflictKind,
        spans: impl IntoIterator<Item = (usize, &'a Span)>,
    ) -> Self {
        let mut dispute = Self { kinds: [kind].into(), ..Self::default() };
        for (text, span) in spans {
            if let Some(sentence) = digest.texts[text].sentence_at(span.start) {
                dispute.sentences.entry(Place { text, sentence }).or_default().push(range(span));
            }
        }
        if let [one, other] = Vec::from_iter(dispute.texts())[..] {
            dispute.opponents.insert([one, other]);
        }
        dispute
    }

    pub fn texts(&self) -> BTreeSet<usize> {
        self.sentences.keys().map(|place| place.text).collect()
    }

    pub fn are_opposed(&self, one: usize, other: usize) -> bool {
        self.opponents.contains(&[one.min(other), one.max(other)])
    }

    /// Whether two disputes are over the same words. A sentence with none marked is disputed as a whole.
    fn shares_words(&self, other: &Self) -> bool {
        let overlap = |one: &Range<usize>, other: &Range<usize>| one.start < other.end && other.start < one.end;
        self.sentences.iter().any(|(place, ours)| match other.sentences.get(place) {
            None => false,
            Some(theirs) if ours.is_empty() || theirs.is_empty() => ours.is_empty() && theirs.is_empty(),
            Some(theirs) => ours.iter().any(|own| theirs.iter().any(|mark| overlap(own, mark))),
        })
    }

    fn absorb(&mut self, other: Self) {
        self.kinds.extend(other.kinds);
        self.opponents.extend(other.opponents);
        for (place, marks) in other.sentences {
            self.sentences.entry(place).or_default().extend(marks);
        }
    }
}

/// Every mention of a conflict in the record, with repeats.
fn mentions(digest: &Digest<'_>) -> Vec<ConflictGroup> {
    let mut found = Vec::new();
    for place in digest.with_verdict(Verdict::Conflict) {
        for judgement in digest.standing(place).judgements.iter().filter(|own| own.verdict == Verdict::Conflict) {
            let differences = &judgement.sentence.differences;
            found.extend(differences.iter().map(|difference| {
                let spans = [(place.text, &difference.here), (judgement.by, &difference.there)];
                ConflictGroup::between(digest, difference.kind, spans)
            }));
            if differences.is_empty() {
                let places = digest.evidence(judgement).take(1).chain([place]);
                found.push(ConflictGroup {
                    sentences: places.map(|at| (at, Vec::new())).collect(),
                    ..ConflictGroup::default()
                });
            }
        }
    }
    for pair in &digest.pairs {
        found.extend(pair.conflicts.iter().map(|conflict| {
            ConflictGroup::between(
                digest,
                conflict.kind,
                [(pair.texts.a, &conflict.a_span), (pair.texts.b, &conflict.b_span)],
            )
        }));
    }
    found.extend(digest.events.iter().flat_map(|event| event.disagreements).map(|point| {
        ConflictGroup::between(digest, point.kind, point.values.iter().map(|value| (value.text, &value.span)))
    }));
    found
}

/// The conflicts, the weightiest first. Between two texts there is one for each pair of sentences, and under `check`
/// one for each checked sentence. Among more texts, those that share a sentence are one, so that it has every value.
pub fn disputes(digest: &Digest<'_>) -> Vec<ConflictGroup> {
    let keys = |dispute: &ConflictGroup| -> Vec<Vec<Place>> {
        let places = dispute.sentences.keys().copied();
        match digest.mode {
            Mode::Check => vec![places.filter(|place| place.text == 1).collect()],
            _ if digest.texts.len() == 2 => vec![places.collect()],
            _ => places.map(|place| vec![place]).collect(),
        }
    };
    let (mut groups, mut group_of) = (Vec::<ConflictGroup>::new(), BTreeMap::<Vec<Place>, usize>::new());
    for mut dispute in mentions(digest) {
        for key in keys(&dispute) {
            if let Some(&earlier) = group_of.get(&key) {
                dispute.absorb(std::mem::take(&mut groups[earlier]));
            }
        }
        group_of.extend(keys(&dispute).into_iter().map(|key| (key, groups.len())));
        groups.push(dispute);
    }
    groups.retain(|dispute| !dispute.sentences.is_empty());
    groups.sort_by_cached_key(|dispute| {
        let weight = dispute.sentences.keys().map(|&place| digest.standing(place).weight()).max();
        (std::cmp::Reverse(weight), keys(dispute))
    });
    groups
}

/// The number of conflicts in the header of a pair's views.
pub fn conflicts_in_pair(comparison: &Comparison) -> usize {
    disputes(&Digest::of_pair(comparison)).len()
}

/// The same for three texts or more.
pub fn conflicts_in_survey(survey: &Survey) -> usize {
    disputes(&Digest::of_survey(survey)).len()
}

/// The conflicts in the order of [`disputes`], but with one for each point that a sentence is disputed on.
pub fn points(digest: &Digest<'_>) -> Vec<ConflictGroup> {
    let disputes = disputes(digest);
    let places = disputes.iter().enumerate().flat_map(|(at, own)| own.sentences.keys().map(move |place| (place, at)));
    let (dispute_of, mut points) = (BTreeMap::from_iter(places), BTreeMap::<usize, Vec<ConflictGroup>>::new());
    for mut mention in mentions(digest) {
        let Some(place) = mention.sentences.keys().next() else { continue };
        let known = points.entry(dispute_of[place]).or_default();
        for same in Vec::from_iter(known.extract_if(.., |point| point.shares_words(&mention))) {
            mention.absorb(same);
        }
        known.push(mention);
    }
    let first_words = |point: &ConflictGroup| {
        point.sentences.first_key_value().map(|(&place, marks)| (place, marks.iter().map(|mark| mark.start).min()))
    };
    points.values_mut().for_each(|own| own.sort_by_key(first_words));
    points.into_values().flatten().collect()
}
