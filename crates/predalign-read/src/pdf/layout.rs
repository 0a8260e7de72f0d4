//! Placed glyphs to words, lines and paragraphs, in the order in which they are drawn.

use std::collections::HashMap;

use crate::prose::{end_paragraph, raised};

/// A gap of this many ems is a space. Kerning is less, and the tightest justified space is more.
const SPACE: f32 = 0.13;
/// A step down that is this many times the document's usual one starts a paragraph.
const PARAGRAPH_STEP: f32 = 1.25;

/// Where a glyph stands.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub start: f32,
    pub end: f32,
    pub height: f32,
    pub size: f32,
    /// Whether its font gave its width. If not, `end` is only an estimate.
    pub is_measured: bool,
}

struct Line {
    text: String,
    /// From its first glyph's start to its last one's end, with the height and size of its largest.
    extent: Mark,
}

/// The lines of one page.
#[derive(Default)]
pub(super) struct Lines(Vec<Line>);

impl Lines {
    pub fn add(&mut self, text: &str, mark: Mark) {
        let is_same_line =
            |line: &&mut Line| (mark.height - line.extent.height).abs() < 0.6 * mark.size.max(line.extent.size);
        let Some(Line { text: line, extent }) = self.0.last_mut().filter(is_same_line) else {
            self.0.extend((!text.trim().is_empty()).then(|| Line { text: text.into(), extent: mark }));
            return;
        };
        let gap = (mark.start - extent.end) / mark.size;
        // A pen that jumps far, or that lands off an estimated end, has started another word.
        let is_apart = gap > SPACE || gap < if extent.is_measured { -1.0 } else { -0.3 };
        if (is_apart || text.trim().is_empty()) && !line.ends_with(' ') {
            line.push(' ');
        }
        let is_raised = mark.size < 0.85 * extent.size && mark.height > extent.height + 0.15 * extent.size;
        line.push_str(&if is_raised { raised(text.trim()) } else { text.trim().into() });
        *extent = Mark {
            start: extent.start,
            end: mark.end,
            is_measured: mark.is_measured,
            ..if mark.size > extent.size { mark } else { *extent }
        };
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Removes page numbers, and the headers and footers that most pages repeat. They would break into the sentences that
/// run from page to page.
fn remove_furniture(pages: &mut [Lines]) {
    let pattern = |line: &Line| {
        (line.text.replace(|c: char| c.is_ascii_digit(), "").trim().to_owned(), line.extent.height.round() as i32)
    };
    // Some programs draw the header and the footer first, so a page's edges are found by height.
    let edges = |Lines(lines): &Lines| {
        let heights = || lines.iter().map(|line| line.extent.height);
        [heights().fold(f32::MIN, f32::max), heights().fold(f32::MAX, f32::min)]
    };
    let is_at = |line: &Line, edges: [f32; 2]| edges.iter().any(|edge| (line.extent.height - edge).abs() < 1.0);
    let mut counts = HashMap::new();
    for page in pages.iter().filter(|page| page.0.len() > 2) {
        let edges = edges(page);
        page.0.iter().filter(|line| is_at(line, edges)).for_each(|line| *counts.entry(pattern(line)).or_insert(0) += 1);
    }
    let least = (pages.len() / 3).max(2);
    for page in pages.iter_mut().filter(|page| page.0.len() > 1) {
        let edges = edges(page);
        let is_number = |line: &Line| line.text.trim().parse::<u8>().is_ok();
        let is_repeated = |line: &Line| {
            counts.get(&pattern(line)).is_some_and(|&count| count >= least) && !line.text.trim_end().ends_with('.')
        };
        page.0.retain(|line| !(is_at(line, edges) && (is_number(line) || is_repeated(line))));
    }
}

/// Whether a line starts as an item does, with "2." or "b)" or "(iv)".
fn is_numbered(line: &str) -> bool {
    let first = line.split(' ').next().unwrap_or("");
    let is_number = first.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok());
    is_number || first.len() <= 5 && first.ends_with(')')
}

/// The text of all the pages. The lines of a paragraph are joined, but a hyphen at a line's end keeps its line break,
/// since only the analysis can tell "con-firmed" from "well-known".
pub(super) fn text(mut pages: Vec<Lines>) -> String {
    remove_furniture(&mut pages);
    let lines: Vec<&Line> = pages.iter().flat_map(|page| &page.0).collect();
    let step = |above: &Line, below: &Line| (above.extent.height - below.extent.height) / above.extent.size;
    let mut steps: Vec<f32> = lines.windows(2).map(|pair| step(pair[0], pair[1])).filter(|&step| step > 0.9).collect();
    steps.sort_by(f32::total_cmp);
    let usual_step = steps.get(steps.len() / 4).map_or(1.2, |&step| step.min(2.4));
    let mut text = String::new();
    for (at, line) in lines.iter().enumerate() {
        text.push_str(line.text.trim());
        let Some(next) = lines.get(at + 1) else { break };
        let (own, below) = (line.extent, next.extent);
        let width = |line: &&Line| line.extent.end - line.extent.start;
        let widest = lines[at.saturating_sub(2)..lines.len().min(at + 3)].iter().map(width).fold(0.0, f32::max);
        let next_word = next.text.split(' ').next().map_or(0, |word| word.chars().count()) as f32;
        let had_room = width(line) + (next_word * 0.6 + 4.0) * own.size < widest;
        let is_apart = step(line, next) > usual_step * PARAGRAPH_STEP || (own.size - below.size).abs() > 0.1 * own.size;
        let is_item =
            next.text.starts_with(['•', '◦', '▪', '●']) || text.ends_with(['.', ':', ';']) && is_numbered(&next.text);
        let runs_on = next.text.starts_with(char::is_lowercase) && !text.ends_with(['.', ':', ';', '!', '?']);
        if is_item || (is_apart || had_room) && !runs_on {
            end_paragraph(&mut text);
        } else {
            text.push(if text.ends_with(['-', '‐', '\u{ad}']) { '\n' } else { ' ' });
        }
    }
    text
}
