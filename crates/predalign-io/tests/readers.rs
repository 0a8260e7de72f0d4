//! Files as people save them.

use std::io::{Cursor, Write};

use predalign_io::read::{self, Limits, PairFields, Pairs, Reading, Source};
use predalign_io::{Error, Result};
use proptest::prelude::*;

fn source_with(name: &str, bytes: impl Into<Vec<u8>>, limits: Limits) -> Result<Source> {
    Source::new(name, Box::new(Cursor::new(bytes.into())), &Reading { limits, ..Reading::default() })
}

fn source(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Source> {
    source_with(name, bytes, Limits::default())
}

fn text(bytes: impl Into<Vec<u8>>) -> Result<String> {
    Ok(read::document(source("a.txt", bytes)?, None)?.text)
}

fn records(source: Result<Source>) -> Vec<Result<[String; 2]>> {
    match source.and_then(|source| Pairs::new(source, PairFields::default())) {
        Ok(pairs) => pairs.map(|pair| pair.map(|pair| [pair.a.text, pair.b.text])).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn pairs(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Vec<[String; 2]>> {
    records(source(name, bytes)).into_iter().collect()
}

fn message<T>(result: Result<T>) -> String {
    result.err().expect("an error").to_string()
}

#[test]
fn a_quotation_in_unquoted_tsv_does_not_swallow_a_tab() {
    let expected = [["\"We sail at dawn.", "We leave at dawn.\""], ["\"Go\"", "Leave"]];
    assert_eq!(pairs("p.tsv", "a\tb\n\"We sail at dawn.\tWe leave at dawn.\"\n").unwrap(), expected[..1]);
    let rows: String = expected.iter().map(|[a, b]| format!("1\t7\t8\t{a}\t{b}\n")).collect();
    assert_eq!(pairs("msr.txt", format!("Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n{rows}")).unwrap(), expected);
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_encoding_and_compression_gives_the_text_unchanged() {
    let plain = "“Zoë won,”\r\nthey said.\r";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{plain}");
    let windows = encoding_rs::WINDOWS_1252.encode(plain).0.into_owned();
    let compressed = [gzip(plain.as_bytes()), zstd::encode_all(plain.as_bytes(), 1).unwrap()];
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(plain, u16::to_le_bytes),
        windows,
    ]
    .into_iter()
    .chain(compressed)
    {
        assert_eq!(text(bytes).unwrap(), plain);
    }
}

#[test]
fn what_is_not_text_is_refused_with_advice() {
    assert!(message(text(&b"%PDF-1.7"[..])).contains("pdftotext"));
    assert!(message(text(&b"PK\x03\x04word"[..])).contains("Word"));
    assert!(message(text(&b"\x7fELF\x02\x01\x01\0\0\0\0\0\0"[..])).contains("binary"));
    assert!(message(text(&b"caf\xc3\xa9\n\ncaf\xe9"[..])).starts_with("a.txt:3: "));
    assert!(message(text(&gzip(&[b'a'; 9000])[..30])).contains("a.txt"));
}

#[test]
fn every_layout_of_pairs_gives_the_same_texts() {
    let layouts = [
        ("p.jsonl", "{\"a\": \"x, \\\"y\\\"\", \"b\": {\"text\": \"z\"}}\r\n\r\n"),
        ("p.json", "[\n  {\n    \"A\": \"x, \\\"y\\\"\",\n    \"B\": \"z\"\n  }\n]\n"),
        ("standard input", "{\n  \"a\": \"x, \\\"y\\\"\",\n  \"b\": \"z\"\n}"),
        ("p.csv", "id,a,b\r7,\"x, \"\"y\"\"\",z\r"),
        ("p.csv", "My pairs;;\n\n ID ; A ; B \n;;\n7;\"x, \"\"y\"\"\";z"),
        ("p.csv", "sep=|\nsentence1|sentence2|\nx, \"y\"|z|\n"),
        ("p.tsv", "a\tb\n\"x, \"\"y\"\"\"\tz\n"),
        ("p.txt", "\u{feff}Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n0\t1\t2\tno\tno\n1\t3\t4\tx, \"y\"\tz\n"),
    ];
    for (name, content) in layouts {
        assert_eq!(pairs(name, content).unwrap(), [["x, \"y\"", "z"]], "{content}");
    }
}

#[test]
fn a_tsv_field_may_start_with_a_quotation_that_never_closes() {
    assert_eq!(
        pairs("p.tsv", "a\tb\n\"Go,\" he said\t\"Stay\nx\ty\"\n").unwrap(),
        [["\"Go,\" he said", "\"Stay"], ["x", "y\""]]
    );
}

#[test]
fn a_bad_record_names_its_line_and_costs_only_itself() {
    let files = [
        ("p.jsonl", "{\"a\":\"x\",\"b\":\"y\"}\n{\"a\": oops\n{\"a\":\"x\",\"b\":\"y\"}", 2),
        ("p.csv", "a,b\nx,y\nx,y,z\nx,y", 3),
        ("p.csv", "a,b\nx,y\nx,\"y\nx,y", 3),
    ];
    for (name, content, bad) in files {
        assert!(
            matches!(&records(source(name, content))[..], [Ok(_), Err(Error::Record { line, .. }), Ok(_)] if *line == bad),
            "{content}"
        );
    }
    assert_eq!(
        message(pairs("p.jsonl", "{\"a\": 1, \"b\": \"y\"}")),
        "p.jsonl:1: \"a\" must be a string or a document, not a number"
    );
    assert!(message(pairs("p.json", "[{\"a\":\"x\",\"b\":\"y\"},")).contains("ends before"));
    assert!(message(pairs("p.csv", "left,right\nx,y")).contains("--a-field"));
}

#[test]
fn each_limit_names_the_flag_that_raises_it() {
    let limits = Limits { document_bytes: 100, record_bytes: 1000, depth: 3 };
    let refusal = |name: &str, bytes: Vec<u8>| message(records(source_with(name, bytes, limits)).remove(0));
    assert!(
        refusal("p.jsonl", format!("{{\"a\": \"{}\", \"b\": \"\"}}", "x".repeat(101)).into())
            .contains("--max-document-mb")
    );
    assert!(refusal("p.jsonl.gz", gzip(&vec![b'x'; 5_000_000])).contains("--max-record-mb"));
    assert!(refusal("p.jsonl", b"{\"a\": [[[1]]]}".into()).contains("--max-depth"));
    assert!(
        message(read::document(source_with("a.txt", "x".repeat(5000), limits).unwrap(), None))
            .contains("--max-document-mb")
    );
}

#[test]
fn conllu_is_read_with_multiword_tokens_and_empty_nodes() {
    let rows = [
        "1 Kim Kim PROPN NNP _ 4 nsubj _ _ _ ARG0",
        "2-3 didn't _ _ _ _ _ _ _ _ _ _",
        "2 did do AUX VBD _ 4 aux _ _ _ _",
        "3 n't not PART RB _ 4 advmod _ _ _ ARGM-NEG",
        "4 pay pay VERB VB _ 0 root _ _ pay.01 V",
        "4.1 pay pay VERB VB _ _ _ _ _",
    ];
    let documents = read::parses(source("a.conllu", rows.join("\n").replace(' ', "\t")).unwrap()).unwrap();
    let words = &documents[0].parse.as_ref().unwrap()[0].words;
    assert_eq!(words.iter().map(|word| word.space_after).collect::<Vec<_>>(), [true, false, true, true]);
    assert_eq!(words[3].roles, [(1, "ARG0".into()), (3, "ARGM-NEG".into())]);
    let cycle = "1 a a X X _ 2 dep _ _\n2 b b X X _ 1 dep _ _".replace(' ', "\t");
    assert!(message(read::parses(source("a.conllu", cycle).unwrap())).contains("a.conllu:1: the heads form a cycle"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn json_gives_back_any_texts(texts in prop::collection::vec(any::<[String; 2]>(), 1..4), as_array: bool) {
        let records: Vec<_> = texts.iter().map(|[a, b]| serde_json::json!({"a": a, "b": b})).collect();
        let file = if as_array { serde_json::to_string_pretty(&records).unwrap() } else { records.iter().map(|record| format!("{record}\n")).collect() };
        prop_assert_eq!(pairs("p.json", file).unwrap(), texts);
    }

    #[test]
    fn csv_gives_back_what_another_library_wrote(texts in prop::collection::vec(["x[a-cé,;\"\t\r\n ]{0,9}", "[a-c,\"\n]{0,5}"], 1..4), separator in "[,;|]") {
        let mut writer = csv::WriterBuilder::new().delimiter(separator.as_bytes()[0]).from_writer(Vec::new());
        std::iter::once(&["a".into(), "b".into()]).chain(&texts).for_each(|row| writer.write_record(row).unwrap());
        prop_assert_eq!(pairs("p.csv", writer.into_inner().unwrap()).unwrap(), texts);
    }

    #[test]
    fn any_text_comes_back_from_utf_16(plain in "\\PC{0,40}") {
        let bytes: Vec<u8> = format!("\u{feff}x{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        prop_assert_eq!(text(bytes).unwrap(), format!("x{plain}"));
    }

    #[test]
    fn pharaoh_gives_back_any_links(lines in prop::collection::vec(prop::collection::vec((0..99usize, 0..99usize), 0..4), 0..4)) {
        let file: String = lines.iter().map(|links| links.iter().map(|(a, b)| format!("{a}-{b} ")).collect::<String>() + "\n").collect();
        prop_assert_eq!(read::word_links(source("links", file).unwrap()).unwrap(), lines);
    }

    #[test]
    fn whatever_conll_is_accepted_is_a_sound_parse(file in "(([1-3]|1-2|2\\.1)\t(a|é)(\t_){4}\t[0-3](\t_){3}(\t(_|x\\.01|A0)){0,3}\n\n?|# newdoc\n){0,6}") {
        for sentence in read::parses(source("a.conllu", file).unwrap()).into_iter().flatten().flat_map(|document| document.parse.unwrap()) {
            prop_assert!(sentence.check().is_ok());
        }
    }

    #[test]
    fn every_error_from_any_bytes_names_its_file(start in "(|a,b\n|a\tb\n|\\[|\\{)", bytes in prop::collection::vec(prop_oneof![any::<u8>(), Just(b'"'), Just(b'\n'), Just(b',')], 0..60)) {
        for error in records(source("input", [start.as_bytes(), &bytes].concat())).into_iter().filter_map(Result::err) {
            prop_assert!(error.to_string().starts_with("input:"));
        }
    }
}
