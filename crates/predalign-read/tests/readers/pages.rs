//! Markdown, web pages and subtitles.

use super::*;

const STORY: &str = "The morning ferry ran aground near the harbour, and the crew led everyone ashore.";

fn page(article: &str) -> String {
    let head = "<title>Ferry aground</title><script>var x = 1</script>";
    text_of(
        "a.html",
        format!(
            "<html><head>{head}</head><body><nav><a href=/>Home</a></nav><article>{article}</article></body></html>"
        ),
    )
    .unwrap()
}

#[test]
fn markdown_loses_its_marks_and_keeps_its_paragraphs() {
    let markdown = "---\ntitle: x\n---\n# Ferry *aground*\n\nThe [ferry](http://example.org)\nran aground.\n\n- one\n- two\n\n```\ncode\n```";
    assert_eq!(text_of("a.md", markdown).unwrap(), "Ferry aground\n\nThe ferry ran aground.\n\none\n\ntwo");
}

#[test]
fn markdown_loses_no_prose_and_gains_none() {
    let cases = [
        ("It sank.\n\n---\nUpdate: nine died.\n\n---\n\nTugs came.", "It sank.\n\nUpdate: nine died.\n\nTugs came."),
        ("---\nThe ferry sank at dawn.\n\n---\nTugs came.", "The ferry sank at dawn.\n\nTugs came."),
        ("four<br>people", "four\npeople"),
        ("It was ~~four~~ nine, or <del>ten</del> so.", "It was nine, or so."),
        (
            "<!--\nA draft.\n-->\n\n<style>\np { color: red }\n</style>\n\n<div>\nFish &amp; chips < 5\n</div>",
            "Fish & chips < 5",
        ),
        ("Dear <name>, <b>go</b>.", "Dear <name>, go."),
        ("- It sank.\n  > Go home.", "It sank.\n\nGo home."),
        ("```text\nIt sank.\n```", "It sank."),
    ];
    for (markdown, prose) in cases {
        assert_eq!(text_of("a.md", markdown).unwrap(), prose);
    }
}

#[test]
fn a_page_gives_its_article_and_not_its_menu() {
    assert_eq!(page(&format!("<p>{STORY}</p><p>Fish &amp; chips.</p>")), format!("{STORY}\n\nFish & chips."));
}

#[test]
fn each_item_and_row_of_a_page_is_a_paragraph() {
    let found = page(&format!(
        "<p>{STORY}</p><ul><li>Free returns<li>Quick refunds</ul><dl><dt>Fee<dd>None</dl>\
         <table><tr><th>Plan<th>Days<tr><td>Basic<td>14</table>"
    ));
    assert_eq!(found, [STORY, "Free returns", "Quick refunds", "Fee", "None", "Plan Days", "Basic 14"].join("\n\n"));
}

#[test]
fn a_page_keeps_the_lead_in_its_header() {
    let (lead, body) =
        ("A ferry with two hundred people on board struck a reef on Tuesday.", format!("<p>{STORY}</p>").repeat(8));
    let found = page(&format!("<header><h1>Ferry aground</h1><p>{lead}</p></header><div class=body>{body}</div>"));
    assert_eq!(found, format!("Ferry aground\n\n{lead}{}", format!("\n\n{STORY}").repeat(8)));
}

#[test]
fn a_page_drops_teasers_and_footnote_marks_but_not_links_or_powers() {
    let found = page(&format!(
        "<p>{STORY}</p><p>Read more: <a href=/1>Bell stolen</a></p>\
         <p>It hurt 14<sup><a href=#n3>3</a></sup> of <a href=/2>the crew</a> in 10<sup>2</sup> days.<sup>[a]</sup></p>\
         <h3>You may also like</h3><p><a href=/3>Mayor resigns</a></p><ul><li><a href=/4>Pier to close</a></ul>"
    ));
    assert_eq!(found, format!("{STORY}\n\nIt hurt 14 of the crew in 10² days."));
}

#[test]
fn a_page_that_nests_too_deep_is_refused_however_it_is_written() {
    for tags in ["<div>", "<div/>", "<span><div></span>"] {
        assert!(message(text_of("a.html", tags.repeat(20_000))).contains("--max-depth"), "{tags}");
        assert!(message(text_of("a.md", format!("<div>\n{}", tags.repeat(400)))).contains("--max-depth"), "{tags}");
    }
    assert_eq!(page(&format!("<svg>{}</svg><p>{STORY}</p>", "<circle/>".repeat(400))), STORY);
}

#[test]
fn subtitles_give_running_text() {
    let subrip = "1\r\n00:00:01,000 --> 00:00:03,000\r\n{\\an8}<i>The flood\r\ndestroyed</i>\r\n\r\n2\r\n00:00:03,100 --> 00:00:04,000\r\n\r\n\
                  3\r\n00:00:04,000 --> 00:00:05,000\r\n50\r\nhouses.\r\n\r\n4\r\n00:00:05,000 --> 00:00:06,000\r\n- Was 3 < 4?\r\n";
    let rolling = "WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:03.000 align:start\n \n\
                   <v Kim>The<00:01.500><c> flood</c> destroyed\n\nNOTE a remark\n\n00:03.000 --> 00:03.010\nThe flood destroyed\n \n\n\
                   00:03.010 --> 00:05.000\nThe flood destroyed\n50 houses.\n\n00:09.000 --> 00:10.000\nWas 3 &lt; 4?";
    for (name, content) in [("a.srt", subrip), ("a.txt", subrip), ("a.vtt", rolling), ("standard input", rolling)] {
        assert_eq!(text_of(name, content).unwrap(), "The flood destroyed 50 houses.\n\nWas 3 < 4?", "{name}");
    }
    assert!(message(text_of("a.srt", "1\n00:00:01,000 --> soon\nHello\n")).starts_with("a.srt:2: has timings"));
}
