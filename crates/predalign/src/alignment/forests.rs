//! The linker's forests: one for each decision that is learned.

use predalign_nn::{Forest, Workers};

use super::edges::Edge;
use crate::error::Result;
use crate::models::{File, ModelFolder};
use crate::records::Both;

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
    /// Whether two predicates tell one event, given the reader's opinion too.
    Reread,
}

impl Task {
    pub const ALL: [Self; 7] =
        [Self::Within, Self::Pair, Self::Link, Self::Role, Self::Antecedent, Self::Word, Self::Reread];

    pub fn name(self) -> &'static str {
        ["within", "pair", "link", "role", "antecedent", "word", "reread"][self as usize]
    }
}

/// Feature rows for one task, each with the pair that it describes.
pub(crate) struct FeatureRows {
    pub task: Task,
    pub pairs: Vec<Both<usize>>,
    pub values: Vec<f32>,
}

impl FeatureRows {
    pub fn new(task: Task) -> Self {
        Self { task, pairs: Vec::new(), values: Vec::new() }
    }

    /// The row that `describe` appends for each pair.
    pub fn of(
        task: Task,
        pairs: Vec<Both<usize>>,
        workers: Workers,
        describe: impl Fn(Both<usize>, &mut Vec<f32>) + Sync,
    ) -> Self {
        let parts = workers.in_parts(pairs.len(), |part| {
            // The first part has room for the others too. Growing would hold the rows of a long text twice.
            let (mut values, rows) = (Vec::new(), if part.start == 0 { pairs.len() } else { part.len() });
            for (at, &pair) in pairs[part].iter().enumerate() {
                predalign_nn::stop_point();
                describe(pair, &mut values);
                if at == 0 {
                    values.reserve_exact(values.len() * (rows - 1));
                }
            }
            values
        });
        let values = parts.into_iter().reduce(|mut all, part| {
            all.extend(part);
            all
        });
        Self { task, pairs, values: values.unwrap_or_default() }
    }

    /// Starts a row.
    pub fn add(&mut self, pair: Both<usize>) -> &mut Vec<f32> {
        self.pairs.push(pair);
        &mut self.values
    }

    pub fn width(&self) -> usize {
        self.values.len() / self.pairs.len().max(1)
    }
}

pub(crate) struct Forests(Vec<Forest>);

impl Forests {
    /// `features` names the columns of a task's rows.
    pub fn load(folder: &ModelFolder, features: fn(Task) -> Vec<&'static str>) -> Result<Self> {
        let (store, newer) = (folder.open(File::Linker)?, folder.open_having(File::Linker, "reread.leaves")?);
        let store_of = |task: Task| if task == Task::Reread { &newer } else { &store };
        let load = |task: Task| Ok(Forest::load(store_of(task), task.name(), &features(task))?);
        Task::ALL.into_iter().map(load).collect::<Result<_>>().map(Self)
    }

    /// Each row's pair, with its probability.
    pub fn score(&self, rows: &FeatureRows) -> Vec<Edge> {
        self.score_on(rows, Workers::ONE)
    }

    pub fn score_on(&self, rows: &FeatureRows, workers: Workers) -> Vec<Edge> {
        if rows.pairs.is_empty() {
            return Vec::new();
        }
        let (forest, width) = (&self.0[rows.task as usize], rows.width());
        let scores = workers.in_parts(rows.pairs.len(), |part| {
            forest.probabilities(&rows.values[part.start * width..part.end * width])
        });
        rows.pairs
            .iter()
            .zip(scores.into_iter().flatten())
            .map(|(&Both { a, b }, score)| Edge { a, b, score })
            .collect()
    }
}
