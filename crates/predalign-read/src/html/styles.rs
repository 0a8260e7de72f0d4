//! The few styles that change what a page says: those that hide, strike out, raise or number text.
//!
//! They are read from `style` attributes, and from the rules of the page's own sheets that name only a tag or a class.

use std::collections::HashMap;

use dom_query::{Document, NodeId, NodeRef};

use super::counters;
use super::markers::{Marker, marker};

/// None is what no rule speaks of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Style {
    pub is_hidden: Option<bool>,
    pub is_struck: Option<bool>,
    pub is_raised: Option<bool>,
    pub keeps_lines: Option<bool>,
    pub marker: Option<Marker>,
}

impl Style {
    fn declared(declarations: &str) -> Self {
        let mut style = Self::default();
        for (property, value) in declarations.to_lowercase().split(';').filter_map(|text| text.split_once(':')) {
            match property.trim() {
                "display" => style.is_hidden = Some(value.contains("none")),
                "visibility" if value.contains("hidden") => style.is_hidden = Some(true),
                "text-decoration" | "text-decoration-line" => style.is_struck = Some(value.contains("line-through")),
                "vertical-align" => style.is_raised = Some(value.contains("super")),
                "white-space" => style.keeps_lines = Some(value.trim().starts_with("pre")),
                "list-style" | "list-style-type" => style.marker = value.split([' ', '!']).find_map(marker),
                _ => {}
            }
        }
        style
    }

    /// What the tag and its attributes say.
    fn built_in(element: &NodeRef<'_>, name: &str) -> Self {
        Self {
            is_hidden: (element.has_attr("hidden") || name == "noscript").then_some(true),
            is_struck: matches!(name, "del" | "s" | "strike").then_some(true),
            is_raised: (name == "sup").then_some(true),
            keeps_lines: (name == "textarea").then_some(true),
            marker: element.attr("type").filter(|_| matches!(name, "ol" | "li")).and_then(|kind| marker(&kind)),
        }
    }

    fn over(self, weaker: Self) -> Self {
        Self {
            is_hidden: self.is_hidden.or(weaker.is_hidden),
            is_struck: self.is_struck.or(weaker.is_struck),
            is_raised: self.is_raised.or(weaker.is_raised),
            keeps_lines: self.keeps_lines.or(weaker.keeps_lines),
            marker: self.marker.or(weaker.marker),
        }
    }
}

#[derive(Default)]
pub(super) struct Styles {
    /// For each selector such as `ol`, `.old` or `span.old`.
    rules: HashMap<String, Style>,
    /// The number that counters put before an element.
    pub labels: HashMap<NodeId, String>,
}

impl Styles {
    pub fn of(page: &Document) -> Self {
        let (mut styles, mut counting) = (Self::default(), Vec::new());
        for sheet in page.select("style:not([media='print'], noscript style)").nodes() {
            styles.add(&sheet.text(), &mut counting);
        }
        Self { labels: counters::labels(page, &counting), ..styles }
    }

    /// Rules inside another, such as `@media print`, hold only at times, and are passed over. Those that use counters
    /// go to `counting`.
    fn add(&mut self, sheet: &str, counting: &mut Vec<(String, String)>) {
        let uncommented: String =
            sheet.split("/*").map(|part| part.split_once("*/").map_or(part, |parts| parts.1)).collect();
        let (mut depth, mut selectors) = (0_usize, "");
        for part in uncommented.split_inclusive(['{', '}']) {
            if let Some(before) = part.strip_suffix('{') {
                depth += 1;
                selectors = if depth == 1 { before.rsplit(';').next().unwrap_or("") } else { "" };
                continue;
            }
            depth = depth.saturating_sub(1);
            let declarations = part.trim_end_matches('}');
            if declarations.contains("counter") && !selectors.is_empty() {
                counting.extend(selectors.split(',').map(|selector| (selector.trim().into(), declarations.into())));
            }
            let style = Style::declared(declarations);
            for selector in std::mem::take(&mut selectors).split(',').filter(|_| style != Style::default()) {
                let known = self.rules.entry(selector.trim().into()).or_default();
                *known = style.over(*known);
            }
        }
    }

    pub fn of_element(&self, element: &NodeRef<'_>, name: &str) -> Style {
        let mut style = Style::built_in(element, name);
        if !self.rules.is_empty() {
            let rule = |selector: &str| self.rules.get(selector).copied().unwrap_or_default();
            // A sheet that resets every tag, and then styles some in ways that are not read here, must not undo them.
            let of_tag = rule(name);
            style = style.over(Style { marker: of_tag.marker.filter(|&it| it != Marker::Bullet), ..Style::default() });
            for class in element.class().unwrap_or_default().split_whitespace() {
                style = rule(&format!("{name}.{class}")).over(rule(&format!(".{class}"))).over(style);
            }
        }
        element.attr("style").map_or(style, |own| Style::declared(&own).over(style))
    }
}
