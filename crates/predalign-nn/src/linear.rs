//! A linear layer in int8, on rten's matrix kernels or on ours for weights in four bits.
//!
//! Each row of the input is quantised over its own range and the integer products are exact, so a row's result does
//! not depend on its batch.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{Isa, SimdOp};
use rten_tensor::NdTensorView;

use crate::error::Result;
use crate::kernels::{self, Columns, ROW_STEP, RowRange};
use crate::nibbles::Nibbles;
use crate::stop::stop_point;
use crate::store::{Array, Store};

thread_local! {
    /// It cannot be shared between threads, and making one asks the CPU what it has, which is slow in a virtual machine.
    pub(crate) static GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

enum Weights {
    Bytes(PackedBMatrix<i8>),
    /// Used where they lie in their file.
    #[cfg(target_arch = "x86_64")]
    Nibbles(crate::nibbles::avx2::Multiplier),
}

impl Weights {
    fn packed(values: &[i8], shape: [usize; 2]) -> Self {
        Self::Bytes(GEMM.with(|gemm| gemm.prepack_b(NdTensorView::from_data(shape, values).transposed())))
    }

    fn load(store: &Store, name: &str, shape @ [outputs, inputs]: [usize; 2]) -> Result<Self> {
        if !Nibbles::are_in(store, name) {
            return Ok(Self::packed(&store.sized::<i8>(&format!("{name}.values"), outputs * inputs)?, shape));
        }
        let matrix = Nibbles::load(store, name, outputs)?;
        store.require(matrix.width == inputs, &format!("has rows of the wrong length in {name}"))?;
        // These values take all eight bits. Where rten's kernel would saturate on them, ours is exact, and faster.
        #[cfg(target_arch = "x86_64")]
        if GEMM.with(|gemm| gemm.may_saturate()) {
            let multiplier = crate::nibbles::avx2::Multiplier::new(matrix);
            return Ok(multiplier.map_or_else(|matrix| Self::packed(&matrix.expanded(), shape), Self::Nibbles));
        }
        Ok(Self::packed(&matrix.expanded(), shape))
    }
}

pub struct Linear {
    weights: Weights,
    scale: Array<f32>,
    sum: Array<f32>,
    bias: Array<f32>,
    pub inputs: usize,
    pub outputs: usize,
}

/// Buffers that one thread reuses from layer to layer.
#[derive(Default)]
pub struct LinearScratch {
    bytes: Vec<u8>,
    ranges: Vec<RowRange>,
    products: Vec<i32>,
    row: Vec<f32>,
}

/// The first `length` values of a buffer that only grows, so that it is never cleared twice.
fn first<T: Default + Clone>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}

impl Linear {
    pub fn load(store: &Store, name: &str, inputs: usize) -> Result<Self> {
        let scale = store.array::<f32>(&format!("{name}.scale"))?;
        let outputs = scale.len();
        store.require(
            outputs > 0 && inputs > 0 && inputs.is_multiple_of(ROW_STEP),
            &format!("has a width in {name} that is no multiple of {ROW_STEP}"),
        )?;
        let weights = Weights::load(store, name, [outputs, inputs])?;
        let (sum, bias) =
            (store.sized(&format!("{name}.sum"), outputs)?, store.sized(&format!("{name}.bias"), outputs)?);
        Ok(Self { weights, scale, sum, bias, inputs, outputs })
    }

    fn columns(&self) -> Columns<'_> {
        Columns { scale: &self.scale, sum: &self.sum, bias: &self.bias }
    }

    fn multiply(&self, scratch: &mut LinearScratch) {
        stop_point();
        let rows = scratch.ranges.len();
        let bytes = &scratch.bytes[..rows * self.inputs];
        let products = first(&mut scratch.products, rows * self.outputs);
        match &self.weights {
            Weights::Bytes(weights) => {
                let bytes = GemmInputA::Unpacked(NdTensorView::from_data([rows, self.inputs], bytes));
                GEMM.with(|gemm| gemm.gemm(products, bytes, GemmInputB::Packed(weights), GemmOptions::default()))
                    .expect("the shapes were checked when the layer was loaded");
            }
            #[cfg(target_arch = "x86_64")]
            Weights::Nibbles(weights) => weights.multiply(bytes, products),
        }
    }

    fn start(&self, input: &[f32], scratch: &mut LinearScratch) {
        Step::Quantise(input, self.inputs).run(self, scratch);
        self.multiply(scratch);
    }

    /// Sets `output` to the layer's result for each row of `input`.
    pub fn apply<'a>(&self, input: &[f32], output: &'a mut Vec<f32>, scratch: &mut LinearScratch) -> &'a mut [f32] {
        let output = first(output, input.len() / self.inputs * self.outputs);
        if !input.is_empty() {
            self.start(input, scratch);
            Step::Set(output).run(self, scratch);
        }
        output
    }

    /// Adds the layer's result to `sum`.
    pub fn add_to(&self, input: &[f32], sum: &mut [f32], scratch: &mut LinearScratch) {
        self.start(input, scratch);
        Step::Add(sum).run(self, scratch);
    }

    /// Adds `next(gelu(self(rows)))` to `rows`. The wide rows between the layers are only ever kept as bytes.
    pub fn feed_forward(&self, next: &Linear, rows: &mut [f32], scratch: &mut LinearScratch) {
        self.start(rows, scratch);
        Step::Gelu.run(self, scratch);
        next.multiply(scratch);
        Step::Add(rows).run(next, scratch);
    }
}

/// One pass over the rows, before or after a product.
enum Step<'a> {
    Quantise(&'a [f32], usize),
    Set(&'a mut [f32]),
    Add(&'a mut [f32]),
    Gelu,
}

impl Step<'_> {
    fn run(self, layer: &Linear, scratch: &mut LinearScratch) {
        Pass { step: self, columns: layer.columns(), scratch }.dispatch();
    }
}

struct Pass<'a> {
    step: Step<'a>,
    columns: Columns<'a>,
    scratch: &'a mut LinearScratch,
}

impl SimdOp for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let LinearScratch { bytes, ranges, products, row } = self.scratch;
        let outputs = self.columns.scale.len();
        let (products, row) = (products.chunks_exact(outputs), first(row, outputs));
        match self.step {
            Step::Quantise(input, width) => {
                ranges.clear();
                for (values, bytes) in input.chunks_exact(width).zip(first(bytes, input.len()).chunks_exact_mut(width))
                {
                    ranges.push(kernels::quantise(isa, values, bytes));
                }
            }
            Step::Set(output) => {
                for ((out, products), range) in output.chunks_exact_mut(outputs).zip(products).zip(ranges) {
                    self.columns.restore(isa, products, *range, out);
                }
            }
            Step::Add(output) => {
                for ((out, products), range) in output.chunks_exact_mut(outputs).zip(products).zip(ranges) {
                    self.columns.restore(isa, products, *range, row);
                    for (out, value) in out.iter_mut().zip(&*row) {
                        *out += value;
                    }
                }
            }
            Step::Gelu => {
                let bytes = first(bytes, ranges.len() * outputs).chunks_exact_mut(outputs);
                for ((bytes, products), range) in bytes.zip(products).zip(ranges) {
                    self.columns.restore(isa, products, *range, row);
                    kernels::gelu(isa, row);
                    *range = kernels::quantise(isa, row, bytes);
                }
            }
        }
    }
}
