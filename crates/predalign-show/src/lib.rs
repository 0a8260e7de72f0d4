//! Records to files, tables, the terminal and the browser. Users' text stays text in each.

mod conllu;
mod delimited;
mod digest;
mod html;
mod markdown;
mod pharaoh;
mod plain;
pub mod tables;
mod terminal;

pub use conllu::conllu;
pub use delimited::Delimited;
pub use digest::wording::counted;
pub use digest::{conflicts_in_pair, conflicts_in_survey};
pub use html::Report;
pub use markdown::Markdown;
pub use pharaoh::pharaoh;
pub use plain::plain_text;
use predalign_io::cells::is_unsafe;
pub use terminal::{Terminal, printable};

/// An id as text.
pub fn id_text(id: &serde_json::Value) -> String {
    id.as_str().map_or_else(|| if id.is_null() { String::new() } else { id.to_string() }, Into::into)
}
