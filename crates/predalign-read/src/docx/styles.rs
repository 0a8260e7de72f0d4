//! What styles and direct formatting make of a paragraph and of a run (ECMA-376, part 1, section 17.7).

use std::collections::HashMap;

use super::symbols::Font;
use super::xml::{Node, is_on};

/// In half-points, the least rise that makes a superscript. LibreOffice may write one so; a smaller rise only adjusts a line.
const LEAST_RISE: i32 = 6;
/// Styles may be based on each other in a circle.
const LONGEST_CHAIN: usize = 20;

/// How a run of text looks. None is what nothing speaks of.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub is_hidden: Option<bool>,
    pub is_struck: Option<bool>,
    pub is_in_capitals: Option<bool>,
    pub is_bold: Option<bool>,
    pub is_raised: Option<bool>,
    pub font: Option<Font>,
}

impl Look {
    /// That of a run or of a style.
    fn of(owner: &Node) -> Self {
        let Some(properties) = owner.child("rPr") else { return Self::default() };
        let is_lifted = properties.number("position").map(|rise: i32| rise >= LEAST_RISE);
        Self {
            is_hidden: properties.switch("vanish"),
            is_struck: properties.switch("strike").max(properties.switch("dstrike")),
            is_in_capitals: properties.switch("caps"),
            is_bold: properties.switch("b"),
            is_raised: properties.value("vertAlign").map(|place| place == "superscript").max(is_lifted),
            font: properties.child("rFonts").and_then(|fonts| fonts.attribute("ascii")).map(Font::named),
        }
    }

    /// `switch` says what comes of a property that can only be on or off.
    fn merged(self, weaker: Self, switch: fn(Option<bool>, Option<bool>) -> Option<bool>) -> Self {
        Self {
            is_hidden: switch(self.is_hidden, weaker.is_hidden),
            is_struck: switch(self.is_struck, weaker.is_struck),
            is_in_capitals: switch(self.is_in_capitals, weaker.is_in_capitals),
            is_bold: switch(self.is_bold, weaker.is_bold),
            is_raised: self.is_raised.or(weaker.is_raised),
            font: self.font.or(weaker.font),
        }
    }
}

/// What a paragraph is for, by the name of its style.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Code,
    /// An entry of a table of contents.
    Entry,
    /// It goes on with the item before it.
    Continuation,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub look: Look,
    /// From 0. Level 9 is that of body text.
    pub outline_level: Option<usize>,
    /// The id of its list, and its level there.
    pub list: Option<u32>,
    pub list_level: Option<usize>,
    pub purpose: Option<Purpose>,
}

impl Style {
    /// The properties of a paragraph or of a style, less those of its runs.
    fn of(owner: &Node) -> Self {
        let Some(properties) = owner.child("pPr") else { return Self::default() };
        let numbering = properties.child("numPr");
        Self {
            outline_level: properties.number("outlineLvl"),
            list: numbering.and_then(|numbering| numbering.number("numId")),
            list_level: numbering.and_then(|numbering| numbering.number("ilvl")),
            ..Self::default()
        }
    }

    /// The names of Word's own styles are in English, whatever its language.
    fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        let family = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let outline_level = match family {
            "title" => Some(0),
            "heading" => name[family.len()..].trim().parse::<usize>().ok().and_then(|level| level.checked_sub(1)),
            _ => None,
        };
        let purpose = match family {
            "source code" | "sourcecode" | "code" | "html preformatted" | "preformatted text" => Some(Purpose::Code),
            "toc" | "contents" | "table of figures" => Some(Purpose::Entry),
            "list continue" | "list paragraph" => Some(Purpose::Continuation),
            _ => None,
        };
        Self { outline_level, purpose, ..Self::default() }
    }

    fn over(self, weaker: Self) -> Self {
        Self {
            look: self.look.merged(weaker.look, Option::or),
            outline_level: self.outline_level.or(weaker.outline_level),
            list: self.list.or(weaker.list),
            list_level: self.list_level.or(weaker.list_level),
            purpose: self.purpose.or(weaker.purpose),
        }
    }
}

#[derive(Default)]
pub(super) struct Styles {
    by_id: HashMap<String, Style>,
    /// That of a paragraph which names none.
    usual: Style,
}

impl Styles {
    pub fn new(part: &Node) -> Self {
        let mut written = HashMap::new();
        for node in part.all("style") {
            let own =
                Style { look: Look::of(node), ..Style::of(node) }.over(Style::named(node.value("name").unwrap_or("")));
            written.insert(node.attribute("styleId").unwrap_or(""), (own, node.value("basedOn")));
        }
        let resolved = |id: &str| {
            let chain = std::iter::successors(written.get(id), |(_, base)| written.get((*base)?));
            chain.take(LONGEST_CHAIN).fold(Style::default(), |style, (base, _)| style.over(*base))
        };
        let is_usual =
            |node: &&Node| node.attribute("type") == Some("paragraph") && node.attribute("default").is_some_and(is_on);
        let usual = part.all("style").find(is_usual).and_then(|node| node.attribute("styleId"));
        Self {
            by_id: written.keys().map(|&id| (id.into(), resolved(id))).collect(),
            usual: usual.map(resolved).unwrap_or_default(),
        }
    }

    /// A file that does not define "Heading1" means Word's own.
    pub fn get(&self, id: &str) -> Style {
        self.by_id.get(id).copied().unwrap_or_else(|| Style::named(id))
    }

    pub fn of_paragraph(&self, paragraph: &Node) -> Style {
        Style::of(paragraph).over(style_id(paragraph).map_or(self.usual, |id| self.get(id)))
    }

    /// The look of a run, or of the mark that ends a paragraph, given the look of its paragraph's style.
    pub fn of_run(&self, run: &Node, paragraph: Look) -> Look {
        let named = run.child("rPr").and_then(|properties| properties.value("rStyle"));
        // What both styles switch on is off (section 17.7.3).
        let toggle = |one: Option<bool>, other: Option<bool>| Some((one == Some(true)) != (other == Some(true)));
        let styled = named.map_or(paragraph, |id| self.get(id).look.merged(paragraph, toggle));
        Look::of(run).merged(styled, Option::or)
    }
}

pub(super) fn style_id(paragraph: &Node) -> Option<&str> {
    paragraph.child("pPr")?.value("pStyle")
}
