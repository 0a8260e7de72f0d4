//! Parses HTML within the limit of nesting. The parser's time grows with the square of the depth.

use std::cell::RefCell;
use std::collections::HashSet;

use dom_query::{Document, NodeId};
use html5ever::ParseOpts;
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::Tracer;

use crate::reading::Limits;

/// How many bytes are parsed between two looks at the depth.
const STEP: usize = 1024;
/// Beside the open elements, the parser holds the document, its head and the latest form.
const ALSO_HELD: usize = 3;

/// The nodes that the parser holds. Only it knows which tags open an element: `<div/>` does, and `<path/>` does not.
#[derive(Default)]
struct Held(RefCell<HashSet<NodeId>>);

impl Tracer for Held {
    type Handle = NodeId;

    fn trace_handle(&self, node: &NodeId) {
        self.0.borrow_mut().insert(*node);
    }
}

pub(super) fn parse(html: &str, limits: &Limits) -> Result<Document, String> {
    let mut options = ParseOpts::default();
    options.tree_builder.scripting_enabled = false;
    let (mut parser, mut rest) = (html5ever::parse_document(Document::default(), options), html);
    while !rest.is_empty() {
        let (step, after) = rest.split_at(rest.ceil_char_boundary(STEP));
        parser.process(step.into());
        let held = Held::default();
        parser.tokenizer.sink.trace_handles(&held);
        if held.0.borrow().len() > limits.depth.saturating_add(ALSO_HELD) {
            return Err(limits.depth_fault());
        }
        // The parser's list of faults in the markup is not wanted, and would grow with the page.
        parser.tokenizer.sink.sink.errors.borrow_mut().clear();
        rest = after;
    }
    Ok(parser.finish())
}
