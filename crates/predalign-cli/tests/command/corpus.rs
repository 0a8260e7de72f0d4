use std::collections::{BTreeMap, BTreeSet};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Place, parse};

fn articles(place: &Place) -> Vec<Value> {
    parse(&place.read("corpus.jsonl"))
}

/// Each pair as its two ids, in order.
fn paired(place: &Place, line: &str) -> BTreeSet<String> {
    let id = |side: &Value| {
        side["id"].as_str().unwrap().trim_end_matches(".txt").rsplit(['/', '_']).next().unwrap().to_owned()
    };
    place
        .records(line)
        .iter()
        .map(|pair| Vec::from_iter(BTreeSet::from([id(&pair["a"]), id(&pair["b"])])).join("+"))
        .collect()
}

fn stories() -> BTreeSet<String> {
    "n1+n2 n1+n3 n1+n4 n2+n3 n2+n4 n3+n4 n5+n6 n8+n9".split(' ').map(Into::into).collect()
}

pub fn tables(place: &Place, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let files =
        ["pairs", "links", "implicit", "fragments", "realisations", "paraphrases"].into_iter().flat_map(|table| {
            place.path(folder).join(table).read_dir().into_iter().flatten().map(move |file| (table, file.unwrap()))
        });
    files
        .map(|(table, file)| (format!("{table}/{}", file.file_name().display()), std::fs::read(file.path()).unwrap()))
        .collect()
}

#[test]
fn articles_of_one_story_are_paired_and_a_reprint_is_a_copy() {
    let place = Place::new();
    assert_eq!(paired(&place, "pair corpus.jsonl"), stories());
    let copies: Vec<_> = place
        .records("pair corpus.jsonl")
        .into_iter()
        .filter(|pair| pair["copy"] == true)
        .map(|pair| json!([pair["a"]["id"], pair["b"]["id"]]))
        .collect();
    assert_eq!(copies, [json!(["n1", "n4"])]);
    assert!(
        paired(&place, "pair corpus.jsonl --method headline").is_superset(&["n5+n6".into(), "n1+n4".into()].into())
    );
    assert_eq!(paired(&place, "pair corpus.jsonl --window 0"), ["n1+n3".into(), "n2+n4".into()].into());
}

#[test]
fn unsorted_tables_with_other_names_and_dates_give_the_same_pairs() {
    let place = Place::new();
    let row = |article: &Value| {
        let [id, title, date, source, text] =
            ["id", "title", "date", "source", "text"].map(|field| article[field].as_str().unwrap());
        format!("{id};{title};{}/{}/24;{source};\"{text}\"\n", &date[8..], &date[5..7])
    };
    let table = |articles: &[Value]| {
        format!("ID;Headline;Published;Paper;BODY\n{}", articles.iter().rev().map(row).collect::<String>())
    };
    place.write("all.csv", table(&articles(&place)));
    assert_eq!(paired(&place, "pair all.csv --source-field paper"), stories());
    place.fails("pair all.csv --source-field outlet", 1, "no record has the field \"outlet\"");
    place.write("august.csv", table(&articles(&place)[7..]));
    place.fails("pair august.csv", 1, "--date-order");
    assert_eq!(paired(&place, "pair august.csv --date-order day-first"), ["n8+n9".into()].into());
}

#[test]
fn articles_with_no_date_or_source_are_counted_and_still_paired() {
    let place = Place::new();
    articles(&place).iter().for_each(|article| {
        place.write(
            &format!("texts/{}.txt", article["id"].as_str().unwrap()),
            format!("{}\n\n{}", article["title"].as_str().unwrap(), article["text"].as_str().unwrap()),
        )
    });
    let found = paired(&place, "pair texts");
    assert!(found.is_subset(&stories()) && found.contains("n5+n6") && found.contains("n8+n9"), "{found:?}");
    place.fails("pair texts", 0, "no usable date, held to a stricter threshold: 10");
    place.write("mixed.jsonl", place.read("corpus.jsonl").replace("2024-03-11", "0001-11-30"));
    assert_eq!(paired(&place, "pair mixed.jsonl"), stories());
}

#[test]
fn a_much_reprinted_story_keeps_to_the_cap_and_leaves_nobody_out() {
    let place = Place::new();
    place.write_records("wire.jsonl", (0..60).map(|at| json!({"id": at, "source": at, "date": "2024-03-12", "title": "Ferry runs aground", "text": "A ferry ran aground."})));
    let mut counts = BTreeMap::new();
    for pair in place.records("pair wire.jsonl --max-pairs 3") {
        ["a", "b"].iter().for_each(|side| *counts.entry(pair[side]["id"].as_u64()).or_insert(0) += 1);
    }
    assert_eq!((counts.len(), counts.values().max()), (60, Some(&3)));
}

#[test]
fn paraphrases_count_stories_and_come_best_first() {
    let place = Place::new();
    let pair = |name: &str, rest: &str| json!({"a": format!("{name} bought the dairy."), "b": format!("{name} purchased the dairy.{rest}")});
    place.write_records(
        "p.jsonl",
        [
            pair("Kim", ""),
            pair("Kim", " Rain fell."),
            pair("Roy", ""),
            json!({"a": "Lee said so.", "b": "Lee says so."}),
        ],
    );
    place.ok("mine --pairs p.jsonl --out mined --format jsonl");
    let rows = parse(&place.read("mined/paraphrases/part-000000.jsonl"));
    assert!(rows.is_sorted_by(|x, y| x["score"].as_f64() >= y["score"].as_f64()));
    assert_eq!(
        Value::from_iter(rows.iter().map(|row| json!([row["a"], row["stories"], row["count"]]))),
        json!([["bought the dairy", 2, 3], ["X bought Y", 2, 3]])
    );
}

#[test]
fn a_wording_that_one_outlet_repeats_ranks_below_one_that_several_use() {
    let place = Place::new();
    let pair = |name: &str, [a, b]: [&str; 2], outlet: &str| json!({"a": {"text": format!("{name} {a}."), "source": outlet}, "b": {"text": format!("{name} {b}."), "source": name}});
    let (buying, starting) = (["bought the dairy", "purchased the dairy"], ["began the race", "started the race"]);
    let wire = ["Kim", "Roy", "Lee"].map(|name| pair(name, buying, "Wire"));
    place.write_records(
        "p.jsonl",
        wire.into_iter().chain([pair("Kim", starting, "Post"), pair("Roy", starting, "Mail")]),
    );
    place.ok("mine --pairs p.jsonl --out mined --format jsonl");
    let rows = parse(&place.read("mined/paraphrases/part-000000.jsonl"));
    let fragments = rows.iter().filter(|row| row["kind"] == "fragment");
    assert_eq!(
        Value::from_iter(fragments.map(|row| json!([row["a"], row["relation"], row["stories"], row["outlets"]]))),
        json!([["began the race", "paraphrase", 2, 2], ["bought the dairy", "paraphrase", 3, 1]])
    );
}

#[test]
fn another_spelling_ranks_last_and_other_dates_are_no_paraphrase() {
    let place = Place::new();
    let pair = |a: &str, b: &str| json!({"a": a, "b": b});
    let spelled = |name: &str| {
        pair(&format!("{name} toured the U.S. in May."), &format!("{name} toured the United States in May."))
    };
    let others = [
        pair("Kim bought the dairy.", "Kim purchased the dairy."),
        pair("The hall reopened on June 1, 2020.", "The hall reopened on June 2, 2020."),
    ];
    place.write_records("p.jsonl", ["Kim", "Roy", "Lee"].map(spelled).into_iter().chain(others));
    place.ok("mine --pairs p.jsonl --out mined --format jsonl");
    let rows = parse(&place.read("mined/paraphrases/part-000000.jsonl"));
    let fragments = Vec::from_iter(rows.iter().filter(|row| row["kind"] == "fragment"));
    let found = Value::from_iter(fragments.iter().map(|row| json!([row["stories"], row["spelling"]])));
    assert_eq!(found, json!([[1, false], [3, true]]), "{rows:?}");
    let cuts = parse(&place.read("mined/fragments/part-000000.jsonl"));
    let cuts_date = |text: &str| text.contains("2020") != text.contains("June");
    assert!(!cuts.iter().any(|row| cuts_date(row["a_text"].as_str().unwrap())), "{cuts:?}");
}

#[test]
fn an_omission_comes_with_its_stated_counterpart_and_teaches_a_model() {
    let place = Place::new();
    let pair = |name: &str| {
        json!({
            "a": format!("{name} traced the illness to one dairy. On Friday {name} issued a warning about the cheese."),
            "b": format!("{name} traced the illness to one dairy. On Friday a warning was issued about the cheese.")
        })
    };
    place.write_records("p.jsonl", ["Pryce", "Holm", "Ruiz", "Okafor", "Lindqvist", "Baxter", "Shaw"].map(pair));
    for format in ["jsonl", "parquet"] {
        place.ok(&format!("mine --pairs p.jsonl --out {format} --format {format}"));
    }
    let rows = parse(&place.read("jsonl/realisations/part-000000.jsonl"));
    let sides = rows.chunks(2).find(|sides| sides[1]["stated"] == false && sides[1]["predicate"] == "issued").unwrap();
    let shown = |row: &Value| {
        json!([row["realised"], row["participant"], row["form"], row["sentences_back"], row["last_role"]])
    };
    let expected = json!([["name", "Pryce", "active", 1, "subject"], ["omitted", "Pryce", "passive", 1, "subject"]]);
    assert_eq!(Value::from_iter(sides.iter().map(shown)), expected);

    let [from_lines, from_parquet] = ["jsonl", "parquet --save-model own"]
        .map(|rest| place.records(&format!("eval omissions {rest} --format jsonl")).remove(0));
    assert_eq!(from_lines, from_parquet);
    assert!(from_lines["models"][0]["accuracy"].as_f64() > Some(70.0), "{from_lines}");
    let omissible = |flags: &str| {
        let parsed = place.records(&format!("parse a.txt --format jsonl {flags}")).remove(0);
        parsed["predicates"].as_array().unwrap().iter().find_map(|it| it["arguments"][0]["omissible"].as_f64()).unwrap()
    };
    assert_ne!(omissible(""), omissible("--model own"));

    place.write_records("one.jsonl", [pair("Pryce")]);
    place.ok("mine --pairs one.jsonl --out one");
    place.fails("eval omissions one", 1, "needs omissions in 5 stories, and has them in 1");
}

#[test]
fn an_empty_role_is_one_row_and_a_least_score_keeps_the_likelier_rows() {
    let place = Place::new();
    let rows = |out: &str, flags: &str| {
        place.ok(&format!("mine corpus.jsonl --format jsonl --out {out} {flags}"));
        parse(&place.read(&format!("{out}/implicit/part-000000.jsonl")))
    };
    let (all, likely) = (rows("all", ""), rows("likely", "--min-implicit-score 0.4"));
    let slot = |row: &Value| json!([row["id"], row["omitting_side"], row["predicate_start"], row["role"]]).to_string();
    assert_eq!(BTreeSet::from_iter(all.iter().map(slot)).len(), all.len());
    assert!(!likely.is_empty() && likely.len() < all.len());
    assert!(likely.iter().eq(all.iter().filter(|row| row["antecedent_score"].as_f64() >= Some(0.4))));
    place.fails("mine corpus.jsonl --format jsonl --out likely", 1, "other --min-implicit-score");
    place.fails("mine corpus.jsonl --out other --min-implicit-score 1.5", 2, "a number from 0 to 1");
}

#[test]
fn a_killed_run_resumes_to_the_rows_of_an_unbroken_one() {
    let place = Place::new();
    place.write_records(
        "p.jsonl",
        (0..40).map(|day| json!({"a": format!("{} Day {day}.", place.read("a.txt")), "b": place.read("b.txt")})),
    );
    let line = |out: &str| format!("mine --pairs p.jsonl --shard-pairs 1 --out {out}");
    place.ok(&line("whole"));
    let mut child = place.command(&(line("broken") + " --threads 1")).stderr(Stdio::null()).spawn().unwrap();
    while !place.path("broken/links/part-000002.parquet").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    place.fails("browse broken", 1, "is not finished");
    place.ok(&line("broken"));
    assert!(tables(&place, "broken") == tables(&place, "whole"));
    assert!(!place.path("broken/.predalign-work").exists());
}

#[cfg(unix)]
#[test]
fn a_run_that_cannot_write_leaves_no_half_file_and_resumes() {
    let place = Place::new();
    let line = |out: &str| format!("mine corpus.jsonl --format jsonl --out {out}");
    place.ok(&line("whole"));
    // A limit on the size of a file stands in for a full disk.
    let script = format!("trap '' XFSZ; ulimit -f 40; exec {} {}", env!("CARGO_BIN_EXE_predalign"), line("full"));
    let output = std::process::Command::new("bash").args(["-c", &script]).current_dir(place.path("")).output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("File too large"),
        "{output:?}"
    );
    assert!(tables(&place, "full").iter().all(|(name, bytes)| tables(&place, "whole")[name] == *bytes));
    place.ok(&line("full"));
    assert!(tables(&place, "full") == tables(&place, "whole"));
}

#[test]
fn a_folder_is_refused_if_it_is_in_use_or_is_not_from_this_command() {
    let place = Place::new();
    place.write("mined/notes.txt", "mine");
    place.ok("mine corpus.jsonl --out mined");
    place.write("mined/links/notes.txt", "mine");
    place.ok("mine corpus.jsonl --out mined --threads 1");
    assert_eq!(place.read("mined/notes.txt") + &place.read("mined/links/notes.txt"), "minemine");
    place.fails("mine corpus.jsonl --out mined --align-method mincut", 1, "other alignment options");
    place.fails("mine a.txt b.txt --out mined", 1, "other input");
    place.write("theirs/links/part-000000.parquet", "mine");
    place.fails("mine corpus.jsonl --out theirs", 1, "not from predalign mine");
    let lock = std::fs::File::open(place.path("mined/.predalign-lock")).unwrap();
    lock.lock().unwrap();
    place.fails("mine corpus.jsonl --out mined", 1, "in use by another run");
}

#[test]
fn the_papers_methods_mine_too() {
    let place = Place::new();
    place.ok("mine corpus.jsonl --out mined --format jsonl --pair-method headline --align-method word-align --fragment-method parole");
    let first = |table: &str| parse(&place.read(&format!("mined/{table}/part-000000.jsonl"))).remove(0);
    assert_eq!(
        [&first("links")["certainty"], &first("fragments")["relation"], &first("paraphrases")["kind"]],
        [&json!(null), &json!(null), &json!("fragment")]
    );
}
