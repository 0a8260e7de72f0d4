//! The text of a Word file (ECMA-376, part 1, section 17), as it reads once its tracked changes are accepted.

use std::io::{Cursor, Read};

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::prose::{end_paragraph, raised};
use super::reading::Limits;

/// Elements whose text a reader does not see: moved or deleted text, a drawing's copy for old programs, the guides
/// above East Asian letters, and formatting that is not a run's own.
const UNSEEN: [&str; 6] = ["del", "moveFrom", "Fallback", "rt", "pPr", "rPrChange"];
/// In half-points, the least rise that makes a superscript. LibreOffice may write one so; a smaller rise only adjusts a line.
const LEAST_RISE: i32 = 6;

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is a damaged Word file: {cause}")
}

fn value(element: &BytesStart<'_>) -> Option<String> {
    let mut attributes = element.attributes().flatten();
    attributes.find(|attribute| attribute.key.local_name().as_ref() == "val").map(|attribute| attribute.value.into())
}

#[derive(Default)]
struct Body {
    text: String,
    /// The text around each open text box. A box comes after the paragraph that anchors it, not in the middle.
    outer: Vec<String>,
    boxes: String,
    cell_start: usize,
    /// Where the open paragraph starts. One with no text, such as an empty cell, ends nothing.
    paragraph_start: usize,
    is_in_text: bool,
    is_hidden: bool,
    is_raised: bool,
}

impl Body {
    fn push(&mut self, text: &str) {
        if !self.is_hidden {
            self.text.push_str(&if self.is_raised { raised(text) } else { text.into() });
        }
    }

    fn open(&mut self, element: &BytesStart<'_>) {
        match element.local_name().as_ref() {
            "t" => self.is_in_text = true,
            "r" => (self.is_hidden, self.is_raised) = (false, false),
            "vanish" => self.is_hidden = !matches!(value(element).as_deref(), Some("0" | "false" | "off")),
            "vertAlign" => self.is_raised |= value(element).as_deref() == Some("superscript"),
            "position" => self.is_raised |= value(element).and_then(|rise| rise.parse().ok()) >= Some(LEAST_RISE),
            "tab" | "ptab" => self.push("\t"),
            "br" | "cr" => self.push("\n"),
            "noBreakHyphen" => self.push("-"),
            "p" if self.outer.is_empty() => self.paragraph_start = self.text.len(),
            "tc" => self.cell_start = self.text.len(),
            "txbxContent" => self.outer.push(std::mem::take(&mut self.text)),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "t" => self.is_in_text = false,
            "p" if self.outer.is_empty() && self.boxes.is_empty() && self.text.len() == self.paragraph_start => {}
            "p" | "tr" => {
                end_paragraph(&mut self.text);
                if self.outer.is_empty() {
                    self.text.push_str(&std::mem::take(&mut self.boxes));
                }
            }
            // The cells of a row stay together, since one alone, such as "30 days", says nothing.
            "tc" if self.text.get(self.cell_start..).is_some_and(|cell| !cell.trim_end().is_empty()) => {
                self.text.truncate(self.text.trim_end().len());
                self.text.push(' ');
            }
            "txbxContent" => {
                let inner = std::mem::replace(&mut self.text, self.outer.pop().unwrap_or_default());
                self.boxes.push_str(&inner);
            }
            _ => {}
        }
    }

    fn read(&mut self, xml: &str, limits: &Limits) -> Result<(), String> {
        let (mut reader, mut depth) = (Reader::from_str(xml), 0);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(element) if UNSEEN.contains(&element.local_name().as_ref()) => {
                    reader.read_to_end(element.name()).map_err(damaged)?;
                }
                Event::Start(_) if depth == limits.depth => return Err(limits.depth_fault()),
                Event::Start(element) => {
                    depth += 1;
                    self.open(&element);
                }
                Event::End(element) => {
                    depth -= 1;
                    self.close(element.local_name().as_ref());
                }
                Event::Text(text) if self.is_in_text => self.push(&text),
                Event::CData(text) if self.is_in_text => self.push(&text),
                Event::GeneralRef(name) if self.is_in_text => {
                    self.push(&unescape(&format!("&{};", &*name)).map_err(damaged)?)
                }
                Event::Eof if depth > 0 => return Err(damaged("its text is cut short")),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}

/// The body, and then the footnotes and endnotes. Page headers, footers and comments are left out.
pub(super) fn text(bytes: &[u8], limits: &Limits) -> Result<String, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // Word on the web names the body document2.xml.
    let is_body = |name: &String| name.starts_with("word/document") && name.ends_with(".xml");
    let main =
        archive.file_names().flatten().map(String::from).filter(is_body).min().ok_or(
            "is an Excel, OpenDocument or zip file; save a document as .docx or plain text, and a sheet as CSV",
        )?;
    let (mut body, mut room) = (Body::default(), limits.record_bytes);
    for name in [&main, "word/footnotes.xml", "word/endnotes.xml"] {
        if archive.index_for_name(name).is_some() {
            let mut xml = Vec::new();
            archive
                .by_name(name)
                .map_err(damaged)?
                .take((room as u64).saturating_add(1))
                .read_to_end(&mut xml)
                .map_err(damaged)?;
            room = room.checked_sub(xml.len()).ok_or_else(|| limits.file_fault())?;
            body.read(&encoding_rs::UTF_8.decode(&xml).0, limits)?;
        }
    }
    Ok(body.text.trim().into())
}
