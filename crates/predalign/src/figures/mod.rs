//! The table of figures: each amount, time and date that two reports give for what seems one thing.
//!
//! A conflict needs much proof, since it accuses a text. A row of this table only asks the reader to look, so it needs
//! far less. Trees pair the figures by the words around them, and code says whether a pair agrees.

mod candidates;
mod features;
mod mentions;
mod table;

pub(crate) use candidates::Candidates;
pub(crate) use features::FEATURES;
pub(crate) use table::FigureModel;
