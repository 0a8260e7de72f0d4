//! A text's blocks: built by the reader of a file, or found in place in a string. No later stage looks at line breaks or
//! at markup.

mod builder;
mod entries;
mod found;
mod inline;
mod joined;
mod json;
mod labels;
mod lines;
mod nesting;
mod places;
mod speakers;
mod structured;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tool_tests;
mod wrapping;

pub use builder::Builder;
pub(crate) use places::places;
pub(crate) use structured::{Segments, Structured};
