//! Sums with dates, times of day and durations.

use jiff::{Span, civil};

use super::amounts::{Amount, Bound};
use super::clocks::Clock;
use super::dates::Date;
use super::units::{Dimension, Unit, YEAR};
use super::{Agreement, Meaning, Value};

const DAY: f64 = 86_400.0;
const MINUTES_A_DAY: i64 = 1440;
/// For a date that gives no year. It is no leap year.
const ANY_YEAR: i16 = 2025;

impl Date {
    fn whole(&self) -> Option<civil::Date> {
        civil::Date::new(self.year.unwrap_or(ANY_YEAR), self.month? as i8, self.day? as i8).ok()
    }

    /// It gives only the parts that this one gives.
    fn shifted(&self, by: &Amount, sign: i64) -> Option<Self> {
        let (months, days) = (by.low * by.unit.size / (YEAR / 12.0), by.low * by.unit.size / DAY);
        let is_whole = |count: f64| (count - count.round()).abs() < 1e-6 && count < 1e5;
        let is_in_months = by.unit.size >= YEAR / 12.0 && is_whole(months);
        let span = match () {
            () if is_in_months && (self.month.is_some() || is_whole(months / 12.0)) => {
                Span::new().try_months(sign * months.round() as i64)
            }
            () if is_whole(days) && self.day.is_some() => Span::new().try_days(sign * days.round() as i64),
            () => return None,
        };
        let first = Self { month: self.month.or(Some(1)), day: self.day.or(Some(1)), ..*self }.whole();
        let end = first.filter(|_| self.year.or(self.month).is_some())?.checked_add(span.ok()?).ok()?;
        let (month, day) = (self.month.map(|_| end.month().into()), self.day.map(|_| end.day().into()));
        Some(Self { year: self.year.map(|_| end.year()), month, day, ..Self::default() }.completed(None))
    }

    fn seconds_until(&self, end: &Self) -> Option<f64> {
        let (one, other) =
            (Self { year: self.year.or(end.year), ..*self }, Self { year: end.year.or(self.year), ..*end });
        let in_days = one.whole().zip(other.whole()).map(|(one, other)| f64::from((other - one).get_days()) * DAY);
        in_days.or_else(|| Some(f64::from(end.year? - self.year?) * YEAR))
    }
}

impl Value {
    /// An amount's figure, unless it is a range or vague.
    pub fn point(&self) -> Option<f64> {
        self.amount().filter(|amount| amount.low == amount.high).map(|amount| amount.low)
    }

    /// The size of an amount's unit, in the standard one.
    pub fn unit_size(&self) -> Option<f64> {
        self.amount().map(|amount| amount.unit.size)
    }

    /// The date or the time of day that is a duration after this one, or with a sign of -1 before it.
    pub fn shifted(&self, by: &Self, sign: i64) -> Option<Self> {
        let by = by.amount().filter(|by| by.unit.dimension == Dimension::Duration && by.low == by.high)?;
        let meaning = match self.meaning {
            Meaning::Date(date) => Meaning::Date(date.shifted(by, sign)?),
            Meaning::Clock(clock) if by.low * by.unit.size < DAY => {
                let minute = i64::from(clock.minute) + sign * (by.low * by.unit.size / 60.0).round() as i64;
                Meaning::Clock(Clock { minute: minute.rem_euclid(MINUTES_A_DAY) as i16, ..clock })
            }
            _ => return None,
        };
        Some(Self { meaning, ..self.clone() })
    }

    /// The duration from this date or time of day to a later one.
    pub fn until(&self, end: &Self) -> Option<Self> {
        let seconds = match (self.meaning, end.meaning) {
            (Meaning::Date(start), Meaning::Date(end)) => start.seconds_until(&end)?,
            (Meaning::Clock(start), Meaning::Clock(end)) => 60.0 * f64::from(end.minute - start.minute),
            _ => return None,
        };
        let unit = Unit::plain(Dimension::Duration);
        let amount = Amount {
            low: seconds,
            high: seconds,
            slack: 0.0,
            step: 1.0,
            bound: Bound::Exactly,
            is_strict: false,
            unit,
        };
        (seconds > 0.0).then(|| Self { meaning: Meaning::Amount(amount), ..self.clone() })
    }

    /// Whether it is a result, with no rounding but what its own bound allows. A year alone is not a day in it.
    pub fn is_precisely(&self, result: &Self) -> bool {
        match (self.meaning, result.meaning) {
            (Meaning::Amount(own), Meaning::Amount(result)) if own.bound == Bound::Exactly => {
                own.unit.dimension == Dimension::Duration && (own.low * own.unit.size - result.low).abs() < 1.0
            }
            (Meaning::Date(own), Meaning::Date(theirs)) if own.day.is_none() && theirs.day.is_some() => false,
            _ => self.dimension() == result.dimension() && self.against(result) <= Agreement::Follows,
        }
    }
}
