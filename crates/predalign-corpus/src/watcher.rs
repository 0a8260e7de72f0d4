//! Progress, and stopping a long job.

use predalign_io::Result;

/// Hears how far a long job has come: what it counts, how many so far, and the share if that is known. An error stops the job.
pub type Watcher<'a> = &'a mut dyn FnMut(&'static str, u64, Option<f64>) -> Result<()>;
