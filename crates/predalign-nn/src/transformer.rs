//! A stack of transformer layers, whose sizes come from its file. A batch is its sequences end to end, with no padding.

use std::ops::Range;

use rten_simd::SimdOp;
use serde::Deserialize;

use crate::attention::{Attention, AttentionScratch, HEAD_STEP, Offsets};
use crate::error::Result;
use crate::kernels::LayerNorm;
use crate::linear::{Linear, LinearScratch};
use crate::stop::stop_point;
use crate::store::{Array, Store};
use crate::vectors::VectorTable;
use crate::workers::Workers;

/// Layer normalisation.
pub struct Norm {
    weight: Array<f32>,
    bias: Array<f32>,
}

impl Norm {
    pub fn load(store: &Store, name: &str, width: usize) -> Result<Self> {
        Ok(Self {
            weight: store.sized(&format!("{name}.weight"), width)?,
            bias: store.sized(&format!("{name}.bias"), width)?,
        })
    }

    pub fn apply(&self, rows: &mut [f32]) {
        LayerNorm { rows, weight: &self.weight, bias: &self.bias }.dispatch();
    }
}

/// The sizes that a file's settings give. The widths follow from its tables.
#[derive(Clone, Copy, Deserialize)]
pub struct Shape {
    pub layers: usize,
    pub attention_heads: usize,
}

struct Layer {
    qkv: Linear,
    /// Only a layer that attends by relative position has these.
    offsets: Option<Offsets>,
    merge: Linear,
    attention_norm: Norm,
    expand: Linear,
    reduce: Linear,
    output_norm: Norm,
}

/// A layer's own tables of offsets, if its file has them.
fn stored_offsets(store: &Store, layer: &str, width: usize) -> Result<Option<Offsets>> {
    if !store.has(&format!("{layer}.offset_keys.values")) {
        return Ok(None);
    }
    let keys = cells(store, &format!("{layer}.offset_keys"), width)?;
    let queries = cells(store, &format!("{layer}.offset_queries"), width)?;
    store.require(keys.len() == queries.len(), &format!("has tables of offsets of unequal size in {layer}"))?;
    Ok(Some(Offsets::new(width, keys, &queries)))
}

/// A table with a row for each offset, as many to the left as to the right.
fn cells(store: &Store, name: &str, width: usize) -> Result<Vec<f32>> {
    let table = VectorTable::load(store, name)?;
    store.require(table.len() % 2 == 1 && table.width == width, &format!("has the wrong size of {name}"))?;
    let mut cells = vec![0.0; table.len() * width];
    cells.chunks_exact_mut(width).enumerate().for_each(|(row, cells)| table.get(row).add_to(cells, 1.0));
    Ok(cells)
}

/// The tables that a layer makes of the offsets' embeddings, as it makes queries and keys of pieces.
fn projected_offsets(embeddings: &[f32], qkv: &Linear) -> Offsets {
    let (width, mut output) = (qkv.inputs, Vec::new());
    let projected = qkv.apply(embeddings, &mut output, &mut LinearScratch::default());
    let part = |at: usize| Vec::from_iter(projected.chunks_exact(width).skip(at).step_by(3)).concat();
    Offsets::new(width, part(1), &part(0))
}

impl Layer {
    fn load(store: &Store, layer: &str, width: usize, offsets: Option<&[f32]>) -> Result<Self> {
        let name = |part| format!("{layer}.{part}");
        let expand = Linear::load(store, &name("expand"), width)?;
        let mut layer = Self {
            qkv: Linear::load(store, &name("qkv"), width)?,
            offsets: stored_offsets(store, layer, width)?,
            merge: Linear::load(store, &name("merge"), width)?,
            attention_norm: Norm::load(store, &name("attention_norm"), width)?,
            reduce: Linear::load(store, &name("reduce"), expand.outputs)?,
            output_norm: Norm::load(store, &name("output_norm"), width)?,
            expand,
        };
        store.require(
            [layer.qkv.outputs, layer.merge.outputs, layer.reduce.outputs] == [3 * width, width, width],
            "has a layer of the wrong width",
        )?;
        if let Some(embeddings) = offsets {
            layer.offsets = Some(projected_offsets(embeddings, &layer.qkv));
        }
        Ok(layer)
    }
}

/// Moves some runs of rows together, and drops the rest.
pub fn keep_rows(values: &mut Vec<f32>, runs: &[Range<usize>], width: usize) {
    let mut end = 0;
    for run in runs {
        if run.start != end {
            values.copy_within(run.start * width..run.end * width, end * width);
        }
        end += run.len();
    }
    values.truncate(end * width);
}

pub struct Transformer {
    norm: Norm,
    layers: Vec<Layer>,
    width: usize,
    head_width: usize,
}

/// Buffers that one thread reuses from batch to batch.
#[derive(Default)]
pub struct TransformerScratch {
    qkv: Vec<f32>,
    attended: Vec<f32>,
    attention: AttentionScratch,
    linear: LinearScratch,
}

impl Transformer {
    /// Loads the tables whose names start with `encoder`, for embeddings of some width.
    pub fn load(store: &Store, width: usize, workers: Workers) -> Result<Self> {
        let Shape { layers, attention_heads } = store.settings()?;
        store.require(
            attention_heads.checked_mul(HEAD_STEP).is_some_and(|step| step > 0 && width.is_multiple_of(step)),
            &format!("needs attention heads that are a multiple of {HEAD_STEP} wide, over embeddings {width} wide"),
        )?;
        let name = |number: usize| format!("encoder.layers.{number}");
        store.require(layers > 0 && store.has(&format!("{}.qkv.scale", name(layers - 1))), "lacks its last layer")?;
        let offsets =
            store.has("encoder.offsets.values").then(|| cells(store, "encoder.offsets", width)).transpose()?;
        let layer = |&number: &usize| Layer::load(store, &name(number), width, offsets.as_deref());
        let loaded = workers.map(&Vec::from_iter(0..layers), layer)?;
        Ok(Self {
            norm: Norm::load(store, "encoder.norm", width)?,
            layers: loaded.into_iter().collect::<Result<_>>()?,
            width,
            head_width: width / attention_heads,
        })
    }

    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    /// The longest sequence that its relative positions cover; none if it has no such limit.
    pub fn window(&self) -> Option<usize> {
        self.layers.iter().filter_map(|layer| Some(layer.offsets.as_ref()?.window)).min()
    }

    /// Turns embeddings, one row a piece, into the last layer's states. `after_layer` sees each layer's number and states.
    pub fn run(
        &self,
        states: &mut Vec<f32>,
        sequences: &[Range<usize>],
        scratch: &mut TransformerScratch,
        after_layer: &mut dyn FnMut(usize, &[f32]),
    ) {
        for number in 0..self.depth() {
            self.run_layer(number, states, [sequences; 2], scratch);
            after_layer(number, states);
        }
    }

    /// Takes the states through one layer. The first layer takes embeddings. Only the `wanted` rows, which are in
    /// order, are worked out and stay.
    pub fn run_layer(
        &self,
        number: usize,
        states: &mut Vec<f32>,
        [sequences, wanted]: [&[Range<usize>]; 2],
        TransformerScratch { qkv, attended, attention, linear }: &mut TransformerScratch,
    ) {
        let (width, head_width, layer) = (self.width, self.head_width, &self.layers[number]);
        if states.is_empty() {
            return;
        }
        stop_point();
        if number == 0 {
            self.norm.apply(states);
        }
        attended.resize(states.len(), 0.0);
        let (qkv, offsets) = (layer.qkv.apply(states, qkv, linear), layer.offsets.as_ref());
        for Range { start, end } in sequences {
            let (qkv, out) = (&qkv[3 * width * start..3 * width * end], &mut attended[width * start..width * end]);
            Attention { qkv, width, head_width, offsets, out, scratch: attention }.dispatch();
        }
        keep_rows(states, wanted, width);
        keep_rows(attended, wanted, width);
        layer.merge.add_to(attended, states, linear);
        layer.attention_norm.apply(states);
        layer.expand.feed_forward(&layer.reduce, states, linear);
        layer.output_norm.apply(states);
    }
}
