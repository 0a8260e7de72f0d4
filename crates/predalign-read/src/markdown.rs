//! Markdown, as the web page that it stands for: CommonMark with GitHub's tables, footnotes, tick boxes and struck text.

use std::collections::{HashMap, HashSet};

use predalign::{BlockKind, Document};
use pulldown_cmark::{CodeBlockKind, CowStr, Event, Options, Parser, Tag, TagEnd};

use super::assembly::Assembly;
use super::flow::Flow;
use super::html;
use super::reading::{Limits, Reading};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);
/// The HTML that people put into Markdown. Anything else in angle brackets, as in "Dear <name>", is text.
const TAGS: &str = "a abbr address article aside audio b bdi bdo big blockquote body br caption center cite code col \
    colgroup dd del details dfn div dl dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 head header hr html i iframe \
    img input ins kbd li main mark math nav ol p picture pre q rp rt ruby s samp section small source span strike strong \
    sub summary sup svg table tbody td tfoot th thead time tr tt u ul var video wbr";
/// These are markup at the start of a block. Within a line they are only being named.
const BLOCK_TAGS: &str = "link meta script style";
/// These are often not closed.
const LONE_TAGS: &str = "br hr img li p wbr";
/// What starts a block that hides all up to its end, and that end.
const HIDING: [(&str, &str); 4] =
    [("<style", "</style"), ("<script", "</script"), ("<textarea", "</textarea"), ("<!--", "-->")];
/// Stands for a "<" that the parser must not see. Unicode keeps this code point for such use.
const QUIET_BRACKET: &str = "\u{fdd0}";

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn tag_name(tag: &str) -> String {
    let name = tag.trim_start().trim_start_matches(['<', '/']);
    name.split([' ', '\t', '\n', '/', '>']).next().unwrap_or("").to_lowercase()
}

/// The fields at the very start, between two lines of `---` or `+++`, and the rest. The library would also take prose
/// that stands between two rules anywhere else.
fn split_front_matter(markdown: &str) -> (&str, &str) {
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let is_field =
        |line: &str| line.split_once([':', '=']).is_some_and(|(name, _)| name.split_whitespace().count() == 1);
    let has_fields = markdown.starts_with(['-', '+'])
        && markdown.lines().skip(1).find(|line| !line.starts_with('#')).is_some_and(is_field);
    match has_fields.then(|| Parser::new_ext(markdown, options).into_offset_iter().next()).flatten() {
        Some((Event::Start(Tag::MetadataBlock(_)), range)) => {
            let fenced = markdown[range.clone()].trim();
            let fields = fenced.split_once('\n').and_then(|(_, rest)| rest.rsplit_once('\n'));
            (fields.map_or("", |(fields, _)| fields), &markdown[range.end..])
        }
        _ => ("", markdown),
    }
}

/// The value of a line such as `title: "Terms"`, which a page or a Word file shows as its heading.
fn title(line: &str) -> Option<&str> {
    let value = line.strip_prefix("title")?.trim_start().strip_prefix([':', '='])?.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|mark| value.strip_prefix(mark)?.strip_suffix(mark));
    Some(unquoted.unwrap_or(value)).filter(|title| title.contains(char::is_alphanumeric))
}

/// The text inside a fence that holds the whole file and says that it is prose, as assistants often answer.
fn unfenced(markdown: &str) -> Option<String> {
    let mut events = markdown.trim_start().starts_with(['`', '~']).then(|| Parser::new(markdown))?;
    let Some(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))) = events.next() else { return None };
    let mut inside = String::new();
    while let Some(Event::Text(text)) = events.next() {
        inside.push_str(&text);
    }
    (is_among(&language, "markdown md text txt plain plaintext") && events.next().is_none()).then_some(inside)
}

/// Disarms each `<style` and the like that nothing closes, since it would hide the rest of the file.
fn with_open_ends_disarmed(mut markdown: String) -> String {
    for (opening, closing) in HIDING {
        let lower = markdown.to_ascii_lowercase();
        let closed_up_to = lower.rfind(closing).unwrap_or(0);
        let (mut disarmed, mut copied) = (String::new(), 0);
        for (at, _) in lower.match_indices(opening).filter(|&(at, _)| at >= closed_up_to) {
            disarmed.extend([&markdown[copied..at], QUIET_BRACKET]);
            copied = at + 1;
        }
        markdown = disarmed + &markdown[copied..];
    }
    markdown
}

fn events<'a>(markdown: &'a str, limits: &Limits) -> Result<Vec<Event<'a>>, String> {
    let mut events = Vec::new();
    for (event, range) in Parser::new_ext(markdown, OPTIONS).into_offset_iter() {
        if events.len() / 2 > limits.elements() {
            return Err(limits.elements_fault());
        }
        events.push(match event {
            // One tilde on each side may be two approximate numbers, or a subscript.
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
                if !markdown[range.clone()].starts_with("~~") =>
            {
                Event::Text("~".into())
            }
            other => other,
        });
    }
    Ok(events)
}

/// Makes text of each tag within a line that is no HTML, or that is only named, as in "wrap it in <div>".
fn show_named_tags(events: &mut [Event<'_>]) {
    let mut closed_later = HashSet::new();
    for event in events.iter_mut().rev() {
        match event {
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell) => {
                closed_later.clear();
            }
            Event::InlineHtml(tag) if !tag.starts_with("<!--") => {
                let name = tag_name(tag);
                let is_closing = tag.starts_with("</");
                let is_used = is_closing || tag.contains('=') || tag.ends_with("/>") || closed_later.contains(&name);
                if !is_among(&name, TAGS) || !is_used && !is_among(&name, LONE_TAGS) {
                    *event = Event::Text(tag.clone());
                } else if is_closing {
                    closed_later.insert(name);
                }
            }
            _ => {}
        }
    }
}

/// Makes a paragraph of each block that only looks like HTML, such as "<Your name>" on a line of its own.
fn show_false_blocks(events: &mut [Event<'_>]) {
    let mut is_false = false;
    for at in 0..events.len() {
        match (&events[at], events.get(at + 1)) {
            (Event::Start(Tag::HtmlBlock), Some(Event::Html(line))) => {
                let name = tag_name(line);
                let is_component = name.contains('-') || line.contains('=');
                is_false = name.starts_with(char::is_alphabetic)
                    && !(is_component || is_among(&name, TAGS) || is_among(&name, BLOCK_TAGS));
                if is_false {
                    events[at] = Event::Start(Tag::Paragraph);
                }
            }
            (Event::Html(line), _) if is_false => events[at] = Event::Text(line.clone()),
            (Event::End(TagEnd::HtmlBlock), _) if is_false => events[at] = Event::End(TagEnd::Paragraph),
            _ => {}
        }
    }
}

/// Numbers the footnotes in the order in which they are first named, and puts them in that order at the end.
fn with_notes_last(events: Vec<Event<'_>>) -> Vec<Event<'_>> {
    let mut numbers = HashMap::new();
    let mut number = |name: &str| {
        let next = numbers.len() + 1;
        *numbers.entry(name.to_lowercase()).or_insert(next)
    };
    let markup = |html: String| Event::InlineHtml(CowStr::from(html));
    let (mut main, mut notes, mut is_in_note) = (Vec::new(), Vec::<(CowStr<'_>, Vec<Event<'_>>)>::new(), false);
    for event in events {
        let open = notes.last_mut().filter(|_| is_in_note).map_or(&mut main, |(_, note)| note);
        match event {
            Event::FootnoteReference(name) => {
                open.push(markup(format!("<sup role=doc-noteref>{}</sup>", number(&name))))
            }
            Event::Start(Tag::FootnoteDefinition(name)) => {
                notes.push((name, Vec::new()));
                is_in_note = true;
            }
            Event::End(TagEnd::FootnoteDefinition) => is_in_note = false,
            other => open.push(other),
        }
    }
    let mut numbered = Vec::from_iter(notes.into_iter().map(|(name, note)| (number(&name), note)));
    numbered.sort_by_key(|(number, _)| *number);
    for (number, note) in numbered {
        main.push(markup(format!("<ol role=doc-endnotes><li value={number}>")));
        main.extend(note);
        main.push(markup("</li></ol>".into()));
    }
    main
}

fn as_html(markdown: &str, limits: &Limits) -> Result<String, String> {
    let markdown = with_open_ends_disarmed(markdown.into());
    let mut events = events(&markdown, limits)?;
    show_named_tags(&mut events);
    show_false_blocks(&mut events);
    let mut html = String::from("<!doctype html><body>");
    pulldown_cmark::html::push_html(&mut html, with_notes_last(events).into_iter());
    Ok(html.replace(QUIET_BRACKET, "&lt;"))
}

pub(super) fn document(markdown: &str, reading: &Reading) -> Result<Document, String> {
    // The library does not end a fenced block or front matter at a lone carriage return.
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    let markdown = unfenced(&markdown).unwrap_or(markdown);
    let (fields, body) = split_front_matter(&markdown);
    let (mut flow, mut assembly) = (Flow::default(), Assembly::new(reading));
    flow.start(BlockKind::Metadata, 0);
    flow.push(&Vec::from_iter(fields.lines().filter(|line| title(line).is_none())).join("\n"), &None);
    for title in fields.lines().filter_map(title) {
        flow.start(BlockKind::Heading, 0);
        flow.push(title, &None);
    }
    flow.append(html::fragment(&as_html(body, &reading.limits)?, html::Comments::Noted, &mut assembly)?);
    assembly.finish(flow)
}
