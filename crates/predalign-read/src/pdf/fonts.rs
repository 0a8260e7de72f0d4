//! A font's character codes, as text and as widths (ISO 32000-1, sections 9.6, 9.7 and 9.10).

use std::collections::{BTreeMap, HashMap};

use lopdf::{Dictionary, Document, Encoding, Object};

/// The width of a glyph, in ems, where a font gives none, as the 14 standard fonts need not.
const USUAL_WIDTH: f32 = 0.5;
/// The codes from 11 in TeX's fonts of text and of symbols, whose encoding is only inside the font's own program.
const TEX_LIGATURES: &[&str] = &["ff", "fi", "fl", "ffi", "ffl"];
const TEX_SYMBOLS: &[&str] = &["⊘", "⊙", "○", "◦", "•"];

pub(super) struct Glyph {
    /// None if the font does not say what the glyph stands for.
    pub text: Option<String>,
    /// In ems.
    pub width: f32,
}

pub(super) struct Font<'a> {
    /// None for a composite font with no table of its glyphs' meanings, whose codes are only their places in the font.
    encoding: Option<Encoding<'a>>,
    pub code_bytes: usize,
    /// From the first code of a run, its last code and the width of them all.
    widths: BTreeMap<i64, (i64, f32)>,
    default_width: f32,
    /// What the codes from 11 stand for if the font does not say.
    unnamed: &'static [&'static str],
    glyphs: HashMap<i64, Glyph>,
}

fn array<'a>(pdf: &'a Document, dictionary: &'a Dictionary, key: &[u8]) -> Vec<&'a Object> {
    let items = dictionary.get_deref(key, pdf).and_then(Object::as_array).into_iter().flatten();
    items.map(|item| pdf.dereference(item).map_or(item, |(_, object)| object)).collect()
}

fn run<'a>(
    first: i64,
    widths: impl IntoIterator<Item = &'a Object>,
    unit: f32,
) -> impl Iterator<Item = (i64, (i64, f32))> {
    (first..=u16::MAX.into())
        .zip(widths)
        .map(move |(code, width)| (code, (code, width.as_float().unwrap_or(0.0) * unit)))
}

/// A composite font lists its widths as `first [w w …]` or `first last w`.
fn composite_widths(mut items: &[&Object]) -> BTreeMap<i64, (i64, f32)> {
    let mut widths = BTreeMap::new();
    loop {
        items = match items {
            [Object::Integer(first), Object::Array(each), rest @ ..] => {
                widths.extend(run(*first, each, 0.001));
                rest
            }
            [Object::Integer(first), Object::Integer(last), width, rest @ ..] => {
                widths.insert(*first, (*last, width.as_float().unwrap_or(0.0) * 0.001));
                rest
            }
            _ => return widths,
        }
    }
}

impl<'a> Font<'a> {
    /// `room` is the most bytes that the font's table of meanings may take once it is decompressed.
    pub fn new(pdf: &'a Document, font: &'a Dictionary, room: usize) -> lopdf::Result<Self> {
        let number = |font: &Dictionary, key: &[u8]| font.get_deref(key, pdf).and_then(Object::as_float).ok();
        let encoding = match font.get_font_encoding_with_limit(pdf, room) {
            Err(error @ lopdf::Error::Decompress(_)) => return Err(error),
            other => other.ok(),
        };
        if let Some(inner) = array(pdf, font, b"DescendantFonts").first().and_then(|inner| inner.as_dict().ok()) {
            let encoding = encoding.filter(|encoding| !matches!(encoding, Encoding::OneByteEncoding(_)));
            let (widths, default_width) =
                (composite_widths(&array(pdf, inner, b"W")), number(inner, b"DW").unwrap_or(1000.0) * 0.001);
            return Ok(Self { encoding, code_bytes: 2, widths, default_width, unnamed: &[], glyphs: HashMap::new() });
        }
        // Only a Type 3 font has a matrix, and may have other units than thousandths of an em.
        let unit = array(pdf, font, b"FontMatrix").first().and_then(|scale| scale.as_float().ok()).unwrap_or(0.001);
        let widths = run(number(font, b"FirstChar").unwrap_or(0.0) as i64, array(pdf, font, b"Widths"), unit).collect();
        let name =
            String::from_utf8_lossy(font.get_deref(b"BaseFont", pdf).and_then(Object::as_name).unwrap_or_default());
        let unnamed = if name.contains("CMSY") { TEX_SYMBOLS } else { TEX_LIGATURES };
        Ok(Self { encoding, code_bytes: 1, widths, default_width: USUAL_WIDTH, unnamed, glyphs: HashMap::new() })
    }

    pub fn has_widths(&self) -> bool {
        self.code_bytes == 2 || !self.widths.is_empty()
    }

    pub fn glyph(&mut self, bytes: &[u8]) -> &Glyph {
        let code = bytes.iter().fold(0, |code, &byte| code << 8 | i64::from(byte));
        self.glyphs.entry(code).or_insert_with(|| {
            let text = self.encoding.as_ref().and_then(|encoding| encoding.bytes_to_string(bytes).ok());
            // Word processors draw a bullet with the Symbol font, and give it a private code point.
            let text = text.map(|text| text.replace('\u{f0b7}', "•"));
            let unnamed = || self.unnamed.get(usize::try_from(code - 11).ok()?).map(|&text| text.into());
            let width = self.widths.range(..=code).next_back().filter(|(_, (last, _))| code <= *last);
            Glyph {
                text: text.filter(|text| !text.is_empty() && !text.contains(['\u{fffd}', '\0'])).or_else(unnamed),
                width: width.map_or(self.default_width, |(_, &(_, width))| width),
            }
        })
    }
}
