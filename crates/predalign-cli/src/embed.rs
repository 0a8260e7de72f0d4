//! What the Python package shares with the command: its defaults, its messages and its progress bar.

use clap::{Args, FromArgMatches};
use predalign::Aligner;
use predalign_corpus::mining::Job;
use predalign_io::{Error, Result};

use crate::commands::mine::Mine;
pub use crate::commands::mine::{describe_run, for_mining};
pub use crate::commands::pair::find_pairs;
use crate::console::Progress;
pub use crate::console::warn;
use crate::flags::RunFlags;
pub use crate::flags::read_parameters;
use crate::usage::usage;

pub const CACHE_WORDS: usize = RunFlags::CACHE_WORDS;
pub const MINE_CACHE_WORDS: usize = Mine::CACHE_WORDS;
pub const SHARD_PAIRS: u32 = Mine::SHARD_PAIRS;

/// The job of a command line for `mine`, as users type it for the Ray job.
pub fn mine_job(arguments: &[String]) -> Result<Job> {
    let command = Mine::augment_args(clap::Command::new("predalign").no_binary_name(true).disable_help_flag(true));
    let parsed = command.try_get_matches_from(arguments).and_then(|matches| Mine::from_arg_matches(&matches));
    let first_paragraph =
        |error: clap::Error| usage(error.to_string().trim_start_matches("error: ").split("\n\n").next().unwrap_or(""));
    parsed.map_err(first_paragraph)?.job()
}

/// A watcher that shows progress as the command does, and stops the job once `is_stopped` says so.
pub fn watcher(quiet: bool, is_stopped: impl Fn() -> bool) -> impl FnMut(&'static str, u64, Option<f64>) -> Result<()> {
    let mut progress = Progress::new(quiet);
    move |unit, done, share| {
        progress.update(unit, done, share);
        if is_stopped() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

/// The bytes of text that are worth giving an aligner in one call; none if it wants all at once.
pub fn batch_bytes(aligner: &Aligner) -> Option<usize> {
    Some(crate::stream::batch_bytes(aligner)).filter(|&bytes| bytes < usize::MAX)
}
