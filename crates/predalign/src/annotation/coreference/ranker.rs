//! The network that ranks a mention's candidates. `training/recipe/annotation/network.py` defines the same one.

use predalign_nn::kernels::{argmax, vectorised};
use predalign_nn::{Linear, LinearScratch};
use serde::Deserialize;

use super::features::FEATURES;
use super::mentions::Form;
use crate::annotation::portraits::PortraitNetwork;
use crate::error::Result;
use crate::models::{File, ModelFolder};

/// The room for features in a row of the first layer. The product of the two ends' keys follows, and is as wide.
const ROOM: usize = 64;
/// That product is cut off here, so that the features keep their precision when the row is rounded to bytes.
const LARGEST_PRODUCT: f32 = 2.0;

#[derive(Deserialize)]
struct Settings {
    features: Vec<String>,
    /// The probability that a name, a noun and a pronoun need to join a chain.
    least: [f32; 3],
}

pub(crate) struct Ranker {
    pub(super) portraits: PortraitNetwork,
    first: Linear,
    second: Linear,
    score: Linear,
    /// Where each of the file's features is among ours.
    columns: Vec<usize>,
    least: [f32; 3],
}

/// A chain that a mention may join, by the indexes of two of its mentions.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub nearest: usize,
    pub fullest: usize,
}

#[derive(Default)]
pub(super) struct RankerScratch {
    rows: Vec<f32>,
    hidden: Vec<f32>,
    linear: LinearScratch,
}

impl Ranker {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Coreference)?;
        let Settings { features, least } = store.settings()?;
        let column = |name: &String| {
            let place = FEATURES.iter().position(|known| known == name);
            place.ok_or_else(|| store.error(format!("uses the feature {name}, which this predalign lacks")))
        };
        let (portraits, first) = (PortraitNetwork::load(&store)?, Linear::load(&store, "first", 2 * ROOM)?);
        let second = Linear::load(&store, "second", first.outputs)?;
        let score = Linear::load(&store, "score", second.outputs)?;
        let fits =
            features.len() <= ROOM && portraits.outputs() == 3 * (first.outputs + ROOM) + 1 && score.outputs == 1;
        store.require(fits, "has layers that do not fit each other")?;
        let columns = features.iter().map(column).collect::<std::result::Result<_, _>>()?;
        Ok(Self { portraits, first, second, score, columns, least })
    }

    /// Which candidate a mention joins, if any.
    ///
    /// `read` has the portrait network's outputs for every mention. Those are a term of the first layer and a key for
    /// each of three parts: the mention, a chain's nearest mention and its fullest. Last is the score of a new chain.
    pub(super) fn choose(
        &self,
        (mention, form): (usize, Form),
        candidates: &[Candidate],
        features: &[f32],
        read: &[f32],
        RankerScratch { rows, hidden, linear }: &mut RankerScratch,
    ) -> Option<usize> {
        let (width, outputs) = (self.first.outputs, self.portraits.outputs());
        let term = |at: usize, part: usize| &read[at * outputs + part * (width + ROOM)..][..width];
        let key = |at: usize, part: usize| &read[at * outputs + part * (width + ROOM) + width..][..ROOM];
        rows.clear();
        rows.resize(candidates.len() * 2 * ROOM, 0.0);
        for ((row, features), candidate) in
            rows.chunks_mut(2 * ROOM).zip(features.chunks(FEATURES.len())).zip(candidates)
        {
            row.iter_mut().zip(&self.columns).for_each(|(value, &column)| *value = features[column]);
            let (row, own, nearest, fullest) =
                (&mut row[ROOM..], key(mention, 0), key(candidate.nearest, 1), key(candidate.fullest, 2));
            vectorised(
                #[inline(always)]
                || {
                    for at in 0..ROOM {
                        row[at] = (own[at] * (nearest[at] + fullest[at])).clamp(-LARGEST_PRODUCT, LARGEST_PRODUCT);
                    }
                },
            );
        }
        let first = self.first.apply(rows, hidden, linear);
        for (row, candidate) in first.chunks_mut(width).zip(candidates) {
            let (row, own, nearest, fullest) =
                (&mut row[..width], term(mention, 0), term(candidate.nearest, 1), term(candidate.fullest, 2));
            vectorised(
                #[inline(always)]
                || {
                    for at in 0..width {
                        row[at] = (row[at] + own[at] + nearest[at] + fullest[at]).max(0.0);
                    }
                },
            );
        }
        let second = self.second.apply(first, rows, linear);
        second.iter_mut().for_each(|value| *value = value.max(0.0));
        let scores = self.score.apply(second, hidden, linear);
        let (best, alone) = (argmax(scores), read[(mention + 1) * outputs - 1]);
        let top = *scores.get(best)?;
        let probability = 1.0 / scores.iter().chain([&alone]).map(|score| (score - top).exp()).sum::<f32>();
        let least = match form {
            Form::Name => self.least[0],
            Form::Pronoun => self.least[2],
            _ => self.least[1],
        };
        (top > alone && probability >= least).then_some(best)
    }
}
