//! Small pieces of WordprocessingML (ECMA-376, part 1, section 17).

use predalign::BlockKind;

use crate::shapes::Style;
use crate::spelled_out;

pub const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
pub const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
pub const AUTHOR: &str = r#"w:author="predalign""#;
/// The width of the text on the page, and of one step of indent, in twentieths of a point.
pub const PAGE_WIDTH: usize = 9026;
const INDENT: usize = 425;

/// Text that is fit for an element or an attribute.
pub fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&spelled_out(text)).into()
}

/// A run of text. `element` is `delText` inside a deletion, and otherwise `t`.
pub fn run(text: &str, element: &str, properties: &str) -> String {
    let (open, close) = (format!(r#"<w:{element} xml:space="preserve">"#), format!("</w:{element}>"));
    let text =
        escaped(text).replace('\n', &format!("{close}<w:br/>{open}")).replace('\t', &format!("{close}<w:tab/>{open}"));
    let properties = if properties.is_empty() { String::new() } else { format!("<w:rPr>{properties}</w:rPr>") };
    format!("<w:r>{properties}{open}{text}{close}</w:r>")
}

/// The properties of a paragraph.
pub fn paragraph_style(Style { kind, level, has_bullet, is_header }: Style) -> String {
    let named = |name: &str| format!(r#"<w:pStyle w:val="{name}"/>"#);
    match kind {
        BlockKind::Heading => named(&format!("Heading{level}")),
        BlockKind::Row => named(if is_header { "TableHeading" } else { "TableText" }),
        BlockKind::Code | BlockKind::Metadata => named("Code"),
        BlockKind::Note | BlockKind::Margin => named("Aside"),
        _ if has_bullet => {
            named("ListParagraph") + &format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>"#)
        }
        BlockKind::Item => format!(r#"<w:ind w:left="{}" w:hanging="{INDENT}"/>"#, (level + 1) * INDENT),
        _ if level > 0 => format!(r#"<w:ind w:left="{}"/>"#, level * INDENT),
        _ => String::new(),
    }
}

/// Whether Word can be given a link's target. It refuses a whole file over one that is malformed, and a link to a local
/// file is nothing to hand on.
pub fn is_web_address(target: &str) -> bool {
    let rest = ["https://", "http://", "mailto:"].iter().find_map(|scheme| target.strip_prefix(scheme));
    let is_fit = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#@!$&'()*+,;=%".contains(c);
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphanumeric()) && rest.chars().all(is_fit))
}
