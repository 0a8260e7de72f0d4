//! A part of a Word file as a tree. Names have no prefixes, since programs choose their own.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::assembly::Assembly;

pub(super) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is a damaged Word file: {cause}")
}

#[derive(Default)]
pub(super) struct Node {
    pub name: Box<str>,
    attributes: Vec<(Box<str>, Box<str>)>,
    pub children: Vec<Node>,
    pub text: String,
}

impl Node {
    fn new(tag: &BytesStart<'_>, assembly: &mut Assembly<'_>) -> Result<Self, String> {
        assembly.count_elements(1)?;
        let mut node = Self { name: tag.local_name().as_ref().into(), ..Self::default() };
        // The check for a repeated name takes time with the square of their number.
        for attribute in tag.attributes().with_checks(false).flatten() {
            let name = attribute.key.local_name();
            // Word stamps most elements with the sessions in which they were edited.
            if !name.as_ref().starts_with("rsid") {
                assembly.count_bytes(size_of::<(Box<str>, Box<str>)>())?;
                node.attributes.push((name.as_ref().into(), unescape(&attribute.value).map_err(damaged)?.into()));
            }
        }
        node.attributes.shrink_to_fit();
        Ok(node)
    }

    /// The root element.
    pub fn parse(xml: &str, assembly: &mut Assembly<'_>) -> Result<Self, String> {
        let (mut reader, mut around, mut open) = (Reader::from_str(xml), Vec::new(), Self::default());
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(_) if around.len() == assembly.limits.depth => return Err(assembly.limits.depth_fault()),
                Event::Start(tag) => around.push(std::mem::replace(&mut open, Self::new(&tag, assembly)?)),
                Event::End(_) => {
                    let outer = around.pop().ok_or_else(|| damaged("it closes an element that is not open"))?;
                    let mut closed = std::mem::replace(&mut open, outer);
                    closed.children.shrink_to_fit();
                    open.children.push(closed);
                }
                Event::Text(text) => open.text.push_str(&text),
                Event::CData(text) => open.text.push_str(&text),
                Event::GeneralRef(name) => open.text.push_str(&unescape(&format!("&{};", &*name)).map_err(damaged)?),
                Event::Eof if around.is_empty() => return Ok(open.children.into_iter().next().unwrap_or_default()),
                Event::Eof => return Err(damaged("its text is cut short")),
                _ => {}
            }
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| &**own == name).map(|(_, value)| &**value)
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| &*child.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }

    /// The first element of a name at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.children.iter().find_map(|child| if &*child.name == name { Some(child) } else { child.find(name) })
    }

    /// The value of a property, such as "2" in `<w:ilvl w:val="2"/>`.
    pub fn value(&self, property: &'static str) -> Option<&str> {
        self.child(property)?.attribute("val")
    }

    pub fn number<T: std::str::FromStr>(&self, property: &'static str) -> Option<T> {
        self.value(property)?.parse().ok()
    }

    /// Whether a property is on, if it is there. With no value it is on.
    pub fn switch(&self, property: &'static str) -> Option<bool> {
        self.child(property).map(|switch| switch.attribute("val").is_none_or(is_on))
    }

    /// What a reader sees of its children: not deleted or moved text, nor properties, nor the copy of a drawing that is
    /// kept for old programs, nor the guides above East Asian letters.
    pub fn shown(&self) -> impl Iterator<Item = &Self> {
        let count = if &*self.name == "AlternateContent" { 1 } else { usize::MAX };
        let is_shown =
            |child: &&Self| !matches!(&*child.name, "del" | "moveFrom" | "rt") && !child.name.ends_with("Pr");
        self.children.iter().filter(is_shown).take(count)
    }

    /// Adds the shown elements that have one of some names, from inside any others that wrap them.
    pub fn gather<'a>(&'a self, names: &[&str], found: &mut Vec<&'a Self>) {
        for child in self.shown() {
            if names.contains(&&*child.name) { found.push(child) } else { child.gather(names, found) }
        }
    }

    pub fn gathered(&self, names: &[&str]) -> Vec<&Self> {
        let mut found = Vec::new();
        self.gather(names, &mut found);
        found
    }

    /// Its text, with a space after each paragraph.
    pub fn words(&self) -> String {
        match &*self.name {
            "t" => self.text.clone(),
            name => self.shown().map(Self::words).chain((name == "p").then(|| " ".into())).collect(),
        }
    }
}

pub(super) fn is_on(value: &str) -> bool {
    !matches!(value, "0" | "false" | "off")
}
