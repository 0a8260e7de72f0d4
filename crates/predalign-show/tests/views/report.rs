use predalign::Survey;
use predalign_show::{Markdown, Report, Terminal};

use crate::assert_in_order;
use crate::records::{self, diff, only};

fn survey_page(survey: &Survey) -> String {
    let mut report = Report::new().unwrap();
    [report.start(), report.survey(survey).unwrap(), report.end().unwrap()].concat()
}

#[test]
fn without_its_script_a_report_has_a_title_the_findings_and_both_texts() {
    let parts = [
        "<title>a.txt compared with b.txt",
        "<b>1</b> conflict",
        "<mark class=\"differing\">four</mark>",
        "The captain was arrested.",
        "A gull sat on the mast.",
        "<article>",
        "A ferry ran aground.",
        "<article>",
        "<mark class=\"lacking\">in thick fog</mark>",
    ];
    assert_in_order(&Report::page(&records::ferry(), &[]).unwrap(), &parts);
}

#[test]
fn a_claim_that_two_sources_make_is_one_row_of_the_table() {
    let page = survey_page(&records::three_texts());
    let table = &page[page.find("<tbody").unwrap()..page.find("</tbody>").unwrap()];
    assert_eq!(table.matches("<tr").count(), 3);
    assert_in_order(table, &["“<bdi>four", "“<bdi>Nine", "“<bdi>4", "Police seized", "✓", "✓", "—", "Schools"]);
}

#[test]
fn a_survey_of_release_1_has_its_shared_events_in_the_table() {
    let parts = ["no verdicts", "<tbody", "“<bdi>four", "“<bdi>Nine", "<bdi>seized</bdi>", "</tbody>"];
    assert_in_order(&survey_page(&records::survey_of_release_1()), &parts);
}

#[test]
fn any_number_of_pairs_makes_one_whole_page_with_an_index_unless_it_is_one() {
    for count in 0..4 {
        let mut report = Report::new().unwrap();
        let mut page = report.start();
        (0..count).for_each(|_| page += &report.comparison(&records::ferry(), &[]).unwrap());
        page += &report.end().unwrap();
        let found =
            ["<title>", "</html>", "<section class=\"pair", "id=\"index\""].map(|part| page.matches(part).count());
        assert_eq!(found, [1, 1, count, usize::from(count != 1)]);
    }
}

#[test]
fn markup_in_a_text_or_its_name_is_escaped() {
    let mut record = diff(&[only("<img src=x></script>", 0.5)], &[]);
    record.a.title = Some("\"><img src=x></title>".into());
    assert!(!Report::page(&record, &[]).unwrap().contains("<img"));
}

#[test]
fn two_disputes_in_one_sentence_have_a_row_each_with_the_odd_one_out_marked() {
    let page = survey_page(&records::two_disputes());
    let table = &page[page.find("<tbody").unwrap()..page.find("</tbody>").unwrap()];
    let odd_ones = Vec::from_iter(table.split("<tr").skip(1).map(|row| Vec::from_iter(row.split("≠ “<bdi>").skip(1))));
    assert_eq!(Vec::from_iter(odd_ones.iter().map(Vec::len)), [1, 1], "{table}");
    assert!(odd_ones[0][0].starts_with("Five<") && odd_ones[1][0].starts_with("15<"), "{table}");
}

#[test]
fn a_figure_that_differs_is_in_every_view_and_there_is_no_all_clear() {
    let record = records::rifles();
    let page = Report::page(&record, &[]).unwrap();
    assert_in_order(&page, &["1 differs, 1 agrees", ">12 rifles<", ">seven rifles<", "when: seized"]);
    let (text, markdown) = (Terminal::new(100, false).comparison(&record), Markdown::new().comparison(&record));
    assert_in_order(&text, &["FIGURES THAT DIFFER", "? A1 [[12 rifles]]  B1 [[seven rifles]]  (rifles, seized)"]);
    assert_in_order(&markdown, &["### Figures that differ", "12 rifles / *B1:* seven rifles"]);
    assert!([page, text, markdown].iter().all(|view| !view.contains("No difference")));
}
