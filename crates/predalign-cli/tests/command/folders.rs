//! Folders of `mine` that an earlier release made, or that lost something.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::Place;
use crate::corpus::tables;

const RESUME: &str = "mine corpus.jsonl --shard-pairs 3 --out unfinished";

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Release 1 made `finished`, and was killed in `unfinished` after the first of three shards.
fn from_release_1() -> Place {
    let place = Place::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-1"), &place.path(""));
    place
}

fn edit(place: &Place, name: &str, from: &str, to: &str) {
    assert!(place.read(name).contains(from));
    place.write(name, place.read(name).replace(from, to));
}

#[test]
fn a_folder_that_release_1_finished_stays_as_it_is_and_opens() {
    let place = from_release_1();
    let before = (tables(&place, "finished"), place.read("finished/predalign.json"));
    place.fails("mine corpus.jsonl --out finished", 0, "99 links, 112 implicit arguments");
    assert!(before == (tables(&place, "finished"), place.read("finished/predalign.json")));
    assert!(place.ok("browse finished --limit 1 --match stranded").contains("Quay Radio"));
}

#[test]
fn a_folder_that_release_2_finished_stays_as_it_is_and_opens() {
    let place = from_release_1();
    // Both releases mined the same corpus.
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-2"), &place.path("2"));
    let before = (tables(&place, "2/finished"), place.read("2/finished/predalign.json"));
    place.fails("mine corpus.jsonl --out 2/finished", 0, "96 links, 76 implicit arguments");
    assert!(before == (tables(&place, "2/finished"), place.read("2/finished/predalign.json")));
    assert!(!place.path("2/finished/realisations").exists());
    place.fails("eval omissions 2/finished", 1, "was mined before there was a table realisations");
    assert!(place.ok("browse 2/finished --limit 1 --match stranded").contains("Quay Radio"));
}

#[test]
fn a_folder_that_release_1_left_unfinished_keeps_its_pairs_and_does_its_shards_again() {
    let place = from_release_1();
    // The marks show which files were used, and which were made again.
    edit(&place, "unfinished/.predalign-work/plan.json", "\"articles\":10", "\"articles\":77");
    edit(&place, "unfinished/.predalign-work/pairs-000000.jsonl", "Harbour Post", "Harbour Mail");
    place.fails(RESUME, 0, "77 articles, 8 pairs");
    assert!(place.ok("browse unfinished --limit 1 --match mail").contains("Harbour Mail"));
}

#[test]
fn a_folder_made_with_other_models_is_refused() {
    let place = from_release_1();
    for (folder, line) in [("finished", "mine corpus.jsonl --out finished"), ("unfinished", RESUME)] {
        edit(&place, &format!("{folder}/predalign.json"), "\"models\":\"6281ee3d", "\"models\":\"0badf00d");
        place.fails(line, 1, "other models");
    }
    place.ok("counts corpus.jsonl --out own");
    place.ok("mine corpus.jsonl --out new --model own");
    place.ok("mine corpus.jsonl --out new --model own");
    place.fails("mine corpus.jsonl --out new", 1, "other models");
}

#[test]
fn a_finished_folder_outlives_a_change_of_the_built_in_models() {
    let place = Place::new();
    place.ok("mine corpus.jsonl --out mined");
    edit(&place, "mined/predalign.json", "\"models\":\"", "\"models\":\"0badf00d");
    let before = place.read("mined/predalign.json");
    place.ok("mine corpus.jsonl --out mined");
    assert_eq!(place.read("mined/predalign.json"), before);
}

#[test]
fn a_finished_folder_that_lost_rows_is_refused() {
    let place = from_release_1();
    let line = "mine corpus.jsonl --out finished";
    place.write("finished/fragments/part-000000.parquet", "");
    place.fails(line, 1, "part-000000.parquet: is empty or damaged");
    fs::remove_dir_all(place.path("finished/links")).unwrap();
    place.fails(line, 1, "part-000000.parquet: is missing");
    let line = "mine corpus.jsonl --shard-pairs 3 --format jsonl --out lines";
    place.ok(line);
    place.write("lines/pairs/part-000001.jsonl", "");
    place.fails(line, 1, "has 5 rows in place of 8");
    fs::remove_file(place.path("lines/pairs/part-000001.jsonl")).unwrap();
    place.fails("browse lines", 1, "has 3 rows in place of 8");
}

#[test]
fn an_unfinished_folder_makes_again_what_it_lost() {
    let place = Place::new();
    let pair = |day| json!({"a": format!("{} Day {day}.", place.read("a.txt")), "b": place.read("b.txt")});
    place.write_records("p.jsonl", (0..12).map(pair));
    let line = |out: &str| format!("mine --pairs p.jsonl --shard-pairs 1 --format jsonl --out {out}");
    place.ok(&line("whole"));
    let mut child = place.command(&(line("stopped") + " --threads 1")).stderr(Stdio::null()).spawn().unwrap();
    while !place.path("stopped/.predalign-work/done-000000.json").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let harms: [&dyn Fn(&str); 4] = [
        &|out| place.write(&format!("{out}/links/part-000000.jsonl"), ""),
        &|out| place.write(&format!("{out}/.predalign-work/evidence-000000.jsonl"), ""),
        &|out| place.write(&format!("{out}/.predalign-work/pairs-000001.jsonl"), ""),
        &|out| fs::remove_dir_all(place.path(&format!("{out}/.predalign-work"))).unwrap(),
    ];
    for (number, harm) in harms.iter().enumerate() {
        let out = format!("harmed-{number}");
        copy_folder(&place.path("stopped"), &place.path(&out));
        harm(&out);
        place.fails(&(line(&out) + " --one-to-one"), 1, "other alignment options");
        place.ok(&line(&out));
        assert!(tables(&place, &out) == tables(&place, "whole"), "{out}");
    }
}

#[test]
fn a_renamed_text_is_other_input_and_a_moved_corpus_is_not() {
    let place = Place::new();
    place.write("texts/2024-03-12-a.txt", "Ferry aground\n\nA ferry ran aground.");
    place.write("texts/2024-09-12-b.txt", "Ferry aground on reef\n\nA ferry hit a reef.");
    place.ok("mine texts --out mined");
    fs::rename(place.path("texts"), place.path("moved")).unwrap();
    place.ok("mine moved --out mined");
    fs::rename(place.path("moved/2024-09-12-b.txt"), place.path("moved/2024-03-12-b.txt")).unwrap();
    place.fails("mine moved --out mined", 1, "other input file names");
}
