//! Pairs the sentences that have no twin by their likeness, and finds where one was split or several were merged.

use std::ops::Range;

use rustc_hash::FxHashMap;
use similar::Algorithm;

use super::groups::{Group, Groups};
use super::meaning::meaning;
use super::tokens::{Class, Token};
use super::twins::{firmness, matches};
use super::version::{Version, key_of};
use crate::lexicon::Vocabulary;
use crate::records::{BlockKind, Both, Which, sides};

/// The least likeness of a sentence and its edit, in its own place and in another.
const IN_PLACE: f32 = 0.3;
const ELSEWHERE: f32 = 0.6;
/// The least cosine of the words of a sentence and of its rewording in other words.
const LEAST_COSINE: f32 = 0.6;
/// Each sentence is held against so many on either side of its own place in a gap.
const REACH: usize = 12;
/// A word that more free sentences have gives no lead to one that moved.
const MOST_POSTINGS: usize = 12;
/// The share of a neighbour's weight that a group must account for to take it in.
const TAKEN_SHARE: f32 = 0.5;
const MOST_IN_GROUP: usize = 24;
/// Two edited neighbours are one group if so many words in a row went from one to the other.
const LEAST_CROSSING: usize = 4;

/// Stems with their weights, sorted.
#[derive(Default)]
struct Bag(Vec<(u64, f32)>);

/// A word's first letters, so that its endings do not count.
fn stem(token: &Token<'_>) -> u64 {
    if token.class == Class::Word { key_of(token.lower().trim_end_matches('s').chars().take(5)) } else { token.key }
}

impl Bag {
    fn of(version: &Version<'_>, units: &Range<usize>) -> Self {
        predalign_nn::stop_point();
        let tokens = version.tokens[version.tokens_of(units)].iter().filter(|token| !token.is_label);
        let mut stems = Vec::from_iter(tokens.map(|token| (stem(token), token.weight())));
        stems.sort_unstable_by_key(|&(stem, _)| stem);
        Self(stems)
    }

    fn weight(&self) -> f32 {
        self.0.iter().map(|(_, weight)| weight).sum()
    }

    /// What is left when each stem of the other bag is taken out once.
    fn less(&self, other: &Self) -> Self {
        let mut theirs = other.0.iter().peekable();
        let is_left = |own: &&(u64, f32)| {
            while theirs.next_if(|next| next.0 < own.0).is_some() {}
            theirs.next_if(|next| next.0 == own.0).is_none()
        };
        Self(self.0.iter().filter(is_left).copied().collect())
    }

    fn shared(&self, other: &Self) -> f32 {
        self.weight() - self.less(other).weight()
    }
}

/// Dice's coefficient of the weighted stems of a group's two sides.
pub(super) fn likeness(versions: Both<&Version<'_>>, group: &Group) -> f32 {
    let Both { a, b } = Both::each(|side| Bag::of(versions[side], &group[side]));
    2.0 * a.shared(&b) / (a.weight() + b.weight()).max(f32::MIN_POSITIVE)
}

struct Pairer<'a> {
    versions: Both<&'a Version<'a>>,
    groups: &'a mut Groups,
}

impl Pairer<'_> {
    /// The free sentences of each gap that has some on both sides.
    fn free_in_gaps(&self) -> Vec<Both<Vec<usize>>> {
        let has_words = |side: Which, unit: usize| !self.versions[side].units[unit].tokens.is_empty();
        let free = |gap: Group| {
            Both::each(|side| {
                gap[side].clone().filter(|&at| self.groups.is_free(side, at) && has_words(side, at)).collect()
            })
        };
        let gaps = self.groups.gaps(|group| firmness(self.versions, group)).into_iter().map(free);
        gaps.filter(|free: &Both<Vec<usize>>| !free.a.is_empty() && !free.b.is_empty()).collect()
    }

    /// The pairs of free sentences at about one place of one gap.
    fn neighbours(&self) -> Vec<Both<usize>> {
        let mut pairs = Vec::new();
        for Both { a, b } in self.free_in_gaps() {
            let reach = REACH + a.len().abs_diff(b.len()).min(4 * REACH);
            for (at, &old) in a.iter().enumerate() {
                let place = at * b.len() / a.len();
                pairs.extend(
                    b[place.saturating_sub(reach)..b.len().min(place + reach + 1)]
                        .iter()
                        .map(|&new| Both::new(old, new)),
                );
            }
        }
        pairs
    }

    /// Pairs the best first. Of equals, the earlier is taken.
    fn take(&mut self, mut scored: Vec<(f32, Both<usize>)>) {
        scored.sort_by(|x, y| y.0.total_cmp(&x.0).then(x.1.cmp(&y.1)));
        for (_, Both { a, b }) in scored {
            if self.groups.is_free(Which::A, a) && self.groups.is_free(Which::B, b) {
                self.groups.pair(a, b);
            }
        }
    }

    fn kinds(&self, pair: Both<usize>) -> Both<BlockKind> {
        Both::each(|side| self.versions[side].kind(pair[side]))
    }

    /// Pairs the sentences that are at least so much alike.
    fn by_words(&mut self, least: f32) {
        let bags = Both::each(|side| {
            let bag = |unit: usize| (unit, Bag::of(self.versions[side], &(unit..unit + 1)));
            FxHashMap::from_iter(self.groups.free(side).into_iter().map(bag))
        });
        let measures = |pair: Both<usize>| {
            predalign_nn::stop_point();
            let (a, b) = (&bags.a[&pair.a], &bags.b[&pair.b]);
            let shared = a.shared(b);
            (shared, 2.0 * shared / (a.weight() + b.weight()), shared / a.weight().min(b.weight()))
        };
        let mut scored = Vec::new();
        for pair in self.neighbours() {
            let ((shared, dice, inside), kinds) = (measures(pair), self.kinds(pair));
            // One sentence may have become a list, or a list one sentence.
            let score =
                if shared >= 2.0 && !kinds.contains(&BlockKind::Heading) { dice.max(0.5 * inside) } else { dice };
            let needed = if kinds.a == kinds.b && kinds.a != BlockKind::Row { least } else { least.max(0.45) };
            scored.extend((score >= needed).then_some((score + 0.1, pair)));
        }
        let mut postings = FxHashMap::<u64, Vec<usize>>::default();
        for (&unit, bag) in &bags.b {
            bag.0
                .iter()
                .filter(|(_, weight)| *weight >= 1.0)
                .for_each(|(stem, _)| postings.entry(*stem).or_default().push(unit));
        }
        for (&unit, bag) in &bags.a {
            let leads =
                bag.0.iter().filter_map(|(stem, _)| postings.get(stem)).filter(|units| units.len() <= MOST_POSTINGS);
            let mut others = Vec::from_iter(leads.flatten().copied());
            others.sort_unstable();
            others.dedup();
            for pair in others.into_iter().map(|other| Both::new(unit, other)) {
                let (shared, dice, _) = measures(pair);
                // Rows are much alike, so only its key shows that one has moved.
                let is_far_row = self.kinds(pair) == Both::new(BlockKind::Row, BlockKind::Row);
                scored.extend((dice >= ELSEWHERE && shared >= 3.0 && !is_far_row).then_some((dice, pair)));
            }
        }
        self.take(scored);
    }

    fn by_meaning(&mut self, vocabulary: Vocabulary<'_>) {
        let is_prose = |kind: &BlockKind| matches!(kind, BlockKind::Paragraph | BlockKind::Item | BlockKind::Note);
        let mut pairs = self.neighbours();
        pairs.retain(|&pair| self.kinds(pair).iter().all(is_prose));
        let meanings = Both::each(|side| {
            let (version, mut known) = (self.versions[side], FxHashMap::default());
            for unit in pairs.iter().map(|pair| pair[side]) {
                known
                    .entry(unit)
                    .or_insert_with(|| meaning(&version.tokens[version.units[unit].tokens.clone()], vocabulary));
            }
            known
        });
        let cosine = |pair: Both<usize>| predalign_nn::kernels::dot(&meanings.a[&pair.a], &meanings.b[&pair.b]);
        self.take(
            pairs.into_iter().map(|pair| (cosine(pair), pair)).filter(|(score, _)| *score >= LEAST_COSINE).collect(),
        );
    }

    /// Where a gap has as many sentences left on each side, and of the same kinds, each stands in the other's place.
    fn by_place(&mut self) {
        for Both { a, b } in self.free_in_gaps() {
            let pairs = || a.iter().zip(&b).map(|(&a, &b)| Both::new(a, b));
            let is_alike = |kinds: Both<BlockKind>| kinds.a == kinds.b && kinds.a != BlockKind::Row;
            if a.len() == b.len() && pairs().all(|pair| is_alike(self.kinds(pair))) {
                pairs().for_each(|pair| self.groups.pair(pair.a, pair.b));
            }
        }
    }

    /// The group with one more free sentence at an end, if its other side has words left over for that.
    fn grown(&self, group: &Group) -> Option<Group> {
        let bags = Both::each(|side| Bag::of(self.versions[side], &group[side]));
        let mut best = None::<(f32, Group)>;
        for side in sides().filter(|&side| group[side].len() < MOST_IN_GROUP) {
            let (version, own, left_over) = (self.versions[side], &group[side], bags[side.other()].less(&bags[side]));
            for unit in [own.start.wrapping_sub(1), own.end].into_iter().filter(|&unit| self.groups.is_free(side, unit))
            {
                let bag = Bag::of(version, &(unit..unit + 1));
                let (shared, weight) = (bag.shared(&left_over), bag.weight());
                let is_whole = shared >= 0.95 * weight && weight >= 0.3;
                let is_apart = matches!(version.kind(unit), BlockKind::Row | BlockKind::Heading | BlockKind::Code);
                let fits = is_whole || !is_apart && shared >= 1.3 && shared >= TAKEN_SHARE * weight;
                let are_rows =
                    self.kinds(group.as_ref().map(|units| units.start)) == Both::new(BlockKind::Row, BlockKind::Row);
                if fits && !are_rows && best.as_ref().is_none_or(|(most, _)| shared > *most) {
                    let units = own.start.min(unit)..own.end.max(unit + 1);
                    best = Some((shared, Both::seen_from(side, units, group[side.other()].clone())));
                }
            }
        }
        best.map(|(_, group)| group)
    }

    fn is_twin(&self, group: &Group) -> bool {
        let keys = Both::each(|side| self.versions[side].units[group[side].clone()].iter().map(|unit| unit.key));
        keys.a.eq(keys.b)
    }

    fn grow(&mut self) {
        for mut group in self.groups.sorted() {
            while !self.is_twin(&group)
                && let Some(larger) = self.grown(&group)
            {
                self.groups.set(larger.clone());
                group = larger;
            }
        }
    }

    /// Joins two edited neighbours if the end of a sentence is now in another place.
    fn join_neighbours(&mut self) {
        let matched = |group: &Group| {
            let keys = Both::each(|side| {
                let tokens = &self.versions[side].tokens[self.versions[side].tokens_of(&group[side])];
                Vec::from_iter(tokens.iter().filter(|token| token.is_spelled()).map(|token| token.key))
            });
            matches(keys.as_ref().map(Vec::as_slice), Algorithm::Myers).count()
        };
        let mut edited = self.groups.sorted();
        edited.retain(|group| !self.is_twin(group) && self.versions.a.kind(group.a.start) != BlockKind::Row);
        let mut edited = edited.into_iter();
        let Some(mut last) = edited.next() else { return };
        for next in edited {
            let both = Both::each(|side| last[side].start..next[side].end);
            let are_adjacent =
                sides().all(|side| last[side].end == next[side].start && both[side].len() <= MOST_IN_GROUP);
            last = if are_adjacent && matched(&both) >= matched(&last) + matched(&next) + LEAST_CROSSING {
                self.groups.set(both.clone());
                both
            } else {
                next
            };
        }
    }
}

pub(super) fn pair_the_rest<'a>(versions: Both<&'a Version<'a>>, groups: &'a mut Groups, vocabulary: Vocabulary<'_>) {
    let mut pairer = Pairer { versions, groups };
    // The surest pairs take in their split parts before those can be paired with something that is less alike.
    for least in [0.5, IN_PLACE] {
        pairer.by_words(least);
        pairer.grow();
    }
    pairer.by_meaning(vocabulary);
    pairer.by_place();
    pairer.grow();
    pairer.join_neighbours();
}
