//! Letters, and what is drawn over or beside them.

use super::*;

fn text_of_operators(operators: &str) -> String {
    file(&[format!("BT /F 10 Tf 12 TL 72 700 Td {operators} ET")]).read().text
}

/// A page with some annotations.
fn annotated(content: &str, annotations: impl FnOnce(&mut File) -> String) -> Document {
    let mut file = File::default();
    let annotations = annotations(&mut file);
    file.page(content, &format!("/Annots[{annotations}]"));
    file.read()
}

#[test]
fn there_are_spaces_where_the_pen_moves_and_none_in_a_widely_set_word() {
    assert_eq!(text_of_operators("[(The)-300(w)20(all)-300(fell.)] TJ"), "The wall fell.");
    assert_eq!(text_of_operators("2.5 Tc (FINAL NOTICE) Tj"), "FINAL NOTICE");
}

#[test]
fn symbols_powers_accents_and_ligatures_are_read_as_they_look() {
    assert_eq!(
        text_of_operators("(Take 5 ) Tj /S 10 Tf (m) Tj /F 10 Tf (g if ) Tj /S 10 Tf (\\263) Tj"),
        "Take 5 µg if ≥"
    );
    assert_eq!(
        text_of_operators("(It holds 10) Tj /F 7 Tf 4 Ts (6) Tj 0 Ts /F 10 Tf ( tons.) Tj"),
        "It holds 10⁶ tons."
    );
    assert_eq!(text_of_operators("[(A na\\250) 600 (ive fiance) 600 (\\264.)] TJ"), "A naïve fiancé.");
    assert_eq!(text_of_operators("/H 10 Tf (A \\256ne day.) Tj"), "A fine day.");
    assert_eq!(text_of_operators("(Pay ) Tj /Span<</ActualText(9)>> BDC (x) Tj EMC (0.) Tj"), "Pay 90.");
}

#[test]
fn text_that_is_drawn_twice_is_read_once() {
    let twice = at(72, 700, "All a bill needs.") + "1 0 0 1 .4 .3 cm " + &at(72, 700, "All a bill needs.");
    assert_eq!(file(&[twice]).read().text, "All a bill needs.");
    assert_eq!(text_of_operators("[(N) 570 (N) 30 (o) 570 (o) 30 (o) 570 (o) 30 (n) 570 (n)] TJ"), "Noon");
}

#[test]
fn what_a_reader_cannot_see_is_not_read() {
    let mut file = File::default();
    let layer = file.object("<</Type/OCG/Name(Old)>>");
    file.catalogue = format!("/OCProperties<</OCGs[{layer}]/D<</OFF[{layer}]>>>>");
    file.resources = format!("/Properties<</Old {layer}>>");
    let hidden =
        format!("/OC/Old BDC {} EMC q 0 0 10 10 re W n {} Q", at(72, 680, "In a layer."), at(72, 660, "Clipped."));
    file.page(&(at(72, 700, "It opens at six.") + &at(72, 100, "Cropped.") + &hidden), "/CropBox[0 400 612 792]");
    assert_eq!(file.read().text, "It opens at six.");
}

#[test]
fn a_value_that_is_struck_out_or_painted_over_gives_way_to_the_new_one() {
    let struck = file(&[at(72, 700, "Pay in 30 10 days.") + "114 703 m 126 703 l S 132 698.5 m 144 698.5 l S"]).read();
    assert_eq!(
        (&*struck.text, &struck.unread.messages[..]),
        ("Pay in 10 days.", &["struck-out text on page 1".into()][..])
    );
    let covered = file(&[at(72, 700, "Pay in 30 days.") + "1 g 113 697 14 12 re f 0 g " + &at(114, 700, "90")]).read();
    assert_eq!(covered.text, "Pay in 90 days.");
    assert_eq!(covered.unread.messages, ["text hidden under a box on page 1"]);
}

#[test]
fn text_that_runs_off_the_page_is_noted() {
    let found = file(&[at(564, 700, "It costs nothing.")]).read();
    assert_eq!(found.text, "It costs");
    assert_eq!(found.unread.messages, ["text that is cut off at the side on page 1"]);
}

#[test]
fn a_highlight_hides_nothing() {
    let mut file = file(&[at(72, 700, "Pay in 30 days.") + "/Ink gs 1 1 0 rg 113 697 14 12 re f"]);
    file.resources = "/ExtGState<</Ink<</BM/Multiply>>>>".into();
    assert_eq!(file.read().text, "Pay in 30 days.");
}

#[test]
fn a_field_s_value_stands_in_its_sentence_whether_or_not_the_file_draws_it() {
    let page = at(72, 700, "The fee is") + &at(200, 700, "a week.");
    let field = |more: &str| format!("<</Subtype/Widget/FT/Tx/Rect[140 697 190 711]/V(75){more}>>");
    assert_eq!(annotated(&page, |_| field("")).text, "The fee is 75 a week.");
    let drawn = |file: &mut File| field(&format!("/AP<</N {}>>", file.stream("/BBox[0 0 50 14]", at(2, 3, "$75.00"))));
    assert_eq!(annotated(&page, drawn).text, "The fee is $75.00 a week.");
    assert_eq!(annotated(&page, |_| field("/F 2")).text, "The fee is a week.");
}

#[test]
fn tick_boxes_and_choices_are_read_as_they_are_shown() {
    let tick = |state: &str| format!("<</Subtype/Widget/FT/Btn/Rect[72 698 82 708]/AS/{state}>>");
    assert_eq!(annotated(&at(90, 700, "I agree."), |_| tick("Yes")).text, "☒ I agree.");
    assert_eq!(annotated(&at(90, 700, "I agree."), |_| tick("Off")).text, "☐ I agree.");
    let choice = "<</Subtype/Widget/Rect[120 697 190 711]/Parent<</FT/Ch/V(m)/Opt[[(w)(weekly)][(m)(monthly)]]>>>>";
    assert_eq!(annotated(&at(72, 700, "Billed"), |_| choice.into()).text, "Billed monthly");
}

#[test]
fn a_box_that_is_only_drawn_is_ticked_or_not() {
    let with = |tick: &str| file(&[format!("72 699 9 9 re S {tick} {}", at(90, 700, "I agree."))]).read().text;
    assert_eq!(with(""), "☐ I agree.");
    for tick in ["73 704 m 76 700 l 80 707 l S", "72 699 m 81 708 l 72 708 m 81 699 l S", "74 701 5 5 re f"] {
        assert_eq!(with(tick), "☒ I agree.", "{tick}");
    }
}

#[test]
fn the_private_codes_of_a_word_processor_s_symbols_are_read_as_those_symbols() {
    let mut file = File::default();
    let names = "1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar <23> <F06D> <24> <F0FE> endbfchar";
    let font = format!(
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode {}>>",
        file.stream("", format!("begincmap {names} endcmap"))
    );
    let content = file.stream("", set("/Own 10", 72, 700, "$ Take 5 #g."));
    file.page_of(&content, &format!("/Resources<</Font<</Own {font}>>>>"));
    assert_eq!(file.read().text, "☒ Take 5 µg.");
}

#[test]
fn typed_on_text_is_in_the_body_and_a_comment_is_a_note() {
    let annotations = "<</Subtype/FreeText/Rect[72 640 400 660]/Contents(Add a deposit.)>>\
        <</Subtype/Text/Rect[10 700 30 720]/Contents<FEFF005700680079003F>>>";
    let found = annotated(&at(72, 700, "Return it by dusk."), |_| annotations.into());
    assert_eq!(blocks(&found), ["paragraph: Return it by dusk.", "paragraph: Add a deposit.", "note: Why?"]);
}

#[test]
fn a_link_has_its_words_and_its_target() {
    let link = "<</Subtype/Link/Rect[96 697 150 710]/A<</S/URI/URI(https://example.org/terms)>>>>";
    let found = annotated(&at(72, 700, "See our terms."), |_| link.into());
    let links =
        Vec::from_iter(found.blocks[0].links.iter().map(|link| (&found.text[link.start..link.end], &*link.target)));
    assert_eq!(links, [("our terms", "https://example.org/terms")]);
}

#[test]
fn pictures_and_scans_are_unread_and_tell_versions_apart() {
    let with = |pixel: &str| {
        let draw = "q 90 0 0 90 72 300 cm /Picture Do Q ";
        let mut file = file(&[draw.to_owned() + &at(72, 700, "It sank."), draw.into()]);
        let picture = file.stream("/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray", pixel);
        file.resources = format!("/XObject<</Picture {picture}>>");
        file
    };
    let unread = with("a").read().unread;
    assert_eq!(unread.messages, ["a picture or scan with no text on page 2", "a picture on page 1"]);
    assert_eq!(unread.checksum, with("a").read().unread.checksum);
    let other = with("b").read().unread;
    assert!(unread.checksum != other.checksum && unread.text != other.text && unread.objects != other.objects);
    let heard = warnings(|reading| drop(read::document_from_bytes("a.pdf", with("a").bytes(), reading)));
    assert!(
        matches!(&heard[..], [only] if only.starts_with("a.pdf: found pictures and no text on page 2;")),
        "{heard:?}"
    );
}

#[test]
fn a_chart_is_unread_and_is_the_same_chart_when_it_has_only_moved() {
    let with = |shift: u8, peak: u8| {
        let slopes =
            String::from_iter((1..20).map(|at| format!("{} {} l ", 100 + 10 * at, 300 + at % 2 * u32::from(peak))));
        file(&[at(72, 700, "Sales rose.") + &format!("1 0 0 1 0 {shift} cm 100 300 m {slopes} S")]).read().unread
    };
    assert_eq!(with(0, 40).messages, ["a drawing on page 1"]);
    assert_eq!(with(0, 40).checksum, with(55, 40).checksum);
    assert_ne!(with(0, 40).checksum, with(0, 50).checksum);
}
