//! Feeds any bytes to the reader that the variable `READER` names. docs/development.md has the command.

#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use predalign_corpus::input::Gigaword;
use predalign_io::read::{self, PairFields, Pairs, Reading, Source};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) =
        Source::new(&format!("input.{}", *READER), Box::new(Cursor::new(bytes.to_vec())), &Reading::default())
    else {
        return;
    };
    match READER.as_str() {
        "json" | "csv" => Pairs::new(source, PairFields::default()).into_iter().flatten().for_each(drop),
        "conll" => drop(read::parses(source)),
        "sgml" => Gigaword::new(source, false).for_each(drop),
        "pharaoh" => drop(read::word_links(source)),
        "markup" => drop(
            read::document(source, Some(read::TextFormat::Markdown))
                .map(|page| read::from_html(&page.text, &Reading::default().limits)),
        ),
        _ => {
            let text =
                read::document(source, Some(read::TextFormat::Plain)).map(|document| document.text).unwrap_or_default();
            predalign::lower_words(&text).for_each(drop);
            predalign_corpus::day_of(&text);
        }
    }
});
