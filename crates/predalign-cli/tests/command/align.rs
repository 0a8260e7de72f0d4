use std::process::Stdio;

use serde_json::json;

use crate::Place;

#[test]
fn the_terminal_view_leads_with_conflicts_and_is_plain_in_a_pipe() {
    let view = Place::new().ok("align a.txt b.txt");
    let places = [
        "CONFLICTS",
        "[[Nine]]",
        "SHARED EVENTS",
        "bought / sold",
        "buyer ARG0",
        "ONLY IN A",
        "ONLY IN B",
        "negated, according to",
    ]
    .map(|part| view.rfind(part).expect(part));
    assert!(places.is_sorted() && !view.contains('\x1b'), "{view}");
}

#[test]
fn the_terminal_view_fits_its_width() {
    for width in [30, 64] {
        let view =
            Place::new().command("align a.txt b.txt c.txt").env("COLUMNS", width.to_string()).output().unwrap().stdout;
        assert_eq!(String::from_utf8(view).unwrap().lines().map(|line| line.chars().count()).max(), Some(width));
    }
}

#[test]
fn escape_sequences_in_a_text_do_not_reach_the_terminal() {
    let place = Place::new();
    place.write_records("p.jsonl", [json!({"id": "\u{1b}]0;x\u{7}", "a": "Kim sold the \u{1b}[2J\u{202e} boat.", "b": "Kim traded the \u{9b}31m boat."})]);
    for line in [
        "align --pairs p.jsonl --format text",
        "fragments --pairs p.jsonl --format text",
        "align --pairs p.jsonl --format tsv",
    ] {
        let shown = place.ok(line);
        assert!(shown.contains(r"\u{1b}") && !shown.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{shown}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let place = Place::new();
    place.write_records("p.jsonl", vec![json!({"a": place.read("a.txt"), "b": place.read("b.txt")}); 20]);
    let mut child =
        place.command("align --pairs p.jsonl").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn bad_input_is_status_1_and_a_wrong_call_is_status_2() {
    let place = Place::new();
    place.write("image.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    place.fails("align a.txt missing.txt", 1, "missing.txt: No such file");
    place.fails("align a.txt image.txt", 1, "image.txt: is a picture");
    place.fails("align a.txt b.txt --model nowhere", 1, "nowhere: no such folder");
    place.fails("align a.txt", 2, "two texts");
    place.fails("align a.txt b.txt --weights 1,1,1,1", 2, "mincut");
    place.fails("align a.txt b.txt --output x.parquet", 2, "cannot be parquet");
    place.fails("align a.txt b.txt --boilerplate (", 2, "regular expression");
}

#[test]
fn an_empty_text_gives_an_empty_result() {
    let place = Place::new();
    place.write("empty.txt", "");
    let record = &place.records("align empty.txt empty.txt --format jsonl")[0];
    assert_eq!(
        [&record["links"], &record["events"], &record["summary"]["a_supported"]],
        [&json!([]), &json!([]), &json!(null)]
    );
    assert_eq!(place.ok("parse empty.txt") + &place.ok("align --pairs empty.txt"), "");
}

#[test]
fn an_invalid_record_stops_the_run_and_leaves_the_old_output_unless_it_is_skipped() {
    let place = Place::new();
    place.write("p.jsonl", "{\"id\": 123456789012345678901234567890, \"a\": \"x\", \"b\": \"y\"}\n{\"a\": \"x\"}\n{\"a\": \"x\", \"b\": \"y\"}\n");
    place.write("out.jsonl", "old");
    place.fails("align --pairs p.jsonl --output out.jsonl", 1, "p.jsonl:2: has no field \"b\"");
    assert_eq!((place.read("out.jsonl"), place.0.path().read_dir().unwrap().count()), ("old".into(), 6));
    place.fails("align --pairs p.jsonl --output out.jsonl --skip-invalid", 0, "skipped p.jsonl:2");
    assert_eq!(
        crate::parse(&place.read("out.jsonl")).iter().map(|record| record["id"].to_string()).collect::<Vec<_>>(),
        ["123456789012345678901234567890", "3"]
    );
}

#[test]
fn checks_in_bulk_take_the_user_s_columns_and_keep_the_others() {
    let place = Place::new();
    place.write(
        "checks.csv",
        "Article,Summary,System\nThe crash injured four passengers.,Nine passengers were hurt in the crash.,=cmd\n",
    );
    let table =
        place.ok("align --pairs checks.csv --a-field article --b-field summary --keep-fields * --table summary");
    let lines: Vec<&str> = table.lines().collect();
    assert!(
        lines.len() == 2 && lines[0].ends_with(",conflicts,System") && lines[1].ends_with(",number: four / Nine,'=cmd"),
        "{table}"
    );
}

#[test]
fn every_row_of_every_table_has_a_cell_for_each_column() {
    let place = Place::new();
    let tables =
        ["links", "summary", "conflicts", "implicit"].map(|table| format!("align a.txt b.txt --table {table}"));
    for line in tables.iter().map(String::as_str).chain([
        "align a.txt b.txt c.txt",
        "fragments a.txt b.txt",
        "pair corpus.jsonl",
    ]) {
        let widths: Vec<usize> =
            place.ok(&format!("{line} --format tsv")).lines().map(|row| row.split('\t').count()).collect();
        assert!(widths.len() > 1 && widths.iter().all(|&width| width == widths[0]), "{line}: {widths:?}");
    }
}

#[test]
fn markdown_a_web_page_and_hard_wrapping_give_the_links_of_the_clean_file() {
    let (place, text) = (Place::new(), Place::new().read("a.txt"));
    place.write(
        "a.md",
        format!(
            "# {}",
            text.replace("Northsound Lines", "[Northsound Lines](http://example.org)").replace("four", "**four**")
        ),
    );
    place.write(
        "a.html",
        format!(
            "<html><body><nav><a href=/>Home</a></nav><article><h1>{}</p></article></body></html>",
            text.replacen("\n\n", "</h1><p>", 1).replace("\n\n", "</p><p>")
        ),
    );
    place.write("crlf.txt", text.replace(" the ship", "\nthe ship").replace('\n', "\r\n"));
    let links = |name: &str| {
        place.records(&format!("align {name} b.txt --format jsonl"))[0]["links"]
            .as_array()
            .unwrap()
            .iter()
            .map(|link| json!([link["a"], link["b"]]))
            .collect::<Vec<_>>()
    };
    for name in ["a.md", "a.html", "crlf.txt"] {
        assert_eq!(links(name), links("a.txt"), "{name}");
    }
}

#[test]
fn the_parse_of_a_web_page_is_of_its_main_content_and_says_so() {
    let place = Place::new();
    place.write("a.html", "<nav>Home</nav><p>It sank.</p><dialog>We store files.</dialog>");
    let parse = &place.records("parse a.html --format jsonl")[0];
    assert_eq!(json!([parse["text"], parse["unread"]]), json!(["It sank.", ["what stands around the main content"]]));
}

#[test]
fn foreign_text_gets_a_warning() {
    let place = Place::new();
    place.write("de.txt", "Die Fähre ist am Montagmorgen vor dem Hafen auf Grund gelaufen, verletzt wurde niemand.");
    place.fails("align de.txt b.txt", 0, "de.txt: this looks like German");
}

#[test]
fn our_own_conllu_aligns_as_the_raw_text_does() {
    let place = Place::new();
    ["a", "b"].iter().for_each(|name| _ = place.ok(&format!("parse {name}.txt --output {name}.conllu")));
    let links = |files: &str| place.ok(&format!("align {files} --method mincut --format pharaoh"));
    assert!(links("a.txt b.txt").len() > 20);
    assert_eq!(links("a.conllu b.conllu"), links("a.txt b.txt"));
}

#[test]
fn conll_2009_keeps_its_own_predicates_and_roles() {
    let place = Place::new();
    place.write(
        "a.conll",
        "1 Kim _ kim _ NNP _ _ _ 2 _ SBJ _ _ A0\n2 slept _ sleep _ VBD _ _ _ 0 _ ROOT Y nap.07 _\n".replace(' ', "\t"),
    );
    let record = &place.records("align a.conll a.conll --method lemma --explain --format jsonl")[0];
    let predicate = &record["a"]["predicates"][0];
    assert_eq!(
        [&predicate["pos"], &predicate["roleset"], &predicate["arguments"][0]["role"]],
        ["VERB", "nap.07", "ARG0"]
    );
    assert_eq!(record["links"][0]["explanation"]["raw"]["arguments"], 0.5);
}

#[test]
fn another_aligner_s_links_are_used_and_checked() {
    let place = Place::new();
    place.write_records("p.jsonl", [json!({"a": "Kim sang and danced.", "b": "Kim sang, then slept."})]);
    place.write("links", "3-3 0-0\n");
    assert_eq!(place.ok("align --pairs p.jsonl --method word-align --word-links links --format pharaoh"), "3-3\n");
    place.write("links", "9-3\n");
    place.fails("align --pairs p.jsonl --method word-align --word-links links", 1, "pair 1: the word link 9-3");
}

#[test]
fn parole_explains_each_step() {
    let view = Place::new().ok("fragments a.txt c.txt --method parole-wn --explain");
    assert!(
        ["anchors:", "predicate sets of a:", "grouped sets of b:", "all anchors match:", "realised:"]
            .iter()
            .all(|step| view.contains(step)),
        "{view}"
    );
}

#[test]
fn every_help_has_an_example_and_completions_know_the_flags() {
    let place = Place::new();
    let commands = "diff,check,serve,align,fragments,parse,pair,mine,browse,tune,counts,completions,eval,eval links,eval agreement,eval gold,eval fragments,eval corpus,sample,sample pairs,sample fragments,";
    commands
        .split(',')
        .for_each(|command| assert!(place.ok(&format!("{command} --help")).contains("Example"), "{command}"));
    assert!(place.ok("completions bash").contains("--one-to-one"));
}

#[test]
fn no_threshold_means_the_paper_s_setting_for_sentences() {
    let place = Place::new();
    let with = |flags: &str| place.ok(&format!("align a.txt b.txt --method greedy --format jsonl {flags}"));
    assert_eq!(with("--threshold 0"), with("--preset sentences"));
    assert_ne!(with("--threshold 0"), with("--threshold 0 --preset texts"));
}
