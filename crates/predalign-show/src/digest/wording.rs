//! The plain words and the signs that every view uses.

use predalign::{Comparison, ConflictKind, Verdict};

/// A, B, … Z, then numbers.
pub fn letter(text: usize) -> String {
    u8::try_from(text)
        .ok()
        .filter(|&at| at < 26)
        .map_or_else(|| format!("T{}.", text + 1), |at| char::from(b'A' + at).into())
}

/// "1 conflict", "2 conflicts".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The sign that stands for a verdict, so that colour is never the only signal.
pub fn sign(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Conflict => "≠",
        Verdict::Unsupported => "+",
        Verdict::Partial => "±",
        _ => "=",
    }
}

fn difference(kind: ConflictKind) -> &'static str {
    match kind {
        ConflictKind::Number => "a different number",
        ConflictKind::Time => "a different time",
        ConflictKind::Place => "a different place",
        ConflictKind::Participant => "someone or something else",
        ConflictKind::RolesSwapped => "the other way round",
        ConflictKind::Negation => "one says yes, the other no",
        ConflictKind::Modality => "more or less certain or binding",
        _ => "says it differently",
    }
}

/// What differs, as in "A different number; a different time".
pub fn differences(kinds: &[ConflictKind]) -> String {
    let kinds = if kinds.is_empty() { &[ConflictKind::Other] } else { kinds };
    let mut words = kinds.iter().map(|&kind| difference(kind)).collect::<Vec<_>>().join("; ");
    words[..1].make_ascii_uppercase();
    words
}

/// For a file of a folder or of git, its path and what became of it: "fees.md (added)".
pub fn file_title(comparison: &Comparison) -> Option<String> {
    let (path, change) = (comparison.id.as_str()?, comparison.fields.get("file_change")?.as_str()?);
    Some(if change == "changed" { path.into() } else { format!("{path} ({change})") })
}
