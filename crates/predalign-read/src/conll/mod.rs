//! Parses from other tools: CoNLL-U, alone or with Universal Propositions 1.0 or 2.0, and CoNLL-2009.

mod columns;
mod sentence;
mod universal;

use predalign::{Document, ParsedSentence};

use self::columns::{Layout, Row};
use super::reading::{Limits, Reading};
use super::source::Source;
use predalign_io::{Error, Result};

/// Whether a text starts as a parse does: after any comments, with word 1 and ten columns or more.
pub(super) fn is_start(text: &str) -> bool {
    let first_row = text.split(['\r', '\n']).find(|line| !line.starts_with('#') && !line.is_empty()).unwrap_or("");
    text.starts_with("# global.columns")
        || (first_row.starts_with("1\t") || first_row.starts_with("1-")) && first_row.matches('\t').count() >= 9
}

/// The text of a parse is its words, with a line for each sentence.
fn with_parse(sentences: Vec<ParsedSentence>) -> Document {
    let line = |sentence: &ParsedSentence| {
        let parts: Vec<&str> = sentence
            .words
            .iter()
            .flat_map(|word| [word.form.as_str(), if word.space_after { " " } else { "" }])
            .collect();
        parts[..parts.len().saturating_sub(1)].concat()
    };
    let mut document = Document::from(sentences.iter().map(line).collect::<Vec<_>>().join("\n"));
    document.parse = Some(sentences);
    document
}

/// The documents of a file. In CoNLL-U, `# newdoc` starts one and may give its id.
pub fn parses(source: Source) -> Result<Vec<Document>> {
    let documents = Parses::new(source).map(|found| Ok(found?.1));
    documents.filter(|found| !matches!(found, Ok(Document { text, .. }) if text.is_empty())).collect()
}

/// All the sentences of a file as one document.
pub(super) fn joined(source: Source) -> Result<Document> {
    Ok(with_parse(parses(source)?.into_iter().filter_map(|part| part.parse).flatten().collect()))
}

/// The one document of a parse that a record holds as a string, or what is wrong with it.
pub(super) fn in_field(text: &str, limits: &Limits) -> std::result::Result<Document, String> {
    let source = Source::of_text("its parse", text, &Reading { limits: *limits, ..Reading::default() });
    let document = source.and_then(joined).map_err(|error| error.to_string())?;
    limits.check_document(&document.text).map(|()| document)
}

/// Where a document starts, and the id after its `# newdoc`.
struct Start {
    line: usize,
    id: Option<String>,
}

/// The documents of a file, each with its first line. `# newdoc` starts one. A file with no sentences has one
/// empty document.
pub(super) struct Parses {
    source: Source,
    layout: Option<Layout>,
    next: Option<Start>,
    count: usize,
}

impl Parses {
    pub fn new(source: Source) -> Self {
        Self { source, layout: None, next: Some(Start { line: 1, id: None }), count: 0 }
    }

    pub fn is_at_end(&self) -> bool {
        self.next.is_none()
    }

    /// The sentences up to the next `# newdoc`, or to the end.
    fn sentences(&mut self) -> Result<Vec<ParsedSentence>> {
        let (limits, name) = (self.source.reading.limits, self.source.name.clone());
        let (mut sentences, mut block, mut text_bytes, mut block_bytes) = (Vec::new(), Vec::new(), 0, 0);
        loop {
            let next = self.source.next_line()?;
            let (number, line) = next.as_ref().map_or((0, ""), |(number, line)| {
                (*number, line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']))
            });
            let comment = line.strip_prefix('#').map(|comment| comment.split_once('=').unwrap_or((comment, "")));
            let comment = comment.map(|(key, value)| (key.trim(), value.trim()));
            if let Some(("global.columns", names)) = comment {
                self.layout = Some(Layout::named(names).map_err(|cause| Error::at(&name, number, cause))?);
            } else if let Some(("newdoc" | "newdoc id" | "newdoc_id", id)) = comment {
                self.next = Some(Start { line: number, id: Some(id.to_owned()).filter(|id| !id.is_empty()) });
            } else if comment.is_none() && !line.trim().is_empty() {
                let cells: Vec<String> = if line.contains('\t') {
                    line.split('\t').map(Into::into).collect()
                } else {
                    line.split_whitespace().map(Into::into).collect()
                };
                (text_bytes, block_bytes) =
                    (text_bytes + cells.get(1).map_or(0, String::len) + 1, block_bytes + line.len());
                if text_bytes > limits.document_bytes || block_bytes > limits.record_bytes {
                    let cause =
                        if block_bytes > limits.record_bytes { limits.record_fault() } else { limits.document_fault() };
                    return Err(Error::at(&name, number, cause));
                }
                block.push(Row { line: number, cells });
            }
            if !block.is_empty() && (line.trim().is_empty() || self.next.is_some()) {
                let sentence = sentence::parse(&name, &std::mem::take(&mut block), self.layout)?;
                sentences.extend(Some(sentence).filter(|sentence| !sentence.words.is_empty()));
                block_bytes = 0;
            }
            if next.is_none() || self.next.is_some() {
                return Ok(sentences);
            }
        }
    }

    fn document(&mut self) -> Result<Option<(usize, Document)>> {
        while let Some(start) = self.next.take() {
            let sentences = self.sentences().inspect_err(|_| self.next = None)?;
            let is_only = self.count == 0 && self.next.is_none();
            if is_only || !sentences.is_empty() {
                self.count += 1;
                let mut document = with_parse(sentences);
                document.id = start.id.into();
                return Ok(Some((start.line, document)));
            }
        }
        Ok(None)
    }
}

impl Iterator for Parses {
    type Item = Result<(usize, Document)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.document().transpose()
    }
}
