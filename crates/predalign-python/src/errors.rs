//! Errors, as the package's exceptions.

use predalign_io::Error;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

pyo3::import_exception!(predalign.errors, PredalignError);
pyo3::import_exception!(predalign.errors, InputError);
pyo3::import_exception!(predalign.errors, ModelError);
pyo3::import_exception!(predalign.errors, OptionError);

pub fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Interrupted | Error::Library(predalign::Error::Stopped) => PyKeyboardInterrupt::new_err(()),
        Error::Library(error @ predalign::Error::Option(_)) => OptionError::new_err(error.to_string()),
        Error::Library(error @ predalign::Error::Model { .. }) => ModelError::new_err(error.to_string()),
        Error::Library(error @ predalign::Error::Threads(_)) => PredalignError::new_err(error.to_string()),
        error => bad_input(&error.to_string()),
    }
}

/// An `InputError`. Where the command's message names a limit's flag, this one names its keyword.
pub fn bad_input(message: &str) -> PyErr {
    let rename = |message: String, flag: &str| {
        message.replace(&format!("with --{flag}"), &format!("with {}", flag.replace('-', "_")))
    };
    InputError::new_err(["max-document-mb", "max-record-mb", "max-depth"].into_iter().fold(message.into(), rename))
}
