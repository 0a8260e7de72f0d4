//! The tables of a finished folder, read back.

use std::path::Path;

use predalign::Pair;
use predalign_io::{Error, Result};
use predalign_read::{self as read, Limits, PairFields, Reading};
use predalign_show::tables::Table;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::job::TableFormat;
use super::manifest::Manifest;
use super::parts;
use crate::input::ParquetRows;
use crate::spill::read_lines;

/// It is given a row's number and its fields. Its error is the cause of a fault in that row.
type Visit<'a> = &'a mut dyn FnMut(usize, Map<String, Value>) -> std::result::Result<(), String>;

/// We wrote these rows ourselves, from input that was within its own limits.
fn unlimited(limits: Limits) -> Limits {
    Limits { document_bytes: usize::MAX, record_bytes: usize::MAX, ..limits }
}

fn each_row(out: &Path, table: Table, limits: &Limits, visit: Visit<'_>) -> Result<()> {
    let manifest = Manifest::read(out)?
        .ok_or_else(|| Error::file(out, "is not a folder from predalign mine: it has no predalign.json"))?;
    let Some(summary) = &manifest.summary else {
        return Err(Error::file(out, "is not finished; run the same predalign mine command again"));
    };
    if summary.rows_of(table).is_none() {
        let cause = format!("was mined before there was a table {}; mine again, with a new --out", parts::name(table));
        return Err(Error::file(out, cause));
    }
    manifest.check_table(out, table)?;
    for path in (0..).map(|number| parts::path(out, table, number, manifest.format)).take_while(|path| path.exists()) {
        let mut give =
            |row: usize, fields| visit(row, fields).map_err(|cause| Error::at(&path.display().to_string(), row, cause));
        match manifest.format {
            TableFormat::Parquet => ParquetRows::open(&path, limits, |_| true)?
                .try_for_each(|row| row.and_then(|(row, fields)| give(row, fields)))?,
            TableFormat::Jsonl => (1..).zip(read_lines(&path)?).try_for_each(|(row, fields)| give(row, fields?))?,
        }
    }
    Ok(())
}

/// Calls `visit` with each pair of a finished folder, its score, and whether it is a copy.
pub fn stored_pairs(out: &Path, reading: &Reading, visit: &mut dyn FnMut(Pair, Option<f64>, bool)) -> Result<()> {
    let limits = unlimited(reading.limits);
    each_row(out, Table::Pairs, &limits, &mut |row, fields| {
        let pair = read::pair_from(&fields, row, &PairFields::default(), &limits)?;
        visit(pair, fields.get("score").and_then(Value::as_f64), fields.get("copy") == Some(&Value::Bool(true)));
        Ok(())
    })
}

/// Calls `visit` with the columns that it names of each row of a finished folder's `realisations`.
pub fn stored_realisations<T: DeserializeOwned>(out: &Path, visit: &mut dyn FnMut(T)) -> Result<()> {
    each_row(out, Table::Realisations, &unlimited(Limits::default()), &mut |_, fields| {
        serde_json::from_value(fields.into()).map(&mut *visit).map_err(|error| error.to_string())
    })
}
