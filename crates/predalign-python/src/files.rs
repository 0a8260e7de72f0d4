//! A file's document.

use std::path::PathBuf;
use std::sync::Arc;

use predalign_cli::embed;
use predalign_read::{self as read, Limits, Reading, Source};
use pyo3::prelude::*;

use crate::errors::raise;
use crate::keywords::Keywords;

#[pyfunction]
pub fn read_file(python: Python<'_>, path: PathBuf, options: Keywords<'_>) -> PyResult<String> {
    let (limits, encoding) = (options.limits(Limits::default())?, options.value("encoding")?);
    let reading = Reading { limits, encoding, warn: Arc::new(embed::warn), ..Reading::default() };
    let document = python.detach(|| read::only_document(Source::open(&path, &reading)?)).map_err(raise)?;
    Ok(read::record_of(&document).to_string())
}
