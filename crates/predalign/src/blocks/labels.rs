//! The number or letter that a clause, an item or a heading starts with.

use crate::text::{FUNCTION_WORDS, among};

/// The words that name a numbered part of a document.
const PARTS: &str = "section clause article part schedule appendix annex chapter rule step exhibit paragraph §";

/// Labels of one shape are in one list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// "Section 6."
    Named,
    /// So many numbers: "4." has one, and "4.2" two.
    Numbers(usize),
    /// "(4)"
    Bracketed,
    Capital,
    Letter,
    Roman,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Label<'a> {
    pub text: &'a str,
    pub shape: Shape,
    /// Whether it can be nothing else. "2.5" may be an amount and "J." an initial, unless they are in a series.
    pub is_sure: bool,
}

fn is_number(text: &str) -> bool {
    (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn shape(core: &str, is_bracketed: bool) -> Option<Shape> {
    let is_letter = |text: &str| text.len() == 1 && text.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_roman = |digits: &str| (1..=6).contains(&core.len()) && core.chars().all(|c| digits.contains(c));
    let mut parts = core.split('.');
    Some(match parts.next()? {
        _ if is_number(core) && is_bracketed => Shape::Bracketed,
        _ if is_roman("ivx") => Shape::Roman,
        _ if is_roman("IVX") || is_letter(core) && core.starts_with(char::is_uppercase) => Shape::Capital,
        _ if is_letter(core) => Shape::Letter,
        first if (is_number(first) || is_letter(first)) && parts.all(is_number) => {
            Shape::Numbers(core.split('.').count())
        }
        _ => return None,
    })
}

/// The label that a block's text starts with, if any.
pub(super) fn label(text: &str) -> Option<Label<'_>> {
    let split = |text: &'_ str| text.find(char::is_whitespace).unwrap_or(text.len());
    let (first, rest) = text.split_at(split(text));
    let rest = rest.trim_start();
    let opens_title = |rest: &str| rest.trim_start_matches(['*', '_', '"', '“', '[']).starts_with(char::is_uppercase);
    if among(first, PARTS) {
        let (number, after) = rest.split_at(split(rest));
        let (core, after) = (number.trim_end_matches(['.', ':', ')']), after.trim_start());
        let is_title = opens_title(after) || after.is_empty() || after.starts_with(['-', '–', '—']);
        let text = &text[..text.len() - rest.len() + number.len()];
        let is_sure = core != number || after.is_empty();
        return shape(core, false).filter(|_| is_title).map(|_| Label { text, shape: Shape::Named, is_sure });
    }
    let first = first.trim_end_matches(['*', '_']);
    let inner = first.strip_prefix('(').filter(|inner| inner.ends_with(')'));
    let core = inner.unwrap_or(first).strip_suffix([')', '.']).unwrap_or(first);
    let shape = shape(core, inner.is_some()).filter(|_| !rest.is_empty())?;
    let is_sure = match shape {
        _ if first.ends_with(')') => true,
        Shape::Numbers(_) if core != first => true,
        Shape::Numbers(2..) if opens_title(rest) => FUNCTION_WORDS.has(&rest[..split(rest)]),
        _ if core != first => false,
        _ => return None,
    };
    Some(Label { text: first, shape, is_sure })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_letters_before_a_clause_are_labels() {
        for (text, wanted) in [
            ("4.2 The Buyer pays.", "4.2"),
            ("12. Notices", "12."),
            ("(iv) any other cost", "(iv)"),
            ("b) a deposit", "b)"),
            ("Section 6. Termination", "Section 6."),
        ] {
            assert_eq!(label(text).filter(|label| label.is_sure).map(|label| label.text), Some(wanted));
        }
    }

    #[test]
    fn amounts_initials_and_references_are_not_sure_to_be() {
        for text in ["2.5 GB is the limit.", "30 days is the limit.", "J. Roy left.", "Section 5 applies.", "2024. A"] {
            assert!(!label(text).is_some_and(|label| label.is_sure), "{text}");
        }
    }
}
