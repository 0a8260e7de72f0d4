//! The judge's opinion of one passage.

use std::ops::Range;

use super::case::Case;
use super::contrast::{Contrast, Source};
use super::evidence::Candidate;
use super::judge::{Judge, Question};
use super::odds::{Odds, Thresholds};
use super::reading::Reading;
use super::view::{View, mean};
use super::{contrasts, features, lacking};
use crate::analysis::Pos;
use crate::annotation::Agreement;
use crate::reader::{Reader, Scratch};
use crate::records::{Effort, Verdict};

/// The reader is spared a passage that is this surely unsupported. Tuned on the dev sets of diffs.
const SURELY_UNSUPPORTED: f32 = 0.72;
/// A second passage is named as evidence if it has this score, or adds this share of the rare words.
const NAMED_SCORE: f32 = 0.35;
const NAMED_SHARE: f32 = 0.15;
/// The score that a difference needs to be shown beside the likeliest.
const FURTHER_DIFFERENCE: f32 = 0.6;
/// The reader's share in the score of a lacking word.
const READER_SHARE: f32 = 0.5;

pub(super) struct Opinion {
    pub odds: Odds,
    pub thresholds: Thresholds,
    /// How far its words are borne out, and in the same relations.
    pub borne_out: f32,
    /// Passages of the other text, the best first.
    pub evidence: Vec<usize>,
    /// What it lacks, if it should be partly supported.
    pub lacking: Vec<Range<usize>>,
    /// Where it differs, if it should conflict. The likeliest comes first.
    pub differences: Vec<Contrast>,
}

/// A passage with its evidence, and with its words and contrasts scored.
pub(super) fn examined<'a>(view: &'a View<'a>, passage: usize, candidates: Vec<Candidate>, judge: &Judge) -> Case<'a> {
    let mut case = Case::new(view, passage, candidates, judge.forest(Question::Evidence));
    let scores = judge.forest(Question::Lacking).probabilities(&lacking::rows(&case));
    for (word, score) in Vec::from_iter(case.claiming()).into_iter().zip(scores) {
        case.lacking[word - case.own.words.start] = score;
    }
    let mut found = contrasts::find(&case);
    let scores = judge.forest(Question::Contrast).probabilities(&contrasts::rows(&case, &found));
    found.iter_mut().zip(scores).for_each(|(contrast, score)| contrast.score = score);
    found.sort_by(|x, y| y.score.total_cmp(&x.score));
    Case { contrasts: found, ..case }
}

pub(super) fn fast_row(case: &Case<'_>) -> Vec<f32> {
    let mut row = Vec::with_capacity(features::FAST.len() + features::READ.len());
    features::fast(case, &mut row);
    row
}

pub(super) fn is_worth_reading(case: &Case<'_>, odds: Odds) -> bool {
    !case.evidence.is_empty() && odds.unsupported < SURELY_UNSUPPORTED
}

/// The words that the reader takes to differ most, here and there.
fn marked_contrast(case: &Case<'_>, reading: &Reading) -> Option<Contrast> {
    let (here, there) = (case.view.here, case.view.there);
    let is_open = |&at: &usize| {
        here.words[at].pos != Pos::Punct
            && case.value(at).is_none_or(|value| value.with_partner > Agreement::Compatible)
    };
    let differing =
        |at: usize| reading.marks[at - case.own.words.start].differing * if case.claims(at) { 1.0 } else { 0.7 };
    let ours = case.own.words.clone().filter(is_open).max_by(|&x, &y| differing(x).total_cmp(&differing(y)))?;
    let is_rival = |at: usize| there.words[at].pos != Pos::Punct && there.terms[at].key != here.terms[ours].key;
    let merit = |&(at, differing): &(usize, f32)| differing + 0.3 * here.meaning(ours).dot(there.meaning(at));
    let theirs = reading.theirs.iter().filter(|(at, _)| is_rival(*at)).max_by(|x, y| merit(x).total_cmp(&merit(y)))?;
    Some(contrasts::of_words(case, [ours, theirs.0]))
}

fn differences(case: &Case<'_>, reading: Option<&Reading>) -> Vec<Contrast> {
    let mut all = case.contrasts.clone();
    if let Some(reading) = reading {
        all.extend(marked_contrast(case, reading));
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
        if kept.is_empty() || is_new && contrast.score >= FURTHER_DIFFERENCE {
            kept.push(contrast);
        }
    }
    kept
}

impl Opinion {
    /// Of a passage that the other text has word for word.
    pub fn of_copy(original: usize, judge: &Judge) -> Self {
        let (odds, thresholds) = (Odds { supported: 1.0, ..Odds::default() }, judge.thresholds(Effort::Fast));
        Self {
            odds,
            thresholds,
            borne_out: 1.0,
            evidence: vec![original],
            lacking: Vec::new(),
            differences: Vec::new(),
        }
    }

    pub fn new(case: &Case<'_>, judge: &Judge, reader: Option<&Reader>, scratch: &mut Scratch) -> Self {
        let (mut row, mut effort, mut scores) = (fast_row(case), Effort::Fast, case.lacking.clone());
        let mut odds = judge.odds(effort, &row);
        let reading = reader.filter(|_| is_worth_reading(case, odds)).map(|reader| Reading::new(reader, case, scratch));
        if let Some(reading) = &reading {
            features::read(case, odds, reading, &mut row);
            effort = Effort::Careful;
            odds = judge.odds(effort, &row);
            for (score, mark) in scores.iter_mut().zip(&reading.marks) {
                *score += READER_SHARE * ((mark.lacking + mark.differing).min(1.0) - *score);
            }
        }
        if case.evidence.is_empty() {
            odds = Odds { unsupported: 1.0, ..Odds::default() };
            scores.fill(1.0);
        }
        let thresholds = judge.thresholds(effort);
        // Partial means that something is borne out. The trees count what is missing, which is little in a short passage.
        let is_lacking = |at: usize| !case.word(at).is_held && scores[at - case.own.words.start] >= thresholds.lacking;
        if thresholds.verdict(odds) == Verdict::Partial && case.claiming().all(is_lacking) {
            odds.unsupported = 1.0 - odds.supported;
        }
        let words = mean(case.claiming().map(|at| 1.0 - scores[at - case.own.words.start]));
        let borne_out = mean(
            [words, words, mean(case.kept_relations().into_iter().filter(|it| !it.is_nan()))]
                .into_iter()
                .filter(|it| !it.is_nan()),
        );
        let named = case
            .evidence
            .iter()
            .enumerate()
            .filter(|(at, it)| *at == 0 || it.score >= NAMED_SCORE || it.adds >= NAMED_SHARE);
        Self {
            odds,
            thresholds,
            borne_out: if borne_out.is_nan() { odds.supported } else { borne_out },
            evidence: named.map(|(_, candidate)| candidate.passage).collect(),
            lacking: lacking::runs(case, &scores, thresholds.lacking),
            differences: differences(case, reading.as_ref()),
        }
    }
}
