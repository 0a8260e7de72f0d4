//! What an element is to a reader, by its tag and its role.

use dom_query::NodeRef;

const BLOCKS: &str = "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption \
                      figure footer form header hgroup hr legend main nav p section summary td th tr";
/// A longer text in a raised link is words, as in "the 4th of July".
const LONGEST_NOTE_MARK: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Element {
    /// It has nothing for a reader, as a script has not.
    Unseen,
    Inline,
    Block,
    Heading(usize),
    List,
    Item,
    Table,
    Code,
    LineBreak,
    /// A control of a form, which shows its value.
    Field,
    Picture,
    /// What holds no text that can be read, by its description.
    Embedded(&'static str),
    Formula,
}

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn has_role(element: &NodeRef<'_>, roles: &str) -> bool {
    element.attr("role").is_some_and(|own| own.split_whitespace().any(|role| is_among(role, roles)))
}

pub(super) fn has_class(element: &NodeRef<'_>, classes: &str) -> bool {
    element.class().is_some_and(|own| own.split_whitespace().any(|class| is_among(class, classes)))
}

impl Element {
    pub fn of(element: &NodeRef<'_>, name: &str) -> Self {
        match name {
            "script" | "style" | "template" | "head" | "title" | "datalist" | "rt" | "rp" | "noframes" | "noembed" => {
                Self::Unseen
            }
            _ if is_way_back(element, name) => Self::Unseen,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Self::Heading(name[1..].parse().unwrap_or(1)),
            "ul" | "ol" | "menu" | "dir" => Self::List,
            "li" => Self::Item,
            "table" => Self::Table,
            "pre" | "xmp" | "listing" | "plaintext" => Self::Code,
            "br" => Self::LineBreak,
            "input" | "select" => Self::Field,
            "img" => Self::Picture,
            "svg" | "canvas" => Self::Embedded("a drawing"),
            "video" => Self::Embedded("a video"),
            "audio" => Self::Embedded("a recording"),
            "iframe" | "frame" => Self::Embedded("a page in a frame"),
            "object" | "embed" => Self::Embedded("an embedded file"),
            "math" => Self::Formula,
            _ if has_role(element, "heading") => {
                Self::Heading(element.attr("aria-level").and_then(|level| level.parse().ok()).unwrap_or(2).clamp(1, 9))
            }
            _ if has_role(element, "table grid") => Self::Table,
            _ if has_role(element, "listitem") => Self::Item,
            _ if is_among(name, BLOCKS) => Self::Block,
            _ => Self::Inline,
        }
    }
}

/// Whether it is a link that a program adds for getting about: from a note to its place, or from a heading to itself.
fn is_way_back(element: &NodeRef<'_>, name: &str) -> bool {
    let is_sign = || matches!(element.immediate_text().trim(), "¶" | "#" | "§" | "🔗" | "↩" | "↩︎" | "↑" | "^");
    has_role(element, "doc-backlink")
        || has_class(element, "footnote-back footnote-backref mw-cite-backlink mw-editsection")
        || name == "a" && leads_within_page(element) && is_sign()
}

fn leads_within_page(link: &NodeRef<'_>) -> bool {
    link.attr("href").is_some_and(|target| target.contains('#'))
}

/// The text of an element that refers to a footnote.
pub(super) fn note_mark(element: &NodeRef<'_>, name: &str) -> Option<String> {
    let inner = element.first_element_child();
    let is_raised_link = match (name, inner) {
        ("sup", Some(inner)) => inner.has_name("a") && leads_within_page(&inner),
        ("a", Some(inner)) => inner.has_name("sup") && leads_within_page(element) && element.text() == inner.text(),
        _ => false,
    };
    let is_named = has_role(element, "doc-noteref") || has_class(element, "footnote-ref");
    let text = (is_named || is_raised_link).then(|| element.text())?;
    Some(text.trim().to_owned()).filter(|text| text.chars().count() <= LONGEST_NOTE_MARK)
}

/// Whether it holds a page's footnotes.
pub(super) fn holds_notes(element: &NodeRef<'_>) -> bool {
    has_role(element, "doc-endnotes doc-footnote doc-endnote") || has_class(element, "footnotes")
}

/// What a control of a form shows.
pub(super) fn field_text(field: &NodeRef<'_>) -> String {
    if field.has_name("select") {
        let options = Vec::from_iter(field.descendants_it().filter(|node| node.has_name("option")));
        let chosen = Vec::from_iter(options.iter().filter(|option| option.has_attr("selected")).map(NodeRef::text));
        let first = || options.first().map(|option| option.text().to_string()).unwrap_or_default();
        return if chosen.is_empty() { first() } else { Vec::from_iter(chosen.iter().map(|it| &**it)).join(", ") };
    }
    match field.attr_or("type", "text").to_lowercase().as_str() {
        "checkbox" | "radio" => if field.has_attr("checked") { "☒" } else { "☐" }.into(),
        "hidden" | "password" | "image" | "file" => String::new(),
        _ => field.attr_or("value", "").into(),
    }
}
