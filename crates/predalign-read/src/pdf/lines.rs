//! Words, and the lines that they stand in.

use std::ops::Range;

use super::sheet::Link;
use super::tags::Tag;

/// A gap of this many ems is a space. Kerning is less, and the tightest justified space is more.
pub(super) const SPACE: f32 = 0.13;
/// A gap of this many ems may part two columns.
pub(super) const GUTTER: f32 = 0.7;
const BULLETS: &str = "•◦▪▫■●○◆◇❖►▶▸‣⁃∙·➢➤✓✔";
/// These are bullets only before a tab, or at the start of a paragraph.
const DASHES: &str = "-–—*o§\u{fffd}";

/// Letters of one look with no space between them. A word whose look changes is several of these.
#[derive(Clone, Default)]
pub(super) struct Word {
    pub text: String,
    pub left: f32,
    pub right: f32,
    /// Of its baseline.
    pub y: f32,
    pub size: f32,
    pub font: u16,
    pub is_bold: bool,
    /// Whether it is in a typewriter's font, and the body is not.
    pub is_code: bool,
    /// Whether a space is drawn after it.
    pub has_space: bool,
    /// Whether a row of dots or a page's number stood after it.
    pub has_leader: bool,
    /// Its place in the order of drawing, if that says anything.
    pub order: Option<u32>,
    pub link: Option<Link>,
    pub tag: Option<Tag>,
    /// The table that it only holds the place of.
    pub table: Option<u32>,
}

impl Word {
    pub fn middle(&self) -> f32 {
        self.left.midpoint(self.right)
    }

    pub fn is_bullet(&self) -> bool {
        // Word processors draw bullets with fonts of symbols, and give them private code points.
        self.text.parse().is_ok_and(|c: char| BULLETS.contains(c) || ('\u{f000}'..='\u{f8ff}').contains(&c))
    }

    pub fn may_be_bullet(&self) -> bool {
        self.is_bullet() || self.text.parse().is_ok_and(|c: char| DASHES.contains(c))
    }

    /// Whether it looks like "2.", "4.1", "b)" or "(iv)".
    pub fn is_label(&self) -> bool {
        let core = self.text.trim_start_matches('(').trim_end_matches([')', '.']);
        let is_number = |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_letter = |part: &str| part.len() == 1 && part.starts_with(|c: char| c.is_ascii_alphabetic());
        let is_roman = (1..=5).contains(&core.len()) && core.chars().all(|c| "ivxIVX".contains(c));
        match core.split_once('.') {
            Some((first, rest)) => (is_number(first) || is_letter(first)) && rest.split('.').all(is_number),
            None => self.text.ends_with([')', '.']) && (is_number(core) || is_letter(core) || is_roman),
        }
    }

    pub fn is_spaced_from(&self, next: &Self) -> bool {
        let gap = (next.left - self.right) / self.size.min(next.size);
        self.has_space || !(-0.5..=SPACE).contains(&gap)
    }
}

/// Words on one baseline, from left to right. There is at least one.
#[derive(Clone)]
pub(super) struct Line {
    pub words: Vec<Word>,
    pub y: f32,
    /// That of its largest letters.
    pub size: f32,
}

/// The words of a line between two wide gaps.
#[derive(Clone)]
pub(super) struct Piece {
    pub left: f32,
    pub right: f32,
    pub words: Range<usize>,
}

/// Sorts words into lines, from the top down. A word that is drawn twice, for a bold look or a shadow, is kept once.
pub(super) fn lines_of(mut words: Vec<Word>) -> Vec<Line> {
    words.sort_by(|a, b| a.y.total_cmp(&b.y));
    let mut lines: Vec<Line> = Vec::new();
    for word in words {
        let reach = |line: &Line| (0.55 * line.size.max(word.size)).min(0.9 * line.size.min(word.size));
        match lines.last_mut().filter(|line| word.y - line.y < reach(line)) {
            Some(line) => {
                if word.size > 1.1 * line.size {
                    (line.y, line.size) = (word.y, word.size);
                }
                line.words.push(word);
            }
            None => lines.push(Line { y: word.y, size: word.size, words: vec![word] }),
        }
    }
    for line in &mut lines {
        line.words.sort_by(|a, b| a.left.total_cmp(&b.left));
        line.words.dedup_by(|b, a| b.left - a.left < 0.15 * a.size && a.table.is_none() && a.text == b.text);
        let lettered = line.words.iter().filter(|word| word.text.contains(char::is_alphanumeric));
        if let Some(largest) = lettered.max_by(|a, b| a.size.total_cmp(&b.size)) {
            (line.y, line.size) = (largest.y, largest.size);
        }
    }
    lines
}

pub(super) fn words_of(lines: impl IntoIterator<Item = Line>) -> Vec<Word> {
    lines.into_iter().flat_map(|line| line.words).collect()
}

pub(super) fn text_of(words: &[Word]) -> String {
    let mut text = String::new();
    for (at, word) in words.iter().enumerate() {
        text.extend((at > 0 && words[at - 1].is_spaced_from(word)).then_some(' '));
        text.push_str(&word.text);
    }
    text
}

impl Line {
    pub fn first(&self) -> &Word {
        &self.words[0]
    }

    pub fn last(&self) -> &Word {
        &self.words[self.words.len() - 1]
    }

    pub fn left(&self) -> f32 {
        self.first().left
    }

    pub fn right(&self) -> f32 {
        self.last().right
    }

    pub fn is_raised(&self, word: &Word) -> bool {
        word.size < 0.87 * self.size && word.y < self.y - 0.15 * self.size
    }

    pub fn starts_in_lower_case(&self) -> bool {
        self.first().text.starts_with(char::is_lowercase) && !self.first().is_label()
    }

    /// Its last mark, before any closing quotation marks, brackets or marks of notes.
    pub fn last_mark(&self) -> Option<char> {
        let words = self.words.iter().rev().filter(|word| !self.is_raised(word));
        words.flat_map(|word| word.text.chars().rev()).find(|&c| !"\"'”’)]".contains(c))
    }

    pub fn ends_sentence(&self) -> bool {
        matches!(self.last_mark(), Some('.' | '!' | '?' | ':' | ';'))
    }

    /// Whether it is an entry of a table of contents, or of a list that is set like one.
    pub fn is_entry(&self) -> bool {
        self.words.iter().any(|word| word.has_leader)
    }

    pub fn is_code(&self) -> bool {
        self.words.iter().all(|word| word.is_code)
    }

    pub fn is_bold(&self) -> bool {
        let mut lettered = self.words.iter().filter(|word| word.text.contains(char::is_alphabetic)).peekable();
        lettered.peek().is_some() && lettered.all(|word| word.is_bold)
    }

    /// The gap before a word, in ems.
    pub fn gap(&self, at: usize) -> Option<f32> {
        let (before, word) = (self.words.get(at.checked_sub(1)?)?, self.words.get(at)?);
        Some((word.left - before.right) / before.size.max(word.size))
    }

    /// Whether the gap before a word is wider than a space, even one that is stretched to fill the line.
    pub fn has_tab(&self, at: usize) -> bool {
        let Some(gap) = self.gap(at).filter(|&gap| gap >= GUTTER) else { return false };
        let (before, word) = (&self.words[at - 1], &self.words[at]);
        let is_within =
            |share: f32, other: usize| self.gap(other).is_some_and(|other| (other - gap).abs() < share * gap);
        let is_repeated = |share: f32| is_within(share, at - 1) || is_within(share, at + 1);
        let has = |letter: fn(char) -> bool| before.text.starts_with(letter) || word.text.starts_with(letter);
        let is_stretched = gap < 2.5 && has(char::is_lowercase) && is_repeated(0.08)
            || before.has_space && has(char::is_alphabetic) && is_repeated(0.01);
        !(is_stretched && before.order.map(|order| order + 1) == word.order)
    }

    /// The parts between its tabs. A bullet or a clause's number stays with its text.
    pub fn pieces(&self) -> Vec<Piece> {
        let tabs = Vec::from_iter((1..self.words.len()).filter(|&at| self.has_tab(at)));
        let (mut pieces, mut start) = (Vec::new(), 0);
        for &end in tabs.iter().chain([&self.words.len()]) {
            let is_only_tab = start == 0 && tabs.len() == 1;
            if !self.words.get(end).is_some_and(|next| leads(&self.words[start..end], next, is_only_tab)) {
                let right = self.words[start..end].iter().map(|word| word.right).fold(f32::MIN, f32::max);
                pieces.push(Piece { left: self.words[start].left, right, words: start..end });
                start = end;
            }
        }
        pieces
    }
}

/// Whether some words are only the bullet or the number of the text after them.
fn leads(words: &[Word], next: &Word, is_only_tab: bool) -> bool {
    let opens_text = next.text.starts_with(|c: char| c.is_alphabetic() || "\"'“‘([".contains(c));
    match words {
        [.., last] if next.left - last.right > 5.0 * next.size => false,
        [only] if only.is_bullet() || ["☒", "☐"].contains(&&*only.text) => true,
        [only] if is_only_tab && (only.may_be_bullet() || only.is_label() && only.text.ends_with([')', '.'])) => true,
        [only] => opens_text && (only.is_label() || is_only_tab && only.text.parse::<u8>().is_ok()),
        [name, number] => opens_text && is_only_tab && name.text.starts_with(char::is_uppercase) && number.is_label(),
        _ => false,
    }
}
