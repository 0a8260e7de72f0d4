//! Text that is set above the line.

/// Raised text. Its digits and their signs become superscripts, so that 10⁶ is not read as 106.
pub(super) fn raised(text: &str) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    // A citation in brackets is set apart as it is.
    if text.trim_start().starts_with('[') {
        return text.into();
    }
    let superscript = |c: char| match c {
        '-' | '−' | '–' => '⁻',
        '+' => '⁺',
        'n' if text == "n" => 'ⁿ',
        _ => c.to_digit(10).map_or(c, |digit| DIGITS[digit as usize]),
    };
    text.chars().map(superscript).collect()
}
