//! From the opinions of both texts' passages to a finding for each sentence.

use std::ops::Range;

use predalign_nn::Workers;

use super::contrast::Contrast;
use super::judge::{Judge, Question};
use super::opinion::{Opinion, examined};
use super::outline::Outline;
use super::view::{View, weighted_mean};
use super::{evidence, weight};
use crate::alignment::Alignment;
use crate::error::Result;
use crate::lexicon::Lexicon;
use crate::reader::{Reader, Scratch};
use crate::records::{Both, Verdict, Which, sides};

/// A conflict holds both ways, so the opinion from the other side has this share in it.
const MIRROR_SHARE: f32 = 0.3;
/// A conflict may be found from the other side, whatever this side's odds.
const MOST_SUPPORT_IN_CONFLICT: f32 = 0.4;
/// Without the reader, fewer passages are not worth a thread.
const LEAST_FOR_THREADS: usize = 32;

pub(crate) struct Request<'a> {
    pub judge: &'a Judge,
    pub lexicon: &'a Lexicon,
    pub reader: Option<&'a Reader>,
    /// Whether side a is only the source. It is then judged without the reader, and only for the summary.
    pub is_check: bool,
    pub workers: Workers,
    /// It is told each further share of the work that is done, and its error ends the work.
    pub progress: &'a (dyn Fn(f64) -> Result<()> + Sync),
}

pub(crate) struct Finding {
    pub verdict: Verdict,
    pub support: f32,
    /// How far its words are borne out, and in the same relations.
    pub borne_out: f32,
    /// Sentences of the other text, the best first.
    pub evidence: Vec<usize>,
    pub lacking: Vec<Range<usize>>,
    pub differences: Vec<Contrast>,
    pub weight: f32,
}

/// An opinion for each passage that is judged.
fn opinions(
    view: &View<'_>,
    reader: Option<&Reader>,
    share: f64,
    request: &Request<'_>,
) -> Result<Vec<Option<Opinion>>> {
    let (passages, workers) = (&view.here.passages, request.workers);
    let candidates = workers.in_parts(passages.len(), |part| evidence::candidates(view, part)).concat();
    let opinion = |scratch: &mut Scratch, &at: &usize| {
        (request.progress)(share / passages.len() as f64)?;
        Ok(passages[at].is_judged.then(|| match view.there.by_wording.get(&passages[at].wording) {
            Some(&original) => Opinion::of_copy(original, request.judge),
            None => {
                Opinion::new(&examined(view, at, candidates[at].clone(), request.judge), request.judge, reader, scratch)
            }
        }))
    };
    let (all, mut scratch) = (Vec::from_iter(0..passages.len()), Scratch::default());
    if workers.count() > 1 && (reader.is_some() || all.len() >= LEAST_FOR_THREADS) {
        return workers.map_with(&all, opinion)?.into_iter().collect();
    }
    all.iter().map(|at| opinion(&mut scratch, at)).collect()
}

/// For each passage, the differences that stand. One that is found from either side stands on both,
/// unless the other is supported.
fn differences(
    outlines: &Both<Outline<'_>>,
    opinions: &Both<Vec<Option<Opinion>>>,
    is_check: bool,
) -> Both<Vec<Vec<Contrast>>> {
    let mut standing = Vec::new();
    for side in sides().filter(|&side| side == Which::B || !is_check) {
        for (at, own) in opinions[side].iter().enumerate().filter_map(|(at, own)| Some((at, own.as_ref()?))) {
            let Some(first) = own.differences.first() else { continue };
            let mirror = opinions[side.other()][outlines[side.other()].passage_of[first.heads[1]]].as_ref();
            let margin = |it: &Opinion| it.odds.conflict - it.thresholds.verdicts.conflict;
            // The other passage's odds are no help if they are about some third passage.
            let their_margin = mirror.filter(|_| !is_check).map_or(margin(own), |mirror| {
                let looks_back = mirror.differences.iter().any(|it| outlines[side].passage_of[it.heads[1]] == at);
                if looks_back { margin(mirror) } else { margin(mirror).min(-mirror.thresholds.verdicts.conflict / 2.0) }
            });
            if (1.0 - MIRROR_SHARE) * margin(own) + MIRROR_SHARE * their_margin >= 0.0 {
                standing.extend(own.differences.iter().map(|difference| (side, difference)));
            }
        }
    }
    standing.sort_by(|x, y| y.1.score.total_cmp(&x.1.score));
    let mut found = opinions.as_ref().map(|own| vec![Vec::<Contrast>::new(); own.len()]);
    for (side, difference) in standing {
        let mirrored = difference.mirrored();
        let ends = [(side, difference), (side.other(), &mirrored)]
            .map(|(side, it)| (side, outlines[side].passage_of[it.heads[0]], it));
        let is_told = |(side, at, new): (Which, usize, &Contrast)| {
            found[side][at].iter().any(|old| old.here.start <= new.here.end && new.here.start <= old.here.end)
        };
        let are_told = ends.map(is_told);
        for ((side, at, contrast), is_told) in ends.into_iter().zip(are_told) {
            // The other text may bear a sentence out in one place and contradict it in another.
            let is_open = opinions[side][at].as_ref().is_some_and(|own| {
                own.odds.conflict >= own.thresholds.verdicts.conflict / 2.0
                    || own.thresholds.verdict(own.odds) != Verdict::Supported
            });
            // The same place, seen from its other end, adds nothing to a passage that has a difference.
            if is_open && !is_told && (are_told == [false; 2] || found[side][at].is_empty()) {
                found[side][at].push(contrast.clone());
            }
        }
    }
    found
}

fn finding(parts: Vec<(&Range<usize>, Opinion, Vec<Contrast>, f32)>, there: &Outline<'_>) -> Finding {
    let verdicts = Vec::from_iter(parts.iter().map(|(_, own, ..)| own.thresholds.verdict(own.odds)));
    let mut differences = Vec::from_iter(parts.iter().flat_map(|(_, _, differences, _)| differences).cloned());
    let verdict = match () {
        () if !differences.is_empty() => Verdict::Conflict,
        () if verdicts.iter().all(|&verdict| verdict == verdicts[0]) => verdicts[0],
        () => Verdict::Partial,
    };
    let (mut evidence, mut lacking) =
        (Vec::from_iter(differences.iter().map(|it| there.words[it.heads[1]].sentence)), Vec::new());
    for ((words, own, ..), &of_part) in parts.iter().zip(&verdicts) {
        evidence.extend(own.evidence.iter().map(|&passage| there.passages[passage].sentence));
        match of_part {
            Verdict::Partial if verdict == Verdict::Partial && !own.lacking.is_empty() => {
                lacking.extend(own.lacking.iter().cloned())
            }
            Verdict::Partial | Verdict::Unsupported if verdict == Verdict::Partial => lacking.push((*words).clone()),
            _ => {}
        }
    }
    differences.sort_by_key(|difference| difference.here.start);
    let support = parts.iter().map(|(_, own, ..)| own.odds.supported).fold(1.0, f32::min);
    let most = if verdict == Verdict::Conflict { MOST_SUPPORT_IN_CONFLICT } else { 1.0 };
    Finding {
        verdict,
        support: support.min(most),
        borne_out: weighted_mean(parts.iter().map(|(words, own, ..)| (own.borne_out, words.len() as f32))),
        evidence: (0..evidence.len())
            .filter(|&at| !evidence[..at].contains(&evidence[at]))
            .map(|at| evidence[at])
            .collect(),
        lacking,
        differences,
        weight: parts.iter().map(|&(.., weight)| weight).fold(0.0, f32::max),
    }
}

/// A finding for each sentence that claims something.
pub(crate) fn findings(
    outlines: &Both<Outline<'_>>,
    alignment: &Alignment,
    request: &Request<'_>,
) -> Result<Both<Vec<Option<Finding>>>> {
    let of_side = |side: Which| {
        let is_source = request.is_check && side == Which::A;
        let share = if request.is_check { f64::from(!is_source) } else { 0.5 };
        let view = View::new(outlines, side, alignment, request.lexicon, request.workers);
        opinions(&view, request.reader.filter(|_| !is_source), share, request)
    };
    let mut opinions = Both::new(of_side(Which::A)?, of_side(Which::B)?);
    let mut differences = differences(outlines, &opinions, request.is_check);
    Ok(Both::each(|side| {
        let here = &outlines[side];
        let mut parts = Vec::from_iter(here.sentences.iter().map(|_| Vec::new()));
        let all = here.passages.iter().zip(opinions[side].drain(..)).zip(differences[side].drain(..));
        let judged = all.filter_map(|((passage, own), differences)| Some((passage, own?, differences)));
        for ((passage, own, differences), weight) in
            judged.zip(weight::weights(here, request.judge.forest(Question::Weight), &request.judge.weight_by_meaning))
        {
            parts[passage.sentence].push((&passage.words, own, differences, weight));
        }
        parts.into_iter().map(|parts| (!parts.is_empty()).then(|| finding(parts, &outlines[side.other()]))).collect()
    }))
}
