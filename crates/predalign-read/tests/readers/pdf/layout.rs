//! Columns, tables, notes and margins.

use super::*;

const LEFT: &str =
    "The ferry left the quay at six and\nran onto a sandbank in thick fog\nbefore it had cleared the bay.";
const RIGHT: &str = "Two tugs came out on the next tide\nand towed it back to the yard for\na survey of its hull.";

fn joined(lines: &str) -> String {
    format!("paragraph: {}", lines.replace('\n', " "))
}

fn text_of_page(page: String) -> String {
    file(&[page]).read().text.replace("\n\n", " ")
}

/// The cells of some rows, each line of which is drawn by `at`.
fn rows(top: i32, step: i32, rows: &[&[&str]]) -> String {
    let row = |(cells, row): (&&[&str], i32)| {
        String::from_iter(cells.iter().zip(0..).map(|(cell, column)| at(72 + 150 * column, top - step * row, cell)))
    };
    rows.iter().zip(0..).map(row).collect()
}

#[test]
fn columns_are_read_in_turn_however_they_are_drawn() {
    let by_lines = LEFT.lines().zip(RIGHT.lines()).zip(0..);
    let by_lines = by_lines.map(|((left, right), row)| at(72, 650 - 12 * row, left) + &at(320, 650 - 12 * row, right));
    let (left, right) = (at(72, 650, LEFT), at(320, 650, RIGHT));
    let title = at(72, 690, "This line is long enough to run across both of the columns.");
    let wanted =
        format!("This line is long enough to run across both of the columns. {LEFT} {RIGHT}").replace('\n', " ");
    for columns in [by_lines.collect(), left.clone() + &right, right + &left, left + &at(320, 645, RIGHT)] {
        assert_eq!(text_of_page(columns + &title), wanted);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn columns_are_read_in_turn_if_their_lines_are_drawn_in_no_order(order in Just(Vec::from_iter(0..36)).prop_shuffle()) {
        let text = [[LEFT; 4], [RIGHT; 4], [LEFT; 4]].concat().join("\n");
        let lines = Vec::from_iter(text.lines());
        let draw = |&line: &i32| set("/F 8", 40 + line / 12 * 180, 650 - line % 12 * 10, lines[line as usize]);
        prop_assert_eq!(text_of_page(order.iter().map(draw).collect()), lines.join(" "));
    }
}

#[test]
fn long_cells_that_are_drawn_row_by_row_are_no_columns() {
    let row = |y: i32, left: &str, right: &str| at(72, y, left) + &at(320, y, right);
    let found = blocks_of(&[row(700, LEFT, RIGHT) + &row(660, RIGHT, LEFT) + &row(620, LEFT, LEFT)]);
    assert_eq!(found[1], format!("row: {RIGHT} | {LEFT}").replace('\n', " "));
}

#[test]
fn a_sentence_runs_on_from_one_column_to_the_next() {
    let page = at(72, 650, "The ferry left the quay at six and\nran onto a sandbank in fog, where")
        + &at(320, 650, "Captain Roe kept it until the tide\nhad turned in the evening.");
    assert_eq!(blocks_of(&[page]).len(), 1);
}

#[test]
fn the_numbers_of_lines_are_left_out_and_those_of_clauses_and_rows_are_not() {
    let numbered = at(40, 700, "1\n2\n3\n4\n5\n6") + &at(72, 700, &format!("{LEFT}\n{RIGHT}"));
    assert_eq!(text_of_page(numbered), format!("{LEFT} {RIGHT}").replace('\n', " "));
    let clauses = at(40, 700, "1\n2\n3")
        + &at(72, 700, "The rent is due monthly.\nNo pets are allowed here.\nKeys must be given back.");
    assert_eq!(blocks_of(&[clauses])[1], "item: 2 No pets are allowed here.");
    let table = rows(700, 14, &[&["1", "oak", "$40"], &["2", "ash", "$30"], &["3", "elm", "$20"]]);
    assert_eq!(blocks_of(&[table])[2], "row: 3 | elm | $20");
}

#[test]
fn headers_footers_and_watermarks_are_read_once_after_the_text() {
    let page = |text: &str, number: u8| {
        let watermark = "BT /F 60 Tf .7 .7 -.7 .7 180 300 Tm (COPY) Tj ET";
        at(72, 750, "Harbour report") + &at(72, 700, text) + &at(280, 40, &format!("Page {number} of 2")) + watermark
    };
    let found = blocks_of(&[page("The ferry ran", 1), page("aground.", 2)]);
    assert_eq!(found, ["paragraph: The ferry ran aground.", "margin: COPY", "margin: Harbour report"]);
}

#[test]
fn a_level_watermark_stays_out_of_the_lines_that_it_crosses() {
    let found = blocks_of(&[set("/F 60", 90, 676, "VOID") + &at(72, 700, LEFT)]);
    assert_eq!(found, [joined(LEFT), "margin: VOID".into()]);
}

#[test]
fn a_footer_that_differs_on_one_page_is_kept() {
    let page = |fee: u8| at(72, 700, LEFT) + &at(72, 40, &format!("Fee per page: ${fee}"));
    let found = blocks_of(&[page(5), page(5), page(9), page(5)]);
    assert_eq!(found[found.len() - 2..], ["margin: Fee per page: $5", "margin: Fee per page: $9"]);
}

#[test]
fn a_last_line_that_differs_only_in_its_number_is_no_footer() {
    let page =
        |berth: u8, fee: u32| at(72, 130, &format!("Berth {berth}\n{LEFT}")) + &at(72, 60, &format!("Fee: ${fee}"));
    let text = file(&[page(1, 200), page(2, 250), page(3, 290)]).read().text;
    assert!(["Berth 1", "Berth 3", "$200", "$250", "$290"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn a_footnote_comes_after_the_sentence_that_it_stands_in() {
    let first = at(72, 130, "The ferry left the quay at six and\nran onto a sandbank")
        + &set("/F 6", 186, 122, "1")
        + &at(196, 118, "in the fog and")
        + "72 100 m 150 100 l S "
        + &set("/F 8", 72, 88, "1 It is on no chart.");
    let found = file(&[first, at(72, 700, "stayed there.")]).read();
    let sentence = "paragraph: The ferry left the quay at six and ran onto a sandbank¹ in the fog and stayed there.";
    assert_eq!(blocks(&found), [sentence, "note: 1 It is on no chart."]);
    assert_eq!((found.blocks[1].label.as_deref(), found.blocks[1].page), (Some("1"), Some(1)));
}

#[test]
fn a_table_without_rules_keeps_its_rows_and_its_empty_cells() {
    let table = rows(
        700,
        30,
        &[&["Plan", "Price", "Support"], &["Basic", "", "By post,\nWeekdays only"], &["Gold", "$40", "By phone"]],
    );
    let found = file(&[table]).read();
    assert_eq!(
        blocks(&found),
        ["row: Plan | Price | Support", "row: Basic | | By post, Weekdays only", "row: Gold | $40 | By phone"]
    );
    assert_eq!(found.blocks[2].cells[1].column.as_deref(), Some("Price"));
}

#[test]
fn a_ruled_table_gives_a_merged_cell_to_each_row_that_it_covers() {
    let rules = "66 652 300 60 re S 216 652 m 216 712 l S 66 692 m 366 692 l S 216 672 m 366 672 l S ";
    let page = rows(698, 20, &[&["Zone", "Fee"], &["North", "$5"], &["", "$7"]]) + rules;
    assert_eq!(blocks_of(&[page]), ["row: Zone | Fee", "row: North | $5", "row: North | $7"]);
}

#[test]
fn a_table_runs_on_past_its_repeated_header() {
    let page = |first: [&str; 3], second: [&str; 3]| rows(700, 16, &[&["Wood", "Price", "Stock"], &first, &second]);
    let found =
        file(&[page(["Oak", "$4", "9"], ["Ash", "$3", "8"]), page(["Elm", "$2", "7"], ["Fir", "$1", "6"])]).read();
    assert_eq!(found.text, "Wood | Price | Stock\nOak | $4 | 9\nAsh | $3 | 8\nElm | $2 | 7\nFir | $1 | 6");
    assert_eq!((found.blocks[3].page, found.blocks[3].under), (Some(2), Some(0)));
}

#[test]
fn a_row_runs_on_to_the_next_page() {
    let ruled = |cells: &[&[&str]]| {
        rows(698, 20, cells) + "66 652 400 60 re S 216 652 m 216 712 l S 66 692 m 466 692 l S 66 672 m 466 672 l S"
    };
    let first = ruled(&[&["Oak", "In stock"], &["Ash", "Sold out"], &["Elm", "Due at the end of"]]);
    let found = blocks_of(&[first, ruled(&[&["", "March"], &["Fir", "Sold out"], &["Yew", "In stock"]])]);
    assert_eq!(found[2..4], ["row: Elm | Due at the end of March", "row: Fir | Sold out"]);
}

#[test]
fn headings_and_items_nest_by_their_size_and_their_indent() {
    let page = set("/F 16", 72, 700, "Rules")
        + &at(72, 670, "Guests on the boat must never:")
        + &at(
            72,
            650,
            "\\(a\\)  light a fire, whether it is in\n     the cabin or on the deck; or\n\\(b\\)  keep any of these:",
        )
        + &at(102, 614, "\\225 dogs\n\\225 cats");
    let found = file(&[page]).read();
    let shape = Vec::from_iter(found.blocks.iter().map(|block| (block.kind, block.label.as_deref(), block.under)));
    let (item, top) = (BlockKind::Item, [(BlockKind::Heading, None, None), (BlockKind::Paragraph, None, Some(0))]);
    let items =
        [(item, Some("(a)"), Some(1)), (item, Some("(b)"), Some(1)), (item, None, Some(3)), (item, None, Some(3))];
    assert_eq!(shape, [&top[..], &items].concat());
    assert!(found.text.ends_with("these:\n\ndogs\n\ncats"));
}

#[test]
fn a_letterhead_is_a_margin_and_the_last_lines_of_a_full_page_are_not() {
    assert_eq!(
        blocks_of(&[at(72, 750, "Roe and Sons") + &at(72, 700, LEFT)]),
        [joined(LEFT), "margin: Roe and Sons".into()]
    );
    let pages = [at(72, 110, LEFT) + &at(72, 50, "Signed in haste."), at(72, 74, RIGHT)];
    assert_eq!(blocks_of(&pages)[1], "paragraph: Signed in haste.");
}

#[test]
fn an_address_that_is_stretched_to_the_margin_is_no_table() {
    let page = "BT /F 10 Tf 12 TL 72 700 Td 90 Tw (Roe and Sons) Tj T* (Old Quay Road) Tj ET";
    assert_eq!(text_of_page(page.into()), "Roe and Sons Old Quay Road");
}

#[test]
fn tags_give_the_headings_and_the_cells_that_the_layout_hides() {
    let marked = |number: u8, x: i32, y: i32, text: &str| format!("/P<</MCID {number}>>BDC {} EMC ", at(x, y, text));
    let cells = [(72, 676, "Oak"), (93, 676, "4"), (72, 664, "Elm"), (93, 664, "7"), (93, 652, "9")];
    let cells = String::from_iter(cells.iter().zip(1..).map(|(&(x, y, text), number)| marked(number, x, y, text)));
    let mut file = File::default();
    let page = file.page(&(marked(0, 72, 688, "what we sell.") + &cells), "");
    let row = |first: u8| format!("<</S/TR/K[<</S/TD/K {first}>><</S/TD/K {}>>]>>", first + 1);
    let tags = format!("<</S/Topic/K 0>><</S/Table/K[{}{}<</S/TR/K<</S/TD/K 5>>>>]>>", row(1), row(3));
    file.catalogue = format!("/StructTreeRoot<</RoleMap<</Topic/H2>>/K<</S/Document/Pg {page}/K[{tags}]>>>>");
    assert_eq!(blocks(&file.read()), ["heading: what we sell.", "row: Oak | 4", "row: Elm | 7", "row: | 9"]);
}

#[test]
fn a_large_first_letter_belongs_to_its_word() {
    let page = set("/F 40", 72, 676, "T") + &at(98, 700, &LEFT[1..]);
    assert_eq!(blocks_of(&[page]), [joined(LEFT)]);
}

#[test]
fn a_page_that_is_on_its_side_is_read_as_if_it_were_upright() {
    assert_eq!(blocks_of(&[format!("0 1 -1 0 800 0 cm {}", at(72, 700, LEFT))]), [joined(LEFT)]);
}

#[test]
fn a_broken_word_is_mended_as_the_document_spells_it_elsewhere() {
    let page = at(
        72,
        700,
        "A lifeboat and a sea-going tug came. The life-\nboat left at once, but the crew of the old sea-\ngoing tug stayed on until the master had con-\nfirmed that all was well.",
    );
    let text = text_of_page(page);
    assert!(
        text.contains("The lifeboat left") && text.contains("old sea-going tug") && text.contains("con-\nfirmed"),
        "{text}"
    );
}

#[test]
fn a_table_of_contents_loses_its_page_numbers_and_a_price_list_keeps_its_prices() {
    let list = |title: &str| {
        let entries = at(72, 700, title) + &at(72, 680, "Mooring ............ 2\nTowing ............. 3");
        file(&[entries, String::new(), String::new()]).read().text.replace("\n\n", " ")
    };
    assert_eq!(list("Contents"), "Contents Mooring Towing");
    assert_eq!(list("Prices"), "Prices Mooring | 2\nTowing | 3");
}
