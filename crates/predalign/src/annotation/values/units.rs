//! What an amount measures, and the size of its unit.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::tokens::Tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimension {
    Count,
    Rank,
    /// A fraction or a percentage.
    Share,
    /// A difference between percentages.
    Points,
    Money(&'static str),
    Duration,
    Length,
    Area,
    Volume,
    Mass,
    Speed,
    Temperature,
    Data,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    pub dimension: Dimension,
    pub size: f64,
}

use Dimension::{Area, Data, Duration, Length, Mass, Money, Points, Power, Share, Speed, Temperature, Volume};

pub(super) const YEAR: f64 = 365.25 * DAY;
const DAY: f64 = 86_400.0;
const FAHRENHEIT: f64 = 5.0 / 9.0;

/// The names of each unit, where a name that ends in `*` may take an "s". The longest name that fits is taken.
const UNITS: &[(&str, Dimension, f64)] = &[
    ("% percent per+cent pct pc", Share, 0.01),
    ("percentage+point* percentage+-+point", Points, 0.01),
    ("basis+point* bps", Points, 1e-4),
    ("dollar* usd us+dollar* u+.+s+.+dollar*", Money("dollar"), 1.0),
    ("cent* ¢", Money("dollar"), 0.01),
    ("euro* eur €", Money("euro"), 1.0),
    ("pound* gbp pounds+sterling", Money("pound"), 1.0),
    ("pence p", Money("pound"), 0.01),
    ("rupee* inr", Money("rupee"), 1.0),
    ("yen jpy", Money("yen"), 1.0),
    ("yuan rmb", Money("yuan"), 1.0),
    ("franc* chf", Money("franc"), 1.0),
    ("rouble* ruble*", Money("rouble"), 1.0),
    ("millisecond*", Duration, 1e-3),
    ("second* sec*", Duration, 1.0),
    ("minute* min*", Duration, 60.0),
    ("hour* hr*", Duration, 3600.0),
    ("day* calendar+day* working+day* business+day*", Duration, DAY),
    ("week*", Duration, 7.0 * DAY),
    ("fortnight*", Duration, 14.0 * DAY),
    ("month*", Duration, YEAR / 12.0),
    ("year* yr*", Duration, YEAR),
    ("decade*", Duration, 10.0 * YEAR),
    ("century centuries", Duration, 100.0 * YEAR),
    ("millimetre* millimeter* mm", Length, 1e-3),
    ("centimetre* centimeter* cm", Length, 0.01),
    ("metre* meter* m", Length, 1.0),
    ("kilometre* kilometer* km*", Length, 1e3),
    ("inch inches", Length, 0.0254),
    ("foot feet ft", Length, 0.3048),
    ("yard*", Length, 0.9144),
    ("mile*", Length, 1609.344),
    ("square+metre* square+meter* sq+m", Area, 1.0),
    ("square+feet square+foot sq+ft", Area, 0.0929),
    ("square+kilometre* square+kilometer* square+km sq+km", Area, 1e6),
    ("square+mile*", Area, 2.59e6),
    ("hectare*", Area, 1e4),
    ("acre*", Area, 4046.86),
    ("millilitre* milliliter* ml", Volume, 1e-3),
    ("litre* liter*", Volume, 1.0),
    ("gallon*", Volume, 3.785),
    ("microgram* mcg", Mass, 1e-9),
    ("milligram* mg", Mass, 1e-6),
    ("gram* g", Mass, 1e-3),
    ("kilogram* kilo* kg*", Mass, 1.0),
    ("tonne* ton* metric+ton*", Mass, 1e3),
    ("ounce* oz", Mass, 0.02835),
    ("lb*", Mass, 0.4536),
    ("mph miles+per+hour miles+an+hour", Speed, 1.609),
    ("kph kmh kmph km+/+h km+per+hour kilometres+per+hour kilometers+per+hour kilometres+an+hour", Speed, 1.0),
    ("knot*", Speed, 1.852),
    ("c °+c celsius degrees+celsius degrees+centigrade degrees+c", Temperature, 1.0),
    ("f °+f fahrenheit degrees+fahrenheit degrees+f", Temperature, FAHRENHEIT),
    ("kilobyte* kb", Data, 1e3),
    ("megabyte* mb", Data, 1e6),
    ("gigabyte* gb", Data, 1e9),
    ("terabyte* tb", Data, 1e12),
    ("megabit*", Data, 1e6 / 8.0),
    ("gigabit*", Data, 1e9 / 8.0),
    ("milliwatt*", Power, 1e-3),
    ("kilowatt* kw", Power, 1e3),
    ("megawatt* mw", Power, 1e6),
    ("gigawatt* gw", Power, 1e9),
];
const SIGNS: [(&str, &str); 5] = [
    ("us+$ u+.+s+.+$ $ usd", "dollar"),
    ("€ eur", "euro"),
    ("£ gbp", "pound"),
    ("₹ rs+. rs inr", "rupee"),
    ("¥ jpy", "yen"),
];

/// The names of units by their first token, the longest first.
static NAMES: LazyLock<FxHashMap<String, Vec<(String, Unit)>>> = LazyLock::new(|| {
    let mut names = FxHashMap::<String, Vec<(String, Unit)>>::default();
    for &(list, dimension, size) in UNITS {
        for name in list.split(' ').flat_map(|name| [name.replace('*', ""), name.replace('*', "s")]) {
            let first = name.split('+').next().unwrap_or_default().to_owned();
            names.entry(first).or_default().push((name, Unit { dimension, size }));
        }
    }
    names.values_mut().for_each(|names| names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len())));
    names
});

impl Unit {
    pub const fn plain(dimension: Dimension) -> Self {
        Self { dimension, size: 1.0 }
    }

    /// The unit that is named here, and the token after it.
    pub fn at(tokens: &Tokens, at: usize) -> Option<(Self, usize)> {
        NAMES.get(tokens.get(at))?.iter().find_map(|(name, unit)| Some((*unit, tokens.after(at, name)?)))
    }

    /// The currency whose sign is here, and the token after it.
    pub fn currency_at(tokens: &Tokens, at: usize) -> Option<(Self, usize)> {
        SIGNS.iter().find_map(|&(signs, name)| Some((Self::plain(Money(name)), tokens.after_any(at, signs)?)))
    }

    /// A figure of this unit, in the unit of size 1.
    pub fn standard(self, figure: f64) -> f64 {
        let zero = if self == (Self { dimension: Temperature, size: FAHRENHEIT }) { 32.0 } else { 0.0 };
        (figure - zero) * self.size
    }
}
