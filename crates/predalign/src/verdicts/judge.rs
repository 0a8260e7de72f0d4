//! The learned judge: trees for each question about a passage.

use predalign_nn::{Array, Forest, Store};

use super::odds::{Job, Odds, Thresholds};
use super::{candidates, evidence, features, lacking, weight};
use crate::error::Result;
use crate::models::{File, ModelFolder};
use crate::records::Effort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Evidence,
    Lacking,
    Candidate,
    Weight,
    /// The verdict. Each of these has three forests.
    Fast,
    Careful,
}

impl Question {
    pub const ALL: [Self; 6] =
        [Self::Evidence, Self::Lacking, Self::Candidate, Self::Weight, Self::Fast, Self::Careful];

    /// As in the model's file.
    pub fn name(self) -> &'static str {
        ["evidence", "lacking", "contrast", "weight", "fast", "careful"][self as usize]
    }

    pub fn features(self) -> Vec<&'static str> {
        match self {
            Self::Evidence => evidence::FEATURES.into(),
            Self::Lacking => lacking::FEATURES.into(),
            Self::Candidate => candidates::FEATURES.into(),
            Self::Weight => weight::FEATURES.into(),
            Self::Fast => features::FAST.into(),
            Self::Careful => [features::FAST, features::READ].concat(),
        }
    }
}

/// The trees and thresholds for the verdicts of one job at one effort.
pub(super) struct Bench {
    /// In the order of the fields of [`Odds`].
    forests: [Forest; 3],
    pub thresholds: Thresholds,
}

impl Bench {
    /// A file with no trees for claims judges them as it does reports.
    fn load(store: &Store, job: Job, question: Question) -> Result<Self> {
        let is_own = job == Job::Claims && store.has(&format!("claims.{}.thresholds", question.name()));
        let (name, features) = ([if is_own { "claims." } else { "" }, question.name()].concat(), question.features());
        let forest = |verdict: &str| Forest::load(store, &format!("{name}.{verdict}"), &features);
        let least = store.sized::<f32>(&format!("{name}.thresholds"), 4)?;
        let verdicts = Odds { supported: least[0], unsupported: least[1], conflict: least[2] };
        let forests = [forest("supported")?, forest("unsupported")?, forest("conflict")?];
        Ok(Self { forests, thresholds: Thresholds { verdicts, lacking: least[3] } })
    }

    pub fn odds(&self, row: &[f32]) -> Odds {
        let [supported, unsupported, conflict] = self.forests.each_ref().map(|forest| forest.probabilities(row)[0]);
        Odds { supported, unsupported, conflict }
    }
}

/// What is tuned with the thresholds, and holds at both efforts.
pub(super) struct Settings {
    /// The reader is spared a passage of a report that is this surely unsupported.
    pub surely_unsupported: f32,
    /// A conflict between reports holds both ways, so the opinion from the other side has this share in it.
    pub mirror_share: f32,
    /// The score that a difference needs to be shown beside the likeliest.
    pub further_difference: f32,
}

impl Settings {
    fn load(folder: &ModelFolder) -> Result<Self> {
        let values = folder.open_having(File::Judge, "settings")?.sized::<f32>("settings", 3)?;
        Ok(Self { surely_unsupported: values[0], mirror_share: values[1], further_difference: values[2] })
    }
}

pub(crate) struct Judge {
    /// For the questions before the verdict.
    forests: Vec<Forest>,
    /// For each job, the fast one and the careful one.
    benches: [[Bench; 2]; 2],
    pub(super) settings: Settings,
    /// A sentence's weight by its meaning alone: a coefficient for each dimension of its vector, and a constant.
    pub(super) weight_by_meaning: Array<f32>,
}

impl Judge {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Judge)?;
        let benches = |job: Job| -> Result<[Bench; 2]> {
            Ok([Bench::load(&store, job, Question::Fast)?, Bench::load(&store, job, Question::Careful)?])
        };
        let forest = |question: &Question| Ok(Forest::load(&store, question.name(), &question.features())?);
        Ok(Self {
            forests: Question::ALL[..Question::Fast as usize].iter().map(forest).collect::<Result<_>>()?,
            benches: [benches(Job::Reports)?, benches(Job::Claims)?],
            settings: Settings::load(folder)?,
            weight_by_meaning: store.array("weight.by_meaning")?,
        })
    }

    pub(super) fn forest(&self, question: Question) -> &Forest {
        &self.forests[question as usize]
    }

    pub(super) fn bench(&self, job: Job, effort: Effort) -> &Bench {
        &self.benches[job as usize][usize::from(effort == Effort::Careful)]
    }
}
