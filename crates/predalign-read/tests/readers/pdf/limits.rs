//! Broken files, and small ones that ask for much work.

use super::*;

fn refusal(file: &File) -> String {
    let limits = Limits { document_bytes: 1000, record_bytes: 20_000, depth: 8 };
    assert!(file.bytes().len() < 10_000);
    message(read::document_from_bytes("a.pdf", file.bytes(), &Reading { limits, ..Reading::default() }))
}

fn sound() -> File {
    file(&[at(72, 700, "It sank.")])
}

#[test]
fn a_file_that_cannot_be_read_gets_a_message_that_says_why() {
    assert!(message(text_of("a.pdf", file(&[""]).bytes())).contains("such as a scanned one"));
    assert!(message(text_of("a.pdf", "%PDF-1.7\nnothing")).contains("is a broken PDF"));
    assert!(message(text_of("a.pdf", "<html>Not found</html>")).contains("is a broken PDF"));
    let mut endless = file(&["/Self Do"]);
    endless.resources = format!("/XObject<</Self {}>>", endless.drawing("/Self Do /Self Do"));
    assert!(message(text_of("a.pdf", endless.bytes())).contains("a drawing is inside itself"));
}

#[test]
fn a_damaged_page_is_named_and_the_rest_is_read() {
    let mut damaged = file(&[at(72, 700, "It sank.") + "1 m " + &at(72, 600, "Lost.")]);
    damaged.page_of("99 0 R", "");
    let found = damaged.read();
    assert_eq!((&*found.text, &found.unread.messages[..]), ("It sank.", &["damaged parts on pages 1, 2".into()][..]));
}

#[test]
fn a_file_whose_offsets_are_stale_is_read() {
    let bytes = sound().bytes();
    assert_eq!(document([&bytes[..9], b"% an added line\n", &bytes[9..]].concat()).text, "It sank.");
}

#[test]
fn content_counts_each_time_that_it_is_drawn() {
    assert!(refusal(&file(&[" ".repeat(30_000)])).contains("--max-record-mb"));
    let mut repeated = file(&["/Part Do ".repeat(30)]);
    repeated.resources = format!("/XObject<</Part {}>>", repeated.drawing(&" ".repeat(1000)));
    assert!(refusal(&repeated).contains("--max-record-mb"));
    let mut shared = File::default();
    let content = shared.compressed("", " ".repeat(1000));
    (0..30).for_each(|_| drop(shared.page_of(&content, "")));
    assert!(refusal(&shared).contains("--max-record-mb"));
    assert!(refusal(&file(&[at(72, 700, &"It sank in the bay.\n".repeat(55))])).contains("--max-document-mb"));
}

#[test]
fn streams_that_the_library_unpacks_by_itself_count_too() {
    let large = vec![b' '; 30_000];
    let mut objects = sound();
    (0..3).for_each(|_| drop(objects.compressed("/Type/ObjStm/N 0/First 0", &large[..8000])));
    assert!(refusal(&objects).contains("--max-record-mb"));

    let lzw = weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(&large).unwrap();
    let hex = String::from_iter(zlib(&large).iter().map(|byte| format!("{byte:02x}"))) + ">";
    let packed = [("/Fl", zlib(&large)), ("/LZW", lzw), ("[/AHx/Fl]", hex.into()), ("[/Fl/Fl]", zlib(&zlib(&large)))];
    for (filter, data) in packed {
        let mut profile = sound();
        let stream = profile.stream(&format!("/Subtype/Image/N 3/Filter{filter}"), data);
        profile.resources = format!("/ColorSpace<</Own[/ICCBased {stream}]>>");
        assert!(refusal(&profile).contains("--max-record-mb"), "{filter}");
    }
}

#[test]
fn a_picture_is_never_unpacked() {
    let mut pictured = sound();
    pictured.resources = format!("/XObject<</Picture {}>>", pictured.compressed("/Subtype/Image", [0; 100_000]));
    let reading = Reading { limits: Limits { record_bytes: 20_000, ..Limits::default() }, ..Reading::default() };
    assert_eq!(read::document_from_bytes("a.pdf", pictured.bytes(), &reading).unwrap().text, "It sank.");
}

#[test]
fn one_string_cannot_fill_the_memory() {
    let long = file(&[at(72, 700, &"x".repeat(400_001))]);
    assert!(message(text_of("a.pdf", long.bytes())).contains("things at once"));
}

/// The letters of a text, in any order.
fn letters(text: &str) -> Vec<char> {
    let mut letters = Vec::from_iter(text.chars().filter(char::is_ascii_alphabetic));
    letters.sort_unstable();
    letters
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_layout_loses_or_repeats_a_word(
        placed in prop::collection::btree_map((0..5, 0..24), ("[A-H][a-h]{1,3}( [a-h]{2,3}){0,3}", 7..11), 1..70).prop_map(Vec::from_iter).prop_shuffle(),
    ) {
        let draw = |((column, row), (text, size)): &((i32, i32), (String, i32))| set(&format!("/F {size}"), 40 + 110 * column, 600 - 7 * row, text);
        let wanted = String::from_iter(placed.iter().map(|(_, (text, _))| text.as_str()));
        prop_assert_eq!(letters(&file(&[String::from_iter(placed.iter().map(draw))]).read().text), letters(&wanted));
    }
}
