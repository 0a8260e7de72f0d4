//! A logistic regression over numbered traits.

use predalign_nn::kernels::sigmoid;

const PASSES: usize = 5;
const RATE: f32 = 0.15;
/// A trait starts as if it had been seen a little, and is pulled back each time, so that a rare word weighs little.
const FIRST_SQUARES: f32 = 1.0;
const PULL: f32 = 0.02;

/// Traits that count for an answer of yes, traits that count against it, and the answer.
#[derive(Clone, Copy)]
pub(super) struct Example<'a> {
    pub plus: &'a [u32],
    pub minus: &'a [u32],
    pub is_yes: bool,
}

impl Example<'_> {
    pub fn log_odds(&self, weights: &[f32]) -> f32 {
        let sum = |traits: &[u32]| traits.iter().map(|&at| weights[at as usize]).sum::<f32>();
        sum(self.plus) - sum(self.minus)
    }
}

/// By AdaGrad (Duchi et al. 2011), in a seeded order. A trait that is not given keeps a weight of 0.
pub(super) fn fit(mut examples: Vec<Example<'_>>, is_given: &[bool]) -> Vec<f32> {
    let (mut weights, mut squares) = (vec![0.0; is_given.len()], vec![FIRST_SQUARES; is_given.len()]);
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..PASSES {
        random.shuffle(&mut examples);
        for example in &examples {
            let error = sigmoid(example.log_odds(&weights)) - f32::from(example.is_yes);
            for (own, other, sign) in [(example.plus, example.minus, 1.0), (example.minus, example.plus, -1.0)] {
                for at in own.iter().filter(|it| !other.contains(it)).map(|&at| at as usize).filter(|&at| is_given[at])
                {
                    let slope = sign * error + PULL * weights[at] / squares[at];
                    squares[at] += slope * slope;
                    weights[at] -= RATE * slope / squares[at].sqrt();
                }
            }
        }
    }
    weights
}
