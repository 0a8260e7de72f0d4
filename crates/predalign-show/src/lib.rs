//! Records to files, tables, the terminal and the browser. Users' text stays text in each.

mod conllu;
mod delimited;
mod digest;
mod docx;
mod failures;
mod html;
mod junit;
mod markdown;
mod pharaoh;
mod plain;
mod redline;
mod shapes;
pub mod tables;
mod terminal;

pub use conllu::conllu;
pub use delimited::Delimited;
pub use digest::wording::{counted, file_title};
pub use digest::{conflicts_in_pair, conflicts_in_survey};
pub use docx::TrackedChanges;
pub use failures::failures;
pub use html::Report;
pub use junit::Junit;
pub use markdown::{COMMENT_LIMIT, Comment, Markdown};
pub use pharaoh::pharaoh;
pub use plain::plain_text;
use predalign_io::cells::is_unsafe;
pub use terminal::{Terminal, printable};

/// An id as text.
pub fn id_text(id: &serde_json::Value) -> String {
    id.as_str().map_or_else(|| if id.is_null() { String::new() } else { id.to_string() }, Into::into)
}

/// Text for a page or a Word file. It keeps its lines, and whatever could reorder or hide its words is spelled out.
fn spelled_out(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\t' => shown.push(c),
            _ if is_unsafe(c) && c.is_whitespace() => shown.push('\n'),
            _ if is_unsafe(c) || matches!(c, '\u{fffe}' | '\u{ffff}') => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}
