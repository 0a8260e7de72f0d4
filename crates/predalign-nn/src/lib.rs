//! Model files, and the numeric code that runs them. Nothing here knows any linguistics.
//!
//! Every result is the same at any thread count, whatever else is in a batch, and with AVX2 or AVX-512.

mod attention;
mod embeddings;
mod error;
mod forest;
pub mod kernels;
mod linear;
mod nibbles;
mod stop;
mod store;
mod threads;
mod transformer;
mod vectors;
mod workers;

pub use embeddings::Embeddings;
pub use error::{Error, Result};
pub use forest::Forest;
pub use linear::{Linear, LinearScratch};
pub use stop::{stop_point, unless_stopped};
pub use store::{Array, Lists, Store, StoreWriter, Strings};
pub use transformer::{Norm, Shape, Transformer, TransformerScratch, keep_rows};
pub use vectors::{Vector, VectorTable, Vectors};
pub use workers::Workers;
