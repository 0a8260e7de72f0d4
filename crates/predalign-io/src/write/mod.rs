//! Records to files, tables, the terminal and the browser. Users' text stays text in each.

mod conllu;
mod delimited;
mod digest;
mod html;
mod markdown;
mod output;
mod pharaoh;
pub mod tables;
mod terminal;

pub use conllu::conllu;
pub use delimited::Delimited;
pub use html::Report;
pub use markdown::Markdown;
pub use output::Output;
pub use pharaoh::pharaoh;
pub use terminal::{Terminal, printable};

/// An id as text.
pub fn id_text(id: &serde_json::Value) -> String {
    id.as_str().map_or_else(|| if id.is_null() { String::new() } else { id.to_string() }, Into::into)
}

/// Whether a character can move the cursor, restyle or reorder what a terminal shows.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}
