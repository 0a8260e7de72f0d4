//! Amounts with their bounds, ranges and units: "at least 1,200", "$5-8 million", "a year and a half".

use std::ops::Range;

use super::numerals::{self, Numeral, numeral};
use super::tokens::Tokens;
use super::units::{Dimension, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exactly,
    About,
    Nearly,
    AtLeast,
    AtMost,
    /// An order of size, such as "dozens".
    Vague,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Amount {
    /// The figures as written. They are equal unless it is a range.
    pub low: f64,
    pub high: f64,
    /// How far a figure may lie from one that was rounded to it.
    pub slack: f64,
    pub step: f64,
    pub bound: Bound,
    /// Whether its bound leaves out the figure itself, as "more than" does.
    pub is_strict: bool,
    pub unit: Unit,
}

const BOUNDS_BEFORE: [(&str, Bound); 6] = [
    ("no+more+than not+more+than no+later+than not+exceed not+exceeding a+maximum+of", Bound::AtMost),
    ("no+fewer+than no+less+than not+less+than a+minimum+of", Bound::AtLeast),
    ("just+under just+short+of nearly almost close+to", Bound::Nearly),
    ("at+least just+over more+than in+excess+of upwards+of greater+than over above exceeding > ≥", Bound::AtLeast),
    ("at+most up+to less+than fewer+than as+many+as as+much+as under below within < ≤", Bound::AtMost),
    ("an+estimated estimated about around some roughly approximately ~", Bound::About),
];
const BOUNDS_AFTER: [(&str, Bound); 3] = [
    ("or+more or+older or+over or+above or+longer and+over and+older -+plus", Bound::AtLeast),
    ("or+less or+fewer or+younger or+under or+below and+under", Bound::AtMost),
    ("or+so -+odd", Bound::About),
];
const VAGUE: [(&str, f64, f64); 8] = [
    ("tens+of+thousands", 15e3, 15e4),
    ("hundreds+of+thousands", 15e4, 15e5),
    ("tens+of+millions", 15e6, 15e7),
    ("hundreds+of+millions", 15e7, 15e8),
    ("dozens several+dozen a+few+dozen", 20.0, 150.0),
    ("hundreds several+hundred a+few+hundred", 150.0, 1500.0),
    ("thousands several+thousand a+few+thousand", 1500.0, 1e5),
    ("millions several+million a+few+million", 15e5, 1e8),
];

impl Amount {
    fn new(figure: f64, step: f64, unit: Unit) -> Self {
        Self { low: figure, high: figure, slack: 0.0, step, bound: Bound::Exactly, is_strict: false, unit }
    }

    /// "2 million" may stand for 2.1 million. "500" hardly stands for 520, and "30" never for 31.
    fn of(numeral: Numeral, unit: Unit) -> Self {
        let share = if numeral.step > 1.0 && numeral.multiple < 1e3 { 0.025 } else { 0.1 };
        let slack = (numeral.step / 2.0).min(share * numeral.value.abs());
        Self { slack, ..Self::new(numeral.value, numeral.step, unit) }
    }
}

/// A number with its sign and unit, and the last multiple that it names.
fn single(tokens: &Tokens, at: usize) -> Option<(Amount, f64, usize)> {
    let is_minus = tokens.get(at) == "minus"
        || tokens.get(at) == "-" && tokens.is_glued(at + 1) && (!tokens.is_glued(at) || tokens.before(at) == "(");
    let at = at + usize::from(is_minus);
    let currency = Unit::currency_at(tokens, at);
    let mut found = numeral(tokens, currency.map_or(at, |(_, after)| after), currency.is_some())?;
    // "Thirty (30) days" gives one number twice.
    let repeat =
        numeral(tokens, found.end + 1, false).filter(|it| tokens.get(found.end) == "(" && it.value == found.value);
    found.end = repeat.filter(|it| tokens.get(it.end) == ")").map_or(found.end, |it| it.end + 1);
    found.value *= if is_minus { -1.0 } else { 1.0 };
    let is_money = |unit: Unit| matches!(unit.dimension, Dimension::Money(_));
    let named =
        Unit::at(tokens, tokens.past_hyphen(found.end)).filter(|(unit, _)| currency.is_none() || is_money(*unit));
    let unit = currency.or(named).map_or(Unit::plain(Dimension::Count), |(unit, _)| unit);
    let (mut amount, mut end) = (Amount::of(found, unit), named.map_or(found.end, |(_, end)| end));
    if let Some(after) = numerals::after_half(tokens, end) {
        (amount, end) = (Amount::new(amount.low + 0.5, 0.1, unit), after);
    }
    // "Two hours and 30 minutes" is one amount.
    if let Some(rest) = numeral(tokens, end + usize::from(tokens.get(end) == "and"), false).filter(|_| named.is_some())
        && let Some((smaller, after)) = Unit::at(tokens, rest.end)
        && smaller.dimension == unit.dimension
        && smaller.size * rest.value < unit.size
    {
        let share = smaller.size / unit.size;
        (amount, end) = (Amount::new(amount.low + rest.value * share, share, unit), after);
    }
    Some((amount, found.multiple, end))
}

fn range(tokens: &Tokens, at: usize) -> Option<(Amount, usize)> {
    let (mut first, multiple, end) = single(tokens, at)?;
    let is_joined = tokens.is(end, "- to") || tokens.get(end) == "and" && tokens.before(at) == "between";
    // "Rose from 5 to 8" gives two amounts.
    let second =
        single(tokens, end + 1).filter(|_| is_joined && (tokens.before(at) != "from" || tokens.get(end) == "-"));
    let Some((second, last_multiple, after)) = second else { return Some((first, end)) };
    let times = if multiple == 1.0 && first.low * last_multiple < second.low { last_multiple } else { 1.0 };
    let is_bare = |amount: &Amount| amount.unit.dimension == Dimension::Count;
    if first.low * times >= second.low || first.unit != second.unit && !is_bare(&first) && !is_bare(&second) {
        // A score, such as 3-1, is two numbers.
        return Some((first, end));
    }
    (first.low, first.high) = (first.low * times, second.low);
    Some((Amount { unit: if is_bare(&second) { first.unit } else { second.unit }, slack: 0.0, ..first }, after))
}

/// "An hour", "half a mile" and "a year and a half". After another amount, "a year" is a rate.
fn of_one_unit(tokens: &Tokens, at: usize) -> Option<(Amount, usize)> {
    let (share, article) = match numerals::fraction(tokens, at) {
        Some((share, end)) => (share, end + usize::from(tokens.get(end) == "of")),
        None => (1.0, at),
    };
    let named = if tokens.is(article, "a an -") { article + 1 } else { Some(article).filter(|_| share < 1.0)? };
    let (unit, end) =
        Unit::at(tokens, named).filter(|_| tokens.get(named).len() > 2 && tokens.get(named) != "second")?;
    let half = numerals::after_half(tokens, end);
    let leads_in = tokens.before_any(at, "for within than about nearly almost over after in of least to").is_some();
    let is_amount = share < 1.0 || half.is_some() || leads_in || tokens.is(end, "ago later earlier after before");
    is_amount.then(|| (Amount::new(share + half.map_or(0.0, |_| 0.5), 1.0, unit), half.unwrap_or(end)))
}

/// "Two-thirds" and "one in five".
fn share(tokens: &Tokens, at: usize) -> Option<(Amount, usize)> {
    let ratio = || {
        let above = numeral(tokens, at, false).filter(|above| above.value < 10.0)?;
        let below = numeral(tokens, tokens.after_any(above.end, "in+every in out+of+every")?, false)?;
        let is_ratio = above.value < below.value && below.value <= 1e3 && Unit::at(tokens, below.end).is_none();
        is_ratio.then_some((above.value / below.value, below.end))
    };
    let is_part = tokens.before_any(at, "first second first+- second+- the other").is_some();
    let (value, end) =
        numerals::fraction(tokens, at).filter(|&(_, end)| !is_part && !tokens.joins(end, "-")).or_else(ratio)?;
    Some((Amount { slack: value * 0.07, ..Amount::new(value, 0.1, Unit::plain(Dimension::Share)) }, end))
}

fn vague(tokens: &Tokens, at: usize) -> Option<(Amount, usize)> {
    let (end, low, high) =
        VAGUE.iter().find_map(|&(names, low, high)| Some((tokens.after_any(at, names)?, low, high)))?;
    let (unit, end) =
        Unit::at(tokens, end + usize::from(tokens.get(end) == "of")).unwrap_or((Unit::plain(Dimension::Count), end));
    Some((Amount { high, bound: Bound::Vague, ..Amount::new(low, low, unit) }, end))
}

/// The amount whose figure starts here, the token after its unit, and all its tokens with those of its bound.
pub(super) fn amount(tokens: &Tokens, at: usize) -> Option<(Amount, usize, Range<usize>)> {
    let rank =
        || numerals::rank(tokens, at).map(|(rank, end)| (Amount::new(rank, 1.0, Unit::plain(Dimension::Rank)), end));
    let candidates = [vague(tokens, at), rank(), range(tokens, at), share(tokens, at), of_one_unit(tokens, at)];
    let (mut amount, end) = candidates.into_iter().flatten().max_by_key(|(_, end)| *end)?;
    let mut all = at..end;
    if amount.bound == Bound::Exactly && amount.unit.dimension != Dimension::Rank {
        if let Some((start, bound)) =
            BOUNDS_BEFORE.iter().find_map(|&(names, it)| Some((tokens.before_any(at, names)?, it)))
        {
            (all.start, amount.bound) = (start, bound);
            amount.is_strict = tokens.is(start, "more greater over above less fewer under below > <");
        } else if let Some((end, bound)) =
            BOUNDS_AFTER.iter().find_map(|&(names, it)| Some((tokens.after_any(end, names)?, it)))
        {
            (all.end, amount.bound) = (end, bound);
        } else if tokens.get(end) == "+" && tokens.is_glued(end) {
            (all.end, amount.bound) = (end + 1, Bound::AtLeast);
        }
    }
    Some((amount, end, all))
}
