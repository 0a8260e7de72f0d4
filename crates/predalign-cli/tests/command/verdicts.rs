//! `diff` and `check`.

use serde_json::{Value, json};

use crate::Place;

const SOURCE: &str = "The crash injured four passengers. The ferry was towed to the harbour.";
const CHANGED: &str = "The crash injured nine passengers. The ferry was towed to the harbour.";
const ADDED: &str = "The ferry was towed to the harbour. A bakery in Oslo won a prize for its bread.";

fn place() -> Place {
    let place = Place::new();
    for (name, text) in [("source.txt", SOURCE), ("changed.txt", CHANGED), ("added.txt", ADDED)] {
        place.write(name, text);
    }
    place
}

#[test]
fn on_reports_diff_and_align_differ_only_in_their_usual_effort() {
    let place = place();
    let record = |line: &str| place.ok(&format!("{line} source.txt changed.txt --format jsonl"));
    assert_eq!(record("diff --as reports --effort fast"), record("align"));
    assert_eq!(record("diff --as reports"), record("align --effort careful"));
}

#[test]
fn fail_on_gives_status_3_for_its_verdict_or_a_worse_one_and_the_output_is_complete() {
    let place = place();
    for (line, statuses) in [
        ("diff source.txt source.txt", [0, 0, 0]),
        ("diff source.txt changed.txt", [3, 3, 3]),
        ("diff source.txt source.txt changed.txt", [3, 3, 3]),
        ("check source.txt added.txt", [0, 3, 3]),
        ("check source.txt added.txt added.txt", [0, 0, 0]),
    ] {
        let whole = place.ok(line);
        for (verdict, wanted) in ["conflict", "unsupported", "partial"].into_iter().zip(statuses) {
            let (status, stdout, _) = place.run(&format!("{line} --fail-on {verdict}"));
            assert_eq!((status, &stdout), (Some(wanted), &whole), "{line} --fail-on {verdict}");
        }
    }
    place.fails("diff source.txt changed.txt --fail-on supported", 2, "conflict, unsupported, partial");
}

#[test]
fn the_terminal_marks_the_words_of_a_conflict_and_has_no_jargon() {
    let view = place().ok("diff a.txt b.txt");
    assert!(view.contains("injured [[four]] passengers") && view.contains("[[Nine]] passengers"), "{view}");
    assert!(!view.contains("ARG") && !view.contains("predicate"), "{view}");
}

#[test]
fn a_run_over_pairs_ends_with_its_totals_unless_it_is_quiet() {
    let place = place();
    place.write_records("p.jsonl", [SOURCE, CHANGED, ADDED].map(|text| json!({"a": SOURCE, "b": text})));
    let totals = "predalign: 3 pairs, 1 with a conflict\n  \
        sentences checked: 4 supported, 0 partial, 1 unsupported, 1 in conflict\n";
    assert_eq!(place.run("check --pairs p.jsonl").2, totals);
    assert_eq!(place.run("check --pairs p.jsonl --quiet").2, "");
}

#[test]
fn the_table_of_sentences_has_a_row_for_each_judged_sentence() {
    let place = place();
    let table = |line: &str| -> Vec<Vec<String>> {
        let rows = place.ok(&format!("{line} --table sentences --format tsv"));
        rows.lines().map(|row| row.split('\t').map(String::from).collect()).collect()
    };
    let checked = table("check source.txt changed.txt");
    assert_eq!(checked[0].join(" "), "id side sentence text verdict support weight evidence lacking kind here there");
    assert_eq!(checked[1][1..5], ["b", "0", "The crash injured nine passengers.", "conflict"]);
    assert!(checked[1][7].starts_with("The crash injured four passengers."));
    assert_eq!(checked[1][9..], ["number", "nine", "four"]);
    let among_three = table("diff source.txt changed.txt added.txt");
    assert_eq!([checked.len(), table("diff source.txt changed.txt").len(), among_three.len()], [3, 5, 13]);
    assert_eq!(among_three[12][0], "changed.txt | added.txt");
}

#[test]
fn several_sources_are_joined_from_files_and_from_a_list() {
    let place = place();
    place.write_records("p.jsonl", [json!({"a": [SOURCE, {"id": "é", "text": ADDED}], "b": CHANGED})]);
    let from_files = &place.records("check source.txt added.txt changed.txt --format jsonl")[0]["a"];
    let from_list = &place.records("check --pairs p.jsonl")[0]["a"];
    let parts = |first: Value, second: &str| json!([{"id": first, "start": 0, "end": 70}, {"id": second, "start": 72, "end": 72 + ADDED.len()}]);
    assert_eq!(from_files["text"], format!("{SOURCE}\n\n{ADDED}"));
    assert_eq!(from_files["text"], from_list["text"]);
    assert_eq!(
        [&from_files["parts"], &from_list["parts"]],
        [&parts("source.txt".into(), "added.txt"), &parts(1.into(), "é")]
    );
}

#[test]
fn sources_that_cannot_be_used_are_refused_with_the_cause() {
    let place = place();
    place.write_records("p.jsonl", [json!({"a": [SOURCE, 7], "b": CHANGED})]);
    place.ok("parse source.txt --output source.conllu");
    place.fails("check --pairs p.jsonl", 1, "p.jsonl:1: in \"a\": item 2: must be a string or a document");
    place.fails("diff --pairs p.jsonl", 1, "not a list");
    place.fails("check source.txt", 2, "a source and a text");
    place.fails("check source.txt corpus.jsonl", 2, "the one text to check");
    place.fails("check source.conllu added.txt changed.txt", 1, "one of several sources");
    place.fails("check source.txt added.txt changed.txt --max-document-mb 0.0001", 1, "with the sources joined");
}

#[test]
fn a_table_that_does_not_fit_the_number_of_texts_is_refused() {
    let place = place();
    place.fails("diff a.txt b.txt c.txt --table links", 2, "for two texts");
    place.fails("diff a.txt b.txt --table events", 2, "three texts or more");
}

#[test]
fn a_name_that_ends_in_md_gives_markdown_only_where_there_is_some() {
    let place = place();
    place.ok("diff source.txt changed.txt --output diff.md");
    assert_eq!(place.read("diff.md"), place.ok("diff source.txt changed.txt --format markdown"));
    assert_ne!(place.read("diff.md"), place.ok("diff source.txt changed.txt"));
    place.ok("fragments source.txt changed.txt --output fragments.md");
    assert_eq!(place.read("fragments.md"), place.ok("fragments source.txt changed.txt"));
}

#[test]
fn a_mine_folder_is_resumed_only_with_its_own_effort() {
    let place = place();
    place.write_records("p.jsonl", [json!({"a": SOURCE, "b": CHANGED})]);
    place.ok("mine --pairs p.jsonl --out fast");
    place.ok("mine --pairs p.jsonl --out fast --effort fast");
    place.fails("mine --pairs p.jsonl --out fast --effort careful", 1, "other effort");
    place.ok("mine --pairs p.jsonl --out careful --effort careful");
    place.fails("mine --pairs p.jsonl --out careful", 1, "other effort");
}

#[test]
fn the_table_of_figures_pairs_each_figure_with_its_own_and_puts_those_that_differ_first() {
    let place = place();
    place.write("raid.txt", "On Monday, police arrested three men at a farm. Officers seized 12 rifles from a barn.");
    place.write("farm.txt", "Seven rifles were found in a barn, police said. Three suspects were detained on Monday.");
    let table = place.ok("diff raid.txt farm.txt --effort fast --table figures --format tsv");
    let rows = Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split('\t'))));
    assert_eq!(rows[0][..7], ["id", "what", "a", "b", "a_sentence", "b_sentence", "agree"]);
    let figures = Vec::from_iter(rows[1..].iter().map(|row| [row[2], row[3], row[6]]));
    let wanted =
        [["12 rifles", "Seven rifles", "false"], ["Monday", "Monday", "true"], ["three men", "Three suspects", "true"]];
    assert_eq!(figures, wanted);
}
