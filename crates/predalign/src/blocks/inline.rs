//! The emphasis, code spans and links of Markdown inside a block of a string.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Parser, Tag};

/// In bytes of the block's text.
#[derive(Default)]
pub(super) struct Inline {
    pub marks: Vec<Range<usize>>,
    /// Each link's words and its target.
    pub links: Vec<(Range<usize>, String)>,
}

/// Whether marks stand at a word's edges. Those of "2*3*4" are no emphasis.
fn is_set_off(text: &str, range: &Range<usize>) -> bool {
    !text[..range.start].ends_with(char::is_alphanumeric) && !text[range.end..].starts_with(char::is_numeric)
}

pub(super) fn inline(text: &str) -> Inline {
    let mut found = Inline::default();
    if !text.contains(['*', '_', '`', '[', '<']) {
        return found;
    }
    for (event, range) in Parser::new(text).into_offset_iter() {
        let written = &text[range.clone()];
        let [opening, closing] = match event {
            Event::Start(Tag::Emphasis) if is_set_off(text, &range) => [1, 1],
            Event::Start(Tag::Strong) if is_set_off(text, &range) => [2, 2],
            Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => [1, 1],
            Event::Code(_) => [written.len() - written.trim_start_matches('`').len(); 2],
            Event::Start(
                Tag::Link { link_type: LinkType::Inline, dest_url, .. }
                | Tag::Image { link_type: LinkType::Inline, dest_url, .. },
            ) => {
                let (Some(open), Some(close)) = (written.find('['), written.rfind("](")) else { continue };
                found.links.push((range.start + open + 1..range.start + close, dest_url.into_string()));
                [open + 1, written.len() - close]
            }
            _ => continue,
        };
        found.marks.extend([range.start..range.start + opening, range.end - closing..range.end]);
    }
    found
}
