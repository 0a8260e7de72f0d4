use super::{Builder, Structured, places};
use crate::records::BlockKind::{self, Code, Heading, Item, Metadata, Paragraph, Row};

fn split(text: &str) -> Vec<&str> {
    let found = Structured::found(text).segments(&|_| false);
    found.sentences.iter().map(|own| found.words[own.start].through(&found.words[own.end - 1]).of(text)).collect()
}

fn outline(text: &str) -> Vec<(BlockKind, Option<usize>)> {
    Structured::found(text).blocks.iter().map(|block| (block.kind, block.under)).collect()
}

#[test]
fn lines_that_end_in_broken_words_are_still_wrapped_lines() {
    let line = "The harbour council of the northern islands said that the work was con-\n";
    let text =
        format!("{line}firmed by the engineers who had examined the northern pier last Monday\nLorna Pike added.");
    assert_eq!(split(&text), [&text]);
}

#[test]
fn wrapped_lines_join_but_a_headline_stands_alone() {
    let text = "Ferry runs aground\nThe morning ferry from the islands ran aground near\nPort Ellis on Monday, and nobody on board was hurt.";
    assert_eq!(split(text), ["Ferry runs aground", &text[19..]]);
}

#[test]
fn list_items_are_sentences() {
    assert_eq!(
        split("Closed:\r\n- the bridge\r\n- the school\r\n1. Stay home."),
        ["Closed:", "- the bridge", "- the school", "1. Stay home."]
    );
}

#[test]
fn an_item_stands_under_its_lead_in_and_that_under_its_heading() {
    let text = "# Rules\n\nGuests must not:\n- light fires\n  - even small ones\n- keep dogs\n\nAsk us why.";
    let wanted = [
        (Heading, None),
        (Paragraph, Some(0)),
        (Item, Some(1)),
        (Item, Some(2)),
        (Item, Some(1)),
        (Paragraph, Some(0)),
    ];
    assert_eq!(outline(text), wanted);
}

#[test]
fn a_short_line_before_some_text_is_a_heading() {
    assert_eq!(outline("Vans\n\nThey come back clean."), [(Heading, None), (Paragraph, Some(0))]);
    assert_eq!(outline("Cook, Derby\nNight nurse, Ely\nSmith, Hove"), [(Paragraph, None); 3]);
}

#[test]
fn a_cell_knows_its_column_even_if_it_is_empty() {
    let text = "| Plan | Prüfung |\n|---|---|\n| Basic | |";
    let blocks = Structured::found(text).blocks;
    assert_eq!(outline(text), [(Row, None), (Row, Some(0))]);
    let cells = Vec::from_iter(blocks[1].cells.iter().map(|cell| (cell.end - cell.start, cell.column.as_deref())));
    assert_eq!(cells, [(5, Some("Plan")), (0, Some("Prüfung"))]);
}

#[test]
fn front_matter_and_an_open_fence_are_read_line_by_line() {
    let text = "---\nrent: 5\nterm: 2\n---\n\n```sh\npay. Now\nleave";
    assert_eq!(outline(text), [(Metadata, None), (Code, None)]);
    assert_eq!(split(text)[5..], ["pay. Now", "leave"]);
}

#[test]
fn a_clause_is_found_by_its_heading_and_its_numbers() {
    let text = "## Ending the lease\n\n4.2 The Tenant may leave if:\n\n(a) the roof leaks; or\n\n(b) the rent rises.\n\n4.3 A fee is due.";
    let found = Vec::from_iter(places(text, &Structured::found(text).blocks).into_iter().flatten());
    assert_eq!(found[2..], ["4.2(a)", "4.2(b)", "4.3"].map(|clause| format!("Ending the lease, {clause}")));
}

#[test]
fn the_builder_gives_labels_cells_links_and_pages() {
    let mut builder = Builder::default();
    builder.page(7);
    builder.start(Item, 0);
    builder.label("4.");
    builder.push("Pay at ");
    builder.link(Some("https://pay.example"));
    builder.push("our  portal");
    builder.link(None);
    builder.push(":");
    for (is_header, row) in [(true, ["Plan", "Fee"]), (false, ["", "£5"])] {
        builder.start_row(is_header);
        for cell in row {
            builder.start_cell();
            builder.push(cell);
        }
    }
    let document = builder.finish();
    assert_eq!(document.text, "4. Pay at our portal:\n\nPlan | Fee\n| £5");
    let (item, row) = (&document.blocks[0], &document.blocks[2]);
    assert_eq!(
        (item.label.as_deref(), item.page, item.links[0].start..item.links[0].end),
        (Some("4."), Some(7), 10..20)
    );
    assert_eq!((row.cells[1].start, row.cells[1].column.as_deref(), row.under), (36, Some("Fee"), Some(1)));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn blocks_hold_all_of_any_string_but_its_white_space(text in r"(\n|\r|\t| |\||---|```|# |- |> |1\. |\(a\) |\*\*|\[é\]\(x\)|Word|é|\.|:){0,40}") {
        let blocks = Structured::found(&text).blocks;
        assert!(blocks.windows(2).all(|pair| pair[0].end <= pair[1].start));
        for (at, c) in text.chars().enumerate() {
            assert!(c.is_whitespace() || blocks.iter().any(|block| (block.start..block.end).contains(&at)));
        }
        assert_eq!(split(&text).concat().replace(char::is_whitespace, ""), text.replace(char::is_whitespace, ""));
    }
}
