//! Tells a page's main content from what stands around it: menus, banners, dialogs, teasers and hidden parts.
//!
//! All is content until something shows that it is not. A method that looks for an article's prose loses the clauses of a
//! policy that do not look like one.

use std::collections::{HashMap, HashSet};

use dom_query::{NodeId, NodeRef};

use super::elements::{Element, has_role, holds_notes, is_among};
use super::styles::Styles;
use super::survey::{Makeup, Survey};

const ROLES: &str = "navigation banner contentinfo search menu menubar toolbar";
const DIALOG_ROLES: &str = "dialog alertdialog";
/// Words of a class or an id that name a part of a page's frame.
const FRAME_NAMES: &str = "sidebar breadcrumb breadcrumbs navbar masthead pagination disqus onetrust cookiebanner";
/// These name such a part too, but also what a policy may be about. So a part with one is content if it reads like it.
const DOUBTFUL_NAMES: &str = "nav menu navigation header footer banner related recommended share sharing social promo \
    ad ads advert advertisement sponsored newsletter subscribe signup cookie cookies consent gdpr popup modal widget \
    tags skip comments";
/// Words of a class that name what a click unfolds.
const FOLDING_NAMES: &str = "accordion collapse collapsible collapsed expand expandable toggle tab tabs tabpanel pane \
                             panel faq answer disclosure spoiler more";
/// How the line above a teaser, or the words before its link, start.
const TEASER_LABELS: &str = "you may also,you might also,you may like,you might like,related,read more,read next,\
    read also,also read,more on this,more from,more stories,recommended,most read,most popular";
const LONGEST_LABEL: usize = 40;

/// Whether a word of an attribute, such as "share" in "post-share_top", is one of some names.
fn is_named(node: &NodeRef<'_>, attribute: &str, names: &str) -> bool {
    let value = node.attr(attribute).unwrap_or_default();
    // A class such as "has-sidebar" or "tag-cookies" only says something about the content.
    let describes =
        |name: &&str| name.split(['-', '_']).next().is_some_and(|first| is_among(first, "has with no tag category"));
    let mut words = value.split_whitespace().filter(|name| !describes(name)).flat_map(|name| name.split(['-', '_']));
    words.any(|word| is_among(word, names))
}

fn is_teaser_label(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_sentence = text.ends_with('.') && !text.ends_with("..");
    !is_sentence && text.len() <= LONGEST_LABEL && TEASER_LABELS.split(',').any(|label| text.starts_with(label))
}

/// Where a node stands.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Inside an element that the page calls its main content, an article or a section.
    is_in_content: bool,
    is_in_fold: bool,
    is_in_text: bool,
}

struct Finder<'a> {
    survey: &'a Survey,
    styles: &'a Styles,
    /// The ids that a button or a tab on the page opens.
    unfolded: HashSet<String>,
    whole: Makeup,
    margins: HashSet<NodeId>,
    /// For each node, the letters of prose in it that are in no margin.
    kept: HashMap<NodeId, usize>,
}

impl Finder<'_> {
    /// Whether it holds so much of the page that it must be content, whatever it is called.
    fn is_bulk(&self, makeup: Makeup) -> bool {
        makeup.has_main || makeup.prose() * 2 > self.whole.prose() && !self.whole.has_main
    }

    fn is_folded(&self, node: &NodeRef<'_>, place: Place) -> bool {
        let opens_it = |before: NodeRef<'_>| before.has_name("button") || self.survey.of(&before).has_toggle;
        place.is_in_fold
            || has_role(node, "region tabpanel")
            || node.attr("hidden").is_some_and(|value| &*value == "until-found")
            || node.id_attr().is_some_and(|id| self.unfolded.contains(&*id))
            || is_named(node, "class", FOLDING_NAMES)
            || node.prev_element_sibling().is_some_and(opens_it)
    }

    fn is_furniture(&self, node: &NodeRef<'_>, name: &str, place: Place) -> bool {
        let makeup = self.survey.of(node);
        let is_marked = match name {
            _ if makeup.has_main => return false,
            _ if name == "dialog" || has_role(node, DIALOG_ROLES) => return makeup.prose() < self.whole.prose(),
            "nav" | "search" => true,
            "header" => !place.is_in_content && !makeup.has_title && (!makeup.has_heading || makeup.has_linked_heading),
            "footer" => !place.is_in_content || makeup.is_mostly_links(),
            "aside" => !place.is_in_content || makeup.is_mostly_links() || makeup.has_control,
            "button" => !place.is_in_text && !makeup.has_toggle && !place.is_in_fold,
            "article" => makeup.has_linked_heading && makeup.prose() * 4 < self.whole.prose() && is_teaser_card(node),
            _ => has_role(node, ROLES) && !makeup.has_title || has_role(node, "complementary") && !place.is_in_content,
        };
        let is_hidden = self.styles.of_element(node, name).is_hidden == Some(true) && !self.is_folded(node, place);
        (is_marked || is_hidden || self.is_named_furniture(node, name, place)) && !self.is_bulk(makeup)
    }

    fn is_named_furniture(&self, node: &NodeRef<'_>, name: &str, place: Place) -> bool {
        let makeup = self.survey.of(node);
        if place.is_in_text || makeup.has_title || !is_among(name, "div section aside ul ol form td a span") {
            return false;
        }
        let is_doubtful =
            is_named(node, "class", DOUBTFUL_NAMES) || name == "div" && is_named(node, "id", DOUBTFUL_NAMES);
        let is_bare = makeup.is_bare() && !makeup.has_toggle && !place.is_in_fold;
        let is_frame_edge = !place.is_in_content && ["class", "id"].iter().any(|it| is_named(node, it, "footer"));
        let is_talk = node.children_it(false).any(|child| is_named(&child, "class", "comment commentlist"));
        // A policy's own part on cookies may have a button too.
        let is_prompt = makeup.has_control && (makeup.sentences <= 2 || !place.is_in_content && !makeup.has_heading);
        let is_no_prose = makeup.is_mostly_links() || is_prompt || is_bare && !is_named(node, "class", "header");
        is_named(node, "class", FRAME_NAMES)
            || name != "section" && is_named(node, "id", FRAME_NAMES)
            || is_doubtful && (is_no_prose || is_frame_edge || is_talk)
    }

    /// Sets aside the furniture below a node, and gives the letters of prose that are left.
    fn clear(&mut self, parent: &NodeRef<'_>, mut place: Place) -> usize {
        let name = parent.node_name().unwrap_or_default();
        place.is_in_content |= is_among(&name, "main article section") || has_role(parent, "main");
        place.is_in_fold |= &*name == "details" || &*name != "body" && is_named(parent, "class", FOLDING_NAMES);
        place.is_in_text |= is_among(&name, "p h1 h2 h3 h4 h5 h6 dt summary pre");
        let mut kept = self.survey.of(parent).prose();
        for child in parent.element_children() {
            let name = child.node_name().unwrap_or_default();
            let mut left = 0;
            if self.is_furniture(&child, &name, place) {
                self.margins.insert(child.id);
            } else if Element::of(&child, &name) != Element::Unseen {
                left = self.clear(&child, place);
            }
            kept = kept.saturating_sub(self.survey.of(&child).prose().saturating_sub(left));
        }
        self.clear_teasers(parent);
        self.kept.insert(parent.id, kept);
        kept
    }

    /// Sets aside links to other pages that stand under a label such as "Read more", or after one on their line.
    fn clear_teasers(&mut self, parent: &NodeRef<'_>) {
        let mut label = None;
        for child in parent.element_children() {
            let (makeup, name) = (self.survey.of(&child), child.node_name().unwrap_or_default());
            if makeup.letters == 0 || Element::of(&child, &name) == Element::Inline {
                continue;
            }
            let is_links = makeup.linked > 0 && makeup.prose() == 0;
            let has_label = makeup.prose() <= LONGEST_LABEL && is_teaser_label(&unlinked_text(&child));
            if let Some(label) = label.filter(|_| is_links) {
                self.margins.extend([label, child.id]);
            } else if has_label && makeup.linked > 0 && makeup.sentences == 0 && !child.text().trim_end().ends_with('.')
            {
                self.margins.insert(child.id);
            } else {
                label = (has_label && makeup.linked == 0).then_some(child.id);
            }
        }
    }

    /// The child that holds the main content, if only one does.
    fn core<'a>(&self, parent: &NodeRef<'a>) -> Option<NodeRef<'a>> {
        let kept = |node: &NodeRef<'_>| self.kept.get(&node.id).copied().unwrap_or(0);
        let children = parent.element_children();
        if self.whole.has_main {
            let is_main = parent.has_name("main") || has_role(parent, "main");
            let holders = Vec::from_iter(children.into_iter().filter(|child| self.survey.of(child).has_main));
            return if let ([only], false) = (&holders[..], is_main) { Some(*only) } else { None };
        }
        let is_wrapper =
            |child: &NodeRef<'_>| is_among(&child.node_name().unwrap_or_default(), "div article center form");
        let is_document = parent.has_name("article")
            || children.iter().any(|child| is_among(&child.node_name().unwrap_or_default(), "p h1 h2 h3"));
        children.into_iter().find(|child| !is_document && is_wrapper(child) && kept(child) * 5 >= kept(parent) * 4)
    }

    /// Whether a node beside the main content is no part of it.
    fn is_outside(&self, node: &NodeRef<'_>, core: Makeup, is_before: bool) -> bool {
        let makeup = self.survey.of(node);
        let is_notice = || makeup.sentences <= 2 && node.text().contains('©');
        if is_before && makeup.has_title && !core.has_title || holds_notes(node) {
            false
        } else if self.whole.has_main {
            true
        } else {
            makeup.is_mostly_links() || is_notice() || makeup.is_bare()
        }
    }

    /// Goes down to the main content, and sets aside what stands beside the way.
    fn narrow(&mut self, body: &NodeRef<'_>) {
        let mut parent = *body;
        while let Some(core) = self.core(&parent) {
            let mut is_before = true;
            for child in parent.children_it(false) {
                is_before &= child.id != core.id;
                if child.id != core.id && self.is_outside(&child, self.survey.of(&core), is_before) {
                    self.margins.insert(child.id);
                }
            }
            parent = core;
        }
    }
}

/// Whether an article is as short as one that only leads to another page.
fn is_teaser_card(article: &NodeRef<'_>) -> bool {
    article.descendants_it().filter(|node| node.has_name("p")).nth(2).is_none()
}

fn unlinked_text(node: &NodeRef<'_>) -> String {
    match node.node_name() {
        Some(name) if &*name == "a" || Element::of(node, &name) == Element::Unseen => String::new(),
        Some(_) => node.children_it(false).map(|child| unlinked_text(&child)).collect(),
        None => node.text().into(),
    }
}

/// The ids that the page's buttons and tabs open.
fn unfolded(body: &NodeRef<'_>) -> HashSet<String> {
    let mut ids = HashSet::new();
    for node in body.descendants_it().filter(NodeRef::is_element) {
        for value in ["aria-controls", "data-target", "data-bs-target"].iter().filter_map(|name| node.attr(name)) {
            ids.extend(value.split_whitespace().map(|id| id.trim_start_matches('#').to_owned()));
        }
    }
    ids
}

/// The nodes of a page's body that are not its main content.
pub(super) fn margins(body: &NodeRef<'_>, styles: &Styles) -> HashSet<NodeId> {
    let survey = &Survey::new(body);
    let (margins, kept) = Default::default();
    let mut finder = Finder { survey, styles, unfolded: unfolded(body), whole: survey.of(body), margins, kept };
    finder.clear(body, Place::default());
    finder.narrow(body);
    finder.margins
}

/// The nodes of a piece of HTML that a style hides.
pub(super) fn hidden(body: &NodeRef<'_>, styles: &Styles) -> HashSet<NodeId> {
    let is_hidden = |node: &NodeRef<'_>| {
        node.node_name().is_some_and(|name| styles.of_element(node, &name).is_hidden == Some(true))
    };
    body.descendants_it().filter(is_hidden).map(|node| node.id).collect()
}
