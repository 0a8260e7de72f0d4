//! A file that holds one text.

use predalign::Document;

use super::{DocumentFields, Rows, Source, from_html, from_markdown, parses};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFormat {
    Plain,
    Markdown,
    Html,
    /// CoNLL-U or CoNLL-2009.
    Conll,
    /// Document records.
    Records,
}

impl TextFormat {
    /// By the file's extension, or else by how it starts.
    fn of(source: &Source) -> Self {
        let start = String::from_utf8_lossy(source.start()).to_lowercase();
        let first_row = start.lines().find(|line| !line.starts_with('#')).unwrap_or("");
        match source.extension.as_str() {
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "conllu" | "conll" | "conll09" | "conll2009" | "conllup" => Self::Conll,
            "jsonl" | "ndjson" | "json" | "csv" | "tsv" => Self::Records,
            _ if start.starts_with("<!doctype html") || start.starts_with("<html") => Self::Html,
            _ if first_row.starts_with("1\t") && first_row.matches('\t').count() >= 9 => Self::Conll,
            "txt" => Self::Plain,
            _ if start.strip_prefix(['{', '[']).is_some_and(|rest| rest.trim_start().starts_with(['"', '{'])) => {
                Self::Records
            }
            _ => Self::Plain,
        }
    }
}

/// Whether a file holds records, and not one text.
pub fn holds_records(source: &Source, format: Option<TextFormat>) -> bool {
    format.unwrap_or_else(|| TextFormat::of(source)) == TextFormat::Records
}

/// The one text of a file that holds no records. Its id is the file's name.
pub fn document(mut source: Source, format: Option<TextFormat>) -> Result<Document> {
    let (limits, name) = (source.reading.limits, source.name.clone());
    let mut document = match format.unwrap_or_else(|| TextFormat::of(&source)) {
        TextFormat::Markdown => {
            from_markdown(&source.read_all(limits.document_bytes, &limits.document_fault())?).into()
        }
        TextFormat::Html => {
            let (title, text) = from_html(&source.read_all(limits.record_bytes, &limits.record_fault())?, &limits)
                .map_err(|cause| Error::file(&name, cause))?;
            limits.check_document(&text).map_err(|cause| Error::file(&name, cause))?;
            let mut document = Document::from(text);
            document.title = title;
            document
        }
        TextFormat::Conll => {
            let mut document = Document::default();
            document.parse =
                Some(parses(source)?.into_iter().flat_map(|part| part.parse.unwrap_or_default()).collect());
            document
        }
        TextFormat::Plain | TextFormat::Records => {
            source.read_all(limits.document_bytes, &limits.document_fault())?.into()
        }
    };
    document.id = name.into();
    Ok(document)
}

/// Documents, each with the line that it starts on.
type Documents = Box<dyn Iterator<Item = Result<(usize, Document)>> + Send>;

/// The documents of any file: its one text, or its records.
pub fn documents_in(source: Source, format: Option<TextFormat>, names: &DocumentFields) -> Result<Documents> {
    if !holds_records(&source, format) {
        return Ok(Box::new(std::iter::once(Ok((1, document(source, format)?)))));
    }
    let (name, limits, names) = (source.name.clone(), source.reading.limits, names.clone());
    Ok(Box::new(Rows::new(source, &names.wanted())?.map(move |row| {
        let row = row?;
        let mut document =
            names.document(&row.fields, &limits).map_err(|cause| Error::record(&name, row.line, cause))?;
        if document.id.is_null() {
            document.id = row.number.into();
        }
        Ok((row.line, document))
    })))
}
