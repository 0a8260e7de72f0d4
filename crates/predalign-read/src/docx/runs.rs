//! What is inside a paragraph: runs of text, links, fields, equations and references to notes.

use predalign::UnreadKind;

use super::equations;
use super::fields::link;
use super::reader::{Done, Reader};
use super::styles::Look;
use super::symbols::Font;
use super::xml::{Node, is_on};
use crate::flow::{Flow, Link};
use crate::prose::raised;

/// What the elements around some text make of it.
#[derive(Clone)]
pub(super) struct Context {
    pub look: Look,
    pub link: Link,
    pub is_code: bool,
}

/// The character whose code an element gives.
fn symbol(node: &Node) -> Option<char> {
    let written = char::from_u32(u32::from_str_radix(node.attribute("char")?, 16).ok()?)?;
    Some(Font::named(node.attribute("font").unwrap_or("")).sign(written))
}

impl Reader<'_, '_> {
    pub fn runs(&mut self, parent: &Node, context: &Context, flow: &mut Flow) -> Done {
        for node in parent.shown() {
            match &*node.name {
                "r" => {
                    let look = self.styles.of_run(node, context.look);
                    self.runs(node, &Context { look, ..context.clone() }, flow)?;
                }
                "hyperlink" => {
                    let link = link(self.relations.target(node.attribute("id")), node.attribute("anchor"));
                    self.assembly.count_bytes(link.as_deref().map_or(0, str::len))?;
                    self.runs(node, &Context { link, ..context.clone() }, flow)?;
                }
                "fldSimple" => {
                    self.fields.begin(None);
                    self.fields.instruct(node.attribute("instr").unwrap_or(""));
                    self.fields.start_result();
                    self.runs(node, context, flow)?;
                    self.end_field(context, flow);
                }
                "fldChar" => self.field_mark(node, context, flow)?,
                "instrText" => self.fields.instruct(&node.text),
                "t" => {
                    let font = context.look.font.unwrap_or(Font::Text);
                    self.text(&String::from_iter(node.text.chars().map(|c| font.sign(c))), context, flow);
                }
                "sym" | "symEx" => self.sign(&String::from_iter(symbol(node)), context, flow),
                "tab" | "ptab" => self.text("\t", context, flow),
                "noBreakHyphen" => self.text("-", context, flow),
                "br" | "cr" if context.is_code || node.attribute("type").is_some_and(|kind| kind != "textWrapping") => {
                    self.text("\n", context, flow);
                }
                "br" | "cr" if context.look.is_hidden != Some(true) => flow.line_break(),
                "lastRenderedPageBreak" => self.page = self.page.map(|page| page + 1),
                "oMath" | "oMathPara" => self.sign(&equations::text(node), context, flow),
                "footnoteReference" => self.refer(0, node, context, flow),
                "endnoteReference" => self.refer(1, node, context, flow),
                "commentReference" => {
                    let comment = node.attribute("id").and_then(|id| self.comments.remove(id));
                    comment.iter().for_each(|words| self.assembly.unread(UnreadKind::Aside, "a comment", words, b""));
                }
                "drawing" | "pict" | "object" if context.look.is_hidden != Some(true) => self.drawing(node)?,
                _ => self.runs(node, context, flow)?,
            }
        }
        Ok(())
    }

    fn field_mark(&mut self, mark: &Node, context: &Context, flow: &mut Flow) -> Done {
        match mark.attribute("fldCharType") {
            Some("begin") if self.fields.depth() >= self.assembly.limits.depth => {
                return Err(self.assembly.limits.depth_fault());
            }
            Some("begin") => self.fields.begin(mark.child("ffData")),
            Some("separate") => self.fields.start_result(),
            _ => self.end_field(context, flow),
        }
        Ok(())
    }

    fn end_field(&mut self, context: &Context, flow: &mut Flow) {
        if let Some(shown) = self.fields.end() {
            self.text(&shown, context, flow);
        }
    }

    fn refer(&mut self, kind: usize, reference: &Node, context: &Context, flow: &mut Flow) {
        if context.look.is_hidden != Some(true) {
            let has_own_mark = reference.attribute("customMarkFollows").is_some_and(is_on);
            flow.note_mark(&raised(&self.notes[kind].refer(reference.attribute("id").unwrap_or(""), has_own_mark)));
        }
    }

    /// Adds what has no letter case to change: a capital "µ" would be "M".
    fn sign(&mut self, sign: &str, context: &Context, flow: &mut Flow) {
        self.text(sign, &Context { look: Look { is_in_capitals: None, ..context.look }, ..context.clone() }, flow);
    }

    fn text(&mut self, text: &str, context: &Context, flow: &mut Flow) {
        let look = context.look;
        if !self.fields.show_text() {
            return;
        } else if look.is_hidden == Some(true) {
            return self.hidden.push_str(text);
        } else if look.is_struck == Some(true) {
            return self.struck.push_str(text);
        }
        if !self.struck.is_empty() && !self.struck.ends_with(" … ") {
            self.struck.push_str(" … ");
        }
        let mut text = if look.is_raised == Some(true) { raised(text) } else { text.into() };
        if look.is_in_capitals == Some(true) && look.font != Some(Font::Symbol) {
            text = text.split('µ').map(str::to_uppercase).collect::<Vec<_>>().join("µ");
        }
        flow.set_page(self.page);
        flow.push(&text, &context.link.clone().or_else(|| self.fields.link()));
    }

    /// Lists the text of a paragraph that was left out.
    pub fn note_unread_text(&mut self) {
        let (struck, hidden) = (std::mem::take(&mut self.struck), std::mem::take(&mut self.hidden));
        if !struck.trim_end_matches(" … ").trim().is_empty() {
            self.assembly.unread(UnreadKind::Aside, "struck-out text", struck.trim_end_matches(" … "), b"");
        }
        if !hidden.trim().is_empty() {
            self.assembly.unread(UnreadKind::Aside, "hidden text", "", hidden.as_bytes());
        }
    }
}
