//! The rows of the linker's tasks.

use std::collections::BTreeSet;

use predalign_nn::Workers;

use super::{Place, Row, reader};
use crate::aligner::{self, Aligner, Job};
use crate::alignment::roles::Cast;
use crate::alignment::{FeatureRows, Task, implicit, learned, words};
use crate::error::{Error, Result};
use crate::records::{Both, Pair, Which, sides};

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
