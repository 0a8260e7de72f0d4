//! What the sorter of claims sees of some answers, for training.

use serde::Serialize;

use crate::aligner::Aligner;
use crate::claims::{Page, portrait, stretches};
use crate::error::Result;
use crate::records::Document;

/// A stretch of an answer.
#[derive(Serialize)]
pub struct Stretch {
    start: usize,
    end: usize,
    traits: Vec<String>,
    meaning: Vec<f32>,
}

/// The stretches of each answer.
pub fn stretches_of(aligner: &Aligner, answers: &[Document]) -> Result<Vec<Vec<Stretch>>> {
    let pages = Vec::from_iter(answers.iter().map(|answer| Page::new(answer, &Document::default())));
    let mut all = Vec::new();
    for text in aligner.analyse_pages(&pages)? {
        let stretch = |words| {
            let (chars, seen) = (text.extent(&words).chars, portrait(&text, &words));
            let traits = seen.traits.into_iter().map(Into::into).collect();
            Stretch { start: chars.start.0, end: chars.end.0, traits, meaning: seen.meaning }
        };
        all.push(text.sentences.iter().flat_map(|words| stretches(&text, words)).map(stretch).collect());
    }
    Ok(all)
}
