//! The files of two folders, paired by their paths.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};

use predalign::{Both, Builder, Document, Pair, UnreadKind, Which};
use predalign_io::{Error, Result, is_litter};
use walkdir::WalkDir;

use super::format::FileKind;
use super::reading::Reading;
use super::source::Source;
use super::text::document;

/// These hold a repository's history, and none of its documents.
const HISTORIES: [&str; 3] = [".git", ".hg", ".svn"];
const CHUNK_BYTES: u64 = 1 << 16;

/// One version of a file.
#[derive(Clone, Debug)]
pub struct FileVersion {
    /// Its path within its folder or repository.
    pub name: String,
    /// Where it can be read.
    pub path: PathBuf,
}

/// A file's old and new version. An added file has no old one, and a removed file no new one.
#[derive(Clone, Debug)]
pub struct FilePair(pub Both<Option<FileVersion>>);

#[derive(Clone, Debug, Default)]
pub struct PairedFiles {
    /// The files that differ, in the order of their paths.
    pub pairs: Vec<FilePair>,
    /// How many more have the same path and the same bytes in both folders.
    pub identical: usize,
    /// What stands before each side's names.
    pub roots: Both<PathBuf>,
}

/// A file's bytes, a part at a time.
fn chunks(path: &Path) -> Result<impl Iterator<Item = Result<Vec<u8>>>> {
    let file = File::open(path).map_err(|error| Error::io(path, &error))?;
    Ok(std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        let read = (&file).take(CHUNK_BYTES).read_to_end(&mut chunk).map_err(|error| Error::io(path, &error));
        read.map(|count| (count > 0).then_some(chunk)).transpose()
    }))
}

fn checksum(path: &Path) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    for chunk in chunks(path)? {
        hasher.write(&chunk?);
    }
    Ok(hasher.finish())
}

fn are_identical(old: &Path, new: &Path) -> Result<bool> {
    let mut others = chunks(new)?;
    for chunk in chunks(old)? {
        if Some(chunk?) != others.next().transpose()? {
            return Ok(false);
        }
    }
    Ok(others.next().is_none())
}

/// Every file in a folder and in those below it, by its path within the folder.
pub fn files_in(folder: &Path) -> Result<BTreeMap<PathBuf, FileVersion>> {
    let mut files = BTreeMap::new();
    let is_document = |name: &OsStr| !is_litter(name) && HISTORIES.iter().all(|history| name != *history);
    let is_wanted = |entry: &walkdir::DirEntry| entry.depth() == 0 || is_document(entry.file_name());
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| match (error.path(), error.io_error()) {
            (Some(path), Some(cause)) => Error::io(path, cause),
            (path, _) => Error::file(path.unwrap_or(folder), "is a link to a folder that holds it"),
        })?;
        if entry.file_type().is_file() {
            let within = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned();
            let name = Vec::from_iter(within.iter().map(|part| part.to_string_lossy())).join("/");
            files.insert(within, FileVersion { name, path: entry.into_path() });
        } else if !entry.file_type().is_dir() {
            return Err(Error::file(entry.path(), "is neither a file nor a folder"));
        }
    }
    Ok(files)
}

impl PairedFiles {
    /// A removed file and an added one with the same bytes are one that was renamed.
    pub fn of_folders(old: &Path, new: &Path) -> Result<Self> {
        let (old_files, mut new_files) = (files_in(old)?, files_in(new)?);
        if old_files.is_empty() && new_files.is_empty() {
            return Err(Error::file(new, format!("has no files, and neither has {}", old.display())));
        }
        let mut paired = Self { roots: Both::new(old.into(), new.into()), ..Self::default() };
        let mut removed = BTreeMap::<u64, Vec<FileVersion>>::new();
        for (within, old) in old_files {
            match new_files.remove(&within) {
                Some(new) if are_identical(&old.path, &new.path)? => paired.identical += 1,
                Some(new) => paired.pairs.push(FilePair(Both::new(Some(old), Some(new)))),
                None => removed.entry(checksum(&old.path)?).or_default().push(old),
            }
        }
        for new in new_files.into_values() {
            let old = removed.get_mut(&checksum(&new.path)?).and_then(Vec::pop);
            paired.pairs.push(FilePair(Both::new(old, Some(new))));
        }
        paired.pairs.extend(removed.into_values().flatten().map(|old| FilePair(Both::new(Some(old), None))));
        paired.pairs.sort_by(|one, other| one.name().cmp(other.name()));
        Ok(paired)
    }

    /// The two texts of a file, of which a missing one is empty. Its id is the file's path, and its field `file_change` is [`FilePair::change`].
    pub fn read(&self, file: &FilePair, format: Option<FileKind>, reading: &Reading) -> Result<Pair> {
        let side = |which: Which| -> Result<Document> {
            let (name, mut document) = match &file.0[which] {
                Some(FileVersion { name, path }) => (name.as_str(), text_or_unread(path, format, reading)?),
                None => (file.name(), Document::default()),
            };
            document.id = self.roots[which].join(name).display().to_string().into();
            Ok(document)
        };
        let mut pair = Pair::new(side(Which::A)?, side(Which::B)?);
        pair.id = file.name().into();
        pair.fields.insert("file_change".into(), file.change().into());
        Ok(pair)
    }
}

/// A picture among the documents does not end the run. It is a document of which nothing was read, and says why.
fn text_or_unread(path: &Path, format: Option<FileKind>, reading: &Reading) -> Result<Document> {
    match Source::open(path, reading).and_then(|source| document(source, format)) {
        Err(Error::File { line, cause, .. }) => {
            let (mut builder, place) =
                (Builder::default(), line.map(|line| format!("line {line}: ")).unwrap_or_default());
            builder.unread(
                UnreadKind::Text,
                format!("the whole file ({place}{cause})"),
                &checksum(path)?.to_le_bytes(),
            );
            Ok(builder.finish())
        }
        other => other,
    }
}

impl FilePair {
    /// Its new name, if it has one.
    pub fn name(&self) -> &str {
        self.0.b.as_ref().or(self.0.a.as_ref()).map_or("", |version| &version.name)
    }

    /// `added`, `removed`, `renamed` or `changed`. A renamed file may have been changed too.
    pub fn change(&self) -> &'static str {
        match (&self.0.a, &self.0.b) {
            (None, _) => "added",
            (_, None) => "removed",
            (Some(old), Some(new)) if old.name != new.name => "renamed",
            _ => "changed",
        }
    }
}
