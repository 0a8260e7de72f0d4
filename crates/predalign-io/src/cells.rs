//! The cells of our CSV and TSV, written so that a spreadsheet shows them as text, and read back.

/// The layout of the table `pairs`, by whose header a reader knows that the cells are ours.
pub const PAIRS: &str = "id score% copy? a_id a_date a_source a_title a_text b_id b_date b_source b_title b_text";

/// Whether a character can move the cursor, restyle or reorder what a terminal shows.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// Whether a text starts like a formula. Apostrophes before it do not count, so that ours can be told from a text's own.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// The character and the length of an escape such as `\u{1b}`, if a text starts with one that we could have written.
fn escaped(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix("\\u{")?;
    let digits = rest.bytes().take(5).position(|byte| byte == b'}')?;
    let c = char::from_u32(u32::from_str_radix(&rest[..digits], 16).ok()?)?;
    (is_unsafe(c) || c == '\\').then_some((c, digits + 4))
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. In TSV a row stays on
/// one line, so tabs, line breaks and backslashes are escaped.
pub fn written(text: &str, is_csv: bool) -> String {
    let mut cell = String::from(if is_formula(text) { "'" } else { "" });
    for (at, c) in text.char_indices() {
        match c {
            '\t' | '\n' | '\r' if is_csv => cell.push(c),
            '\\' if !is_csv => cell.push_str("\\\\"),
            // In CSV a backslash is itself, unless it would be read back as the start of an escape.
            '\\' if escaped(&text[at..]).is_some() => cell.push_str("\\u{5c}"),
            _ if is_unsafe(c) => cell.extend(c.escape_default()),
            _ => cell.push(c),
        }
    }
    cell
}

/// The text that a cell of ours was written from.
pub fn original(cell: &str, is_csv: bool) -> String {
    let (mut text, mut rest) = (String::new(), cell);
    while let Some(at) = rest.find('\\') {
        text.push_str(&rest[..at]);
        let (c, length) = match rest.as_bytes().get(at + 1).filter(|_| !is_csv) {
            Some(b't') => ('\t', 2),
            Some(b'n') => ('\n', 2),
            Some(b'r') => ('\r', 2),
            Some(b'\\') => ('\\', 2),
            _ => escaped(&rest[at..]).unwrap_or(('\\', 1)),
        };
        text.push(c);
        rest = &rest[at + length..];
    }
    text.push_str(rest);
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(&text).into()
}
