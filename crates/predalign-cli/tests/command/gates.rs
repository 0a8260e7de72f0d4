//! `--fail-on` never passes by accident.

use std::process::Stdio;

use serde_json::json;

use crate::Place;

const FOUR: &str = "Four people were hurt.";
const NINE: &str = "Nine people were hurt.";

#[test]
fn a_closed_pipe_ends_a_run_with_0_only_where_there_is_no_gate() {
    let place = Place::new();
    let status = |text: &str, flags: &str| {
        place.write_records("p.jsonl", [json!({"a": FOUR, "b": text})]);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = place.command(&format!("check --pairs p.jsonl --effort fast {flags}"));
        command.stdout(writer).stderr(Stdio::null()).status().unwrap().code()
    };
    assert_eq!(status(FOUR, "--fail-on conflict"), Some(1));
    assert_eq!(status(NINE, "--fail-on conflict"), Some(3));
    assert_eq!(status(NINE, ""), Some(0));
}

#[test]
fn no_pairs_is_an_error_that_leaves_the_last_output_alone() {
    let place = Place::new();
    place.write("out.jsonl", "kept");
    for (name, content) in [("p.jsonl", ""), ("p.json", "[]"), ("p.csv", "a,b\n")] {
        place.write(name, content);
        place.fails(&format!("check --pairs {name} --effort fast --fail-on conflict -o out.jsonl"), 1, "has no pairs");
    }
    assert_eq!(place.read("out.jsonl"), "kept");
}

#[test]
fn what_was_never_judged_does_not_pass() {
    let place = Place::new();
    let line = "check --pairs p.jsonl --effort fast --skip-invalid";
    for (second, message) in [
        (json!({"a": FOUR, "b": " \n"}), "1 empty text fails --fail-on conflict"),
        (json!({"a": FOUR}), "1 invalid record fails --fail-on conflict"),
    ] {
        place.write_records("p.jsonl", [json!({"a": FOUR, "b": FOUR}), second]);
        place.ok(line);
        place.fails(&format!("{line} --fail-on conflict"), 3, message);
    }
}

#[test]
fn another_picture_fails_a_gate_and_another_comment_only_the_strictest() {
    let place = Place::new();
    let page =
        |picture: &str, comment: &str| format!("<p>The ferry takes this route.</p><img src='{picture}'>{comment}");
    place.write("old.html", page("old_files/north.png", ""));
    place.write("saved.html", page("saved_files/north.png", ""));
    place.write("new.html", page("new_files/south.png", ""));
    place.write("struck.html", page("old_files/north.png", "<del>Or none.</del>"));
    place.write("old.md", "The ferry takes this route.\n\n![](maps/north.png)");
    let status =
        |other: &str, gate: &str| place.run(&format!("diff old.html {other} --effort fast --fail-on {gate}")).0;
    place.fails("diff old.html new.html --effort fast --fail-on partial", 3, "1 unread difference fails");
    assert_eq!(status("saved.html", "edit"), Some(0));
    for other in ["struck.html", "old.md"] {
        assert_eq!([status(other, "partial"), status(other, "edit")], [Some(0), Some(3)], "{other}");
    }
}

#[test]
fn a_scanned_page_fails_a_gate_against_any_format() {
    let place = Place::new();
    let scanned = json!({"text": FOUR, "unread": ["a scan on page 2"], "unread_checksum": "1", "unread_text": "1"});
    place.write_records("p.jsonl", [json!({"a": FOUR, "b": scanned})]);
    place.fails("diff --pairs p.jsonl --effort fast --fail-on conflict", 3, "1 unread difference fails");
}

#[test]
fn the_header_and_the_gate_count_a_conflict_once() {
    let place = Place::new();
    place.write("four.txt", FOUR);
    place.write("nine.txt", NINE);
    for line in ["diff four.txt nine.txt --as reports", "check four.txt nine.txt", "diff four.txt nine.txt four.txt"] {
        let line = format!("{line} --effort fast --fail-on conflict");
        let (status, view, message) = place.run(&line);
        assert!(view.contains("1 conflict"), "{line}: {view}");
        assert_eq!((status, message.as_str()), (Some(3), "predalign: 1 conflict fails --fail-on conflict\n"), "{line}");
    }
}

#[test]
fn fail_on_edit_stops_a_rewording_and_is_only_for_two_versions() {
    let place = Place::new();
    place.write("old.txt", "The ferry was towed to the harbour.");
    place.write("new.txt", "The ferry got towed to the harbour.");
    place.ok("diff old.txt old.txt --effort fast --fail-on edit");
    place.ok("diff old.txt new.txt --effort fast --fail-on conflict");
    place.fails("diff old.txt new.txt --effort fast --fail-on edit", 3, "--fail-on edit");
    place.fails("check old.txt new.txt --fail-on edit", 2, "two versions");
    place.fails("diff old.txt new.txt old.txt --fail-on edit", 2, "two versions");
}
