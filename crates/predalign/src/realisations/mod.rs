//! When a writer states an argument and when it goes unsaid, which is the aim of Roth and Frank (2012).

mod contexts;
mod factors;
mod linked;
mod model;

pub(crate) use contexts::Discourse;
pub use factors::{Factor, traits};
pub(crate) use linked::of_link;
pub(crate) use model::OmissionModel;
pub use model::model_file;
