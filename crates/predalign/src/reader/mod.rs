//! The reader, a network that reads words of two texts together. Only the effort `careful` loads it.

mod network;
mod pieces;
mod script;

pub(crate) use network::{Output, Reader, Scratch};
pub(crate) use script::Script;
