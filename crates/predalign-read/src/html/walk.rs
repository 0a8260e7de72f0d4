//! The elements of a page, to blocks.

use std::collections::HashSet;
use std::rc::Rc;

use dom_query::{NodeData, NodeId, NodeRef};
use predalign::{BlockKind, UnreadKind};

use super::elements::{Element, field_text, has_role, holds_notes, note_mark};
use super::lists::List;
use super::mathml;
use super::styles::{Style, Styles};
use crate::assembly::Assembly;
use crate::flow::{Flow, Link};
use crate::prose::raised;
use crate::table::{Cell, Row, Table};

/// The most columns that one cell covers (HTML, section 4.9.11).
const WIDEST_CELL: usize = 1000;

/// Whether `<!-- comments -->` count as parts that were not read. People write those of Markdown, and programs those of
/// a web page.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Comments {
    Noted,
    Ignored,
}

/// What the elements around a node make of its text.
#[derive(Clone, Default)]
pub(super) struct Context {
    kind: BlockKind,
    /// A heading's level, or else the number of items around.
    depth: usize,
    link: Link,
    list: Option<Rc<List>>,
    is_raised: bool,
    keeps_lines: bool,
    is_in_notes: bool,
    is_in_margin: bool,
    /// Whether a caption says what its pictures show.
    is_captioned: bool,
}

pub(super) struct Walk<'a, 'b> {
    pub assembly: &'a mut Assembly<'b>,
    pub styles: &'a Styles,
    /// The nodes that stand around the main content.
    pub margins: &'a HashSet<NodeId>,
    pub comments: Comments,
}

type Done = Result<(), String>;

impl Walk<'_, '_> {
    pub fn children(&mut self, parent: &NodeRef<'_>, context: &Context, flow: &mut Flow) -> Done {
        parent.children_it(false).try_for_each(|child| self.node(&child, context, flow))
    }

    fn node(&mut self, node: &NodeRef<'_>, context: &Context, flow: &mut Flow) -> Done {
        if self.margins.contains(&node.id) && !context.is_in_margin {
            let mut margin = Flow::default();
            self.node(node, &Context { is_in_margin: true, ..Context::default() }, &mut margin)?;
            self.assembly.margins.append(margin.recast(BlockKind::Margin));
            // The words on its two sides are not one word.
            if node.node_name().is_some_and(|name| Element::of(node, &name) != Element::Inline) {
                flow.push(" ", &context.link);
            }
        } else if let Some(name) = node.node_name() {
            self.element(node, &name, context, flow)?;
        } else if node.is_text() {
            text(&node.text(), context, flow);
        } else if self.comments == Comments::Noted {
            node.query(|node| {
                if let NodeData::Comment { contents } = &node.data {
                    self.assembly.unread(UnreadKind::Aside, "a hidden comment", "", contents.as_bytes());
                }
            });
        }
        Ok(())
    }

    fn element(&mut self, node: &NodeRef<'_>, name: &str, outer: &Context, flow: &mut Flow) -> Done {
        self.assembly.reading.go_on()?;
        let (element, style) = (Element::of(node, name), self.styles.of_element(node, name));
        if element == Element::Unseen {
            return Ok(());
        } else if style.is_struck == Some(true) {
            self.unread(UnreadKind::Aside, "struck-out text", &node.text(), b"", outer);
            return Ok(());
        } else if let Some(mark) = note_mark(node, name) {
            flow.note_mark(&raised(&mark));
            return Ok(());
        } else if holds_notes(node) && !outer.is_in_notes && !outer.is_in_margin {
            let mut notes = Flow::default();
            self.element(node, name, &Context { is_in_notes: true, ..Context::default() }, &mut notes)?;
            self.assembly.notes.append(notes.recast(BlockKind::Note));
            return Ok(());
        }
        let context = &within(node, name, element, style, outer);
        match element {
            Element::Unseen => {}
            // The links and buttons of a menu are set apart by styles that are not read.
            Element::Inline if outer.is_in_margin && matches!(name, "a" | "button" | "label") => {
                flow.push(" ", &outer.link);
                self.children(node, context, flow)?;
            }
            Element::Inline => self.children(node, context, flow)?,
            Element::Block | Element::Heading(_) | Element::List | Element::Code => {
                part(context, outer, flow);
                self.styles.labels.get(&node.id).into_iter().for_each(|label| flow.label(label.clone()));
                self.children(node, context, flow)?;
                part(outer, outer, flow);
            }
            Element::Item => self.item(node, style, outer, context, flow)?,
            Element::Table => {
                let mut table = Table { is_for_layout: has_role(node, "presentation none"), ..Table::default() };
                self.rows(node, context, &mut table, flow)?;
                table.write(flow, self.assembly)?;
                flow.start(outer.kind, outer.depth);
            }
            Element::LineBreak if context.kind == BlockKind::Code => flow.push("\n", &None),
            Element::LineBreak => flow.line_break(),
            Element::Field => flow.push(&format!(" {} ", field_text(node)), &context.link),
            Element::Picture => self.picture(node, context, flow),
            Element::Embedded(what) => self.embedded(node, what, context, flow),
            Element::Formula => flow.push(&mathml::text(node), &context.link),
        }
        Ok(())
    }

    fn item(&mut self, node: &NodeRef<'_>, style: Style, outer: &Context, inner: &Context, flow: &mut Flow) -> Done {
        flow.start(BlockKind::Item, outer.depth);
        if let Some(numeral) = outer.list.as_ref().and_then(|list| list.numeral(node, style.marker)) {
            flow.label(if outer.is_in_notes && outer.depth == 0 { numeral } else { numeral + "." });
        }
        self.styles.labels.get(&node.id).into_iter().for_each(|label| flow.label(label.clone()));
        self.children(node, inner, flow)?;
        flow.start(outer.kind, outer.depth);
        Ok(())
    }

    /// Finds a table's rows. Whatever else it holds, such as its caption, comes before it.
    fn rows(&mut self, parent: &NodeRef<'_>, context: &Context, table: &mut Table, flow: &mut Flow) -> Done {
        for child in parent.children_it(false) {
            let is_group = ["thead", "tbody", "tfoot", "div"].iter().any(|name| child.has_name(name));
            if self.margins.contains(&child.id) && !context.is_in_margin {
                self.node(&child, context, flow)?;
            } else if child.has_name("tr") || has_role(&child, "row") {
                table.rows.extend(self.row(&child, context)?);
            } else if is_group {
                self.rows(&child, context, table, flow)?;
            } else {
                self.node(&child, context, flow)?;
            }
        }
        Ok(())
    }

    fn row(&mut self, row: &NodeRef<'_>, context: &Context) -> Result<Option<Row>, String> {
        if self.styles.of_element(row, "tr").is_struck == Some(true) {
            self.unread(UnreadKind::Aside, "struck-out text", &row.text(), b"", context);
            return Ok(None);
        }
        let (mut cells, mut are_all_headers) = (Vec::new(), true);
        for cell in row.children_it(false).filter(|cell| cell.is_element() || cell.is_nonempty_text()) {
            let span = |name: &str| cell.attr(name).and_then(|count| count.trim().parse::<usize>().ok()).unwrap_or(1);
            let mut content = Flow::default();
            self.node(&cell, &Context { kind: BlockKind::Paragraph, depth: 0, ..context.clone() }, &mut content)?;
            are_all_headers &= cell.has_name("th") || has_role(&cell, "columnheader") || content.block_count() == 0;
            let rows = if span("rowspan") == 0 { usize::MAX } else { span("rowspan") };
            cells.push(Cell { content: Rc::new(content), columns: span("colspan").min(WIDEST_CELL), rows });
        }
        let has_text = cells.iter().any(|cell| cell.content.block_count() > 0);
        let is_in_head = row.parent().is_some_and(|group| group.has_name("thead"));
        // One bold cell names the row or the rows below it, and no column.
        let is_header = is_in_head || has_text && are_all_headers && cells.len() > 1 && !is_named_row(row);
        Ok(Some(Row { cells, is_header }))
    }

    /// Nothing of a margin is listed: a page's logos and advertisements would bury what matters.
    fn unread(&mut self, kind: UnreadKind, what: &str, name: &str, content: &[u8], context: &Context) {
        if !context.is_in_margin {
            self.assembly.unread(kind, what, name, content);
        }
    }

    fn picture(&mut self, picture: &NodeRef<'_>, context: &Context, flow: &mut Flow) {
        let (source, description) = (picture.attr_or("src", ""), picture.attr_or("alt", ""));
        let file = source.split(['?', '#']).next().and_then(|path| path.rsplit('/').next());
        let name = file.filter(|_| !source.starts_with("data:")).unwrap_or("");
        // A browser saves a page's pictures in a folder that it names after the page.
        let address = source.split_once("_files/").map_or(&*source, |(_, own)| own);
        let unsaid = if context.is_captioned { &*description } else { "" };
        self.unread(UnreadKind::Object, "a picture", name, format!("{address} {unsaid}").as_bytes(), context);
        if !context.is_captioned && !description.is_empty() {
            flow.push(&format!(" {description}"), &context.link);
            if picture.next_sibling().is_some_and(|next| next.text().starts_with(char::is_alphanumeric)) {
                flow.push(" ", &context.link);
            }
        }
    }

    fn embedded(&mut self, node: &NodeRef<'_>, what: &str, context: &Context, flow: &mut Flow) {
        let is_control = |above: NodeRef<'_>| above.has_name("a") || above.has_name("button");
        let is_icon = node.attr("aria-hidden").is_some_and(|value| &*value == "true")
            || node.has_name("svg") && node.ancestors_it(Some(2)).any(is_control);
        if !is_icon {
            self.unread(UnreadKind::Object, what, &node.attr_or("title", ""), node.html().as_bytes(), context);
            // A tick in a table is often a drawing with such a label.
            if let Some(label) = node.attr("aria-label") {
                flow.push(&format!(" {label} "), &context.link);
            }
        }
    }
}

/// Whether a row's first cell names it, and all the others are empty.
fn is_named_row(row: &NodeRef<'_>) -> bool {
    row.element_children().iter().skip(1).all(|cell| cell.has_name("td"))
}

fn text(text: &str, context: &Context, flow: &mut Flow) {
    if context.is_raised {
        flow.push(&raised(text), &context.link);
    } else if context.keeps_lines && context.kind != BlockKind::Code {
        for line in text.split_inclusive('\n') {
            flow.push(line, &context.link);
            if line.ends_with('\n') {
                flow.line_break();
            }
        }
    } else {
        flow.push(text, &context.link);
    }
}

/// Starts a block of the kind that `next` says. A heading or a piece of code is one block, whatever is inside it.
fn part(next: &Context, outer: &Context, flow: &mut Flow) {
    match outer.kind {
        BlockKind::Heading => flow.push(" ", &None),
        BlockKind::Code => flow.push("\n", &None),
        _ => flow.start_within_item(next.kind, next.depth),
    }
}

/// The context of an element's children.
fn within(node: &NodeRef<'_>, name: &str, element: Element, style: Style, outer: &Context) -> Context {
    let mut context = outer.clone();
    context.is_raised |= style.is_raised == Some(true);
    context.keeps_lines = style.keeps_lines.unwrap_or(outer.keeps_lines);
    context.is_captioned |= name == "figure" && node.children_it(false).any(|child| child.has_name("figcaption"));
    match element {
        Element::Heading(level) => (context.kind, context.depth) = (BlockKind::Heading, level),
        Element::Code => (context.kind, context.link) = (BlockKind::Code, None),
        Element::List => context.list = Some(Rc::new(List::new(node, style.marker))),
        Element::Item => context.depth += 1,
        Element::Inline if name == "a" && outer.kind != BlockKind::Code => {
            context.link =
                node.attr("href").filter(|target| !target.starts_with("javascript:")).map(|it| Rc::from(&*it));
        }
        _ => {}
    }
    context
}
