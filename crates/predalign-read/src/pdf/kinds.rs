//! Tells headings, items and code from other paragraphs, and how deep each is.

use predalign::BlockKind;

use super::breaks::{has_tab_after_label, label_words};
use super::paragraphs::{Block, Paragraph};
use super::tags::Role;

/// Text this many times as large as the body's is a heading, unless it has more words than this.
const LARGER: f32 = 1.12;
const MOST_WORDS: usize = 30;
const DEEPEST_HEADING: usize = 9;

pub(super) struct Shape {
    pub kind: BlockKind,
    /// As the builder takes it.
    pub depth: usize,
    /// How many words at its start are surely its bullet or its number.
    pub label: usize,
}

pub(super) struct Hierarchy {
    body_size: f32,
    /// The sizes of the headings, in half points, from the largest down.
    sizes: Vec<u32>,
    /// Whether the tags say which the headings are.
    has_tagged_headings: bool,
    /// Where the label and the text of each open item start.
    items: Vec<(f32, f32)>,
}

fn role(paragraph: &Paragraph) -> Option<Role> {
    paragraph.lines[0].1.line.last().tag.map(|tag| tag.role)
}

/// The size of a paragraph that looks like a heading.
fn heading_size(paragraph: &Paragraph, body_size: f32) -> Option<u32> {
    let lines = || paragraph.lines.iter().map(|(_, placed)| &placed.line);
    let (first, last) = (lines().next()?, lines().next_back()?);
    let words: usize = lines().map(|line| line.words.len()).sum();
    let is_large = lines().all(|line| line.size >= LARGER * body_size);
    let is_bold = lines().all(|line| line.is_bold() && line.size > 0.9 * body_size) && words <= MOST_WORDS / 2;
    // A formula has large signs too.
    let has_word = first
        .words
        .iter()
        .any(|word| word.size > 0.95 * first.size && word.text.chars().filter(|c| c.is_alphabetic()).count() > 2);
    let is_title = !matches!(last.last_mark(), Some('.' | ',' | ';' | ':')) && !first.first().is_bullet();
    let is_heading = is_large && words <= MOST_WORDS && !first.first().is_bullet() || is_bold && is_title;
    (is_heading && has_word && !last.is_entry() && !first.is_code()).then_some((first.size * 2.0).round() as u32)
}

impl Hierarchy {
    pub fn of(blocks: &[Block], body_size: f32) -> Self {
        let (mut sizes, mut has_tagged_headings) = (Vec::new(), false);
        for block in blocks {
            if let Block::Text(paragraph) = block {
                sizes.extend(heading_size(paragraph, body_size));
                has_tagged_headings |= matches!(role(paragraph), Some(Role::Heading(_)));
            }
        }
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        sizes.dedup();
        Self { body_size, sizes, has_tagged_headings, items: Vec::new() }
    }

    fn heading_level(&self, paragraph: &Paragraph) -> Option<usize> {
        match role(paragraph) {
            Some(Role::Heading(level)) => Some(level.into()),
            Some(_) if self.has_tagged_headings => None,
            _ => heading_size(paragraph, self.body_size)
                .map(|size| DEEPEST_HEADING.min(1 + self.sizes.partition_point(|&it| it > size))),
        }
    }

    /// The shape of the next paragraph.
    pub fn shape(&mut self, paragraph: &Paragraph) -> Shape {
        let first = &paragraph.lines[0].1;
        let (line, label, em) = (&first.line, label_words(&first.line), first.line.size);
        if let Some(depth) = self.heading_level(paragraph) {
            self.items.clear();
            return Shape { kind: BlockKind::Heading, depth, label: 0 };
        }
        let hangs = paragraph.lines.get(1).is_some_and(|(_, second)| second.indent > first.indent + 0.4 * em);
        let is_item = label > 0
            && (line.first().may_be_bullet() || has_tab_after_label(line, label) || hangs || first.indent > 0.7 * em);
        let indent = paragraph.lines.iter().map(|(_, placed)| placed.indent).fold(first.indent, f32::min);
        let is_inside = |&(label_indent, text_indent): &(f32, f32)| {
            indent > label_indent + 0.7 * em && !(is_item && (first.text_indent() - text_indent).abs() < 0.3 * em)
        };
        self.items.truncate(self.items.iter().take_while(|item| is_inside(item)).count());
        let depth = self.items.len();
        if is_item {
            self.items.extend((depth < DEEPEST_HEADING).then_some((first.indent, first.text_indent())));
            return Shape { kind: BlockKind::Item, depth, label };
        }
        let is_code = paragraph.lines.iter().all(|(_, placed)| placed.line.is_code());
        Shape { kind: if is_code { BlockKind::Code } else { BlockKind::Paragraph }, depth, label: 0 }
    }
}
