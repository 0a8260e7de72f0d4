//! `check` as a gate for answers.

use serde_json::{Value, json};

use crate::Place;

const SOURCE: &str = "The hall seats 90 people.";

/// Three sound answers and a faulty one.
fn answers(place: &Place) {
    let record = |id: &str, answer: &str| json!({"id": id, "a": SOURCE, "b": answer, "supported": answer == SOURCE});
    let faulty = record("<big> & \u{1b}", "The hall seats 400 people.");
    place.write_records("p.jsonl", [record("1", SOURCE), record("2", SOURCE), record("3", SOURCE), faulty]);
}

#[test]
fn the_fields_of_other_tools_are_known() {
    let place = Place::new();
    let question = "How many people does the hall seat?";
    let records = [
        json!({"user_input": question, "retrieved_contexts": [SOURCE], "response": "90"}),
        json!({"input": question, "context": null, "retrieval_context": [{"page_content": SOURCE}], "actual_output": "90"}),
        json!({"query": question, "contexts": {"hall": "main", "seats": 90}, "answer": "90"}),
    ];
    place.write_records("p.jsonl", records);
    let found = place.records("check --pairs p.jsonl --effort fast");
    assert_eq!(found.len(), 3);
    for record in found {
        assert!(record["b"]["sentences"][0]["read_as"][0].as_str().unwrap().contains("hall"), "{record}");
        assert!(record["a"]["text"].as_str().unwrap().contains("90"));
    }
}

#[test]
fn a_share_of_the_pairs_may_fail() {
    let place = Place::new();
    answers(&place);
    let line = "check --pairs p.jsonl --effort fast";
    place.fails(&format!("{line} --min-support 0.5"), 3, "fails --min-support 0.5");
    place.fails(&format!("{line} --fail-on partial --allow-failing 24.9"), 3, "1 of 4 pairs fail (25%)");
    place.ok(&format!("{line} --fail-on partial --allow-failing 25"));
    place.ok(&format!("{line} --min-support 0"));
    place.fails(&format!("{line} --allow-failing 25"), 2, "needs --fail-on");
    place.fails(&format!("{line} --min-support 50"), 2, "from 0 to 1");
}

#[test]
fn junit_has_a_case_for_each_pair_and_shows_the_evidence() {
    let place = Place::new();
    answers(&place);
    place.fails("check --pairs p.jsonl --effort fast --fail-on partial -o r.xml", 3, "fails");
    let report = place.read("r.xml");
    assert!(report.contains("tests=\"4\" failures=\"1\"") && report.matches("<testcase").count() == 4, "{report}");
    assert!(
        report.contains("name=\"&lt;big&gt; &amp; \\u{1b}\"") && report.contains(&format!("evidence: {SOURCE}")),
        "{report}"
    );
    place.fails("diff a.txt b.txt --format junit", 2, "is for check");
}

#[test]
fn eval_verdicts_counts_what_each_setting_stops() {
    let place = Place::new();
    answers(&place);
    let rows = place.records("eval verdicts p.jsonl --effort fast --format jsonl");
    let row = rows.iter().find(|row| row["setting"] == "--fail-on partial").unwrap();
    let counts = ["faulty", "faulty_stopped", "sound", "sound_stopped"].map(|name| row[name].clone());
    assert_eq!(counts, [1, 1, 3, 0].map(Value::from));
    place.write_records("q.jsonl", [json!({"a": SOURCE, "b": SOURCE, "supported": "maybe"})]);
    place.fails("eval verdicts q.jsonl", 1, "q.jsonl:1");
}

#[test]
fn the_views_tell_of_skipped_sentences_citations_and_sources_that_disagree() {
    let place = Place::new();
    let sources = [SOURCE, "The hall seats 120 people.", "Tea is free."];
    place.write_records("p.jsonl", [json!({"a": sources, "b": format!("Hello! {SOURCE} Tea is free [1].")})]);
    for format in ["text", "markdown"] {
        let view = place.ok(&format!("check --pairs p.jsonl --effort fast --format {format}")).to_lowercase();
        for wanted in ["1 sentence with no claim", "the sources disagree", "it cites source 1, but rests on source 3"] {
            assert!(view.contains(wanted), "{wanted}: {view}");
        }
    }
}
