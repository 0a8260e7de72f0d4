//! The work folder, where each step leaves its files for the next.

use std::path::{Path, PathBuf};

use predalign_io::Output;
use predalign_io::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::spill::SCRATCH;

const WORK: &str = ".predalign-work";
/// How the names of our files in the work folder start.
pub(super) const WORK_FILES: [&str; 6] = [SCRATCH, Output::PARTIAL, "plan.", "pairs-", "evidence-", "done-"];

pub(super) fn work(out: &Path) -> PathBuf {
    out.join(WORK)
}

pub(super) fn evidence_path(out: &Path, shard: usize) -> PathBuf {
    work(out).join(format!("evidence-{shard:06}.jsonl"))
}

pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    match std::fs::read(path) {
        Ok(bytes) => {
            serde_json::from_slice(&bytes).map(Some).map_err(|error| Error::file(path, format!("is damaged: {error}")))
        }
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::io(path, &error)),
    }
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let mut output = Output::create(Some(path))?;
    output.json(value)?;
    output.finish()
}

pub(super) fn remove_starting(folder: &Path, starts: &[&str]) -> Result<()> {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if starts.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)) {
            std::fs::remove_file(entry.path()).map_err(|error| Error::io(entry.path(), &error))?;
        }
    }
    Ok(())
}
