//! A formula in MathML, on one line.

use dom_query::NodeRef;

use crate::formula::{fraction, root, scripted};

pub(super) fn text(node: &NodeRef<'_>) -> String {
    let name = node.node_name().unwrap_or_default();
    match &*name {
        "annotation" | "annotation-xml" | "mphantom" => return String::new(),
        _ if node.first_element_child().is_none() => return node.text().trim().into(),
        _ => {}
    }
    let parts = Vec::from_iter(node.element_children().iter().map(text));
    match (&*name, &parts[..]) {
        ("mfrac", [above, below]) => fraction(above, below),
        ("msup" | "mover", [base, above]) => scripted(base, "", above),
        ("msub" | "munder", [base, below]) => scripted(base, below, ""),
        ("msubsup" | "munderover", [base, below, above]) => scripted(base, below, above),
        ("mroot", [body, degree]) => root(degree, body),
        ("msqrt", _) => root("", &parts.concat()),
        ("mfenced", _) => format!("({})", parts.join(", ")),
        ("mtr", _) => parts.join(", "),
        ("mtable", _) => parts.join("; "),
        _ => parts.concat(),
    }
}
