//! What the annotation's networks see of some texts, as files of arrays for the training recipe.

use std::path::Path;

use predalign_nn::StoreWriter;

use crate::aligner::Aligner;
use crate::analysis::Analysis;
use crate::annotation::{self, Page, Portraits, Ranker};
use crate::error::Result;
use crate::models::ModelFolder;

/// A vector's values are written as bytes of this many steps to 1, and so are features.
const VECTOR_STEPS: f32 = 250.0;
const FEATURE_STEPS: f32 = 125.0;

/// Texts that are analysed once, and can be asked about many times.
pub struct Texts<'a> {
    aligner: &'a Aligner,
    analyses: Vec<Analysis>,
}

/// Portraits, each with its place: its text's number, and then some code points.
#[derive(Default)]
struct Table {
    places: Vec<u32>,
    vectors: Vec<i8>,
    traits: Vec<String>,
}

fn bytes(values: &[f32], steps: f32) -> impl Iterator<Item = i8> {
    values.iter().map(move |value| (value * steps + 0.5f32.copysign(*value)) as i8)
}

impl Table {
    fn add(&mut self, portraits: &Portraits) {
        self.vectors.extend(bytes(&portraits.vectors, VECTOR_STEPS));
        self.traits.extend(portraits.traits.iter().map(|traits| traits.join("\t")));
    }

    fn finish(self, mut file: StoreWriter) -> Result<Vec<u8>> {
        file.array("places", &self.places);
        file.array("vectors", &self.vectors);
        file.array("traits", self.traits.join("\n").as_bytes());
        let settings = serde_json::json!({
            "vector_steps": VECTOR_STEPS, "feature_steps": FEATURE_STEPS, "features": annotation::FEATURES,
        });
        Ok(file.finish("rows", settings)?)
    }
}

impl<'a> Texts<'a> {
    pub fn new(aligner: &'a Aligner, texts: &[&str]) -> Result<Self> {
        Ok(Self { aligner, analyses: aligner.analyse(texts)? })
    }

    fn each(&self, mut visit: impl FnMut(usize, Page<'_>)) {
        let resources = self.aligner.resources();
        for (number, text) in self.analyses.iter().enumerate() {
            let (terms, _) = annotation::terms(text, &resources.lexicon, &resources.counts);
            visit(number, Page { text, terms: &terms, lexicon: &resources.lexicon });
        }
    }

    /// A portrait of each of the analyser's predicates. Its place has the start and the end of its word.
    pub fn predicates(&self) -> Result<Vec<u8>> {
        let mut table = Table::default();
        self.each(|number, page| {
            let mut portraits = Portraits::default();
            for frame in &page.text.frames {
                let (word, chars) = (&page.text.words[frame.word], &page.text.words[frame.word].extent.chars);
                annotation::portray(page, frame, &mut portraits);
                let lemma = compact_str::format_compact!("lemma={}", word.lemma.to_lowercase());
                portraits.traits.last_mut().into_iter().for_each(|traits| traits.push(lemma.clone()));
                table.places.extend([number, chars.start.0, chars.end.0].map(|value| value as u32));
            }
            table.add(&portraits);
        });
        table.finish(StoreWriter::default())
    }

    /// A portrait of each mention, and its candidates when the ranker in a folder has resolved those before it.
    ///
    /// A place has the start of the mention's word and of that word's governor, the start and the end of its phrase,
    /// its chain, and its number of candidates. A candidate is two mentions, by their numbers in the text.
    pub fn mentions(&self, folder: &Path) -> Result<Vec<u8>> {
        let ranker = Ranker::load(&ModelFolder::new(Some(folder))?)?;
        let (mut table, mut candidates, mut features) = (Table::default(), Vec::new(), Vec::new());
        self.each(|number, page| {
            let (text, trace) = (page.text, annotation::trace(page, &ranker));
            for ((place, &chain), own) in trace.places.iter().zip(&trace.chains).zip(&trace.candidates) {
                let (governor, chars) = (text.words[place.head].head, text.extent(&place.words).chars);
                let governor = governor.map_or(text.text.len(), |governor| text.offset(governor));
                let place = [number, text.offset(place.head), governor, chars.start.0, chars.end.0];
                table.places.extend(place.into_iter().chain([chain as usize, own.len()]).map(|value| value as u32));
                candidates.extend(own.iter().flat_map(|it| [it.nearest as u32, it.fullest as u32]));
            }
            features.extend(bytes(&trace.features, FEATURE_STEPS));
            table.add(&trace.portraits);
        });
        let mut file = StoreWriter::default();
        file.array("candidates", &candidates);
        file.array("features", &features);
        table.finish(file)
    }
}
