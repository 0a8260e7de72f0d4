//! Two predicates conflict when they match apart from one thing, and neither has a partner that agrees with it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Told;
use super::aspects::{Aspect, Verdict, compare};
use crate::alignment::Edge;
use crate::analysis::Pos;
use crate::discourse::Text;
use crate::lexicon::{Lexicon, WordClass, file};
use crate::records::ConflictKind;

/// A partner with this score can clear a predicate by agreeing with it.
const LEAST_PARTNER: f32 = 0.15;
/// The very difference lowers a pair's score, so sentences with this much in common count as a match whatever it is.
const PARALLEL: f32 = 0.55;
/// So does a sentence of which this much is in the other, as a summary's is in its source.
const CONTAINED: f32 = 0.8;

pub(crate) struct Clash {
    pub a: usize,
    pub b: usize,
    pub kind: ConflictKind,
    pub words: [Range<usize>; 2],
}

/// Of the two predicates' sentences, less the words that differ: Dice's coefficient, and the share of the shorter that is in the longer.
fn parallel(texts: [&Text; 2], edge: &Edge, aspect: &Aspect) -> [f32; 2] {
    let [ours, theirs] = [(0, edge.a), (1, edge.b)].map(|(side, at)| {
        let text = texts[side];
        text.bag(text.sentence_of(text.predicate(at).word).filter(|word| !aspect.words[side].contains(word)))
    });
    ours.overlap(&theirs)
}

/// Whether the other text gives this side's number or time too, anywhere: a toll that rose, or two events of a kind.
fn is_told_elsewhere(texts: [&Text; 2], side: usize, aspect: &Aspect) -> bool {
    let (text, other) = (texts[side], texts[1 - side]);
    let counted = |text: &Text, word: usize| text.words[word].head.map(|head| text.terms[head].key);
    aspect.kind == ConflictKind::Number
        && text.quantities_in(&aspect.words[side]).iter().any(|ours| {
            other.quantities.iter().any(|theirs| {
                theirs.value == ours.value
                    && counted(text, ours.digits.end - 1) == counted(other, theirs.digits.end - 1)
            })
        })
}

/// Whether a pair matches well enough for its one difference to count. The thresholds are tuned on the summaries' and
/// MTRef's development sets, and on same-story pairs of the crawl.
fn matches(texts: [&Text; 2], edge: &Edge, verdict: &Verdict, aspect: &Aspect, lexicon: &Lexicon) -> bool {
    let words = [texts[0].predicate(edge.a).word, texts[1].predicate(edge.b).word];
    let is_one_word = texts[0].terms[words[0]].key == texts[1].terms[words[1]].key;
    let [dice, within] = if is_one_word { parallel(texts, edge, aspect) } else { [0.0; 2] };
    let is_parallel = dice >= PARALLEL || within >= CONTAINED && edge.score >= 0.4;
    // Many people say like things, on many days.
    let is_speech = lexicon.file(texts[0].terms[words[0]].entry, WordClass::Verb) == Some(file::COMMUNICATION_VERB);
    let has_evidence = match aspect.kind {
        ConflictKind::Number => verdict.shared >= 1 && (edge.score >= 0.5 || is_parallel),
        ConflictKind::RolesSwapped => true,
        ConflictKind::Time | ConflictKind::Place => {
            verdict.shared_weight >= 4.0 && (edge.score >= 0.6 && !is_speech || is_parallel)
        }
        ConflictKind::Participant => {
            let is_copied = is_one_word && !is_speech && verdict.shared_weight >= 6.0 && edge.score >= 0.6 && within >= 0.5;
            is_copied || is_parallel && (verdict.shared >= 1 || within >= 0.9 && edge.score >= 0.5)
        }
        ConflictKind::Negation | ConflictKind::Modality => {
            verdict.shared >= 2 && verdict.shared_weight >= 4.0 && (edge.score >= 0.6 || is_parallel)
        }
    };
    has_evidence && verdict.doubtful == 0 && !(0..2).any(|side| is_told_elsewhere(texts, side, aspect))
}

/// `near` is every pair that comes near to a link, so that no threshold on links hides a conflict.
pub(crate) fn conflicts(told: [Told<'_>; 2], near: &[Edge], lexicon: &Lexicon) -> Vec<Clash> {
    let texts = told.map(|told| told.text);
    let words = |edge: &Edge| [texts[0].predicate(edge.a).word, texts[1].predicate(edge.b).word];
    let is_candidate = |edge: &&Edge| {
        let [x, y] = words(edge);
        (edge.score >= LEAST_PARTNER || texts[0].terms[x].key == texts[1].terms[y].key)
            && !texts[0].is_boilerplate(x)
            && !texts[1].is_boilerplate(y)
    };
    let mut verdicts: Vec<(Edge, Verdict)> =
        near.iter().filter(is_candidate).map(|edge| (*edge, compare(told, [edge.a, edge.b], lexicon))).collect();
    // An aspect is confirmed at the words that give it, so that a partner who is silent on the point clears nothing.
    let mut confirmed = FxHashSet::default();
    for (edge, verdict) in verdicts
        .iter()
        .filter(|(edge, verdict)| edge.score >= LEAST_PARTNER && verdict.aspects.iter().all(|aspect| aspect.agrees))
    {
        for aspect in &verdict.aspects {
            confirmed
                .extend([(0, edge.a), (1, edge.b)].map(|(side, at)| (side, at, aspect.kind, aspect.words[side].end)));
        }
    }
    let verbs = |edge: &Edge| (0..2).filter(|&side| texts[side].words[words(edge)[side]].pos == Pos::Verb).count();
    verdicts.sort_by(|(x, _), (y, _)| verbs(y).cmp(&verbs(x)).then(y.score.total_cmp(&x.score)));
    let mut found: Vec<Clash> = Vec::new();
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
        let is_cleared = |side: usize| {
            ends(side)
                .chain([aspect.words[side].end])
                .any(|end| confirmed.contains(&(side, [edge.a, edge.b][side], aspect.kind, end)))
        };
        if !is_cleared(0)
            && !is_cleared(1)
            && matches(texts, edge, verdict, aspect, lexicon)
            && reported.insert(aspect.words.clone())
        {
            found.push(Clash { a: edge.a, b: edge.b, kind: aspect.kind, words: aspect.words.clone() });
        }
    }
    found.sort_by_key(|clash| (clash.a, clash.b));
    found
}
