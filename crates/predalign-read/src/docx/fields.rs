//! Fields: an instruction, and the result that is shown in its place (ECMA-376, part 1, section 17.16).

use std::rc::Rc;

use super::symbols::Font;
use super::xml::Node;
use crate::flow::Link;

/// Stands for a page's number in a header or a footer. Unicode keeps this code point for such use.
pub(super) const PAGE_NUMBER: &str = "\u{fdd0}";
/// What stands around a page's number and says nothing without it.
const PAGE_WORDS: [&str; 10] = ["page", "pages", "p.", "pg.", "of", "/", "-", "–", "—", "|"];

#[derive(Default)]
struct Field {
    instruction: String,
    is_at_result: bool,
    /// What it shows in place of any result that is stored.
    shown: Option<String>,
    link: Link,
    is_contents: bool,
}

/// The words of an instruction. What is in quotation marks is one word.
fn words(instruction: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (at, part) in instruction.split('"').enumerate() {
        if at % 2 == 1 { words.push(part) } else { words.extend(part.split_whitespace()) }
    }
    words
}

/// Where a link leads. A bookmark's name alone is no target: nobody sees it, and programs make such names up.
pub(super) fn link(address: Option<&str>, bookmark: Option<&str>) -> Link {
    let address = address?;
    Some(bookmark.map_or(Rc::from(address), |bookmark| format!("{address}#{bookmark}").into()))
}

/// What a tick box or a drop-down list of a form shows.
fn form_value(data: &Node) -> Option<String> {
    if let Some(tick_box) = data.child("checkBox") {
        let is_ticked = tick_box.switch("checked").or(tick_box.switch("default")) == Some(true);
        return Some(if is_ticked { "☒" } else { "☐" }.into());
    }
    let list = data.child("ddList")?;
    let chosen = list.all("listEntry").nth(list.number("result").or(list.number("default")).unwrap_or(0))?;
    chosen.attribute("val").map(Into::into)
}

impl Field {
    /// Takes in its instruction, once that is whole.
    fn settle(&mut self, is_in_margin: bool) {
        let words = words(&self.instruction);
        let after = |switch: &str| words.iter().skip_while(|&&word| word != switch).nth(1).copied();
        match words.first().map(|name| name.to_uppercase()).unwrap_or_default().as_str() {
            "HYPERLINK" => self.link = link(words.get(1).copied().filter(|word| !word.starts_with('\\')), after("\\l")),
            "TOC" => self.is_contents = true,
            "PAGE" | "NUMPAGES" | "SECTIONPAGES" if is_in_margin => self.shown = Some(PAGE_NUMBER.into()),
            "MACROBUTTON" => self.shown = words.get(2..).map(|label| label.join(" ")),
            "SYMBOL" => {
                let code = words.get(1).and_then(|code| char::from_u32(code.parse().ok()?));
                self.shown = code.map(|code| Font::named(after("\\f").unwrap_or("")).sign(code).into());
            }
            _ => {}
        }
        self.is_at_result = true;
    }
}

/// The fields that are open, the outermost first.
#[derive(Default)]
pub(super) struct Fields {
    open: Vec<Field>,
    pub is_in_margin: bool,
}

impl Fields {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// `data` is that of a form's field.
    pub fn begin(&mut self, data: Option<&Node>) {
        self.open.push(Field { shown: data.and_then(form_value), ..Field::default() });
    }

    pub fn instruct(&mut self, text: &str) {
        if let Some(field) = self.open.last_mut() {
            field.instruction.push_str(text);
        }
    }

    pub fn start_result(&mut self) {
        if let Some(field) = self.open.last_mut().filter(|field| !field.is_at_result) {
            field.settle(self.is_in_margin);
        }
    }

    /// Ends a field, and gives what it shows in place of a stored result.
    pub fn end(&mut self) -> Option<String> {
        self.start_result();
        self.open.pop()?.shown.filter(|_| self.open.iter().all(|outer| outer.is_at_result))
    }

    /// Whether text is seen here. The result of a field inside another's instruction is not.
    pub fn show_text(&self) -> bool {
        let Some((inner, outer)) = self.open.split_last() else { return true };
        !inner.is_at_result || inner.shown.is_none() && outer.iter().all(|field| field.is_at_result)
    }

    pub fn link(&self) -> Link {
        self.open.iter().rev().find_map(|field| field.link.clone())
    }

    pub fn are_in_contents(&self) -> bool {
        self.open.iter().any(|field| field.is_contents)
    }
}

/// A line of a header or a footer, less its page's number and the words that only go with that.
pub(super) fn without_page_numbers(line: &str) -> String {
    let spaced = line.replace(PAGE_NUMBER, &format!(" {PAGE_NUMBER} "));
    let words = Vec::from_iter(spaced.split_whitespace());
    let goes_with_number = |word: &&str| *word == PAGE_NUMBER || PAGE_WORDS.contains(&word.to_lowercase().as_str());
    let runs = words.chunk_by(|one, next| goes_with_number(one) && goes_with_number(next));
    if !line.contains(PAGE_NUMBER) {
        return line.into();
    }
    format!(" {} ", Vec::from_iter(runs.filter(|run| !run.contains(&PAGE_NUMBER))).concat().join(" "))
}

/// An entry of a table of contents, less the page that it gives, which moves whenever text before it grows.
pub(super) fn without_entry_page(entry: &str) -> String {
    let is_page = |page: &str| page.chars().all(|c| c.is_ascii_digit()) || page.chars().all(|c| "ivxl".contains(c));
    entry.rsplit_once('\t').filter(|(_, page)| is_page(page.trim())).map_or(entry, |(words, _)| words).into()
}
