//! The tables that the stages after annotation read.

use super::forests::Forests;
use super::implicit_model::ImplicitModel;
use crate::lexicon::{Counts, Lexicon};

pub(crate) struct Resources {
    pub lexicon: Lexicon,
    pub counts: Counts,
    pub forests: Forests,
    pub implicit: ImplicitModel,
}
