//! The temporary files and folders of this process. A signal ends it without dropping them, so they are listed here.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a path on the list until it is dropped.
pub struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        paths().retain(|path| *path != self.0);
    }
}

/// Makes a temporary file or folder, and lists it in the same step, so that no signal falls between the two.
pub fn listed<T: AsRef<Path>>(make: impl FnOnce() -> std::io::Result<T>) -> std::io::Result<(T, Listed)> {
    let mut paths = paths();
    let made = make()?;
    let path = made.as_ref().to_owned();
    paths.push(path.clone());
    Ok((made, Listed(path)))
}

/// Runs a step that no signal may cut short.
pub(crate) fn uninterrupted<R>(step: impl FnOnce() -> R) -> R {
    let _paths = paths();
    step()
}

/// Removes all that is listed, and then calls `end`, which should end the process. Nothing can be listed meanwhile.
pub fn remove_all_and(end: impl FnOnce()) {
    let paths = paths();
    for path in paths.iter() {
        // Other threads still run, and may add a file to a folder while it is being removed.
        _ = std::fs::remove_file(path).is_ok() || (0..10).any(|_| std::fs::remove_dir_all(path).is_ok());
    }
    end();
}
