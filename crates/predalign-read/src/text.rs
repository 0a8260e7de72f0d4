//! The documents of a file, in whatever format.

use std::io::Cursor;

use predalign::{BlockKind, Document, Origin};

use super::conll::{self, Parses};
use super::fields::DocumentFields;
use super::format::FileKind;
use super::ids::IdCheck;
use super::reading::{Limits, Reading};
use super::rows::Rows;
use super::source::Source;
use super::{docx, html, markdown, mhtml, pdf, subtitles};
use predalign_io::{Error, Result};

/// Documents, each with the line that it starts on.
type Documents = Box<dyn Iterator<Item = Result<(usize, Document)>> + Send>;

/// More than the calls for one level of a file's nesting take.
const STACK_FOR_LEVEL: usize = 16 << 10;

/// Runs a reader that calls itself for each level of a file, on a stack that is deep enough for the limit.
fn with_stack_for(
    limits: &Limits,
    read: impl FnOnce() -> std::result::Result<Document, String> + Send,
) -> std::result::Result<Document, String> {
    let thread =
        std::thread::Builder::new().stack_size(limits.depth.saturating_add(64).saturating_mul(STACK_FOR_LEVEL));
    std::thread::scope(|scope| {
        let reader = thread.spawn_scoped(scope, read).map_err(|error| format!("cannot be read: {error}"))?;
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The text of a file that holds no records. Its id is the file's name.
fn only_text(mut source: Source, kind: FileKind) -> Result<Document> {
    let (limits, name, warn) = (source.reading.limits, source.name.clone(), source.reading.warn.clone());
    let (most, fault, reading) = (limits.record_bytes, limits.file_fault(), source.reading.clone());
    let read = match kind {
        FileKind::Pdf => {
            let warn = |message: &str| warn(&format!("{name}: {message}"));
            let reading = source.reading.clone();
            pdf::document(source.all_bytes(most, &fault)?, &reading, &warn)
        }
        FileKind::Word => {
            let bytes = source.all_bytes(most, &fault)?;
            with_stack_for(&limits, || docx::document(&bytes, &reading))
        }
        FileKind::Mhtml => {
            let bytes = source.all_bytes(most, &fault)?;
            with_stack_for(&limits, || html::page(&mhtml::page(&bytes, &reading)?, &reading))
        }
        FileKind::Conll => Ok(conll::joined(source)?),
        FileKind::Html => {
            let html = source.read_all(most, &fault)?;
            with_stack_for(&limits, || html::page(&html, &reading))
        }
        FileKind::Subtitles => Ok(subtitles::document(&mut source)?),
        FileKind::Markdown => {
            let markdown = source.read_all(limits.document_bytes, &limits.document_fault())?;
            with_stack_for(&limits, || markdown::document(&markdown, &reading))
        }
        _ => Ok(source.read_all(limits.document_bytes, &limits.document_fault())?.into()),
    };
    let checked = read.and_then(|document| limits.check_document(&document.text).map(|()| document));
    let mut document = checked.map_err(|cause| Error::file(&name, cause))?;
    document.id = name.into();
    document.origin = match kind {
        FileKind::Markdown => Some(Origin::Markdown),
        FileKind::Html | FileKind::Mhtml => Some(Origin::Web),
        FileKind::Word => Some(Origin::Word),
        FileKind::Pdf => Some(Origin::Pdf),
        _ => None,
    };
    Ok(document)
}

fn records(source: Source, names: &DocumentFields) -> Result<Documents> {
    let (name, reading, names, mut ids) =
        (source.name.clone(), source.reading.clone(), names.clone(), IdCheck::default());
    Ok(Box::new(Rows::new(source, &names.wanted())?.map(move |row| {
        let row = row?;
        let mut document =
            names.document(&row.fields, &reading.limits).map_err(|cause| Error::record(&name, row.line, cause))?;
        ids.warning(|| format!("{name}:{}", row.line), &document.id).iter().for_each(|warning| (reading.warn)(warning));
        if document.id.is_null() {
            document.id = row.number.into();
        }
        Ok((row.line, document))
    })))
}

/// The id of a file's only parse is the file's name. That of one of several is its own, or else the name and its number.
fn named_parses(source: Source) -> Documents {
    let (name, mut parses, mut count) = (source.name.clone(), Parses::new(source), 0);
    Box::new(std::iter::from_fn(move || {
        count += 1;
        Some(parses.next()?.map(|(line, mut document)| {
            if count == 1 && parses.is_at_end() {
                document.id = name.clone().into();
            } else if document.id.is_null() {
                document.id = format!("{name}#{count}").into();
            }
            (line, document)
        }))
    }))
}

/// The documents of any file: its records, its parses, or its one text, whose id is the file's name.
pub fn documents_in(mut source: Source, format: Option<FileKind>, names: &DocumentFields) -> Result<Documents> {
    match FileKind::of(&mut source, format, names) {
        FileKind::Records => records(source, names),
        FileKind::Conll => Ok(named_parses(source)),
        kind => Ok(Box::new(std::iter::once(Ok((1, only_text(source, kind)?))))),
    }
}

/// A whole file as one text, whose id is the file's name. Several parses are joined, and records are taken as they are
/// written.
pub fn document(source: Source, format: Option<FileKind>) -> Result<Document> {
    let kind = FileKind::by_start(&source, format);
    only_text(source, kind)
}

/// The one document of a file that is in memory, of any kind that is read. `name` is the file's name.
pub fn document_from_bytes(name: &str, bytes: impl Into<Vec<u8>>, reading: &Reading) -> Result<Document> {
    only_document(Source::new(name, Box::new(Cursor::new(bytes.into())), reading)?)
}

/// The one document of a file, of any kind that is read.
pub fn only_document(source: Source) -> Result<Document> {
    let name = &source.name.clone();
    let mut documents = documents_in(source, None, &DocumentFields::default())?;
    match (documents.next().transpose()?, documents.next().transpose()?) {
        (Some((_, document)), None) => Ok(document),
        (None, _) => Err(Error::file(name, "holds no document")),
        (_, Some((line, _))) => Err(Error::at(name, line, "starts a second document, where only one is wanted")),
    }
}

/// A document less its margins and metadata, for a caller that keeps only its text and so could not tell them apart.
pub fn main_content(document: Document) -> Document {
    let mut document = document.without_margins();
    if document.blocks.first().is_some_and(|block| block.kind == BlockKind::Metadata) {
        let blocks = std::mem::take(&mut document.blocks);
        let main = blocks.iter().find(|block| block.kind != BlockKind::Metadata);
        document.text = document.text.chars().skip(main.map_or(usize::MAX, |block| block.start)).collect();
    }
    document
}
