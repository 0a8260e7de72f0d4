use serde_json::{Value, json};

use crate::Place;

/// The default method's links for the examples, as a gold file.
fn with_draft() -> (Place, Vec<Value>) {
    let place = Place::new();
    place.ok("pair corpus.jsonl --output pairs.jsonl");
    let draft = place.records("align --pairs pairs.jsonl");
    place.write_records("gold.jsonl", draft.clone());
    (place, draft)
}

#[test]
fn the_output_of_align_is_a_gold_file_that_it_matches_and_a_baseline_does_not() {
    let (place, _) = with_draft();
    let [lemma, learned] = &place.records("eval links gold.jsonl --method lemma,learned --format jsonl")[..] else {
        panic!()
    };
    assert_eq!([&learned["precision"], &learned["recall"]], [100.0, 100.0]);
    assert!(lemma["recall"].as_f64() < Some(80.0) && lemma["p"]["recall"].as_f64() < Some(0.05), "{lemma}");
    let text = place.ok("eval links gold.jsonl --method mincut --ablation --errors");
    assert!(text.contains("mincut without arguments") && text.contains("missed: reworded (pair"), "{text}");
}

#[test]
fn a_gold_file_that_does_not_match_its_texts_names_the_record() {
    let place = Place::new();
    place.write_records("x.input.jsonl", [json!({"id": "p9", "a": "Kim won.", "b": "Kim won."})]);
    let side = |word: &str| json!({"judged": [[0, 8]], "events": [[4, 7, "c", word]]});
    place.write_records("x.gold.jsonl", [json!({"id": "p9", "a": side("won"), "b": side("won")})]);
    assert_eq!(place.records("eval links x.gold.jsonl --format jsonl")[0]["f1"], 100.0);
    place.write_records("x.gold.jsonl", [json!({"id": "p9", "a": side("won"), "b": side("ran")})]);
    place.fails("eval links x.gold.jsonl", 1, "x.gold.jsonl:1: record \"p9\" does not match its text b");
}

#[test]
fn two_annotators_are_compared_and_merged() {
    let (place, mut draft) = with_draft();
    let removed = draft[0]["links"].as_array_mut().unwrap().remove(0);
    place.write_records("second.jsonl", draft);
    let found = place.records("eval agreement gold.jsonl second.jsonl --merged merged.jsonl --format jsonl");
    assert!(found.len() == 2 && (0.9..1.0).contains(&found[0]["kappa"].as_f64().unwrap()), "{found:?}");
    assert_eq!(
        crate::parse(&place.read("merged.jsonl"))[0]["links"][0],
        json!({"a": removed["a"], "b": removed["b"], "certainty": "possible"})
    );
    assert!(place.ok("eval gold merged.jsonl").contains("one lemma"));
}

#[test]
fn tuned_parameters_load_and_do_no_worse_than_the_defaults() {
    let (place, _) = with_draft();
    place.ok("tune gold.jsonl --step 1 --output tuned.json");
    let f1 = |flags: &str| {
        place.records(&format!("eval links gold.jsonl --method mincut --format jsonl {flags}"))[0]["f1"].as_f64()
    };
    assert!(f1("--parameters tuned.json") >= f1(""));
    place.write("later.json", place.read("tuned.json").replace("\"format_version\": 1", "\"format_version\": 99"));
    place.fails("align a.txt b.txt --method mincut --parameters later.json", 1, "format version 99");
}

#[test]
fn counts_from_the_user_s_corpus_change_the_measures() {
    let place = Place::new();
    place.ok("counts corpus.jsonl --out model");
    let explanation = |flags: &str| {
        place.records(&format!("align a.txt b.txt --method lemma --explain --format jsonl {flags}"))[0]["links"]
            .to_string()
    };
    assert_ne!(explanation("--model model"), explanation(""));
}

#[test]
fn a_sample_of_pairs_is_seeded_and_keeps_to_its_lengths() {
    let place = Place::new();
    place.write_records(
        "p.jsonl",
        (1..60).map(|id| json!({"id": id, "a": "word ".repeat(id), "b": "word ".repeat(15)})),
    );
    let ids = |seed| {
        place
            .records(&format!("sample pairs --pairs p.jsonl --count 5 --min-words 10 --max-words 30 --seed {seed}"))
            .iter()
            .map(|pair| pair["id"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert!(
        ids(1) == ids(1) && ids(1) != ids(2) && ids(1).len() == 5 && ids(1).iter().all(|id| (10..=30).contains(id))
    );
}

#[test]
fn a_blind_sheet_is_labelled_settled_and_scored() {
    let place = Place::new();
    place.write_records(
        "p.jsonl",
        ["boat", "mill"]
            .map(|thing| json!({"a": format!("Kim bought a {thing}"), "b": format!("Kim purchased a {thing}")}))
            .into_iter()
            .chain([json!({"a": "", "b": ""})]),
    );
    place.ok("sample fragments --pairs p.jsonl --count 2 --output sheet.csv --key key.csv");
    let sheet = place.read("sheet.csv");
    assert!(!sheet.contains("aligned") && sheet.contains("bought a boat,purchased a boat,\n"), "{sheet}");
    assert!(place.read("key.csv").ends_with(",4,17,4,20\n"), "{}", place.read("key.csv"));
    for (name, labels) in
        [("1.csv", ["Paraphrase", "related"]), ("2.csv", ["1", "unrelated"]), ("3.csv", ["", "containment"])]
    {
        place.write(
            name,
            sheet
                .lines()
                .zip([""].iter().chain(&labels))
                .map(|(row, label)| format!("{row}{label}\n"))
                .collect::<String>(),
        );
    }
    let found = place.records("eval fragments 1.csv 2.csv 3.csv --key key.csv --format jsonl");
    assert_eq!(
        ["precision", "entailments", "productivity"].map(|figure| found[0]["figures"][figure].as_f64().unwrap()),
        [0.5, 1.0, 2.0 / 3.0]
    );
    assert_eq!(place.records("eval fragments 1.csv 2.csv --key key.csv --format jsonl")[1]["unsettled"], 1);
    place.fails("eval fragments sheet.csv --key key.csv", 1, "sheet.csv:2: item 1 has no label");
}
