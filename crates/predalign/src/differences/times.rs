//! When a phrase says that something happened, as far as it can be pinned down.

use std::ops::Range;

use jiff::ToSpan;
use jiff::civil::Date;

use crate::analysis::Analysis;
use crate::text::among;

const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// Two reports of one moment may give clock times this many minutes apart.
const CLOCK_SLACK: i16 = 45;

/// The parts of a time that a phrase gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Time {
    weekday: Option<i16>,
    year: Option<i16>,
    month: Option<i16>,
    day: Option<i16>,
    minute: Option<i16>,
    /// "Monday night" and "early Tuesday" can be one moment.
    is_near_midnight: bool,
}

fn month(word: &str) -> Option<i16> {
    let short = word.trim_end_matches('.');
    MONTHS
        .iter()
        .position(|month| short.len() >= 3 && month.starts_with(short) && (short.len() <= 4 || short == *month))
        .map(|at| at as i16 + 1)
}

fn clock(number: &str, half: &str) -> Option<i16> {
    let (hour, minute) = number.split_once([':', '.']).unwrap_or((number, "0"));
    let (hour, minute) = (
        hour.parse::<i16>().ok().filter(|hour| (1..=12).contains(hour))?,
        minute.parse::<i16>().ok().filter(|minute| (0..60).contains(minute))?,
    );
    let offset = ["am", "pm"].iter().position(|name| *name == half.replace('.', ""))? as i16;
    Some((hour % 12 + 12 * offset) * 60 + minute)
}

impl Time {
    /// None if the phrase gives no point in time: a span, a deadline, a clause, or a relative day with no date to go by.
    pub fn of(text: &Analysis, words: &Range<usize>, date: Option<&str>) -> Option<Self> {
        let lower: Vec<String> = words.clone().map(|at| text.form(at).to_lowercase()).collect();
        let vague = "since until till by before after from through between to and or ahead following within when while as ago every";
        if lower.len() > 9 || lower.iter().any(|word| among(word, vague)) {
            return None;
        }
        let mut time = Self::default();
        for (at, word) in lower.iter().enumerate() {
            let beside =
                |step: isize| at.checked_add_signed(step).and_then(|at| lower.get(at)).map_or("", String::as_str);
            let number = word
                .trim_end_matches(['s', 't', 'n', 'd', 'r', 'h'])
                .parse::<i16>()
                .ok()
                .filter(|_| !word.ends_with('s'));
            time.is_near_midnight |= among(word, "night tonight overnight midnight late early");
            time.weekday = time.weekday.or(WEEKDAYS.iter().position(|day| day == word).map(|at| at as i16));
            time.month = time.month.or(month(word));
            time.minute = time.minute.or(clock(word, beside(1)));
            time.year = time.year.or(number.filter(|year| (1500..2200).contains(year)));
            time.day = time
                .day
                .or(number.filter(|day| (1..=31).contains(day) && month(beside(-1)).or(month(beside(1))).is_some()));
            if let Some(shift) = ["yesterday", "today", "tomorrow"].iter().position(|day| day == word) {
                let day = date?.get(..10)?.parse::<Date>().ok()?.checked_add((shift as i64 - 1).days()).ok()?;
                (time.year, time.month, time.day) =
                    (Some(day.year()), Some(day.month().into()), Some(day.day().into()));
            }
        }
        if let Some(((year, month), day)) = time.year.zip(time.month).zip(time.day) {
            time.weekday = time.weekday.or(Date::new(year, month as i8, day as i8)
                .ok()
                .map(|date| date.weekday().to_monday_zero_offset().into()));
        }
        // Clock times in named zones cannot be compared.
        time.minute = time.minute.filter(|_| {
            !lower
                .iter()
                .any(|word| among(word, "gmt utc et pt ct est edt pst pdt cst cdt bst eastern pacific central"))
        });
        Some(time)
    }

    /// Whether they can be one moment; None if they give no part in common.
    pub fn agrees_with(&self, other: &Time) -> Option<bool> {
        let slack = i16::from(self.is_near_midnight && other.is_near_midnight);
        let apart =
            |ours: Option<i16>, theirs: Option<i16>| ours.zip(theirs).map(|(ours, theirs)| (ours - theirs).abs());
        let parts = [
            apart(self.weekday, other.weekday).map(|days| days.min(7 - days) <= slack),
            apart(self.year, other.year).map(|years| years == 0),
            apart(self.month, other.month).map(|months| months == 0),
            apart(self.day, other.day).map(|days| days <= slack),
            apart(self.minute, other.minute).map(|minutes| minutes.min(1440 - minutes) <= CLOCK_SLACK),
        ];
        parts.into_iter().flatten().reduce(|all, part| all && part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(a: &str, b: &str, date: Option<&str>) -> Option<bool> {
        let time = |phrase: &str| {
            let text = crate::analysis::sketch(&[&phrase
                .split(' ')
                .map(|word| format!("{word}/X/0/root "))
                .collect::<String>()]);
            Time::of(&text, &(0..text.words.len()), date)
        };
        time(a)?.agrees_with(&time(b)?)
    }

    #[test]
    fn times_are_compared_on_the_parts_that_both_give() {
        assert_eq!(agree("on Jan. 5", "5th January 2021", None), Some(true));
        assert_eq!(agree("on Tuesday", "Thursday morning", None), Some(false));
        assert_eq!(agree("late Monday", "early Tuesday", None), Some(true));
        assert_eq!(agree("on Tuesday", "in March", None), None);
        assert_eq!(agree("on Tuesday", "since Monday", None), None);
    }

    #[test]
    fn a_relative_day_needs_the_date() {
        assert_eq!(agree("yesterday", "on Tuesday", Some("2020-06-03")), Some(true));
        assert_eq!(agree("yesterday", "on Monday", Some("2020-06-03T09:00")), Some(false));
        assert_eq!(agree("yesterday", "on Monday", None), None);
    }
}
