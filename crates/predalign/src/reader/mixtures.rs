//! How the reader's opinion is mixed with that of the trees: by logistic regressions, fitted with its heads.

use predalign_nn::Store;
use predalign_nn::kernels::sigmoid;

use crate::error::Result;

pub(crate) struct Mixture<const N: usize> {
    weights: [f32; N],
    bias: f32,
}

impl<const N: usize> Mixture<N> {
    fn load(store: &Store, name: &str) -> Result<Self> {
        let values = store.sized::<f32>(&format!("mixtures.{name}"), N + 1)?;
        Ok(Self { weights: std::array::from_fn(|at| values[at]), bias: values[N] })
    }

    pub fn log_odds(&self, terms: [f32; N]) -> f32 {
        self.bias + self.weights.iter().zip(terms).map(|(weight, term)| weight * term).sum::<f32>()
    }

    pub fn probability(&self, terms: [f32; N]) -> f32 {
        sigmoid(self.log_odds(terms))
    }
}

/// The code that uses a mixture says what its terms are.
pub(crate) struct Mixtures {
    /// That a word is not borne out.
    pub word: Mixture<4>,
    /// That a candidate is where a passage and its evidence differ.
    pub candidate: Mixture<3>,
    /// How far to move the log odds that two phrases are paraphrases.
    pub phrase: Mixture<1>,
}

impl Mixtures {
    pub(super) fn load(store: &Store) -> Result<Self> {
        Ok(Self {
            word: Mixture::load(store, "word")?,
            candidate: Mixture::load(store, "contrast")?,
            phrase: Mixture::load(store, "phrase")?,
        })
    }
}
