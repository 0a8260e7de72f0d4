//! `diff` on two folders, and as git calls it.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Place, parse};

const FEES: &str = "# Fees\n\nThe fee is 10 dollars a month.\n\nWe send the bill by post.\n";
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn folders() -> Place {
    let place = Place::new();
    for folder in ["old", "new"] {
        place.write(&format!("{folder}/same.txt"), "Dogs are welcome.");
        place.write(&format!("{folder}/logo.png"), PICTURE);
    }
    place.write("old/rules/fees.md", FEES);
    place.write("new/rules/fees.md", FEES.replace("10", "40"));
    place.write("new/.DS_Store", PICTURE);
    place.write("old/pool.txt", "The pool opens at six.");
    place.write("new/sauna.txt", "The sauna is for adults.");
    place.write("old/hours.txt", "We close on Sundays.");
    place.write("new/opening.txt", "We close on Sundays.");
    place
}

/// Runs git with arguments that commas part, and returns its status and what it prints.
fn git(place: &Place, line: &str) -> (Option<i32>, String) {
    let mut git = Command::new("git");
    // Hooks set these, and they would point git at the project's own repository.
    for name in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
        git.env_remove(name);
    }
    git.env("GIT_CONFIG_GLOBAL", place.path("none")).env("PREDALIGN", env!("CARGO_BIN_EXE_predalign"));
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]).args(line.split(','));
    let output = git.current_dir(place.path("repository")).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

/// A repository in which one file was added, one removed, one changed, and one renamed and changed.
fn repository() -> Place {
    let place = Place::new();
    place.write("repository/my notes.md", "The lift takes **four** people.");
    place.write("repository/pool.txt", "The pool opens at six.");
    place.write("repository/fees.md", FEES.repeat(2) + "Cheques take 5 days.\n");
    for line in ["init", "add,.", "commit,-m,first", "rm,pool.txt", "mv,fees.md,prices.md"] {
        assert_eq!(git(&place, line).0, Some(0));
    }
    place.write("repository/my notes.md", "The lift takes **nine** people.");
    place.write("repository/prices.md", FEES.repeat(2) + "Cheques take 8 days.\n");
    place.write("repository/added.txt", "The sauna is for adults.");
    git(&place, "add,.");
    place
}

fn names(records: &[Value]) -> Vec<Value> {
    records.iter().map(|own| json!([own["a"]["id"], own["b"]["id"], own["fields"]["file_change"]])).collect()
}

#[test]
fn two_folders_give_each_file_that_was_changed_added_removed_or_renamed() {
    let place = folders();
    let wanted = [
        json!(["old/hours.txt", "new/opening.txt", "renamed"]),
        json!(["old/pool.txt", "new/pool.txt", "removed"]),
        json!(["old/rules/fees.md", "new/rules/fees.md", "changed"]),
        json!(["old/sauna.txt", "new/sauna.txt", "added"]),
    ];
    assert_eq!(names(&place.records("diff old new --format jsonl")), wanted);
    let view = place.ok("diff old new");
    assert!(view.starts_with("4 files differ: 1 changed, 1 added, 1 removed, 1 renamed. 2 files are identical.\n"));
    assert!(view.contains("── sauna.txt (added) ──") && view.contains("The sauna is for adults."), "{view}");
}

#[test]
fn two_folders_give_one_report_with_an_index() {
    let place = folders();
    let page = place.ok("diff old new --format html");
    let index = &page[page.find("<section id=\"index\"").unwrap()..];
    assert!(["4 files differ", "pool.txt (removed)", "fees.md"].iter().all(|part| index.contains(part)), "{index}");
    assert_eq!(page.matches("<html").count(), 1);
}

#[test]
fn a_changed_file_that_cannot_be_read_is_named_and_does_not_pass_a_gate() {
    let place = Place::new();
    for (folder, last) in [("old", 1), ("new", 2)] {
        place.write(&format!("{folder}/logo.png"), [PICTURE, &[last]].concat());
    }
    let view = place.ok("diff old new");
    assert!(view.contains("logo.png") && view.contains("Not read"), "{view}");
    let page = place.ok("diff old new --format html");
    assert!(page[page.find("<section id=\"index\"").unwrap()..].contains("Differs in what was not read"));
    assert_eq!(place.run("diff old new --fail-on conflict").0, Some(3));
    assert_eq!(place.ok("diff old old --fail-on partial"), "No file differs. 1 file is identical.\n");
}

#[test]
fn an_output_never_replaces_a_file_of_a_folder() {
    let place = folders();
    place.fails("diff old new --output new/rules/fees.md", 2, "would replace the input");
    assert!(place.read("new/rules/fees.md").starts_with("# Fees"));
}

#[test]
fn git_diff_and_git_difftool_name_each_file_as_git_does() {
    let place = repository();
    let wanted = [
        json!(["a/added.txt", "b/added.txt", "added"]),
        json!(["a/my notes.md", "b/my notes.md", "changed"]),
        json!(["a/pool.txt", "b/pool.txt", "removed"]),
        json!(["a/fees.md", "b/prices.md", "renamed"]),
    ];
    let command = "\"$PREDALIGN\" diff --format jsonl";
    for line in [format!("-c,diff.external={command},diff,HEAD"), format!("difftool,HEAD,-y,-x,{command}")] {
        let records = parse(&git(&place, &line).1);
        assert_eq!(names(&records), wanted, "{line}");
        assert_eq!(records[1]["b"]["text"].as_str().unwrap().trim(), "The lift takes nine people.");
        assert_eq!(records[2]["b"]["text"], "");
    }
}

#[test]
fn each_file_of_git_has_a_heading_of_its_own_in_markdown() {
    let markdown = git(&repository(), "-c,diff.external=\"$PREDALIGN\" diff --format markdown,diff,HEAD").1;
    assert!(
        markdown.contains("\n\n## my notes.md\n\n") && markdown.contains("\n\n## prices.md (renamed)\n\n"),
        "{markdown}"
    );
}

#[test]
fn a_gate_on_git_s_folders_sees_every_file_and_gives_its_own_status() {
    let place = repository();
    let tool = r#"difftool.gate.cmd="$PREDALIGN" diff --fail-on partial "$LOCAL" "$REMOTE""#;
    let (status, view) = git(&place, &format!("-c,{tool},difftool,HEAD,--dir-diff,--trust-exit-code,--tool,gate"));
    assert_eq!(status, Some(3));
    assert!(view.contains("b/added.txt") && view.contains("b/prices.md"), "{view}");
}

#[test]
fn markdown_fits_a_comment_and_says_what_it_left_out_unless_all_is_wanted() {
    let place = Place::new();
    let rules =
        |count: usize| String::from_iter((0..count).map(|n| format!("# Rule {n}\n\n{}\n\n", "1234567890".repeat(90))));
    place.write("old/keep.txt", "");
    place.write("new/keep.txt", "");
    place.write("new/long.md", rules(90));
    place.write("new/short.md", "The sauna is for adults.");
    let markdown = place.ok("diff old new --format markdown --effort fast");
    assert!(markdown.len() <= 65_536 && markdown.len() > 60_000, "{}", markdown.len());
    let shown = markdown.matches("Rule").count() / (markdown.matches("Rule 0").count());
    assert!(markdown.contains(&format!("{} more findings left out", 90 - shown)), "{shown}");
    assert!(markdown.contains("The sauna is for adults."));
    assert!(place.ok("diff old new --format markdown --effort fast --all").contains("Rule 89"));
}
