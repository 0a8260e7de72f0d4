//! Times of day: "14:30", "2.30 p.m.", "half past six", "four in the afternoon", "noon".

use super::Agreement;
use super::numerals::below_hundred;
use super::tokens::Tokens;

const HALF_DAY: i16 = 720;
/// A time may be rounded to a half hour from so many minutes away, or from twice as many after "about".
const ROUNDING: i16 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clock {
    pub minute: i16,
    pub knows_half: bool,
    pub is_rough: bool,
    pub has_zone: bool,
}

fn number(tokens: &Tokens, at: usize) -> Option<(i16, usize)> {
    let in_digits = || Some((tokens.digits(at, 1..=2)?.parse().ok()?, at + 1));
    below_hundred(tokens, at).map(|(value, end)| (value as i16, end)).or_else(in_digits)
}

/// The minutes since twelve or since midnight, the token after them, and whether they can only be a time.
fn reading(tokens: &Tokens, at: usize) -> Option<(i16, usize, bool)> {
    let part = [("half", 30), ("quarter", 15)].into_iter().find(|(name, _)| *name == tokens.get(at));
    let (first, next) = part.map(|(_, minutes)| (minutes, at + 1)).or_else(|| number(tokens, at))?;
    let word = tokens.after(next, "minutes").unwrap_or(next);
    let sign = if tokens.get(word) == "past" { 1 } else { -i16::from(tokens.get(word) == "to" && part.is_some()) };
    if let Some((hour, end)) = number(tokens, word + 1).filter(|&(hour, _)| sign != 0 && hour <= 12) {
        return Some((60 * hour + sign * first, end, true));
    }
    // A program may leave the minutes unpadded, as in "8:0-14:0". Outside such a range, that is a score or a ratio.
    let is_in_range = |dash: usize, colon: usize| tokens.joins(dash, "-") && tokens.joins(colon, ":");
    let may_be_unpadded = is_in_range(next + 2, next + 4) || at > 3 && is_in_range(at - 1, at - 3);
    let digits = if may_be_unpadded { 1..=2 } else { 2..=2 };
    let has_minutes = tokens.joins(next, ": .") && tokens.digits(next + 1, digits).is_some();
    let spelled = below_hundred(tokens, tokens.past_hyphen(next)).filter(|&(minutes, _)| minutes >= 10.0);
    let (minutes, end) = match spelled {
        _ if has_minutes => number(tokens, next + 1)?,
        Some((minutes, end)) => (minutes as i16, end),
        None => (0, next),
    };
    let is_plain = has_minutes && tokens.get(next) == ":" && !tokens.joins(end, ": .");
    (part.is_none() && first <= 24 && minutes < 60).then_some((60 * first + minutes, end, is_plain))
}

/// The time that starts here, and the token after it.
pub(super) fn clock(tokens: &Tokens, at: usize) -> Option<(Clock, usize)> {
    let is_rough = tokens.before_any(at, "about around roughly approximately after before near").is_some();
    let named =
        |at: usize| tokens.is(at, "noon midday midnight").then(|| HALF_DAY * i16::from(tokens.get(at) != "midnight"));
    let (minute, knows_half, end) = if let Some(minute) = named(at) {
        (minute, true, at + 1)
    } else {
        let (minute, end, is_plain) = reading(tokens, at)?;
        let clocked = tokens.after(end, "o+'+clock");
        let end = clocked.unwrap_or(end);
        let morning = tokens.after_any(end, "am a+.+m+. a+.+m in+the+morning midnight");
        let evening = tokens.after_any(end, "pm p+.+m+. p+.+m in+the+afternoon in+the+evening at+night noon");
        match morning.or(evening) {
            Some(end) => (minute % HALF_DAY + evening.map_or(0, |_| HALF_DAY), true, end),
            None if is_plain || clocked.is_some() => (minute, minute >= 780 || tokens.get(at).starts_with('0'), end),
            None => return None,
        }
    };
    let has_zone = tokens.is(end, "gmt utc bst cet est edt et pst pdt pt cst cdt ist aest local");
    Some((Clock { minute: minute.rem_euclid(2 * HALF_DAY), knows_half, is_rough, has_zone }, end))
}

impl Clock {
    pub fn against(&self, other: &Self) -> Agreement {
        let round = if self.knows_half && other.knows_half { 2 * HALF_DAY } else { HALF_DAY };
        let ahead = (self.minute - other.minute).rem_euclid(round);
        let apart = ahead.min(round - ahead);
        let covers = |own: &Self| own.minute % 30 == 0 && apart <= ROUNDING * (1 + i16::from(own.is_rough));
        match () {
            () if apart == 0 => Agreement::Same,
            () if covers(self) && self.is_rough => Agreement::Follows,
            () if covers(self) || covers(other) => Agreement::Compatible,
            () if self.has_zone != other.has_zone && apart % 60 == 0 => Agreement::Compatible,
            () => Agreement::Differs,
        }
    }
}
