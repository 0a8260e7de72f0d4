//! A logistic regression for whether an argument goes unsaid, and its file.

use std::collections::BTreeMap;

use predalign_nn::kernels::sigmoid;
use predalign_nn::{Array, StoreWriter, Strings};

use super::factors::traits;
use crate::error::Result;
use crate::models::{File, ModelFolder};
use crate::records::Context;

pub(crate) struct OmissionModel {
    traits: Strings,
    weights: Array<f32>,
    bias: f32,
}

impl OmissionModel {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Omissions)?;
        let traits = store.strings("traits")?;
        Ok(Self { weights: store.sized("weights", traits.len())?, bias: store.sized::<f32>("bias", 1)?[0], traits })
    }

    pub fn omissible(&self, context: &Context) -> f32 {
        let known = traits(context).into_iter().filter_map(|(_, name)| self.traits.find(&name));
        sigmoid(self.bias + known.map(|at| self.weights[at]).sum::<f32>())
    }
}

/// The name and the bytes of the model file with a weight for each trait.
pub fn model_file(weights: &BTreeMap<&str, f32>, bias: f32) -> Result<(&'static str, Vec<u8>)> {
    let (mut writer, name) = (StoreWriter::default(), File::Omissions.name());
    writer.lists("traits", weights.keys().map(|name| name.as_bytes()));
    writer.array("weights", &Vec::from_iter(weights.values().copied()));
    writer.array("bias", &[bias]);
    Ok((name, writer.finish(name, ())?))
}
