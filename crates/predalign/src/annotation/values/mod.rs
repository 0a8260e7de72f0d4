//! The amounts, dates and times of day in a text, and how two of them compare.
//!
//! The crates for units and dates read one value in one spelling. None finds values in prose with their bounds.

mod agreement;
mod amounts;
mod clocks;
mod dates;
mod moments;
mod numerals;
#[cfg(test)]
mod tests;
mod tokens;
mod units;

use std::ops::Range;

pub(crate) use agreement::Agreement;
pub(crate) use units::Dimension;

use self::amounts::{Amount, Bound};
use self::tokens::Tokens;
use crate::analysis::{Analysis, Kind, Pos};
use crate::text::{WordSet, among};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Meaning {
    Amount(Amount),
    Date(dates::Date),
    Clock(clocks::Clock),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Value {
    /// The words that give the figure and its unit.
    pub core: Range<usize>,
    /// Those, with the words of its bound.
    pub words: Range<usize>,
    meaning: Meaning,
}

/// Words that may be in a value though they are not tagged as a number or a time.
static HINTS: WordSet = WordSet::new(
    "half quarter dozen dozens hundreds thousands millions first second third fourth fifth sixth seventh eighth ninth \
     tenth hour minute day week fortnight month year decade century mile noon midday midnight today yesterday tomorrow",
);

/// The values of a sentence, with their places in bytes.
pub(crate) fn read(sentence: &str) -> Vec<Value> {
    let (tokens, mut found, mut at) = (Tokens::new(sentence), Vec::new(), 0);
    while at < tokens.len() {
        // A number in a name, such as "COVID-19" or "A380", measures nothing.
        let follows_name = |at: usize| tokens.is_glued(at) && tokens.is_capital(at - 1);
        let is_in_name = follows_name(at) || tokens.before(at) == "-" && tokens.is_glued(at) && follows_name(at - 1);
        let clock = clocks::clock(&tokens, at).map(|(clock, end)| (Meaning::Clock(clock), end, at..end));
        let date = || dates::date(&tokens, at).map(|(date, end)| (Meaning::Date(date), end, at..end));
        let amount = || amounts::amount(&tokens, at).map(|(amount, end, all)| (Meaning::Amount(amount), end, all));
        match clock.or_else(date).or_else(amount) {
            Some((meaning, end, all)) => {
                if !is_in_name || tokens.digits(at, 1..=18).is_none() || matches!(meaning, Meaning::Date(_)) {
                    found.push(Value { core: tokens.bytes(&(at..end)), words: tokens.bytes(&all), meaning });
                }
                at = all.end;
            }
            None => at += 1,
        }
    }
    found
}

pub(super) fn find(analysis: &Analysis) -> Vec<Value> {
    let mut found = Vec::<Value>::new();
    let is_hint = |at: usize| {
        let (word, form) = (&analysis.words[at], analysis.form(at));
        word.pos == Pos::Num || word.kind == Kind::Time || form.contains(char::is_numeric) || HINTS.has(form)
    };
    for sentence in analysis.sentences.iter().filter(|&words| words.clone().any(is_hint)) {
        predalign_nn::stop_point();
        let (typed, places) = analysis.typed(sentence);
        let in_words = |bytes: Range<usize>| {
            sentence.start + places.partition_point(|word| word.end <= bytes.start)
                ..sentence.start + places.partition_point(|word| word.start < bytes.end)
        };
        for Value { core, words, meaning } in read(&typed) {
            let (core, words) = (in_words(core), in_words(words));
            let Some(first) = analysis.words.get(core.start).filter(|_| !core.is_empty()) else { continue };
            // "No one", "one of them" and "at first" count nothing.
            let is_idle = words.len() == 1
                && among(analysis.form(core.start), "one first second")
                && !matches!(first.base_relation(), "nummod" | "amod");
            let free = found.last().map_or(0, |last| last.words.end);
            if !is_idle && core.start >= free {
                found.push(Value { core, words: words.start.max(free)..words.end, meaning });
            }
        }
    }
    found
}

impl Value {
    /// What it measures. None for a date or a time of day.
    pub fn dimension(&self) -> Option<Dimension> {
        self.amount().map(|amount| amount.unit.dimension)
    }

    fn amount(&self) -> Option<&Amount> {
        if let Meaning::Amount(amount) = &self.meaning { Some(amount) } else { None }
    }

    /// The words that spell an amount's figure, less its unit.
    pub fn numeral(&self, analysis: &Analysis) -> Option<Range<usize>> {
        let spells = |&at: &usize| {
            let (word, form) = (&analysis.words[at], analysis.form(at));
            word.pos == Pos::Num || form.starts_with(|c: char| c.is_ascii_digit()) || word.lemma == "dozen"
        };
        self.dimension().filter(|&dimension| dimension != Dimension::Rank)?;
        Some(self.core.clone().find(spells)?..self.core.clone().rfind(spells)? + 1)
    }

    /// An amount's first figure, if it gives one.
    pub fn figure(&self) -> Option<f64> {
        self.amount().filter(|amount| amount.bound != Bound::Vague).map(|amount| amount.low)
    }

    /// An amount's size, in the standard unit of what it measures.
    pub fn size(&self) -> Option<f64> {
        self.amount().map(|amount| amount.unit.standard(amount.low))
    }

    pub fn is_exact(&self) -> bool {
        self.amount().is_none_or(|amount| amount.bound == Bound::Exactly)
    }

    /// The value as it is meant in a text of this day.
    pub fn written_on(&self, day: Option<jiff::civil::Date>) -> Self {
        let Meaning::Date(date) = self.meaning else { return self.clone() };
        Self { meaning: Meaning::Date(date.completed(day)), ..self.clone() }
    }

    /// Whether it is the very same value, however it is spelled. No rounding is allowed for.
    pub fn is_identical(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (self.amount(), other.amount()) else { return self.meaning == other.meaning };
        let is_equal = |x: f64, y: f64| {
            let (x, y) = (ours.unit.standard(x), theirs.unit.standard(y));
            (x - y).abs() <= 4.0 * f64::EPSILON * x.abs().max(y.abs()) && x.abs() < 1e14
        };
        (ours.unit.dimension, ours.bound, ours.is_strict) == (theirs.unit.dimension, theirs.bound, theirs.is_strict)
            && is_equal(ours.low, theirs.low)
            && is_equal(ours.high, theirs.high)
    }

    /// How far another value bears this one out.
    pub fn against(&self, other: &Self) -> Agreement {
        match (&self.meaning, &other.meaning) {
            (Meaning::Amount(ours), Meaning::Amount(theirs)) => ours.against(theirs),
            (Meaning::Date(ours), Meaning::Date(theirs)) => ours.against(theirs),
            (Meaning::Clock(ours), Meaning::Clock(theirs)) => ours.against(theirs),
            // Four digits may be a year or a count.
            (Meaning::Amount(amount), Meaning::Date(date)) | (Meaning::Date(date), Meaning::Amount(amount))
                if amount.unit.dimension == Dimension::Count && date.year.map(f64::from) == Some(amount.low) =>
            {
                Agreement::Compatible
            }
            _ => Agreement::Incomparable,
        }
    }
}
