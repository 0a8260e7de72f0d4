//! The text of Markdown, and of the article in a saved web page.

use dom_smoothie::{Config, Readability, TextMode};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::Limits;

/// Paragraphs with an empty line between them. Code blocks, front matter, images and tags are not prose.
pub fn from_markdown(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut text, mut hidden) = (String::new(), 0);
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Start(
                Tag::CodeBlock(pulldown_cmark::CodeBlockKind::Fenced(_)) | Tag::MetadataBlock(_) | Tag::Image { .. },
            ) => hidden += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_) | TagEnd::Image) if hidden > 0 => hidden -= 1,
            Event::Text(part) | Event::Code(part) if hidden == 0 => text.push_str(&part),
            Event::Html(tags) => text.push_str(&without_tags(&tags)),
            Event::SoftBreak | Event::End(TagEnd::TableCell) => text.push(' '),
            Event::HardBreak => text.push('\n'),
            Event::Start(Tag::List(_))
            | Event::End(
                TagEnd::Paragraph
                | TagEnd::Heading(_)
                | TagEnd::Item
                | TagEnd::TableRow
                | TagEnd::TableHead
                | TagEnd::CodeBlock
                | TagEnd::HtmlBlock,
            ) => {
                text.truncate(text.trim_end().len());
                text.push_str("\n\n");
            }
            _ => {}
        }
    }
    text.trim().to_owned()
}

fn without_tags(line: &str) -> String {
    line.split('<')
        .enumerate()
        .map(|(at, part)| if at == 0 { part } else { part.split_once('>').map_or("", |(_, text)| text) })
        .collect()
}

/// How deep the elements that need an end tag are nested. The parser's time grows with the square of that.
fn depth(html: &str) -> usize {
    const UNCLOSED: [&str; 23] = [
        "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr", "p",
        "li", "dd", "dt", "td", "th", "tr", "option", "path", "param",
    ];
    let (mut open, mut deepest) = (Vec::<&str>::new(), 0);
    for tag in html.split('<').skip(1) {
        let is_end = tag.starts_with('/');
        let name =
            tag.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap_or("");
        let is_raw =
            open.last().is_some_and(|last| last.eq_ignore_ascii_case("script") || last.eq_ignore_ascii_case("style"));
        if is_end {
            let from = open.len().saturating_sub(if is_raw { 1 } else { 32 });
            if let Some(at) = open[from..].iter().rposition(|open| open.eq_ignore_ascii_case(name)) {
                open.truncate(from + at);
            }
        } else if !is_raw
            && name.starts_with(char::is_alphabetic)
            && !UNCLOSED.iter().any(|known| known.eq_ignore_ascii_case(name))
            && tag.split_once('>').is_some_and(|(inside, _)| !inside.ends_with('/'))
        {
            open.push(name);
            deepest = deepest.max(open.len());
        }
    }
    deepest
}

/// The article's title and text, less the page's menus, scripts and footers.
pub fn from_html(html: &str, limits: &Limits) -> Result<(Option<String>, String), String> {
    if depth(html) > limits.depth {
        return Err(limits.depth_fault());
    }
    let config = Config { text_mode: TextMode::Formatted, ..Config::default() };
    let article = Readability::new(html, None, Some(config)).and_then(|mut page| page.parse());
    let article =
        article.map_err(|error| format!("no article was found in this web page ({error}); save the text itself"))?;
    let (title, body) = (article.title.trim(), article.text_content.trim());
    // Readability takes the headline out of the text, though a reader of the page sees it there.
    let has_headline = html.contains("<h1") || html.contains("<H1");
    let text = if has_headline && !body.starts_with(title) { format!("{title}\n\n{body}") } else { body.to_owned() };
    Ok((Some(title.to_owned()).filter(|title| !title.is_empty()), text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_loses_its_marks_and_keeps_its_paragraphs() {
        let markdown = "---\ntitle: x\n---\n# Ferry *aground*\n\nThe [ferry](http://example.org)\nran aground.\n\n- one\n- two\n\n```\ncode\n```";
        assert_eq!(from_markdown(markdown), "Ferry aground\n\nThe ferry ran aground.\n\none\n\ntwo");
    }

    #[test]
    fn a_page_gives_its_article_and_not_its_menu() {
        let story = "The morning ferry ran aground near the harbour, and the crew led everyone ashore.";
        let page = format!(
            "<html><head><title>Ferry aground</title><script>var x = 1</script></head><body><nav><a href=/>Home</a></nav><article><p>{story}</p><p>Fish &amp; chips.</p></article></body></html>"
        );
        assert_eq!(
            from_html(&page, &Limits::default()),
            Ok((Some("Ferry aground".into()), format!("{story}\n\nFish & chips.")))
        );
    }

    #[test]
    fn a_page_that_nests_too_deep_is_refused() {
        assert!(from_html(&"<div>".repeat(300), &Limits::default()).unwrap_err().contains("--max-depth"));
    }
}
