//! What is known, and what is open, while the parts of a Word file are read.

use std::collections::{HashMap, HashSet};

use super::fields::Fields;
use super::numbering::{Numbering, numeral};
use super::package::{Package, Relations};
use super::styles::Styles;
use crate::assembly::Assembly;
use crate::flow::Flow;

pub(super) type Done = Result<(), String>;
/// Reads a file that is embedded as a part of the text, given its name and its bytes.
type Embedded<'a> = dyn Fn(&str, Vec<u8>, &mut Assembly<'_>) -> Result<Option<Flow>, String> + 'a;

/// The footnotes, or the endnotes.
pub(super) struct Notes {
    pub format: String,
    pub next: i64,
    /// The ids of those that the text refers to, in order, each with its number.
    pub named: Vec<(String, String)>,
    pub known: HashSet<String>,
}

impl Notes {
    /// Counts a reference, and gives its number. A note with a mark of the writer's own has none.
    pub fn refer(&mut self, id: &str, has_own_mark: bool) -> String {
        let number = if has_own_mark { String::new() } else { numeral(self.next, &self.format) };
        self.next = self.next.saturating_add((!has_own_mark).into());
        if self.known.insert(id.into()) {
            self.named.push((id.into(), number.clone()));
        }
        number
    }
}

pub(super) struct Reader<'a, 'b> {
    pub assembly: &'a mut Assembly<'b>,
    pub package: Package<'a>,
    /// Those of the part that is being read.
    pub relations: Relations,
    pub styles: Styles,
    pub numbering: Numbering,
    pub fields: Fields,
    /// The footnotes, and the endnotes.
    pub notes: [Notes; 2],
    /// The text of each comment that has not been met yet, by its id.
    pub comments: HashMap<String, String>,
    /// Text boxes and diagrams, which come after the paragraph that anchors them.
    pub boxes: Flow,
    /// The struck and the hidden text of the open paragraph.
    pub struck: String,
    pub hidden: String,
    /// The page, where Word has noted how it last laid the pages out.
    pub page: Option<usize>,
    /// The depth of the last item, while its list goes on.
    pub item_depth: Option<usize>,
    pub embedded: &'a Embedded<'a>,
}
