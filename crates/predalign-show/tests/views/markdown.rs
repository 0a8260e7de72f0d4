use predalign_show::Markdown;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::assert_in_order;
use crate::records::{self, diff, only, partial};

#[test]
fn markdown_has_the_terminal_view_s_content_with_the_marks_in_bold() {
    let parts =
        ["**1 conflict · 2 only in A", "### Conflicts", "**four**", "**Nine**", "### Only in A", "**in thick fog**."];
    assert_in_order(&Markdown::new().comparison(&records::ferry()), &parts);
    assert_in_order(&Markdown::new().comparison(&records::refunds()), &["**60**", "**30** days. (terms.txt)"]);
    assert_in_order(&Markdown::new().survey(&records::three_texts()), &["**four**", "**Nine**", "**4**"]);
}

#[test]
fn all_lists_the_omissions_that_were_only_counted() {
    let record = diff(&vec![only("It rained.", 0.5); 8], &[]);
    assert!(Markdown::new().comparison(&record).contains("and 3 more"));
    assert_eq!(Markdown::new().all(true).comparison(&record).matches("It rained.").count(), 8);
}

#[test]
fn a_record_of_release_1_shows_its_events() {
    let view = Markdown::new().comparison(&records::pair_of_release_1());
    assert_in_order(&view, &["**four**", "injured / *B:* hurt", "Events only in A", "seized", "the recorder"]);
    assert_in_order(&Markdown::new().survey(&records::survey_of_release_1()), &["Shared events", "*C:* seized"]);
}

#[test]
fn mentions_references_and_addresses_are_put_in_code_so_that_a_comment_notifies_nobody() {
    let view =
        Markdown::new().comparison(&diff(&[only("Ask @kim about #12 :tada: at www.example.org now.", 0.5)], &[]));
    assert!(view.contains("Ask `@kim` about `#12` `:tada:` at `www.example.org` now."), "{view}");
}

/// The text of the sentence A1 as a reader would see it, with its bold words between « and ».
fn as_rendered(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION);
    let sentence = events.skip_while(|event| *event != Event::Text("A1:".into())).skip(2);
    let shown = sentence.take_while(|event| *event != Event::End(TagEnd::Item)).map(|event| match event {
        Event::Text(text) | Event::Code(text) => text.into_string(),
        Event::Start(Tag::Strong) => "«".into(),
        Event::End(TagEnd::Strong) => "»".into(),
        Event::InlineHtml(tag) if &*tag == "<strong>" => "«".into(),
        Event::InlineHtml(tag) if &*tag == "</strong>" => "»".into(),
        other => format!("{other:?}"),
    });
    shown.collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_sentence_renders_as_itself(pieces in prop::array::uniform3("([!-/:-@\\[-`{-~]|a|é|“|<b>|&amp;|\\]\\(x\\)){1,5}( [a*_`]{1,3})?")) {
        let [before, marked, after] = pieces;
        let mut record = diff(&[partial(&format!("{before}{marked}{after}"), &marked, 0)], &[]);
        let lacking = &mut record.a.sentences[0].lacking[0];
        (lacking.start, lacking.end) = (before.chars().count(), before.chars().count() + marked.chars().count());
        prop_assert_eq!(as_rendered(&Markdown::new().comparison(&record)), format!(" {before}«{marked}»{after}"));
    }
}
