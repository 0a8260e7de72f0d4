//! What a Word file shows.

use predalign::Document;

use super::outline::*;
use super::*;

const REPORT: [&str; 4] = [
    "The ministry confirmed that the flood destroyed fifty houses.",
    "Officials evacuated the villagers.",
    "The crash injured four passengers.",
    "The firm did not file a report.",
];

/// A file with a body and some other parts, each given by the kind of its relation, its name and its content. The id of
/// a part's relation is its name.
fn file(body: &str, parts: &[(&str, &str, &str)]) -> Vec<u8> {
    let relation = |(kind, name, _): &(&str, &str, &str)| match *kind {
        "hyperlink" => format!("<Relationship Id='link' Type='x/{kind}' Target='{name}' TargetMode='External'/>"),
        _ => format!("<Relationship Id='{name}' Type='x/{kind}' Target='{name}'/>"),
    };
    let own = [
        ("../_rels/.rels", format!("<all>{}</all>", relation(&("officeDocument", "/text/main.xml", "")))),
        ("_rels/main.xml.rels", format!("<all>{}</all>", String::from_iter(parts.iter().map(relation)))),
        ("main.xml", format!("<document><body>{body}</body></document>")),
    ];
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in own.into_iter().chain(parts.iter().map(|(_, name, content)| (*name, content.to_string()))) {
        writer
            .start_file(format!("text/{name}").replace("text/../", ""), zip::write::SimpleFileOptions::default())
            .unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn word(body: &str, parts: &[(&str, &str, &str)]) -> Document {
    document("a.docx", file(body, parts))
}

fn run(properties: &str, text: &str) -> String {
    format!("<r><rPr>{properties}</rPr><t>{text}</t></r>")
}

fn paragraph(properties: &str, text: &str) -> String {
    format!("<p><pPr>{properties}</pPr>{}</p>", run("", text))
}

fn field(instruction: &str, result: &str) -> String {
    let mark = |kind: &str| format!("<r><fldChar fldCharType='{kind}'/></r>");
    [&mark("begin"), instruction, &mark("separate"), result, &mark("end")].concat()
}

fn instruction(text: &str) -> String {
    format!("<r><instrText>{text}</instrText></r>")
}

#[test]
fn clauses_have_the_numbers_that_word_shows() {
    let level = |at: u8, format: &str, pattern: &str, more: &str| {
        format!("<lvl ilvl='{at}'><start val='1'/><numFmt val='{format}'/><lvlText val='{pattern}'/>{more}</lvl>")
    };
    let numbering = format!(
        "<numbering><abstractNum abstractNumId='0'>{}{}{}{}</abstractNum><num numId='1'><abstractNumId val='0'/></num>\
         <num numId='2'><abstractNumId val='0'/><lvlOverride ilvl='0'><startOverride val='9'/></lvlOverride></num></numbering>",
        level(0, "upperRoman", "Article %1", ""),
        level(1, "decimal", "%1.%2", "<isLgl/><pStyle val='Clause'/>"),
        level(2, "lowerLetter", "(%3)", ""),
        level(3, "bullet", "•", ""),
    );
    let styles = "<styles><style styleId='Top'><name val='heading 1'/><pPr><numPr><numId val='1'/></numPr></pPr></style>\
                  <style styleId='Clause'><name val='heading 2'/><basedOn val='Top'/></style></styles>";
    let listed = |list: u8, level: u8| format!("<numPr><ilvl val='{level}'/><numId val='{list}'/></numPr>");
    let body = [
        paragraph("<pStyle val='Top'/>", "Rent"),
        paragraph("<pStyle val='Clause'/>", "The tenant must pay:"),
        paragraph(&listed(1, 2), "the rent;"),
        format!("<p><pPr>{}<rPr><del/></rPr></pPr><del><r><delText>a fine;</delText></r></del></p>", listed(1, 2)),
        paragraph(&listed(1, 2), "the bills for"),
        paragraph(&listed(1, 3), "gas."),
        paragraph(&listed(2, 0), "Pets are welcome."),
        paragraph(&listed(2, 1), "So are guests."),
        paragraph(&listed(2, 2), "Even late ones."),
    ];
    let found = word(&body.concat(), &[("numbering", "n.xml", &numbering), ("styles", "s.xml", styles)]);
    assert_eq!(labels(&found), ["Article I", "1.1", "(a)", "(b)", "Article IX", "9.1", "(a)"]);
    assert_eq!(outline(&found)[..2], ["heading: Article I Rent", "item: 1.1 The tenant must pay:"]);
    assert_eq!([1, 2, 3, 4].map(|block| found.blocks[block].under), [0, 1, 1, 3].map(Some));
}

#[test]
fn text_is_hidden_struck_or_raised_by_its_style_too() {
    let styles = "<styles><style styleId='Secret'><rPr><vanish/></rPr></style><style styleId='Aside'><basedOn val='Secret'/></style>\
                  <style styleId='Power'><rPr><vertAlign val='superscript'/></rPr></style></styles>";
    let runs = [
        run("<caps/>", "Pay "),
        run("<dstrike/>", "nine"),
        run("", "10"),
        run("<rStyle val='Power'/>", "-2"),
        run("<rStyle val='Aside'/>", " or less"),
        run("<rStyle val='Aside'/><vanish val='0'/>", " now."),
    ];
    let body = format!("{}<p>{}</p>", paragraph("<pStyle val='Secret'/>", "Draft"), runs.concat());
    let found = word(&body, &[("styles", "s.xml", styles)]);
    assert_eq!(found.text, "PAY 10⁻² now.");
    assert_eq!(found.unread.messages, ["struck-out text: “nine”", "hidden text"]);
}

#[test]
fn symbols_equations_and_fields_read_as_they_are_shown() {
    let form = |data: &str| {
        format!("<r><fldChar fldCharType='begin'><ffData>{data}</ffData></fldChar><fldChar fldCharType='end'/></r>")
    };
    let inner = instruction("IF ") + &field(&instruction("MERGEFIELD Sex"), &run("", "F"));
    let cases = [
        (format!("{}<r><sym font='Symbol' char='F0B3'/></r>", run("<rFonts ascii='Symbol'/>", "-m")), "−µ≥"),
        ("<r><sym font='Wingdings' char='F0FE'/><sym font='Wingdings' char='F0A8'/></r>".into(), "☒☐"),
        (
            "<oMath><f><num><t>a+b</t></num><den><sSup><e><t>x</t></e><sup><t>2</t></sup></sSup></den></f></oMath>"
                .into(),
            "(a+b)/x²",
        ),
        (field(&inner, &run("", "Madam")), "Madam"),
        (form("<checkBox><default val='0'/><checked/></checkBox>"), "☒"),
        (form("<ddList><result val='1'/><listEntry val='yes'/><listEntry val='no'/></ddList>"), "no"),
        (field(&instruction("TOC \\o"), &format!("<r><t>Rent</t><tab/></r>{}", run("", "14"))), "Rent"),
    ];
    for (runs, wanted) in cases {
        assert_eq!(word(&format!("<p>{runs}</p>"), &[]).text, wanted);
    }
}

#[test]
fn a_large_first_letter_and_a_deleted_end_do_not_part_a_paragraph() {
    let body = [
        paragraph("<framePr dropCap='drop'/>", "N"),
        paragraph("<rPr><del/></rPr>", "o pets "),
        paragraph("", "Here."),
    ];
    assert_eq!(word(&body.concat(), &[]).text, "No pets Here.");
}

#[test]
fn merged_and_empty_cells_keep_their_columns() {
    let cell = |properties: &str, text: &str| format!("<tc><tcPr>{properties}</tcPr>{}</tc>", paragraph("", text));
    let rows = [
        [cell("", "Route"), cell("", "Ticket"), cell("", "Fare")].concat(),
        [cell("<vMerge val='restart'/>", "Island"), cell("", ""), cell("", "$9")].concat(),
        format!("<trPr><del/></trPr>{}", cell("", "Gone")),
        [cell("<vMerge/>", ""), cell("<gridSpan val='2'/>", "Free")].concat(),
    ];
    let found = word(&format!("<tbl><tr>{}</tr></tbl>", rows.join("</tr><tr>")), &[]);
    assert_eq!(found.text, "Route | Ticket | Fare\nIsland | | $9\nIsland | Free | Free");
    assert_eq!(found.blocks[1].cells[2].column.as_deref(), Some("Fare"));
}

#[test]
fn notes_and_then_margins_follow_the_body_and_each_is_read_once() {
    let section = "<sectPr><footerReference id='f.xml'/><headerReference id='h.xml'/><headerReference type='first' id='x.xml'/></sectPr>";
    let body = format!(
        "<p><pPr>{section}</pPr><hyperlink id='link'>{}</hyperlink><r><footnoteReference id='7'/><commentReference id='0'/></r></p>\
         <p><r><lastRenderedPageBreak/><t>Go.</t></r></p>{section}",
        run("", "Pay here.")
    );
    let page = |name: &str| format!("<fldSimple instr='{name}'>{}</fldSimple>", run("", "3"));
    let footer = format!(
        "<ftr><p>{}{}{}{}</p></ftr>",
        run("", "Lease | Page "),
        page("PAGE"),
        run("", " of "),
        page("NUMPAGES")
    );
    let notes = format!(
        "<all><footnote id='6'>{}</footnote><footnote id='7'>{}</footnote></all>",
        paragraph("", "Gone."),
        paragraph("", "By card.")
    );
    let found = word(
        &body,
        &[
            ("hyperlink", "https://pay.example/", ""),
            ("footnotes", "n.xml", &notes),
            ("comments", "c.xml", &format!("<all><comment id='0'>{}</comment></all>", paragraph("", "Too soon?"))),
            ("header", "h.xml", &format!("<hdr>{}</hdr>", paragraph("", "Valid from June"))),
            ("header", "x.xml", &format!("<hdr>{}</hdr>", paragraph("", "Not shown"))),
            ("footer", "f.xml", &footer),
        ],
    );
    let wanted =
        ["paragraph: Pay here.¹", "paragraph: Go.", "note: 1 By card.", "margin: Valid from June", "margin: Lease"];
    assert_eq!(outline(&found), wanted);
    assert_eq!(links(&found), ["Pay here. -> https://pay.example/"]);
    assert_eq!([0, 1, 3].map(|block| found.blocks[block].page), [Some(1), Some(2), None]);
    assert_eq!(found.unread.messages, ["a comment: “Too soon?”"]);
}

#[test]
fn embedded_pages_and_diagrams_are_read_and_pictures_are_told_apart() {
    let shape = |id: u8, text: &str| format!("<pt modelId='{id}'><t>{}</t></pt>", paragraph("", text));
    let ties = "<cxn srcId='0' destId='2' srcOrd='0'/><cxn srcId='0' destId='1' srcOrd='1'/>";
    let diagram = format!("<model>{}{}{}{ties}</model>", shape(0, ""), shape(1, "Appeal"), shape(2, "Complain"));
    let body = "<altChunk id='a.html'/><altChunk id='b.rtf'/><p><r><drawing><relIds dm='d.xml'/></drawing>\
                <drawing><docPr descr='A map'/><blip embed='p.png'/></drawing></r></p>";
    let [old, new] = ["old", "new"].map(|picture| {
        let page = ("aFChunk", "a.html", "<p>It costs <b>£9</b>.");
        word(
            body,
            &[page, ("aFChunk", "b.rtf", "{\\rtf1 }"), ("diagramData", "d.xml", &diagram), ("image", "p.png", picture)],
        )
    });
    assert_eq!(old.text, "It costs £9.\n\nComplain\n\nAppeal");
    assert_eq!(old.unread.messages, ["an embedded file", "a picture: “A map”"]);
    assert_ne!(old.unread.checksum, new.unread.checksum);
}

#[test]
fn a_part_counts_against_the_limits_each_time_that_it_is_used() {
    let reading = Reading { limits: Limits { record_bytes: 64_000, ..Limits::default() }, ..Reading::default() };
    let refusal = |bytes: Vec<u8>| message(read::document_from_bytes("a.docx", bytes, &reading));
    assert!(refusal(file(&"<p/>".repeat(3000), &[])).contains("2000 elements"));
    let chunks = file(&"<altChunk id='a.html'/>".repeat(20), &[("aFChunk", "a.html", &"word ".repeat(1000))]);
    assert!(refusal(chunks).contains("once decompressed"));
}

#[test]
fn files_from_other_programs_give_their_words_lists_rows_and_powers() {
    assert_eq!(text_of("report.docx", include_bytes!("../fixtures/report.docx")).unwrap(), REPORT.join("\n\n"));
    let policy = text_of("policy.docx", include_bytes!("../fixtures/policy.docx")).unwrap();
    let end = "1. Call us first.\n\n2. Post the parcel.\n\nPlan | Days\nBasic | 14\n\nIt covers 10⁶ items — “at most”.";
    assert!(policy.ends_with(end), "{policy}");
}

#[test]
fn a_file_reads_as_it_does_with_its_changes_accepted_and_a_box_follows_its_paragraph() {
    let text_box = format!("<pict><txbxContent>{}</txbxContent></pict>", paragraph("", "A box."));
    let body = [
        "<w:p xmlns:w='w'><pPr><tabs><tab/></tabs></pPr>",
        &run("", "Re"),
        &run("", "funds &amp; fees in "),
        "<del><r><delText>30</delText></r></del>",
        &format!(
            "<ins>{}</ins><moveFrom>{}</moveFrom>",
            run("<rPrChange><rPr><vanish/></rPr></rPrChange>", "10"),
            run("", "moved")
        ),
        &format!(
            "<r><AlternateContent><Choice>{text_box}</Choice><Fallback>{text_box}</Fallback></AlternateContent></r>"
        ),
        &run("", " days."),
        "</w:p>",
    ];
    assert_eq!(word(&body.concat(), &[]).text, "Refunds & fees in 10 days.\n\nA box.");
}

#[test]
fn a_broken_file_or_one_of_another_kind_gets_a_message_that_says_so() {
    assert!(
        message(text_of("a.docx", &include_bytes!("../fixtures/report.docx")[..9000])).contains("damaged Word file")
    );
    let mut sheet = zip::ZipWriter::new(Cursor::new(Vec::new()));
    sheet.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    assert!(message(text_of("a.xlsx", sheet.finish().unwrap().into_inner())).contains("a sheet as CSV"));
}

#[test]
fn the_limits_hold_after_decompression() {
    let reading =
        Reading { limits: Limits { document_bytes: 100, record_bytes: 20_000, depth: 8 }, ..Reading::default() };
    let refusal = |body: &str| message(read::document_from_bytes("a.docx", file(body, &[]), &reading));
    assert!(refusal(&" ".repeat(30_000)).contains("--max-record-mb"));
    assert!(refusal(&paragraph("", &"x".repeat(200))).contains("--max-document-mb"));
    assert!(refusal(&"<p>".repeat(20)).contains("--max-depth"));
}
