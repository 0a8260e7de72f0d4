//! A corpus, streamed: JSON Lines, CSV, TSV, Parquet, Gigaword's SGML, and folders of any of those or of text files.

mod names;
mod parquet;
mod sgml;

use std::io::Read;
use std::path::{Path, PathBuf};

use predalign::Document;
use predalign_io::read::{self, DocumentFields, LanguageCheck, Reading, Rows, Source};
use predalign_io::{Error, Result};
use serde_json::{Map, Value};

pub(crate) use self::names::telling_name;
pub(crate) use self::parquet::rows as parquet_rows;
pub use self::sgml::Gigaword;
use crate::dates::DateOrder;

/// A first line that is longer, or that ends like a sentence, is no headline.
const LONGEST_HEADLINE: usize = 160;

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

/// What a reading passed over.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Skipped {
    pub invalid: u64,
    pub not_stories: u64,
}

pub struct Article {
    pub document: Document,
    pub line: usize,
    /// The share of its file that has been read, if that is known.
    pub progress: Option<f64>,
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
    entries.retain(|entry| !entry.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '_'])));
    entries.sort();
    entries.iter().try_for_each(|entry| walk(entry, files, depth + 1))
}

/// A text file's headline is its first line, and its date is one in its name, such as `2020-06-03`.
fn described(mut document: Document, path: &Path) -> Document {
    let first = document.text.trim_start().split_once(['\n', '\r']).map(|(line, _)| line.trim());
    document.title = document
        .title
        .or(first.filter(|line| line.len() <= LONGEST_HEADLINE && !line.ends_with(['.', ','])).map(Into::into));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    document.date = name
        .char_indices()
        .filter_map(|(at, _)| name.get(at..at + 10))
        .find(|part| part.as_bytes()[4] == b'-' && part.parse::<jiff::civil::Date>().is_ok())
        .map(Into::into);
    document
}

impl Corpus {
    /// Every file, in a fixed order. In a folder, names that start with `.` or `_` are not part of the corpus.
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

    pub fn reader(&self) -> Reader<'_> {
        Reader { corpus: self, skipped: Skipped::default(), count: 0, language: LanguageCheck::default() }
    }
}

/// Reads the files of a corpus in turn. An article with no id gets its number among them all.
pub struct Reader<'a> {
    corpus: &'a Corpus,
    pub skipped: Skipped,
    count: u64,
    language: LanguageCheck,
}

impl Reader<'_> {
    /// Passes on a record, or counts it if it is invalid and those are to be skipped.
    pub(crate) fn valid<T>(&mut self, record: Result<T>) -> Result<Option<T>> {
        match record {
            Err(error @ Error::Record { .. }) if self.corpus.skip_invalid => {
                (self.corpus.reading.warn)(&format!("skipped {error}"));
                self.skipped.invalid += 1;
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    pub fn read(&mut self, path: &Path, visit: &mut dyn FnMut(Article) -> Result<()>) -> Result<()> {
        let (corpus, name) = (self.corpus, path.display().to_string());
        // A name that the user gave must be in some record of the file.
        let mut missing: Option<Vec<String>> = None;
        let mut from_fields = |line: usize, fields: &Map<String, Value>| {
            let absent = corpus.fields.missing(fields);
            missing
                .get_or_insert_with(|| absent.iter().map(|&name| name.clone()).collect())
                .retain(|name| absent.contains(&name));
            Ok((
                line,
                corpus
                    .fields
                    .document(fields, &corpus.reading.limits)
                    .map_err(|cause| Error::record(&name, line, cause))?,
            ))
        };
        let mut give = |reader: &mut Self, record: Result<(usize, Document)>, progress: Option<f64>| {
            reader.count += 1;
            let Some((line, mut document)) = reader.valid(record)? else { return Ok(()) };
            if document.id.is_null() {
                document.id = reader.count.into();
            }
            reader
                .language
                .warning(|| format!("{name}:{line}"), &document.text)
                .iter()
                .for_each(|warning| (corpus.reading.warn)(warning));
            visit(Article { document, line, progress })
        };
        let mut magic = [0; 4];
        if path.is_file()
            && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
            && magic == *b"PAR1"
        {
            parquet::rows(path, &mut |row, total, fields| {
                give(self, from_fields(row, &fields), Some(row as f64 / total as f64))
            })?;
        } else {
            let source = Source::open(path, &corpus.reading)?;
            if Gigaword::is_start(source.start()) {
                let mut documents = Gigaword::new(source, corpus.all_types);
                while let Some(record) = documents.next() {
                    give(self, record, documents.source.progress())?;
                }
                self.skipped.not_stories += documents.not_stories;
            } else if read::holds_records(&source, None) || path == Path::new("-") {
                let mut rows = Rows::new(source, &corpus.fields.wanted())?;
                while let Some(row) = rows.next() {
                    give(self, row.and_then(|row| from_fields(row.line, &row.fields)), rows.source.progress())?;
                }
            } else {
                give(self, read::document(source, None).map(|document| (1, described(document, path))), Some(1.0))?;
            }
        }
        missing
            .into_iter()
            .flatten()
            .next()
            .map_or(Ok(()), |field| Err(Error::file(path, format!("no record has the field {field:?}"))))
    }
}
