//! A text's blocks: built by the reader of a file, or found in place in a string. No later stage looks at line breaks or
//! at markup.

mod builder;
mod found;
mod inline;
mod joined;
mod labels;
mod lines;
mod nesting;
mod places;
mod structured;
#[cfg(test)]
mod tests;
mod wrapping;

pub use builder::Builder;
pub(crate) use places::places;
pub(crate) use structured::{Segments, Structured};
