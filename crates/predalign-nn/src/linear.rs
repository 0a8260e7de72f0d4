//! A linear layer in int8, on rten's matrix kernels.
//!
//! Each row of the input is quantised over its own range and the integer products are exact, so a row's result does
//! not depend on its batch.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_tensor::NdTensorView;

use crate::error::Result;
use crate::kernels::{self, Columns, ROW_STEP, RowRange};
use crate::store::{Array, Store};

thread_local! {
    /// It cannot be shared between threads, and making one asks the CPU what it has, which is slow in a virtual machine.
    pub(crate) static GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

pub struct Linear {
    weights: PackedBMatrix<i8>,
    /// Unquantised weights, which only a file that is made to measure the cost of int8 has.
    exact: Option<Array<f32>>,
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
        let values = store.sized::<i8>(&format!("{name}.values"), outputs * inputs)?;
        let weights =
            GEMM.with(|gemm| gemm.prepack_b(NdTensorView::from_data([outputs, inputs], &*values).transposed()));
        let (sum, bias) =
            (store.sized(&format!("{name}.sum"), outputs)?, store.sized(&format!("{name}.bias"), outputs)?);
        let exact = Some(format!("{name}.weight"))
            .filter(|name| store.has(name))
            .map(|name| store.sized(&name, outputs * inputs))
            .transpose()?;
        Ok(Self { weights, exact, scale, sum, bias, inputs, outputs })
    }

    fn columns(&self) -> Columns<'_> {
        Columns { scale: &self.scale, sum: &self.sum, bias: &self.bias }
    }

    fn multiply(&self, scratch: &mut LinearScratch) {
        let rows = scratch.ranges.len();
        let bytes = NdTensorView::from_data([rows, self.inputs], &scratch.bytes[..rows * self.inputs]);
        let products = first(&mut scratch.products, rows * self.outputs);
        GEMM.with(|gemm| {
            gemm.gemm(products, GemmInputA::Unpacked(bytes), GemmInputB::Packed(&self.weights), GemmOptions::default())
        })
        .expect("the shapes were checked when the layer was loaded");
    }

    /// The result in full precision, if the layer has such weights.
    fn exactly(&self, input: &[f32]) -> Option<Vec<f32>> {
        let weights = NdTensorView::from_data([self.outputs, self.inputs], &**self.exact.as_ref()?);
        let rows = NdTensorView::from_data([input.len() / self.inputs, self.inputs], input);
        let (mut output, options) =
            (self.bias.repeat(input.len() / self.inputs), GemmOptions { beta: 1.0, ..GemmOptions::default() });
        GemmExecutor::<f32>::new()
            .gemm(&mut output, GemmInputA::Unpacked(rows), GemmInputB::Unpacked(weights.transposed()), options)
            .ok()?;
        Some(output)
    }

    fn start(&self, input: &[f32], scratch: &mut LinearScratch) {
        Step::Quantise(input, self.inputs).run(self, scratch);
        self.multiply(scratch);
    }

    /// Sets `output` to the layer's result for each row of `input`.
    pub fn apply<'a>(&self, input: &[f32], output: &'a mut Vec<f32>, scratch: &mut LinearScratch) -> &'a mut [f32] {
        let output = first(output, input.len() / self.inputs * self.outputs);
        if let Some(exact) = self.exactly(input) {
            output.copy_from_slice(&exact);
        } else if !input.is_empty() {
            self.start(input, scratch);
            Step::Set(output).run(self, scratch);
        }
        output
    }

    /// Adds the layer's result to `sum`.
    pub fn add_to(&self, input: &[f32], sum: &mut [f32], scratch: &mut LinearScratch) {
        if let Some(exact) = self.exactly(input) {
            return sum.iter_mut().zip(exact).for_each(|(sum, value)| *sum += value);
        }
        self.start(input, scratch);
        Step::Add(sum).run(self, scratch);
    }

    /// Adds `next(gelu(self(rows)))` to `rows`. The wide rows between the layers are only ever kept as bytes.
    pub fn feed_forward(&self, next: &Linear, rows: &mut [f32], scratch: &mut LinearScratch) {
        if let Some(mut wide) = self.exactly(rows) {
            rten_vecmath::Gelu {}.map_mut(&mut wide);
            return next.add_to(&wide, rows, scratch);
        }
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
