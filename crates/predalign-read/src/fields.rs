//! Finds a record's fields by their usual names, in any letter case.

use predalign::Document;
use serde_json::{Map, Value};

use super::conll;
use super::reading::Limits;
use super::wanted::{Wanted, is_same_name};

const ID: &[&str] = &["id", "doc_id", "article_id", "uuid", "stories_id"];
const TEXT: &[&str] = &[
    "text",
    "body",
    "content",
    "article",
    "maintext",
    "full_text",
    "article_text",
    "story",
    "story_text",
    "plain_text",
    "raw_text",
];
/// A parse from another tool, which takes the place of the text.
const PARSE: &[&str] = &["conllu", "conll"];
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
    "published_date",
    "published_time",
];
const SOURCE: &[&str] = &[
    "source",
    "outlet",
    "publication",
    "publisher",
    "source_name",
    "source_domain",
    "site",
    "domain",
    "media_name",
    "hostname",
];
const URL: &[&str] = &["url", "link", "canonical_link", "source_url", "requested_url", "media_url"];

fn named<'a>(fields: &'a Map<String, Value>, name: &str) -> Option<(&'a String, &'a Value)> {
    fields.get_key_value(name).or_else(|| fields.iter().find(|(own, _)| is_same_name(own, name)))
}

/// The field with the first of some names that the record has.
pub fn find<'a>(fields: &'a Map<String, Value>, names: &[impl AsRef<str>]) -> Option<(&'a String, &'a Value)> {
    names.iter().find_map(|name| named(fields, name.as_ref()))
}

/// The same, but an empty field gives way to a later name: news-please writes `"text": null` beside its `maintext`.
fn find_filled<'a>(fields: &'a Map<String, Value>, names: &[&str]) -> Option<(&'a String, &'a Value)> {
    let mut found = names.iter().filter_map(|name| named(fields, name));
    let first = found.next()?;
    let is_filled = |(_, value): &(&String, &Value)| !value.is_null() && value.as_str() != Some("");
    Some(
        Some(first)
            .filter(is_filled)
            .or_else(|| found.find(|field| is_filled(field) && field.1.is_string()))
            .unwrap_or(first),
    )
}

/// A value less the wrapping of MongoDB's Extended JSON, as in `{"$date": {"$numberLong": "921240000000"}}`.
fn unwrapped(value: &Value) -> &Value {
    match value.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next()) {
        Some((name, inner)) if name == "$binary" => &inner["base64"],
        Some((name, inner)) if name.starts_with('$') => unwrapped(inner),
        _ => value,
    }
}

/// The outlet behind a web address, which is its host less `www.`.
pub fn outlet_of(url: &str) -> Option<String> {
    let (scheme, rest) = url.trim().split_once("://")?;
    let host = rest.split(['/', '?', '#']).next()?.rsplit('@').next()?.split(':').next()?.to_lowercase();
    let is_web = scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https");
    (is_web && !host.is_empty()).then(|| host.strip_prefix("www.").unwrap_or(&host).into())
}

/// NewsAPI cuts an article short and says so, as in "The ferry ran agr… [+2104 chars]". The note is no part of it.
fn without_cut_note(text: &str) -> &str {
    let note = text.strip_suffix(" chars]").and_then(|rest| rest.rsplit_once(" [+"));
    note.filter(|(_, count)| count.parse::<usize>().is_ok()).map_or(text, |(text, _)| text)
}

/// A string or number as text; none for null or an empty string.
pub fn text_of(name: &str, value: &Value) -> Result<Option<String>, String> {
    match unwrapped(value) {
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
    match found.map(|(name, value)| (name, unwrapped(value))) {
        Some((name, value @ (Value::Bool(_) | Value::Array(_) | Value::Object(_)))) => {
            Err(format!("{name:?} must be a string or a number, not {}", kind(value)))
        }
        Some((_, value)) if value.as_str() != Some("") => Ok(value.clone()),
        _ => Ok(Value::Null),
    }
}

/// The document in a string, which may be a parse in a CoNLL format.
pub(super) fn text_or_parse(text: &str, limits: &Limits) -> Result<Document, String> {
    if conll::is_start(text) {
        conll::in_field(text, limits)
    } else {
        limits.check_document(text).map(|()| text.into())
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

    /// Whether a record has a field that usually holds a text or a parse.
    pub(super) fn has_text(fields: &Map<String, Value>) -> bool {
        find(fields, TEXT).or(find(fields, PARSE)).is_some()
    }

    /// Whether a column's name is one of those that a document's fields usually have.
    pub(super) fn is_usual(name: &str) -> bool {
        [ID, TEXT, PARSE, TITLE, DATE, SOURCE, URL].concat().iter().any(|usual| is_same_name(name, usual))
    }

    /// The document in a record of a news corpus. Its outlet comes from its address where it has no other.
    pub fn article(&self, fields: &Map<String, Value>, limits: &Limits) -> Result<Document, String> {
        let mut document = self.document(fields, limits)?;
        let note = document.text.split_off(without_cut_note(&document.text).len());
        if !note.is_empty() {
            document.unread.messages.push(format!("the rest of the article, which its record leaves out{note}"));
        }
        document.source = match document.source {
            // trafilatura's `source` is the article's own address, which would make each article an outlet.
            Some(source) => outlet_of(&source).or(Some(source)),
            None => find_filled(fields, URL).and_then(|(_, url)| outlet_of(url.as_str()?)),
        };
        Ok(document)
    }

    /// Whether [`Self::article`] may read a field with this name.
    pub fn reads(&self, field: &str) -> bool {
        let wanted = [
            (&self.id, ID),
            (&self.text, TEXT),
            (&self.title, TITLE),
            (&self.date, DATE),
            (&self.source, SOURCE),
            (&None, PARSE),
            (&None, URL),
        ];
        wanted.into_iter().flat_map(|(own, usual)| names(own, usual)).any(|name| is_same_name(name, field))
    }

    /// The document in a record. Its id is null if it has none.
    pub fn document(&self, fields: &Map<String, Value>, limits: &Limits) -> Result<Document, String> {
        let wanted = names(&self.text, TEXT);
        let parse = find(fields, PARSE)
            .filter(|(_, value)| self.text.is_none() && value.as_str().is_some_and(|text| !text.is_empty()));
        let mut document = match parse.or_else(|| find_filled(fields, &wanted)) {
            Some((_, Value::String(text))) if parse.is_some() => conll::in_field(text, limits)?,
            Some((_, Value::String(text))) => text_or_parse(text, limits)?,
            Some((name, value)) => return Err(format!("{name:?} must be a string, not {}", kind(value))),
            None => return Err(format!("has no field {:?}; its fields are {}", wanted[0], names_of(fields))),
        };
        let text =
            |own, usual| find_filled(fields, &names(own, usual)).map_or(Ok(None), |(name, value)| text_of(name, value));
        document.id = id_in(find(fields, &names(&self.id, ID)))?;
        (document.title, document.date, document.source) =
            (text(&self.title, TITLE)?, text(&self.date, DATE)?, text(&self.source, SOURCE)?);
        super::structure::restore(&mut document, fields);
        Ok(document)
    }
}
