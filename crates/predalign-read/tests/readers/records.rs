use std::io::Read;

use predalign::{Document, Pair};
use predalign_io::Output;
use predalign_read::DocumentFields;
use predalign_show::Delimited;
use predalign_show::tables::{self, Table};

use super::*;

#[test]
fn a_quotation_in_unquoted_tsv_does_not_swallow_a_tab() {
    let expected = [["\"We sail at dawn.", "We leave at dawn.\""], ["\"Go\"", "Leave"]];
    assert_eq!(pairs("p.tsv", "a\tb\n\"We sail at dawn.\tWe leave at dawn.\"\n").unwrap(), expected[..1]);
    let rows: String = expected.iter().map(|[a, b]| format!("1\t7\t8\t{a}\t{b}\n")).collect();
    assert_eq!(pairs("msr.txt", format!("Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n{rows}")).unwrap(), expected);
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

fn first_pair(name: &str, content: impl Into<Vec<u8>>) -> Pair {
    Pairs::new(source(name, content).unwrap(), PairFields::default()).unwrap().next().unwrap().unwrap()
}

#[test]
fn a_tsv_row_is_not_swallowed_by_a_quotation_that_ends_on_the_next() {
    let found = pairs("p.tsv", "id\ta\tb\n1\tx\t\"Stay\n2\ty\tz\"\n").unwrap();
    assert_eq!(found, [["x", "\"Stay"], ["y", "z\""]]);
    assert_eq!(pairs("p.tsv", "a\tb\nx\t\"one\ntwo\"\n").unwrap(), [["x", "one\ntwo"]]);
}

#[test]
fn a_header_may_have_quoted_names_and_a_row_may_have_typed_spaces() {
    assert_eq!(pairs("p.csv", "a,\"Reach (print, web)\",b\nx,5,y\n").unwrap(), [["x", "y"]]);
    assert_eq!(pairs("p.csv", "a, b\n\"x, y\" , \"one,\ntwo\"\n").unwrap(), [["x, y", "one,\ntwo"]]);
}

#[test]
fn every_column_name_matches_in_any_letter_case() {
    let pair = first_pair("p.csv", "ID,A,B,A_ID,A Title,A_Date,B_SOURCE\n7,x,y,x1,Ferry,2024-03-12,Post\n");
    assert_eq!([&pair.id, &pair.a.id], ["7", "x1"]);
    assert_eq!([pair.a.title, pair.a.date, pair.b.source].map(Option::unwrap), ["Ferry", "2024-03-12", "Post"]);
}

#[test]
fn a_duplicate_id_gets_a_warning() {
    let table = "id,a,b\n7,x,y\n8,x,y\n7,x,y\n,x,y\n,x,y\n";
    let heard =
        warnings(|reading| assert_eq!(records(Source::new("p.csv", Box::new(Cursor::new(table)), reading)).len(), 5));
    assert!(matches!(&heard[..], [only] if only.starts_with("p.csv:4: the id \"7\" is a duplicate")), "{heard:?}");
}

#[test]
fn a_table_is_known_by_its_content_and_prose_is_not_taken_for_one() {
    let count = |name: &str, content: &str| {
        read::documents_in(source(name, content).unwrap(), None, &DocumentFields::default()).unwrap().count()
    };
    for name in ["standard input", "articles.txt"] {
        assert_eq!(count(name, "Exported today\nid\ttext\n1\tIt sank.\n2\tIt rose.\n"), 2);
        assert_eq!(count(name, "key,text\n1,It sank.\n2,It rose.\n"), 2);
        assert_eq!(count(name, "{\"text\": \"It sank.\"}\n{\"text\": \"It rose.\"}\n"), 2);
        assert_eq!(
            count(
                name,
                "The judges praised the novel's pace, story, and wit,\nthough, they said, it was long, too.\nIt won.\n"
            ),
            1
        );
    }
}

#[test]
fn json_is_read_as_python_writes_it() {
    let pair = first_pair(
        "p.jsonl",
        r#"{"id": NaN, "x": [-Infinity], "a": "NaN \ud83d!", "b": "\ud83d\ude00 \\ud83d \ude00"}"#,
    );
    assert_eq!((pair.id, &*pair.a.text, &*pair.b.text), (1.into(), "NaN \u{fffd}!", "😀 \\ud83d \u{fffd}"));
}

#[test]
fn an_unclosed_quote_is_refused_at_the_limit_and_a_wide_table_is_read() {
    let limits = Limits { record_bytes: 100_000, ..Limits::default() };
    let endless = Cursor::new("a,b\n\"").chain(std::io::repeat(b'\n'));
    let found = records(Source::new("p.csv", Box::new(endless), &Reading { limits, ..Reading::default() }));
    assert!(
        matches!(&found[..], [Err(Error::File { line: Some(2), cause, .. })] if cause.contains("quote")),
        "{found:?}"
    );
    let names: String = (0..30_000).map(|at| format!(",c{at}")).collect();
    assert_eq!(pairs("p.csv", format!("a,b{names}\nx,y{names}\n")).unwrap(), [["x", "y"]]);
}

#[test]
fn a_backslash_or_apostrophe_in_another_table_stays() {
    assert_eq!(pairs("p.tsv", "a_text\tb_text\nC:\\new\\table\t'-x\n").unwrap(), [["C:\\new\\table", "'-x"]]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_of_ours_gives_back_any_texts(
        texts in prop::array::uniform2("(['= -]{0,3})(\\\\|\\\\u\\{1b\\}|[nt\t\r\n\",;\u{1b}\u{202e}é ]){0,8}"),
        is_csv: bool,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let (path, [a, b]) = (folder.path().join("table"), texts.clone().map(Document::from));
        let mut output = Output::create(Some(&path)).unwrap();
        let mut table = Delimited::new(is_csv, Table::Pairs.columns().map(|column| column.0));
        table.write(&[tables::pair(&1.into(), Some(0.5), false, [&a, &b])], &Default::default(), &mut output).unwrap();
        output.finish().unwrap();
        prop_assert_eq!(pairs("standard input", std::fs::read(path).unwrap()).unwrap(), [texts]);
    }
}

#[test]
fn a_table_whose_quotation_marks_turn_out_to_be_text_names_both_lines() {
    let table = "a\tb\n\"Go\"\tGo.\n\"Stop,\" she said.\tStop.\n";
    let heard = warnings(|reading| drop(records(Source::new("p.tsv", Box::new(Cursor::new(table)), reading))));
    assert!(matches!(&heard[..], [only] if only.starts_with("p.tsv:3: ") && only.contains("line 2")), "{heard:?}");
}
