//! Feeds any bytes to the reader that the variable `READER` names. docs/development.md has the command.

#![no_main]

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use predalign_corpus::input::Corpus;
use predalign_read::{self as read, DocumentFields, Limits, PairFields, Pairs, Reading, Source};

static READER: LazyLock<String> = LazyLock::new(|| {
    // The fuzzer's own hook aborts at any panic, even one that the Parquet reader catches and reports as an error. With
    // this one, only a panic that gets out of a reader is a finding.
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    std::env::var("READER").expect("READER names a reader")
});

/// Small limits, so that small inputs reach them.
fn reading() -> Reading {
    Reading { limits: Limits { document_bytes: 50_000, record_bytes: 200_000, depth: 64 }, ..Reading::default() }
}

/// A corpus is read from a file.
fn corpus(bytes: &[u8]) {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    file.write_all(bytes).expect("it can be written");
    let corpus = Corpus { reading: reading(), skip_invalid: true, ..Corpus::default() };
    _ = corpus.reader().read(file.path(), &mut |_| Ok(()));
}

/// A Word file with this body. In a zip file that is changed at random, the checksum would stop every change to the XML.
fn word_file(xml: &[u8]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    writer.start_file("word/document.xml", options).expect("the name is valid");
    writer.write_all(xml).expect("memory can be written");
    writer.finish().expect("memory can be written").into_inner()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = || if *READER == "docx" && bytes.starts_with(b"<") { word_file(bytes) } else { bytes.to_vec() };
    let source = || Source::new(&format!("input.{}", *READER), Box::new(Cursor::new(file())), &reading());
    match READER.as_str() {
        "parquet" | "warc" | "sgml" => corpus(bytes),
        "json" | "csv" | "tsv" => {
            source().and_then(|source| Pairs::new(source, PairFields::default())).into_iter().flatten().for_each(drop)
        }
        "pharaoh" => drop(source().and_then(read::word_links)),
        "date" => drop(predalign_corpus::day_of(&String::from_utf8_lossy(bytes))),
        // Any other name is the extension of a document.
        _ => {
            let documents = source().and_then(|source| read::documents_in(source, None, &DocumentFields::default()));
            for (_, document) in documents.into_iter().flatten().flatten() {
                assert!(document.parse.iter().flatten().all(|sentence| sentence.check().is_ok()));
                assert!(document.blocks.iter().all(|block| block.start < block.end));
                assert!(document.blocks.windows(2).all(|pair| pair[0].end <= pair[1].start));
                if *READER == "txt" {
                    predalign::lower_words(&document.text).for_each(drop);
                }
            }
        }
    }
});
