//! The rows of a Parquet file, as records.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use predalign_io::{Error, Result};
use serde_json::{Map, Value};

use crate::dates::iso;

fn value(field: Field) -> Value {
    match field {
        Field::Null => Value::Null,
        Field::Bool(value) => value.into(),
        Field::Byte(value) => value.into(),
        Field::Short(value) => value.into(),
        Field::Int(value) => value.into(),
        Field::Long(value) => value.into(),
        Field::UByte(value) => value.into(),
        Field::UShort(value) => value.into(),
        Field::UInt(value) => value.into(),
        Field::ULong(value) => value.into(),
        Field::Float(value) => value.into(),
        Field::Double(value) => value.into(),
        Field::Str(text) => text.into(),
        Field::Bytes(bytes) => bytes.as_utf8().map_or_else(|_| Value::Array(Vec::new()), Into::into),
        Field::Date(day) => iso(day).into(),
        Field::TimestampMillis(time) => iso(time.div_euclid(86_400_000) as i32).into(),
        Field::TimestampMicros(time) => iso(time.div_euclid(86_400_000_000) as i32).into(),
        Field::Group(row) => row.into_columns().into_iter().map(|(name, field)| (name, value(field))).collect(),
        // Lists, maps and the like are never a text, a date or an id.
        _ => Value::Array(Vec::new()),
    }
}

/// Calls `visit` with each row's number from 1, the number of rows, and its fields.
pub(crate) fn rows(path: &Path, visit: &mut dyn FnMut(usize, usize, Map<String, Value>) -> Result<()>) -> Result<()> {
    let unreadable = |cause: &dyn std::fmt::Display| Error::file(path, format!("cannot be read as Parquet: {cause}"));
    // The library panics on some damaged files, and on some types that it does not know.
    let guarded = |_| unreadable(&"it is damaged, or has a column of an unusual type");
    let file = File::open(path).map_err(|error| Error::io(path, &error))?;
    let reader =
        catch_unwind(|| SerializedFileReader::new(file)).map_err(guarded)?.map_err(|error| unreadable(&error))?;
    let total = reader.metadata().file_metadata().num_rows().max(1) as usize;
    let mut rows = reader.get_row_iter(None).map_err(|error| unreadable(&error))?.with_batch_size(64);
    for number in 1.. {
        let Some(row) = catch_unwind(AssertUnwindSafe(|| rows.next())).map_err(guarded)? else { break };
        visit(
            number,
            total,
            row.map_err(|error| unreadable(&error))?
                .into_columns()
                .into_iter()
                .map(|(name, field)| (name, value(field)))
                .collect(),
        )?;
    }
    Ok(())
}
