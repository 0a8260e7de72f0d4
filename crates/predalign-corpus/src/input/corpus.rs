//! Where a corpus is, and its files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use predalign_io::{Error, Result, is_stray};
use predalign_read::{DocumentFields, Reading};

use crate::dates::DateOrder;

/// Where a corpus is, and how to read it.
#[derive(Clone, Default)]
pub struct Corpus {
    pub paths: Vec<PathBuf>,
    pub fields: DocumentFields,
    pub reading: Reading,
    pub skip_invalid: bool,
    pub date_order: Option<DateOrder>,
    /// Read every type of Gigaword document, and not only `story`.
    pub all_types: bool,
}

fn walk(path: &Path, files: &mut Vec<PathBuf>, depth: usize) -> Result<()> {
    if !path.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    if depth > 40 {
        return Err(Error::file(path, "is more than 40 folders deep; does a link lead back to a folder above it?"));
    }
    let entries = path
        .read_dir()
        .and_then(|entries| entries.map(|entry| entry.map(|entry| entry.path())).collect::<std::io::Result<Vec<_>>>());
    let mut entries = entries.map_err(|error| Error::io(path, &error))?;
    // Spark and Hadoop start the names of their own files with `_`.
    let is_left_out = |name: &OsStr| is_stray(name) || name.as_encoded_bytes().starts_with(b"_");
    entries.retain(|entry| !entry.file_name().is_some_and(is_left_out));
    entries.sort();
    // news-please saves each page twice, as `story.html` and as its record `story.html.json`.
    let has_record = |page: &PathBuf| {
        page.extension().is_some_and(|own| own == "html")
            && entries.binary_search(&page.with_extension("html.json")).is_ok()
    };
    entries.iter().filter(|entry| !has_record(entry)).try_for_each(|entry| walk(entry, files, depth + 1))
}

impl Corpus {
    /// Every file, in a fixed order. In a folder, stray files and names that start with `_` are not part of the corpus.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            let before = files.len();
            walk(path, &mut files, 0)?;
            if files.len() == before {
                return Err(Error::file(path, "is a folder with no files in it"));
            }
        }
        Ok(files)
    }
}
