//! Sums up what each element of a page holds, in one pass.

use std::collections::HashMap;

use dom_query::{NodeId, NodeRef};

use super::elements::{Element, has_role};

/// A shorter text with a full stop is as often a label or a name.
const LEAST_SENTENCE_LETTERS: usize = 25;

/// What an element holds, itself included.
#[derive(Clone, Copy, Default)]
pub(super) struct Makeup {
    pub letters: usize,
    /// The letters in links to other pages.
    pub linked: usize,
    /// The paragraphs that have a sentence.
    pub sentences: usize,
    /// Whether it has an element that the page calls its main content, and that has text.
    pub has_main: bool,
    /// Whether it has a heading of the first level that is no link, as a site's name is.
    pub has_title: bool,
    pub has_heading: bool,
    pub has_linked_heading: bool,
    /// Whether it has a list's items or a table.
    pub has_entries: bool,
    /// Whether it has a button that unfolds something.
    pub has_toggle: bool,
    /// Whether it has any other button, or a field to fill in.
    pub has_control: bool,
    has_stop: bool,
}

impl Makeup {
    /// The letters that are in no link.
    pub fn prose(self) -> usize {
        self.letters - self.linked
    }

    pub fn is_mostly_links(self) -> bool {
        self.linked > self.prose()
    }

    /// Whether it is only a few words: no sentence, heading, list or table.
    pub fn is_bare(self) -> bool {
        self.sentences == 0 && !self.has_heading && !self.has_entries
    }

    fn of_text(text: &str) -> Self {
        let has_stop = text.contains(". ") || text.trim_end().ends_with(['.', '!', '?', ':', ';', '”', '"']);
        Self { letters: text.chars().filter(|c| c.is_alphanumeric()).count(), has_stop, ..Self::default() }
    }

    fn add(&mut self, other: Self) {
        self.letters += other.letters;
        self.linked += other.linked;
        self.sentences += other.sentences;
        self.has_main |= other.has_main;
        self.has_title |= other.has_title;
        self.has_heading |= other.has_heading;
        self.has_linked_heading |= other.has_linked_heading;
        self.has_entries |= other.has_entries;
        self.has_toggle |= other.has_toggle;
        self.has_control |= other.has_control;
        self.has_stop |= other.has_stop;
    }

    /// Adds what an element itself says of its children.
    fn close(&mut self, node: &NodeRef<'_>, name: &str, element: Element) {
        if name == "a" && node.attr("href").is_some_and(|target| !target.starts_with('#') || target.len() == 1) {
            (self.linked, self.has_linked_heading, self.has_title) = (self.letters, self.has_heading, false);
        }
        if let Element::Heading(level) = element {
            self.has_heading = true;
            self.has_linked_heading = self.is_mostly_links();
            self.has_title = level == 1 && self.prose() > 0;
        }
        if element != Element::Inline && self.has_stop && self.prose() >= LEAST_SENTENCE_LETTERS {
            self.sentences = self.sentences.max(1);
        }
        let is_toggle = node.has_attr("aria-expanded") || node.has_attr("aria-controls") || has_role(node, "tab");
        self.has_toggle |= is_toggle;
        self.has_control |= !is_toggle && (name == "button" || element == Element::Field);
        self.has_entries |= matches!(element, Element::Item | Element::Table);
        self.has_main |= self.letters > 0 && (name == "main" || has_role(node, "main"));
    }
}

pub(super) struct Survey(HashMap<NodeId, Makeup>);

impl Survey {
    pub fn new(body: &NodeRef<'_>) -> Self {
        let mut survey = Self(HashMap::new());
        survey.measure(body);
        survey
    }

    fn measure(&mut self, node: &NodeRef<'_>) -> Makeup {
        let Some(name) = node.node_name() else { return self.of(node) };
        let (mut makeup, element) = (Makeup::default(), Element::of(node, &name));
        if !matches!(element, Element::Unseen | Element::Embedded(_) | Element::Field) {
            node.children_it(false).for_each(|child| makeup.add(self.measure(&child)));
        }
        makeup.close(node, &name, element);
        self.0.insert(node.id, makeup);
        makeup
    }

    pub fn of(&self, node: &NodeRef<'_>) -> Makeup {
        if node.is_text() { Makeup::of_text(&node.text()) } else { self.0.get(&node.id).copied().unwrap_or_default() }
    }
}
