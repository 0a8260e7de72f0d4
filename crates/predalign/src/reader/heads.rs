//! The small networks that turn the encoder's states into verdicts, marks on words, and links.

use predalign_nn::kernels::{apply_gelu, dot, softmax};
use predalign_nn::{Array, Linear, LinearScratch, Store};
use serde::Deserialize;

use crate::error::Result;

/// A linear layer, which may come after a hidden one, and that after a shift and a scale for each input.
pub(super) struct Head {
    standard: Option<[Array<f32>; 2]>,
    hidden: Option<Linear>,
    last: Linear,
    pub inputs: usize,
}

impl Head {
    /// The names are those of its hidden layer and of its last.
    pub fn load(store: &Store, [hidden, name]: [&str; 2], inputs: usize, outputs: usize) -> Result<Self> {
        let table = |part: &str| store.sized::<f32>(&format!("{name}.{part}"), inputs);
        let standard = if store.has(&format!("{name}.mean")) { Some([table("mean")?, table("gain")?]) } else { None };
        let hidden = store.has(&format!("{hidden}.scale")).then(|| Linear::load(store, hidden, inputs)).transpose()?;
        let last = Linear::load(store, name, hidden.as_ref().map_or(inputs, |hidden| hidden.outputs))?;
        store.require(last.outputs == outputs, &format!("has the wrong number of outputs in {name}"))?;
        Ok(Self { standard, hidden, last, inputs })
    }

    fn logits(&self, rows: &[f32], scratch: &mut LinearScratch) -> Vec<f32> {
        let mut rows = rows.to_vec();
        if let Some([mean, gain]) = &self.standard {
            for row in rows.chunks_exact_mut(self.inputs) {
                for ((value, mean), gain) in row.iter_mut().zip(&**mean).zip(&**gain) {
                    *value = (*value - mean) * gain;
                }
            }
        }
        if let Some(hidden) = &self.hidden {
            rows = hidden.apply(&rows, &mut Vec::new(), scratch).to_vec();
            apply_gelu(&mut rows);
        }
        self.last.apply(&rows, &mut Vec::new(), scratch).to_vec()
    }

    /// For each row.
    pub fn probabilities<const N: usize>(&self, rows: &[f32], scratch: &mut LinearScratch) -> Vec<[f32; N]> {
        self.logits(rows, scratch).as_chunks().0.iter().map(|&logits| softmax(logits)).collect()
    }

    /// For a trace's summary, of which it reads as much as it has inputs.
    pub fn of_summary<const N: usize>(&self, summary: &[f32], scratch: &mut LinearScratch) -> [f32; N] {
        self.probabilities(&summary[..self.inputs], scratch)[0]
    }
}

/// The numbers of layers after which the heads for marks and for links read the pieces.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Depths {
    pub mark_layer: usize,
    pub link_layer: usize,
}

/// What the reader makes of two words.
#[derive(Clone, Copy)]
pub(crate) struct Kinship {
    /// That they tell one event.
    pub log_odds: f32,
    /// Of their states.
    pub cosine: f32,
}

pub(super) struct Heads {
    pub depths: Depths,
    pub verdict: Head,
    /// The verdict after half of the layers, and how sure of each it must be for an input to leave.
    pub exit: Option<(Head, Array<f32>)>,
    pub mark: Head,
    link: Head,
    link_cosine: f32,
}

impl Heads {
    /// From a file of heads, which must have been fitted to the reader with this checksum. The head for links is the
    /// linker's: it reads a layer that is never tuned.
    pub fn fitted([store, linker]: [&Store; 2], checksum: u32, width: usize, depth: usize) -> Result<Self> {
        let is_ours = store.has("reader_checksum") && store.sized::<u32>("reader_checksum", 1)?[0] == checksum;
        store.require(is_ours, "was fitted to another reader; keep the two files together")?;
        let depths: Depths = store.settings()?;
        let are_layers = [depths.mark_layer, depths.link_layer].iter().all(|layer| (1..=depth).contains(layer));
        store.require(are_layers, "reads a layer that the reader lacks")?;
        Ok(Self {
            depths,
            verdict: Head::load(store, ["verdict.hidden", "verdict"], 6 * width, 4)?,
            exit: Some((Head::load(store, ["exit.hidden", "exit"], 2 * width, 4)?, store.sized("exit.least", 4)?)),
            mark: Head::load(store, ["mark.hidden", "mark"], width, 3)?,
            link: Head::load(linker, ["head.hidden", "head"], 3 * width, 1)?,
            link_cosine: 0.0,
        })
    }

    /// From the file of a reader that was trained together with its heads, which read its last layer.
    pub fn own(store: &Store, width: usize, depth: usize) -> Result<Self> {
        Ok(Self {
            depths: Depths { mark_layer: depth, link_layer: depth },
            verdict: Head::load(store, ["pool", "verdict"], width, 4)?,
            exit: None,
            mark: Head::load(store, ["mark_hidden", "mark"], width, 3)?,
            link: Head::load(store, ["link_hidden", "link"], 3 * width, 1)?,
            link_cosine: store.sized::<f32>("link_cosine", 1)?[0],
        })
    }

    /// For each two states.
    pub fn links(&self, ends: &[[&[f32]; 2]], scratch: &mut LinearScratch) -> Vec<Kinship> {
        let mut joined = Vec::with_capacity(ends.len() * self.link.inputs);
        for [one, other] in ends {
            joined.extend(one.iter().zip(*other).map(|(x, y)| x * y));
            joined.extend(one.iter().zip(*other).map(|(x, y)| x + y));
            joined.extend(one.iter().zip(*other).map(|(x, y)| (x - y).abs()));
        }
        let cosine = |[x, y]: [&[f32]; 2]| dot(x, y) / (dot(x, x) * dot(y, y)).sqrt().max(f32::MIN_POSITIVE);
        let found = self.link.logits(&joined, scratch).into_iter().zip(ends.iter().copied().map(cosine));
        found.map(|(logit, cosine)| Kinship { log_odds: logit + self.link_cosine * cosine, cosine }).collect()
    }
}
