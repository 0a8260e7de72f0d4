//! A page's glyphs, to the words that a reader sees.

use hayro_interpret::kurbo::Affine;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::lines::{SPACE, Word};
use super::sheet::{Glyph, Origin, Rule, Rules, Sheet};
use super::tags::Tag;

/// Text that slopes by no more than this, in degrees, is level. A scan is seldom straight.
const SLOPE: u16 = 4;
/// Accents that are drawn by themselves, and the marks that join a letter.
const ACCENTS: [(char, char); 15] = [
    ('`', '\u{300}'),
    ('´', '\u{301}'),
    ('ˆ', '\u{302}'),
    ('^', '\u{302}'),
    ('˜', '\u{303}'),
    ('~', '\u{303}'),
    ('¯', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('˚', '\u{30a}'),
    ('˝', '\u{30b}'),
    ('ˇ', '\u{30c}'),
    ('¸', '\u{327}'),
    ('˛', '\u{328}'),
];

/// The quarter turn that is nearest to an angle, if it is near.
fn quarter(angle: u16) -> Option<u16> {
    ((angle + SLOPE) % 90 <= 2 * SLOPE).then_some((angle + SLOPE) / 90 % 4)
}

/// Turns a page so that most of its text runs from left to right.
pub(super) fn turn_upright(sheet: &mut Sheet) {
    let mut counts = [0; 4];
    sheet.glyphs.iter().filter_map(|glyph| quarter(glyph.angle)).for_each(|turn| counts[usize::from(turn)] += 1);
    for _ in 0..(0..4).rev().max_by_key(|&turn| counts[turn]).unwrap_or(0) {
        let width = sheet.width;
        for glyph in &mut sheet.glyphs {
            (glyph.x, glyph.y, glyph.angle) = (glyph.y, width - glyph.x, (glyph.angle + 270) % 360);
        }
        let Rules { level, upright } = std::mem::take(&mut sheet.rules);
        sheet.rules.level = upright.into_iter().map(|rule| Rule { at: width - rule.at, ..rule }).collect();
        sheet.rules.upright =
            level.iter().map(|rule| Rule { from: width - rule.to, to: width - rule.from, ..*rule }).collect();
        let turn = Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, width.into()]);
        let small =
            sheet.dots.iter_mut().chain(&mut sheet.ticks).chain(sheet.squares.iter_mut().map(|(square, _)| square));
        small.for_each(|area| *area = turn.transform_rect_bbox(*area));
        (sheet.width, sheet.height) = (sheet.height, width);
    }
}

/// Puts each accent that is drawn over a letter after that letter, as a combining mark.
fn join_accents(glyphs: &mut [Glyph]) {
    for at in 0..glyphs.len() {
        let accent = &glyphs[at];
        if accent.letter.is_ascii_alphanumeric() || accent.letter == ' ' {
            continue;
        }
        let Some(&(_, mark)) = ACCENTS.iter().find(|(drawn, _)| *drawn == accent.letter) else { continue };
        let is_under = |&other: &usize| {
            let Some(base) = glyphs.get(other).filter(|base| base.letter.is_alphabetic()) else { return false };
            (base.x..base.x + base.width).contains(&(accent.x + accent.width / 2.0))
                && (base.y - accent.y).abs() < base.size / 2.0
        };
        let Some(base) = [at + 1, at.wrapping_sub(1)].into_iter().find(is_under) else { continue };
        let letter = Glyph {
            letter: if glyphs[base].letter == 'ı' { 'i' } else { glyphs[base].letter },
            ..glyphs[base].clone()
        };
        glyphs[at.max(base)] = Glyph { letter: mark, ..letter.clone() };
        glyphs[at.min(base)] = letter;
    }
}

/// Joins glyphs, which all run from left to right, in the order of drawing.
fn joined(mut glyphs: Vec<Glyph>, tag_of: &dyn Fn(u32) -> Option<Tag>) -> Vec<Word> {
    join_accents(&mut glyphs);
    let (mut words, mut before) = (Vec::<Word>::new(), None::<&Glyph>);
    let mut is_after_space = false;
    for glyph in &glyphs {
        if glyph.letter.is_whitespace() {
            is_after_space = true;
            continue;
        }
        let (mut y, has_space) = (glyph.y, std::mem::take(&mut is_after_space));
        if let Some((before, word)) = before.zip(words.last_mut()) {
            let (gap, is_level) = ((glyph.x - word.right) / glyph.size, (glyph.y - before.y).abs() < 0.1 * glyph.size);
            if is_level && glyph.letter == before.letter && (glyph.x - before.x).abs() < 0.3 * glyph.width {
                continue;
            }
            // A space may be drawn and then taken back.
            let is_taken_back = is_level && (-0.1..0.02).contains(&gap) && before.letter.is_ascii();
            word.has_space = has_space && !(is_taken_back && glyph.origin != Origin::Added);
            let is_alike = (before.font, before.mark, before.origin, &before.link)
                == (glyph.font, glyph.mark, glyph.origin, &glyph.link)
                && (glyph.size - word.size).abs() < 0.05 * word.size;
            let is_accent = !glyph.letter.is_ascii() && is_combining_mark(glyph.letter);
            if is_accent || is_level && is_alike && !word.has_space && (-0.4..=SPACE).contains(&gap) {
                word.text.push(glyph.letter);
                word.right = word.right.max(glyph.x + glyph.width);
            } else {
                // A line that slopes keeps the height at which it started.
                y = if is_level && (-0.4..1.5).contains(&gap) { word.y } else { y };
                words.push(new_word(glyph, y, words.len(), tag_of));
            }
        } else {
            words.push(new_word(glyph, y, 0, tag_of));
        }
        before = Some(glyph);
    }
    words.last_mut().into_iter().for_each(|word| word.has_space = is_after_space);
    words.iter_mut().filter(|word| !word.text.is_ascii()).for_each(|word| word.text = as_typed(&word.text));
    words.retain(|word| !word.text.is_empty());
    words
}

fn new_word(glyph: &Glyph, y: f32, order: usize, tag_of: &dyn Fn(u32) -> Option<Tag>) -> Word {
    Word {
        text: glyph.letter.into(),
        left: glyph.x,
        right: glyph.x + glyph.width,
        y,
        size: glyph.size,
        font: glyph.font,
        order: (glyph.origin != Origin::Added).then_some(order as u32),
        link: glyph.link.clone(),
        tag: glyph.mark.and_then(tag_of),
        ..Word::default()
    }
}

/// With ligatures spelled out and accents composed.
fn as_typed(text: &str) -> String {
    let mut spelled = String::new();
    for c in text.chars() {
        match c {
            'ﬀ'..='ﬆ' => spelled.extend(c.nfkd()),
            // Some fonts give this name to their only hyphen. Inside a word it is plainly seen.
            '\u{ad}' if !text.ends_with(c) => spelled.push('-'),
            '\u{200b}' | '\u{feff}' | '\0' => {}
            _ => spelled.push(c),
        }
    }
    spelled.nfc().collect()
}

/// Moves a large first letter that reaches down several lines up to the word that it starts.
fn raise_initials(words: &mut [Word]) {
    for at in 1..words.len() {
        let [initial, rest] = &mut words[at - 1..=at] else { continue };
        let is_beside = (-0.3..1.0).contains(&((rest.left - initial.right) / rest.size));
        let is_dropped = (0.6 * rest.size..initial.size).contains(&(initial.y - rest.y));
        if initial.size > 1.8 * rest.size && is_beside && is_dropped && initial.text.chars().count() == 1 {
            (initial.y, initial.size, initial.right) = (rest.y, rest.size, rest.left);
        }
    }
}

/// Takes out the very large words that lie across smaller ones.
fn take_watermark(words: &mut Vec<Word>) -> Vec<Word> {
    let mut sizes = Vec::from_iter(words.iter().map(|word| word.size));
    sizes.sort_by(f32::total_cmp);
    let Some(usual) = sizes.get(sizes.len() / 2).copied() else { return Vec::new() };
    let lies_across = |large: &&Word| {
        let is_under = |word: &&Word| {
            (large.left..large.right).contains(&word.middle())
                && (large.y - 0.6 * large.size..large.y).contains(&word.y)
        };
        words.iter().filter(is_under).any(|word| word.size < large.size / 2.0)
    };
    let size = words.iter().filter(|word| word.size > 2.5 * usual).take(20).find(lies_across).map(|word| word.size);
    words.extract_if(.., |word| Some(word.size) == size).collect()
}

/// A page's words.
pub(super) struct Words {
    pub body: Vec<Word>,
    /// What is surely no part of the running text, in groups that each have one direction.
    pub aside: Vec<Vec<Word>>,
}

pub(super) fn words(mut glyphs: Vec<Glyph>, tag_of: &dyn Fn(u32) -> Option<Tag>) -> Words {
    glyphs.retain(|glyph| !glyph.is_hidden);
    let mut groups = FxHashMap::<u16, Vec<Glyph>>::default();
    for glyph in glyphs.extract_if(.., |glyph| glyph.origin == Origin::Furniture || quarter(glyph.angle) != Some(0)) {
        let (sin, cos) = f32::from(glyph.angle).to_radians().sin_cos();
        let level = Glyph { x: glyph.x * cos + glyph.y * sin, y: glyph.y * cos - glyph.x * sin, ..glyph };
        groups.entry(level.angle).or_default().push(level);
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(angle, _)| *angle);
    let mut aside = Vec::from_iter(groups.into_iter().map(|(_, glyphs)| joined(glyphs, tag_of)));
    let mut body = joined(glyphs, tag_of);
    raise_initials(&mut body);
    aside.push(take_watermark(&mut body));
    Words { body, aside }
}
