//! Figures as the tables print them.

/// A percentage to one decimal; 0 of nothing is 0.
pub(crate) fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { one_decimal(100.0 * part as f64 / whole as f64) }
}

/// Rounds as printing does, which decides halves by the exact value.
pub(crate) fn one_decimal(value: f64) -> f64 {
    format!("{value:.1}").parse().unwrap_or(value)
}
