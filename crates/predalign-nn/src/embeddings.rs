//! A vector for each piece of a vocabulary, in eight bits a value or in four.

use crate::error::Result;
use crate::nibbles::Nibbles;
use crate::store::{Array, Store};
use crate::vectors::{Vector, VectorTable};

enum Rows {
    Bytes(VectorTable),
    /// Each row is what its vector adds to the mean of all.
    Nibbles {
        values: Nibbles,
        scale: Array<f32>,
        mean: Array<f32>,
    },
}

pub struct Embeddings {
    rows: Rows,
    pub count: usize,
    pub width: usize,
}

impl Embeddings {
    pub fn load(store: &Store, name: &str) -> Result<Self> {
        if !Nibbles::are_in(store, name) {
            let table = VectorTable::load(store, name)?;
            return Ok(Self { count: table.len(), width: table.width, rows: Rows::Bytes(table) });
        }
        let scale = store.array::<f32>(&format!("{name}.scale"))?;
        let values = Nibbles::load(store, name, scale.len())?;
        let mean = store.sized(&format!("{name}.mean"), values.width)?;
        Ok(Self { count: values.rows, width: values.width, rows: Rows::Nibbles { values, scale, mean } })
    }

    /// Appends the vectors of some pieces.
    pub fn push(&self, pieces: &[usize], states: &mut Vec<f32>) {
        let (first, mut row) = (states.len(), vec![0; self.width]);
        states.resize(first + pieces.len() * self.width, 0.0);
        for (state, &piece) in states[first..].chunks_exact_mut(self.width).zip(pieces) {
            match &self.rows {
                Rows::Bytes(table) => table.get(piece).add_to(state, 1.0),
                Rows::Nibbles { values, scale, mean } => {
                    values.row(piece, &mut row);
                    state.copy_from_slice(mean);
                    Vector { values: &row, scale: scale[piece] }.add_to(state, 1.0);
                }
            }
        }
    }
}
