//! Numbers in digits or words, with their bounds: "at least 1,200", "two dozen", "$4.5 million".

use std::ops::Range;

use crate::analysis::{Analysis, Kind, Pos};
use crate::text::among;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bound {
    Exactly,
    About,
    AtLeast,
    AtMost,
    /// A range, up to this value.
    UpTo(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Quantity {
    /// The words that spell the value.
    pub digits: Range<usize>,
    /// Those, with the bound and a currency sign.
    pub words: Range<usize>,
    pub value: f64,
    pub bound: Bound,
}

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const BOUNDS: [(&str, Bound); 30] = [
    ("no more than", Bound::AtMost),
    ("no fewer than", Bound::AtLeast),
    ("no less than", Bound::AtLeast),
    ("as many as", Bound::AtMost),
    ("as much as", Bound::AtMost),
    ("in excess of", Bound::AtLeast),
    ("at least", Bound::AtLeast),
    ("more than", Bound::AtLeast),
    ("upwards of", Bound::AtLeast),
    ("over", Bound::AtLeast),
    ("above", Bound::AtLeast),
    ("at most", Bound::AtMost),
    ("up to", Bound::AtMost),
    ("less than", Bound::AtMost),
    ("fewer than", Bound::AtMost),
    ("under", Bound::AtMost),
    ("below", Bound::AtMost),
    ("within", Bound::AtMost),
    ("close to", Bound::About),
    ("about", Bound::About),
    ("around", Bound::About),
    ("some", Bound::About),
    ("nearly", Bound::About),
    ("almost", Bound::About),
    ("roughly", Bound::About),
    ("approximately", Bound::About),
    ("estimated", Bound::About),
    ("several", Bound::AtLeast),
    ("few", Bound::AtLeast),
    ("~", Bound::About),
];

fn plain_value(word: &str) -> Option<f64> {
    if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return word.replace(',', "").parse().ok().filter(|value: &f64| value.is_finite());
    }
    let place = |list: &str| list.split(' ').position(|entry| entry.eq_ignore_ascii_case(word)).map(|at| at as f64);
    place(SMALL).or_else(|| place(TENS).map(|at| 20.0 + 10.0 * at))
}

fn multiplier(word: &str, after_money: bool) -> Option<f64> {
    let long = [
        ("dozen", 12.0),
        ("hundred", 1e2),
        ("thousand", 1e3),
        ("million", 1e6),
        ("billion", 1e9),
        ("bn", 1e9),
        ("trillion", 1e12),
    ];
    let short = [("k", 1e3), ("m", 1e6), ("b", 1e9)];
    long.iter()
        .chain(short.iter().filter(|_| after_money))
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
        .map(|(_, value)| *value)
}

/// The value spelled from `start` on, and the word after it.
fn spelled(analysis: &Analysis, start: usize, after_money: bool) -> Option<(f64, usize)> {
    let end = analysis.sentence_of(start).end;
    let form = |at: usize| if at < end { analysis.form(at) } else { "" };
    let mut part = plain_value(form(start)).or_else(|| multiplier(form(start), false))?;
    let (mut total, mut next) = (0.0, start + 1);
    // Text that was tokenised and joined again has "56, 000" and "1. 8".
    let is_digits = |at: usize, lengths: std::ops::RangeInclusive<usize>| {
        lengths.contains(&form(at).len()) && form(at).bytes().all(|byte| byte.is_ascii_digit())
    };
    let follows_month = start
        .checked_sub(1)
        .is_some_and(|before| analysis.words[before].kind == Kind::Time && analysis.words[before].pos == Pos::Propn);
    while is_digits(start, 1..=3)
        && !follows_month
        && matches!(form(next), "," | ".")
        && is_digits(next + 1, if form(next) == "," { 3..=3 } else { 1..=2 })
    {
        let group = plain_value(form(next + 1))?;
        part =
            if form(next) == "," { 1e3 * part + group } else { part + group / 10f64.powi(form(next + 1).len() as i32) };
        next += 2;
    }
    loop {
        let joined = usize::from(
            form(next) == "-"
                || (form(next) == "and"
                    && (part >= 100.0 || part == 0.0)
                    && !form(next + 1).starts_with(char::is_numeric)),
        );
        let word = form(next + joined);
        if let Some(times) = multiplier(word, after_money).filter(|_| part > 0.0 && form(next) != "and") {
            part *= times;
            if times >= 1e3 {
                (total, part) = (total + part, 0.0);
            }
        } else if let Some(more) = plain_value(word)
            .filter(|_| word.starts_with(char::is_alphabetic) && form(next - 1).starts_with(char::is_alphabetic))
            && (part % 100.0 == 0.0 || (part % 10.0 == 0.0 && part % 100.0 >= 20.0 && more < 10.0))
        {
            part += more;
        } else {
            return Some(((1e6 * (total + part)).round() / 1e6, next));
        }
        next += joined + 1;
    }
}

/// The bound that ends just before `at`, and its first word.
fn bound(analysis: &Analysis, at: usize) -> (Bound, usize) {
    let before = || (analysis.sentence_of(at).start..at).rev().map(|word| analysis.form(word));
    let found = BOUNDS.iter().find(|(phrase, _)| {
        let mut before = before();
        phrase.rsplit(' ').all(|word| before.next().is_some_and(|form| form.eq_ignore_ascii_case(word)))
    });
    found.map_or((Bound::Exactly, at), |(phrase, bound)| (*bound, at - phrase.split(' ').count()))
}

pub(super) fn find(analysis: &Analysis) -> Vec<Quantity> {
    let mut found: Vec<Quantity> = Vec::new();
    let mut at = 0;
    while at < analysis.words.len() {
        let is_number = analysis.words[at].pos == Pos::Num
            || analysis.form(at).starts_with(|c: char| c.is_ascii_digit())
            || analysis.words[at].lemma == "dozen";
        let sentence = analysis.sentence_of(at);
        let before = |steps: usize| {
            at.checked_sub(steps).filter(|word| sentence.contains(word)).map_or("", |word| analysis.form(word))
        };
        let is_money = matches!(before(1), "$" | "£" | "€" | "¥");
        let Some((value, end)) = is_number.then(|| spelled(analysis, at, is_money)).flatten() else {
            at += 1;
            continue;
        };
        let signed = at
            - usize::from(
                is_money || before(1).eq_ignore_ascii_case("a") && multiplier(analysis.form(at), false).is_some(),
            );
        let joiner = before(at - signed + 1);
        match found
            .last_mut()
            .filter(|last| last.digits.end + 1 == signed && last.value < value && last.bound == Bound::Exactly)
        {
            Some(last)
                if among(joiner, "- – to or")
                    || (joiner == "and"
                        && last.words.start > 0
                        && analysis.words[last.words.start - 1].lemma == "between") =>
            {
                (last.bound, last.digits.end, last.words.end) = (Bound::UpTo(value), end, end);
            }
            _ => {
                let (bound, start) = bound(analysis, signed);
                let is_open = end + 1 < sentence.end
                    && matches!(
                        [analysis.form(end), analysis.form(end + 1)],
                        ["+", _] | ["or", "more"] | ["-", "plus"]
                    );
                found.push(Quantity {
                    digits: at..end,
                    words: start..end,
                    value,
                    bound: if is_open { Bound::AtLeast } else { bound },
                });
            }
        }
        at = end;
    }
    found
}

impl Quantity {
    /// The values that the writer could have meant. A round number may have been rounded.
    fn interval(&self) -> (f64, f64) {
        let places = (2..13).take_while(|&power| self.value % 10f64.powi(power) == 0.0 && self.value > 0.0).last();
        let is_year = (1800.0..2100.0).contains(&self.value);
        let slack = places.filter(|_| !is_year).map_or(0.0, |power| (10f64.powi(power) / 2.0).min(self.value / 20.0));
        match self.bound {
            Bound::Exactly => (self.value - slack, self.value + slack),
            Bound::About => (self.value * 0.8 - 0.5, self.value * 1.2 + 0.5),
            Bound::AtLeast => (self.value, f64::INFINITY),
            Bound::AtMost => (f64::NEG_INFINITY, self.value),
            Bound::UpTo(most) => (self.value, most),
        }
    }

    /// Whether both can be true of one amount.
    pub fn agrees_with(&self, other: &Quantity) -> bool {
        let (one, two) = (self.interval(), other.interval());
        let rounds_to = |a: f64, b: f64| b.fract() == 0.0 && b >= 10.0 && a.round() == b;
        one.0 <= two.1 && two.0 <= one.1 || rounds_to(self.value, other.value) || rounds_to(other.value, self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quantity(words: &str) -> Quantity {
        let tagged: Vec<_> = words.split(' ').map(|word| format!("{word}/NUM/0/root")).collect();
        let mut found = find(&crate::analysis::sketch(&[&tagged.join(" ")]));
        assert_eq!(found.len(), 1, "{words}");
        found.remove(0)
    }

    #[test]
    fn words_and_digits_give_one_value() {
        for (words, value) in [
            ("1,200", 1200.0),
            ("56 , 000", 56e3),
            ("twenty - five", 25.0),
            ("two dozen", 24.0),
            ("$ 4.1 m", 4.1e6),
            ("two hundred and six", 206.0),
            ("one million two hundred thousand", 1.2e6),
        ] {
            assert_eq!(quantity(words).value, value, "{words}");
        }
    }

    #[test]
    fn bounds_agree_where_they_overlap() {
        let agree = |a, b| quantity(a).agrees_with(&quantity(b));
        assert!(
            agree("at least 300", "340")
                && agree("about 50", "47")
                && agree("10 to 20", "twelve")
                && agree("2 million", "2,030,000")
        );
        assert!(
            !agree("at least 300", "240")
                && !agree("four", "five")
                && !agree("up to 10", "more than 20")
                && !agree("2000", "2001")
        );
    }
}
