//! Parses HTML within the limits on nesting and on elements. The parser's time grows with the square of the depth.

use std::cell::RefCell;
use std::collections::HashSet;

use dom_query::{Document, NodeId, NodeRef};
use html5ever::ParseOpts;
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::Tracer;

use crate::assembly::Assembly;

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

pub(super) fn parse(html: &str, assembly: &mut Assembly<'_>) -> Result<Document, String> {
    let (limits, mut counted) = (assembly.limits, 0);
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
        let nodes = parser.tokenizer.sink.sink.tree.len();
        assembly.count_elements(nodes - std::mem::replace(&mut counted, nodes))?;
        // The parser's list of faults in the markup is not wanted, and would grow with the page.
        parser.tokenizer.sink.sink.errors.borrow_mut().clear();
        rest = after;
    }
    let page = parser.finish();
    if is_deeper(&page.root(), limits.depth.saturating_add(ALSO_HELD)) { Err(limits.depth_fault()) } else { Ok(page) }
}

/// A tree may be deeper than the parser's open elements ever were at a look.
fn is_deeper(node: &NodeRef<'_>, depth: usize) -> bool {
    node.children_it(false).any(|child| depth == 0 || is_deeper(&child, depth - 1))
}
