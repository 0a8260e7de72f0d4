//! Takes down what `hayro-interpret` draws for a page.

use hayro_interpret::font::{self, GlyphId, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::{Dict, Stream};
use hayro_interpret::kurbo::{Affine, BezPath, Rect, Shape};
use hayro_interpret::{BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask};
use rustc_hash::FxHashMap;

use super::fonts::Fonts;
use super::shapes::{self, Artwork};
use super::sheet::{Glyph, Origin, Sheet};
use super::strings::{name_at, text_at};
use super::unread::digest;

/// A picture narrower than this, in points, is a rule or a bullet.
const SMALLEST_PICTURE: f64 = 9.0;
/// A gap of this many ems between all the letters of a run is only wide spacing.
const LETTER_SPACING: std::ops::Range<f32> = 0.04..0.45;
pub(super) const UNNAMED: char = '\u{fffd}';

/// An open stretch of marked content (ISO 32000-2, section 14.6).
#[derive(Default)]
struct Marked {
    origin: Origin,
    mark: Option<u32>,
    /// The text that its glyphs stand for, and the first of them.
    actual: Option<(String, usize)>,
}

/// What is kept from page to page.
#[derive(Default)]
pub(super) struct Memory {
    pub fonts: Fonts,
    /// The digest of each picture, by its number in the file.
    pictures: FxHashMap<u32, u64>,
}

pub(super) struct Drawing<'m> {
    pub sheet: Sheet,
    pub artwork: Artwork,
    pub pictures: Vec<u64>,
    /// The digest of the codes that no font gives a letter for.
    pub unnamed: u64,
    /// The digest of what runs out at the side of its frame or its page.
    pub cut_off: Option<u64>,
    pub is_full: bool,
    pub origin: Origin,
    memory: &'m mut Memory,
    most_glyphs: usize,
    page: Rect,
    clips: Vec<Rect>,
    /// For each open group, whether all in it is opaque.
    groups: Vec<bool>,
    marked: Vec<Marked>,
}

/// The red, green, blue and opacity of a plain paint.
fn colour(props: &DrawProps<'_>) -> Option<[f32; 4]> {
    match &props.paint {
        Paint::Color(colour) => Some(colour.to_rgba().components()),
        Paint::Pattern(_) => None,
    }
}

/// In thousandths of an em.
fn advance(glyph: &font::Glyph<'_>) -> f32 {
    match glyph {
        font::Glyph::Outline(glyph) => glyph.advance_width().unwrap_or(0.0),
        font::Glyph::Type3(glyph) => glyph.advance_width().unwrap_or(0.0),
    }
}

/// What a glyph stands for. One that its font does not name is a space if it has no ink.
fn drawn_text(glyph: &font::Glyph<'_>) -> BfString {
    match (glyph.as_unicode(), glyph) {
        // A font of emoji draws the mark that asks for colour with its space, and so gives both one name.
        (Some(BfString::Char('\u{fe0f}')), _) if advance(glyph) > 0.0 => BfString::Char(' '),
        (Some(BfString::String(text)), _) => BfString::String(text),
        (Some(BfString::Char(letter)), _) if letter.is_whitespace() || !letter.is_control() => BfString::Char(letter),
        (_, font::Glyph::Outline(glyph)) if glyph.glyph_id() != GlyphId::NOTDEF && glyph.outline().is_empty() => {
            BfString::Char(' ')
        }
        _ => BfString::Char(UNNAMED),
    }
}

/// Widens the letters of a run that is set with wide spacing, so that they are not taken for words.
fn close_up(run: &mut [Glyph]) {
    let gap = |pair: &[Glyph]| (pair[1].x - pair[0].x).hypot(pair[1].y - pair[0].y) - pair[0].width;
    let Some(size) = run.first().map(|glyph| glyph.size) else { return };
    if run.len() < 4 || run.windows(2).take(3).any(|pair| gap(pair) < LETTER_SPACING.start * size) {
        return;
    }
    let in_words = run.windows(2).filter(|pair| pair.iter().all(|glyph| glyph.letter.is_alphabetic()));
    let mut gaps = Vec::from_iter(in_words.map(gap));
    gaps.sort_by(f32::total_cmp);
    if let Some(&usual) = gaps.get(gaps.len() / 2).filter(|&usual| LETTER_SPACING.contains(&(usual / size))) {
        run.iter_mut().for_each(|glyph| glyph.width += usual);
    }
}

impl<'m> Drawing<'m> {
    pub fn new((width, height): (f32, f32), memory: &'m mut Memory, most_glyphs: usize) -> Self {
        Self {
            sheet: Sheet { width, height, ..Sheet::default() },
            artwork: Artwork::default(),
            pictures: Vec::new(),
            unnamed: 0,
            cut_off: None,
            is_full: false,
            origin: Origin::Page,
            memory,
            most_glyphs,
            page: Rect::new(0.0, 0.0, width.into(), height.into()),
            clips: Vec::new(),
            groups: Vec::new(),
            marked: Vec::new(),
        }
    }

    /// Closes what the page's content left open, before its annotations are drawn.
    pub fn end_content(&mut self) {
        while !self.marked.is_empty() {
            self.end_marked_content();
        }
        self.origin = Origin::Added;
    }

    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or(self.page)
    }

    /// Adds a glyph for each letter of a text. They share the width of `whole`.
    fn spell(&mut self, text: &str, whole: Glyph) {
        let (sin, cos) = f32::from(whole.angle).to_radians().sin_cos();
        let width = whole.width / text.chars().count() as f32;
        self.is_full |= self.sheet.glyphs.len() + text.len() > self.most_glyphs;
        for (at, letter) in text.chars().enumerate().take_while(|_| !self.is_full) {
            let along = at as f32 * width;
            self.sheet.glyphs.push(Glyph {
                letter,
                width,
                x: whole.x + along * cos,
                y: whole.y + along * sin,
                ..whole.clone()
            });
        }
    }

    fn picture_digest(&mut self, stream: &Stream<'_>) -> u64 {
        match stream.obj_id().obj_number {
            0 => digest(stream.raw_data()),
            number => *self.memory.pictures.entry(number).or_insert_with(|| digest(stream.raw_data())),
        }
    }
}

impl<'a> Device<'a> for Drawing<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        self.is_full |= self.sheet.glyphs.len() + run.glyphs().len() > self.most_glyphs;
        let Some(first) = run.glyphs().first().filter(|_| !self.is_full) else { return };
        let [a, b, c, d, ..] = (props.transform * first.transform()).as_coeffs();
        let (stretch, size) = (a.hypot(b), (a * d - b * c).abs() / a.hypot(b));
        // The library stretches each glyph of a font that stands in for a missing one, which says nothing of its advance.
        let is_stretched =
            run.glyphs().iter().any(|glyph| glyph.transform().as_coeffs()[..2] != first.transform().as_coeffs()[..2]);
        let (scale, clip, start) = (if is_stretched { size } else { stretch }, self.clip(), self.sheet.glyphs.len());
        let marked = self.marked.last();
        let template = Glyph {
            size: size as f32 * 1000.0,
            angle: b.atan2(a).to_degrees().round().rem_euclid(360.0) as u16,
            font: self.memory.fonts.number_of(first),
            origin: marked.map_or(self.origin, |marked| marked.origin),
            mark: marked.and_then(|marked| marked.mark),
            ..Glyph::default()
        };
        if !template.size.is_normal() {
            return;
        }
        for drawn in run.glyphs() {
            let (advance, place) = (advance(drawn), props.transform * drawn.transform().translation().to_point());
            let glyph =
                Glyph { x: place.x as f32, y: place.y as f32, width: advance.abs() * scale as f32, ..template.clone() };
            let (text, centre) = (drawn_text(drawn), glyph.centre());
            if !clip.contains(centre) {
                let is_cut_off = (clip.y0..clip.y1).contains(&centre.y) && !matches!(text, BfString::Char(' '));
                self.cut_off = is_cut_off.then(|| digest((self.cut_off, format!("{text:?}")))).or(self.cut_off);
                continue;
            }
            match text {
                BfString::String(text) => self.spell(&text, glyph),
                BfString::Char(letter) => {
                    self.unnamed =
                        if letter == UNNAMED { digest((self.unnamed, drawn.char_code())) } else { self.unnamed };
                    self.memory.fonts.measure(template.font, drawn, letter, advance);
                    self.sheet.glyphs.push(Glyph { letter: self.memory.fonts.sign(template.font, letter), ..glyph });
                }
            }
        }
        close_up(&mut self.sheet.glyphs[start..]);
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let is_blank = colour(&props).is_some_and(|[r, g, b, opacity]| r.min(g).min(b) > 0.99 || opacity == 0.0);
        let path = props.transform * path;
        if !path.control_box().overlaps(self.clip()) {
            return;
        }
        let is_filled = matches!(mode, DrawMode::Fill(_));
        if !is_blank {
            shapes::add(&mut self.sheet, &mut self.artwork, &path, is_filled);
        }
        // A field says by itself whether it is ticked.
        if self.origin == Origin::Page {
            shapes::add_small(&mut self.sheet, &path, is_filled, is_blank);
        }
    }

    fn draw_rect(&mut self, rect: &Rect, props: DrawProps<'a>, mode: &DrawMode) {
        let [a, b, c, d, ..] = props.transform.as_coeffs();
        let area = props.transform.transform_rect_bbox(*rect).intersect(self.clip());
        let is_plain =
            props.soft_mask.is_none() && props.blend_mode == BlendMode::Normal && a * b == 0.0 && c * d == 0.0;
        let is_opaque = is_plain && self.groups.last() != Some(&false) && colour(&props).is_some_and(|it| it[3] >= 1.0);
        if is_opaque && matches!(mode, DrawMode::Fill(_)) && area.width().min(area.height()) > 5.0 {
            self.sheet.covers.extend((!self.sheet.glyphs.is_empty()).then_some((area, self.sheet.glyphs.len())));
        }
        self.draw_path(&rect.to_path(0.1), props, mode);
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Affine::scale_non_uniform(image.width().into(), image.height().into());
        let area = (props.transform * pixels).transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)).intersect(self.clip());
        if area.width().min(area.height()) >= SMALLEST_PICTURE {
            let content = match &image {
                Image::Stencil(stencil) => self.picture_digest(stencil.stream()),
                Image::Raster(raster) => self.picture_digest(raster.stream()),
            };
            self.pictures.push(content);
        }
    }

    fn push_clip_rect(&mut self, rect: &Rect) {
        self.clips.push(rect.intersect(self.clip()));
        self.groups.push(self.groups.last() != Some(&false));
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(clip.path.control_box().intersect(self.clip()));
        // A box that is clipped to another shape does not cover all that is under it.
        self.groups.push(self.groups.last() != Some(&false) && clip.path.elements().len() <= 6);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
        self.groups.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        let is_opaque = opacity >= 1.0 && mask.is_none() && blend == BlendMode::Normal;
        self.groups.push(is_opaque && self.groups.last() != Some(&false));
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        let (outer, none) = (self.marked.last(), Dict::empty());
        let properties = properties.unwrap_or(&none);
        let is_furniture = tag == b"Artifact" && name_at(properties, "Type") == "Pagination";
        self.marked.push(Marked {
            origin: if is_furniture { Origin::Furniture } else { outer.map_or(self.origin, |outer| outer.origin) },
            mark: properties.get::<u32>("MCID").or(outer.and_then(|outer| outer.mark)),
            actual: text_at(properties, "ActualText")
                .filter(|text| (1..=8).contains(&text.chars().count()))
                .map(|text| (text, self.sheet.glyphs.len())),
        });
    }

    fn end_marked_content(&mut self) {
        let Some((text, start)) = self.marked.pop().and_then(|marked| marked.actual) else { return };
        let drawn = self.sheet.glyphs.get(start..).unwrap_or_default();
        let Some((first, last)) = drawn.first().zip(drawn.last()) else { return };
        // It is meant for a ligature or a symbol. What stands for more could say something else than the page shows.
        if drawn.len() <= 4 && (first.y - last.y).abs() < first.size / 2.0 {
            let whole = Glyph { width: (last.x - first.x).hypot(last.y - first.y) + last.width, ..first.clone() };
            self.sheet.glyphs.truncate(start);
            self.spell(&text, whole);
        }
    }
}
