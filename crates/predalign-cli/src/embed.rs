//! The commands as calls, for the Python package. Options are given as the flags that they mirror, so they are checked
//! in one place.

use clap::{Args, FromArgMatches};
use predalign::{Aligner, Comparison, Document, FragmentMethod, Method, Options, Pair};
pub use predalign_corpus::Watcher;
pub use predalign_corpus::mining::{Job, Run, Summary, work_shard};
use predalign_corpus::pairing::Found;
use predalign_io::read::{self, DocumentFields, Limits, PairFields};
use predalign_io::write::{Report, Terminal};
use predalign_io::{Error, Result};
use serde_json::{Map, Value};

use crate::commands::mine::Mine;
pub use crate::commands::mine::describe_run;
use crate::commands::pair::FindPairs;
use crate::console::Progress;
use crate::flags::{AlignFlags, RunFlags, fragment_methods, is_weighted, methods};
use crate::usage;

fn parse<T: Args + FromArgMatches>(arguments: &[String]) -> Result<T> {
    let command = T::augment_args(clap::Command::new("predalign").no_binary_name(true).disable_help_flag(true));
    command.try_get_matches_from(arguments).and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
        let message = error.to_string();
        usage(message.trim_start_matches("error: ").split("\n\n").next().unwrap_or(""))
    })
}

/// The flags of `align` and of `fragments` together.
#[derive(Args)]
struct AlignerFlags {
    #[arg(long, value_parser = methods(), default_value_t)]
    method: Method,
    #[arg(long, value_parser = fragment_methods(), default_value_t)]
    fragment_method: FragmentMethod,
    #[arg(long)]
    min_fragment_score: Option<f32>,
    #[arg(long)]
    explain: bool,
    #[arg(long)]
    patterns: bool,
    #[arg(long)]
    keep_identical: bool,
    #[command(flatten)]
    flags: AlignFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub fn aligner_options(arguments: &[String]) -> Result<Options> {
    let own: AlignerFlags = parse(arguments)?;
    let mut options = own.run.options();
    (options.method, options.fragment_method, options.min_fragment_score) =
        (own.method, own.fragment_method, own.min_fragment_score);
    (options.explain, options.patterns, options.keep_identical) = (own.explain, own.patterns, own.keep_identical);
    own.flags.apply(&mut options, is_weighted(own.method) || own.explain).map(|()| options)
}

pub fn mine_job(arguments: &[String]) -> Result<Job> {
    parse::<Mine>(arguments)?.job()
}

pub fn pair(arguments: &[String], watcher: Watcher<'_>, emit: &mut dyn FnMut(Found) -> Result<()>) -> Result<()> {
    parse::<FindPairs>(arguments)?.find(watcher, emit).map(drop)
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

fn fields(record: &str) -> std::result::Result<Map<String, Value>, String> {
    serde_json::from_str(record).map_err(|error| format!("is not a record: {error}"))
}

/// A pair from its record in JSON, or what is wrong with it.
pub fn pair_record(record: &str, number: usize) -> std::result::Result<Pair, String> {
    read::pair_from(&fields(record)?, number, &PairFields::default(), &Limits::default())
}

pub fn document_record(record: &str, number: usize) -> std::result::Result<Document, String> {
    let mut document = DocumentFields::default().document(&fields(record)?, &Limits::default())?;
    if document.id.is_null() {
        document.id = number.into();
    }
    Ok(document)
}

/// The terminal view or the HTML report of a comparison, or of several texts, from its record in JSON.
pub fn render(record: &str, as_html: bool) -> Result<String> {
    let invalid =
        |error: serde_json::Error| Error::from(predalign::Error::Input(format!("not a record from align: {error}")));
    if fields(record).is_ok_and(|fields| fields.contains_key("texts")) {
        let (survey, mut report) = (serde_json::from_str(record).map_err(invalid)?, Report::new()?);
        return Ok(if as_html {
            [report.start(), report.survey(&survey)?, report.end("")?].concat()
        } else {
            Terminal::new(100, false).survey(&survey)
        });
    }
    let comparison: Comparison = serde_json::from_str(record).map_err(invalid)?;
    if as_html { Report::page(&comparison, &[]) } else { Ok(Terminal::new(100, false).comparison(&comparison)) }
}
