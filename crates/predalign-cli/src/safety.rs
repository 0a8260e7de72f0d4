//! What keeps a command from harming the user's files.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use predalign_corpus::input::Corpus;
use predalign_io::Result;
use same_file::Handle;

use crate::gold::texts_beside;

/// Whether a path that is read leads to a given file, by any name or link.
fn leads_to(input: &Path, file: &Handle) -> bool {
    // Opening a named pipe would wait for its writer.
    let opened =
        if input == Path::new("-") { Some(Handle::stdin()) } else { input.is_file().then(|| Handle::from_path(input)) };
    matches!(opened, Some(Ok(handle)) if handle == *file)
}

/// The files behind one argument. Every file of a corpus or of `mine`'s folder counts, but of any other folder only the
/// models.
fn files(argument: &str, path: &Path) -> Vec<PathBuf> {
    let corpus = Corpus { paths: vec![path.into()], ..Corpus::default() };
    match argument {
        "paths" | "pairs" | "folder" => corpus.files().unwrap_or_default(),
        "gold" => corpus.paths.into_iter().chain(texts_beside(path)).collect(),
        _ => {
            let entries = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            entries
                .filter(|entry| entry.extension().is_some_and(|own| own == "safetensors"))
                .chain(corpus.paths)
                .collect()
        }
    }
}

/// Refuses a call that would write to a file which another of its arguments names. It looks at every path that the
/// command takes, so a new command needs nothing more.
pub fn refuse_writing_over_input(mut matches: &ArgMatches) -> Result<()> {
    let mut command = "";
    while let Some((name, inner)) = matches.subcommand() {
        (command, matches) = (if command.is_empty() { name } else { command }, inner);
    }
    let paths_of = |argument: &str| matches.try_get_many::<PathBuf>(argument).ok().flatten().into_iter().flatten();
    // `sample` writes the key that `eval` reads.
    for written in ["output", "merged"].into_iter().chain((command == "sample").then_some("key")) {
        for path in paths_of(written).filter(|path| *path != Path::new("-") && path.is_file()) {
            let Ok(file) = Handle::from_path(path) else { continue };
            let others = matches.ids().map(|id| id.as_str()).filter(|&argument| argument != written);
            let mut inputs =
                others.flat_map(|argument| paths_of(argument).flat_map(move |input| files(argument, input)));
            if let Some(input) = inputs.find(|input| leads_to(input, &file)) {
                let input = if input == Path::new("-") { "standard input".into() } else { input.display().to_string() };
                let cause =
                    format!("--{written} {} would replace the input {input}; choose another name", path.display());
                return Err(predalign::Error::Option(cause).into());
            }
        }
    }
    Ok(())
}
