//! The one engine: it owns the models, runs the stages in order, and copies their results into records.

mod builder;
mod cache;
mod checking;
mod diffing;
mod engine;
mod features;
mod job;
mod loaded;
mod methods;
mod options;
mod progress;
mod report;
mod running;
mod stages;
mod survey;
mod versions;

pub use builder::OptionsBuilder;
pub use engine::Aligner;
pub(crate) use features::feature_names;
pub(crate) use job::Job;
pub use options::Options;
