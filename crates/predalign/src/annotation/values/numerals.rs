//! Numbers in digits or in words: "1,200", "3.2bn", "two hundred and six", "half a million", "twenty-first".

use super::tokens::Tokens;

#[derive(Clone, Copy, Debug)]
pub(super) struct Numeral {
    pub value: f64,
    /// The size of the last place that the writer gave: 0.1 for "3.2", and a million for "3 million".
    pub step: f64,
    /// The last multiple that it names, or 1.
    pub multiple: f64,
    /// The token after it.
    pub end: usize,
}

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                     sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const SMALL_RANKS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
                           thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth";
const TENS_RANKS: &str = "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth";

fn place(word: &str, small: &str, tens: &str) -> Option<f64> {
    let find = |list: &str| list.split(' ').position(|entry| entry == word).map(|at| at as f64);
    find(small).or_else(|| find(tens).map(|at| 20.0 + 10.0 * at))
}

/// `is_money` allows the letters that could also be a unit.
pub(super) fn multiple(word: &str, is_money: bool) -> Option<f64> {
    Some(match word {
        "dozen" => 12.0,
        "hundred" => 1e2,
        "thousand" => 1e3,
        "lakh" | "lakhs" | "lac" => 1e5,
        "million" | "mln" | "mn" => 1e6,
        "crore" | "crores" | "cr" => 1e7,
        "billion" | "bn" | "bln" => 1e9,
        "trillion" | "tn" | "trn" => 1e12,
        "k" if is_money => 1e3,
        "m" if is_money => 1e6,
        "b" if is_money => 1e9,
        _ => return None,
    })
}

fn fraction_sign(sign: &str) -> Option<f64> {
    let known = [("½", 0.5), ("¼", 0.25), ("¾", 0.75), ("⅓", 1.0 / 3.0), ("⅔", 2.0 / 3.0)];
    known.into_iter().find(|(known, _)| *known == sign).map(|(_, value)| value)
}

/// A whole number below a hundred in words, and the token after it.
pub(super) fn below_hundred(tokens: &Tokens, at: usize) -> Option<(f64, usize)> {
    let (value, next) = (place(tokens.get(at), SMALL, TENS)?, tokens.past_hyphen(at + 1));
    let units = place(tokens.get(next), SMALL, "-").filter(|&units| value >= 20.0 && (1.0..10.0).contains(&units));
    Some(units.map_or((value, at + 1), |units| (value + units, next + 1)))
}

/// "3rd" or "twenty-first", and the token after it.
pub(super) fn rank(tokens: &Tokens, at: usize) -> Option<(f64, usize)> {
    if let Some(digits) = tokens.digits(at, 1..=4) {
        return (tokens.is_glued(at + 1) && tokens.is(at + 1, "st nd rd th")).then_some((digits.parse().ok()?, at + 2));
    }
    let ranked = |at: usize| place(tokens.get(at), SMALL_RANKS, TENS_RANKS);
    let next = tokens.past_hyphen(at + 1);
    // "A thirty-second clip" gives a time.
    let units = ranked(next).filter(|&units| units < 10.0 && (units != 2.0 || tokens.is(next + 1, "of")));
    match place(tokens.get(at), "-", TENS).filter(|&tens| tens >= 20.0).zip(units) {
        Some((tens, units)) => Some((tens + units, next + 1)),
        None => Some((ranked(at)?, at + 1)),
    }
}

/// "half", "a quarter", "two-thirds" or "3/4", and the token after it.
pub(super) fn fraction(tokens: &Tokens, at: usize) -> Option<(f64, usize)> {
    if let Some((above, below)) = tokens.digits(at, 1..=1).zip(tokens.digits(at + 2, 1..=1)) {
        let value = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
        return (tokens.joins(at + 1, "/ ⁄") && value < 1.0 && !tokens.is(at + 3, "/")).then_some((value, at + 3));
    }
    if let Some(value) = fraction_sign(tokens.get(at)).or((tokens.get(at) == "half").then_some(0.5)) {
        return Some((value, at + 1));
    }
    let above = if tokens.get(at) == "a" { 1.0 } else { place(tokens.get(at), SMALL, "-")? };
    let next = tokens.past_hyphen(at + 1);
    let below = match tokens.get(next).strip_suffix('s').filter(|_| above > 1.0).unwrap_or(tokens.get(next)) {
        "half" => 2.0,
        "quarter" => 4.0,
        word => place(word, SMALL_RANKS, "-").filter(|&below| below > 2.0)?,
    };
    // "A third man" is a rank, and "three quarters" may be nine months.
    let is_share = below == 2.0 || next > at + 1 || !tokens.get(next + 1).starts_with(char::is_alphabetic);
    let goes_on = tokens.is(next + 1, "of were are said say have had million billion");
    (above < below && (is_share || goes_on)).then_some((above / below, next + 1))
}

fn in_digits(tokens: &Tokens, at: usize) -> Option<Numeral> {
    let is_bare_decimal = tokens.get(at) == "." && !tokens.is_glued(at) && tokens.is_glued(at + 1);
    let (mut whole, mut end) =
        if is_bare_decimal { ("0".to_owned(), at) } else { (tokens.digits(at, 1..=18)?.to_owned(), at + 1) };
    let is_group = |at: usize| tokens.digits(at, 3..=3).is_some();
    while tokens.get(at).len() <= 3 && !is_bare_decimal {
        let is_indian = tokens.joins(end, ",") && tokens.digits(end + 1, 2..=2).is_some() && tokens.joins(end + 2, ",");
        // Text that was tokenised and joined again has "56, 000".
        let is_loose = tokens.get(end) == "," && (tokens.get(end + 1).ends_with("00") || tokens.get(end + 1) < "1");
        let group = match () {
            () if is_indian || is_group(end + 1) && (tokens.joins(end, ", '") || is_loose) => end + 1,
            () if is_group(end) && !tokens.is_glued(end) => end,
            () => break,
        };
        whole += tokens.get(group);
        end = group + 1;
    }
    let zeros = whole.len() - whole.trim_end_matches('0').len().max(1);
    let mut step = 10f64.powi(zeros as i32);
    let has_decimal_comma = tokens.joins(end, ",") && tokens.get(end + 1).len() == 1 && !tokens.joins(end + 2, ",");
    if let Some(decimals) = tokens.digits(end + 1, 1..=12)
        && (is_bare_decimal || tokens.joins(end, ". ·") || has_decimal_comma)
    {
        (whole, step, end) = (format!("{whole}.{decimals}"), 10f64.powi(-(decimals.len() as i32)), end + 2);
    }
    let mut value: f64 = whole.parse().ok()?;
    if let Some((part, after)) = fraction(tokens, end).filter(|_| !tokens.get(end).starts_with(char::is_alphabetic)) {
        (value, step, end) = (value + part, 0.1, after);
    }
    (end > at).then_some(Numeral { value, step, multiple: 1.0, end })
}

/// The part of a number before its first multiple.
fn leading(tokens: &Tokens, at: usize) -> Option<Numeral> {
    let is_multiple = |at: usize| tokens.is(at, "dozen hundred thousand million billion trillion lakh crore");
    let plain = |value: f64, step: f64, end: usize| Some(Numeral { value, step, multiple: 1.0, end });
    if let Some((value, end)) = fraction(tokens, at) {
        let next = tokens.after_any(end, "of+a a -+a+-").unwrap_or(tokens.past_hyphen(end));
        return is_multiple(next).then(|| plain(value, 0.05, next)).flatten();
    }
    if tokens.get(at) == "a" && is_multiple(at + 1) {
        return plain(1.0, 1.0, at + 1);
    }
    let Some((value, end)) = below_hundred(tokens, at) else { return in_digits(tokens, at) };
    match place(tokens.get(end + 1), SMALL, "-").filter(|&tenths| tokens.get(end) == "point" && tenths < 10.0) {
        Some(tenths) => plain(value + tenths / 10.0, 0.1, end + 2),
        None => plain(value, 1.0, end),
    }
}

/// The token after "and a half".
pub(super) fn after_half(tokens: &Tokens, at: usize) -> Option<usize> {
    tokens.after_any(at, "and+a+half -+and+-+a+-+half")
}

/// The number that starts here.
pub(super) fn numeral(tokens: &Tokens, at: usize, is_money: bool) -> Option<Numeral> {
    let mut found = leading(tokens, at)?;
    if let Some(end) = after_half(tokens, found.end) {
        (found.value, found.step, found.end) = (found.value + 0.5, 0.1, end);
    }
    let (mut total, mut part, in_words) = (0.0, found.value, tokens.digits(at, 1..=18).is_none());
    loop {
        let next = tokens.past_hyphen(found.end);
        // "5m people" are millions, and "5m high" is metres.
        let counts = tokens.is_glued(next) && (tokens.get(next + 1).ends_with('s') || tokens.is(next + 1, "people"));
        if let Some(times) = multiple(tokens.get(next), is_money || counts).filter(|_| part > 0.0) {
            (part, found.step, found.multiple, found.end) = (part * times, found.step * times, times, next + 1);
            if times >= 1e3 {
                (total, part) = (total + part, 0.0);
            }
        } else if let Some((more, end)) = below_hundred(tokens, next + usize::from(tokens.get(next) == "and"))
            && in_words
            && found.multiple >= 100.0
            && part % 100.0 == 0.0
        {
            (part, found.step, found.end) = (part + more, 1.0, end);
        } else {
            return Some(Numeral { value: (1e6 * (total + part)).round() / 1e6, ..found });
        }
    }
}
