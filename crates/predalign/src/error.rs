//! What can go wrong in the library.

/// An error from loading a model, or from options or input that make no sense.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A model file is missing, damaged, or of a later format.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    Model {
        /// The file's path, or its name if it is built in.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// An option has a value that it cannot take.
    #[error("{0}")]
    Option(String),
    /// A parse, word alignment or gold record does not fit its text.
    #[error("{0}")]
    Input(String),
    /// The system refused to start a worker thread.
    #[error("cannot start worker threads: {0}")]
    Threads(String),
    /// The [watcher](crate::Aligner::watched) asked for a stop.
    #[error("the work was stopped")]
    Stopped,
}

impl From<predalign_nn::Error> for Error {
    fn from(error: predalign_nn::Error) -> Self {
        match error {
            predalign_nn::Error::Model { file, cause } => Self::Model { file, cause },
            predalign_nn::Error::Threads(cause) => Self::Threads(cause),
        }
    }
}

/// A result with the library's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
