//! Sorts the paths that a page draws into rules, bullets, boxes and drawings.

use hayro_interpret::kurbo::{BezPath, PathEl, PathSeg, Point, Rect, Shape, segments};

use super::sheet::{Rule, Sheet};
use super::unread::digest;

/// A filled shape no thicker than this is a rule, in points.
const THICKEST_RULE: f64 = 2.6;
const LARGEST_BULLET: f64 = 8.0;
const TICK_BOX: std::ops::Range<f64> = 6.5..18.0;
const MOST_SMALL: usize = 1000;
/// A page with more rules or dots than this is a drawing, and the rest are not kept.
const MOST_SHAPES: usize = 20_000;
/// A box with round corners and a border has no more curves than this.
const CURVES_OF_A_BOX: usize = 8;
/// So many curves and slopes in all make a drawing.
const STROKES_OF_A_DRAWING: usize = 12;

/// The curves and slopes of a page that may say something, as those of a chart or a signature do.
#[derive(Default)]
pub(super) struct Artwork {
    strokes: usize,
    /// Of their shapes, and not their places, so that a drawing that has only moved is the same.
    content: u64,
}

impl Artwork {
    pub fn content(&self) -> Option<u64> {
        (self.strokes >= STROKES_OF_A_DRAWING).then_some(self.content)
    }
}

fn add_rule(sheet: &mut Sheet, area: Rect) {
    let (rules, at, from, to) = match area.width() > area.height() {
        true => (&mut sheet.rules.level, area.center().y, area.x0, area.x1),
        false => (&mut sheet.rules.upright, area.center().x, area.y0, area.y1),
    };
    if rules.len() < MOST_SHAPES && to - from > THICKEST_RULE {
        rules.push(Rule { at: at as f32, from: from as f32, to: to as f32 });
    }
}

fn is_square_on(segment: &PathSeg) -> bool {
    matches!(segment, PathSeg::Line(line) if (line.p0.x - line.p1.x).abs().min((line.p0.y - line.p1.y).abs()) < 0.5)
}

/// Adds a path that may be a tick box or a tick. A tick may be white, on a box that is filled.
pub(super) fn add_small(sheet: &mut Sheet, path: &BezPath, is_filled: bool, is_white: bool) {
    let area = path.control_box();
    let (short, long) = (area.width().min(area.height()), area.width().max(area.height()));
    if long > TICK_BOX.end || short < 2.0 || sheet.squares.len() + sheet.ticks.len() > MOST_SMALL {
        return;
    }
    let is_slope = |segment: PathSeg| matches!(segment, PathSeg::Line(_)) && !is_square_on(&segment);
    if path.segments().any(is_slope) || short < 0.9 * long {
        // A cross may be as large as its box, so only its middle is kept.
        sheet.ticks.push(area.inflate(-area.width() / 4.0, -area.height() / 4.0));
    } else if !is_white {
        let has_hole = path.elements().iter().filter(|element| matches!(element, PathEl::MoveTo(_))).count() == 2;
        sheet.ticks.extend(is_filled.then_some(area));
        sheet.squares.extend(TICK_BOX.contains(&short).then_some((area, !is_filled || has_hole)));
    }
}

/// Adds a visible path, which is in the page's own measures.
pub(super) fn add(sheet: &mut Sheet, artwork: &mut Artwork, path: &BezPath, is_filled: bool) {
    let (mut curves, mut slopes) = (0, 0);
    for part in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        let mut points = part.iter().filter_map(PathEl::end_point);
        let (Some(PathEl::MoveTo(_)), Some(first)) = (part.first(), points.next()) else { continue };
        let area = points.fold(Rect::from_points(first, first), |area, point| area.union_pt(point));
        let (short, long) = (area.width().min(area.height()), area.width().max(area.height()));
        if long <= LARGEST_BULLET && short > 0.8 * long && short > 1.5 {
            sheet.dots.extend((sheet.dots.len() < MOST_SHAPES).then_some(area));
        } else if short <= THICKEST_RULE {
            add_rule(sheet, area);
        } else {
            for segment in segments(part.iter().copied()) {
                match segment {
                    _ if is_square_on(&segment) && is_filled => {}
                    _ if is_square_on(&segment) => add_rule(sheet, segment.bounding_box()),
                    PathSeg::Line(line) => slopes += usize::from(line.length() > LARGEST_BULLET / 2.0),
                    _ => curves += 1,
                }
            }
        }
    }
    let strokes = slopes + if curves > CURVES_OF_A_BOX { curves } else { 0 };
    if strokes > 0 {
        let points = Vec::from_iter(path.elements().iter().filter_map(PathEl::end_point));
        // The odd offset keeps a round measure from falling on either side of a step by an error of rounding.
        let rounded = |point: &Point| [point.x - points[0].x, point.y - points[0].y].map(|way| (way + 0.3137) as i32);
        artwork.strokes += strokes;
        artwork.content = artwork.content.wrapping_add(digest(Vec::from_iter(points.iter().map(rounded))));
    }
}
