//! A document's blocks, in a form that a test can state.

use predalign::Document;

use super::*;

pub fn document(name: &str, bytes: impl Into<Vec<u8>>) -> Document {
    read::document_from_bytes(name, bytes, &Reading::default()).unwrap()
}

fn part(document: &Document, start: usize, end: usize) -> String {
    document.text.chars().take(end).skip(start).collect()
}

/// Each block as "kind: text".
pub fn outline(document: &Document) -> Vec<String> {
    let line = |block: &predalign::Block| format!("{}: {}", block.kind, part(document, block.start, block.end));
    document.blocks.iter().map(line).collect()
}

/// Each link as "words -> target".
pub fn links(document: &Document) -> Vec<String> {
    let links = document.blocks.iter().flat_map(|block| &block.links);
    links.map(|link| format!("{} -> {}", part(document, link.start, link.end), link.target)).collect()
}

pub fn labels(document: &Document) -> Vec<&str> {
    document.blocks.iter().filter_map(|block| block.label.as_deref()).collect()
}
