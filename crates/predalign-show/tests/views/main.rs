//! The terminal view, Markdown and the report's HTML, on records whose verdicts are given, so that no model is needed.
//! `crates/predalign-python/tests/test_report.py` uses the report in a browser.

mod markdown;
mod records;
mod report;
mod terminal;

/// Asserts that a view has these parts, in this order.
#[track_caller]
fn assert_in_order(view: &str, parts: &[&str]) {
    let mut rest = view;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{view}")).1;
    }
}
