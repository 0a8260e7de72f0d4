//! Dates as real crawls have them. Only the day counts, as written: a time and its zone are dropped.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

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
/// Years outside these are placeholders, such as `0001-11-30`.
const YEARS: std::ops::RangeInclusive<i16> = 1700..=2100;

/// Which comes first in a date such as `1/2/18`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Written {
    /// Days since 1970.
    Day(i32),
    /// All in numbers with the year last: the day if its first number is the day, and if that is the month.
    Numeric([Option<i32>; 2]),
    Unusable,
}

const EPOCH: Date = Date::constant(1970, 1, 1);

pub(crate) fn iso(day: i32) -> String {
    EPOCH.saturating_add(jiff::SignedDuration::from_hours(24 * i64::from(day))).to_string()
}

/// The first day of 1970 is what a missing timestamp turns into.
fn day(year: i64, month: i64, day: i64) -> Option<i32> {
    let date = Date::new(
        year.try_into().ok().filter(|year| YEARS.contains(year))?,
        month.try_into().ok()?,
        day.try_into().ok()?,
    )
    .ok()?;
    Some((date.duration_since(EPOCH).as_hours() / 24) as i32).filter(|&day| day != 0)
}

fn full_year(digits: &str) -> Option<i64> {
    let year: i64 = digits.parse().ok()?;
    match digits.len() {
        2 => Some(year + if year < 70 { 2000 } else { 1900 }),
        _ => (digits.len() == 4).then_some(year),
    }
}

fn compact(digits: &str) -> Option<i32> {
    day(digits.get(..4)?.parse().ok()?, digits.get(4..6)?.parse().ok()?, digits.get(6..8)?.parse().ok()?)
}

/// `20200603`, with or without a time; a spreadsheet's serial day; or seconds since 1970, or thousandths of them and finer.
fn from_number(digits: &str) -> Option<i32> {
    let number: i64 = digits.parse().ok()?;
    let days = match digits.len() {
        8 | 12 | 14 => return compact(digits),
        5 => number - 25_569,
        9 | 10 => number / 86_400,
        13 | 16 | 19 => number / 10i64.pow(digits.len() as u32 - 10) / 86_400,
        _ => return None,
    };
    (1..47_000).contains(&days).then_some(days as i32)
}

pub(crate) fn parse(text: &str) -> Written {
    let text = text.trim().to_lowercase();
    let whole = text
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|byte| byte.is_ascii_digit()))
        .map_or(text.as_str(), |(whole, _)| whole);
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return from_number(whole).map_or(Written::Unusable, Written::Day);
    }
    let month =
        |word: &str| MONTHS.iter().position(|month| word.len() >= 3 && month.starts_with(word)).map(|at| at as i64 + 1);
    let named = text.split(|c: char| !c.is_alphabetic()).find_map(month);
    // The runs of digits that are no part of a clock time or a zone's offset.
    let is_clock = |word: &&str| {
        word.contains(':') && named.is_some() && word.starts_with(|c: char| c.is_ascii_digit())
            || word.starts_with(['+', '-'])
    };
    let numbers: Vec<&str> = text
        .split([' ', ','])
        .filter(|word| !is_clock(word))
        .flat_map(|word| word.split(|c: char| !c.is_ascii_digit()))
        .filter(|run| !run.is_empty())
        .collect();
    let number = |digits: &str| digits.parse::<i64>().ok();
    let found = || {
        Some(match (named, &numbers[..]) {
            (Some(month), [year, own, ..]) if year.len() == 4 => Written::Day(day(number(year)?, month, number(own)?)?),
            (Some(month), [own, year, ..]) => Written::Day(day(full_year(year)?, month, number(own)?)?),
            (None, [first, ..]) if first.len() == 8 => Written::Day(compact(first)?),
            (None, [year, month, own, ..]) if year.len() == 4 => {
                Written::Day(day(number(year)?, number(month)?, number(own)?)?)
            }
            (None, [first, second, year, ..]) if !text.contains(&format!("{first}:")) => {
                let (first, second, year) = (number(first)?, number(second)?, full_year(year)?);
                Written::Numeric(
                    Some([day(year, second, first), day(year, first, second)]).filter(|days| *days != [None; 2])?,
                )
            }
            _ => return None,
        })
    };
    found().unwrap_or(Written::Unusable)
}

/// A date as `YYYY-MM-DD`, if it can be only one day.
pub fn day_of(text: &str) -> Option<String> {
    match parse(text) {
        Written::Day(day) | Written::Numeric([Some(day), None] | [None, Some(day)]) => Some(iso(day)),
        _ => None,
    }
}

/// What one file's numeric dates say of their order.
#[derive(Default)]
pub(crate) struct OrderEvidence {
    /// The line and text of the first date that can only have the day first, only the month first, or either.
    examples: [Option<(usize, String)>; 3],
}

impl OrderEvidence {
    pub fn note(&mut self, days: [Option<i32>; 2], line: usize, text: &str) {
        let kind = match days {
            [Some(_), None] => 0,
            [None, _] => 1,
            [one, other] if one != other => 2,
            _ => return,
        };
        self.examples[kind].get_or_insert_with(|| (line, text.into()));
    }

    /// The order, or the line and cause of why the file cannot settle it.
    pub fn order(&self) -> Result<DateOrder, (usize, String)> {
        const ADVICE: &str = "say which with --date-order day-first or --date-order month-first";
        match &self.examples {
            [Some((line, one)), Some((other_line, other)), _] => Err((
                *line,
                format!(
                    "the date {one:?} has its day first, but {other:?} on line {other_line} has its month first; {ADVICE}"
                ),
            )),
            [Some(_), None, _] => Ok(DateOrder::DayFirst),
            [None, None, Some((line, text))] => Err((
                *line,
                format!(
                    "the date {text:?} could have its day or its month first, and no date in the file settles it; {ADVICE}"
                ),
            )),
            _ => Ok(DateOrder::MonthFirst),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_usual_spelling_gives_the_day() {
        let spellings = [
            "2020-06-03",
            "2020-06-03T23:10:00-05:00",
            "2020-06-03 08:00:00.123",
            "2020/6/3",
            "20200603",
            "20200603T101500Z",
            "Wed, 03 Jun 2020 22:15:00 -0400",
            "Wed Jun 03 22:15:00 +0000 2020",
            "June 3, 2020",
            "3rd June 2020 at 5:04 pm",
            "03-Jun-20",
            "1591185600",
            "1591185600.5",
            "1591185600000",
            "43985",
        ];
        for text in spellings {
            assert!(matches!(parse(text), Written::Day(day) if iso(day) == "2020-06-03"), "{text}: {:?}", parse(text));
        }
    }

    #[test]
    fn nonsense_is_unusable() {
        for text in [
            "",
            "0001-11-30",
            "1970-01-01T00:00:00Z",
            "0",
            "2020-13-45",
            "n/a",
            "June 2020",
            "10:30:15",
            "31/31/20",
            "2020",
        ] {
            assert_eq!(parse(text), Written::Unusable, "{text}");
        }
    }

    fn order(dates: &[&str]) -> Result<DateOrder, (usize, String)> {
        let mut evidence = OrderEvidence::default();
        for (line, text) in dates.iter().enumerate() {
            let Written::Numeric(days) = parse(text) else { panic!("{text}") };
            evidence.note(days, line + 1, text);
        }
        evidence.order()
    }

    #[test]
    fn one_date_settles_the_order_of_a_file() {
        assert_eq!(
            [order(&["1/2/18", "1/21/18"]), order(&["01.02.2018", "21.01.2018 10:30"])],
            [Ok(DateOrder::MonthFirst), Ok(DateOrder::DayFirst)]
        );
        for dates in [["3/3/18", "1/2/18"], ["1/21/18", "21/1/18"]] {
            assert!(matches!(order(&dates), Err((2, cause)) if cause.contains("--date-order")));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn whatever_is_read_as_a_day_reads_back(text in "[0-9]{0,20}[-/.:, T]?([0-9]{1,4}|Jun|é)?[-/.:, ]?[0-9]{0,5}") {
            if let Written::Day(day) = parse(&text) {
                prop_assert_eq!(parse(&iso(day)), Written::Day(day));
            }
        }
    }
}
