//! What can go wrong in loading or running a model.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A model file is missing, damaged, or of a later format.
    #[error("{file}: {cause}")]
    Model { file: String, cause: String },
    #[error("cannot start worker threads: {0}")]
    Threads(String),
}

pub type Result<T> = std::result::Result<T, Error>;
