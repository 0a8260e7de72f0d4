//! The reader by itself, and the rows for its head for links.

use std::path::Path;
use std::sync::Arc;

use predalign_nn::Workers;

use super::{Place, Row};
use crate::aligner::{Aligner, Job};
use crate::alignment::learned;
use crate::error::{Error, Result};
pub use crate::reader::{Memory, Trace};
use crate::reader::{Reader, Scratch};
use crate::records::{Effort, Pair, Which};

pub(super) fn reader(aligner: &Aligner) -> Result<&Reader> {
    aligner.reader(Effort::Careful)?.ok_or_else(|| Error::Option("the effort must be careful".into()))
}

/// An aligner with the models of a folder and a memory for its reader. It shares the first one's analyses.
pub fn remembering(aligner: &Aligner, folder: &Path, memory: Arc<dyn Memory>) -> Result<Aligner> {
    aligner.reloaded(folder, memory)
}

/// The probabilities of entailment and of contradiction, for each premise and hypothesis.
pub fn infer(aligner: &Aligner, inputs: &[[String; 2]]) -> Result<Vec<[f32; 2]>> {
    let inputs = Vec::from_iter(inputs.iter().map(|texts| texts.each_ref().map(String::as_str)));
    let found = reader(aligner)?.infer(&inputs, Workers::new(aligner.options().threads))?;
    Ok(found.iter().map(|inference| [inference.entailment, inference.contradiction]).collect())
}

fn place(job: &Job<'_>, side: Which, predicate: usize) -> Place {
    let text = job.texts()[side];
    let offset = text.offset(text.predicate(predicate).word);
    Place { side, offset, context: offset }
}

/// For each pair of sentences, a row for each predicate of either: the state that the head for links goes by.
pub fn link_states(aligner: &Aligner, pairs: &[Pair]) -> Result<Vec<Vec<Row>>> {
    let reader = reader(aligner)?;
    aligner.for_each(pairs, |job| {
        let sentences = job.texts().map(|text| learned::Sentence::new(text, &(0..text.words.len()), reader));
        let (pieces, mut found) = (sentences.as_ref().map(|sentence| &sentence.pieces[..]), Vec::new());
        if pieces.a.len() + pieces.b.len() > reader.room {
            return found;
        }
        let states = reader.link_states(pieces, &mut Scratch::default());
        for side in [Which::A, Which::B] {
            for &(predicate, piece) in &sentences[side].predicates {
                let state = &states[side][piece * reader.width()..][..reader.width()];
                found.push(Row { places: [place(job, side, predicate); 2], features: state.into() });
            }
        }
        found
    })
}
