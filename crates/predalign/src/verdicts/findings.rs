//! From the opinions of both texts' passages to a finding for each sentence.

use std::ops::Range;

use predalign_nn::Workers;

use super::candidate::Candidate;
use super::judge::{Judge, Question};
use super::odds::Job;
use super::opinion::{Opinion, examined};
use super::outline::Outline;
use super::view::{View, weighted_mean};
use super::{evidence, weight};
use crate::alignment::Alignment;
use crate::error::Result;
use crate::lexicon::Lexicon;
use crate::reader::{Reader, Scratch};
use crate::records::{Both, Verdict, Which, sides};

/// A thread takes up to so many passages at a time, and they are read together.
const PASSAGES_A_TURN: usize = 6;
/// Without the reader, fewer passages are not worth a thread.
const LEAST_FOR_THREADS: usize = 32;

pub(crate) struct Request<'a> {
    pub judge: &'a Judge,
    pub lexicon: &'a Lexicon,
    pub reader: Option<&'a Reader>,
    /// Whether side b is claims, and side a their source. That is judged without the reader, and only for the summary.
    pub is_check: bool,
    pub workers: Workers,
    /// It is told each further share of the work that is done, and its error ends the work.
    pub progress: &'a (dyn Fn(f64) -> Result<()> + Sync),
}

impl Request<'_> {
    pub(super) fn job(&self, side: Which) -> Job {
        if self.is_check && side == Which::B { Job::Claims } else { Job::Reports }
    }
}

pub(crate) struct Finding {
    pub verdict: Verdict,
    pub support: f32,
    /// How far its words are borne out, and in the same relations.
    pub borne_out: f32,
    /// Sentences of the other text, the best first.
    pub evidence: Vec<usize>,
    pub lacking: Vec<Range<usize>>,
    pub differences: Vec<Candidate>,
    pub weight: f32,
}

/// An opinion for each passage that is judged.
fn opinions(
    view: &View<'_>,
    job: Job,
    reader: Option<&Reader>,
    share: f64,
    request: &Request<'_>,
) -> Result<Vec<Option<Opinion>>> {
    let (passages, workers) = (&view.here.passages, request.workers);
    let nominees = workers.in_parts(passages.len(), |part| evidence::nominees(view, part)).concat();
    let of_turn = |scratch: &mut Scratch, turn: &&[usize]| {
        (request.progress)(share * turn.len() as f64 / passages.len() as f64)?;
        let (mut found, mut open, mut cases) = (Vec::new(), Vec::new(), Vec::new());
        for &at in *turn {
            let twin = view.there.twins.find(&passages[at].wording).filter(|_| passages[at].is_judged);
            if passages[at].is_judged && twin.is_none() {
                open.push(found.len());
                cases.push(examined(view, at, nominees[at].clone(), request.judge));
            }
            found.push(twin.map(|original| Opinion::of_twin(original, request.judge)));
        }
        for (at, opinion) in open.into_iter().zip(Opinion::of_each(&cases, (job, request.judge), reader, scratch)) {
            found[at] = Some(opinion);
        }
        Ok(found)
    };
    let all = Vec::from_iter(0..passages.len());
    let turns = Vec::from_iter(all.chunks((all.len() / (2 * workers.count())).clamp(1, PASSAGES_A_TURN)));
    let found = if workers.count() > 1 && (reader.is_some() || all.len() >= LEAST_FOR_THREADS) {
        workers.map_with(&turns, of_turn)?
    } else {
        let mut scratch = Scratch::default();
        turns.iter().map(|turn| of_turn(&mut scratch, turn)).collect()
    };
    Ok(found.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// For each passage, the differences that stand. One that is found from either side stands on both,
/// unless the other is supported.
fn differences(
    outlines: &Both<Outline<'_>>,
    opinions: &Both<Vec<Option<Opinion>>>,
    request: &Request<'_>,
) -> Both<Vec<Vec<Candidate>>> {
    let (is_check, mirror_share) = (request.is_check, request.judge.settings.mirror_share);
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
            if (1.0 - mirror_share) * margin(own) + mirror_share * their_margin >= 0.0 {
                standing.extend(own.differences.iter().map(|difference| (side, difference)));
            }
        }
    }
    standing.sort_by(|x, y| y.1.score.total_cmp(&x.1.score));
    let mut found = opinions.as_ref().map(|own| vec![Vec::<Candidate>::new(); own.len()]);
    for (side, difference) in standing {
        let mirrored = difference.mirrored();
        let ends = [(side, difference), (side.other(), &mirrored)]
            .map(|(side, it)| (side, outlines[side].passage_of[it.heads[0]], it));
        let is_told = |(side, at, new): (Which, usize, &Candidate)| {
            found[side][at].iter().any(|old| old.here.start <= new.here.end && new.here.start <= old.here.end)
        };
        let are_told = ends.map(is_told);
        for ((side, at, candidate), is_told) in ends.into_iter().zip(are_told) {
            // The other text may bear a sentence out in one place and contradict it in another.
            let is_open = opinions[side][at].as_ref().is_some_and(|own| {
                own.thresholds.may_conflict(own.odds) || own.thresholds.verdict(own.odds) != Verdict::Supported
            });
            // The same place, seen from its other end, adds nothing to a passage that has a difference.
            if is_open && !is_told && (are_told == [false; 2] || found[side][at].is_empty()) {
                found[side][at].push(candidate.clone());
            }
        }
    }
    found
}

/// One passage of a sentence.
struct Part<'a> {
    words: &'a Range<usize>,
    opinion: Opinion,
    differences: Vec<Candidate>,
    weight: f32,
}

impl Part<'_> {
    /// Its verdict, if it had no difference.
    fn verdict(&self) -> Verdict {
        self.opinion.thresholds.verdict(self.opinion.odds)
    }

    /// A conflict may be found from the other side, whatever this side's odds.
    fn support(&self) -> f32 {
        let Opinion { odds, thresholds, .. } = self.opinion;
        let most = if self.differences.is_empty() { 1.0 } else { thresholds.verdicts.supported.min(0.5) };
        odds.supported.min(most)
    }

    /// What it lacks, in a sentence that is partly supported or in conflict.
    fn lacking(&self, here: &Outline<'_>) -> Vec<Range<usize>> {
        match self.verdict() {
            _ if !self.differences.is_empty() => self.lacking_beside_differences(here),
            Verdict::Supported => Vec::new(),
            Verdict::Partial if !self.opinion.lacking.is_empty() => self.opinion.lacking.clone(),
            _ => vec![self.words.clone()],
        }
    }

    fn lacking_beside_differences(&self, here: &Outline<'_>) -> Vec<Range<usize>> {
        let differs = |word: &usize| self.differences.iter().any(|difference| difference.here.contains(word));
        let mut found = Vec::new();
        for run in &self.opinion.surely_lacking {
            for rest in Vec::from_iter(run.clone()).split(differs) {
                if rest.iter().any(|&word| here.terms[word].is_content) {
                    found.push(rest[0]..rest[0] + rest.len());
                }
            }
        }
        found
    }
}

fn finding(parts: Vec<Part<'_>>, here: &Outline<'_>, there: &Outline<'_>) -> Finding {
    let mut differences = Vec::from_iter(parts.iter().flat_map(|part| &part.differences).cloned());
    let verdict = match () {
        () if !differences.is_empty() => Verdict::Conflict,
        () if parts.iter().all(|part| part.verdict() == parts[0].verdict()) => parts[0].verdict(),
        () => Verdict::Partial,
    };
    let differing = differences.iter().map(|difference| there.words[difference.heads[1]].sentence);
    let named = parts.iter().flat_map(|part| &part.opinion.evidence).map(|&passage| there.passages[passage].sentence);
    let mut evidence = Vec::new();
    for sentence in differing.chain(named) {
        evidence.extend((!evidence.contains(&sentence)).then_some(sentence));
    }
    differences.sort_by_key(|difference| difference.here.start);
    let is_mixed = matches!(verdict, Verdict::Partial | Verdict::Conflict);
    Finding {
        verdict,
        support: parts.iter().map(Part::support).fold(1.0, f32::min),
        borne_out: weighted_mean(parts.iter().map(|part| (part.opinion.borne_out, part.words.len() as f32))),
        evidence,
        lacking: parts.iter().filter(|_| is_mixed).flat_map(|part| part.lacking(here)).collect(),
        differences,
        weight: parts.iter().map(|part| part.weight).fold(0.0, f32::max),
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
        opinions(&view, request.job(side), request.reader.filter(|_| !is_source), share, request)
    };
    let mut opinions = Both::new(of_side(Which::A)?, of_side(Which::B)?);
    let mut differences = differences(outlines, &opinions, request);
    Ok(Both::each(|side| {
        let here = &outlines[side];
        let mut parts = Vec::from_iter(here.sentences.iter().map(|_| Vec::new()));
        let all = here.passages.iter().zip(opinions[side].drain(..)).zip(differences[side].drain(..));
        let judged = all.filter_map(|((passage, own), differences)| Some((passage, own?, differences)));
        for ((passage, own, differences), weight) in
            judged.zip(weight::weights(here, request.judge.forest(Question::Weight), &request.judge.weight_by_meaning))
        {
            parts[passage.sentence].push(Part { words: &passage.words, opinion: own, differences, weight });
        }
        parts
            .into_iter()
            .map(|parts| (!parts.is_empty()).then(|| finding(parts, here, &outlines[side.other()])))
            .collect()
    }))
}
