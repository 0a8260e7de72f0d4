//! Two predicates conflict when they match apart from one thing, and neither has a partner that agrees with it.

use std::ops::Range;

use predalign_nn::Workers;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Told;
use super::aspects::{Verdict, compare};
use super::evidence::{Case, Setting};
use crate::alignment::Edge;
use crate::analysis::Pos;
use crate::lexicon::Lexicon;
use crate::records::ConflictKind;

/// A partner with this score can clear a predicate by agreeing with it.
const LEAST_PARTNER: f32 = 0.15;

pub(crate) struct Clash {
    pub a: usize,
    pub b: usize,
    pub kind: ConflictKind,
    pub words: [Range<usize>; 2],
}

/// `near` is every pair that comes near to a link, so that no threshold on links hides a conflict.
pub(crate) fn conflicts(told: [Told<'_>; 2], near: &[Edge], lexicon: &Lexicon, workers: Workers) -> Vec<Clash> {
    let texts = told.map(|told| told.text);
    let words = |edge: &Edge| [texts[0].predicate(edge.a).word, texts[1].predicate(edge.b).word];
    let is_candidate = |edge: &&Edge| {
        let [x, y] = words(edge);
        (edge.score >= LEAST_PARTNER || texts[0].terms[x].key == texts[1].terms[y].key)
            && !texts[0].is_boilerplate(x)
            && !texts[1].is_boilerplate(y)
    };
    let setting = Setting::of(texts);
    let candidates: Vec<Edge> = near.iter().filter(is_candidate).copied().collect();
    let mut verdicts: Vec<(Edge, Verdict)> = workers
        .map_small(&candidates, |edge| (*edge, compare(told, [edge.a, edge.b], setting == Setting::Extract, lexicon)));
    // In "failed to pay", the failing is no partner of "paid".
    let cues = told.map(|told| {
        let cues = told.tellings.iter().flat_map(|telling| [telling.negation, telling.modality.map(|(_, cue)| cue)]);
        cues.flatten().collect::<FxHashSet<_>>()
    });
    let can_clear = |edge: &Edge| {
        let [x, y] = words(edge);
        edge.score >= LEAST_PARTNER
            && (cues[0].contains(&x) == cues[1].contains(&y) || texts[0].terms[x].key == texts[1].terms[y].key)
    };
    // An aspect is confirmed at the words that give it, so that a partner who is silent on the point clears nothing.
    let mut confirmed = FxHashMap::<_, f32>::default();
    for (edge, verdict) in
        verdicts.iter().filter(|(edge, verdict)| can_clear(edge) && verdict.aspects.iter().all(|aspect| aspect.agrees))
    {
        for aspect in &verdict.aspects {
            for (side, at) in [(0, edge.a), (1, edge.b)] {
                let weight = confirmed.entry((side, at, aspect.kind, aspect.words[side].end)).or_default();
                *weight = weight.max(verdict.shared_weight);
            }
        }
    }
    let verbs = |edge: &Edge| (0..2).filter(|&side| texts[side].words[words(edge)[side]].pos == Pos::Verb).count();
    verdicts.sort_by(|(x, _), (y, _)| verbs(y).cmp(&verbs(x)).then(y.score.total_cmp(&x.score)));
    let mut found = Vec::<Clash>::new();
    let mut reported = FxHashSet::default();
    for (edge, verdict) in &verdicts {
        let mut differing = verdict.aspects.iter().filter(|aspect| !aspect.agrees);
        let (Some(aspect), None) = (differing.next(), differing.next()) else { continue };
        let ends = |side: usize| {
            texts[side]
                .predicate([edge.a, edge.b][side])
                .arguments
                .iter()
                .filter(move |argument| argument.words.contains(&aspect.words[side].start))
                .map(|argument| argument.words.end)
        };
        // An extract copies its clause, so a partner with far fewer of its words is not where it came from.
        let least = if setting == Setting::Extract { verdict.shared_weight / 2.0 } else { 0.0 };
        let is_cleared = |side: usize| {
            ends(side)
                .chain([aspect.words[side].end])
                .filter_map(|end| confirmed.get(&(side, [edge.a, edge.b][side], aspect.kind, end)))
                .any(|&weight| weight >= least)
        };
        // Several predicates of a sentence may share the words that differ.
        let places = [0, 1].map(|side| {
            (side, aspect.words[side].clone(), texts[1 - side].words[aspect.words[1 - side].start].sentence)
        });
        if !is_cleared(0)
            && !is_cleared(1)
            && (Case { told, edge, verdict, aspect }).holds(setting, lexicon)
            && places.iter().all(|place| !reported.contains(place))
        {
            reported.extend(places);
            found.push(Clash { a: edge.a, b: edge.b, kind: aspect.kind, words: aspect.words.clone() });
        }
    }
    found.sort_by_key(|clash| (clash.a, clash.b));
    found
}
