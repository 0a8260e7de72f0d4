//! The feature rows that the training recipe fits its trees to. Not part of the stable interface.

use crate::aligner::Job;
use crate::alignment::forest::{Rows, Task};
use crate::alignment::slots::Slots;
use crate::alignment::{arguments, learned, words};
use crate::discourse::Text;
use crate::{Aligner, Error, Pair, Result, fragments};

/// The columns before the features: two offsets that the row is about, the text of the first, the text of the second,
/// and for a role pair the offsets of the two predicates, or for two phrases those of their last words.
pub const PLACE_COLUMNS: usize = 6;

fn task(name: &str) -> Result<Task> {
    Task::ALL
        .into_iter()
        .find(|task| task.name() == name)
        .ok_or_else(|| Error::Option(format!("no task is named {name}")))
}

/// The names of a task's features.
pub fn feature_names(name: &str) -> Result<Vec<&'static str>> {
    task(name).map(Task::features)
}

/// For each pair, its rows for a task, end to end.
pub fn rows(aligner: &Aligner, name: &str, pairs: &[Pair]) -> Result<Vec<Vec<f32>>> {
    let task = task(name)?;
    aligner.for_each(pairs, |job| rows_of(aligner, task, job))
}

fn rows_of(aligner: &Aligner, task: Task, job: &Job<'_>) -> Vec<f32> {
    let (texts, resources, mut table) = (job.texts(), &aligner.resources, Vec::new());
    let offset = |side: usize, word: usize| texts[side].words[word].extent.chars.start.0 as f32;
    let mut write =
        |rows: Rows, sides: [usize; 2], word: &dyn Fn(&Text, usize, usize) -> usize, predicates: [f32; 2]| {
            for (pair, values) in rows.pairs.iter().zip(rows.values.chunks(rows.width().max(1))) {
                table.extend([0, 1].map(|end| offset(sides[end], word(texts[sides[end]], end, pair[end]))));
                table.extend(sides.map(|side| side as f32).iter().chain(&predicates).chain(values));
            }
        };
    let (predicate, itself) = (|text: &Text, _, at: usize| text.predicate(at).word, |_: &Text, _, at: usize| at);
    match task {
        Task::Within => (0..2)
            .for_each(|side| write(learned::within_rows(&job.texts[side], resources), [side; 2], &predicate, [0.0; 2])),
        Task::Pair | Task::Link => {
            let [first, second] = learned::rows(&job.texts[0], &job.texts[1], resources, job.workers);
            write(if task == Task::Pair { first } else { second }, [0, 1], &predicate, [0.0; 2]);
        }
        Task::Role => {
            let links = aligner.alignment(job).links;
            let slots = Slots::new(texts, &links, &resources.lexicon);
            for link in links {
                let frames = [texts[0].predicate(link.a), texts[1].predicate(link.b)];
                let head = |_: &Text, end: usize, at: usize| frames[end].arguments[at].head;
                write(
                    arguments::role_rows(texts, &link, &slots, &resources.lexicon),
                    [0, 1],
                    &head,
                    [0, 1].map(|side| offset(side, frames[side].word)),
                );
            }
        }
        Task::Antecedent => {
            let links = aligner.alignment(job).links;
            let cast = arguments::Cast::new(texts, &links, resources, job.workers);
            for side in 0..2 {
                let stated = links
                    .iter()
                    .flat_map(|link| &texts[side].predicate([link.a, link.b][side]).arguments)
                    .filter(|argument| argument.is_participant());
                let heads: std::collections::BTreeSet<usize> = stated
                    .map(|argument| argument.head)
                    .filter(|&head| texts[side].words[head].pos.is_nominal())
                    .collect();
                write(
                    arguments::antecedent_rows(texts, side, &Vec::from_iter(heads), &cast, &resources.lexicon),
                    [side, 1 - side],
                    &itself,
                    [0.0; 2],
                );
            }
        }
        Task::Phrase => {
            let (runs, rows) = fragments::phrase_rows(texts, &aligner.alignment(job).links, resources);
            for ([a, b], values) in runs.iter().zip(rows.values.chunks(rows.width().max(1))) {
                table.extend([
                    offset(0, a.start),
                    offset(1, b.start),
                    0.0,
                    1.0,
                    offset(0, a.end - 1),
                    offset(1, b.end - 1),
                ]);
                table.extend(values);
            }
        }
        Task::Word => write(
            words::rows(texts, [&(0..texts[0].words.len()), &(0..texts[1].words.len())], &resources.lexicon),
            [0, 1],
            &itself,
            [0.0; 2],
        ),
    }
    table
}
