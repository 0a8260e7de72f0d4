//! The differences, as conflicts between two predicates.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::candidate::Candidate;
use super::findings::Finding;
use super::outline::Outline;
use crate::alignment::Alignment;
use crate::analysis::Pos;
use crate::annotation::Text;
use crate::records::{Both, ConflictKind, Which, sides};

#[derive(Clone, PartialEq)]
pub(crate) struct Conflict {
    pub predicates: Both<usize>,
    pub kind: ConflictKind,
    pub words: Both<Range<usize>>,
}

/// The predicates that have a word as their own, in their arguments, or as the cue to how they are told.
pub(super) fn holding(text: &Outline<'_>, word: usize) -> impl Iterator<Item = usize> {
    let holds = move |&predicate: &usize| {
        let (frame, telling) = (text.predicate(predicate), text.tellings[predicate]);
        frame.word == word
            || frame.arguments.iter().any(|argument| argument.words.contains(&word))
            || [telling.negation, telling.modality.map(|(_, cue)| cue)].contains(&Some(word))
            || text.governor[word] == Some(predicate)
    };
    text.passages[text.passage_of[word]].predicates.clone().filter(holds)
}

/// The two predicates that a difference is most about: linked verbs that hold its words closely.
fn between(
    outlines: &Both<Outline<'_>>,
    difference: &Candidate,
    links: &FxHashMap<(usize, usize), f32>,
) -> Option<Both<usize>> {
    let heads = Both::from(difference.heads);
    let fit = |side: Which, predicate: usize| {
        let text: &Text = &outlines[side];
        let is_verb = text.words[text.predicate(predicate).word].pos == Pos::Verb;
        0.2 * f32::from(is_verb) + 0.4 * f32::from(outlines[side].governor[heads[side]] == Some(predicate))
    };
    let merit = |pair: &Both<usize>| {
        links.get(&(pair.a, pair.b)).unwrap_or(&0.0) + fit(Which::A, pair.a) + fit(Which::B, pair.b)
    };
    let pairs = holding(&outlines.a, heads.a).flat_map(|a| holding(&outlines.b, heads.b).map(move |b| Both::new(a, b)));
    difference.predicates.map(Both::from).or_else(|| pairs.max_by(|x, y| merit(x).total_cmp(&merit(y))))
}

/// In the order of their predicates.
pub(crate) fn conflicts(
    outlines: &Both<Outline<'_>>,
    findings: &Both<Vec<Option<Finding>>>,
    alignment: &Alignment,
) -> Vec<Conflict> {
    let of_side = |side: Which| {
        findings[side].iter().flatten().flat_map(|finding| &finding.differences).map(move |it| (side, it))
    };
    let all = Vec::from_iter(
        sides().flat_map(of_side).map(|(side, it)| if side == Which::A { it.clone() } else { it.mirrored() }),
    );
    let links = alignment.near.iter().filter(|_| !all.is_empty()).map(|edge| ((edge.a, edge.b), edge.score)).collect();
    let conflict = |it: &Candidate| {
        Some(Conflict {
            predicates: between(outlines, it, &links)?,
            kind: it.kind,
            words: Both::new(it.here.clone(), it.there.clone()),
        })
    };
    let mut found = Vec::from_iter(all.iter().filter_map(conflict));
    found.sort_by_key(|conflict| (conflict.predicates, conflict.words.a.start, conflict.words.b.start));
    found.dedup();
    found
}
