//! Writes the parts of a formula on one line, as one would type them.

use super::prose::raised;

/// A part in brackets, unless it is one number or one name.
fn grouped(part: &str) -> String {
    let part = part.trim();
    if part.chars().all(|c| c.is_alphanumeric() || c == '.') { part.into() } else { format!("({part})") }
}

pub(super) fn fraction(above: &str, below: &str) -> String {
    format!("{}/{}", grouped(above), grouped(below))
}

/// A base with what is set below and above it. Either may be empty.
pub(super) fn scripted(base: &str, below: &str, above: &str) -> String {
    let below = if below.is_empty() { String::new() } else { format!("_{}", grouped(below)) };
    let is_number = above.trim_start_matches(['-', '−']).chars().all(|c| c.is_ascii_digit());
    let above = if is_number { raised(above) } else { format!("^{}", grouped(above)) };
    format!("{base}{below}{above}")
}

/// With no degree, it is the square root.
pub(super) fn root(degree: &str, body: &str) -> String {
    format!("{}√{}", raised(degree), grouped(body))
}
