//! The article in a saved web page, as a port of Mozilla's Readability finds it.

mod clutter;
mod tree;

use dom_query::NodeRef;
use dom_smoothie::{Config, Readability, TextMode};
use predalign::Document;

use super::fields::outlet_of;
use super::reading::Limits;

/// A shorter line under a headline is a byline, a date or a section's name.
const LEAST_LEAD_WORDS: usize = 8;
/// The blocks in an article's header or next to its headline, and those that are called a lead.
const LEADS: &str =
    "header:has(h1) :is(p, h2), h1 + :is(p, h2), article [class*='standfirst' i], article .lead, article .dek";
const NOT_LEADS: &str = "figure, nav, aside, [class*='byline' i], [class*='caption' i], [class*='author' i], [hidden]";

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The paragraphs that open an article from outside its body. Readability takes them for part of the page's furniture.
fn leads(page: &dom_query::Document) -> Vec<String> {
    let excluded = dom_query::Matcher::new(NOT_LEADS).expect("the selector is valid");
    let is_lead = |node: &&NodeRef<'_>| {
        !node.is_match(&excluded) && !node.ancestors_it(Some(3)).any(|above| above.is_match(&excluded))
    };
    let found = page.select(LEADS);
    let texts = found.nodes().iter().filter(is_lead).map(|node| one_line(&node.text()));
    texts.filter(|text| text.split(' ').count() >= LEAST_LEAD_WORDS).take(3).collect()
}

/// Makes a paragraph of each item of a list and each row of a table. As mere lines, those that have no full stop would
/// run together into one sentence.
fn set_items_apart(page: &dom_query::Document) {
    page.select("dt, dd").rename("div");
    for item in page.select("li, tr > :last-child").nodes() {
        item.append_child(&page.tree.new_element("br"));
    }
}

/// The article's title and text, less the page's menus, scripts and footers.
pub fn from_html(html: &str, limits: &Limits) -> Result<(Option<String>, String), String> {
    article(html, limits).map(|article| (article.title, article.text))
}

/// The article's text, less the page's menus, scripts and footers, with its title, date and outlet.
pub(super) fn article(html: &str, limits: &Limits) -> Result<Document, String> {
    let page = tree::parse(html, limits)?;
    clutter::remove_footnote_marks(&page);
    clutter::remove_teasers(&page);
    set_items_apart(&page);
    let (leads, has_headline) = (leads(&page), page.select_single("h1").exists());
    let address = page
        .select_single("link[rel='canonical']")
        .attr("href")
        .or_else(|| page.select_single("meta[property='og:url']").attr("content"));
    let config = Config { text_mode: TextMode::Formatted, ..Config::default() };
    let article = Readability::with_document(page, None, Some(config)).and_then(|mut page| page.parse());
    let article =
        article.map_err(|error| format!("no article was found in this web page ({error}); save the text itself"))?;
    let (title, mut body) = (article.title.trim(), article.text_content.trim());
    let mut paragraphs = Vec::new();
    // Readability takes the headline out of the text, though a reader of the page sees it there.
    if let Some(rest) = body.strip_prefix(title).filter(|rest| rest.starts_with('\n') && !title.is_empty()) {
        paragraphs.push(title);
        body = rest.trim_start();
    } else if has_headline && !body.starts_with(title) {
        paragraphs.push(title);
    }
    let mut seen = one_line(body) + title;
    for lead in &leads {
        if !seen.contains(lead) {
            seen.push_str(lead);
            paragraphs.push(lead);
        }
    }
    paragraphs.push(body);
    let mut document = Document::from(paragraphs.join("\n\n"));
    document.title = Some(title.to_owned()).filter(|title| !title.is_empty());
    // A document's date starts with YYYY-MM-DD, as the pages that follow Open Graph or schema.org write it.
    document.date = article.published_time.filter(|date| date.get(4..5) == Some("-"));
    document.source = article.site_name.filter(|name| !name.is_empty()).or_else(|| outlet_of(&address?));
    Ok(document)
}

/// All the text that a piece of HTML shows.
pub(super) fn visible_text(html: &str, limits: &Limits) -> Result<String, String> {
    let page = tree::parse(html, limits)?;
    page.select("script, style, template, del, s, strike").remove();
    clutter::remove_footnote_marks(&page);
    set_items_apart(&page);
    Ok(page.formatted_text().trim().into())
}
