//! The trees for implicit arguments.

use predalign_nn::Forest;

use crate::error::Result;
use crate::models::{File, ModelFolder};

/// The trees that say whether an argument is truly unsaid, and its antecedent rightly fills it.
pub(crate) struct ImplicitModel {
    pub(super) unread: Forest,
    /// From that, and from what the reader makes of the argument once it is stated.
    pub(super) stated: Forest,
}

impl ImplicitModel {
    /// It is given the names of each forest's features.
    pub fn load(folder: &ModelFolder, [unread, stated]: [&[&str]; 2]) -> Result<Self> {
        Ok(Self {
            unread: Forest::load(&folder.open(File::Implicit)?, "usable", unread)?,
            stated: Forest::load(&folder.open_having(File::Implicit, "stated.leaves")?, "stated", stated)?,
        })
    }
}
