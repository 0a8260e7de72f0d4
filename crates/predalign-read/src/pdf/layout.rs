//! The lines of all the pages, to a document: its body in the order of reading, then its notes, then its margins.

use predalign::{BlockKind, Document};

use super::columns::{Flow, Part, arranged};
use super::joins::Habits;
use super::kinds::Hierarchy;
use super::lines::{Line, lines_of, words_of};
use super::pages::{Page, Shown};
use super::paragraphs::{self, Block};
use super::sheet::Rules;
use super::tags::Tags;
use super::writing::Writer;
use super::{grids, leaders, line_numbers, margins, notes};
use crate::reading::Reading;

/// From this many pages on, left and right pages may have margins of their own.
const BOOK: usize = 12;

/// The left and right edges of the text on the pages with even numbers, and on those with odd ones.
fn text_edges(pages: &[Page]) -> [(f32, f32); 2] {
    [0, 1].map(|parity| {
        let alike =
            pages.iter().filter(|page| !page.lines.is_empty() && (pages.len() < BOOK || page.number % 2 == parity));
        let left = |page: &Page| page.lines.iter().map(Line::left).fold(f32::MAX, f32::min);
        let right = |page: &Page| page.lines.iter().map(Line::right).fold(f32::MIN, f32::max);
        let (mut lefts, mut rights): (Vec<f32>, Vec<f32>) = alike.map(|page| (left(page), right(page))).unzip();
        lefts.sort_by(f32::total_cmp);
        rights.sort_by(f32::total_cmp);
        (lefts.get(lefts.len() / 4).copied().unwrap_or(0.0), rights.get(rights.len() / 2).copied().unwrap_or(0.0))
    })
}

/// A page's flows and tables, in the order of reading.
fn parts_of(page: &mut Page, (left, right): (f32, f32), tags: &Tags, em: f32) -> Vec<Part> {
    let Rules { level, upright } = std::mem::take(&mut page.rules);
    page.rules = Rules { level: grids::joined(level), upright: grids::joined(upright) };
    let (mut words, mut tables) = (words_of(std::mem::take(&mut page.lines)), Vec::new());
    grids::take_tagged(&mut words, tags, &mut tables);
    grids::take_ruled(&mut words, &page.rules, page.height, &mut tables);
    // A page of short lines does not show how wide they could be.
    let right = if right < page.width / 2.0 { page.width - left } else { right };
    arranged(Flow { lines: lines_of(words), left, right }, em, &page.rules.level, tables)
}

pub(super) fn document(
    Shown { mut pages, tags, unread, body_size, is_from_browser, .. }: Shown,
    reading: &Reading,
) -> Result<Document, String> {
    line_numbers::remove(&mut pages);
    let mut margins = margins::take(&mut pages, body_size);
    margins.retain(|(_, text)| !(is_from_browser && margins::is_print_stamp(text)));
    leaders::remove(&mut pages);
    let (habits, edges) = (Habits::of(&pages), text_edges(&pages));
    let (mut parts, mut notes) = (Vec::new(), Vec::new());
    for page in &mut pages {
        reading.go_on()?;
        let mut own = parts_of(page, edges[page.number % 2], &tags, body_size);
        notes::take(&mut own, page.number, &page.rules.level, body_size, &mut notes);
        parts.extend(own.into_iter().map(|part| (page.number, part)));
    }
    let blocks = paragraphs::blocks(parts);
    let (mut hierarchy, mut writer) = (Hierarchy::of(&blocks, body_size), Writer::new(habits, &notes));
    for block in &blocks {
        reading.go_on()?;
        match block {
            Block::Text(paragraph) => writer.paragraph(paragraph, hierarchy.shape(paragraph)),
            Block::Table(table, pages) => writer.table(table, pages, &reading.limits)?,
        }
    }
    notes.iter().for_each(|note| writer.note(note));
    for page in &pages {
        page.comments.iter().for_each(|comment| writer.plain(BlockKind::Note, page.number, comment));
    }
    margins.iter().for_each(|(page, text)| writer.plain(BlockKind::Margin, *page, text));
    unread.write(&mut writer.builder);
    Ok(writer.builder.finish())
}
