//! Web pages, and the HTML inside other files.

mod counters;
mod elements;
mod lists;
mod margins;
mod markers;
mod mathml;
mod styles;
mod survey;
mod tree;
mod walk;

use std::collections::HashSet;

use dom_query::{NodeId, NodeRef};
use dom_smoothie::Readability;
use predalign::Document;

use self::styles::Styles;
pub(super) use self::walk::Comments;
use self::walk::{Context, Walk};
use super::assembly::Assembly;
use super::fields::outlet_of;
use super::flow::Flow;
use super::reading::Reading;

/// A page's blocks. `margins` picks the nodes of its body that are set aside.
fn blocks(
    page: &dom_query::Document,
    margins: fn(&NodeRef<'_>, &Styles) -> HashSet<NodeId>,
    comments: Comments,
    assembly: &mut Assembly<'_>,
) -> Result<Flow, String> {
    // A page of frames has no body.
    let (body, styles) = (page.body().unwrap_or(page.root()), &Styles::of(page));
    let mut flow = Flow::default();
    Walk { assembly, styles, margins: &margins(&body, styles), comments }.children(
        &body,
        &Context::default(),
        &mut flow,
    )?;
    Ok(flow)
}

/// All that a piece of HTML shows.
pub(super) fn fragment(html: &str, comments: Comments, assembly: &mut Assembly<'_>) -> Result<Flow, String> {
    blocks(&tree::parse(html, assembly)?, margins::hidden, comments, assembly)
}

/// A page's main content and then its margins, with its title, date and outlet.
pub(super) fn page(html: &str, reading: &Reading) -> Result<Document, String> {
    let mut assembly = Assembly::new(reading);
    let page = tree::parse(html, &mut assembly)?;
    let main = blocks(&page, margins::margins, Comments::Ignored, &mut assembly)?;
    if main.block_count() == 0 && page.select_single("script").exists() {
        return Err(
            "is a web page whose text only its scripts make; open it, and save it as a single file or a PDF".into()
        );
    }
    let address = page
        .select_single("link[rel='canonical']")
        .attr("href")
        .or_else(|| page.select_single("meta[property='og:url']").attr("content"));
    let page = Readability::with_document(page, None, None).map_err(|error| error.to_string())?;
    let about = page.get_article_metadata(page.parse_json_ld());
    drop(page);
    let mut document = assembly.finish(main)?;
    document.title = Some(about.title.trim().to_owned()).filter(|title| !title.is_empty());
    // A document's date starts with YYYY-MM-DD, as the pages that follow Open Graph or schema.org write it.
    document.date = about.published_time.filter(|date| date.get(4..5) == Some("-"));
    document.source = about.site_name.filter(|name| !name.is_empty()).or_else(|| outlet_of(&address?));
    Ok(document)
}
