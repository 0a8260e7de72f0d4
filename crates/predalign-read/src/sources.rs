//! Several sources for one text, as `check` takes them.

use predalign::Document;
use serde_json::Value;

use super::fields::{DocumentFields, find, id_in, kind, text_or_parse};
use super::reading::Limits;

fn document_from(item: &Value, limits: &Limits) -> Result<Document, String> {
    match item {
        Value::String(text) => text_or_parse(text, limits),
        Value::Object(fields) => DocumentFields::default().document(fields, limits),
        other => Err(format!("must be a string or a document, not {}", kind(other))),
    }
}

/// The texts of a list whose items are strings or documents, or what is wrong with one of them.
pub fn documents_from(items: &[Value], limits: &Limits) -> Result<Vec<Document>, String> {
    let document = |(number, item)| document_from(item, limits).map_err(|cause| format!("item {number}: {cause}"));
    (1..).zip(items).map(document).collect()
}

/// What retrieval libraries call a passage's text.
const PASSAGE: [&str; 5] = ["page_content", "passage", "chunk", "chunk_text", "snippet"];

/// One source of a check. An object with no field of text is a tool's result, and its JSON is the text.
pub(super) fn source_from(item: &Value, limits: &Limits) -> Result<Document, String> {
    let Value::Object(fields) = item else { return document_from(item, limits) };
    let text = find(fields, &PASSAGE).filter(|(_, value)| value.is_string()).map(|(name, _)| name.clone());
    if text.is_some() || DocumentFields::has_text(fields) {
        return DocumentFields { text, ..DocumentFields::default() }.document(fields, limits);
    }
    let mut document = text_or_parse(&item.to_string(), limits)?;
    document.id = id_in(find(fields, &["id"])).ok().filter(Value::is_string).unwrap_or_default();
    Ok(document)
}

/// The sources of a list, or what is wrong with one of them.
pub(super) fn sources_from(items: &[Value], limits: &Limits) -> Result<Vec<Document>, String> {
    let source =
        |(number, item): (usize, &Value)| source_from(item, limits).map_err(|cause| format!("item {number}: {cause}"));
    (1..).zip(items).map(source).collect()
}

/// A list of strings that a table's cell holds as JSON.
pub(super) fn list_in_cell(cell: &str) -> Option<Value> {
    let list: Vec<String> = serde_json::from_str(Some(cell).filter(|cell| cell.starts_with("[\""))?).ok()?;
    Some(list.into())
}

/// The sources as one document, or why they cannot be one.
pub fn joined_sources(sources: Vec<Document>, limits: &Limits) -> Result<Document, String> {
    if sources.iter().any(|source| source.parse.is_some()) {
        return Err("another parser's output cannot be one of several sources; give its plain text".into());
    }
    let whole = Document::joined(sources);
    limits.check_document(&whole.text).map_err(|cause| format!("with the sources joined, {cause}"))?;
    Ok(whole)
}
