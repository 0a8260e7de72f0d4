//! What `predalign-eval` needs from inside the stages, to tune and to train. Not part of the stable interface.

pub mod annotation;
pub mod claims;
pub mod figures;
pub mod judge;
pub mod reader;

use std::collections::BTreeSet;

use predalign_nn::Workers;

use crate::aligner::{self, Aligner, Job};
use crate::alignment::roles::Cast;
use crate::alignment::{Edge, FeatureRows, Task, implicit, learned, omissions, words};
use crate::error::{Error, Result};
use crate::fragments::{Runs, aligned, relations};
use crate::papers::roth_frank::measures::{Measured, Parameters};
use crate::papers::roth_frank::{greedy, mincut};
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
    aligner.for_each(pairs, |job| rows_of(aligner, task, job))
}

fn rows_of(aligner: &Aligner, task: Task, job: &Job<'_>) -> Vec<Row> {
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
    }
    found
}

/// The names of the features of a pair of phrases, and of an implicit argument.
pub fn mining_tasks() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    [("phrases", relations::feature_names()), ("implicit", omissions::FEATURES.into())].into_iter()
}

/// One pair's rows for the models of phrases and of implicit arguments.
pub struct MiningRows {
    /// A phrase's place is its first code point and its end. The longer phrase comes first.
    pub phrases: Vec<Row>,
    /// The places are the antecedent's head with its predicate, and the stated argument's head with its own.
    pub implicit: Vec<Row>,
}

/// With `are_phrases`, each text is taken as one phrase. Else the rows are of the candidates that `aligned` finds.
pub fn mining_rows(aligner: &Aligner, pairs: &[Pair], are_phrases: bool) -> Result<Vec<MiningRows>> {
    aligner.for_each(pairs, |job| {
        let (texts, resources, links) = (job.texts(), aligner.resources(), aligner.alignment(job).links);
        let described = if are_phrases {
            Vec::from_iter(aligned::whole_row(texts, &links, resources))
        } else {
            aligned::candidate_rows(texts, &links, aligner.phrase_model(), resources)
        };
        let phrases = |(runs, relations::Row { first, features, .. }): (Runs, _)| {
            let place = |side: Which| {
                let chars = texts[side].extent(&runs[side]).chars;
                Place { side, offset: chars.start.0, context: chars.end.0 }
            };
            Row { places: [first, first.other()].map(place), features }
        };
        let links = Vec::from_iter(links.iter().map(|link| link.edge));
        let cast = Cast::new(texts, &links, resources, job.workers);
        let implicit = |implicit::Draft { link, gap, features, .. }| {
            let frames = Both::each(|side| texts[side].predicate(links[link][side]));
            let place = |side: Which, word: usize| Place {
                side,
                offset: texts[side].offset(word),
                context: texts[side].offset(frames[side].word),
            };
            let stated = place(gap.side.other(), frames[gap.side.other()].arguments[gap.argument].head);
            Some(Row { places: [place(gap.side, gap.antecedent?.head), stated], features })
        };
        let drafts = implicit::drafts(&cast, &links, &cast.role_pairs(&links), resources, job.workers);
        MiningRows {
            phrases: described.into_iter().map(phrases).collect(),
            implicit: drafts.into_iter().filter_map(implicit).collect(),
        }
    })
}
