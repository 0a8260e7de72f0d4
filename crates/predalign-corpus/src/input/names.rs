//! What a file's path says of its articles.

use std::path::Path;

use predalign_read::{self as read, find};
use serde_json::{Map, Value};

/// The files whose records carry their own ids and dates. Gigaword's files and piped input have no extension.
const RECORD_EXTENSIONS: [&str; 10] = ["jsonl", "ndjson", "json", "csv", "tsv", "parquet", "wet", "warc", "sgml", ""];

/// The name and value of each Hive-style folder above a file, such as `date=2024-03-12`.
fn partitions(path: &Path) -> impl Iterator<Item = (&str, &str)> {
    path.parent().into_iter().flatten().filter_map(|folder| folder.to_str()?.split_once('='))
}

/// The fields that Hive-style folders give to every record below them. `year=`, `month=` and `day=` make a date.
pub(super) fn folder_fields(path: &Path) -> Map<String, Value> {
    let given = partitions(path).filter(|(_, value)| *value != "__HIVE_DEFAULT_PARTITION__");
    let mut fields: Map<_, _> = given
        .map(|(name, value)| (name.into(), percent_encoding::percent_decode_str(value).decode_utf8_lossy().into()))
        .collect();
    let part = |name: &str| find(&fields, &[name]).and_then(|(_, value)| value.as_str());
    let date = match ["year", "month", "day"].map(part) {
        [Some(year), Some(month), Some(day)] => Some(format!("{year}-{month}-{day}")),
        _ => part("dt").or(part("day")).map(Into::into),
    };
    if let Some(date) = date {
        fields.entry("date").or_insert(date.into());
    }
    fields
}

/// A date such as `2020-06-03` in a file's name.
pub(super) fn date_in_name(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    let mut parts = name.char_indices().filter_map(|(at, _)| name.get(at..at + 10));
    parts.find(|part| part.as_bytes()[4] == b'-' && part.parse::<jiff::civil::Date>().is_ok()).map(Into::into)
}

/// The parts of a path that can change the rows of a run. The rest is free to change, so that a corpus can be moved.
pub(crate) fn telling_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_telling = !name.starts_with('.') && !RECORD_EXTENSIONS.contains(&read::extension(path).as_str());
    let folders: String = partitions(path).map(|(name, value)| format!("{name}={value}/")).collect();
    folders + if is_telling { &name } else { "" }
}
