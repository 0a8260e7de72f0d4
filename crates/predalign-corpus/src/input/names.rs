//! What a file's path says of its articles.

use std::path::Path;

use predalign_io::read;

/// The files whose records carry their own ids and dates. Gigaword's files and piped input have no extension.
const RECORD_EXTENSIONS: [&str; 10] = ["jsonl", "ndjson", "json", "csv", "tsv", "parquet", "wet", "warc", "sgml", ""];

/// The name and value of each Hive-style folder above a file, such as `date=2024-03-12`.
fn partitions(path: &Path) -> impl Iterator<Item = (&str, &str)> {
    path.parent().into_iter().flatten().filter_map(|folder| folder.to_str()?.split_once('='))
}

/// The parts of a path that can change the rows of a run. The rest is free to change, so that a corpus can be moved.
pub(crate) fn telling_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_telling = !name.starts_with('.') && !RECORD_EXTENSIONS.contains(&read::extension(path).as_str());
    let folders: String = partitions(path).map(|(name, value)| format!("{name}={value}/")).collect();
    folders + if is_telling { &name } else { "" }
}
