//! The reader, a network that reads words of two texts together. Only the effort `careful` loads it.

mod encoder;
mod heads;
mod mixtures;
mod network;
mod pieces;
mod script;
#[cfg(test)]
mod tests;

pub use encoder::{Memory, Trace};
pub(crate) use heads::Kinship;
pub(crate) use network::{Inference, Input, Output, Reader, Scratch};
pub(crate) use script::{Script, Spelled};
