//! The prose of Markdown.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::html;
use super::prose::end_paragraph;
use super::reading::Limits;

/// The HTML that people put inside a line of Markdown. Anything else in angle brackets, as in "Dear <name>", is text.
const TAGS: &str = "a abbr b big center cite code details div em font i img ins kbd li mark ol p q samp small span strong \
                    sub summary sup tt u ul var wbr";

/// The text less its front matter: fields at the very start, between two lines of `---` or `+++`. The library would
/// also hide prose that stands between two rules anywhere else.
fn without_front_matter(markdown: &str) -> &str {
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let is_field =
        |line: &str| line.split_once([':', '=']).is_some_and(|(name, _)| name.split_whitespace().count() == 1);
    let has_fields = markdown.lines().skip(1).find(|line| !line.starts_with('#')).is_some_and(is_field);
    match Parser::new_ext(markdown, options).into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), range)) if has_fields => &markdown[range.end..],
        _ => markdown,
    }
}

#[derive(Default)]
struct Prose {
    text: String,
    /// The lines of the open block of HTML.
    html: String,
    /// Whether each open element hides its text, and how many do.
    open: Vec<bool>,
    hiding: usize,
    /// Whether an HTML tag such as `<del>` hides the text, which it does at most to the end of its paragraph.
    is_struck: bool,
}

impl Prose {
    fn push(&mut self, part: &str) {
        if self.hiding == 0 && !self.is_struck {
            // What was hidden between two spaces leaves only one.
            self.text.push_str(if self.text.ends_with([' ', '\n']) { part.trim_start_matches(' ') } else { part });
        }
    }

    fn end_block(&mut self) {
        end_paragraph(&mut self.text);
        self.is_struck = false;
    }

    fn inline_html(&mut self, tag: &str) {
        let name = tag.trim_start_matches(['<', '/']).split([' ', '\n', '/', '>']).next().unwrap_or("").to_lowercase();
        match name.as_str() {
            "br" => self.push("\n"),
            "del" | "s" | "strike" | "style" | "script" => self.is_struck = !tag.starts_with("</"),
            name if name.starts_with(['!', '?']) || TAGS.split(' ').any(|known| known == name) => {}
            _ => self.push(tag),
        }
    }

    /// `written` is the element as the file has it.
    fn start(&mut self, tag: &Tag<'_>, written: &str) {
        let hides = match tag {
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
                !matches!(&**language, "text" | "txt" | "plain" | "plaintext")
            }
            Tag::Image { .. } => true,
            // One tilde on each side may be two approximate numbers, or a subscript.
            Tag::Strikethrough => written.starts_with("~~"),
            _ => false,
        };
        if matches!(
            tag,
            Tag::Paragraph | Tag::Heading { .. } | Tag::List(_) | Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Table(_)
        ) {
            self.end_block();
        }
        self.open.push(hides);
        self.hiding += usize::from(hides);
    }

    fn end(&mut self, tag: TagEnd, limits: &Limits) -> Result<(), String> {
        self.hiding -= usize::from(self.open.pop() == Some(true));
        match tag {
            TagEnd::TableCell => self.push(" "),
            TagEnd::HtmlBlock => {
                let text = html::visible_text(&std::mem::take(&mut self.html), limits)?;
                self.push(&text);
                self.end_block();
            }
            TagEnd::Paragraph
            | TagEnd::Heading(_)
            | TagEnd::Item
            | TagEnd::TableRow
            | TagEnd::TableHead
            | TagEnd::CodeBlock => self.end_block(),
            _ => {}
        }
        Ok(())
    }
}

/// Paragraphs with an empty line between them. Fenced code, front matter, images, comments and struck text are not prose.
pub(super) fn text(markdown: &str, limits: &Limits) -> Result<String, String> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    // The library does not end a fenced block or front matter at a lone carriage return.
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    let (markdown, mut prose) = (without_front_matter(&markdown), Prose::default());
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        match event {
            Event::Start(tag) => prose.start(&tag, &markdown[range]),
            Event::End(tag) => prose.end(tag, limits)?,
            Event::Text(part) | Event::Code(part) => prose.push(&part),
            Event::Html(line) => prose.html.push_str(&line),
            Event::InlineHtml(tag) => prose.inline_html(&tag),
            Event::SoftBreak => prose.push(" "),
            Event::HardBreak => prose.push("\n"),
            Event::Rule => prose.end_block(),
            _ => {}
        }
    }
    Ok(prose.text.trim().into())
}

/// The prose of Markdown, within the default limits. Markdown whose HTML nests deeper comes back as it is written.
pub fn from_markdown(markdown: &str) -> String {
    text(markdown, &Limits::default()).unwrap_or_else(|_| markdown.into())
}
