//! Each file of a corpus to its articles.

use std::io::Read;
use std::path::Path;

use predalign::Document;
use predalign_io::{Error, Result};
use predalign_read::{self as read, FileKind, IdCheck, LanguageCheck, Rows, Source};
use serde_json::{Map, Value};

use super::corpus::Corpus;
use super::names::{date_in_name, folder_fields};
use super::parquet::ParquetRows;
use super::sgml::Gigaword;
use super::warc::WebArchive;

/// A first line that is longer, or that ends like a sentence, is no headline.
const LONGEST_HEADLINE: usize = 160;
/// How the name starts of the copy that `mine` makes of input that can be read only once.
pub(crate) const PIPED_COPY: &str = ".predalign-partial-input-";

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

fn headline(text: &str) -> Option<String> {
    let (line, _) = text.trim_start().split_once(['\n', '\r'])?;
    Some(line.trim()).filter(|line| line.len() <= LONGEST_HEADLINE && !line.ends_with(['.', ','])).map(Into::into)
}

fn is_parquet(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"PAR1"
}

/// One file that is being read.
struct Place<'a> {
    /// Its name in messages.
    name: String,
    folder_fields: Map<String, Value>,
    /// The fields that the user named and that no record has had so far; none before the first record.
    missing: Option<Vec<String>>,
    visit: &'a mut dyn FnMut(Article) -> Result<()>,
}

/// Reads the files of a corpus in turn. An article with no id gets its number among them all.
pub struct Reader<'a> {
    corpus: &'a Corpus,
    pub skipped: Skipped,
    count: u64,
    language: LanguageCheck,
    ids: IdCheck,
}

impl Corpus {
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            corpus: self,
            skipped: Skipped::default(),
            count: 0,
            language: LanguageCheck::default(),
            ids: IdCheck::default(),
        }
    }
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

    fn give(&mut self, place: &mut Place<'_>, record: Result<(usize, Document)>, progress: Option<f64>) -> Result<()> {
        self.count += 1;
        let Some((line, mut document)) = self.valid(record)? else { return Ok(()) };
        let at = || format!("{}:{line}", place.name);
        for warning in [self.ids.warning(at, &document.id), self.language.warning(at, &document.text)].iter().flatten()
        {
            (self.corpus.reading.warn)(warning);
        }
        if document.id.is_null() {
            document.id = self.count.into();
        }
        (place.visit)(Article { document, line, progress })
    }

    fn give_record(
        &mut self,
        place: &mut Place<'_>,
        record: Result<(usize, Map<String, Value>)>,
        progress: Option<f64>,
    ) -> Result<()> {
        let Corpus { fields: names, reading, .. } = self.corpus;
        let article = record.and_then(|(line, mut fields)| {
            for (name, value) in &place.folder_fields {
                fields.entry(name).or_insert_with(|| value.clone());
            }
            let absent = names.missing(&fields);
            let missing = place.missing.get_or_insert_with(|| absent.iter().map(|&name| name.clone()).collect());
            missing.retain(|name| absent.contains(&name));
            Ok((
                line,
                names.article(&fields, &reading.limits).map_err(|cause| Error::record(&place.name, line, cause))?,
            ))
        });
        self.give(place, article, progress)
    }

    /// A text that is no record. Its headline is its first line, and its path may give its date and outlet.
    fn give_text(
        &mut self,
        place: &mut Place<'_>,
        path: &Path,
        record: Result<(usize, Document)>,
        progress: Option<f64>,
    ) -> Result<()> {
        let mut fields = place.folder_fields.clone();
        fields.insert(self.corpus.fields.text.as_deref().unwrap_or("text").into(), "".into());
        let of_folders = self.corpus.fields.article(&fields, &self.corpus.reading.limits).unwrap_or_default();
        let described = record.map(|(line, document)| {
            let mut document = read::main_content(document);
            document.title = document.title.or_else(|| headline(&document.text));
            document.date = date_in_name(path).or(document.date).or(of_folders.date);
            document.source = of_folders.source.or(document.source);
            (line, document)
        });
        self.give(place, described, progress)
    }

    fn read_source(&mut self, place: &mut Place<'_>, path: &Path, mut source: Source, is_piped: bool) -> Result<()> {
        let names = &self.corpus.fields;
        if Gigaword::is_start(source.start()) {
            let mut documents = Gigaword::new(source, self.corpus.all_types);
            while let Some(record) = documents.next() {
                self.give(place, record, documents.source.progress())?;
            }
            self.skipped.not_stories += documents.not_stories;
            return Ok(());
        }
        match FileKind::of(&mut source, None, names) {
            FileKind::WebArchive => {
                let mut archive = WebArchive::new(source);
                while let Some(record) = archive.next() {
                    self.give_text(place, Path::new(""), record, archive.source.progress())?;
                }
            }
            // One text is no corpus, so what is piped in must be records.
            kind if kind == FileKind::Records || kind == FileKind::Plain && is_piped => {
                let mut rows = Rows::new(source, &names.wanted())?;
                while let Some(row) = rows.next() {
                    self.give_record(place, row.map(|row| (row.line, row.fields)), rows.source.progress())?;
                }
            }
            _ => {
                let documents = read::documents_in(source, None, names);
                for record in self.valid(documents.map_err(as_record))?.into_iter().flatten() {
                    self.give_text(place, path, record, Some(1.0))?;
                }
            }
        }
        Ok(())
    }

    pub fn read(&mut self, path: &Path, visit: &mut dyn FnMut(Article) -> Result<()>) -> Result<()> {
        let Corpus { fields: names, reading, .. } = self.corpus;
        let is_copy = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PIPED_COPY));
        let name = if is_copy || path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
        let folder_fields = if is_copy { Map::new() } else { folder_fields(path) };
        let mut place = Place { name, folder_fields, missing: None, visit };
        if is_parquet(path) {
            let mut rows = ParquetRows::open(path, &reading.limits, |column| names.reads(column))?;
            while let Some(row) = rows.next() {
                self.give_record(&mut place, Ok(row?), Some(rows.progress()))?;
            }
        } else {
            let mut source = Source::open(path, reading)?;
            source.name.clone_from(&place.name);
            self.read_source(&mut place, path, source, is_copy || !path.is_file())?;
        }
        match place.missing.unwrap_or_default().first() {
            Some(field) => Err(Error::file(place.name, format!("no record has the field {field:?}"))),
            None => Ok(()),
        }
    }
}

/// In a corpus, a file that holds one text is one record, so `--skip-invalid` passes over a scanned PDF.
fn as_record(error: Error) -> Error {
    match error {
        Error::File { file, line, cause } => Error::record(&file, line.unwrap_or(1), cause),
        other => other,
    }
}
