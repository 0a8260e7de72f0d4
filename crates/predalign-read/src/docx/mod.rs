//! A Word file (ECMA-376, part 1, section 17), as it reads once its tracked changes are accepted.

mod drawings;
mod equations;
mod fields;
mod numbering;
mod package;
mod paragraphs;
mod reader;
mod runs;
mod styles;
pub(crate) mod symbols;
mod tables;
mod xml;

use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use predalign::{BlockKind, Document, UnreadKind};

use self::fields::Fields;
use self::numbering::Numbering;
use self::package::{Package, Relations};
use self::reader::{Done, Notes, Reader};
use self::styles::Styles;
use self::xml::Node;
use super::assembly::Assembly;
use super::flow::Flow;
use super::reading::Reading;
use super::source::Source;
use super::{html, mhtml};

const NOT_WORD: &str =
    "is an Excel, PowerPoint, OpenDocument or zip file; save a document as .docx or plain text, and a sheet as CSV";
/// For the footnotes and for the endnotes: their part, the name of one, their settings, and their usual numbers.
const NOTES: [[&str; 4]; 2] =
    [["footnotes", "footnote", "footnotePr", "decimal"], ["endnotes", "endnote", "endnotePr", "lowerRoman"]];
/// How many Word files may be embedded in each other.
const DEEPEST_EMBEDDING: usize = 3;

fn notes(body: &Node, [_, _, settings, usual]: [&'static str; 4]) -> Notes {
    let settings = body.find(settings);
    let format = settings.and_then(|own| own.value("numFmt")).unwrap_or(usual).into();
    let next = settings.and_then(|own| own.number("numStart")).unwrap_or(1);
    Notes { format, next, named: Vec::new(), known: HashSet::new() }
}

/// Adds the ids of the headers and footers that are shown: those of a first or an even page only where they are on.
fn find_margins<'a>(node: &'a Node, has_even_pages: bool, ids: &mut Vec<&'a str>) {
    for child in node.children.iter().filter(|child| !child.name.ends_with("Change")) {
        let is_shown = || match child.attribute("type") {
            Some("first") => node.switch("titlePg") == Some(true),
            Some("even") => has_even_pages,
            _ => true,
        };
        match &*child.name {
            "headerReference" | "footerReference" => ids.extend(child.attribute("id").filter(|_| is_shown())),
            _ => find_margins(child, has_even_pages, ids),
        }
    }
}

impl Reader<'_, '_> {
    /// Goes on to another part, which has no page.
    fn turn_to(&mut self, name: &str) -> Result<Node, String> {
        (self.fields, self.page) = (Fields::default(), None);
        self.relations = self.package.relations(name, self.assembly)?;
        self.package.xml(name, self.assembly)
    }

    fn read_notes(&mut self, main: &Relations) -> Done {
        for (kind, [part, note, ..]) in NOTES.into_iter().enumerate() {
            let part = self.turn_to(&main.part(part, part))?;
            let by_id: HashMap<_, _> = part.all(note).map(|note| (note.attribute("id"), note)).collect();
            for (id, number) in std::mem::take(&mut self.notes[kind].named) {
                let mut flow = Flow::default();
                match by_id.get(&Some(&id)) {
                    Some(note) => self.blocks(note, &mut flow)?,
                    None => self.assembly.unread(UnreadKind::Text, "a note whose text is missing", &number, b""),
                }
                self.assembly.notes.append(flow.into_note(number));
            }
        }
        Ok(())
    }

    /// Each header and footer is read once, however many sections have it.
    fn read_margins(&mut self, body: &Node, main: &Relations) -> Done {
        let settings = self.package.xml(&main.part("settings", "settings"), self.assembly)?;
        let (mut ids, mut parts, mut texts) = (Vec::new(), HashSet::new(), HashSet::new());
        find_margins(body, settings.switch("evenAndOddHeaders") == Some(true), &mut ids);
        let mut relations = Vec::from_iter(ids.into_iter().filter_map(|id| main.get(Some(id))));
        relations.sort_by_key(|relation| relation.kind == "footer");
        for relation in relations.into_iter().filter(|relation| parts.insert(&relation.target)) {
            let (part, mut flow) = (self.turn_to(&relation.target)?, Flow::default());
            self.fields.is_in_margin = true;
            self.blocks(&part, &mut flow)?;
            if texts.insert(flow.text()) {
                self.assembly.margins.append(flow.recast(BlockKind::Margin));
            }
        }
        Ok(())
    }
}

/// The blocks of a file that another has as a part of its text, if it is of a kind that is read.
fn embedded(name: &str, bytes: Vec<u8>, level: usize, assembly: &mut Assembly<'_>) -> Result<Option<Flow>, String> {
    if bytes.starts_with(b"PK\x03\x04") {
        return (level < DEEPEST_EMBEDDING).then(|| blocks(&bytes, level + 1, assembly)).transpose();
    }
    let (most, reading) = (assembly.limits.record_bytes, Reading { encoding: None, ..assembly.reading.clone() });
    let source = Source::new(name, Box::new(Cursor::new(bytes)), &reading);
    let Ok(text) = source.and_then(|mut source| source.read_all(most, "")) else { return Ok(None) };
    // The part may have been compressed once more.
    assembly.count_bytes(text.len())?;
    if name.ends_with(".txt") {
        let mut flow = Flow::default();
        for line in text.lines() {
            assembly.count_elements(1)?;
            flow.start(BlockKind::Paragraph, 0);
            flow.push(line, &None);
        }
        return Ok(Some(flow));
    }
    let page = if name.contains(".mht") { mhtml::page(text.as_bytes(), &reading)? } else { text };
    html::fragment(&page, html::Comments::Ignored, assembly).map(Some)
}

/// The body of a file, whose notes and margins go to the assembly. `level` is the number of files that it is inside.
fn blocks(bytes: &[u8], level: usize, assembly: &mut Assembly<'_>) -> Result<Flow, String> {
    let mut package = Package::open(bytes)?;
    let name = package.relations("", assembly)?.part("officeDocument", "document");
    let body = package.xml(&name, assembly)?;
    if &*body.name != "document" {
        return Err(NOT_WORD.into());
    }
    let relations = package.relations(&name, assembly)?;
    let mut part = |kind| package.xml(&relations.part(kind, kind), assembly);
    let styles = Styles::new(&part("styles")?);
    let numbering = Numbering::new(&part("numbering")?, &styles);
    let comment = |node: &Node| (node.attribute("id").unwrap_or("").into(), node.words());
    let comments = part("comments")?.all("comment").map(comment).collect();
    let mut reader = Reader {
        assembly,
        package,
        relations,
        styles,
        numbering,
        fields: Fields::default(),
        notes: NOTES.map(|kind| notes(&body, kind)),
        comments,
        boxes: Flow::default(),
        struck: String::new(),
        hidden: String::new(),
        page: body.find("lastRenderedPageBreak").filter(|_| level == 0).map(|_| 1),
        item_depth: None,
        embedded: &|name, bytes, assembly| embedded(name, bytes, level, assembly),
    };
    let mut flow = Flow::default();
    reader.blocks(&body, &mut flow)?;
    let main = std::mem::take(&mut reader.relations);
    reader.read_notes(&main)?;
    reader.read_margins(&body, &main)?;
    Ok(flow)
}

pub(super) fn document(bytes: &[u8], reading: &Reading) -> Result<Document, String> {
    let mut assembly = Assembly::new(reading);
    let body = blocks(bytes, 0, &mut assembly)?;
    assembly.finish(body)
}
