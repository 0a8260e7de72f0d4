//! The numbers that a style sheet's counters put before clauses and headings (CSS Lists and Counters, section 4).

use std::collections::HashMap;

use dom_query::{Document, NodeId, NodeRef};

use super::markers::{Marker, marker};

/// Each rule is matched against the whole page, so only so many are followed.
const MOST_RULES: usize = 64;
/// A longer label is a caption, or a way to make a small page large.
const LONGEST_LABEL: usize = 60;

/// What the rules say of one element.
#[derive(Clone, Copy, Default)]
struct Declared<'a> {
    reset: &'a str,
    increment: &'a str,
    content: &'a str,
}

struct Counter<'a> {
    name: &'a str,
    value: i64,
    /// It lasts to the end of the element around the one that made it.
    depth: usize,
}

/// The names in a list such as `part 0 clause`, each with its number.
fn named(list: &str, usual: i64) -> impl Iterator<Item = (&str, i64)> {
    let mut words = list.split_whitespace().filter(|word| !matches!(*word, "none" | "!important")).peekable();
    std::iter::from_fn(move || {
        let (name, number) = (words.next()?, words.peek().and_then(|next| next.parse().ok()));
        words.next_if(|_| number.is_some());
        Some((name, number.unwrap_or(usual)))
    })
}

/// The value of `counter(name, style)`, or of `counters(name, ".", style)`, which has all the counters of that name.
fn called(arguments: &str, is_nested: bool, counters: &[Counter<'_>]) -> String {
    let arguments = Vec::from_iter(arguments.split(',').map(str::trim));
    let style = arguments.get(1 + usize::from(is_nested)).and_then(|name| marker(name)).unwrap_or(Marker::Decimal);
    let own = counters.iter().filter(|counter| counter.name == arguments[0]);
    let mut numerals = Vec::from_iter(own.filter_map(|counter| style.numeral(counter.value)));
    match arguments.get(1).filter(|_| is_nested) {
        Some(joint) => numerals.join(joint.trim_matches(['"', '\''])),
        None => numerals.pop().unwrap_or_default(),
    }
}

/// The strings and counters of a `content`. Escapes there are mostly spaces, and are left out.
fn label(mut content: &str, counters: &[Counter<'_>]) -> Option<String> {
    let mut label = String::new();
    while let Some(at) = content.find(['"', '\'', '(']) {
        let (before, opening, rest) = (&content[..at], &content[at..=at], &content[at + 1..]);
        let (inside, after) = rest.split_once(if opening == "(" { ")" } else { opening })?;
        match before.trim() {
            _ if opening != "(" => label.extend(inside.split('\\').next()),
            function @ ("counter" | "counters") => label += &called(inside, function == "counters", counters),
            _ => {}
        }
        content = after;
        if label.len() > LONGEST_LABEL {
            return None;
        }
    }
    Some(label.trim().to_owned()).filter(|label| label.contains(char::is_alphanumeric))
}

#[derive(Default)]
struct Counting<'a> {
    declared: HashMap<NodeId, Declared<'a>>,
    counters: Vec<Counter<'a>>,
    labels: HashMap<NodeId, String>,
}

impl<'a> Counting<'a> {
    fn apply(&mut self, id: NodeId, Declared { reset, increment, content }: Declared<'a>, depth: usize) {
        for (name, value) in named(reset, 0).take(MOST_RULES) {
            self.counters.retain(|counter| counter.name != name || counter.depth != depth);
            self.counters.push(Counter { name, value, depth });
        }
        for (name, step) in named(increment, 1).take(MOST_RULES) {
            match self.counters.iter_mut().rfind(|counter| counter.name == name) {
                Some(counter) => counter.value = counter.value.saturating_add(step),
                None => self.counters.push(Counter { name, value: step, depth }),
            }
        }
        self.labels.extend(label(content, &self.counters).map(|label| (id, label)));
    }

    fn walk(&mut self, parent: &NodeRef<'_>, depth: usize) {
        for child in parent.children_it(false).filter(NodeRef::is_element) {
            if let Some(&declared) = self.declared.get(&child.id) {
                self.apply(child.id, declared, depth);
            }
            self.walk(&child, depth + 1);
        }
        while self.counters.pop_if(|counter| counter.depth == depth).is_some() {}
    }
}

/// The label of each element that has one. The rules are selectors with their declarations, and a later one wins.
pub(super) fn labels(page: &Document, rules: &[(String, String)]) -> HashMap<NodeId, String> {
    let mut counting = Counting::default();
    for (selector, declarations) in rules.iter().take(MOST_RULES) {
        let own = ["::before", ":before", "::marker"].iter().find_map(|pseudo| selector.strip_suffix(pseudo));
        for node in page.try_select(own.unwrap_or(selector)).iter().flat_map(|found| found.nodes()) {
            let declared = counting.declared.entry(node.id).or_default();
            for (property, value) in declarations.split(';').filter_map(|text| text.split_once(':')) {
                match property.trim() {
                    "counter-reset" => declared.reset = value,
                    "counter-increment" => declared.increment = value,
                    "content" if own.is_some() && value.contains("counter") => declared.content = value,
                    _ => {}
                }
            }
        }
    }
    if !counting.declared.is_empty() {
        counting.walk(&page.root(), 0);
    }
    counting.labels
}
