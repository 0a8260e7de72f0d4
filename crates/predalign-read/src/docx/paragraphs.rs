//! The paragraphs and tables of a body, a note, a cell or a box, to blocks.

use predalign::{BlockKind, UnreadKind};

use super::fields::{without_entry_page, without_page_numbers};
use super::numbering::Marker;
use super::reader::{Done, Reader};
use super::runs::Context;
use super::styles::{Purpose, Style, style_id};
use super::xml::Node;
use crate::flow::Flow;

/// Contracts give the style of a heading to whole clauses, for its numbers. A heading has at most so many words.
const MOST_HEADING_WORDS: usize = 30;

/// Whether a paragraph in the style of a heading reads as a clause.
fn is_clause(paragraph: &Node, is_numbered: bool) -> bool {
    let words = paragraph.words();
    let count = words.split_whitespace().count();
    count > MOST_HEADING_WORDS || is_numbered && count > 3 && words.trim_end().ends_with(['.', ';', ':', ','])
}

impl Reader<'_, '_> {
    pub fn blocks(&mut self, parent: &Node, flow: &mut Flow) -> Done {
        let nodes = parent.gathered(&["p", "oMathPara", "tbl", "altChunk"]);
        let mut joined = Vec::new();
        for (at, &node) in nodes.iter().enumerate() {
            self.assembly.reading.go_on()?;
            let is_before_paragraph = nodes.get(at + 1).is_some_and(|next| &*next.name == "p");
            match &*node.name {
                "tbl" => self.table(node, flow)?,
                "altChunk" => self.chunk(node, flow)?,
                _ if is_before_paragraph && self.runs_on(node) => joined.push(node),
                _ => self.paragraph(&std::mem::take(&mut joined), node, flow)?,
            }
        }
        Ok(())
    }

    /// Whether a paragraph's end is deleted or hidden.
    fn has_no_end(&self, paragraph: &Node) -> bool {
        let Some(properties) = paragraph.child("pPr") else { return false };
        let is_deleted = |mark: &Node| mark.child("del").or(mark.child("moveFrom")).is_some();
        properties.child("rPr").is_some_and(is_deleted)
            || self.styles.of_run(properties, self.styles.of_paragraph(paragraph).look).is_hidden == Some(true)
    }

    /// Whether a paragraph is seen as the start of the next one, as a large first letter is too.
    fn runs_on(&self, paragraph: &Node) -> bool {
        let frame = paragraph.child("pPr").and_then(|properties| properties.child("framePr"));
        self.has_no_end(paragraph) || frame.and_then(|frame| frame.attribute("dropCap")).is_some_and(|it| it != "none")
    }

    /// Counts a paragraph in its list, and gives its level and what stands before it.
    fn marker(&mut self, paragraph: &Node, style: &Style) -> Option<(usize, Marker)> {
        let list = style.list?;
        let direct = paragraph.child("pPr").and_then(|own| own.child("numPr")).and_then(|own| own.number("ilvl"));
        let of_style = || self.numbering.level_of_style(list, style_id(paragraph)?);
        let level = direct.or_else(of_style).or(style.list_level).unwrap_or(0);
        Some((level, self.numbering.next(list, level)?))
    }

    /// Starts the block of a paragraph.
    fn start(&mut self, paragraph: &Node, style: &Style, flow: &mut Flow) -> Done {
        let marker = self.marker(paragraph, style);
        let is_numbered = matches!(marker, Some((_, Marker::Label(_))));
        let heading = style.outline_level.filter(|&level| level < 9 && !is_clause(paragraph, is_numbered));
        let (kind, depth) = match (heading, &marker, style.purpose) {
            (Some(level), ..) => (BlockKind::Heading, level + 1),
            (_, None | Some((_, Marker::Nothing)), Some(Purpose::Code)) => (BlockKind::Code, 0),
            (_, Some((level, Marker::Nothing)), _) => (BlockKind::Paragraph, level + 1),
            (_, Some((level, _)), _) => (BlockKind::Item, *level),
            (_, None, Some(Purpose::Continuation)) => (BlockKind::Paragraph, self.item_depth.map_or(0, |it| it + 1)),
            (_, None, _) => (BlockKind::Paragraph, 0),
        };
        self.item_depth = match kind {
            BlockKind::Item => Some(depth),
            BlockKind::Paragraph => depth.checked_sub(1),
            _ => None,
        };
        flow.start(kind, depth);
        match marker {
            Some((_, Marker::Label(label))) => {
                self.assembly.count_bytes(label.len())?;
                flow.label(label);
            }
            Some((_, Marker::TickBox(sign))) => flow.push(&format!("{sign} "), &None),
            _ => {}
        }
        Ok(())
    }

    /// A paragraph, after those that run on into it.
    fn paragraph(&mut self, before: &[&Node], paragraph: &Node, flow: &mut Flow) -> Done {
        let style = self.styles.of_paragraph(paragraph);
        // A heading that is run in, by a hidden end, keeps its number.
        let has_words = |node: &&&Node| {
            let look = self.styles.of_paragraph(node).look;
            let is_seen = |run: &&Node| self.styles.of_run(run, look).is_hidden != Some(true);
            node.gathered(&["r"]).into_iter().filter(is_seen).any(|run| !run.words().trim().is_empty())
        };
        let is_numbered = |node: &&&Node| self.styles.of_paragraph(node).list.is_some();
        let leader = before.iter().filter(is_numbered).find(has_words).copied().unwrap_or(paragraph);
        if self.has_no_end(leader) && !has_words(&&leader) {
            flow.start(BlockKind::Paragraph, 0);
        } else {
            let is_run_in = !std::ptr::eq(leader, paragraph);
            let own = self.styles.of_paragraph(leader);
            self.start(leader, &Style { outline_level: own.outline_level.filter(|_| !is_run_in), ..own }, flow)?;
        }
        let mut is_entry = style.purpose == Some(Purpose::Entry) || self.fields.are_in_contents();
        for &part in before.iter().chain([&paragraph]) {
            let look = self.styles.of_paragraph(part).look;
            self.runs(part, &Context { look, link: None, is_code: style.purpose == Some(Purpose::Code) }, flow)?;
        }
        is_entry |= self.fields.are_in_contents() || is_entry_by_itself(paragraph);
        if is_entry {
            flow.rewrite_end(without_entry_page);
        }
        if self.fields.is_in_margin {
            flow.rewrite(without_page_numbers);
        }
        self.note_unread_text();
        flow.append(std::mem::take(&mut self.boxes));
        Ok(())
    }

    /// A file that is embedded as a part of the text.
    fn chunk(&mut self, chunk: &Node, flow: &mut Flow) -> Done {
        let name = self.relations.target(chunk.attribute("id")).unwrap_or("").to_owned();
        let read = match self.package.bytes(&name, self.assembly)? {
            Some(bytes) => (self.embedded)(&name, bytes, self.assembly)?,
            None => None,
        };
        match read {
            Some(blocks) => flow.append(blocks),
            None => self.assembly.unread(UnreadKind::Text, "an embedded file", "", &self.package.fingerprint(&name)),
        }
        Ok(())
    }
}

/// Whether a paragraph holds a whole table of contents.
fn is_entry_by_itself(paragraph: &Node) -> bool {
    paragraph.gathered(&["instrText"]).iter().any(|instruction| instruction.text.trim_start().starts_with("TOC "))
}
