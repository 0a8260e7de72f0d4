//! What a page's shapes do to its text: they cover it, strike it out, or stand before it as bullets and tick boxes.

use hayro_interpret::kurbo::{Point, Rect};

use super::budget::Budget;
use super::sheet::{Finder, Glyph, Origin, Rule, Sheet};

/// A line through the letters is this many ems above their baseline. One under them is below it.
const STRIKE: std::ops::Range<f32> = 0.17..0.45;
/// A bullet or a box is no further than this from its text, in points.
const REACH: f64 = 28.0;

/// Hides the glyphs that a box was drawn over, and gives their letters.
pub(super) fn hide_covered(sheet: &mut Sheet, budget: &mut Budget) -> Result<String, String> {
    let mut letters = String::new();
    if sheet.covers.is_empty() {
        return Ok(letters);
    }
    let finder = Finder::new(&sheet.glyphs);
    for &(area, drawn_before) in &sheet.covers {
        for at in finder.within(area, budget)?.into_iter().take_while(|&at| at < drawn_before) {
            let glyph = &mut sheet.glyphs[at];
            if !glyph.is_hidden && area.height() > 0.6 * f64::from(glyph.size) {
                glyph.is_hidden = true;
                letters.extend(Some(glyph.letter).filter(|letter| letter.is_alphanumeric()));
            }
        }
    }
    Ok(letters)
}

/// Strikes out the glyphs that a rule runs through, if it starts and ends with them.
fn strike(rule: &Rule, glyphs: &mut [Glyph], finder: &Finder, budget: &mut Budget) -> Result<(), String> {
    let area = Rect::new(rule.from.into(), (rule.at - 4.0).into(), rule.to.into(), (rule.at + 4.0).into());
    let mut struck = finder.within(area, budget)?;
    struck.retain(|&at| glyphs[at].angle == 0 && STRIKE.contains(&((glyphs[at].y - rule.at) / glyphs[at].size)));
    if let Some((first, last)) = struck.first().zip(struck.last()).map(|(&a, &b)| (&glyphs[a], &glyphs[b])) {
        let overhang = (first.x - rule.from).abs().max((rule.to - last.x - last.width).abs());
        if overhang < 0.6 * first.size && struck.iter().any(|&at| glyphs[at].letter.is_alphanumeric()) {
            struck.iter().for_each(|&at| glyphs[at].strike());
        }
    }
    Ok(())
}

/// The glyphs that are level with a shape, from `before` points left of its centre to within reach on its right.
fn beside<'a>(
    shape: Rect,
    before: f64,
    glyphs: &'a [Glyph],
    finder: &Finder,
    budget: &mut Budget,
) -> Result<Vec<&'a Glyph>, String> {
    let (Point { x, y }, half) = (shape.center(), (shape.height() / 2.0).max(4.0));
    let near = finder.within(Rect::new(x - before, y - half, x + REACH, y + half), budget)?;
    Ok(near.into_iter().map(|at| &glyphs[at]).filter(|glyph| !glyph.letter.is_whitespace()).collect())
}

/// A letter that stands for a shape, in the line of another glyph.
fn letter_for(shape: Rect, letter: char, like: &Glyph) -> Glyph {
    Glyph { letter, x: shape.x0 as f32, width: shape.width() as f32, origin: Origin::Added, link: None, ..like.clone() }
}

pub(super) fn read_shapes(sheet: &mut Sheet, budget: &mut Budget) -> Result<(), String> {
    let Sheet { glyphs, rules, dots, squares, ticks, .. } = sheet;
    if rules.level.is_empty() && dots.is_empty() && squares.is_empty() {
        return Ok(());
    }
    let (finder, mut added) = (Finder::new(glyphs), Vec::new());
    rules.level.iter().try_for_each(|rule| strike(rule, glyphs, &finder, budget))?;
    let mut boxes: Vec<Rect> = Vec::new();
    for &(square, is_frame) in squares.iter() {
        budget.spend(squares.len() / 8)?;
        let is_ticked = ticks.iter().any(|tick| square.contains(tick.center()) && tick.area() < 0.6 * square.area());
        let near = beside(square, REACH, glyphs, &finder, budget)?;
        let is_taken = near.iter().any(|glyph| square.contains(glyph.centre()))
            || boxes.iter().any(|other| other.contains(square.center()));
        if let Some(text) = near.last().filter(|_| !is_taken && (is_frame || is_ticked)) {
            added.push(letter_for(square, if is_ticked { '☒' } else { '☐' }, text));
            added.push(letter_for(square, ' ', text));
            boxes.push(square);
        }
    }
    for &dot in dots.iter().filter(|dot| !boxes.iter().any(|square| square.contains(dot.center()))) {
        let next = beside(dot, 8.0, glyphs, &finder, budget)?.into_iter().min_by(|a, b| a.x.total_cmp(&b.x));
        let next = next.filter(|next| f64::from(next.x) > dot.x1 + 1.0 && dot.width() < 0.5 * f64::from(next.size));
        added.extend(next.map(|next| letter_for(dot, '•', next)));
    }
    glyphs.append(&mut added);
    Ok(())
}
