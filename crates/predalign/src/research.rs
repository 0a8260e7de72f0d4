//! What `predalign-eval` needs from inside the stages, to tune and to train. Not part of the stable interface.

pub mod annotation;
pub mod claims;
pub mod figures;
pub mod judge;
pub mod mining;
pub mod reader;

use std::collections::BTreeSet;

use predalign_nn::Workers;

use crate::aligner::{self, Aligner, Job};
use crate::alignment::roles::Cast;
use crate::alignment::{Edge, FeatureRows, Task, implicit, learned, words};
use crate::error::{Error, Result};
use crate::papers::roth_frank::measures::{Measured, Parameters};
use crate::papers::roth_frank::{greedy, mincut};
pub use crate::realisations::{Factor, model_file, traits};
use crate::records::{Both, Method, Pair, Which, sides};

/// The raw measures of Roth and Frank (2012) for all pairs of two texts' predicates.
pub struct Measurements {
    /// Each predicate's first code point.
    offsets: Both<Vec<usize>>,
    pairs: Vec<(Both<usize>, [f32; 4])>,
}

impl Measurements {
    pub fn of(aligner: &Aligner, pairs: &[Pair]) -> Result<Vec<Self>> {
        aligner.for_each(pairs, |job| {
            let (Both { a, b }, mut pairs) =
                (job.texts().map(|text| Measured::new(text, aligner.resources())), Vec::new());
            a.all(&b, |a, b, raw| pairs.push((Both::new(a, b), raw)));
            let offsets = job.texts().map(|text| text.predicates().map(|frame| text.offset(frame.word)).collect());
            Self { offsets, pairs }
        })
    }

    pub fn raw(&self) -> impl Iterator<Item = [f32; 4]> {
        self.pairs.iter().map(|(_, raw)| *raw)
    }

    /// Drops the pairs that no weights can lift over the threshold, since none of their measures reaches it.
    pub fn prune(&mut self, parameters: &Parameters) {
        let least = parameters.threshold;
        self.pairs.retain(|(_, raw)| least <= 0.0 || parameters.normalised(*raw).iter().any(|&value| value >= least));
    }

    /// The offsets of the predicates that `greedy`, or else `mincut`, links.
    pub fn links(&self, method: Method, parameters: &Parameters) -> impl Iterator<Item = Both<usize>> {
        let edges = self.pairs.iter().map(|&(ends, raw)| Edge::between(ends, parameters.weight(raw)));
        let edges = edges.filter(|edge| edge.score >= parameters.threshold).collect();
        let links = if method == Method::Greedy { greedy::links(edges) } else { mincut::links(edges) };
        links.into_iter().map(|link| Both::each(|side| self.offsets[side][link[side]]))
    }
}

/// One of the two words that a feature row is about.
#[derive(Clone, Copy)]
pub struct Place {
    pub side: Which,
    /// The word's first code point.
    pub offset: usize,
    /// For an argument, that of its predicate. For a phrase, that of its last word. Else the same as `offset`.
    pub context: usize,
}

pub struct Row {
    pub places: [Place; 2],
    pub features: Vec<f32>,
}

/// The names of the linker's tasks, each with the names of its features.
pub fn linker_tasks() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    Task::ALL.into_iter().map(|task| (task.name(), aligner::feature_names(task)))
}

/// For each pair, its rows for one of the linker's tasks.
pub fn linker_rows(aligner: &Aligner, task: &str, pairs: &[Pair]) -> Result<Vec<Vec<Row>>> {
    let known = Task::ALL.into_iter().find(|known| known.name() == task);
    let task = known.ok_or_else(|| Error::Option(format!("no task is named {task}")))?;
    aligner.for_each(pairs, |job| rows_of(aligner, task, job))?.into_iter().collect()
}

fn rows_of(aligner: &Aligner, task: Task, job: &Job<'_>) -> Result<Vec<Row>> {
    let (texts, resources, mut found) = (job.texts(), aligner.resources(), Vec::new());
    let (lexicon, links) =
        (&resources.lexicon, || Vec::from_iter(aligner.alignment(job).links.iter().map(|it| it.edge)));
    let place = |side: Which, word: usize, context: usize| Place {
        side,
        offset: texts[side].offset(word),
        context: texts[side].offset(context),
    };
    let word = |side: Which, at: usize| place(side, at, at);
    let predicate = |side: Which, at: usize| word(side, texts[side].predicate(at).word);
    // `locate` is given which end of the row's pair is meant, and the index at that end.
    let mut add = |rows: FeatureRows, locate: &dyn Fn(Which, usize) -> Place| {
        for (pair, values) in rows.pairs.iter().zip(rows.values.chunks(rows.width().max(1))) {
            found.push(Row { places: Both::each(|end| locate(end, pair[end])).into(), features: values.into() });
        }
    };
    match task {
        Task::Within => sides().for_each(|side| {
            let profile = &job.prepared()[side].grouped(resources, Workers::ONE).profile;
            add(learned::within_rows(texts[side], profile, lexicon, Workers::ONE), &|_, at| predicate(side, at));
        }),
        Task::Pair => add(learned::stages(job.prepared(), resources, job.workers).first, &predicate),
        Task::Link => add(learned::stages(job.prepared(), resources, job.workers).second, &predicate),
        Task::Role => {
            let links = links();
            let cast = Cast::new(texts, &links, resources, job.workers);
            for link in &links {
                let frames = Both::each(|side| texts[side].predicate(link[side]));
                add(cast.rows(link, lexicon), &|side, at| {
                    place(side, frames[side].arguments[at].head, frames[side].word)
                });
            }
        }
        Task::Antecedent => {
            let links = links();
            let cast = Cast::new(texts, &links, resources, job.workers);
            for side in sides() {
                let stated = links.iter().flat_map(|link| texts[side].predicate(link[side]).participants());
                let heads = stated.map(|(_, argument)| argument.head);
                let heads = BTreeSet::from_iter(heads.filter(|&head| texts[side].words[head].pos.is_nominal()));
                let rows = implicit::antecedent_rows(&cast, side, &Vec::from_iter(heads), lexicon);
                add(rows, &|end, at| word(Both::new(side, side.other())[end], at));
            }
        }
        Task::Word => add(words::rows(texts, texts.map(|text| 0..text.words.len()).as_ref(), lexicon), &word),
        Task::Reread => {
            let near = learned::scores(job.prepared(), resources, job.workers);
            add(learned::reread_rows(texts, &near, reader::reader(aligner)?, job.workers, &|| Ok(()))?, &predicate);
        }
    }
    Ok(found)
}
