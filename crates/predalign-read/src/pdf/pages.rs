//! Has the library draw each page, and gives the lines that are on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::hayro_syntax::page::Page as FilePage;
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, RenderContent, TransformExt, interpret,
    interpret_page,
};
use rustc_hash::FxHashMap;

use super::annotations::{Overlay, note_attachments};
use super::budget::Budget;
use super::content::{Content, Unpacker};
use super::drawing::{Drawing, Memory, UNNAMED};
use super::fonts::Fonts;
use super::ink::{hide_covered, read_shapes};
use super::lines::{Line, Word, lines_of};
use super::sheet::Rules;
use super::tags::Tags;
use super::unread::{Kind, Unread, digest};
use super::words::{turn_upright, words};

/// No page that can be read has more characters than this.
const MOST_GLYPHS: usize = 500_000;
/// A word counts as at least this many bytes of text, since each takes far more in memory.
const LEAST_WORD: usize = 4;

pub(super) struct Page {
    /// From 1.
    pub number: usize,
    pub width: f32,
    pub height: f32,
    pub lines: Vec<Line>,
    /// Watermarks, and what the file marks as headers and footers.
    pub aside: Vec<Line>,
    pub rules: Rules,
    pub comments: Vec<String>,
}

/// All that a PDF shows.
#[derive(Default)]
pub(super) struct Shown {
    pub pages: Vec<Page>,
    pub tags: Tags,
    pub unread: Unread,
    /// That of most of the text.
    pub body_size: f32,
    /// Whether Chrome, Edge or another browser of their kind wrote it.
    pub is_from_browser: bool,
    pub named_glyphs: usize,
    pub unnamed_glyphs: usize,
}

struct Drawer<'a, 'b> {
    cache: InterpreterCache<'a>,
    memory: Memory,
    budget: &'b mut Budget,
    has_stale_fields: bool,
    text_bytes: usize,
    shown: Shown,
}

pub(super) fn shown(pdf: &Pdf, budget: &mut Budget) -> Result<Shown, String> {
    let (mut unpacker, mut contents) = (Unpacker::new(budget), Vec::new());
    for (page, number) in pdf.pages().iter().zip(1..) {
        contents.push(unpacker.page(page).map_err(|cause| format!("{cause} (at page {number})"))?);
    }
    let catalogue = pdf.xref().get::<Dict<'_>>(pdf.xref().root_id()).unwrap_or_default();
    let is_from_browser = pdf.metadata().producer.as_ref().is_some_and(|name| name.starts_with(b"Skia/PDF"));
    let mut shown = Shown { tags: Tags::of(pdf, &catalogue), is_from_browser, ..Shown::default() };
    note_attachments(&catalogue, &mut shown.unread, budget)?;
    let has_stale_fields =
        catalogue.get::<Dict<'_>>("AcroForm").and_then(|form| form.get("NeedAppearances")) == Some(true);
    let mut drawer = Drawer {
        cache: InterpreterCache::new(),
        memory: Memory::default(),
        budget,
        has_stale_fields,
        text_bytes: 0,
        shown,
    };
    for ((page, content), number) in pdf.pages().iter().zip(contents).zip(1..) {
        drawer.draw(page, &content, number).map_err(|cause| format!("{cause} (at page {number})"))?;
    }
    drawer.shown.body_size = weigh_fonts(&mut drawer.shown.pages, &drawer.memory.fonts);
    Ok(drawer.shown)
}

impl<'a> Drawer<'a, '_> {
    fn draw(&mut self, page: &FilePage<'a>, content: &Content, number: usize) -> Result<(), String> {
        self.budget.reading.go_on()?;
        let lacks_font = Arc::new(AtomicBool::new(false));
        let heard = lacks_font.clone();
        let settings = InterpreterSettings {
            render_content: RenderContent::ANNOTATIONS,
            warning_sink: Arc::new(move |warning| {
                heard.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Ordering::Relaxed);
            }),
            ..InterpreterSettings::default()
        };
        let (width, height) = page.render_dimensions();
        let (to_sheet, area) =
            (page.initial_transform(true).to_kurbo(), Rect::new(0.0, 0.0, width.into(), height.into()));
        let context = || Context::new(to_sheet, area, &self.cache, page.xref(), settings.clone());
        let mut drawing = Drawing::new((width, height), &mut self.memory, MOST_GLYPHS);
        interpret(TypedIter::new(&content.operators), page.resources(), &mut context(), &mut drawing);
        drawing.end_content();
        interpret_page(page, &mut context(), &mut drawing);
        let Drawing { mut sheet, artwork, pictures, unnamed, cut_off, is_full: false, .. } = drawing else {
            return Err(format!("is a broken PDF: a page has over {MOST_GLYPHS} characters"));
        };

        let (shown, budget) = (&mut self.shown, &mut *self.budget);
        let covered = hide_covered(&mut sheet, budget)?;
        let has_stale_fields = self.has_stale_fields;
        let comments = Overlay { sheet: &mut sheet, unread: &mut shown.unread, budget, page: number, has_stale_fields }
            .lay(page)?;
        turn_upright(&mut sheet);
        read_shapes(&mut sheet, budget)?;
        let struck = String::from_iter(sheet.glyphs.iter().filter(|glyph| glyph.is_struck).map(|glyph| glyph.letter));
        let unnamed_glyphs = sheet.glyphs.iter().filter(|glyph| glyph.letter == UNNAMED && !glyph.is_hidden).count();
        shown.unnamed_glyphs += unnamed_glyphs;
        shown.named_glyphs += sheet.glyphs.len() - unnamed_glyphs;

        let id = page.raw().obj_id().map_or(0, |id| id.obj_number);
        let words = words(sheet.glyphs, &|mark| shown.tags.get(id, mark));
        let all_words = words.body.iter().chain(words.aside.iter().flatten());
        self.text_bytes += all_words.map(|word| LEAST_WORD.max(word.text.len() + 1)).sum::<usize>();
        if self.text_bytes > budget.reading.limits.document_bytes {
            return Err(budget.reading.limits.document_fault());
        }

        let picture_kind = if words.body.is_empty() { Kind::Scan } else { Kind::Picture };
        let mut note = |kind: Kind, content: Option<u64>| {
            content.into_iter().for_each(|it| shown.unread.add(kind, Some(number), it))
        };
        pictures.into_iter().for_each(|picture| note(picture_kind, Some(picture)));
        note(Kind::Drawing, artwork.content());
        note(Kind::Covered, (!covered.is_empty()).then(|| digest(&covered)));
        note(Kind::CutOff, cut_off);
        note(Kind::Struck, (!struck.is_empty()).then(|| digest(&struck)));
        note(Kind::Letters, (unnamed_glyphs > 0).then_some(unnamed));
        note(Kind::Letters, lacks_font.load(Ordering::Relaxed).then(|| digest(&content.operators)));
        note(Kind::Damage, content.is_damaged.then(|| digest(&content.operators)));

        let (lines, aside) = (lines_of(words.body), words.aside.into_iter().flat_map(lines_of).collect());
        shown.pages.push(Page {
            number,
            width: sheet.width,
            height: sheet.height,
            lines,
            aside,
            rules: sheet.rules,
            comments,
        });
        Ok(())
    }
}

/// Marks the words that are bold or code beside the body's font, and gives the body's size.
fn weigh_fonts(pages: &mut [Page], fonts: &Fonts) -> f32 {
    let mut words: Vec<&mut Word> =
        pages.iter_mut().flat_map(|page| &mut page.lines).flat_map(|line| &mut line.words).collect();
    let mut letters = FxHashMap::<(u16, u32), usize>::default();
    for word in words.iter().filter(|word| word.order.is_some()) {
        *letters.entry((word.font, (word.size * 10.0).round() as u32)).or_default() += word.text.len();
    }
    // A manual may have more code than prose.
    let weight = |font: u16, count: usize| if fonts.is_fixed(font) { count } else { count * 4 };
    let body = letters.into_iter().max_by_key(|&((font, size), count)| (weight(font, count), font, size));
    let Some(((body, size), _)) = body else { return 10.0 };
    for word in &mut words {
        word.is_code = fonts.is_fixed(word.font) && !fonts.is_fixed(body);
        word.is_bold = fonts.is_bold(word.font, body);
    }
    size as f32 / 10.0
}
