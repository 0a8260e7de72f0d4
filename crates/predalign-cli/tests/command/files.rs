//! The user's files come to no harm, and what we write comes back.

use std::fs::File;

use serde_json::json;

use crate::{Place, parse};

#[test]
fn an_output_that_is_an_input_is_refused_by_any_path() {
    let place = Place::new();
    let before = place.read("corpus.jsonl");
    std::fs::hard_link(place.path("corpus.jsonl"), place.path("link.jsonl")).unwrap();
    place.write("folder/inner/part.jsonl", &before);
    place.write("x.gold.jsonl", "{}");
    place.write("x.input.jsonl", "{}");
    for line in [
        "pair corpus.jsonl -o corpus.jsonl",
        "pair corpus.jsonl -o folder/../link.jsonl",
        "pair folder -o folder/inner/part.jsonl",
        "parse corpus.jsonl -o corpus.jsonl",
        "align a.txt b.txt -o ./b.txt",
        "diff a.txt b.txt -o a.txt",
        "check a.txt b.txt -o a.txt",
        "browse folder -o folder/inner/part.jsonl",
        "eval links x.gold.jsonl -o x.input.jsonl",
        "fragments --pairs corpus.jsonl -o link.jsonl",
    ] {
        place.fails(line, 2, "would replace the input");
    }
    let piped = place.command("pair - -o corpus.jsonl").stdin(File::open(place.path("corpus.jsonl")).unwrap()).output();
    assert_eq!((piped.unwrap().status.code(), place.read("corpus.jsonl")), (Some(2), before));
}

#[cfg(unix)]
#[test]
fn standard_output_by_its_path_adds_to_a_log() {
    let place = Place::new();
    place.write("log", "earlier\n");
    place.write("x.txt", "It sank.");
    let log = File::options().append(true).open(place.path("log")).unwrap();
    assert!(place.command("parse x.txt -o /dev/stdout").stdout(log).status().unwrap().success());
    assert!(place.read("log").starts_with("earlier\n# newdoc"));
}

#[test]
fn what_pair_writes_comes_back_whole_in_every_format() {
    let place = Place::new();
    let text = "- A \"ferry\" ran aground\r\n\r\nIt\tsank, in C:\\new \u{1b}.";
    place.write_records(
        "c.jsonl",
        ["A", "B"]
            .map(|source| json!({"title": "=Ferry aground", "source": source, "date": "2024-03-12", "text": text})),
    );
    for name in ["p.jsonl", "p.csv", "p.tsv"] {
        place.ok(&format!("pair c.jsonl --method headline -o {name}"));
        let side = place.records(&format!("align --pairs {name} --method lemma")).remove(0)["b"].take();
        assert_eq!(json!([side["text"], side["title"]]), json!([text, "=Ferry aground"]), "{name}");
    }
}

#[test]
fn a_table_that_is_piped_to_mine_is_a_corpus_and_is_named_in_errors() {
    let place = Place::new();
    let mine = |table: &str, out: &str| {
        place.write("table", table);
        let mut command = place.command(&format!("mine - --format jsonl --out {out}"));
        String::from_utf8(command.stdin(File::open(place.path("table")).unwrap()).output().unwrap().stderr).unwrap()
    };
    let said = mine("id,text\n7,A ferry ran aground.\n7,A ferry ran aground.\n", "good");
    assert!(said.contains("2 articles") && said.contains("standard input:3: the id \"7\" is a duplicate"), "{said}");
    assert_eq!(parse(&place.read("good/pairs/part-000000.jsonl")).len(), 1);
    assert!(mine("left,right\nx,y\n", "bad").contains("standard input:1: expected JSON records"));
}

#[test]
fn control_characters_cannot_break_the_conllu_that_we_write() {
    let place = Place::new();
    place.write_records(
        "c.jsonl",
        [json!({"id": "a\nb", "text": "The fer\u{1b}ry \u{0}\u{1c} sank\u{85}# now \u{202e}."})],
    );
    let written = place.ok("parse c.jsonl");
    assert!(!written.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')), "{written:?}");
    place.write("c.conllu", &written);
    assert!(
        place.records("parse c.conllu --format jsonl")[0]["text"].as_str().unwrap().starts_with("The fer\u{fffd}ry")
    );
}

#[test]
fn conll_2009_keeps_its_negation_and_modality() {
    let place = Place::new();
    let rows = "1 Crews crew _ NNS _ _ _ 2 _ SBJ _ _ _ A0\n2 may may _ MD _ _ _ 0 _ ROOT _ _ _ AM-MOD\n\
                3 not not _ RB _ _ _ 2 _ ADV _ _ _ AM-NEG\n4 sail sail _ VB _ _ _ 2 _ VC _ Y sail.01 _\n";
    place.write("a.conll09", rows.replace(' ', "\t"));
    let predicate = place.records("parse a.conll09 --format jsonl").remove(0)["predicates"][0].take();
    assert_eq!(
        json!([predicate["text"], predicate["negated"], predicate["modality"]]),
        json!(["sail", true, "possibility"])
    );
}

#[test]
fn conllu_with_no_roles_gets_ours_on_its_own_tree() {
    let place = Place::new();
    let rows = "1 Crews crew NOUN NNS _ 2 nsubj _ _\n2 rescued rescue VERB VBD _ 0 root _ _\n3 people person NOUN NNS _ 2 dobj _ _\n";
    place.write("a.conllu", rows.replace(' ', "\t"));
    assert!(place.ok("parse a.conllu").contains("person\tNOUN\tNNS\t_\t2\tdobj\t_\t_\t_\tARG1\n"));
    assert_eq!(place.records("align a.conllu a.conllu --format jsonl")[0]["summary"]["agree"], 1);
}

#[test]
fn text_from_a_pdf_has_the_clean_words_and_its_own_offsets() {
    let place = Place::new();
    let copied = "Oﬃcials con-\nﬁrmed that the ﬂood de-\nstroyed ﬁfty well-\nknown houses.";
    let clean = "Officials confirmed that the flood destroyed fifty well-known houses.";
    place.write_records("c.jsonl", [copied, clean].map(|text| json!({"text": text})));
    let parses = place.records("parse c.jsonl --format jsonl");
    let words = |at: usize| parses[at]["sentences"][0]["words"].as_array().unwrap().iter();
    let analysed =
        |at: usize| words(at).map(|word| json!([word["lemma"], word["tag"], word["head"]])).collect::<Vec<_>>();
    assert_eq!(analysed(0), analysed(1));
    let broken = words(0).nth(1).unwrap();
    assert_eq!(
        json!([parses[0]["text"], broken["text"], broken["start"], broken["end"]]),
        json!([copied, "con-\nﬁrmed", 8, 18])
    );
}
