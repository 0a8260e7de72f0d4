//! What Readability leaves inside an article, though it is no part of it: footnote marks and teasers for other pages.

use dom_query::{Document, NodeRef};

use crate::prose::raised;

const MARKS: &str =
    "sup:has(a[href*='#']), a[href*='#']:has(sup), [role='doc-noteref'], .footnote-ref, .mw-editsection";
/// How the line above a teaser, or the words before its link, start.
const LABELS: [&str; 16] = [
    "you may also",
    "you might also",
    "you may like",
    "you might like",
    "related",
    "read more",
    "read next",
    "read also",
    "also read",
    "see also",
    "more on this",
    "more from",
    "more stories",
    "recommended",
    "most read",
    "most popular",
];

pub(super) fn remove_footnote_marks(page: &Document) {
    // A longer text is a link with a raised word in it, such as "the 4th of July".
    let is_mark = |node: &&NodeRef<'_>| node.normalized_char_count() <= 8 || node.text().trim().starts_with('[');
    page.select(MARKS).nodes().iter().filter(is_mark).for_each(NodeRef::remove_from_parent);
    for node in page.select("sup").nodes() {
        match node.text().trim() {
            text if text.starts_with('[') && text.ends_with(']') => node.remove_from_parent(),
            text if text.contains(|c: char| c.is_ascii_digit()) => node.set_text(raised(text)),
            _ => {}
        }
    }
}

fn is_label(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_sentence = text.ends_with('.') && !text.ends_with("..");
    !is_sentence && text.split_whitespace().count() <= 5 && LABELS.iter().any(|label| text.starts_with(label))
}

/// Whether a block is only a link to another page, with at most a label. A linked sentence ends with a full stop, and
/// a headline does not.
pub(super) fn is_teaser(block: &NodeRef<'_>) -> bool {
    let is_link =
        |node: NodeRef<'_>| node.has_name("a") && node.attr("href").is_some_and(|href| !href.starts_with('#'));
    let (mut linked, mut own) = (String::new(), String::new());
    for node in block.descendants_it().filter(NodeRef::is_text) {
        if node.ancestors_it(Some(4)).any(is_link) { &mut linked } else { &mut own }.push_str(&node.text());
    }
    let is_bare = !own.contains(|c: char| c.is_alphanumeric() || c == '.') && !linked.trim_end().ends_with('.');
    !linked.trim().is_empty() && (is_bare || is_label(&own))
}

pub(super) fn remove_teasers(page: &Document) {
    let mut label: Option<&NodeRef<'_>> = None;
    let blocks = page.select("p, li:not(:has(p, li)), h2, h3, h4, h5, h6");
    for block in blocks.nodes() {
        // A linked heading may name a section of the article, so it is a teaser only under a label.
        if (label.is_some() || block.has_name("p") || block.has_name("li")) && is_teaser(block) {
            block.remove_from_parent();
            label.into_iter().for_each(NodeRef::remove_from_parent);
        } else {
            label = Some(block).filter(|block| is_label(&block.text()));
        }
    }
}
