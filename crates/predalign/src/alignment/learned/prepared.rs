//! An annotated text, as the cache holds it.

use std::sync::OnceLock;

use predalign_nn::Workers;

use super::grouping::Grouped;
use crate::alignment::resources::Resources;
use crate::annotation::Text;

/// A text with what `learned` works out about it, once for all the pairs that it is in.
pub(crate) struct Prepared {
    inner: Text,
    grouped: OnceLock<Grouped>,
}

impl std::ops::Deref for Prepared {
    type Target = Text;

    fn deref(&self) -> &Text {
        &self.inner
    }
}

impl Prepared {
    pub fn new(text: Text) -> Self {
        Self { inner: text, grouped: OnceLock::new() }
    }

    pub fn grouped(&self, resources: &Resources, workers: Workers) -> &Grouped {
        self.grouped.get_or_init(|| Grouped::new(&self.inner, resources, workers))
    }
}
