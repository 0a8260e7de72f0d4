//! The tables that the stages after annotation read.

use super::forests::Forests;
use super::omissions::ImplicitModel;
use crate::lexicon::{Counts, Lexicon};

pub(crate) struct Resources {
    pub lexicon: Lexicon,
    pub counts: Counts,
    pub forests: Forests,
    pub implicit: ImplicitModel,
}
