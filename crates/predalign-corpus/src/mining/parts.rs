//! One part of a table, as Parquet or JSON Lines.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type as Schema;
use predalign_io::Output;
use predalign_io::{Error, Result};
use predalign_show::tables::{Row, Table, Type};
use serde_json::{Map, Value};

use super::job::TableFormat;
use crate::spill::line_count;

pub(super) const TABLES: [(&str, Table); 6] = [
    ("pairs", Table::Pairs),
    ("links", Table::Links),
    ("implicit", Table::Implicit),
    ("fragments", Table::Fragments),
    ("realisations", Table::Realisations),
    ("paraphrases", Table::Paraphrases),
];

pub(super) fn name(table: Table) -> &'static str {
    TABLES.iter().find(|(_, own)| *own == table).map_or("", |(name, _)| name)
}

pub(super) fn path(out: &Path, table: Table, number: usize, format: TableFormat) -> PathBuf {
    out.join(name(table))
        .join(format!("part-{number:06}.{}", if format == TableFormat::Parquet { "parquet" } else { "jsonl" }))
}

/// Every part of every table in a folder. Files with other names are not ours.
pub(super) fn all(out: &Path) -> Vec<PathBuf> {
    let is_part = |path: &PathBuf| {
        let name = path.file_name().and_then(|name| name.to_str()?.strip_prefix("part-")?.split_once('.'));
        matches!(name, Some((number, "parquet" | "jsonl")) if number.len() >= 6 && number.parse::<usize>().is_ok())
    };
    let entries = TABLES.iter().filter_map(|(table, _)| out.join(table).read_dir().ok()).flatten().flatten();
    entries.map(|entry| entry.path()).filter(is_part).collect()
}

/// The number of rows in a part; none if it is missing or cannot be read.
pub(super) fn row_count(path: &Path, format: TableFormat) -> Option<u64> {
    match format {
        TableFormat::Jsonl => line_count(path),
        TableFormat::Parquet => {
            SerializedFileReader::try_from(path).ok()?.metadata().file_metadata().num_rows().try_into().ok()
        }
    }
}

fn column<T: DataType>(
    writer: &mut SerializedColumnWriter<'_>,
    cells: &[&Value],
    convert: impl Fn(&Value) -> Option<T::T>,
) -> parquet::errors::Result<()> {
    let values: Vec<_> = cells.iter().map(|cell| convert(cell)).collect();
    let is_present: Vec<i16> = values.iter().map(|value| value.is_some().into()).collect();
    writer
        .typed::<T>()
        .write_batch(&values.into_iter().flatten().collect::<Vec<_>>(), Some(&is_present), None)
        .map(drop)
}

fn parquet(table: Table, rows: &[Row]) -> parquet::errors::Result<Vec<u8>> {
    let field = |(name, kind): (&str, Type)| {
        let physical = [Physical::BYTE_ARRAY, Physical::INT64, Physical::DOUBLE, Physical::BOOLEAN][kind as usize];
        Schema::primitive_type_builder(name, physical)
            .with_repetition(Repetition::OPTIONAL)
            .with_logical_type((kind == Type::Text).then_some(LogicalType::String))
            .build()
            .map(Arc::new)
    };
    let schema = Schema::group_type_builder("row")
        .with_fields(table.columns().map(field).collect::<std::result::Result<_, _>>()?)
        .build()?;
    let properties = WriterProperties::builder().set_compression(Compression::ZSTD(ZstdLevel::default())).build();
    let mut file = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties))?;
    let mut group = file.next_row_group()?;
    for (at, (_, kind)) in table.columns().enumerate() {
        let (Some(mut writer), cells) = (group.next_column()?, rows.iter().map(|row| &row[at]).collect::<Vec<_>>())
        else {
            break;
        };
        match kind {
            Type::Text => column::<ByteArrayType>(&mut writer, &cells, |cell| cell.as_str().map(Into::into))?,
            Type::Integer => column::<Int64Type>(&mut writer, &cells, Value::as_i64)?,
            Type::Real => column::<DoubleType>(&mut writer, &cells, Value::as_f64)?,
            Type::Boolean => column::<BoolType>(&mut writer, &cells, Value::as_bool)?,
        }
        writer.close()?;
    }
    group.close()?;
    file.into_inner()
}

pub(super) fn write(out: &Path, format: TableFormat, table: Table, number: usize, rows: Vec<Row>) -> Result<()> {
    let path = path(out, table, number, format);
    let mut output = Output::create(Some(&path))?;
    match format {
        TableFormat::Parquet => output.put(parquet(table, &rows).map_err(|error| Error::file(&path, error))?)?,
        TableFormat::Jsonl => rows.into_iter().try_for_each(|row| {
            output.json(&table.columns().map(|(name, _)| name.to_owned()).zip(row).collect::<Map<_, _>>())
        })?,
    }
    output.finish()
}
