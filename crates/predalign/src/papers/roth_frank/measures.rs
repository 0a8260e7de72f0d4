//! The four similarity measures of Roth and Frank (2012), section 4.2, and their weighted sum.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::alignment::{Edge, Resources};
use crate::analysis::{Key, Pos, key};
use crate::annotation::{Bag, Text};
use crate::error::{Error, Result};
use crate::lexicon::{Contexts, Senses, WordClass};
use crate::records::Measures;

/// The settings of `mincut` and `greedy`. As JSON, this is the file that `predalign tune` writes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parameters {
    /// The version of the file's format.
    pub format_version: u32,
    /// The weights of equation 2. Only their ratios matter: they are scaled to sum to 1.
    pub weights: Measures,
    /// Lighter edges are left out of the graph. 0 keeps every edge.
    pub threshold: f32,
    /// Each measure's mean over the pairs of predicates in a development set.
    pub means: Measures,
    /// Each measure's standard deviation there.
    pub deviations: Measures,
}

/// The paper's setting for texts, with the means and deviations of ecb-excerpts-train.
impl Default for Parameters {
    fn default() -> Self {
        Self {
            format_version: Self::FORMAT_VERSION,
            weights: [0.25; 4].into(),
            threshold: 2.5,
            means: [0.33, 0.103, 0.23, 0.0514].into(),
            deviations: [0.337, 0.3, 0.212, 0.0907].into(),
        }
    }
}

impl Parameters {
    const FORMAT_VERSION: u32 = 1;

    /// The names that [`Self::preset`] takes.
    pub const PRESETS: &[&str] = &["sentences", "texts", "tuned"];

    /// The paper's settings: for `sentences` (section 5.1.1), for `texts` (5.1.2), or as `tuned` (5.3.2).
    /// For sentences, the means and deviations are those of the MTC, Leagues and MSR pairs together.
    pub fn preset(name: &str) -> Result<Self> {
        match name {
            "sentences" => Ok(Self {
                threshold: 0.0,
                means: [0.411, 0.183, 0.299, 0.122].into(),
                deviations: [0.374, 0.383, 0.298, 0.152].into(),
                ..Self::default()
            }),
            "texts" => Ok(Self::default()),
            "tuned" => Ok(Self { weights: [0.09, 0.48, 0.24, 0.19].into(), ..Self::default() }),
            _ => Err(Error::Option(format!("{name:?} is not one of {}", Self::PRESETS.join(", ")))),
        }
    }

    /// Checks that the format is known and the numbers make sense.
    pub fn check(&self) -> Result<()> {
        let [weights, means, deviations] = [self.weights, self.means, self.deviations].map(<[f32; 4]>::from);
        let fault = if self.format_version > Self::FORMAT_VERSION {
            format!(
                "the parameters have format version {}, and this predalign reads up to {}",
                self.format_version,
                Self::FORMAT_VERSION
            )
        } else if !weights
            .iter()
            .chain(&means)
            .chain(&deviations)
            .chain([&self.threshold])
            .all(|value| value.is_finite())
        {
            "every parameter must be a finite number".into()
        } else if weights.iter().any(|&weight| weight < 0.0) || weights.iter().sum::<f32>() <= 0.0 {
            "no weight may be negative, and one must be above 0".into()
        } else if deviations.iter().any(|&deviation| deviation <= 0.0) {
            "every deviation must be above 0".into()
        } else {
            return Ok(());
        };
        Err(Error::Option(fault))
    }

    /// The measures, each moved to a mean and a standard deviation of 1.
    pub(crate) fn normalised(&self, raw: [f32; 4]) -> [f32; 4] {
        let [means, deviations] = [self.means, self.deviations].map(<[f32; 4]>::from);
        std::array::from_fn(|at| 1.0 + (raw[at] - means[at]) / deviations[at])
    }

    pub(crate) fn shares(&self) -> [f32; 4] {
        let weights = <[f32; 4]>::from(self.weights);
        weights.map(|weight| weight / weights.iter().sum::<f32>())
    }

    /// Equation 2. A cut needs weights that are not negative.
    pub(crate) fn weight(&self, raw: [f32; 4]) -> f32 {
        self.normalised(raw).iter().zip(self.shares()).map(|(value, share)| value * share).sum::<f32>().max(0.0)
    }
}

/// What the measures need of one text's predicates. Three of them depend only on the lemma.
pub(crate) struct Measured {
    lemmas: Vec<(Senses, Contexts)>,
    lemma_of: Vec<usize>,
    arguments: Vec<Bag>,
}

impl Measured {
    pub fn new(text: &Text, resources: &Resources) -> Self {
        let mut measured = Self { lemmas: Vec::new(), lemma_of: Vec::new(), arguments: Vec::new() };
        let mut known = FxHashMap::default();
        for frame in text.predicates() {
            let word = &text.words[frame.word];
            let class = word.pos.class().unwrap_or(WordClass::Verb);
            measured.lemma_of.push(*known.entry((word.lemma_key, class)).or_insert_with(|| {
                measured.lemmas.push((
                    resources.lexicon.senses(text.terms[frame.word].entry, class),
                    resources.counts.contexts(&word.lemma.to_lowercase()),
                ));
                measured.lemmas.len() - 1
            }));
            let words = frame
                .arguments
                .iter()
                .flat_map(|argument| argument.words.clone())
                .filter(|&at| text.words[at].pos != Pos::Punct);
            measured.arguments.push(words.map(|at| (key(text.form(at)), text.terms[at].idf)).collect());
        }
        measured
    }

    /// The raw measures of one pair.
    pub fn between(&self, a: usize, other: &Measured, b: usize) -> [f32; 4] {
        let (one, two) = (&self.lemmas[self.lemma_of[a]], &other.lemmas[other.lemma_of[b]]);
        let (ours, theirs) = (&self.arguments[a], &other.arguments[b]);
        [
            one.0.wordnet(&two.0),
            one.0.verbnet(&two.0),
            one.1.cosines(std::iter::once(&two.1))[0],
            overlap(ours.shared(theirs), ours, theirs),
        ]
    }

    /// Calls `visit` with the raw measures of every pair, lemma by lemma.
    pub fn all(&self, other: &Measured, mut visit: impl FnMut(usize, usize, [f32; 4])) {
        let mut holders = FxHashMap::<Key, Vec<usize>>::default();
        for (b, bag) in other.arguments.iter().enumerate() {
            bag.items().iter().for_each(|(word, _)| holders.entry(*word).or_default().push(b));
        }
        let mut order: Vec<usize> = (0..self.lemma_of.len()).collect();
        order.sort_by_key(|&a| self.lemma_of[a]);
        let mut shared = vec![0.0; other.lemma_of.len()];
        for predicates in order.chunk_by(|&x, &y| self.lemma_of[x] == self.lemma_of[y]) {
            let (senses, contexts) = &self.lemmas[self.lemma_of[predicates[0]]];
            let cosines = contexts.cosines(other.lemmas.iter().map(|lemma| &lemma.1));
            let lexical: Vec<_> =
                other.lemmas.iter().map(|lemma| (senses.wordnet(&lemma.0), senses.verbnet(&lemma.0))).collect();
            for &a in predicates {
                shared.fill(0.0);
                for (word, idf) in self.arguments[a].items() {
                    holders.get(word).into_iter().flatten().for_each(|&b| shared[b] += idf);
                }
                for (b, &lemma) in other.lemma_of.iter().enumerate() {
                    visit(
                        a,
                        b,
                        [
                            lexical[lemma].0,
                            lexical[lemma].1,
                            cosines[lemma],
                            overlap(shared[b], &self.arguments[a], &other.arguments[b]),
                        ],
                    );
                }
            }
        }
    }
}

/// Equation 7, which tops out at 0.5.
fn overlap(shared: f32, a: &Bag, b: &Bag) -> f32 {
    if shared > 0.0 { shared / (a.total() + b.total()) } else { 0.0 }
}

/// The bipartite graph of section 4.1, less the edges below the threshold.
pub(crate) fn edges(a: &Text, b: &Text, parameters: &Parameters, threshold: f32, resources: &Resources) -> Vec<Edge> {
    let mut edges = Vec::new();
    Measured::new(a, resources).all(&Measured::new(b, resources), |a, b, raw| {
        let score = parameters.weight(raw);
        if score >= threshold {
            edges.push(Edge { a, b, score });
        }
    });
    edges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_measure_at_its_mean_weighs_one_and_a_deviation_adds_its_share() {
        let parameters = Parameters {
            weights: [1.0, 1.0, 2.0, 0.0].into(),
            means: [0.5; 4].into(),
            deviations: [0.25; 4].into(),
            ..Parameters::default()
        };
        assert_eq!([parameters.weight([0.5; 4]), parameters.weight([0.5, 0.5, 0.75, 1.0])], [1.0, 1.5]);
    }

    #[test]
    fn argument_overlap_follows_equation_7() {
        let bag = |items: &[(Key, f32)]| items.iter().copied().collect::<Bag>();
        let (a, b) = (bag(&[(1, 3.0), (2, 1.0)]), bag(&[(1, 3.0), (3, 5.0)]));
        assert_eq!([overlap(a.shared(&b), &a, &b), overlap(a.shared(&a), &a, &a)], [0.25, 0.5]);
    }
}
