//! The normalisation of section 4.2 of Roth and Frank (2012), and the searches of sections 5.1.2 and 5.3.2.

use predalign::research::Measurements;
use predalign::{Aligner, Error, Pair, Parameters, Result};
use predalign_nn::Workers;

use crate::gold::Gold;
use crate::scores::{Figures, Tally};

/// The paper tries weights from this up to 5 times the fixed one, and these thresholds.
const LEAST_WEIGHT: f32 = 0.25;
const THRESHOLDS: [f32; 11] = [1.5, 1.75, 2.0, 2.25, 2.5, 2.75, 3.0, 3.25, 3.5, 3.75, 4.0];

pub struct Tuning {
    pub parameters: Parameters,
    /// With equal weights.
    pub thresholds: Vec<(f32, Figures)>,
    pub best: Figures,
}

fn normalisation(measured: &[Measurements]) -> Result<Parameters> {
    let all = || measured.iter().flat_map(Measurements::raw);
    let mean = |value: &dyn Fn([f32; 4]) -> f64| all().map(value).sum::<f64>() / all().count() as f64;
    let means = [0, 1, 2, 3].map(|at| mean(&|raw| raw[at].into()));
    let deviations = [0, 1, 2, 3].map(|at| mean(&|raw| (f64::from(raw[at]) - means[at]).powi(2)).sqrt() as f32);
    if !deviations.iter().all(|&deviation| deviation > 0.0) {
        return Err(Error::Input(
            "the development set is too small: a measure has one value for all its pairs of predicates".into(),
        ));
    }
    let mut parameters = Parameters::default();
    (parameters.means, parameters.deviations) = (means.map(|mean| mean as f32).into(), deviations.into());
    Ok(parameters)
}

fn changed(parameters: &Parameters, change: impl FnOnce(&mut Parameters)) -> Parameters {
    let mut changed = parameters.clone();
    change(&mut changed);
    changed
}

/// Tunes the aligner's method, `mincut` or `greedy`. `step` is the spacing of the weights; none keeps them equal.
/// A `threshold` that is given is not searched for. `progress` hears the share of the search that is done.
pub fn tune(
    aligner: &Aligner,
    golds: &[Gold],
    pairs: &[Pair],
    step: Option<f32>,
    threshold: Option<f32>,
    mut progress: impl FnMut(f64),
) -> Result<Tuning> {
    let (mut measured, workers) = (Measurements::of(aligner, pairs)?, Workers::new(aligner.threads()));
    let base = normalisation(&measured)?;
    let tally = |measured: &[Measurements], parameters: &Parameters| -> Tally {
        let of_pair = |(pair, gold): (&Measurements, &Gold)| {
            gold.tally_offsets(pair.links(aligner.options().method, parameters).map(Into::into))
        };
        measured.iter().zip(golds).map(of_pair).sum()
    };
    let is_better = |new: &Tally, best: &Tally| new.exact()[2] > best.exact()[2];
    let tried = threshold.map_or(THRESHOLDS.into(), |threshold| vec![threshold]);
    let tallies =
        workers.map(&tried, |&threshold| tally(&measured, &changed(&base, |own| own.threshold = threshold)))?;
    let at = (0..tried.len()).fold(0, |best, at| if is_better(&tallies[at], &tallies[best]) { at } else { best });
    let (mut parameters, mut best) = (changed(&base, |own| own.threshold = tried[at]), tallies[at]);
    measured.iter_mut().for_each(|pair| pair.prune(&parameters));
    let grid: Vec<f32> = step
        .iter()
        .flat_map(|step| (0..).map(move |at| LEAST_WEIGHT + at as f32 * step).take_while(|&weight| weight <= 5.0))
        .collect();
    for (done, &verbnet) in grid.iter().enumerate() {
        let weights: Vec<[f32; 4]> = grid
            .iter()
            .flat_map(|&distributional| grid.iter().map(move |&arguments| [1.0, verbnet, distributional, arguments]))
            .collect();
        let tallies = workers
            .map(&weights, |&weights| tally(&measured, &changed(&parameters, |own| own.weights = weights.into())))?;
        for (weights, tally) in weights.into_iter().zip(tallies) {
            if is_better(&tally, &best) {
                (parameters.weights, best) = (weights.into(), tally);
            }
        }
        progress((done + 1) as f64 / grid.len() as f64);
    }
    let weights = <[f32; 4]>::from(parameters.weights);
    parameters.weights = weights.map(|weight| weight / weights.iter().sum::<f32>()).into();
    Ok(Tuning {
        parameters,
        thresholds: tried.into_iter().zip(tallies.iter().map(Tally::figures)).collect(),
        best: best.figures(),
    })
}
