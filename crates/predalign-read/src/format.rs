//! Tells what a file holds, by its name and its first lines.

use super::bytes::Content;
use super::fields::DocumentFields;
use super::pairs::PairFields;
use super::source::Source;
use super::{conll, delimited, mhtml, subtitles};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Plain,
    Markdown,
    Html,
    /// A web page that was saved as a single file.
    Mhtml,
    /// CoNLL-U or CoNLL-2009.
    Conll,
    /// Document records.
    Records,
    /// SubRip or WebVTT.
    Subtitles,
    Word,
    Pdf,
    /// WARC or WET, which only a corpus can be.
    WebArchive,
}

impl FileKind {
    /// The format that was asked for, or else the one of the file's extension, or else the one that it starts like. A
    /// file that is not text is known by its first bytes, whatever is asked.
    pub(super) fn by_start(source: &Source, asked: Option<Self>) -> Self {
        match (source.content, asked) {
            (Content::Pdf, _) => return Self::Pdf,
            (Content::Zip, _) => return Self::Word,
            (Content::WebArchive, _) => return Self::WebArchive,
            (Content::Text, Some(asked)) => return asked,
            (Content::Text, None) => {}
        }
        let start = String::from_utf8_lossy(source.start()).to_lowercase();
        let inside = start.strip_prefix(['{', '[']).map_or("", str::trim_start);
        // A text may open with a quotation in brackets, but not with a quoted name and a colon.
        let first_name =
            inside.trim_start_matches('{').trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let is_json = first_name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'));
        match source.extension.as_str() {
            "md" | "markdown" | "mdown" | "mkd" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "conllu" | "conll" | "conll09" | "conll2009" | "conllup" => Self::Conll,
            "jsonl" | "ndjson" | "json" | "csv" | "tsv" => Self::Records,
            "mhtml" | "mht" => Self::Mhtml,
            "srt" | "vtt" => Self::Subtitles,
            _ if start.starts_with("<!doctype html") || start.starts_with("<html") => Self::Html,
            _ if mhtml::is_start(&start) => Self::Mhtml,
            _ if conll::is_start(&start) => Self::Conll,
            _ if subtitles::is_start(&start) => Self::Subtitles,
            extension if is_json || extension != "txt" && inside.starts_with(['"', '{']) => Self::Records,
            _ => Self::Plain,
        }
    }

    /// What a file holds. Nothing is taken from it, but it is read far enough to find a table that is piped in or named
    /// `.txt`.
    pub fn of(source: &mut Source, asked: Option<Self>, names: &DocumentFields) -> Self {
        let kind = Self::by_start(source, asked);
        let is_table = asked.is_none()
            && kind == Self::Plain
            && [names.wanted(), PairFields::default().wanted(false)]
                .iter()
                .any(|wanted| delimited::is_table(source, wanted));
        if is_table { Self::Records } else { kind }
    }
}
