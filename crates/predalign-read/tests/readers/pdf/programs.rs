//! Files that real programs wrote.

use super::*;

#[test]
fn a_report_gives_its_words() {
    let text = text_of("standard input", include_bytes!("../../fixtures/report.pdf")).unwrap();
    let wanted = "The ministry confirmed that the flood destroyed fifty houses. Officials evacuated the villagers. \
                  The crash injured four passengers. The firm did not file a report.";
    assert_eq!(text.replace("\n\n", " "), wanted);
}

#[test]
fn a_word_processor_s_file_keeps_its_lists_rows_and_powers() {
    let found = blocks(&document(include_bytes!("../../fixtures/policy.pdf")));
    let wanted = [
        "item: 1. Call us first.",
        "item: 2. Post the parcel.",
        "row: Plan | Days",
        "row: Basic | 14",
        "paragraph: It covers 10⁶ items — “at most”.",
    ];
    assert_eq!(found[found.len() - wanted.len()..], wanted);
}

#[test]
fn a_file_that_needs_a_password_is_refused_and_one_that_only_forbids_changes_is_read() {
    assert!(message(text_of("a.pdf", include_bytes!("../../fixtures/locked.pdf"))).contains("with a password"));
    assert_eq!(document(include_bytes!("../../fixtures/restricted.pdf")).text, "The ferry sails at six.");
}

#[test]
fn a_page_that_a_browser_printed_gives_its_paragraphs_and_not_the_time_of_printing() {
    let wanted = include_str!("../../fixtures/printed.txt").trim_end().replace("\r\n", "\n");
    assert_eq!(document(include_bytes!("../../fixtures/printed.pdf")).text, wanted);
}
