//! Several sources for one text, as `check` takes them.

use predalign::Document;
use serde_json::Value;

use super::fields::{DocumentFields, kind, text_or_parse};
use super::reading::Limits;

/// The texts of a list whose items are strings or documents, or what is wrong with one of them.
pub fn documents_from(items: &[Value], limits: &Limits) -> Result<Vec<Document>, String> {
    let document = |item: &Value| match item {
        Value::String(text) => text_or_parse(text, limits),
        Value::Object(fields) => DocumentFields::default().document(fields, limits),
        other => Err(format!("must be a string or a document, not {}", kind(other))),
    };
    (1..).zip(items).map(|(number, item)| document(item).map_err(|cause| format!("item {number}: {cause}"))).collect()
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
