//! Headers, footers and page numbers. They would break into the sentences that run from page to page.

use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{Line, text_of};
use super::pages::Page;

/// A header or a footer has at most so many lines, within this share of the page's height from its edge.
const MOST_LINES: usize = 4;
const REACH: f32 = 0.25;
/// A step of this many ems sets it apart from the body.
const APART: f32 = 1.7;
/// One that no other page repeats must be further apart, and nearer to the edge.
const FAR_APART: f32 = 2.6;
const NEAR_EDGE: f32 = 0.09;
/// Heights are compared in steps of this many points.
const SLOT: f32 = 4.0;
/// The pages' bodies end within so many slots of one another.
const NEAR_SLOTS: i32 = 5;

/// A line that may be in a margin.
struct Candidate {
    page: usize,
    line: usize,
    /// Its distance from the nearer edge, in slots, and negative from the bottom.
    slot: i32,
    /// The widest step between it and the body, in ems.
    apart: f32,
    /// Less its page number.
    text: String,
    has_page_number: bool,
}

fn roman(text: &str) -> Option<i64> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let units = text.trim_start_matches('x');
    Some(10 * (text.len() - units.len()) as i64 + UNITS.iter().position(|&it| it == units)? as i64).filter(|&it| it > 0)
}

/// Each number of a line that stands as a page's number does, with the words that go with it, such as "Page 2 of 9".
fn page_numbers(line: &Line) -> Vec<(i64, Range<usize>)> {
    let text = |at: usize| line.words.get(at).map_or("", |word| &word.text);
    let is_mark = |at: usize| text(at).chars().count() == 1 && !text(at).contains(char::is_alphanumeric);
    let mut found = Vec::new();
    for (at, word) in line.words.iter().enumerate() {
        let (own, total) = word.text.trim_matches(['-', '–', '[', ']', '(', ')']).split_once('/').unzip();
        let own = own.unwrap_or(word.text.trim_matches(['-', '–', '[', ']', '(', ')']));
        let Some(number) = own.parse::<u16>().ok().map(i64::from).or_else(|| roman(own)) else { continue };
        let is_named = ["page", "p.", "pg", "pg."].contains(&&*text(at.wrapping_sub(1)).to_lowercase());
        let has_total = ["of", "/"].contains(&text(at + 1)) && text(at + 2).parse::<u16>().is_ok();
        let (start, end) = (at - usize::from(is_named), at + if has_total { 3 } else { 1 });
        let is_edge = |at: usize| at == 0 || at == line.words.len() || line.gap(at).is_some_and(|gap| gap > 0.6);
        let (mark_before, mark_after) = (is_mark(start.wrapping_sub(1)), is_mark(end));
        let stands_alone = (is_edge(start) || mark_before) && (is_edge(end) || mark_after);
        if (is_named && text(start).starts_with('P') || stands_alone)
            && total.is_none_or(|total| total.parse::<u16>().is_ok())
        {
            found.push((number, start - usize::from(mark_before)..end + usize::from(mark_after)));
        }
    }
    found
}

/// Tells page numbers from other numbers: they keep in step with the pages.
struct Numbering {
    /// For each lead of a number over its page's, and each slot, the pages that have it there.
    leads: FxHashMap<(i64, i32), FxHashSet<usize>>,
}

impl Numbering {
    fn of<'a>(lines: impl Iterator<Item = (&'a Page, &'a Line)>) -> Self {
        let mut leads = FxHashMap::<_, FxHashSet<usize>>::default();
        for (page, line) in lines {
            for (number, _) in page_numbers(line) {
                leads.entry((number - page.number as i64, slot(page, line))).or_default().insert(page.number);
            }
        }
        Self { leads }
    }

    fn is_in_step(&self, page: &Page, line: &Line, number: i64, words: &Range<usize>) -> bool {
        let lead = number - page.number as i64;
        let near = (page.number.saturating_sub(2)..=page.number + 2).filter(|&other| other != page.number);
        let has_neighbour = |pages: &FxHashSet<usize>| near.clone().any(|other| pages.contains(&other));
        let is_named = words.len() > 1 && line.words[words.start].text.starts_with(['P', 'p']);
        let is_only_roman = line.words.len() == 1 && roman(&line.first().text).is_some() && lead <= 0;
        let is_plain = words.len() == line.words.len() || words.len() > 2 || line.words[words.start].text.contains('/');
        is_only_roman
            || lead == 0 && is_plain
            || lead <= 0 && is_named
            || self.leads.get(&(lead, slot(page, line))).is_some_and(has_neighbour)
    }

    /// A line's text less its page number, and whether it had one.
    fn without_number(&self, page: &Page, line: &Line) -> (String, bool) {
        match page_numbers(line).into_iter().rfind(|(number, words)| self.is_in_step(page, line, *number, words)) {
            Some((_, words)) => {
                let rest = [&line.words[..words.start], &line.words[words.end..]].map(text_of).join(" ");
                (rest.trim().into(), true)
            }
            None => (text_of(&line.words), false),
        }
    }
}

fn slot(page: &Page, line: &Line) -> i32 {
    (if line.y < page.height / 2.0 { line.y } else { line.y - page.height } / SLOT).round() as i16 as i32
}

/// The lines at a page's top or bottom, from the edge inwards, each with the widest step between it and the body.
fn edge_lines(page: &Page, is_top: bool) -> Vec<(usize, f32)> {
    let count = page.lines.len();
    let inwards = Vec::from_iter((0..count.min(MOST_LINES + 1)).map(|at| if is_top { at } else { count - 1 - at }));
    let depth = |at: usize| if is_top { page.lines[at].y } else { page.height - page.lines[at].y };
    let (mut found, mut apart) = (Vec::new(), 0.0_f32);
    for (rank, &at) in inwards.iter().enumerate().take(MOST_LINES).rev() {
        if depth(at) < REACH * page.height {
            let next = inwards.get(rank + 1).map_or(if rank == 0 { page.height } else { 0.0 }, |&next| depth(next));
            apart = apart.max((next - depth(at)) / page.lines[at].size);
            found.push((at, apart));
        }
    }
    found.reverse();
    found
}

/// What the pages have at each height.
#[derive(Default)]
struct Evidence<'a> {
    /// How many candidates have a text at a slot.
    repeats: FxHashMap<(&'a str, i32), usize>,
    /// How many lines there are at a slot, and how many of those are surely in the margin.
    lines: FxHashMap<i32, usize>,
    sure: FxHashMap<i32, usize>,
}

fn count(counts: &FxHashMap<i32, usize>, slots: RangeInclusive<i32>) -> usize {
    slots.filter_map(|slot| counts.get(&slot)).sum()
}

impl<'a> Evidence<'a> {
    fn of(pages: &[Page], candidates: &'a [Candidate]) -> Self {
        let mut evidence = Self::default();
        for page in pages {
            page.lines.iter().for_each(|line| *evidence.lines.entry(slot(page, line)).or_default() += 1);
        }
        candidates.iter().for_each(|it| *evidence.repeats.entry((&it.text, it.slot)).or_default() += 1);
        for candidate in candidates {
            if evidence.is_sure(candidate, &pages[candidate.page], pages.len()) {
                *evidence.sure.entry(candidate.slot).or_default() += 1;
            }
        }
        evidence
    }

    fn is_sure(&self, candidate: &Candidate, page: &Page, pages: usize) -> bool {
        let at = |step: i32| self.repeats.get(&(&*candidate.text, candidate.slot + step));
        let repeats: usize = (-1..=1).filter_map(at).sum();
        let is_everywhere = repeats >= 3 && repeats * 5 >= pages * 4;
        let is_only_number = candidate.has_page_number && candidate.text.is_empty();
        let line = &page.lines[candidate.line];
        let pieces = line.pieces().len();
        let is_next_row = |next: &Line| next.pieces().len() >= pieces && next.y - line.y < FAR_APART * line.size;
        let heads_table = candidate.slot > 0
            && !candidate.has_page_number
            && pieces > 1
            && page.lines.get(candidate.line + 1).is_some_and(is_next_row);
        let is_apart = candidate.apart >= APART;
        !heads_table
            && (is_apart && (repeats >= 2 || candidate.has_page_number)
                || is_everywhere
                || is_only_number && repeats >= 2)
    }

    /// Whether a line that no page repeats is where only a header or a footer would be, as a letterhead is.
    fn is_alone_at_edge(&self, candidate: &Candidate, page: &Page) -> bool {
        let (line, near) = (&page.lines[candidate.line], candidate.slot - NEAR_SLOTS..=candidate.slot + NEAR_SLOTS);
        let own = page.lines.iter().filter(|line| near.contains(&slot(page, line))).count();
        let has_no_body = count(&self.lines, near.clone()) <= own + count(&self.sure, near);
        let is_near_edge = (candidate.slot as f32 * SLOT).abs() < NEAR_EDGE * page.height;
        has_no_body
            && is_near_edge
            && candidate.apart >= FAR_APART
            && page.lines.len() > own
            && line.last().tag.is_none()
    }

    fn is_margin(&self, candidate: &Candidate, pages: &[Page], body_size: f32) -> bool {
        let (page, level) = (&pages[candidate.page], candidate.slot - 1..=candidate.slot + 1);
        let (lines, sure) = (count(&self.lines, level.clone()), count(&self.sure, level));
        let is_small = page.lines[candidate.line].size <= 1.1 * body_size;
        if self.is_sure(candidate, page, pages.len()) {
            // A heading that two pages happen to start with is at a height where the others have their body.
            let is_usual = sure * 2 >= lines && (is_small || sure * 2 > pages.len());
            is_usual || candidate.has_page_number && candidate.text.is_empty()
        } else {
            is_small && candidate.apart >= APART && (sure * 3 >= lines * 2 || self.is_alone_at_edge(candidate, page))
        }
    }
}

/// Whether a margin is one that a browser adds to each page that it prints: the day and the time before the title, or the
/// address. Like a page's number, it is no part of the document.
pub(super) fn is_print_stamp(margin: &str) -> bool {
    let is_numbers = |word: &str, marks: &str| word.chars().all(|c| c.is_ascii_digit() || marks.contains(c));
    match Vec::from_iter(margin.split(' '))[..] {
        [address] => ["file://", "http://", "https://"].iter().any(|scheme| address.starts_with(scheme)),
        [day, time, ..] => day.len() >= 6 && is_numbers(day, "/.-,") && time.contains(':') && is_numbers(time, ":"),
        [] => false,
    }
}

/// Takes the headers and footers out of the pages. Gives each text that they or the pages' other asides have, once, with
/// the first page that has it.
pub(super) fn take(pages: &mut [Page], body_size: f32) -> Vec<(usize, String)> {
    let edges = Vec::from_iter(
        (0..pages.len()).flat_map(|at| [true, false].map(|is_top| (at, edge_lines(&pages[at], is_top)))),
    );
    let at_edges =
        edges.iter().flat_map(|(at, lines)| lines.iter().map(|(line, _)| (&pages[*at], &pages[*at].lines[*line])));
    let aside = pages.iter().flat_map(|page| page.aside.iter().map(move |line| (page, line)));
    let numbering = Numbering::of(at_edges.chain(aside.clone()));
    let mut texts = Vec::from_iter(aside.map(|(page, line)| (page.number, numbering.without_number(page, line).0)));

    let mut candidates = Vec::new();
    for (at, lines) in &edges {
        let page = &pages[*at];
        for &(line, apart) in lines {
            let (own, (text, has_page_number)) = (&page.lines[line], numbering.without_number(page, &page.lines[line]));
            // Chapters of one page each keep in step with the pages too.
            let is_heading = own.size > 1.1 * body_size && !text.is_empty();
            let (text, has_page_number) =
                if is_heading { (text_of(&own.words), false) } else { (text, has_page_number) };
            candidates.push(Candidate { page: *at, line, slot: slot(page, own), apart, text, has_page_number });
        }
    }
    let (evidence, mut rest) = (Evidence::of(pages, &candidates), &candidates[..]);
    let mut taken = Vec::new();
    for (_, lines) in &edges {
        let of_edge = rest.split_off(..lines.len()).unwrap_or_default();
        taken.extend(of_edge.iter().take_while(|candidate| evidence.is_margin(candidate, pages, body_size)));
    }
    taken.sort_by_key(|candidate| (candidate.page, candidate.line));
    texts.extend(taken.iter().map(|candidate| (pages[candidate.page].number, candidate.text.clone())));
    taken.iter().rev().for_each(|candidate| drop(pages[candidate.page].lines.remove(candidate.line)));

    let mut seen = FxHashSet::default();
    texts.sort_by_key(|(page, _)| *page);
    texts.retain(|(_, text)| text.contains(char::is_alphanumeric) && seen.insert(text.clone()));
    texts
}
