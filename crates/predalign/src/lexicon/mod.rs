//! What WordNet, VerbNet, NomBank, PropBank's frames and a corpus say of a word.

mod counts;
mod entries;
mod lexemes;
mod morphology;
mod plain_roles;
mod rolesets;
mod similarity;

pub use counts::CountsBuilder;
pub(crate) use counts::{Contexts, Counts};
#[cfg(test)]
pub(crate) use entries::built_in;
pub(crate) use entries::{Entry, Lexicon, WordClass, file};
pub(crate) use lexemes::{Lexeme, Vocabulary};
pub(crate) use rolesets::Roleset;
pub(crate) use similarity::Senses;
