//! Boosted trees, as `training/recipe/forests.py` writes them.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::error::Result;
use crate::kernels::sigmoid;
use crate::stop::stop_point;
use crate::store::{Array, Store};

/// Declares a list of feature names, and a function that appends those features to a row.
///
/// A name that ends in `+` or `-` can only raise or lower the score. NaN stands for "does not apply".
#[macro_export]
macro_rules! features {
    ($visibility:vis const $names:ident; $(#[$doc:meta])* fn $function:ident($($parameter:ident: $type:ty),* $(,)?) {
        $(let $pattern:pat = $value:expr;)*
        [$($name:literal => $feature:expr,)*]
    }) => {
        $visibility const $names: &[&str] = &[$($name),*];

        $(#[$doc])*
        $visibility fn $function($($parameter: $type,)* row: &mut Vec<f32>) {
            $(let $pattern = $value;)*
            row.extend_from_slice(&[$(f32::from($feature)),*]);
        }
    };
}

#[derive(Deserialize)]
struct Shape {
    features: Vec<String>,
    depth: u32,
    bias: f32,
}

/// Trees of one depth, each stored level by level.
pub struct Forest {
    depth: u32,
    bias: f32,
    /// Twice a feature's place in the row, plus one if a missing value goes right; and the threshold.
    splits: Vec<(u32, f32)>,
    leaves: Array<f32>,
    /// The number of values in a row.
    width: usize,
}

impl Forest {
    /// `known` names the columns of the rows that will be scored. A file's features are found among them by name, so
    /// it keeps working when the code gains new ones.
    pub fn load(store: &Store, name: &str, known: &[&str]) -> Result<Self> {
        let shape = store.settings::<BTreeMap<String, Shape>>()?.remove(name);
        let shape = shape.ok_or_else(|| store.error(format!("has no trees for {name}")))?;
        let place = |name: &String| {
            known
                .iter()
                .position(|known| known == name)
                .ok_or_else(|| store.error(format!("uses the feature {name}, which this predalign lacks")))
        };
        let places = shape.features.iter().map(place).collect::<Result<Vec<_>>>()?;
        let leaves = store.array::<f32>(&format!("{name}.leaves"))?;
        store.require(
            (1..=12).contains(&shape.depth) && leaves.len().is_multiple_of(1 << shape.depth),
            "has trees of a wrong depth",
        )?;
        let columns = store.sized::<u16>(&format!("{name}.columns"), leaves.len())?;
        let thresholds = store.sized::<f32>(&format!("{name}.thresholds"), leaves.len())?;
        let split = |(&column, &threshold): (&u16, &f32)| {
            Some((2 * *places.get(usize::from(column / 2))? as u32 + u32::from(column % 2), threshold))
        };
        let splits = columns
            .iter()
            .zip(thresholds.iter())
            .map(split)
            .collect::<Option<_>>()
            .ok_or_else(|| store.error("splits on a feature that it does not name"))?;
        Ok(Self { depth: shape.depth, bias: shape.bias, splits, leaves, width: known.len() })
    }

    /// The probability of each row, for rows that lie end to end.
    pub fn probabilities(&self, rows: &[f32]) -> Vec<f32> {
        // Several rows go down each tree together, since one row's steps must wait for each other.
        const LANES: usize = 8;
        let (size, leaves, width) = (1 << self.depth, &*self.leaves, self.width);
        let mut found = Vec::with_capacity(rows.len() / width);
        let mut values = vec![[0.0; LANES]; 2 * width];
        for block in rows.chunks(LANES * width) {
            stop_point();
            for (lane, row) in block.chunks(width).enumerate() {
                for (both, &value) in values.chunks_exact_mut(2).zip(row) {
                    (both[0][lane], both[1][lane]) =
                        if value.is_nan() { (f32::NEG_INFINITY, f32::INFINITY) } else { (value, value) };
                }
            }
            let mut sums = [self.bias; LANES];
            for (splits, leaves) in self.splits.chunks_exact(size).zip(leaves.chunks_exact(size)) {
                let mut nodes = [1; LANES];
                for _ in 0..self.depth {
                    for (lane, node) in nodes.iter_mut().enumerate() {
                        let (column, threshold) = splits[*node];
                        *node = 2 * *node + usize::from(values[column as usize][lane] > threshold);
                    }
                }
                sums.iter_mut().zip(nodes).for_each(|(sum, node)| *sum += leaves[node - size]);
            }
            found.extend(sums[..block.len() / width].iter().map(|&sum| sigmoid(sum)));
        }
        found
    }
}
