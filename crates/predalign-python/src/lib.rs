//! `predalign._native`. Records cross as JSON, and keyword arguments go to the library's builder of options.

mod background;
mod corpus;
mod engine;
mod errors;
mod files;
mod keywords;
mod views;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pyfunction]
fn run(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| predalign_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<engine::Pair>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<corpus::Pairing>()?;
    module.add_class::<corpus::Miner>()?;
    module.add_function(wrap_pyfunction!(files::read_file, module)?)?;
    module.add_function(wrap_pyfunction!(views::render, module)?)?;
    module.add_function(wrap_pyfunction!(views::tracked_changes, module)?)?;
    module.add_function(wrap_pyfunction!(views::failures, module)?)?;
    module.add_function(wrap_pyfunction!(run, module)?)
}
