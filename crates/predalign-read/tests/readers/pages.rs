//! Web pages.

use super::outline::*;
use super::*;

const STORY: &str = "The morning ferry ran aground near the harbour, and the crew led everyone ashore.";

/// The main content of a page with this body.
fn content(body: &str) -> String {
    let head = "<title>Ferry aground</title><script>var x = 1</script>";
    read::main_content(document("a.html", format!("<html><head>{head}</head><body>{body}</body></html>"))).text
}

fn page(article: &str) -> String {
    content(&format!("<nav><a href=/>Home</a></nav><article>{article}</article>"))
}

#[test]
fn what_stands_around_the_main_content_comes_after_it_as_margins() {
    let html = format!(
        "<header><a href=/>Courier</a></header><nav><a href=/a>News</a><a href=/b>Sport</a></nav>\
         <div aria-hidden=true><main><h1>Ferry</h1><p>{STORY}</p></main></div><div role=dialog>We store files.</div>"
    );
    let wanted = [
        "heading: Ferry",
        &format!("paragraph: {STORY}"),
        "margin: Courier",
        "margin: News Sport",
        "margin: We store files.",
    ];
    assert_eq!(outline(&document("a.html", html)), wanted);
}

#[test]
fn a_page_with_no_marked_content_loses_its_frame_and_keeps_a_short_clause() {
    let (story, clause) = (format!("<p>{STORY}</p>").repeat(9), "You waive your right to a trial by jury.");
    let found = content(&format!(
        "<div><a href=/>Home</a> <a href=/help>Help</a></div><div class=has-sidebar><div>{story}</div>\
         <div class=cookies><p>{clause}</p></div><div class=sidebar><p>{STORY}</p></div></div>\
         <div class=cookie-notice>We store small files on your device. <button>Agree</button></div><div>© Courier</div>"
    ));
    assert_eq!(found, format!("{}{clause}", format!("{STORY}\n\n").repeat(9)));
}

#[test]
fn a_part_of_a_policy_is_content_whatever_it_is_about() {
    let story = format!("<p>{STORY}</p>");
    let found = content(&format!(
        "<main>{story}<div id=cookies>{}<button>Choose</button></div><div class=ads><table><tr><td>Id<td>A year</table></div></main>",
        story.repeat(3)
    ));
    assert_eq!(found, format!("{}Id | A year", format!("{STORY}\n\n").repeat(4)));
}

#[test]
fn folded_parts_are_content_and_other_hidden_ones_are_not() {
    let found = page(&format!(
        "<p>{STORY}</p><h2><button aria-controls=d>Disputes</button></h2><div id=d hidden>No jury.</div>\
         <details><summary>Fees</summary>None.</details><p>You may <span style='display: none'>not </span>go.</p>"
    ));
    assert_eq!(found, [STORY, "Disputes", "No jury.", "Fees", "None.", "You may go."].join("\n\n"));
}

#[test]
fn items_have_the_numbers_that_a_browser_shows() {
    let html = "<style>.clauses { list-style: lower-roman }</style><ol start=4><li><p>Pay<ol type=a><li>now<li value=5>or never</ol>\
                <li>Go<ol class=clauses><li>home<li>or on</ol></ol><ol reversed><li>Set<li>Off</ol><ul><li>None</ul>";
    assert_eq!(labels(&document("a.html", html)), ["4.", "a.", "e.", "5.", "i.", "ii.", "2.", "1."]);
}

#[test]
fn a_merged_cell_is_in_every_row_and_column_that_it_covers() {
    let table = "<table><caption>Fares</caption><tr><th>Route<th>Ticket<th>Fare<tr><td rowspan=2>Island<td>Adult<td rowspan=2>$9\
                 <tr><td>Child<tr><td colspan=3>In winter<tr><td><td colspan=2>Free</table>";
    assert_eq!(
        page(table),
        "Fares\n\nRoute | Ticket | Fare\nIsland | Adult | $9\nIsland | Child | $9\nIn winter\n| Free | Free"
    );
    assert_eq!(page("<table><tr><td><h2>Fares</h2><p>None.</p><td>Go.</table>"), "Fares\n\nNone.\n\nGo.");
}

#[test]
fn styles_fields_and_formulas_read_as_they_are_shown() {
    let found = page(
        "<style>/* a { } */ .old { text-decoration: line-through } @media print { .new { display: none } }</style>\
         <p>Pay in <span class=old>ninety</span><span class=new>thirty</span> days.<p><input type=checkbox checked>Pets are\
         <select><option>allowed<option selected>banned</select><p>Keep <math><mfrac><mn>1</mn><mn>4</mn></mfrac></math>.",
    );
    assert_eq!(found, "Pay in thirty days.\n\n☒ Pets are banned\n\nKeep 1/4.");
}

#[test]
fn a_page_keeps_the_lead_in_its_header() {
    let found =
        content(&format!("<header><h1>Ferry aground</h1><p>It struck a reef.</p></header><main><p>{STORY}</main>"));
    assert_eq!(found, format!("Ferry aground\n\nIt struck a reef.\n\n{STORY}"));
}

#[test]
fn teasers_are_no_content_but_a_list_of_links_is() {
    let found = page(&format!(
        "<p>{STORY}</p><p>Read more: <a href=/1>Bell stolen</a></p><p>These apply:</p><ul><li><a href=/2>Our terms</a></ul>\
         <h3>You may also like</h3><p><a href=/3>Mayor resigns</a></p><ul><li><a href=/4>Pier to close</a></ul>"
    ));
    assert_eq!(found, format!("{STORY}\n\nThese apply:\n\nOur terms"));
}

#[test]
fn a_reference_to_a_note_is_markup_and_a_power_is_not() {
    let found = document("a.html", "<p>It hurt 14<sup><a href=#n3>3</a></sup> in 10<sup>2</sup> days.");
    assert_eq!(found.text, "It hurt 14³ in 10² days.");
    assert_eq!(Vec::from_iter(found.blocks[0].marks.iter().cloned().flatten()), [10]);
}

#[test]
fn a_page_that_only_scripts_fill_is_refused() {
    assert!(message(text_of("a.html", "<div id=app></div><script src=app.js></script>")).contains("its scripts"));
}

#[test]
fn the_limits_hold_for_elements_and_for_what_they_expand_to() {
    let reading = Reading { limits: Limits { record_bytes: 64_000, ..Limits::default() }, ..Reading::default() };
    let refusal = |html: String| message(read::document_from_bytes("a.html", html, &reading));
    assert!(refusal("<br>".repeat(3000)).contains("2000 elements"));
    assert!(refusal(format!("<table>{}", "<tr><td colspan=900>a<td>b".repeat(3))).contains("2000 elements"));
    assert!(refusal(format!("<a href={}>{}", "x".repeat(9000), "<p>a".repeat(90))).contains("--max-record-mb"));
}

#[test]
fn the_deepest_nesting_that_can_be_allowed_is_read() {
    let reading = Reading { limits: Limits { depth: 2000, ..Limits::default() }, ..Reading::default() };
    for html in ["<ul><li>".repeat(990), "<table><tr><td>".repeat(490)] {
        assert_eq!(read::document_from_bytes("a.html", html + "Go.", &reading).unwrap().text, "Go.");
    }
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
fn a_page_that_was_saved_as_a_single_file_is_read_with_its_styles() {
    let file = "From: <Saved by a browser>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=\"b\"\r\n\r\n\
                --b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n\
                <p>It co=\r\nsts <i class=3Dold>=C2=A39</i> =C2=A35.</p>\r\n\
                --b\r\nContent-Type: text/css\r\n\r\n.old { text-decoration: line-through }\r\n--b--\r\n";
    for name in ["a.mht", "standard input"] {
        assert_eq!(text_of(name, file).unwrap(), "It costs £5.");
    }
    let edited = file.replace("=C2=A35", "£5").replace("\r\n", " \r");
    assert_eq!(text_of("a.mht", edited).unwrap(), "It costs £5.");
    assert!(message(text_of("a.mhtml", "Subject: none\n\nHello")).contains("holds no web page"));
}

#[test]
fn clauses_have_the_numbers_that_counters_give_them() {
    let sheet = "body { counter-reset: part } h2::before { counter-increment: part; content: 'Part ' counter(part, upper-roman) }
        .terms ol { counter-reset: clause; list-style: none } .terms li { counter-increment: clause }
        .terms li:before { content: counters(clause, \".\") \" \" }";
    let terms = "<ol><li>Rent<ol><li>It is due.<li>It may rise.</ol><li>Pets<ol><li>None.</ol></ol>";
    let page = format!("<style>{sheet}</style><h2>Lease</h2><div class=terms>{terms}</div><h2>Rules</h2>");
    let text = text_of("a.html", page).unwrap();
    let lines =
        ["Part I Lease", "1 Rent", "1.1 It is due.", "1.2 It may rise.", "2 Pets", "2.1 None.", "Part II Rules"];
    assert_eq!(Vec::from_iter(text.lines().filter(|line| !line.is_empty())), lines);
}
