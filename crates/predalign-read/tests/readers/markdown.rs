//! Markdown.

use super::outline::*;
use super::*;

#[test]
fn markdown_gives_a_block_of_each_kind() {
    let found = document(
        "a.md",
        "---\nfee: 5\n---\n# Ferry *terms*\n\nSee the [fares](/fares)\nfirst.[^a]\n\n3. Pay:\n   - [x] by card\n   - [ ] in cash\n\n   \
         No cheques.\n3. Board.\n\n[^a]: They may rise.\n\n| Plan | Days | Fee |\n|-|-|-|\n| Basic | | $5 |\n\n```sh\nif x\n  keep 30\n```",
    );
    let wanted = [
        "metadata: fee: 5",
        "heading: Ferry terms",
        "paragraph: See the fares first.¹",
        "item: 3. Pay:",
        "item: ☒ by card",
        "item: ☐ in cash",
        "paragraph: No cheques.",
        "item: 4. Board.",
        "row: Plan | Days | Fee",
        "row: Basic | | $5",
        "code: if x\n  keep 30",
        "note: 1 They may rise.",
    ];
    assert_eq!(outline(&found), wanted);
    assert_eq!((links(&found), labels(&found)), (vec!["fares -> /fares".into()], vec!["3.", "4.", "1"]));
    assert_eq!([4, 5, 6, 9].map(|block| found.blocks[block].under), [3, 3, 3, 8].map(Some));
    assert_eq!(found.blocks[9].cells[2].column.as_deref(), Some("Fee"));
}

#[test]
fn markdown_loses_no_prose_and_gains_none() {
    let cases = [
        ("It sank.\n\n---\nUpdate: nine died.\n\n---\n\nTugs came.", "It sank.\n\nUpdate: nine died.\n\nTugs came."),
        ("---\nThe ferry sank at dawn.\n\n---\nTugs came.", "The ferry sank at dawn.\n\nTugs came."),
        ("four<br>people", "four\npeople"),
        ("It was ~~four~~ nine, or <del>ten</del> so, ~5 to 6~.", "It was nine, or so, ~5 to 6~."),
        (
            "<!--\nA draft.\n-->\n\n<style>\np { color: red }\n</style>\n\n<div>\nFish &amp; chips < 5\n</div>",
            "Fish & chips < 5",
        ),
        (
            "Dear <name>, <b>go</b>.\n\n<Your address>\n\nWrite soon.",
            "Dear <name>, go.\n\n<Your address>\n\nWrite soon.",
        ),
        ("Put <style> or <s> in a <div>.\n\nIt works.", "Put <style> or <s> in a <div>.\n\nIt works."),
        (
            "<style> holds rules.\n\nIt is *not* shown.\n\n<!-- Nor is this",
            "<style> holds rules.\n\nIt is not shown.\n\n<!-- Nor is this",
        ),
        ("It is 10<sup>-6</sup> m<sup>2</sup>, on the 1<sup>st</sup>.", "It is 10⁻⁶ m², on the 1st."),
        ("<details><summary>Why?</summary>\n\nIt *sank*.\n\n</details>", "Why?\n\nIt sank."),
        ("- It sank.\n  > Go home.", "It sank.\n\nGo home."),
        ("```markdown\n# Ferry\n\nIt *sank*.\n```", "Ferry\n\nIt sank."),
        ("B[^y] and A[^x].\n\n[^x]: Of A.\n[^y]: Of B.", "B¹ and A².\n\n1 Of B.\n\n2 Of A."),
    ];
    for (markdown, prose) in cases {
        assert_eq!(text_of("a.md", markdown).unwrap(), prose);
    }
}

#[test]
fn a_picture_gives_its_description_and_is_listed_as_unread() {
    let [old, new] =
        ["a", "b"].map(|folder| document("a.md", format!("See ![the plan]({folder}/plan.png). ~~Or not.~~")));
    assert_eq!(old.text, "See the plan.");
    assert_eq!(old.unread.messages, ["a picture: “plan.png”", "struck-out text: “Or not.”"]);
    assert_ne!(old.unread.checksum, new.unread.checksum);
}

#[test]
fn the_title_of_the_front_matter_is_a_heading() {
    let found = document("a.md", "---\ntitle: \"Terms: 2026\"\nby: Zoë\n---\nIt sank.");
    assert_eq!(found.text, "by: Zoë\n\nTerms: 2026\n\nIt sank.");
    assert_eq!((found.blocks[1].kind, found.blocks[2].under), (predalign::BlockKind::Heading, Some(1)));
}

#[test]
fn the_main_content_has_no_front_matter() {
    assert_eq!(read::main_content(document("a.md", "---\nby: Zoë\n---\nIt sank.")).text, "It sank.");
}

#[test]
fn a_file_s_record_gives_back_its_blocks_unless_its_text_was_changed() {
    let file =
        document("a.md", "# Fares\n\n1. See [this](/a).[^n] ![](b.png)\n\n| A | B |\n|-|-|\n| | 5 |\n\n[^n]: Or ask.");
    let mut record = read::record_of(&file);
    assert_eq!(document("a.json", record.to_string()), file);
    record["blocks"][1]["end"] = 12.into();
    let damaged = document("a.json", record.to_string());
    assert_eq!((damaged.blocks, damaged.unread), (Vec::new(), file.unread));
}
