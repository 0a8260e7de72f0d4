//! What the user can choose.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::models::ModelFolder;
use crate::papers::roth_frank::measures::Parameters;
use crate::records::{ComparedAs, Effort, FragmentMethod, Method};

/// The settings of an [`Aligner`](crate::Aligner). Make them with [`Options::builder`], or start from the default and
/// set the fields that matter.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How predicates are aligned.
    pub method: Method,
    /// How much work goes into the verdicts. By default `diff` and `check` are careful, and all else is fast.
    pub effort: Option<Effort>,
    /// Whether `diff` compares two texts as versions or as reports. By default it goes by how much they have in common.
    pub compared_as: Option<ComparedAs>,
    /// The least edge weight for `mincut` and `greedy`, cosine for `nearest`, or probability for `learned`.
    pub threshold: Option<f32>,
    /// Links with a lower score are left out. Conflicts are found all the same.
    pub min_score: Option<f32>,
    /// Keep only the best link of each event.
    pub one_to_one: bool,
    /// Give each link's four measures, and each step of `parole`.
    pub explain: bool,
    /// The weights, threshold and normalisation of `mincut` and `greedy`.
    pub parameters: Parameters,
    /// How fragments are extracted.
    pub fragment_method: FragmentMethod,
    /// Fragments with a lower score are left out.
    pub min_fragment_score: Option<f32>,
    /// Let `aligned` give pairs whose words are the same.
    pub keep_identical: bool,
    /// Give fragments their patterns, such as "X bought Y".
    pub patterns: bool,
    /// Give sure links their realisations.
    pub realisations: bool,
    /// Regular expressions for more sentences that are boilerplate, matched in any letter case.
    pub boilerplate: Vec<String>,
    /// How many threads to use; 0 for one a core.
    pub threads: usize,
    /// A folder of model files, which take the place of the built-in ones with the same names.
    pub model: Option<PathBuf>,
    /// How many words of analysed text to keep for later calls, at about 0.7 kB a word.
    pub cache_words: usize,
}

impl Options {
    /// A string that changes when the model files do.
    pub fn model_fingerprint(&self) -> Result<String> {
        ModelFolder::new(self.model.as_deref())?.fingerprint()
    }

    pub(super) fn check(&self) -> Result<()> {
        for (name, value) in [
            ("the threshold", self.threshold),
            ("the least score", self.min_score),
            ("the least score", self.min_fragment_score),
        ] {
            if value.is_some_and(|value| !value.is_finite() || value < 0.0) {
                return Err(Error::Option(format!("{name} must be a number of 0 or more")));
            }
        }
        if self.method == Method::Learned && self.min_score.or(self.threshold).is_some_and(|value| value > 1.0) {
            return Err(Error::Option("the scores of the method learned are probabilities, so none is above 1".into()));
        }
        if self.compared_as == Some(ComparedAs::Claims) {
            return Err(Error::Option("diff compares texts as versions or as reports; for claims, use check".into()));
        }
        self.parameters.check()
    }
}
