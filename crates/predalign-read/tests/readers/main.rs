//! Files as people save them.

mod conll;
mod encodings;
mod markdown;
mod outline;
mod pages;
mod pdf;
mod records;
mod subtitles;
mod word;

use std::io::{Cursor, Write};

use predalign_io::{Error, Result};
use predalign_read::{self as read, Limits, PairFields, Pairs, Reading, Source};
use proptest::prelude::*;

fn source_with(name: &str, bytes: impl Into<Vec<u8>>, limits: Limits) -> Result<Source> {
    Source::new(name, Box::new(Cursor::new(bytes.into())), &Reading { limits, ..Reading::default() })
}

fn source(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Source> {
    source_with(name, bytes, Limits::default())
}

fn text(bytes: impl Into<Vec<u8>>) -> Result<String> {
    text_of("a.txt", bytes)
}

/// A document's text, by the kind that its name and content show.
fn text_of(name: &str, bytes: impl Into<Vec<u8>>) -> Result<String> {
    Ok(read::document_from_bytes(name, bytes, &Reading::default())?.text)
}

/// The warnings that reading gives.
fn warnings(read: impl FnOnce(&Reading)) -> Vec<String> {
    let (sender, receiver) = std::sync::mpsc::channel();
    read(&Reading {
        warn: std::sync::Arc::new(move |message| sender.send(message.to_owned()).unwrap()),
        ..Reading::default()
    });
    receiver.into_iter().collect()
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

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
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
