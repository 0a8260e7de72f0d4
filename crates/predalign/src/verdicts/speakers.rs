//! Whose word a passage gives a thing on, beside whose word its evidence gives it on.

use super::case::Case;
use super::evidence::Nominee;
use super::outline::{Outline, Passage};
use crate::analysis::Key;

/// The terms by which those go who say, find or show something in a passage. A pronoun gives those of its referent.
fn speakers(text: &Outline<'_>, passage: &Passage) -> Vec<Key> {
    let told = text.tellings[passage.predicates.clone()].iter().filter_map(|telling| telling.speaker);
    let governors = passage.words.clone().filter(|&at| text.child(at, "ccomp").is_some());
    let heads = told.chain(governors.filter_map(|at| text.child(at, "nsubj")));
    let words = heads.flat_map(|head| text.short_phrase(head).chain(text.referent(head).unwrap_or_default()));
    words.filter(|&at| text.terms[at].is_content).map(|at| text.terms[at].key).collect()
}

/// Whether the best evidence is on someone else's word, while the passage's own speaker says another thing there.
pub(super) fn has_other_speaker(case: &Case<'_>) -> bool {
    let Some((best, others)) = case.evidence.split_first() else { return false };
    let (ours, there) = (speakers(case.view.here, case.own), case.view.there);
    let theirs = |nominee: &Nominee| speakers(there, &there.passages[nominee.passage]);
    let has_ours = |nominee: &Nominee| theirs(nominee).iter().any(|key| ours.contains(key));
    let is_in_best = has_ours(best) || ours.iter().any(|&key| case.view.has(best.passage, key));
    !is_in_best && !theirs(best).is_empty() && others.iter().chain(&case.passed_over).any(has_ours)
}
