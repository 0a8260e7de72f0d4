//! The pairs of a finished folder, read back.

use std::path::Path;

use predalign::Pair;
use predalign_io::{Error, Result};
use predalign_read::{self as read, PairFields, Reading};
use serde_json::{Map, Value};

use super::job::TableFormat;
use super::manifest::Manifest;
use super::parts;
use crate::input::ParquetRows;
use crate::spill::read_lines;

/// Calls `visit` with each pair of a finished folder, its score, and whether it is a copy.
pub fn stored_pairs(out: &Path, reading: &Reading, visit: &mut dyn FnMut(Pair, Option<f64>, bool)) -> Result<()> {
    let manifest = Manifest::read(out)?
        .ok_or_else(|| Error::file(out, "is not a folder from predalign mine: it has no predalign.json"))?;
    if manifest.summary.is_none() {
        return Err(Error::file(out, "is not finished; run the same predalign mine command again"));
    }
    manifest.check_table(out, 0)?;
    let limits = read::Limits { document_bytes: usize::MAX, record_bytes: usize::MAX, ..reading.limits };
    for path in (0..).map(|number| parts::path(out, "pairs", number, manifest.format)).take_while(|path| path.exists())
    {
        let mut give = |row: usize, fields: Map<String, Value>| {
            let pair = read::pair_from(&fields, row, &PairFields::default(), &limits)
                .map_err(|cause| Error::at(&path.display().to_string(), row, cause))?;
            visit(pair, fields.get("score").and_then(Value::as_f64), fields.get("copy") == Some(&Value::Bool(true)));
            Ok(())
        };
        match manifest.format {
            TableFormat::Parquet => ParquetRows::open(&path, &limits, |_| true)?
                .try_for_each(|row| row.and_then(|(row, fields)| give(row, fields)))?,
            TableFormat::Jsonl => (1..).zip(read_lines(&path)?).try_for_each(|(row, fields)| give(row, fields?))?,
        }
    }
    Ok(())
}
