//! Options by builder methods. The command and the Python package both make theirs here.

use std::path::PathBuf;

use super::options::Options;
use crate::error::{Error, Result};
use crate::papers::roth_frank::measures::Parameters;
use crate::records::{ComparedAs, Effort, FragmentMethod, Method};

/// Makes [`Options`] as the command makes them from its flags.
///
/// Unlike filling the fields by hand, it refuses settings that the chosen method would ignore, and a threshold of 0
/// chooses the paper's preset for sentences. A method that takes an optional value takes a plain one too.
///
/// ```
/// use predalign::{Method, Options, Parameters};
///
/// let options = Options::builder().method(Method::Mincut).threshold(0.0).threads(2).build()?;
/// assert_eq!(options.parameters, Parameters::preset("sentences")?);
/// # Ok::<(), predalign::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OptionsBuilder {
    options: Options,
    preset: Option<String>,
    parameters: Option<Parameters>,
    weights: Option<[f32; 4]>,
}

impl Options {
    /// A builder that starts from the defaults.
    pub fn builder() -> OptionsBuilder {
        OptionsBuilder::default()
    }
}

impl OptionsBuilder {
    /// How predicates are aligned.
    pub fn method(mut self, method: Method) -> Self {
        self.options.method = method;
        self
    }

    /// How much work goes into the verdicts. With none, `diff` and `check` are careful, and all else is fast.
    pub fn effort(mut self, effort: impl Into<Option<Effort>>) -> Self {
        self.options.effort = effort.into();
        self
    }

    /// Whether `diff` compares two texts as versions or as reports. With neither, it goes by how much they have in common.
    pub fn compared_as(mut self, job: impl Into<Option<ComparedAs>>) -> Self {
        self.options.compared_as = job.into();
        self
    }

    /// The least edge weight for `mincut` and `greedy`, cosine for `nearest`, or probability for `learned`.
    pub fn threshold(mut self, threshold: impl Into<Option<f32>>) -> Self {
        self.options.threshold = threshold.into();
        self
    }

    /// Leaves out links with a lower score.
    pub fn min_score(mut self, score: impl Into<Option<f32>>) -> Self {
        self.options.min_score = score.into();
        self
    }

    /// Keeps only the best link of each event.
    pub fn one_to_one(mut self, is_on: bool) -> Self {
        self.options.one_to_one = is_on;
        self
    }

    /// Gives each link's four measures, and each step of `parole`.
    pub fn explain(mut self, is_on: bool) -> Self {
        self.options.explain = is_on;
        self
    }

    /// One of the paper's settings for `mincut` and `greedy`, by a name in [`Parameters::PRESETS`].
    pub fn preset<'a>(mut self, name: impl Into<Option<&'a str>>) -> Self {
        self.preset = name.into().map(Into::into);
        self
    }

    /// Your own settings for `mincut` and `greedy`, in place of a preset.
    pub fn parameters(mut self, parameters: impl Into<Option<Parameters>>) -> Self {
        self.parameters = parameters.into();
        self
    }

    /// The weights of the WordNet, VerbNet, distributional and argument measures, over those of a preset or parameters.
    pub fn weights(mut self, weights: impl Into<Option<[f32; 4]>>) -> Self {
        self.weights = weights.into();
        self
    }

    /// How fragments are extracted.
    pub fn fragment_method(mut self, method: FragmentMethod) -> Self {
        self.options.fragment_method = method;
        self
    }

    /// Leaves out fragments with a lower score.
    pub fn min_fragment_score(mut self, score: impl Into<Option<f32>>) -> Self {
        self.options.min_fragment_score = score.into();
        self
    }

    /// Lets `aligned` give pairs whose words are the same.
    pub fn keep_identical(mut self, is_on: bool) -> Self {
        self.options.keep_identical = is_on;
        self
    }

    /// Gives fragments their patterns, such as "X bought Y".
    pub fn patterns(mut self, is_on: bool) -> Self {
        self.options.patterns = is_on;
        self
    }

    /// Gives sure links their realisations: how each text gives each participant that both know.
    pub fn realisations(mut self, is_on: bool) -> Self {
        self.options.realisations = is_on;
        self
    }

    /// Adds regular expressions for sentences that are boilerplate, matched in any letter case.
    pub fn boilerplate(mut self, expressions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.boilerplate.extend(expressions.into_iter().map(Into::into));
        self
    }

    /// How many threads to use; 0 for one a core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// A folder of model files, which take the place of the built-in ones with the same names.
    pub fn model(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.model = Some(folder.into());
        self
    }

    /// How many words of analysed text to keep for later calls.
    pub fn cache_words(mut self, words: usize) -> Self {
        self.options.cache_words = words;
        self
    }

    /// The options, or an [`Error::Option`] that says which of them make no sense.
    pub fn build(self) -> Result<Options> {
        let Self { mut options, preset, parameters, weights } = self;
        // An explanation gives the weighted measures under any method.
        let reads_weights = matches!(options.method, Method::Mincut | Method::Greedy) || options.explain;
        if !reads_weights && (preset.is_some() || parameters.is_some() || weights.is_some()) {
            return Err(Error::Option(
                "a preset, parameters and weights are settings of the methods mincut and greedy; choose one of those"
                    .into(),
            ));
        }
        options.parameters = match (preset, parameters) {
            (Some(_), Some(_)) => return Err(Error::Option("give a preset or parameters, not both".into())),
            (Some(name), None) => Parameters::preset(&name)?,
            (None, Some(parameters)) => parameters,
            // Roth and Frank (2012) keep every edge only for sentence pairs, whose measures have other means.
            (None, None) if options.threshold == Some(0.0) => Parameters::preset("sentences")?,
            (None, None) => Parameters::default(),
        };
        options.parameters.weights = weights.map_or(options.parameters.weights, Into::into);
        options.check().map(|()| options)
    }
}
