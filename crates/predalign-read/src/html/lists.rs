//! The numbers that a browser shows before the items of a list.

use std::cell::Cell;

use dom_query::NodeRef;

use super::markers::Marker;

pub(super) struct List {
    marker: Marker,
    next: Cell<i64>,
    step: i64,
}

fn number(element: &NodeRef<'_>, attribute: &str) -> Option<i64> {
    element.attr(attribute)?.trim().parse().ok()
}

impl List {
    /// `marker` is the one that its style gives it.
    pub fn new(list: &NodeRef<'_>, marker: Option<Marker>) -> Self {
        let usual = if list.has_name("ol") { Marker::Decimal } else { Marker::Bullet };
        let (first, step) = match list.has_attr("reversed") {
            true => (list.children_it(false).filter(|child| child.has_name("li")).count() as i64, -1),
            false => (1, 1),
        };
        Self { marker: marker.unwrap_or(usual), next: Cell::new(number(list, "start").unwrap_or(first)), step }
    }

    /// Counts an item, and gives its number or letter, unless it has a bullet.
    pub fn numeral(&self, item: &NodeRef<'_>, marker: Option<Marker>) -> Option<String> {
        let own = number(item, "value").unwrap_or(self.next.get());
        self.next.set(own.saturating_add(self.step));
        marker.unwrap_or(self.marker).numeral(own)
    }
}
