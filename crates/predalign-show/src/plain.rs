//! A document's own text, for a terminal or a pipe.

use predalign::Document;

use crate::is_unsafe;

/// The text with a line break at its end. Control characters are spelled out, but for those that lay it out.
pub fn plain_text(document: &Document) -> String {
    let sentences = document
        .parse
        .iter()
        .flatten()
        .map(|sentence| Vec::from_iter(sentence.words.iter().map(|word| &*word.form)).join(" "));
    let whole = if document.parse.is_some() { &Vec::from_iter(sentences).join("\n") } else { &document.text };
    let mut text = String::with_capacity(whole.len() + 1);
    for c in whole.replace("\r\n", "\n").chars() {
        match c {
            '\r' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
            _ if is_unsafe(c) && !matches!(c, '\n' | '\t') => text.extend(c.escape_default()),
            _ => text.push(c),
        }
    }
    text.extend((!text.is_empty() && !text.ends_with('\n')).then_some('\n'));
    text
}
