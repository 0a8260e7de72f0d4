//! Follows a page's drawing operators to where each piece of its text stands (ISO 32000-1, sections 8.4 and 9.4).
//!
//! `lopdf` reads the file and decodes its fonts, but its own extraction ignores positions, and so runs words together
//! wherever a line or a space is made by moving the pen. `pdf-extract` follows positions, but panics on damaged files and
//! puts no limit on what it decompresses.

use std::collections::HashMap;

use lopdf::content::{Content, Operation};
use lopdf::{DecompressError, Dictionary, Document, Error, Object, ObjectId, Result, Stream};

use super::fonts::Font;
use super::layout::{Lines, Mark};

/// How deep forms may be drawn inside forms. A form that draws itself ends here.
const DEEPEST_FORM: usize = 12;

#[derive(Clone, Copy)]
struct Matrix([f32; 6]);

impl Matrix {
    const IDENTITY: Self = Self::shift(0.0, 0.0);

    const fn shift(x: f32, y: f32) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// This transformation, and then another.
    fn then(self, Self([p, q, r, s, t, u]): Self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        Self([a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u])
    }
}

/// What `q` saves and `Q` restores.
#[derive(Clone, Copy)]
struct State<'a> {
    to_page: Matrix,
    font: Option<&'a Dictionary>,
    size: f32,
    letter_spacing: f32,
    word_spacing: f32,
    stretch: f32,
    leading: f32,
}

/// One stream of operators that is being followed.
struct Pen<'a> {
    resources: Option<&'a Dictionary>,
    state: State<'a>,
    saved: Vec<State<'a>>,
    line_start: Matrix,
    place: Matrix,
    /// For each open stretch of marked content, whether it is a page's header, footer or other furniture.
    furniture: Vec<bool>,
}

impl<'a> Pen<'a> {
    fn new(resources: Option<&'a Dictionary>, state: State<'a>) -> Self {
        Self {
            resources,
            state,
            saved: Vec::new(),
            line_start: Matrix::IDENTITY,
            place: Matrix::IDENTITY,
            furniture: Vec::new(),
        }
    }

    fn start_line(&mut self, at: Matrix) {
        (self.line_start, self.place) = (at, at);
    }

    fn move_line(&mut self, x: f32, y: f32) {
        self.start_line(Matrix::shift(x, y).then(self.line_start));
    }

    fn advance(&mut self, distance: f32) {
        self.place = Matrix::shift(distance * self.state.stretch, 0.0).then(self.place);
    }

    fn resource(&self, pdf: &'a Document, kind: &[u8], name: &[u8]) -> Option<&'a Object> {
        self.resources?.get_deref(kind, pdf).ok()?.as_dict().ok()?.get_deref(name, pdf).ok()
    }
}

pub(super) struct Drawing<'a> {
    pdf: &'a Document,
    /// How many more bytes may be decompressed. A stream counts each time that it is drawn.
    room: usize,
    /// Each font, by where its dictionary lies in memory, since not all have a number.
    fonts: HashMap<*const Dictionary, Font<'a>>,
    lines: Lines,
    pub known_glyphs: usize,
    pub unknown_glyphs: usize,
    /// Whether the latest page has a picture, which may be a scan.
    pub has_image: bool,
}

impl<'a> Drawing<'a> {
    pub fn new(pdf: &'a Document, room: usize) -> Self {
        Self {
            pdf,
            room,
            fonts: HashMap::new(),
            lines: Lines::default(),
            known_glyphs: 0,
            unknown_glyphs: 0,
            has_image: false,
        }
    }

    fn decompress(&mut self, stream: &Stream) -> Result<Vec<u8>> {
        let bytes = stream.get_plain_content_with_limit(self.room)?;
        self.room = self.room.saturating_sub(bytes.len());
        Ok(bytes)
    }

    pub fn page(&mut self, page: ObjectId) -> Result<Lines> {
        let (pdf, mut content) = (self.pdf, Vec::new());
        for id in pdf.get_page_contents(page) {
            content.extend(self.decompress(pdf.get_object(id)?.as_stream()?)?);
            content.push(b'\n');
        }
        let (own, inherited) = pdf.get_page_resources(page)?;
        let resources = own.or_else(|| pdf.get_dictionary(*inherited.first()?).ok());
        let state = State {
            to_page: Matrix::IDENTITY,
            font: None,
            size: 0.0,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
        };
        self.has_image = false;
        self.draw(&content, Pen::new(resources, state), 0)?;
        Ok(std::mem::take(&mut self.lines))
    }

    fn draw(&mut self, content: &[u8], mut pen: Pen<'a>, depth: usize) -> Result<()> {
        // The library stops in silence at an operator that it cannot parse, so one of ours at the end shows that it got there.
        let (content, mut is_whole) = ([content, b"\nEnd\n"].concat(), false);
        for operation in Content::decode_iter(&content) {
            let operation = operation?;
            is_whole = operation.operator == "End";
            self.follow(&operation, &mut pen, depth)?;
        }
        if is_whole { Ok(()) } else { Err(Error::Syntax("a page's content cannot be followed to its end".into())) }
    }

    fn follow(&mut self, Operation { operator, operands }: &Operation, pen: &mut Pen<'a>, depth: usize) -> Result<()> {
        let numbers: Vec<f32> = operands.iter().filter_map(|operand| operand.as_float().ok()).collect();
        let name = operands.first().and_then(|operand| operand.as_name().ok()).unwrap_or_default();
        match (operator.as_str(), &numbers[..]) {
            ("q", _) => pen.saved.push(pen.state),
            ("Q", _) => pen.state = pen.saved.pop().unwrap_or(pen.state),
            ("cm", &[a, b, c, d, e, f]) => pen.state.to_page = Matrix([a, b, c, d, e, f]).then(pen.state.to_page),
            ("BT", _) => pen.start_line(Matrix::IDENTITY),
            ("Tm", &[a, b, c, d, e, f]) => pen.start_line(Matrix([a, b, c, d, e, f])),
            ("Td", &[x, y]) => pen.move_line(x, y),
            ("TD", &[x, y]) => {
                pen.state.leading = -y;
                pen.move_line(x, y);
            }
            ("T*" | "'" | "\"", _) => {
                if let [words, letters] = numbers[..] {
                    (pen.state.word_spacing, pen.state.letter_spacing) = (words, letters);
                }
                pen.move_line(0.0, -pen.state.leading);
                operands.last().map_or(Ok(()), |text| self.show(text, pen))?;
            }
            ("Tc", &[spacing]) => pen.state.letter_spacing = spacing,
            ("Tw", &[spacing]) => pen.state.word_spacing = spacing,
            ("Tz", &[percent]) => pen.state.stretch = percent / 100.0,
            ("TL", &[leading]) => pen.state.leading = leading,
            ("Tf", &[size]) => {
                (pen.state.font, pen.state.size) =
                    (pen.resource(self.pdf, b"Font", name).and_then(|font| font.as_dict().ok()), size)
            }
            ("Tj" | "TJ", _) => match operands.first() {
                Some(Object::Array(items)) => items.iter().try_for_each(|item| self.show(item, pen))?,
                other => other.map_or(Ok(()), |text| self.show(text, pen))?,
            },
            ("BMC" | "BDC", _) => {
                let kind =
                    operands.get(1).and_then(|properties| properties.as_dict().ok()?.get(b"Type").ok()?.as_name().ok());
                pen.furniture
                    .push(pen.furniture.last() == Some(&true) || name == b"Artifact" && kind == Some(b"Pagination"));
            }
            ("EMC", _) => _ = pen.furniture.pop(),
            ("BI", _) => self.has_image = true,
            ("Do", _) if pen.furniture.last() != Some(&true) => {
                if let Some(Object::Stream(stream)) = pen.resource(self.pdf, b"XObject", name) {
                    self.draw_object(stream, pen, depth)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn draw_object(&mut self, stream: &'a Stream, pen: &Pen<'a>, depth: usize) -> Result<()> {
        let field = |key: &[u8]| stream.dict.get_deref(key, self.pdf);
        if field(b"Subtype").and_then(Object::as_name).ok() != Some(b"Form") {
            self.has_image = true;
            return Ok(());
        }
        if depth == DEEPEST_FORM {
            return Err(Error::RecursionLimit);
        }
        let numbers: Vec<f32> =
            field(b"Matrix").and_then(Object::as_array).into_iter().flatten().flat_map(Object::as_float).collect();
        let state =
            State { to_page: numbers.try_into().map_or(Matrix::IDENTITY, Matrix).then(pen.state.to_page), ..pen.state };
        let resources = field(b"Resources").and_then(Object::as_dict).ok().or(pen.resources);
        let content = self.decompress(stream)?;
        self.draw(&content, Pen::new(resources, state), depth + 1)
    }

    /// Draws a string, or moves back by a number of thousandths of an em.
    fn show(&mut self, item: &Object, pen: &mut Pen<'a>) -> Result<()> {
        let State { size, letter_spacing, word_spacing, to_page, font, .. } = pen.state;
        let Ok(bytes) = item.as_str() else {
            pen.advance(item.as_float().unwrap_or(0.0) * -0.001 * size);
            return Ok(());
        };
        let Some(dictionary) = font else {
            self.unknown_glyphs += bytes.len();
            return Ok(());
        };
        if !self.fonts.contains_key(&std::ptr::from_ref(dictionary)) {
            if let Ok(table) = dictionary.get_deref(b"ToUnicode", self.pdf).and_then(Object::as_stream) {
                self.decompress(table)?;
            }
            self.fonts.insert(dictionary, Font::new(self.pdf, dictionary, self.room)?);
        }
        let Some(font) = self.fonts.get_mut(&std::ptr::from_ref(dictionary)) else { return Ok(()) };
        let is_measured = font.has_widths();
        for code in bytes.chunks(font.code_bytes) {
            let (glyph, [a, b, c, d, x, y]) = (font.glyph(code), pen.place.then(to_page).0);
            let distance = glyph.width * size + letter_spacing + if code == b" " { word_spacing } else { 0.0 };
            pen.advance(distance);
            if pen.furniture.last() != Some(&true) {
                *if glyph.text.is_some() { &mut self.known_glyphs } else { &mut self.unknown_glyphs } += 1;
                // Places are measured along and across the line, which need not run from left to right.
                let scale = a.hypot(b).max(f32::MIN_POSITIVE);
                let (start, height) = ((x * a + y * b) / scale, (y * a - x * b) / scale);
                // Ghostscript makes the space between two words with wide letter spacing, so that is no part of a glyph.
                let own = distance - if letter_spacing > 0.15 * size { letter_spacing } else { 0.0 };
                let end = start + own * pen.state.stretch * scale;
                let mark = Mark { start, end, height, size: (size * c.hypot(d)).abs(), is_measured };
                self.lines.add(glyph.text.as_deref().unwrap_or("\u{fffd}"), mark);
            }
            // A short code may stand for a long text, so what it adds counts too.
            let added = glyph.text.as_ref().map_or(0, |text| text.len().saturating_sub(code.len()));
            self.room =
                self.room.checked_sub(added).ok_or(DecompressError::MemoryLimitExceeded { limit: self.room })?;
        }
        Ok(())
    }
}
