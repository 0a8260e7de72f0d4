//! How a document's fonts look. It is measured, since names and flags are often missing or wrong.

use hayro_interpret::font::Glyph;
use hayro_interpret::kurbo::Shape;
use rustc_hash::FxHashMap;

use crate::docx::symbols::Font as Signs;

/// So many of a font's letters are measured.
const SAMPLE: u32 = 12;
/// Strokes this many times as thick as the body's are bold.
const BOLD: f32 = 1.28;

#[derive(Default)]
struct Font {
    /// A bit for each letter from a to z that was measured.
    letters: u32,
    /// The sum of the thicknesses of their strokes.
    strokes: f32,
    widths: Vec<f32>,
}

impl Font {
    fn stroke(&self) -> f32 {
        self.strokes / self.letters.count_ones() as f32
    }
}

/// Fonts by number. Number 0 stands for all that have no outlines.
#[derive(Default)]
pub(super) struct Fonts {
    numbers: FxHashMap<u128, u16>,
    fonts: FxHashMap<u16, Font>,
    signs: FxHashMap<u16, Signs>,
}

impl Fonts {
    pub fn number_of(&mut self, glyph: &Glyph<'_>) -> u16 {
        let Glyph::Outline(glyph) = glyph else { return 0 };
        let next = u16::try_from(self.numbers.len() + 1).unwrap_or(0);
        *self.numbers.entry(glyph.identifier().font_key()).or_insert_with(|| {
            let name = glyph.font_data().and_then(|font| font.postscript_name).unwrap_or_default();
            let family = name.rsplit('+').next().unwrap_or("").trim_end_matches("-Regular").trim_end_matches("MT");
            self.signs.insert(next, Signs::named(&family.replace('2', " 2").replace('3', " 3")));
            next
        })
    }

    /// What a font shows for a character. A word processor names the glyphs of a font of symbols by their private codes.
    pub fn sign(&self, font: u16, named: char) -> char {
        match (self.signs.get(&font).copied().unwrap_or(Signs::Text), named) {
            // LibreOffice draws both Symbol and Wingdings with a font of its own.
            (Signs::Text, '\u{f0a7}' | '\u{f0a8}' | '\u{f0fb}'..='\u{f0fe}') => Signs::Wingdings.sign(named),
            (Signs::Text | Signs::Symbol, '\u{f020}'..='\u{f0ff}') => Signs::Symbol.sign(named),
            (Signs::Text | Signs::Symbol, _) => named,
            (pictures, _) => pictures.sign(named),
        }
    }

    pub fn measure(&mut self, font: u16, glyph: &Glyph<'_>, letter: char, width: f32) {
        let (Glyph::Outline(glyph), true) = (glyph, letter.is_ascii_alphabetic()) else { return };
        let (font, bit) = (self.fonts.entry(font).or_default(), 1 << (letter as u32 % 32));
        if font.letters & bit == 0 && font.letters.count_ones() < SAMPLE {
            let outline = glyph.outline();
            font.letters |= bit;
            font.widths.push(width);
            font.strokes += (2.0 * outline.area().abs() / outline.perimeter(10.0).max(1.0)) as f32;
        }
    }

    pub fn is_bold(&self, font: u16, body: u16) -> bool {
        self.fonts.get(&font).zip(self.fonts.get(&body)).is_some_and(|(own, body)| own.stroke() > BOLD * body.stroke())
    }

    pub fn is_fixed(&self, font: u16) -> bool {
        let widths = self.fonts.get(&font).map_or(&[][..], |font| &font.widths);
        widths.len() >= 4 && widths.iter().all(|width| (width - widths[0]).abs() < 2.0)
    }
}
