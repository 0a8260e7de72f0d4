//! `diff` and `check`.

use std::process::Command;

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
fn diff_and_align_differ_only_in_their_usual_effort() {
    let place = place();
    let record = |line: &str| place.ok(&format!("{line} source.txt changed.txt --format jsonl"));
    assert_eq!(record("diff --effort fast"), record("align"));
    assert_eq!(record("diff"), record("align --effort careful"));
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
fn git_difftool_names_changed_added_and_deleted_files() {
    let place = place();
    let git = |line: &str| {
        let mut git = Command::new("git");
        // Hooks set these, and they would point git at the project's own repository.
        for name in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            git.env_remove(name);
        }
        git.env("GIT_CONFIG_GLOBAL", place.path("none")).env("PREDALIGN", env!("CARGO_BIN_EXE_predalign"));
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]).args(line.split(','));
        let output = git.current_dir(place.path("")).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    place.write("my notes.md", SOURCE);
    for line in ["init", "add,my notes.md,source.txt", "commit,-m,first", "rm,source.txt", "add,added.txt"] {
        git(line);
    }
    place.write("my notes.md", CHANGED.replace("nine", "**nine**"));
    let records =
        crate::parse(&git("difftool,HEAD,--no-renames,-y,--trust-exit-code,-x,\"$PREDALIGN\" diff --format jsonl"));
    let sides = |record: &Value| {
        json!([record["a"]["id"], record["a"]["text"], record["b"]["id"], record["b"]["text"].as_str().unwrap().trim()])
    };
    assert_eq!(sides(&records[0]), json!(["a/added.txt", "", "b/added.txt", ADDED]));
    assert_eq!([&sides(&records[1])[2], &sides(&records[1])[3]], ["b/my notes.md", CHANGED]);
    assert_eq!(sides(&records[2]), json!(["a/source.txt", SOURCE, "b/source.txt", ""]));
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
