//! Where a passage differs from its evidence, if the two should be in conflict.

use std::ops::Range;

use super::candidate::{Candidate, Source};
use super::candidates;
use super::case::Case;
use super::reading::ReaderOpinion;
use crate::analysis::Pos;
use crate::annotation::Agreement;

/// The candidate of the words that the reader takes to differ most, here and there.
fn marked(case: &Case<'_>, reading: &ReaderOpinion<'_>) -> Option<Candidate> {
    let (here, there) = (case.view.here, case.view.there);
    let is_open = |&at: &usize| {
        here.words[at].pos != Pos::Punct
            && case.value(at).is_none_or(|value| value.with_partner > Agreement::Compatible)
    };
    let differing = |at: usize| reading.marks[at - case.own.words.start].differing;
    let ours = case.own.words.clone().filter(is_open).max_by(|&x, &y| differing(x).total_cmp(&differing(y)))?;
    let is_rival = |at: usize| there.words[at].pos != Pos::Punct && there.terms[at].key != here.terms[ours].key;
    let theirs = reading.theirs.iter().filter(|(at, _)| is_rival(*at)).max_by(|x, y| x.1.total_cmp(&y.1))?;
    Some(candidates::of_words(case, [ours, theirs.0]))
}

/// The case's candidates, and the one that the reader marks if it is not among them.
pub(super) fn candidates(case: &Case<'_>, reading: &ReaderOpinion<'_>) -> Vec<Candidate> {
    let is_new = |new: &Candidate| case.candidates.iter().all(|old| (&old.here, &old.there) != (&new.here, &new.there));
    case.candidates.iter().cloned().chain(marked(case, reading).filter(is_new)).collect()
}

/// The likeliest candidate, and then those elsewhere that have a score of `further`.
pub(super) fn find(case: &Case<'_>, reading: Option<&ReaderOpinion<'_>>, further: f32) -> Vec<Candidate> {
    let mut all = case.candidates.clone();
    if let Some(reading) = reading {
        all = candidates(case, reading);
        all.iter_mut().for_each(|candidate| candidate.score = reading.weigh(case, candidate));
        all.sort_by(|x, y| y.score.total_cmp(&x.score));
    }
    let touch = |x: &Range<usize>, y: &Range<usize>| x.start <= y.end && y.start <= x.end;
    let keys = |it: &Candidate| [case.view.here.terms[it.heads[0]].key, case.view.there.terms[it.heads[1]].key];
    // Two participants that change places make one difference, whichever of them is looked at.
    let is_crossed = |one: &Candidate, other: &Candidate| keys(one) == [keys(other)[1], keys(other)[0]];
    let swaps = || case.candidates.iter().filter(|it| it.source == Source::Swap);
    let mut kept = Vec::<Candidate>::new();
    for mut candidate in all {
        if let Some(swap) = swaps().find(|swap| keys(swap) == keys(&candidate) || is_crossed(swap, &candidate)) {
            candidate = Candidate { score: candidate.score, ..swap.clone() };
        }
        let is_new = kept.iter().all(|old| !touch(&old.here, &candidate.here) && !touch(&old.there, &candidate.there));
        if kept.is_empty() || is_new && candidate.score >= further {
            kept.push(candidate);
        }
    }
    kept
}
