//! The `predalign` command, as a library, so that the Python package runs the very same code and options.
//!
//! Its interface is theirs to change; the stable one for Rust programs is the `predalign` crate.

mod commands;
mod comparing;
mod console;
mod corpus_flags;
pub mod embed;
mod flags;
mod gold;
mod inputs;
mod safety;
#[cfg(unix)]
mod signals;
mod stream;
mod usage;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use predalign_io::{Error, Result};

use crate::commands::{
    align, browse, check, completions, counts, diff, eval, fragments, mine, pair, parse, sample, serve, text, tune,
};

/// A semantic diff for English text: what one text says that another leaves out, or says differently.
#[derive(Parser)]
#[command(name = "predalign", bin_name = "predalign", version, max_term_width = 110)]
#[command(after_help = "Examples:\n  predalign diff a.txt b.txt\n  predalign check source.txt summary.txt")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Diff(diff::Diff),
    Check(check::Check),
    Serve(serve::Serve),
    Align(align::Align),
    Fragments(fragments::Extract),
    Text(text::Text),
    Parse(parse::Parse),
    Pair(pair::FindPairs),
    Mine(mine::Mine),
    Browse(browse::Browse),
    #[command(subcommand)]
    Eval(eval::Eval),
    #[command(subcommand)]
    Sample(sample::Sample),
    Tune(tune::Tune),
    Counts(counts::Counts),
    Completions(completions::Completions),
}

fn run_command(command: Command) -> Result<u8> {
    let result = match command {
        Command::Diff(command) => return command.run(),
        Command::Check(command) => return command.run(),
        Command::Serve(command) => command.run(),
        Command::Align(command) => command.run(),
        Command::Fragments(command) => command.run(),
        Command::Text(command) => command.run(),
        Command::Parse(command) => command.run(),
        Command::Pair(command) => command.run(),
        Command::Mine(command) => command.run(),
        Command::Browse(command) => command.run(),
        Command::Eval(command) => command.run(),
        Command::Sample(command) => command.run(),
        Command::Tune(command) => command.run(),
        Command::Counts(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
    };
    result.map(|()| 0)
}

/// Runs a command line, whose first item is the program's name, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let parsed = Cli::command().try_get_matches_from(arguments);
    let (cli, matches) = match parsed.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches))) {
        Ok(parsed) => parsed,
        Err(error) => {
            _ = error.print();
            return if error.use_stderr() { 2 } else { 0 };
        }
    };
    #[cfg(unix)]
    signals::clean_up_when_ended();
    match safety::refuse_writing_over_input(&matches).and_then(|()| run_command(cli.command)) {
        Ok(status) => status,
        Err(Error::ClosedPipe) => 0,
        Err(error) => {
            console::say(&format!("error: {error}"));
            if matches!(error, Error::Library(predalign::Error::Option(_))) { 2 } else { 1 }
        }
    }
}
