//! Days, months and years: "Tuesday, 3 March", "the fifth of May", "nineteen ninety-eight", "yesterday".

use jiff::ToSpan;
use jiff::civil;

use super::Agreement;
use super::numerals::{self, below_hundred};
use super::tokens::Tokens;
use super::units::Unit;

const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const MONTHS: &str = "january february march april may june july august september october november december";

/// The parts of a date that a phrase gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Date {
    pub decade: Option<i16>,
    pub year: Option<i16>,
    pub month: Option<i16>,
    pub day: Option<i16>,
    pub weekday: Option<i16>,
    /// For "yesterday" and the like, which say nothing until the text's own date is known.
    pub days_ahead: Option<i8>,
    /// Whether the day and the month could be each other, as in 3/4/2020.
    pub is_ambiguous: bool,
}

fn month(tokens: &Tokens, at: usize) -> Option<(i16, usize)> {
    let word = tokens.get(at);
    let is_short = |name: &str| (word.len() == 3 || word == "sept") && name.starts_with(word);
    let (place, name) = MONTHS.split(' ').enumerate().find(|(_, name)| *name == word || is_short(name))?;
    let has_stop = name != word && tokens.get(at + 1) == "." && tokens.digits(at + 2, 1..=4).is_some();
    let is_verb = tokens.is(at, "may march mar") && !tokens.is_capital(at);
    (!is_verb).then_some((place as i16 + 1, at + 1 + usize::from(has_stop)))
}

fn day(tokens: &Tokens, at: usize) -> Option<(i16, usize)> {
    let in_digits =
        || numerals::numeral(tokens, at, false).filter(|it| it.end == at + 1 && tokens.digits(at, 1..=2).is_some());
    let (day, end) = numerals::rank(tokens, at).or_else(|| in_digits().map(|it| (it.value, it.end)))?;
    ((1.0..=31.0).contains(&day) && !tokens.joins(end, ":")).then_some((day as i16, end))
}

fn year(tokens: &Tokens, at: usize) -> Option<(i16, usize)> {
    let spelled = || {
        let (century, next) = below_hundred(tokens, at).filter(|(century, _)| (15.0..=20.0).contains(century))?;
        let has_zero = tokens.get(next) == "oh";
        let (rest, end) = below_hundred(tokens, if has_zero { tokens.past_hyphen(next + 1) } else { next })?;
        (has_zero || rest >= 10.0).then_some((100.0 * century + rest, end))
    };
    let plain = || numerals::numeral(tokens, at, false).map(|found| (found.value, found.end));
    let is_plain = tokens.digits(at, 4..=4).is_some() || tokens.before(at) == "in" && tokens.get(at) == "two";
    let (year, end) = if is_plain { plain()? } else { spelled()? };
    ((1400.0..2100.0).contains(&year) && year.fract() == 0.0).then_some((year as i16, end))
}

fn in_figures(tokens: &Tokens, at: usize) -> Option<(Date, usize)> {
    let part = |at: usize| tokens.digits(at, 1..=4)?.parse::<i16>().ok();
    let is_joined = tokens.joins(at + 1, "- / .") && tokens.joins(at + 3, tokens.get(at + 1));
    let (year, month, day, is_ambiguous) = match [part(at).filter(|_| is_joined)?, part(at + 2)?, part(at + 4)?] {
        [year @ 1400..=2100, month, day] => (year, month, day, false),
        [month, day @ 13..=31, year @ 1400..=2100] => (year, month, day, false),
        [day, month, year @ 1400..=2100] => (year, month, day, day <= 12),
        _ => return None,
    };
    let date = Date { year: Some(year), month: Some(month), day: Some(day), is_ambiguous, ..Date::default() };
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some((date, at + 5))
}

fn with_month(tokens: &Tokens, at: usize) -> Option<(Date, usize)> {
    let first = day(tokens, at);
    let (month, mut end) = month(tokens, first.map_or(at, |(_, end)| end + usize::from(tokens.get(end) == "of")))?;
    let mut date = Date { month: Some(month), day: first.map(|(day, _)| day), ..Date::default() };
    if let Some((day, after)) = day(tokens, end + usize::from(tokens.get(end) == "the")).filter(|_| first.is_none()) {
        (date.day, end) = (Some(day), after);
    }
    if let Some((year, after)) = year(tokens, end + usize::from(tokens.is(end, ", of"))) {
        (date.year, end) = (Some(year), after);
    }
    // Alone, these may be people.
    let is_name = tokens.get(at).len() <= 4 && !tokens.is(at, "july") || tokens.is(at, "april august");
    let leads_in =
        tokens.before_any(at, "in since last next until till by of early late from to this and - before after through");
    (end > at + 1 || !is_name || leads_in.is_some()).then_some((date, end))
}

fn year_alone(tokens: &Tokens, at: usize) -> Option<(Date, usize)> {
    let (year, end) = year(tokens, at)?;
    if let Some(end) = tokens.after_any(end, "s '+s").filter(|_| year % 10 == 0) {
        return Some((Date { decade: Some(year / 10), ..Date::default() }, end));
    }
    let leads_in = tokens.before_any(at, "in since until the year early late").is_some();
    let counts = year % 50 == 0 && (tokens.get(end).ends_with('s') || tokens.is(end, "people"));
    (leads_in || !counts && Unit::at(tokens, end).is_none())
        .then_some((Date { year: Some(year), ..Date::default() }, end))
}

/// The date that starts here, and the token after it.
pub(super) fn date(tokens: &Tokens, at: usize) -> Option<(Date, usize)> {
    if let Some(place) = ["yesterday", "today", "tomorrow"].iter().position(|&name| name == tokens.get(at)) {
        return Some((Date { days_ahead: Some(place as i8 - 1), ..Date::default() }, at + 1));
    }
    if let Some(weekday) = WEEKDAYS.split(' ').position(|name| name == tokens.get(at)) {
        let rest = with_month(tokens, at + 1 + usize::from(tokens.is(at + 1, ", the")));
        let (date, end) = rest.unwrap_or((Date::default(), at + 1));
        return Some((Date { weekday: Some(weekday as i16), ..date }, end));
    }
    in_figures(tokens, at).or_else(|| with_month(tokens, at)).or_else(|| year_alone(tokens, at))
}

impl Date {
    fn parts(&self) -> [Option<i16>; 5] {
        [self.decade.or(self.year.map(|year| year / 10)), self.year, self.month, self.day, self.weekday]
    }

    /// With the parts that follow from the others, and from the day on which the text was written.
    pub fn completed(self, written: Option<civil::Date>) -> Self {
        let given =
            || civil::Date::new(self.year?, self.month? as i8, self.day? as i8).ok().filter(|_| !self.is_ambiguous);
        let Some(day) = given().or_else(|| written?.checked_add(self.days_ahead?.days()).ok()) else { return self };
        Self {
            year: Some(day.year()),
            month: Some(day.month().into()),
            day: Some(day.day().into()),
            weekday: self.weekday.or(Some(day.weekday().to_monday_zero_offset().into())),
            ..self
        }
    }

    pub fn against(&self, other: &Self) -> Agreement {
        let plainly = |other: &Self| {
            let pairs = || self.parts().into_iter().zip(other.parts());
            let mut shared = pairs().filter_map(|(ours, theirs)| ours.zip(theirs)).peekable();
            if shared.peek().is_none() {
                return if self == other { Agreement::Same } else { Agreement::Incomparable };
            }
            match () {
                () if shared.any(|(ours, theirs)| ours != theirs) => Agreement::Differs,
                () if pairs().all(|(ours, theirs)| ours == theirs) => Agreement::Same,
                () if pairs().all(|(ours, theirs)| ours.is_none() || theirs.is_some()) => Agreement::Follows,
                () => Agreement::Compatible,
            }
        };
        // Two dates in figures are taken to be in one order.
        let swapped = Self { month: other.day, day: other.month, ..*other };
        let found = if self.is_ambiguous == other.is_ambiguous {
            plainly(other)
        } else {
            plainly(other).min(plainly(&swapped))
        };
        if found == Agreement::Compatible && other.is_ambiguous { Agreement::Follows } else { found }
    }
}
