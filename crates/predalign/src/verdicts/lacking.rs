//! Which words of a passage the other text does not bear out.

use std::ops::Range;

use predalign_nn::features;

use super::case::Case;
use super::outline::{attachment, sequence};
use super::view::{highest, known, mean};
use crate::analysis::{Kind, Pos};

/// A run goes on over a word with this share of the score that would start one.
const BRIDGED: f32 = 0.6;
const NEAR_HIGHEST: f32 = 0.8;

features! {
    pub(super) const FEATURES;
    fn features(case: &Case<'_>, at: usize, whole: [f32; 2]) {
        let (view, here, there) = (case.view, case.view.here, case.view.there);
        let (word, found, own) = (&here.words[at], case.word(at), &case.own.words);
        let is_held = |at: usize| case.word(at).is_held || case.word(at).is_reworded;
        let (before, after) = ((own.start..at).rev().filter(|&at| case.claims(at)), (at + 1..own.end).filter(|&at| case.claims(at)));
        let head = here.ancestors(at).find(|&above| here.terms[above].is_content).filter(|head| own.contains(head));
        let argument = here.governor[at].and_then(|predicate| {
            here.predicate(predicate).arguments.iter().find(|argument| argument.words.contains(&at))
        });
        let near = |places: usize| case.around(&(at..at + 1), places).collect::<Vec<_>>();
        [
            "is_held-" => found.is_held,
            "is_in_best-" => found.is_in_best,
            "is_reworded-" => found.is_reworded,
            "uses-" => there.uses(here.terms[at].key).len().min(4) as f32,
            "slot-" => found.slot,
            "same_cosine-" => found.same_cosine,
            "cosine-" => found.cosine,
            "text_cosine-" => view.nearest[at],
            "rival_slot" => known(found.rival.map(|rival| rival.slot)),
            "rival_vector-" => known(found.rival.map(|it| view.lexicon.vector(here.terms[at].entry).dot(view.lexicon.vector(there.terms[it.word].entry)))),
            "is_attached-" => known(attachment(here, at).map(|pair| there.attachments.contains(&pair))),
            "follows-" => known(sequence(here, at).map(|pair| there.sequences.contains(&pair))),
            "value_apart+" => known(case.value(at).map(|value| value.with_evidence as u8)),
            "value_apart_in_text+" => known(case.value(at).map(|value| value.with_text as u8)),
            "link-" => known(here.predicate_at(at).map(|predicate| view.best_link(predicate, |_| true))),
            "governor_link-" => known(here.governor[at].map(|predicate| case.link(predicate))),
            "head_is_held-" => known(head.map(is_held)),
            "head_cosine-" => known(head.map(|head| case.word(head).cosine)),
            "children_held-" => case.held_share(here.children(at).filter(|child| own.contains(child))),
            "argument_held-" => known(argument.map(|it| case.held_share(it.words.clone().filter(|at| own.contains(at))))),
            "is_in_core_argument" => known(argument.map(|argument| argument.is_core())),
            "before_cosine-" => known(before.clone().next().map(|at| case.word(at).cosine)),
            "after_cosine-" => known(after.clone().next().map(|at| case.word(at).cosine)),
            "missing_before+" => before.take_while(|&at| !is_held(at)).count() as f32,
            "missing_after+" => after.take_while(|&at| !is_held(at)).count() as f32,
            "near_held-" => case.held_share(near(3).into_iter()),
            "wide_held-" => case.held_share(near(7).into_iter()),
            "near_cosine-" => mean(near(4).into_iter().filter(|&at| here.terms[at].is_content).map(|at| view.nearest[at])),
            "passage_held-" => whole[0],
            "passage_link-" => whole[1],
            "evidence-" => known(case.evidence.first().map(|best| best.score)),
            "rarity" => here.terms[at].idf,
            "own_uses" => here.uses(here.terms[at].key).len().min(4) as f32,
            "is_name" => word.pos == Pos::Propn,
            "is_verb" => word.pos == Pos::Verb,
            "is_noun" => word.pos == Pos::Noun,
            "is_adverb" => word.pos == Pos::Adv,
            "is_time" => word.kind == Kind::Time,
            "is_place" => word.kind == Kind::Place,
            "is_conjunct" => word.relation == "conj",
            "cue" => known(found.setting.cue.map(|cue| cue as u8)),
            "depth" => here.ancestors(at).count() as f32,
        ]
    }
}

/// A row for each of the case's claiming words.
pub(super) fn rows(case: &Case<'_>) -> Vec<f32> {
    let whole = [case.held_share(case.own.words.clone()), highest(case.own.predicates.clone().map(|it| case.link(it)))];
    let mut rows = Vec::new();
    case.claiming().for_each(|at| features(case, at, whole, &mut rows));
    rows
}

/// The runs of words whose scores reach a threshold, or else come near to the highest.
pub(super) fn likeliest_runs(case: &Case<'_>, scores: &[f32], least: f32) -> Vec<Range<usize>> {
    runs(case, scores, least.min(NEAR_HIGHEST * highest(case.claiming().map(|at| scores[at - case.own.words.start]))))
}

/// The same, but only those that reach it, and of words that the evidence does not have.
pub(super) fn missing_runs(case: &Case<'_>, scores: &[f32], least: f32) -> Vec<Range<usize>> {
    let scores = scores.iter().zip(&case.words).map(|(&score, word)| if word.is_held { 0.0 } else { score });
    runs(case, &Vec::from_iter(scores), least)
}

/// The runs of words whose scores reach a threshold. A run goes on over words that claim nothing or are doubtful, but
/// not over a comma, and it takes in all of a value.
fn runs(case: &Case<'_>, scores: &[f32], least: f32) -> Vec<Range<usize>> {
    let (here, own) = (case.view.here, &case.own.words);
    let mut found = Vec::<Range<usize>>::new();
    for at in case.claiming().filter(|&at| scores[at - own.start] >= least) {
        let words = here.value_of[at].map_or(at..at + 1, |value| here.values[value].words.clone());
        let is_doubtful = |at: usize| !case.claims(at) || scores[at - own.start] >= BRIDGED * least;
        let is_filler = |at: usize| is_doubtful(at) && !matches!(here.form(at), "," | ";" | ":" | "(" | ")");
        match found.last_mut().filter(|last| (last.end..words.start).all(is_filler)) {
            Some(last) => last.end = last.end.max(words.end),
            None => found.push(words),
        }
    }
    found
}
