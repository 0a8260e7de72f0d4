//! The learned judge of the edits that code has left open.

use std::ops::Range;

use predalign_nn::{Forest, Workers};

use super::draft::{Edited, Ruling};
use super::features::{FEATURES, Scene};
use super::likeness::likeness;
use super::revision::Revision;
use crate::error::Result;
use crate::models::{File, ModelFolder};
use crate::reader::Reader;
use crate::records::{Both, ConflictKind, EditKind, Matters, Which, sides};

/// The reader's opinion, which `careful` adds to each row of a group.
const READ: [&str; 6] = [
    "old_entails-",
    "new_entails-",
    "least_entailment-",
    "most_entailment",
    "least_contradiction+",
    "most_contradiction+",
];
/// The reader gets so many tokens on each side of the edits, and is spared a group that is longer even so.
const READ_AROUND: usize = 30;
const MOST_READ: usize = 160;
/// Sentences that are less alike, and not a rewording, are two sentences and not an edit of one.
const LEAST_LIKENESS: f32 = 0.2;
/// But so few tokens, as in "Yes." and "No.", can have nothing in common.
const FEW_TOKENS: usize = 5;

/// Probabilities that were tuned with the trees.
#[derive(Clone, Copy)]
struct Thresholds {
    /// From here up an edit is of substance, by the trees alone and with the reader.
    fast: f32,
    careful: f32,
    /// Outside these the trees are too sure for the reader to change their mind.
    surely_wording: f32,
    surely_substance: f32,
    /// The contradiction, both ways, at which replaced words conflict.
    conflict: f32,
    /// The entailment at which one side bears out all of the other.
    borne_out: f32,
}

pub(crate) struct EditJudge {
    fast: Forest,
    careful: Forest,
    thresholds: Thresholds,
}

pub(crate) struct Request<'a> {
    pub judge: &'a EditJudge,
    /// Loads the reader if the effort is careful. It is not called unless there is something to read.
    pub reader: &'a (dyn Fn() -> Result<Option<&'a Reader>> + Sync),
    pub workers: Workers,
}

/// A group with open edits.
struct Hearing {
    group: usize,
    edits: Vec<usize>,
    rows: Vec<f32>,
    /// For each side, whether it entails the other, and whether it contradicts it.
    opinion: Option<Both<[f32; 2]>>,
}

fn careful_features() -> Vec<&'static str> {
    [FEATURES, &READ].concat()
}

impl EditJudge {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Edits)?;
        let tuned = store.sized::<f32>("thresholds", 6)?;
        let [fast, careful, surely_wording, surely_substance, conflict, borne_out] =
            std::array::from_fn(|at| tuned[at]);
        Ok(Self {
            fast: Forest::load(&store, "fast", FEATURES)?,
            careful: Forest::load(&store, "careful", &careful_features())?,
            thresholds: Thresholds { fast, careful, surely_wording, surely_substance, conflict, borne_out },
        })
    }
}

impl Hearing {
    fn all(revision: &Revision<'_>, workers: Workers) -> Vec<Self> {
        let open =
            |edited: &Edited| Vec::from_iter((0..edited.edits.len()).filter(|&at| edited.edits[at].ruling.is_none()));
        let groups =
            Vec::from_iter(revision.edited.iter().map(open).enumerate().filter(|(_, edits)| !edits.is_empty()));
        workers.map_small(&groups, |(group, edits)| {
            let rows = Scene::new(revision, &revision.edited[*group]).rows(edits);
            Self { group: *group, edits: edits.clone(), rows, opinion: None }
        })
    }

    /// What the reader would get. There is no use in reading a group that code has found to differ in substance.
    fn passages(&self, revision: &Revision<'_>) -> Option<Both<String>> {
        let Edited { group, edits, .. } = &revision.edited[self.group];
        let (first, last) = (&edits[*self.edits.first()?], &edits[*self.edits.last()?]);
        let tokens = Both::each(|side| {
            let (version, whole) = (revision.versions[side], revision.versions[side].tokens_of(&group[side]));
            let start = first.tokens[side].start.saturating_sub(READ_AROUND).max(whole.start);
            let start = (start..whole.end).find(|&at| !version.tokens[at].is_label).unwrap_or(start);
            start..whole.end.min(last.tokens[side].end + READ_AROUND).max(start)
        });
        let fits = tokens.iter().all(|own| (1..=MOST_READ).contains(&own.len()));
        (fits && !revision.edited[self.group].is_settled())
            .then(|| Both::each(|side| revision.versions[side].spelled(tokens[side].clone()).0))
    }

    fn careful_rows(&self) -> Vec<f32> {
        let read = self.opinion.map_or([f32::NAN; 6], |Both { a: [old, against_old], b: [new, against_new] }| {
            [old, new, old.min(new), old.max(new), against_old.min(against_new), against_old.max(against_new)]
        });
        self.rows.chunks(FEATURES.len()).flat_map(|row| row.iter().copied().chain(read)).collect()
    }

    fn has_feature(&self, edit: usize, name: &str) -> bool {
        FEATURES.iter().position(|own| *own == name).is_some_and(|at| self.rows[edit * FEATURES.len() + at] > 0.0)
    }

    fn rule(&self, edited: &mut Edited, judge: &EditJudge) {
        let tuned = judge.thresholds;
        let (doubts, least) = match self.opinion {
            Some(_) => (judge.careful.probabilities(&self.careful_rows()), tuned.careful),
            // The sentence is flagged in any case, so nothing is gained by clearing an edit in it on less than certainty.
            None if edited.is_settled() => (judge.fast.probabilities(&self.rows), tuned.surely_wording),
            None => (judge.fast.probabilities(&self.rows), tuned.fast),
        };
        let is_contradicted = self.opinion.is_some_and(|opinion| opinion.iter().all(|own| own[1] >= tuned.conflict));
        let replacements = (0..self.edits.len()).filter(|&at| edited.edits[self.edits[at]].is_replacement());
        let worst = replacements.max_by(|&x, &y| doubts[x].total_cmp(&doubts[y]));
        for (at, (&edit, &doubt)) in self.edits.iter().zip(&doubts).enumerate() {
            let edit = &mut edited.edits[edit];
            let is_exchange = self.has_feature(at, "is_exchange+");
            let is_opposed = self.has_feature(at, "is_opposed+") && self.opinion.is_none();
            let conflicts = doubt >= least && (is_opposed || is_contradicted && (worst == Some(at) || is_exchange));
            let kind = if is_exchange { ConflictKind::RolesSwapped } else { ConflictKind::Other };
            let matters = if doubt >= least { Matters::Substance } else { Matters::Wording };
            edit.ruling = Some(Ruling { matters, kind: EditKind::Words, conflict: conflicts.then_some(kind), doubt });
        }
        if let Some(opinion) = self.opinion {
            let adds = |side: Which| {
                edited
                    .edits
                    .iter()
                    .any(|edit| edit.ruling().matters == Matters::Substance && edit.tokens[side].len() > 1)
            };
            let says_more =
                |side: Which| opinion[side][0] >= tuned.borne_out && opinion[side.other()][0] < 0.5 && adds(side);
            edited.is_borne_out = Both::each(|side| says_more(side.other()));
        }
    }
}

/// Gives each hearing that `wants` it the reader's opinion, in both directions.
fn read<'a>(
    hearings: &mut [Hearing],
    revision: &Revision<'_>,
    wants: impl Fn(&Hearing) -> bool,
    reader: impl FnOnce() -> Result<Option<&'a Reader>>,
    workers: Workers,
) -> Result<()> {
    let wanted = hearings.iter_mut().filter(|hearing| wants(hearing));
    let (mut hearings, passages): (Vec<_>, Vec<_>) =
        wanted.filter_map(|own| own.passages(revision).map(|texts| (own, texts))).unzip();
    let Some(reader) = (if passages.is_empty() { None } else { reader()? }) else { return Ok(()) };
    let inputs = passages.iter().flat_map(|texts| sides().map(move |side| [&*texts[side], &*texts[side.other()]]));
    let inferences = reader.infer(&Vec::from_iter(inputs), workers)?;
    for (hearing, [old, new]) in hearings.iter_mut().zip(inferences.as_chunks::<2>().0) {
        hearing.opinion = Some(Both::new(old, new).map(|own| [own.entailment, own.contradiction]));
    }
    Ok(())
}

impl Revision<'_> {
    /// Rules on every open edit, and parts the pairs that turn out to be no edits at all.
    pub fn judge(&mut self, request: &Request<'_>) -> Result<()> {
        let (mut hearings, tuned) = (Hearing::all(self, request.workers), request.judge.thresholds);
        let wants = |hearing: &Hearing| {
            let doubt = request.judge.fast.probabilities(&hearing.rows).into_iter().fold(0.0, f32::max);
            // Only the reader can tell whether replaced words conflict.
            let may_conflict = hearing.edits.iter().any(|&at| self.edited[hearing.group].edits[at].is_replacement());
            doubt > tuned.surely_wording && (doubt < tuned.surely_substance || may_conflict)
        };
        read(&mut hearings, self, wants, request.reader, request.workers)?;
        hearings.iter().for_each(|hearing| hearing.rule(&mut self.edited[hearing.group], request.judge));
        let versions = self.versions;
        self.edited.retain(|edited| {
            let is_short = || sides().all(|side| versions[side].tokens_of(&edited.group[side]).len() <= FEW_TOKENS);
            let is_row = versions.a.block(edited.group.a.start).cells.len() > 1;
            edited.matters() < Some(Matters::Substance)
                || edited.is_borne_out.contains(&true)
                || is_row
                || is_short()
                || likeness(versions, &edited.group) >= LEAST_LIKENESS
        });
        Ok(())
    }
}

/// An edit, as the training recipe sees it.
#[derive(serde::Serialize)]
pub struct EditRow {
    /// Edits with the same number are in one sentence.
    group: usize,
    chars: Both<Range<usize>>,
    /// What code has ruled, if anything. Otherwise it has features.
    matters: Option<Matters>,
    features: Vec<f32>,
    /// What the reader gets, if anything.
    passages: Option<Both<String>>,
}

/// The names of the features of `careful`, and each edit. A new sentence is an edit of substance.
pub(crate) fn rows(revision: &Revision<'_>, reader: Option<&Reader>) -> Result<(Vec<&'static str>, Vec<EditRow>)> {
    let mut hearings = Hearing::all(revision, Workers::ONE);
    read(&mut hearings, revision, |_| true, || Ok(reader), Workers::ONE)?;
    let (names, mut found) = (careful_features(), Vec::new());
    for (group, edited) in revision.edited.iter().enumerate() {
        let hearing = hearings.iter().find(|hearing| hearing.group == group);
        let passages = hearing.and_then(|hearing| hearing.passages(revision));
        let rows = hearing.map(Hearing::careful_rows).unwrap_or_default();
        let mut rows = rows.chunks(names.len());
        for edit in &edited.edits {
            let features = if edit.ruling.is_none() { rows.next().unwrap_or_default().into() } else { Vec::new() };
            found.push(EditRow {
                group,
                chars: edit.chars.clone(),
                matters: edit.ruling.map(|own| own.matters),
                features,
                passages: passages.clone(),
            });
        }
    }
    let owners = revision.owners();
    for side in [Which::A, Which::B] {
        for (unit, _) in revision.versions[side]
            .units
            .iter()
            .zip(&owners[side])
            .filter(|(unit, owner)| owner.is_none() && unit.weight > 0.0)
        {
            let chars = Both::seen_from(side, unit.chars.clone(), 0..0);
            found.push(EditRow {
                group: revision.edited.len(),
                chars,
                matters: Some(Matters::Substance),
                features: Vec::new(),
                passages: None,
            });
        }
    }
    Ok((names, found))
}
