//! Sources as tools return them.

use proptest::prelude::*;

use super::Structured;
use crate::records::{Block, BlockKind};
use crate::text::CharIndex;

/// Each block as a reader would say it, after the blocks that it stands under.
fn spelled(text: &str) -> Vec<String> {
    let (chars, blocks) = (CharIndex::new(text), Structured::found(text).blocks);
    let words = |block: &Block, start: usize, end: usize| {
        let all = chars.slice(start..end).chars().zip(start..);
        String::from_iter(all.filter(|&(_, at)| !block.marks_hold(at)).map(|(letter, _)| letter)).trim().to_owned()
    };
    let mut all = Vec::<String>::new();
    for block in blocks.iter() {
        let named =
            block.cells.iter().filter_map(|cell| Some((cell.column.as_ref()?, words(block, cell.start, cell.end))));
        let cells = Vec::from_iter(named.map(|(column, value)| format!("{column}={value}")));
        let own = if cells.is_empty() { words(block, block.start, block.end) } else { cells.join("; ") };
        let above = block.under.filter(|&at| blocks[at].kind != BlockKind::Row || blocks[at].cells[0].column.is_some());
        all.push(above.map_or(own.clone(), |at| format!("{} > {own}", all[at])));
    }
    all
}

fn speakers(text: &str) -> Vec<Option<String>> {
    Structured::found(text).blocks.iter().map(|block| block.speaker.clone()).collect()
}

#[test]
fn a_value_of_json_belongs_to_its_key_and_to_its_record() {
    let text = r#"{"shop": "Délice", "plans": [{"name": "Solo", "limits": {"maxSeats": 1}}, {"name": "Crew", "tags": ["a", "b"]}], "auto_renew": false}"#;
    let wanted = [
        "shop=Délice",
        "plans",
        "plans > name=Solo",
        "plans > name=Solo > limits",
        "plans > name=Solo > limits > max seats=1",
        "plans > name=Crew; tags=a, b",
        "auto renew=false",
    ];
    assert_eq!(spelled(text), wanted);
}

#[test]
fn json_may_be_in_lines_or_in_pythons_spelling_or_cut_short() {
    assert_eq!(
        spelled("Result:\n{\"id\": 1}\n{'paid': True}\n[{\"note\": \"cut sh")[1..],
        ["id=1", "paid=True", "note=cut sh"]
    );
}

#[test]
fn brackets_in_prose_are_not_json() {
    assert_eq!(
        spelled("[1]\n\n[2] Returns are free.\n\n{name} may vary."),
        ["[1]", "[2] Returns are free.", "{name} may vary."]
    );
}

#[test]
fn comma_separated_lines_are_rows_but_prose_is_not() {
    assert_eq!(
        spelled("item,stock\n\"Stool, oak\",14\nShelf,0")[1..],
        ["item=Stool, oak; stock=14", "item=Shelf; stock=0"]
    );
    assert_eq!(spelled("It cost $1,200\nand then $1,300").len(), 1);
}

#[test]
fn each_line_of_a_log_or_of_settings_is_a_block() {
    assert_eq!(
        spelled("retry_limit=3\nhost=db1 mode=\"read only\""),
        ["retry limit=3", "host=db1; mode=\"read only\""]
    );
    assert_eq!(spelled("09:00:01 INFO copy of the\n09:00:07 WARN disk is full,\n09:00:09 INFO stopped").len(), 3);
}

#[test]
fn a_turn_has_its_speaker_and_a_mail_its_sender() {
    let named = |name: &str| Some(name.to_owned());
    assert_eq!(
        speakers("[10:02] Ida: I can go. Is Friday fine?\nAgent (Bo): It is."),
        [named("Ida"), named("Agent (Bo)")]
    );
    assert_eq!(
        speakers("From: Ida Holm <ida@example.com>\nSubject: Keys\n\nI have them."),
        [None, None, named("Ida Holm")]
    );
    assert_eq!(speakers("Price: $5\nColour: red"), [None, None]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 3000, ..ProptestConfig::default() })]

    #[test]
    fn the_blocks_of_any_such_text_hold_all_of_it(text in r#"(\{"a": |\{|\}|\[|\]|"é b"|"k": |"|\\|, |,|1|\n| |x=|Al: I)*"#) {
        let (letters, mut done) = (Vec::from_iter(text.chars()), 0);
        for (at, block) in Structured::found(&text).blocks.iter().enumerate() {
            prop_assert!(done <= block.start && block.start < block.end && block.under.is_none_or(|under| under < at));
            prop_assert!(letters[done..block.start].iter().all(|letter| letter.is_whitespace()));
            prop_assert!(block.cells.iter().all(|it| block.start <= it.start && it.start <= it.end && it.end <= block.end));
            done = block.end;
        }
        prop_assert!(letters[done..].iter().all(|letter| letter.is_whitespace()));
    }
}

#[test]
fn an_escaped_line_break_is_no_part_of_the_next_word() {
    let text = r#"{"review": "We came for lunch.\n\nNora loved the soup."}"#;
    let segments = Structured::found(text).segments(&|_| true);
    assert!(segments.words.iter().any(|word| word.of(text) == "Nora"));
}
