//! Boosted trees, as `training/recipe/forests.py` writes them, and the features that they read.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{learned, participants, stretches, words};
use crate::Result;
use crate::model::kernels::sigmoid;
use crate::model::{Array, ModelFolder, Store};
use crate::workers::Workers;

/// Declares a list of feature names, and a function that appends those features to a row.
///
/// A name that ends in `+` or `-` can only raise or lower the score. NaN stands for "does not apply".
macro_rules! features {
    ($visibility:vis const $names:ident; $(#[$doc:meta])* fn $function:ident($($parameter:ident: $type:ty),* $(,)?) {
        $(let $pattern:pat = $value:expr;)*
        [$($name:literal => $feature:expr,)*]
    }) => {
        $visibility const $names: &[&str] = &[$($name),*];

        $(#[$doc])*
        $visibility fn $function($($parameter: $type,)* row: &mut Vec<f32>) {
            $(let $pattern = $value;)*
            row.extend_from_slice(&[$(f32::from($feature)),*]);
        }
    };
}

pub(crate) use features;

/// The decisions that are learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Whether two predicates of one text tell one event.
    Within,
    /// Whether two predicates of two texts do, by themselves.
    Pair,
    /// The same, given the links around them.
    Link,
    /// Whether two arguments of linked predicates name one participant.
    Role,
    /// Whether a phrase supplies an argument that the other text states.
    Antecedent,
    /// Whether two words of corresponding sentences align.
    Word,
    /// Whether two phrases of those sentences align as wholes.
    Phrase,
}

impl Task {
    pub const ALL: [Self; 7] =
        [Self::Within, Self::Pair, Self::Link, Self::Role, Self::Antecedent, Self::Word, Self::Phrase];

    pub fn name(self) -> &'static str {
        ["within", "pair", "link", "role", "antecedent", "word", "phrase"][self as usize]
    }

    pub fn features(self) -> Vec<&'static str> {
        match self {
            Self::Within => [learned::PAIR_FEATURES, learned::WITHIN_FEATURES].concat(),
            Self::Pair => [learned::PAIR_FEATURES, learned::RIVAL_FEATURES].concat(),
            Self::Link => [learned::PAIR_FEATURES, learned::RIVAL_FEATURES, learned::GRAPH_FEATURES].concat(),
            Self::Role => [participants::FEATURES, participants::ROLE_FEATURES].concat(),
            Self::Antecedent => [participants::FEATURES, participants::ANTECEDENT_FEATURES].concat(),
            Self::Word => words::FEATURES.to_vec(),
            Self::Phrase => stretches::FEATURES.to_vec(),
        }
    }
}

#[derive(Deserialize)]
struct Shape {
    features: Vec<String>,
    depth: u32,
    bias: f32,
}

/// Trees of one depth, each stored level by level.
struct Forest {
    depth: u32,
    bias: f32,
    /// Twice a feature's place in the row, plus one if a missing value goes right; and the threshold.
    splits: Vec<(u32, f32)>,
    leaves: Array<f32>,
}

impl Forest {
    /// Features are found by name, so a file keeps working when the code gains new ones.
    fn load(store: &Store, task: Task, shape: &Shape) -> Result<Self> {
        let known = task.features();
        let place = |name: &String| {
            known
                .iter()
                .position(|known| known == name)
                .ok_or_else(|| store.error(format!("uses the feature {name}, which this predalign lacks")))
        };
        let places = shape.features.iter().map(place).collect::<Result<Vec<_>>>()?;
        let leaves = store.array::<f32>(&format!("{}.leaves", task.name()))?;
        store.require(
            (1..=12).contains(&shape.depth) && leaves.len().is_multiple_of(1 << shape.depth),
            "has trees of a wrong depth",
        )?;
        let columns = store.sized::<u16>(&format!("{}.columns", task.name()), leaves.len())?;
        let thresholds = store.sized::<f32>(&format!("{}.thresholds", task.name()), leaves.len())?;
        let split = |(&column, &threshold): (&u16, &f32)| {
            Some((2 * *places.get(usize::from(column / 2))? as u32 + u32::from(column % 2), threshold))
        };
        let splits = columns
            .iter()
            .zip(thresholds.iter())
            .map(split)
            .collect::<Option<_>>()
            .ok_or_else(|| store.error("splits on a feature that it does not name"))?;
        Ok(Self { depth: shape.depth, bias: shape.bias, splits, leaves })
    }

    /// Several rows go down each tree together, since one row's steps must wait for each other.
    fn probabilities(&self, rows: &[f32], width: usize) -> Vec<f32> {
        const LANES: usize = 8;
        let (size, leaves) = (1 << self.depth, &*self.leaves);
        let mut found = Vec::with_capacity(rows.len() / width);
        let mut values = vec![[0.0; LANES]; 2 * width];
        for block in rows.chunks(LANES * width) {
            for (lane, row) in block.chunks(width).enumerate() {
                for (both, &value) in values.chunks_exact_mut(2).zip(row) {
                    (both[0][lane], both[1][lane]) =
                        if value.is_nan() { (f32::NEG_INFINITY, f32::INFINITY) } else { (value, value) };
                }
            }
            let mut sums = [self.bias; LANES];
            for (splits, leaves) in self.splits.chunks_exact(size).zip(leaves.chunks_exact(size)) {
                let mut nodes = [1; LANES];
                for _ in 0..self.depth {
                    for (lane, node) in nodes.iter_mut().enumerate() {
                        let (column, threshold) = splits[*node];
                        *node = 2 * *node + usize::from(values[column as usize][lane] > threshold);
                    }
                }
                sums.iter_mut().zip(nodes).for_each(|(sum, node)| *sum += leaves[node - size]);
            }
            found.extend(sums[..block.len() / width].iter().map(|&sum| sigmoid(sum)));
        }
        found
    }
}

/// Feature rows for one task, each with the pair that it describes.
pub(crate) struct Rows {
    pub task: Task,
    pub pairs: Vec<[usize; 2]>,
    pub values: Vec<f32>,
}

impl Rows {
    pub fn new(task: Task) -> Self {
        Self { task, pairs: Vec::new(), values: Vec::new() }
    }

    /// The row that `describe` appends for each pair.
    pub fn of(
        task: Task,
        pairs: Vec<[usize; 2]>,
        workers: Workers,
        describe: impl Fn([usize; 2], &mut Vec<f32>) + Sync,
    ) -> Self {
        let parts = workers.in_parts(pairs.len(), |part| {
            let mut values = Vec::new();
            pairs[part].iter().for_each(|&pair| describe(pair, &mut values));
            values
        });
        let values = parts.into_iter().reduce(|mut all, part| {
            all.extend(part);
            all
        });
        Self { task, pairs, values: values.unwrap_or_default() }
    }

    /// Starts a row.
    pub fn add(&mut self, pair: [usize; 2]) -> &mut Vec<f32> {
        self.pairs.push(pair);
        &mut self.values
    }

    pub fn width(&self) -> usize {
        self.values.len() / self.pairs.len().max(1)
    }
}

pub(crate) struct Forests(Vec<Forest>);

impl Forests {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open("linker.safetensors")?;
        let shapes: BTreeMap<String, Shape> = store.settings()?;
        let load = |task: Task| {
            Forest::load(
                &store,
                task,
                shapes.get(task.name()).ok_or_else(|| store.error(format!("has no trees for {}", task.name())))?,
            )
        };
        Task::ALL.into_iter().map(load).collect::<Result<_>>().map(Self)
    }

    /// Each row's pair, with its probability.
    pub fn score(&self, rows: &Rows) -> Vec<super::Edge> {
        self.score_on(rows, Workers::ONE)
    }

    pub fn score_on(&self, rows: &Rows, workers: Workers) -> Vec<super::Edge> {
        if rows.pairs.is_empty() {
            return Vec::new();
        }
        let (forest, width) = (&self.0[rows.task as usize], rows.width());
        let scores = workers.in_parts(rows.pairs.len(), |part| {
            forest.probabilities(&rows.values[part.start * width..part.end * width], width)
        });
        rows.pairs
            .iter()
            .zip(scores.into_iter().flatten())
            .map(|(&[a, b], score)| super::Edge { a, b, score })
            .collect()
    }
}
