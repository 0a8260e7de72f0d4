//! Dates as real crawls have them. Only the day counts, as written: a time and its zone are dropped.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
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

/// `20200603`, with or without a time; a spreadsheet's serial day; or seconds since 1970, or thousandths of them and
/// finer. Each unit has one digit more from September 2001.
fn from_number(digits: &str) -> Option<i32> {
    let number: i64 = digits.parse().ok()?;
    let days = match digits.len() {
        8 | 14 => return compact(digits),
        // As milliseconds, the digits of a calendar day would fall in 1975 or 1976.
        12 if compact(digits).is_some() => return compact(digits),
        5 => number - 25_569,
        length @ (9 | 10 | 12 | 13 | 15 | 16 | 18 | 19) => number / 1000i64.pow(length as u32 / 3 - 3) / 86_400,
        _ => return None,
    };
    (1..47_000).contains(&days).then_some(days as i32)
}

fn pattern(text: &str) -> Regex {
    let month = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
    // Only ASCII digits and letters count, which also keeps the pattern small.
    Regex::new(&format!("(?x-u){}", text.replace("MONTH", month).replace("NTH", "(?:st|nd|rd|th)?")))
        .expect("the pattern is valid")
}

/// The numbers that stand beside a date and are no part of it: clock times, zones' offsets and reading times.
static BESIDE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:\b|t) \d{1,2} : \d\d (?: : \d\d (?: [.,] \d+ )? )? (?: \s* [ap] \.? m \b )? (?: \s* (?:gmt|utc)? [+-] \d\d :? (?:\d\d)? \b )?
        | \b \d{1,2} (?: \. \d\d )? \s* [ap] \.? m \b
        | \b \d{1,2} \.? \d\d \s* (?: gmt | utc | bst | ces?t | [ecmp][sd]?t | hkt | aes?t | aedt ) \b
        | \b (?:gmt|utc) \s* [+-] \d{1,2} (?: :? \d\d )?
        | t \d{4,6} (?: z | [+-] \d{4} )? \b
        | \b \d+ [\s-]* min (?:ute)? s? \b",
    )
});

/// Each way to write a day has three groups. A year of two digits is trusted only where nothing else could stand.
static DAY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b (?: (\d{4}) [-/.\s]+ (\d{1,2} | MONTH) [-/.\s]+ (\d{1,2})
        | (\d{4}) (\d\d) (\d\d)
        | (MONTH) [-/.\s]* (?:the\s+)? (\d{1,2}) NTH [-/.,\s]+ (\d{4})
        | (\d{1,2}) NTH (?:\s+of)? [-/.\s]* (MONTH) [-/.,\s]* (\d{4} | \d\d)
        | (\d{1,2}) [-/.\s]+ (\d{1,2}) [-/.\s]+ (\d{4} | \d\d) ) z? \b",
    )
});

fn written(found: &Captures<'_>) -> Option<Written> {
    let number = |part: &str| part.parse::<i64>().ok();
    let month = |part: &str| {
        number(part).or_else(|| (1..).zip(MONTHS).find(|(_, name)| part.starts_with(name)).map(|(at, _)| at))
    };
    let (_, [first, second, third]) = found.extract();
    Some(match (number(first), number(second)) {
        (Some(year), _) if first.len() == 4 => Written::Day(day(year, month(second)?, number(third)?)?),
        (None, own) => Written::Day(day(full_year(third)?, month(first)?, own?)?),
        (Some(own), None) => Written::Day(day(full_year(third)?, month(second)?, own)?),
        (Some(first), Some(second)) => {
            let year = full_year(third)?;
            Written::Numeric(
                Some([day(year, second, first), day(year, first, second)]).filter(|days| *days != [None; 2])?,
            )
        }
    })
}

/// The one day in a text. Any number that is left over, as in the range "12-13 March 2024", makes it unusable.
fn only_day(text: &str) -> Option<Written> {
    let text = BESIDE.replace_all(text, " ");
    let mut days = DAY.captures_iter(&text).map(|found| written(&found));
    let first = days.next()??;
    let is_only =
        days.all(|other| other == Some(first)) && !DAY.replace_all(&text, "").contains(|c: char| c.is_ascii_digit());
    is_only.then_some(first)
}

pub(crate) fn parse(text: &str) -> Written {
    let text = text.trim().to_lowercase().replace(['\u{a0}', '\u{202f}', '_'], " ");
    let whole = text
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|byte| byte.is_ascii_digit()))
        .map_or(text.as_str(), |(whole, _)| whole);
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return from_number(whole).map_or(Written::Unusable, Written::Day);
    }
    // In "March 12, 2024, updated March 14, 2024", the day of publication comes first.
    let published = ["updated", "modified"].iter().find_map(|word| only_day(text.split_once(word)?.0));
    published.or_else(|| only_day(&text)).unwrap_or(Written::Unusable)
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
            "10 AM June 3, 2020",
            "10:30 3 June 2020",
            "5.04pm on Wednesday 3rd of June, 2020",
            "Updated 9 p.m. ET, Wed June 3, 2020",
            "Updated 1032 GMT (1832 HKT) June 3, 2020",
            "Published June 3, 2020 | Updated June 5, 2020",
            "4 min read · Jun. 3, 2020",
            "June 3, 2020 10:30 GMT+1",
            "Wed Jun 03 2020 22:15:00 GMT-0400 (Eastern Daylight Time)",
            "Wed, 03 Jun 2020 22:15:00 EST",
            "2020-06-03 22:15:00 +0000 UTC",
            "2020-06-03T22:15:00.000Z",
            "2020-06-03T22:15:00,5+05",
            "2020-Jun-03",
            "03JUN2020",
            "1591185600000000000",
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
            "March 12-13, 2024",
            "12–13 March 2024",
            "March 12, 2024 to March 14, 2024",
            "2024-03-12/2024-03-14",
            "March 12",
            "10 AM March 12",
            "5 min read",
            "3 hours ago",
            "Marketing 12, 2024",
        ] {
            assert_eq!(parse(text), Written::Unusable, "{text}");
        }
    }

    #[test]
    fn a_time_since_1970_is_read_in_every_unit_before_2001_too() {
        for zeros in ["", "000", "000000", "000000000"] {
            assert_eq!(day_of(&format!("921240000{zeros}")).as_deref(), Some("1999-03-12"));
        }
        assert_eq!(day_of("199903121200").as_deref(), Some("1999-03-12"));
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
