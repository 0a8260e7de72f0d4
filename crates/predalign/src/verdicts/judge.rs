//! The learned judge: trees for each question about a passage.

use predalign_nn::{Array, Forest};

use super::odds::{Odds, Thresholds};
use super::{contrasts, evidence, features, lacking, weight};
use crate::error::Result;
use crate::models::{File, ModelFolder};
use crate::records::Effort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Evidence,
    Lacking,
    Contrast,
    Weight,
    /// The verdict. Each of these has three forests.
    Fast,
    Careful,
}

impl Question {
    pub const ALL: [Self; 6] = [Self::Evidence, Self::Lacking, Self::Contrast, Self::Weight, Self::Fast, Self::Careful];

    pub fn name(self) -> &'static str {
        ["evidence", "lacking", "contrast", "weight", "fast", "careful"][self as usize]
    }

    pub fn features(self) -> Vec<&'static str> {
        match self {
            Self::Evidence => evidence::FEATURES.into(),
            Self::Lacking => lacking::FEATURES.into(),
            Self::Contrast => contrasts::FEATURES.into(),
            Self::Weight => weight::FEATURES.into(),
            Self::Fast => features::FAST.into(),
            Self::Careful => [features::FAST, features::READ].concat(),
        }
    }
}

struct Bench {
    /// In the order of the fields of [`Odds`].
    forests: [Forest; 3],
    thresholds: Thresholds,
}

pub(crate) struct Judge {
    /// For the questions before the verdict.
    forests: Vec<Forest>,
    fast: Bench,
    careful: Bench,
    /// A sentence's weight by its meaning alone: a coefficient for each dimension of its vector, and a constant.
    pub(super) weight_by_meaning: Array<f32>,
}

impl Judge {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Judge)?;
        let bench = |question: Question| -> Result<Bench> {
            let (name, features) = (question.name(), question.features());
            let forest = |verdict: &str| Forest::load(&store, &format!("{name}.{verdict}"), &features);
            let least = store.sized::<f32>(&format!("{name}.thresholds"), 4)?;
            let verdicts = Odds { supported: least[0], unsupported: least[1], conflict: least[2] };
            let forests = [forest("supported")?, forest("unsupported")?, forest("conflict")?];
            Ok(Bench { forests, thresholds: Thresholds { verdicts, lacking: least[3] } })
        };
        let forest = |question: &Question| Ok(Forest::load(&store, question.name(), &question.features())?);
        Ok(Self {
            forests: Question::ALL[..Question::Fast as usize].iter().map(forest).collect::<Result<_>>()?,
            fast: bench(Question::Fast)?,
            careful: bench(Question::Careful)?,
            weight_by_meaning: store.array("weight.by_meaning")?,
        })
    }

    pub(super) fn forest(&self, question: Question) -> &Forest {
        &self.forests[question as usize]
    }

    fn bench(&self, effort: Effort) -> &Bench {
        if effort == Effort::Careful { &self.careful } else { &self.fast }
    }

    pub(super) fn thresholds(&self, effort: Effort) -> Thresholds {
        self.bench(effort).thresholds
    }

    pub(super) fn odds(&self, effort: Effort, row: &[f32]) -> Odds {
        let [supported, unsupported, conflict] =
            self.bench(effort).forests.each_ref().map(|it| it.probabilities(row)[0]);
        Odds { supported, unsupported, conflict }
    }
}
