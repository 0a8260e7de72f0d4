//! Finds a record's fields by their usual names, in any letter case.

use predalign::Document;
use serde_json::{Map, Value};

use super::{Limits, Wanted};

const ID: &[&str] = &["id", "doc_id", "article_id", "uuid"];
const TEXT: &[&str] = &["text", "body", "content", "article", "maintext", "full_text", "article_text", "story"];
const TITLE: &[&str] = &["title", "headline", "heading"];
const DATE: &[&str] = &[
    "date",
    "published",
    "published_at",
    "publish_date",
    "publication_date",
    "date_published",
    "date_publish",
    "pub_date",
    "timestamp",
    "datetime",
    "created_at",
];
const SOURCE: &[&str] =
    &["source", "outlet", "publication", "publisher", "source_name", "source_domain", "site", "domain"];

/// A name less its letter case, spaces, hyphens and underscores.
pub(super) fn plain(name: &str) -> String {
    name.chars()
        .filter(|c| !matches!(c, ' ' | '_' | '-' | '\u{feff}' | '\u{a0}'))
        .flat_map(char::to_lowercase)
        .collect()
}

/// The field with the first of some names that the record has.
pub fn find<'a>(fields: &'a Map<String, Value>, names: &[impl AsRef<str>]) -> Option<(&'a String, &'a Value)> {
    if let Some(found) = names.first().and_then(|name| fields.get_key_value(name.as_ref())) {
        return Some(found);
    }
    let own: Vec<String> = fields.keys().map(|name| plain(name)).collect();
    names.iter().find_map(|name| fields.iter().nth(own.iter().position(|own| *own == plain(name.as_ref()))?))
}

/// A string or number as text; none for null or an empty string.
pub fn text_of(name: &str, value: &Value) -> Result<Option<String>, String> {
    match value {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.trim()).filter(|text| !text.is_empty()).map(Into::into)),
        Value::Number(number) => Ok(Some(number.to_string())),
        // News APIs give the outlet as an object.
        Value::Object(fields) if fields.contains_key("name") => text_of(name, &fields["name"]),
        _ => Err(format!("{name:?} must be a string, not {}", kind(value))),
    }
}

pub(super) fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "true or false",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}

pub(super) fn names_of(fields: &Map<String, Value>) -> String {
    if fields.is_empty() {
        "none".into()
    } else {
        fields.keys().take(12).map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
    }
}

pub(super) fn id_in(found: Option<(&String, &Value)>) -> Result<Value, String> {
    match found {
        Some((name, value @ (Value::Bool(_) | Value::Array(_) | Value::Object(_)))) => {
            Err(format!("{name:?} must be a string or a number, not {}", kind(value)))
        }
        Some((_, value)) if value.as_str() != Some("") => Ok(value.clone()),
        _ => Ok(Value::Null),
    }
}

/// The user's own names for a document's fields, where the usual ones do not do.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct DocumentFields {
    pub id: Option<String>,
    pub text: Option<String>,
    pub title: Option<String>,
    pub date: Option<String>,
    pub source: Option<String>,
}

fn names<'a>(own: &'a Option<String>, usual: &[&'a str]) -> Vec<&'a str> {
    own.as_deref().map_or_else(|| usual.to_vec(), |own| vec![own])
}

impl DocumentFields {
    pub fn wanted(&self) -> Wanted {
        let names = names(&self.text, TEXT);
        Wanted {
            description: format!("a column {:?} (--text-field names another)", names[0]),
            columns: vec![names.into_iter().map(Into::into).collect()],
        }
    }

    /// The names that the user gave and this record lacks.
    pub fn missing(&self, fields: &Map<String, Value>) -> Vec<&String> {
        [&self.id, &self.title, &self.date, &self.source]
            .into_iter()
            .flatten()
            .filter(|name| find(fields, &[name]).is_none())
            .collect()
    }

    /// The document in a record. Its id is null if it has none.
    pub fn document(&self, fields: &Map<String, Value>, limits: &Limits) -> Result<Document, String> {
        let wanted = names(&self.text, TEXT);
        let mut document = match find(fields, &wanted) {
            Some((_, Value::String(text))) => limits.check_document(text).map(|()| Document::from(text.as_str()))?,
            Some((name, value)) => return Err(format!("{name:?} must be a string, not {}", kind(value))),
            None => return Err(format!("has no field {:?}; its fields are {}", wanted[0], names_of(fields))),
        };
        let text = |own, usual| find(fields, &names(own, usual)).map_or(Ok(None), |(name, value)| text_of(name, value));
        document.id = id_in(find(fields, &names(&self.id, ID)))?;
        (document.title, document.date, document.source) =
            (text(&self.title, TITLE)?, text(&self.date, DATE)?, text(&self.source, SOURCE)?);
        Ok(document)
    }
}
