//! Word files.

use super::*;

const REPORT: [&str; 4] = [
    "The ministry confirmed that the flood destroyed fifty houses.",
    "Officials evacuated the villagers.",
    "The crash injured four passengers.",
    "The firm did not file a report.",
];

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, body) in parts {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        write!(writer, "<w:document xmlns:w=\"w\" xmlns:mc=\"mc\">{body}</w:document>").unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn files_from_other_programs_give_their_words() {
    assert_eq!(text_of("report.docx", include_bytes!("../fixtures/report.docx")).unwrap(), REPORT.join("\n\n"));
}

#[test]
fn a_word_processor_s_files_keep_their_lists_rows_and_powers() {
    let word = text_of("policy.docx", include_bytes!("../fixtures/policy.docx")).unwrap();
    assert!(
        word.ends_with(
            "Call us first.\n\nPost the parcel.\n\nPlan Days\n\nBasic 14\n\nIt covers 10⁶ items — “at most”."
        )
    );
}

#[test]
fn a_word_file_reads_as_it_does_with_its_changes_accepted() {
    let run = |text: &str| format!("<w:r><w:t>{text}</w:t></w:r>");
    let cell = |text: &str| format!("<w:tc><w:p>{}</w:p></w:tc>", run(text));
    let text_box = format!("<w:txbxContent><w:p>{}</w:p></w:txbxContent>", run("A box."));
    let body = [
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>",
        &run("Re"),
        &run("funds &amp; fees in "),
        "<w:del><w:r><w:delText>30</w:delText></w:r></w:del>",
        &format!("<w:ins>{}</w:ins><w:moveFrom>{}</w:moveFrom>", run("10"), run("moved")),
        "<w:r><w:rPr><w:vertAlign w:val=\"superscript\"/></w:rPr><w:t>2</w:t></w:r>",
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>",
        &format!("<w:r><mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback></w:r>"),
        &run(" days."),
        &format!("</w:p><w:tbl><w:tr>{}{}{}{}</w:tr></w:tbl>", cell(""), cell("Fee"), cell(""), cell("£5")),
    ];
    let file = zipped(&[
        ("word/document.xml", &body.concat()),
        ("word/footnotes.xml", &format!("<w:p>{}</w:p>", run("A note."))),
    ]);
    assert_eq!(text_of("a.docx", file).unwrap(), "Refunds & fees in 10² days.\n\nA box.\n\nFee £5\n\nA note.");
}

#[test]
fn a_broken_file_gets_a_message_that_says_so() {
    assert!(
        message(text_of("a.docx", &include_bytes!("../fixtures/report.docx")[..9000])).contains("damaged Word file")
    );
    assert!(message(text_of("a.xlsx", zipped(&[("xl/workbook.xml", "")]))).contains("a sheet as CSV"));
}

#[test]
fn the_limits_hold_after_decompression() {
    let reading =
        Reading { limits: Limits { document_bytes: 100, record_bytes: 20_000, depth: 8 }, ..Reading::default() };
    let refusal = |name: &str, bytes: Vec<u8>| {
        assert!(bytes.len() < 5000);
        message(read::document_from_bytes(name, bytes, &reading))
    };
    let word = |body: &str| zipped(&[("word/document.xml", body)]);
    assert!(refusal("a.docx", word(&" ".repeat(30_000))).contains("--max-record-mb"));
    assert!(refusal("a.docx", word(&format!("<w:t>{}</w:t>", "x".repeat(200)))).contains("--max-document-mb"));
    assert!(refusal("a.docx", word(&"<w:p>".repeat(20))).contains("--max-depth"));
}
