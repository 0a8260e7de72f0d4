//! Word files and PDFs.

use lopdf::{Stream, dictionary};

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

/// A PDF with these pages. `/F` is a font of one width, `/Scan` a picture, and `/Form` draws `form`.
fn pdf(pages: &[&str], form: &str) -> Vec<u8> {
    let mut pdf = lopdf::Document::with_version("1.5");
    let tree = pdf.new_object_id();
    let font = dictionary! {"Type" => "Font", "Subtype" => "Type1", "FirstChar" => 0, "Widths" => vec![lopdf::Object::from(500); 256]};
    let scan = pdf.add_object(Stream::new(dictionary! {"Subtype" => "Image"}, Vec::new()));
    let form = pdf.add_object(Stream::new(dictionary! {"Subtype" => "Form"}, form.into()));
    let resources =
        dictionary! {"Font" => dictionary! {"F" => font}, "XObject" => dictionary! {"Scan" => scan, "Form" => form}};
    let page = |content: &&str| {
        let content = pdf.add_object(Stream::new(dictionary! {}, (*content).into()));
        pdf.add_object(dictionary! {"Type" => "Page", "Parent" => tree, "Contents" => content}).into()
    };
    let kids: Vec<lopdf::Object> = pages.iter().map(page).collect();
    pdf.set_object(
        tree,
        dictionary! {"Type" => "Pages", "Count" => pages.len() as i64, "Kids" => kids, "Resources" => resources},
    );
    let catalog = pdf.add_object(dictionary! {"Type" => "Catalog", "Pages" => tree});
    pdf.trailer.set("Root", catalog);
    pdf.compress();
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).unwrap();
    bytes
}

fn lines(operators: &str) -> String {
    format!("BT /F 10 Tf 12 TL 50 700 Td {operators} ET")
}

#[test]
fn files_from_other_programs_give_their_words() {
    assert_eq!(text_of("report.docx", include_bytes!("../fixtures/report.docx")).unwrap(), REPORT.join("\n\n"));
    assert_eq!(
        text_of("standard input", include_bytes!("../fixtures/report.pdf")).unwrap().replace("\n\n", " "),
        REPORT.join(" ")
    );
}

#[test]
fn a_word_processor_s_files_keep_their_lists_rows_and_powers() {
    let [word, printed] = [
        text_of("policy.docx", include_bytes!("../fixtures/policy.docx")).unwrap(),
        text_of("policy.pdf", include_bytes!("../fixtures/policy.pdf")).unwrap(),
    ];
    assert!(
        word.ends_with(
            "Call us first.\n\nPost the parcel.\n\nPlan Days\n\nBasic 14\n\nIt covers 10⁶ items — “at most”."
        )
    );
    assert_eq!(["• ", "1. ", "2. "].iter().fold(printed, |text, mark| text.replace(&format!("\n{mark}"), "\n")), word);
}

#[test]
fn a_page_that_a_browser_printed_gives_its_paragraphs() {
    let printed = text_of("printed.pdf", include_bytes!("../fixtures/printed.pdf")).unwrap();
    assert_eq!(
        printed.replace('ﬁ', "fi").replace('ﬂ', "fl"),
        include_str!("../fixtures/printed.txt").trim_end().replace("\r\n", "\n")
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
fn a_pdf_has_spaces_where_the_pen_moves_and_keeps_a_broken_word() {
    let page = lines("[(The)-300(w)20(all)-300(was)-300(con-)] TJ (\\014rmed as weak.) ' 0 -30 Td (It fell.) Tj")
        + " /Form Do";
    let found = text_of("a.pdf", pdf(&[&page], "BT /F 10 Tf 50 600 Td (Crews came.) Tj ET")).unwrap();
    assert_eq!(found, "The wall was con-\nfirmed as weak.\n\nIt fell.\n\nCrews came.");
}

#[test]
fn a_sentence_runs_on_past_page_numbers_and_running_heads() {
    let page =
        |text: &str, number: u8| lines(&format!("(Harbour report) Tj 0 -40 Td ({text}) Tj 0 -500 Td ({number}) Tj"));
    assert_eq!(
        text_of("a.pdf", pdf(&[&page("The ferry ran", 1), &page("aground.", 2)], "")).unwrap(),
        "The ferry ran aground."
    );
}

#[test]
fn a_scanned_or_broken_file_gets_a_message_that_says_so() {
    assert!(message(text_of("a.pdf", pdf(&["/Scan Do"], ""))).contains("such as a scanned one"));
    assert!(message(text_of("a.pdf", "%PDF-1.7\nnothing")).contains("is a broken PDF"));
    assert!(message(text_of("a.pdf", "<html>Not found</html>")).contains("is a broken PDF"));
    assert!(message(text_of("a.pdf", pdf(&[&lines("(It sank.) Tj ) (Lost.) Tj")], ""))).contains("is a broken PDF"));
    assert!(message(text_of("a.pdf", pdf(&["/Form Do"], "/Form Do"))).contains("is a broken PDF"));
    assert!(
        message(text_of("a.docx", &include_bytes!("../fixtures/report.docx")[..9000])).contains("damaged Word file")
    );
    assert!(message(text_of("a.xlsx", zipped(&[("xl/workbook.xml", "")]))).contains("a sheet as CSV"));
    let heard = warnings(|reading| {
        drop(read::document_from_bytes("a.pdf", pdf(&[&lines("(It sank.) Tj"), "/Scan Do"], ""), reading))
    });
    assert!(
        matches!(&heard[..], [only] if only.starts_with("a.pdf: found pictures and no text on page 2;")),
        "{heard:?}"
    );
}

#[test]
fn the_streams_of_a_pdf_s_objects_count_together() {
    let mut file = lopdf::Document::load_mem(&pdf(&[&lines("(It sank.) Tj")], "")).unwrap();
    for _ in 0..1000 {
        file.add_object(lopdf::Object::string_literal("x".repeat(100)));
    }
    let options = lopdf::SaveOptions::builder().use_object_streams(true).use_xref_streams(true);
    let mut bytes = Vec::new();
    file.save_with_options(&mut bytes, options.max_objects_per_stream(100).compression_level(6).build()).unwrap();
    assert_eq!(text_of("a.pdf", bytes.clone()).unwrap(), "It sank.");
    let reading = Reading { limits: Limits { record_bytes: 50_000, ..Limits::default() }, ..Reading::default() };
    assert!(bytes.len() < 50_000);
    assert!(message(read::document_from_bytes("a.pdf", bytes, &reading)).contains("--max-record-mb"));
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
    assert!(refusal("a.pdf", pdf(&[&" ".repeat(30_000)], "")).contains("--max-record-mb"));
    assert!(refusal("a.pdf", pdf(&[&"/Form Do ".repeat(30)], &" ".repeat(1000))).contains("--max-record-mb"));
    assert!(refusal("a.pdf", pdf(&[&lines(&format!("({}) Tj", "x".repeat(200)))], "")).contains("--max-document-mb"));
}
