//! What is drawn on one page. Places are in points from its top left corner.

use std::rc::Rc;

use hayro_interpret::kurbo::{Point, Rect};

use super::budget::Budget;

/// Where some words lead.
#[derive(Clone, PartialEq)]
pub(super) enum Link {
    /// To another place in the document.
    Within,
    Out(Rc<str>),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Origin {
    #[default]
    Page,
    /// The file marks it as a header, a footer or a watermark.
    Furniture,
    /// It was put onto the page afterwards, as a field's value is. So its place in the order of drawing says nothing.
    Added,
}

#[derive(Clone, Default)]
pub(super) struct Glyph {
    pub letter: char,
    /// Its start, on the baseline.
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub size: f32,
    /// The direction of writing, in degrees clockwise from 0 to 359.
    pub angle: u16,
    pub font: u16,
    pub origin: Origin,
    /// The number by which the document's tags know it.
    pub mark: Option<u32>,
    pub link: Option<Link>,
    pub is_hidden: bool,
    /// A glyph that is struck out is hidden too.
    pub is_struck: bool,
}

impl Glyph {
    pub fn strike(&mut self) {
        (self.is_hidden, self.is_struck) = (true, true);
    }

    pub fn centre(&self) -> Point {
        let (sin, cos) = if self.angle == 0 { (0.0, 1.0) } else { f32::from(self.angle).to_radians().sin_cos() };
        let (along, up) = (self.width / 2.0, self.size * 0.3);
        Point::new((self.x + along * cos + up * sin).into(), (self.y + along * sin - up * cos).into())
    }
}

/// A thin straight line, level or upright.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    /// Its height if it is level, and otherwise its distance from the left.
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

#[derive(Default)]
pub(super) struct Rules {
    pub level: Vec<Rule>,
    pub upright: Vec<Rule>,
}

#[derive(Default)]
pub(super) struct Sheet {
    pub width: f32,
    pub height: f32,
    /// In the order of drawing.
    pub glyphs: Vec<Glyph>,
    pub rules: Rules,
    /// Shapes that are small enough to be bullets.
    pub dots: Vec<Rect>,
    /// Small squares, each with whether it is only a frame, and other small shapes. One may be a tick in a box.
    pub squares: Vec<(Rect, bool)>,
    pub ticks: Vec<Rect>,
    /// Opaque boxes, each with the number of glyphs that were drawn before it.
    pub covers: Vec<(Rect, usize)>,
}

/// Finds a page's glyphs by their places.
pub(super) struct Finder(Vec<(Point, usize)>);

impl Finder {
    pub fn new(glyphs: &[Glyph]) -> Self {
        let mut centres = Vec::from_iter(glyphs.iter().map(Glyph::centre).zip(0..));
        centres.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        Self(centres)
    }

    /// The glyphs whose centres are in an area, in the order of drawing.
    pub fn within(&self, area: Rect, budget: &mut Budget) -> Result<Vec<usize>, String> {
        let below = &self.0[self.0.partition_point(|(centre, _)| centre.y < area.y0)..];
        let level = &below[..below.partition_point(|(centre, _)| centre.y <= area.y1)];
        let mut found = Vec::from_iter(level.iter().filter(|(centre, _)| area.contains(*centre)).map(|&(_, at)| at));
        budget.spend(level.len() / 64 + found.len() / 8)?;
        found.sort_unstable();
        Ok(found)
    }
}
