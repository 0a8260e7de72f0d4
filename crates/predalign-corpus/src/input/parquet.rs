//! The rows of a Parquet file, as records.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use bytes::Bytes;
use parquet::basic::{LogicalType, Type as Physical};
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::{Type, TypePtr};
use predalign_io::{Error, Result};
use predalign_read::Limits;
use serde_json::{Map, Value};

use crate::dates::iso;

/// A page holds the cells of many rows, and DuckDB writes pages of 100 MB. One may be this many times a record's limit.
const RECORDS_A_PAGE: usize = 8;
const FOOTER_BYTES: u64 = 8;

/// A file that refuses to give a page which is too large once decompressed. The library has no such limit, but it asks
/// for each page's header by its offset.
struct Capped {
    file: File,
    limits: Limits,
}

/// A page header starts with its type and its decompressed size, as two 32-bit fields in Thrift's compact protocol.
fn page_size(header: &[u8]) -> Option<u64> {
    let [0x15, _, 0x15, size @ ..] = header else { return None };
    let length = size.iter().position(|byte| byte & 0x80 == 0)? + 1;
    Some(size[..length].iter().rev().fold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7f)) / 2)
}

impl Length for Capped {
    fn len(&self) -> u64 {
        self.file.len()
    }
}

impl ChunkReader for Capped {
    type T = <File as ChunkReader>::T;

    fn get_read(&self, start: u64) -> parquet::errors::Result<Self::T> {
        let header = if start + FOOTER_BYTES < self.len() { self.file.get_bytes(start, 8)? } else { Bytes::new() };
        if page_size(&header) > Some(self.limits.record_bytes.saturating_mul(RECORDS_A_PAGE) as u64) {
            return Err(ParquetError::General(self.limits.record_fault()));
        }
        self.file.get_read(start)
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<Bytes> {
        // The library would set the memory aside before it finds that the file is shorter.
        if start.saturating_add(length as u64) > self.len() {
            return Err(ParquetError::EOF("it is cut short".into()));
        }
        self.file.get_bytes(start, length)
    }
}

fn uuid(bytes: &[u8]) -> String {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-")
}

fn day(time: i64, units_a_second: i64) -> Value {
    i32::try_from(time.div_euclid(86_400 * units_a_second)).map_or(Value::Null, |day| iso(day).into())
}

/// The two types that the library does not name in a row, and that only the column's own type shows.
fn cell(field: Field, column: &Type) -> Value {
    let is_fixed = column.is_primitive() && column.get_physical_type() == Physical::FIXED_LEN_BYTE_ARRAY;
    match (field, column.get_basic_info().logical_type_ref()) {
        (Field::Long(nanoseconds), Some(LogicalType::Timestamp(_))) => day(nanoseconds, 1_000_000_000),
        (Field::Bytes(bytes), _) if is_fixed && bytes.len() == 16 => uuid(bytes.data()).into(),
        (field, _) => value(field),
    }
}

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
        Field::Decimal(_) => field.to_string().trim_end_matches('.').parse().map_or(Value::Null, Value::Number),
        Field::Str(text) => text.into(),
        Field::Bytes(bytes) => bytes.as_utf8().map_or_else(|_| Value::Array(Vec::new()), Into::into),
        Field::Date(day) => iso(day).into(),
        Field::TimestampMillis(time) => day(time, 1000),
        Field::TimestampMicros(time) => day(time, 1_000_000),
        Field::Group(row) => row.into_columns().into_iter().map(|(name, field)| (name, value(field))).collect(),
        // Lists, maps and the like are never a text, a date or an id.
        _ => Value::Array(Vec::new()),
    }
}

/// Runs a call into the library, which panics on some damaged files and on some types that it does not know.
fn guarded<T>(path: &Path, call: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T> {
    let cause = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(ParquetError::General(cause))) => cause,
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it is damaged, or has a column of an unusual type".into(),
    };
    // The library's message may list every byte of a cell.
    Err(Error::file(path, format!("cannot be read as Parquet: {}", cause.chars().take(200).collect::<String>())))
}

/// Each row's number from 1, and its fields.
pub(crate) struct ParquetRows {
    path: PathBuf,
    columns: Vec<TypePtr>,
    rows: RowIter<'static>,
    count: usize,
    total: usize,
}

impl ParquetRows {
    /// Only the columns that `is_wanted` names are read, so the others may be of any type and size. If it names none,
    /// all are read, so that the error can list them.
    pub fn open(path: &Path, limits: &Limits, is_wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let file = Capped { file: File::open(path).map_err(|error| Error::io(path, &error))?, limits: *limits };
        guarded(path, || {
            let reader = SerializedFileReader::new(file)?;
            let (schema, total) =
                (reader.metadata().file_metadata().schema(), reader.metadata().file_metadata().num_rows());
            let mut columns: Vec<TypePtr> =
                schema.get_fields().iter().filter(|column| is_wanted(column.name())).cloned().collect();
            if columns.is_empty() {
                columns = schema.get_fields().to_vec();
            }
            // Where a column's cells are too large on average, no page of it need be read.
            let mut chunks = reader.metadata().row_groups().iter().flat_map(|group| group.columns());
            if chunks.any(|chunk| {
                chunk.column_path().parts().first().is_some_and(|name| is_wanted(name))
                    && (chunk.uncompressed_size() / chunk.num_values().max(1)).unsigned_abs()
                        > limits.record_bytes as u64
            }) {
                return Err(ParquetError::General(limits.record_fault()));
            }
            let projection = Type::group_type_builder(schema.name()).with_fields(columns.clone()).build()?;
            // Rows are taken singly, since each keeps its whole page in memory.
            let rows = RowIter::from_file_into(Box::new(reader)).project(Some(projection))?.with_batch_size(1);
            Ok(Self { path: path.into(), columns, rows, count: 0, total: total.max(1) as usize })
        })
    }

    /// The share of the rows that have been read.
    pub fn progress(&self) -> f64 {
        self.count as f64 / self.total as f64
    }
}

impl Iterator for ParquetRows {
    type Item = Result<(usize, Map<String, Value>)>;

    fn next(&mut self) -> Option<Self::Item> {
        let fields = |row: parquet::record::Row| {
            row.into_columns()
                .into_iter()
                .zip(&self.columns)
                .map(|((name, field), column)| (name, cell(field, column)))
                .collect()
        };
        let row = guarded(&self.path, || Ok(self.rows.next().transpose()?.map(fields))).transpose()?;
        self.count += 1;
        Some(row.map(|fields| (self.count, fields)))
    }
}
