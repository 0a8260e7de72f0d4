use super::*;

#[test]
fn every_encoding_and_compression_gives_the_text_unchanged() {
    let plain = "“Zoë won,”\r\nthey said.\r";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{plain}");
    let windows = encoding_rs::WINDOWS_1252.encode(plain).0.into_owned();
    let compressed = [gzip(plain.as_bytes()), zstd::encode_all(plain.as_bytes(), 1).unwrap()];
    for bytes in
        [marked.clone().into_bytes(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), windows]
            .into_iter()
            .chain(compressed)
    {
        assert_eq!(text(bytes).unwrap(), plain);
    }
}

#[test]
fn what_is_not_text_is_refused_with_advice() {
    assert!(message(text(&b"{\\rtf1 The ferry sank.}"[..])).contains("save it as .docx"));
    assert!(message(text(&b"\x89PNG\r\n"[..])).contains("is a picture"));
    assert!(message(pairs("p.csv", &b"%PDF-1.7"[..])).contains("is a PDF file"));
    assert!(message(text(&b"PK\x03\x04word"[..])).contains("Word"));
    assert!(message(text(&b"\x7fELF\x02\x01\x01\0\0\0\0\0\0"[..])).contains("binary"));
    assert!(message(text(&b"caf\xc3\xa9\n\ncaf\xe9"[..])).starts_with("a.txt:3: "));
    assert!(message(text(&gzip(&[b'a'; 9000])[..30])).contains("a.txt"));
}

#[test]
fn windows_1252_is_known_from_a_single_character() {
    for plain in [
        "It cost £5.",
        "A café",
        "Zoë left.",
        "It’s",
        "“Go”",
        "3 – 4",
        "€20",
        "São Tomé",
        "Señor Núñez",
        "Ørsted",
        "25°C",
        "½ a mile",
        "Wait…",
        "© 2024",
        "Müller",
    ] {
        assert_eq!(text(encoding_rs::WINDOWS_1252.encode(plain).0).unwrap(), plain);
    }
}

#[test]
fn an_encoding_may_first_show_far_down_a_table_and_is_reported_there() {
    let table = format!("a,b\n{}café,£5\n", "The ferry sank.,A ferry sank.\n".repeat(3000));
    let bytes = encoding_rs::WINDOWS_1252.encode(&table).0.into_owned();
    let heard = warnings(|reading| {
        let found = records(Source::new("p.csv", Box::new(Cursor::new(bytes)), reading));
        assert_eq!(found.last().unwrap().as_ref().unwrap(), &["café", "£5"]);
    });
    assert_eq!(heard, ["p.csv:3002: not UTF-8, so it is read as windows-1252; --encoding names another"]);
}

#[test]
fn a_named_encoding_is_used_and_an_unknown_name_is_refused() {
    let read = |name: &str| {
        read::document_from_bytes("a.txt", b"Caf\x8e", &Reading { encoding: Some(name.into()), ..Reading::default() })
    };
    assert_eq!(read("macintosh").unwrap().text, "Café");
    assert!(message(text(&b"G\0o\0"[..])).contains("--encoding utf-16le"));
    assert!(message(read("utf-8")).contains("do not fit"));
    assert!(message(read("klingon")).contains("no encoding is called klingon"));
}

#[test]
fn zstd_is_read_from_pzstd_and_with_a_long_window() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(b"It sank.").unwrap();
    assert_eq!(text(encoder.finish().unwrap()).unwrap(), "It sank.");
    let frame = [&b"\x50\x2a\x4d\x18\x04\0\0\0size"[..], &zstd::encode_all(&b"It sank."[..], 1).unwrap()].concat();
    assert_eq!(text(frame.repeat(2)).unwrap(), "It sank.It sank.");
}
