//! The models in memory. Aligners with one model folder share them.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use predalign_nn::Workers;

use super::features::feature_names;
use crate::alignment::{Forests, ImplicitModel, Resources, omissions, stating};
use crate::analysis::Analyzer;
use crate::annotation::Networks;
use crate::claims::Sorter;
use crate::error::Result;
use crate::figures::FigureModel;
use crate::fragments::PhraseModel;
use crate::lexicon::{Counts, Lexicon};
use crate::models::ModelFolder;
use crate::reader::{Memory, Reader};
use crate::realisations::OmissionModel;
use crate::verdicts::Judge;
use crate::versions::EditJudge;

pub(crate) struct Loaded {
    folder: ModelFolder,
    pub analyzer: Analyzer,
    pub networks: Networks,
    pub resources: Resources,
    pub judge: Judge,
    pub edits: EditJudge,
    pub figures: FigureModel,
    pub sorter: Sorter,
    pub phrases: PhraseModel,
    pub omissions: OmissionModel,
    reader: OnceLock<Reader>,
    /// Only training has one.
    pub memory: Option<Arc<dyn Memory>>,
}

impl Loaded {
    pub fn new(folder: Option<&Path>, workers: Workers) -> Result<Self> {
        let folder = ModelFolder::new(folder)?;
        Ok(Self {
            resources: Resources {
                lexicon: Lexicon::load(&folder)?,
                counts: Counts::load(&folder)?,
                forests: Forests::load(&folder, feature_names)?,
                implicit: ImplicitModel::load(&folder, [omissions::FEATURES, stating::FEATURES])?,
            },
            analyzer: Analyzer::load(&folder, workers)?,
            networks: Networks::load(&folder)?,
            judge: Judge::load(&folder)?,
            edits: EditJudge::load(&folder)?,
            figures: FigureModel::load(&folder)?,
            sorter: Sorter::load(&folder)?,
            phrases: PhraseModel::load(&folder)?,
            omissions: OmissionModel::load(&folder)?,
            reader: OnceLock::new(),
            memory: None,
            folder,
        })
    }

    /// It is loaded on first use, so that `fast` never touches its pages.
    pub fn reader(&self, workers: Workers) -> Result<&Reader> {
        if let Some(reader) = self.reader.get() {
            return Ok(reader);
        }
        let reader = Reader::load(&self.folder, workers)?.with_memory(self.memory.clone());
        Ok(self.reader.get_or_init(|| reader))
    }
}
