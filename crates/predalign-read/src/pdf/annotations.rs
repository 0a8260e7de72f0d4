//! What is laid over a page: links, the fields of forms, typed-on text, comments and marks (ISO 32000-2, section 12.5).

use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Object};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{RectExt, TransformExt};

use super::budget::Budget;
use super::sheet::{Finder, Glyph, Link, Origin, Sheet};
use super::strings::{decoded, name_at, text_at};
use super::unread::{Kind, Unread, digest};

/// The flags of an annotation that is not shown.
const HIDDEN: u32 = 1 << 1 | 1 << 5;
const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;
const DEEPEST_FIELD: usize = 16;

pub(super) struct Overlay<'s> {
    pub sheet: &'s mut Sheet,
    pub unread: &'s mut Unread,
    pub budget: &'s mut Budget,
    pub page: usize,
    /// Whether the file says that what its fields show may be out of date.
    pub has_stale_fields: bool,
}

/// The field that has an entry: this one, or else the nearest that it is part of.
fn holder<'a>(field: &Dict<'a>, key: &str) -> Dict<'a> {
    let mut lineage = std::iter::successors(Some(field.clone()), |field| field.get("Parent")).take(DEEPEST_FIELD);
    lineage.find(|field| field.contains_key(key)).unwrap_or_default()
}

/// A field's value as it is shown. A choice may be stored by a code.
fn value_of(field: &Dict<'_>) -> String {
    let values = match holder(field, "V").get::<Object<'_>>("V") {
        Some(Object::Array(values)) => values.iter::<Object<'_>>().filter_map(Object::into_string).collect(),
        other => Vec::from_iter(other.and_then(Object::into_string)),
    };
    let options = holder(field, "Opt").get::<Array<'_>>("Opt").unwrap_or_default();
    let pairs = options.filter_iter::<Array<'_>>().take(1000);
    let pairs =
        Vec::from_iter(pairs.map(|pair| Vec::from_iter(pair.iter::<Object<'_>>().filter_map(Object::into_string))));
    let shown =
        |value| pairs.iter().find(|pair| pair.first() == Some(value)).and_then(|pair| pair.last()).unwrap_or(value);
    Vec::from_iter(values.iter().take(1000).map(|value| decoded(shown(value)))).join(", ")
}

fn is_ticked(field: &Dict<'_>) -> bool {
    let state = field.get::<Name<'_>>("AS").or_else(|| holder(field, "V").get("V"));
    state.is_some_and(|state| !matches!(state.as_str(), "Off" | ""))
}

fn link_of(annotation: &Dict<'_>) -> Link {
    let action = annotation.get::<Dict<'_>>("A").unwrap_or_default();
    let address = action.get::<Object<'_>>("URI").and_then(Object::into_string);
    let address = address.map(|bytes| String::from_utf8(bytes.to_vec()).unwrap_or_else(|_| decoded(&bytes)));
    let file = || text_at(&action, "F").or_else(|| text_at(&action.get("F")?, "F"));
    address.or_else(file).map_or(Link::Within, |target| Link::Out(target.into()))
}

/// The areas that an annotation marks, in the file's own measures: one for each line of text, or else its box.
fn marked_areas(annotation: &Dict<'_>, whole: Rect) -> Vec<Rect> {
    let numbers = annotation.get::<Vec<f64>>("QuadPoints").unwrap_or_default();
    let of_corners =
        |at: &[f64]| Rect::new(at[0], at[1], at[4], at[5]).abs().union(Rect::new(at[2], at[3], at[6], at[7]).abs());
    if numbers.len() < 8 { vec![whole] } else { numbers.chunks_exact(8).map(of_corners).collect() }
}

impl Overlay<'_> {
    /// Lays a page's annotations over its sheet, on which their looks are already drawn. Gives the comments.
    pub fn lay(mut self, page: &Page<'_>) -> Result<Vec<String>, String> {
        let Some(annotations) = page.raw().get::<Array<'_>>("Annots") else { return Ok(Vec::new()) };
        let (finder, to_sheet) = (Finder::new(&self.sheet.glyphs), page.initial_transform(true).to_kurbo());
        let mut comments = Vec::new();
        for annotation in annotations.filter_iter::<Dict<'_>>() {
            if annotation.get::<u32>("F").unwrap_or(0) & HIDDEN != 0 {
                continue;
            }
            let whole = annotation.get::<hayro_interpret::hayro_syntax::object::Rect>("Rect");
            let whole = whole.map_or(Rect::ZERO, |rect| rect.to_kurbo().abs());
            let (area, kind) = (to_sheet.transform_rect_bbox(whole), name_at(&annotation, "Subtype"));
            let said = text_at(&annotation, "Contents").unwrap_or_default();
            self.budget.spend(said.len())?;
            match kind.as_str() {
                "Link" | "StrikeOut" => {
                    let link = (kind == "Link").then(|| link_of(&annotation));
                    for part in marked_areas(&annotation, whole) {
                        let marked = finder.within(to_sheet.transform_rect_bbox(part), self.budget)?;
                        if let Some(Link::Out(target)) = &link {
                            // Each block that it covers will hold the target.
                            self.budget.spend(target.len() * (1 + marked.len() / 32))?;
                        }
                        for at in marked {
                            match &link {
                                Some(link) => self.sheet.glyphs[at].link = Some(link.clone()),
                                None => self.sheet.glyphs[at].strike(),
                            }
                        }
                    }
                }
                "Widget" => self.field(&annotation, area, &finder)?,
                "FreeText" => self.show(&said, area, &finder, false)?,
                "Ink" => {
                    let strokes = annotation.get::<Array<'_>>("InkList").unwrap_or_default();
                    self.unread.add(Kind::Handwriting, Some(self.page), digest(strokes.data()));
                }
                "FileAttachment" => {
                    let file = annotation.get::<Dict<'_>>("FS").unwrap_or_default();
                    self.unread.add(Kind::Attachment, Some(self.page), attachment_digest(&file, self.budget)?);
                }
                _ => {}
            }
            if !matches!(kind.as_str(), "Link" | "Widget" | "FreeText" | "Popup") && !said.trim().is_empty() {
                comments.push(said);
            }
        }
        Ok(comments)
    }

    fn field(&mut self, field: &Dict<'_>, area: Rect, finder: &Finder) -> Result<(), String> {
        let flags = holder(field, "Ff").get::<u32>("Ff").unwrap_or(0);
        match name_at(&holder(field, "FT"), "FT").as_str() {
            "Btn" if flags & PUSH_BUTTON == 0 => {
                self.show(if is_ticked(field) { "☒" } else { "☐" }, area, finder, true)
            }
            "Tx" | "Ch" if flags & PASSWORD == 0 => self.show(&value_of(field), area, finder, self.has_stale_fields),
            _ => Ok(()),
        }
    }

    /// Puts a text into an area, unless that already shows it. What it shows may be formatted, as an amount or a date is,
    /// and then it stays. A text that is cut short, or that is drawn a letter to a box, is replaced.
    fn show(&mut self, text: &str, area: Rect, finder: &Finder, always: bool) -> Result<(), String> {
        self.budget.spend(text.len() * 32)?;
        let glyphs = &mut self.sheet.glyphs;
        let mut drawn = finder.within(area, self.budget)?;
        drawn.retain(|&at| glyphs[at].origin == Origin::Added);
        let shown = String::from_iter(drawn.iter().map(|&at| glyphs[at].letter).filter(|c| !c.is_whitespace()));
        let wanted = String::from_iter(text.split_whitespace());
        let is_spread =
            drawn.windows(2).all(|pair| glyphs[pair[1]].x - glyphs[pair[0]].x > 1.3 * glyphs[pair[0]].width);
        if wanted.is_empty() || !always && (!wanted.contains(&shown) || wanted == shown && !is_spread) {
            return Ok(());
        }
        drawn.iter().for_each(|&at| glyphs[at].is_hidden = true);
        // It takes the size and the baseline of the text beside it.
        let (left, width) = (area.x0 as f32, area.width().max(1.0) as f32);
        let first_line = Rect::new(area.x0 - 200.0, area.y0, area.x1 + 200.0, area.y1.min(area.y0 + 24.0));
        let beside = finder.within(first_line, self.budget)?.into_iter().map(|at| &glyphs[at]);
        let beside =
            beside.filter(|glyph| glyph.angle == 0).min_by(|a, b| (a.x - left).abs().total_cmp(&(b.x - left).abs()));
        let (y, size) = beside.map_or((area.y1.min(area.y0 + 12.0) as f32 - 2.0, 10.0), |glyph| (glyph.y, glyph.size));
        let step = (width / text.chars().count() as f32).min(size / 2.0);
        let template = Glyph { y, size, width: step, origin: Origin::Added, ..Glyph::default() };
        let placed = |(at, letter): (usize, char)| Glyph { letter, x: left + at as f32 * step, ..template.clone() };
        glyphs.extend(text.chars().chain([' ']).enumerate().map(placed));
        Ok(())
    }
}

fn attachment_digest(file: &Dict<'_>, budget: &mut Budget) -> Result<u64, String> {
    let stream = file.get::<Dict<'_>>("EF").and_then(|versions| versions.get::<Object<'_>>("F")?.into_stream());
    let bytes = stream.map(|stream| stream.raw_data()).unwrap_or_default();
    budget.spend(bytes.len() / 16)?;
    Ok(digest(bytes))
}

/// Notes the files that are attached to the whole document, and a form that only Adobe's programs lay out.
pub(super) fn note_attachments(catalogue: &Dict<'_>, unread: &mut Unread, budget: &mut Budget) -> Result<(), String> {
    let mut due =
        Vec::from_iter(catalogue.get::<Dict<'_>>("Names").and_then(|names| names.get::<Dict<'_>>("EmbeddedFiles")));
    while let Some(node) = due.pop() {
        budget.spend(100 + node.data().len() * 16)?;
        due.extend(node.get::<Array<'_>>("Kids").unwrap_or_default().filter_iter::<Dict<'_>>());
        for file in node.get::<Array<'_>>("Names").unwrap_or_default().filter_iter::<Dict<'_>>() {
            unread.add(Kind::Attachment, None, attachment_digest(&file, budget)?);
        }
    }
    if catalogue.get::<bool>("NeedsRendering") == Some(true) {
        let parts = match catalogue.get::<Dict<'_>>("AcroForm").and_then(|form| form.get::<Object<'_>>("XFA")) {
            Some(Object::Array(parts)) => parts.iter::<Object<'_>>().filter_map(Object::into_stream).take(32).collect(),
            other => Vec::from_iter(other.and_then(Object::into_stream)),
        };
        unread.add(Kind::DynamicForm, None, parts.iter().fold(0, |sum, part| digest((sum, part.raw_data()))));
    }
    Ok(())
}
