//! Tells where a line only wraps from where a paragraph ends.

use super::columns::Flow;
use super::lines::Line;

/// A step down that is this many times the usual one starts a paragraph.
const PARAGRAPH_STEP: f32 = 1.18;
/// A line with less room than this for the next word, in ems, is full. It covers the space before that word.
const SLACK: f32 = 0.9;
/// A line is judged beside so many on each side of it.
const NEIGHBOURS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Break {
    Wrap,
    /// The writer ended the line, but there is no sign of a new paragraph.
    Line,
    Paragraph,
}

/// A line of running text, with where it stands.
pub(super) struct Placed {
    pub line: Line,
    pub page: usize,
    /// From its column's left edge.
    pub indent: f32,
    pub column_width: f32,
    /// The step down from the line above, in points, if that is in the same flow.
    pub step: Option<f32>,
}

impl Placed {
    pub fn all_of(flow: Flow, page: usize) -> impl Iterator<Item = Self> {
        let (mut above, column_width) = (None, flow.right - flow.left);
        flow.lines.into_iter().map(move |line| {
            let step = above.replace(line.y).map(|above| line.y - above);
            Self { indent: line.left() - flow.left, line, page, column_width, step }
        })
    }

    fn end(&self) -> f32 {
        self.indent + self.line.right() - self.line.left()
    }

    /// Where its text starts, after any bullet or number.
    pub fn text_indent(&self) -> f32 {
        let after = self.line.words.get(label_words(&self.line)).map_or(self.line.left(), |word| word.left);
        self.indent + after - self.line.left()
    }
}

/// How many words at a line's start may be a bullet or a number, such as "(a)" or "Section 4.".
pub(super) fn label_words(line: &Line) -> usize {
    match &line.words[..] {
        [only] if only.is_bullet() => 1,
        [first, _, ..] if line.is_code() && !first.is_bullet() => 0,
        [first, next, ..] if (first.may_be_bullet() || first.is_label()) && first.is_spaced_from(next) => 1,
        [first, _, ..] if first.text.parse::<u8>().is_ok() && line.has_tab(1) => 1,
        [_, second, _, ..] if second.is_label() && has_tab_after_label(line, 2) => 2,
        _ => 0,
    }
}

pub(super) fn has_tab_after_label(line: &Line, label: usize) -> bool {
    line.gap(label).is_some_and(|gap| gap > 0.45 && line.gap(label + 1).is_none_or(|space| gap > 1.3 * space))
}

/// Whether a sentence plainly goes on from one line to another.
pub(super) fn runs_on(line: &Line, next: &Line) -> bool {
    next.starts_in_lower_case() && !line.ends_sentence()
}

/// The usual step between the lines of a paragraph, in ems.
pub(super) fn usual_step<'a>(runs: impl Iterator<Item = &'a [Placed]>) -> f32 {
    let pairs = runs.flat_map(|lines| lines.windows(2));
    let mut steps = Vec::from_iter(pairs.filter_map(|pair| sure_step(&pair[0], &pair[1])));
    steps.sort_by(f32::total_cmp);
    steps.get(steps.len() / 2).copied().unwrap_or(1.3)
}

/// The step between two lines that are surely of one paragraph, in ems.
fn sure_step(line: &Placed, next: &Placed) -> Option<f32> {
    let is_sure = runs_on(&line.line, &next.line) && line.line.words.len() > 3 && !next.line.is_code();
    next.step.filter(|_| is_sure).map(|step| step / next.line.size).filter(|&step| step < 3.0)
}

/// The end of one line and the start of the next, among the lines around them.
pub(super) struct Seam<'a> {
    pub lines: &'a [Placed],
    /// The line before it.
    pub at: usize,
    /// The first line after the last break that was no wrap.
    pub opening: usize,
    pub usual_step: f32,
}

impl Seam<'_> {
    fn sides(&self) -> (&Placed, &Placed) {
        (&self.lines[self.at], &self.lines[self.at + 1])
    }

    fn neighbours(&self) -> &[Placed] {
        &self.lines[self.at.saturating_sub(NEIGHBOURS)..self.lines.len().min(self.at + NEIGHBOURS + 2)]
    }

    fn has_gap(&self) -> bool {
        let (own, next) = self.sides();
        let is_alike = |pair: &&[Placed]| (pair[1].line.size - next.line.size).abs() < 0.05 * next.line.size;
        let nearby = self.neighbours().windows(2).filter(is_alike).filter_map(|pair| sure_step(&pair[0], &pair[1]));
        let usual = nearby.reduce(f32::min).unwrap_or(self.usual_step.max(1.15));
        next.step.is_some_and(|step| step > PARAGRAPH_STEP * usual * own.line.size.max(next.line.size))
    }

    /// How much room would have been left on this line with the next one's first word on it, in ems.
    fn room(&self) -> f32 {
        let (own, next) = self.sides();
        let first_space = next.line.words.windows(2).find(|pair| pair[0].is_spaced_from(&pair[1]));
        let needed = own.end() + first_space.map_or(next.line.right(), |pair| pair[0].right) - next.line.left();
        let widest =
            self.neighbours().iter().filter(|other| self.is_in_column(other)).map(Placed::end).fold(0.0, f32::max);
        // Where all lines are short, as in an address, only wrapped sentences show that the column is no wider.
        let least = match () {
            () if own.line.is_code() => 0.95 * own.column_width,
            () if self.has_wraps_nearby() => 0.0,
            () => 0.8 * own.column_width,
        };
        (widest.min(own.column_width).max(least) - needed) / own.line.size
    }

    fn has_wraps_nearby(&self) -> bool {
        let mut in_column = self.neighbours().windows(2).filter(|pair| self.is_in_column(&pair[0]));
        in_column.any(|pair| sure_step(&pair[0], &pair[1]).is_some())
    }

    fn is_in_column(&self, other: &Placed) -> bool {
        let width = self.lines[self.at].column_width;
        (other.column_width - width).abs() < 0.1 * width
    }

    fn starts_item(&self, is_full: bool) -> bool {
        let (own, next) = self.sides();
        let (label, em) = (label_words(&next.line), next.line.size);
        let opening = &self.lines[self.opening];
        let is_in_list = label_words(&opening.line) > 0 && opening.text_indent() > next.indent + 0.3 * em;
        let is_flush =
            (next.indent - own.indent).abs() < 0.3 * em || (next.indent - opening.text_indent()).abs() < 0.3 * em;
        let may_end = own.line.ends_sentence() || ["and", "or"].contains(&&*own.line.last().text);
        let hangs = is_in_list
            && ((self.at == self.opening || next.step.is_none()) && may_end || own.indent > next.indent + 0.3 * em);
        label > 0
            && (next.line.first().is_bullet()
                || has_tab_after_label(&next.line, label)
                || !is_full
                || hangs
                || may_end && !is_flush)
    }

    /// Whether the next line is indented as no line of this paragraph would be.
    fn shifts(&self) -> bool {
        let (own, next) = self.sides();
        let (shift, em) = (next.indent - own.indent, next.line.size);
        let is_centred = (shift + next.end() - own.end()).abs() < 0.3 * em;
        match self.at == self.opening {
            _ if is_centred || shift.abs() < 0.7 * em => false,
            true if shift < 0.0 => {
                label_words(&own.line) > 0
                    && has_tab_after_label(&own.line, label_words(&own.line))
                    && own.line.ends_sentence()
            }
            true => own.line.ends_sentence() && label_words(&own.line) == 0,
            false => true,
        }
    }

    /// Whether a paragraph ends here, going by looks alone.
    fn looks_apart(&self, is_full: bool) -> bool {
        let (Placed { line: own, .. }, Placed { line: next, step, .. }) = self.sides();
        let (sizes_differ, codes_differ) = (size_ratio(own, next) > 1.08, own.is_code() != next.is_code());
        let looks_differ = sizes_differ || codes_differ || own.is_bold() != next.is_bold();
        match step {
            _ if self.starts_item(is_full) => true,
            Some(step) if is_full && runs_on(own, next) => *step > 3.0 * next.size || codes_differ && self.has_gap(),
            Some(_) => self.has_gap() || self.shifts() || looks_differ && !is_full,
            None if runs_on(own, next) => !is_full && (looks_differ || self.shifts()),
            // At the top of a page or a column no gap shows. Parting two sentences does less harm than joining a heading
            // to one.
            None => !is_full || sizes_differ || self.shifts() || surely_ends_sentence(own),
        }
    }

    pub fn kind(&self) -> Break {
        let (Placed { line: own, .. }, Placed { line: next, step, .. }) = self.sides();
        let room = self.room();
        let is_full = room < SLACK;
        if own.is_code() && next.is_code() && self.lines[self.opening].line.is_code() && label_words(next) == 0 {
            return if is_full && !self.has_gap() { Break::Wrap } else { Break::Line };
        }
        let goes_on = is_full && runs_on(own, next);
        let is_apart = match own.last().tag.zip(next.last().tag) {
            _ if own.is_entry() || size_ratio(own, next) > 1.3 => true,
            Some((own, below)) if own.block == below.block => self.has_gap() && !goes_on || next.first().is_bullet(),
            Some(_) => !goes_on || self.has_gap() || self.starts_item(is_full),
            None => self.looks_apart(is_full),
        };
        // Words that are kept together leave more room than their first one needs.
        let is_nearly_full = room < 5.0 * SLACK && !own.ends_sentence() && self.has_wraps_nearby();
        match () {
            () if is_apart => Break::Paragraph,
            () if is_full || is_nearly_full || step.is_none() && runs_on(own, next) => Break::Wrap,
            () => Break::Line,
        }
    }
}

fn size_ratio(one: &Line, other: &Line) -> f32 {
    one.size.max(other.size) / one.size.min(other.size)
}

/// Whether a line ends a sentence with a word that is no abbreviation, as "Inc." and "U.S." may be.
fn surely_ends_sentence(line: &Line) -> bool {
    let word = line.last().text.trim_end_matches('.');
    let may_be_short_form = word.starts_with(char::is_alphabetic) && (word.len() <= 3 || word.contains('.'));
    line.ends_sentence() && !may_be_short_form && !matches!(line.last_mark(), Some(';' | ':'))
}
