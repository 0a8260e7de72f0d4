//! Where a passage differs from its evidence, if the two should be in conflict.

use std::ops::Range;

use super::case::Case;
use super::contrast::{Contrast, Source};
use super::contrasts;
use super::reading::Reading;
use crate::analysis::Pos;
use crate::annotation::Agreement;

/// The contrast of the words that the reader takes to differ most, here and there.
fn marked(case: &Case<'_>, reading: &Reading<'_>) -> Option<Contrast> {
    let (here, there) = (case.view.here, case.view.there);
    let is_open = |&at: &usize| {
        here.words[at].pos != Pos::Punct
            && case.value(at).is_none_or(|value| value.with_partner > Agreement::Compatible)
    };
    let differing = |at: usize| reading.marks[at - case.own.words.start].differing;
    let ours = case.own.words.clone().filter(is_open).max_by(|&x, &y| differing(x).total_cmp(&differing(y)))?;
    let is_rival = |at: usize| there.words[at].pos != Pos::Punct && there.terms[at].key != here.terms[ours].key;
    let theirs = reading.theirs.iter().filter(|(at, _)| is_rival(*at)).max_by(|x, y| x.1.total_cmp(&y.1))?;
    Some(contrasts::of_words(case, [ours, theirs.0]))
}

/// The case's contrasts, and the one that the reader marks if it is not among them.
pub(super) fn candidates(case: &Case<'_>, reading: &Reading<'_>) -> Vec<Contrast> {
    let is_new = |new: &Contrast| case.contrasts.iter().all(|old| (&old.here, &old.there) != (&new.here, &new.there));
    case.contrasts.iter().cloned().chain(marked(case, reading).filter(is_new)).collect()
}

/// The likeliest contrast, and then those elsewhere that have a score of `further`.
pub(super) fn find(case: &Case<'_>, reading: Option<&Reading<'_>>, further: f32) -> Vec<Contrast> {
    let mut all = case.contrasts.clone();
    if let Some(reading) = reading {
        all = candidates(case, reading);
        all.iter_mut().for_each(|contrast| contrast.score = reading.weigh(case, contrast));
        all.sort_by(|x, y| y.score.total_cmp(&x.score));
    }
    let touch = |x: &Range<usize>, y: &Range<usize>| x.start <= y.end && y.start <= x.end;
    let keys = |it: &Contrast| [case.view.here.terms[it.heads[0]].key, case.view.there.terms[it.heads[1]].key];
    // Two participants that change places make one difference, whichever of them is looked at.
    let is_crossed = |one: &Contrast, other: &Contrast| keys(one) == [keys(other)[1], keys(other)[0]];
    let swaps = || case.contrasts.iter().filter(|it| it.source == Source::Swap);
    let mut kept = Vec::<Contrast>::new();
    for mut contrast in all {
        if let Some(swap) = swaps().find(|swap| keys(swap) == keys(&contrast) || is_crossed(swap, &contrast)) {
            contrast = Contrast { score: contrast.score, ..swap.clone() };
        }
        let is_new = kept.iter().all(|old| !touch(&old.here, &contrast.here) && !touch(&old.there, &contrast.there));
        if kept.is_empty() || is_new && contrast.score >= further {
            kept.push(contrast);
        }
    }
    kept
}
