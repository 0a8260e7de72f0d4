//! The ways in which some amounts can make another.
//!
//! Any number can be made from a dozen others in some way, so a way is tried only if the words call for it, the units
//! allow it, and the result is exact.

use crate::annotation::Dimension;

/// Below this, whole numbers are so dense that only the simplest sums tell anything.
const SMALL: f64 = 20.0;
/// From this size on, a sum or a difference of two needs no word to announce it.
const LARGE: f64 = 100.0;
/// How far "about" may be from the result.
const ROUGHLY: f64 = 0.025;

#[derive(Clone, Debug)]
pub(super) struct Amount {
    pub figure: f64,
    pub dimension: Dimension,
    /// The size of its unit.
    pub unit: f64,
    pub is_exact: bool,
    pub written: String,
    /// The source's sentence that gives it. The question and the claim give some too.
    pub sentence: Option<usize>,
}

/// What the words of a claim and its question call for.
#[derive(Clone, Copy, Default)]
pub(super) struct Cues {
    pub sum: bool,
    pub difference: bool,
    pub rate: bool,
    pub rise: bool,
    pub fall: bool,
}

/// How a result is made.
pub(super) struct Way<'a> {
    pub operands: Vec<&'a Amount>,
    /// The left side of its equation.
    pub formula: String,
    /// What the result is, in words for the judge.
    pub name: &'static str,
}

fn way<'a>(operands: &[&'a Amount], signs: &[&str], name: &'static str) -> Way<'a> {
    let mut formula = operands[0].written.clone();
    for (operand, sign) in operands[1..].iter().zip(signs.iter().cycle()) {
        formula.extend([" ", sign, " ", &operand.written]);
    }
    Way { operands: operands.to_vec(), formula, name }
}

fn pairs(amounts: &[Amount]) -> impl Iterator<Item = [&Amount; 2]> {
    let others = move |one: usize| (0..amounts.len()).filter(move |&other| other != one);
    (0..amounts.len()).flat_map(move |one| others(one).map(move |other| [&amounts[one], &amounts[other]]))
}

impl Amount {
    /// A cell or a field may leave out its unit.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_unit = self.dimension == other.dimension && (self.unit / other.unit - 1.0).abs() < 1e-6;
        let are_points =
            [self.dimension, other.dimension].iter().all(|it| matches!(it, Dimension::Share | Dimension::Points));
        is_same_unit || are_points || self.dimension == Dimension::Count || other.dimension == Dimension::Count
    }

    fn is(&self, result: f64) -> bool {
        (self.figure - result).abs() <= if self.is_exact { 1e-6 } else { ROUGHLY * self.figure.abs() }
    }

    /// Whether it is a result that was rounded to the places that it shows.
    fn rounds(&self, result: f64) -> bool {
        let place =
            [1.0, 0.1].into_iter().find(|place| ((self.figure / place).round() * place - self.figure).abs() < 1e-9);
        let may_round = self.figure >= SMALL || place != Some(1.0) || self.dimension == Dimension::Share;
        self.is(result) || may_round && (self.figure - result).abs() <= place.unwrap_or(0.01) / 2.0
    }

    /// The total or the mean of a whole list or column.
    fn of_series<'a>(&self, series: &'a [Vec<Amount>], cues: Cues) -> Option<Way<'a>> {
        for all in series.iter().filter(|all| all.len() > 1 && all.iter().all(|it| it.is_like(self))) {
            let (total, operands) = (all.iter().map(|it| it.figure).sum::<f64>(), Vec::from_iter(all));
            if (cues.sum || self.figure >= SMALL) && self.is(total) {
                return Some(way(&operands, &["+"], "in total"));
            }
            if cues.rate && self.rounds(total / all.len() as f64) {
                let sum = way(&operands, &["+"], "on average");
                return Some(Way { formula: format!("({}) ÷ {}", sum.formula, all.len()), ..sum });
            }
        }
        None
    }

    fn of_two<'a>(&self, [x, y]: [&'a Amount; 2], cues: Cues) -> Option<Way<'a>> {
        let (are_like, is_large) =
            (x.is_like(self) && y.is_like(self) && x.dimension == y.dimension, self.figure >= LARGE);
        let is_factor = !matches!(y.dimension, Dimension::Money(_) | Dimension::Share) && y.figure > 1.0;
        let found = |sign, name| Some(way(&[x, y], &[sign], name));
        match () {
            () if are_like && (cues.sum || is_large) && self.is(x.figure + y.figure) => found("+", "in total"),
            () if are_like && (cues.difference || is_large) && self.is(x.figure - y.figure) => {
                found("−", "as the difference")
            }
            () if !x.is_like(self) => None,
            () if is_factor && (cues.sum || cues.rate || is_large) && self.is(x.figure * y.figure) => {
                found("×", "in total")
            }
            () if is_factor && cues.rate && self.rounds(x.figure / y.figure) => found("÷", "each"),
            () if y.dimension != Dimension::Share || x.dimension == Dimension::Share => None,
            () if self.rounds(x.figure * y.figure * y.unit) => found("×", "as that share"),
            () if self.rounds(x.figure * (1.0 - y.figure * y.unit)) => found("less", "after the reduction"),
            () if self.rounds(x.figure * (1.0 + y.figure * y.unit)) => found("plus", "in total"),
            () => None,
        }
    }

    /// A share of a whole, or a change as a share of where it started.
    fn as_share<'a>(&self, [part, whole]: [&'a Amount; 2], cues: Cues) -> Option<Way<'a>> {
        let is_of_one_kind =
            part.dimension == whole.dimension && part.is_like(whole) && part.dimension != Dimension::Share;
        if self.dimension != Dimension::Share || !is_of_one_kind || whole.figure <= 0.0 {
            return None;
        }
        let share = part.figure / whole.figure / self.unit;
        let is_share = |share: f64| {
            if self.figure < 1.0 {
                self.is(share) || (share / self.figure - 1.0).abs() < ROUGHLY
            } else {
                self.rounds(share)
            }
        };
        let change = |larger: &Self, smaller: &Self, name| Way {
            operands: vec![part, whole],
            formula: format!("({} − {}) ÷ {}", larger.written, smaller.written, whole.written),
            name,
        };
        match () {
            () if cues.rise && is_share(share - 1.0 / self.unit) => Some(change(part, whole, "as the increase")),
            () if cues.fall && is_share(1.0 / self.unit - share) => Some(change(whole, part, "as the decrease")),
            () if !cues.rise && !cues.fall && is_share(share) => Some(way(&[part, whole], &["÷"], "as the share")),
            () if !cues.rise && !cues.fall && is_share(part.figure / (part.figure + whole.figure) / self.unit) => {
                let sum = way(&[part, whole], &["+"], "as the share");
                Some(Way { formula: format!("{} ÷ ({})", part.written, sum.formula), ..sum })
            }
            () => None,
        }
    }

    fn of_three<'a>(&self, [x, y]: [&'a Amount; 2], z: &'a Amount, cues: Cues) -> Option<Way<'a>> {
        let is_repeat = std::ptr::eq(z, x) || std::ptr::eq(z, y);
        let is_own_unit = |it: &Self| it.dimension == self.dimension && it.is_like(self);
        if is_repeat || self.figure < SMALL || !self.is_exact || !is_own_unit(x) || !is_own_unit(z) {
            return None;
        }
        let is_factor = y.dimension != x.dimension && matches!(y.dimension, Dimension::Count | Dimension::Duration);
        let found = |signs: [&str; 2], name| Some(way(&[x, y, z], &signs, name));
        match () {
            () if is_own_unit(y) && cues.sum && self.is(x.figure + y.figure + z.figure) => {
                found(["+", "+"], "in total")
            }
            () if is_own_unit(y) && cues.difference && self.is(x.figure - y.figure - z.figure) => {
                found(["−", "−"], "left")
            }
            () if is_factor && cues.sum && self.is(x.figure * y.figure + z.figure) => found(["×", "+"], "in total"),
            () => None,
        }
    }

    /// The simplest way to make it from some amounts, or from all of one series.
    pub fn made_from<'a>(&self, amounts: &'a [Amount], series: &'a [Vec<Amount>], cues: Cues) -> Option<Way<'a>> {
        let is_fraction = |it: &&Self| it.dimension == Dimension::Count && self.dimension == Dimension::Share;
        let as_fraction =
            amounts.iter().filter(is_fraction).find(|it| it.figure <= 1.0 && self.is(it.figure / self.unit));
        let as_fraction = as_fraction.map(|fraction| way(&[fraction], &[], "as a share"));
        as_fraction
            .or_else(|| self.of_series(series, cues))
            .or_else(|| pairs(amounts).find_map(|two| self.as_share(two, cues)))
            .or_else(|| {
                let is_share_of_counts =
                    |[x, _]: &[&Self; 2]| self.dimension == Dimension::Share && x.dimension == Dimension::Count;
                pairs(amounts).filter(|two| !is_share_of_counts(two)).find_map(|two| self.of_two(two, cues))
            })
            .or_else(|| pairs(amounts).find_map(|two| amounts.iter().find_map(|third| self.of_three(two, third, cues))))
    }
}
