//! A row, and the cells that every table has.

use serde_json::Value;

use crate::id_text;

pub type Row = Vec<Value>;

macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$(serde_json::Value::from($value)),*] };
}

pub(super) use row;

/// Ids may be strings or numbers, but a column has one type.
pub(super) fn id(id: &Value) -> Value {
    if id.is_null() { Value::Null } else { id_text(id).into() }
}
