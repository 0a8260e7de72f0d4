//! Errors that name the file, the line and the cause.

use std::path::Path;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A whole file cannot be read or written.
    #[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    File { file: String, line: Option<usize>, cause: String },
    /// One record is invalid. The next can still be read.
    #[error("{file}:{line}: {cause}")]
    Record { file: String, line: usize, cause: String },
    /// Whoever was reading the output has gone.
    #[error("the output was closed")]
    ClosedPipe,
    /// The caller asked a long job to stop.
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Library(#[from] predalign::Error),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn file(file: impl AsRef<Path>, cause: impl ToString) -> Self {
        Self::File { file: file.as_ref().display().to_string(), line: None, cause: cause.to_string() }
    }

    /// A fault at a line, after which nothing more can be read.
    pub fn at(file: &str, line: usize, cause: impl ToString) -> Self {
        Self::File { file: file.into(), line: Some(line), cause: cause.to_string() }
    }

    pub fn record(file: &str, line: usize, cause: impl ToString) -> Self {
        Self::Record { file: file.into(), line, cause: cause.to_string() }
    }

    /// An error of the operating system, less its number.
    pub fn io(file: impl AsRef<Path>, error: &std::io::Error) -> Self {
        let message = error.to_string();
        match error.kind() {
            std::io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::file(file, message.split(" (os error").next().unwrap_or(&message)),
        }
    }
}
