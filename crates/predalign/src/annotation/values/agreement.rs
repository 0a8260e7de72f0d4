//! Whether one amount bears out another.

use super::amounts::{Amount, Bound};
use super::units::{Dimension, Unit, YEAR};

/// How a value stands to one in the other text, from the closest relation to the farthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Agreement {
    Same,
    /// It is an honest rounding of the other, or a part of it.
    Follows,
    /// Both can be right, but it says more.
    Compatible,
    Differs,
    /// They measure different things.
    Incomparable,
}

/// How far "about" reaches, and how far a conversion between units may be rounded.
const ROUGHLY: f64 = 0.15;
const CONVERTED: f64 = 0.06;
/// "At least 20" is a fair report of a figure up to so many times as large.
const FAIR_BOUND: f64 = 1.6;

impl Amount {
    /// The figures that this is a fair report of.
    fn covered(&self) -> (f64, f64) {
        let (low, high, rough) = (self.low, self.high, (ROUGHLY * self.high.abs()).max(self.step.min(1.0) / 2.0));
        match self.bound {
            Bound::Exactly | Bound::Vague => (low - self.slack, high + self.slack),
            Bound::About => (low - rough, high + rough),
            Bound::Nearly => (low - rough, high),
            Bound::AtLeast => (low, high + (FAIR_BOUND - 1.0) * high.abs()),
            Bound::AtMost => (low - (1.0 - 1.0 / FAIR_BOUND) * low.abs(), high),
        }
    }

    fn covers(&self, other: &Self, tolerance: f64) -> bool {
        let (low, high) = self.covered();
        low - tolerance <= other.low && other.high <= high + tolerance
    }

    /// Whether the other lies on the open side of this one's bound.
    fn allows(&self, other: &Self) -> bool {
        self.bound == Bound::AtLeast && other.high >= self.low || self.bound == Bound::AtMost && other.low <= self.high
    }

    fn standard(&self) -> Self {
        let (low, high, size) = (self.unit.standard(self.low), self.unit.standard(self.high), self.unit.size);
        Self { low, high, slack: self.slack * size, step: self.step * size, ..*self }
    }

    /// Both in one unit, if they measure one thing.
    fn comparable(&self, other: &Self) -> Option<(Self, Self)> {
        let as_mass = |it: &Self, beside: &Self| match (it.unit.dimension, beside.unit.dimension) {
            (Dimension::Money("pound"), Dimension::Mass) => Self { unit: Unit { size: 0.4536, ..beside.unit }, ..*it },
            _ => *it,
        };
        let (ours, theirs) = (as_mass(self, other), as_mass(other, self));
        // A bare number may be an age, or have left out its unit.
        let is_bare = |it: &Self, beside: &Self| {
            it.unit.dimension == Dimension::Count && (beside.unit.size == YEAR || it.low == beside.low)
        };
        match () {
            () if ours.unit == theirs.unit || is_bare(&ours, &theirs) || is_bare(&theirs, &ours) => {
                Some((ours, theirs))
            }
            () if ours.unit.dimension == theirs.unit.dimension => Some((ours.standard(), theirs.standard())),
            () => None,
        }
    }

    pub(super) fn against(&self, other: &Self) -> Agreement {
        let Some((ours, theirs)) = self.comparable(other) else {
            let is_money = |it: &Self| matches!(it.unit.dimension, Dimension::Money(_));
            // Two sums may be one in two currencies, unless their figures are the same.
            let is_relabelled = self.low == other.low && is_money(self) == is_money(other);
            let has_rank = [self, other].iter().any(|it| it.unit.dimension == Dimension::Rank);
            return if is_relabelled && !has_rank { Agreement::Differs } else { Agreement::Incomparable };
        };
        let dimension = ours.unit.dimension;
        let is_converted = dimension == theirs.unit.dimension
            && ours.unit != theirs.unit
            && !matches!(dimension, Dimension::Share | Dimension::Points | Dimension::Money(_));
        let share = if !is_converted {
            1e-9
        } else if dimension == Dimension::Duration {
            0.02
        } else {
            CONVERTED
        };
        let tolerance = share * ours.high.abs().max(theirs.high.abs());
        let is_equal = (ours.low - theirs.low).abs() <= tolerance && (ours.high - theirs.high).abs() <= tolerance;
        let (is_rounder, is_finer) = (ours.step > theirs.step, ours.step < theirs.step);
        let is_round = ours.low % 10.0 == 0.0 || dimension != Dimension::Count;
        let is_range = |it: &Self| it.low < it.high && it.bound != Bound::Vague;
        match (ours.bound, theirs.bound) {
            (one, two) if is_equal && one == two && ours.is_strict == theirs.is_strict => Agreement::Same,
            (Bound::AtLeast, Bound::AtMost | Bound::Nearly) | (Bound::AtMost | Bound::Nearly, Bound::AtLeast) => {
                let is_apart = is_equal || !ours.allows(&theirs) && !theirs.allows(&ours);
                if is_apart { Agreement::Differs } else { Agreement::Compatible }
            }
            // Reports use "more than 200" and "200" for one count, but "more than 28" is not 28.
            (_, Bound::Exactly) if is_equal && ours.is_strict && !is_round => Agreement::Differs,
            _ if is_equal && (ours.is_strict || theirs.is_strict && !is_round) => Agreement::Compatible,
            _ if is_equal => Agreement::Follows,
            _ if is_range(&ours) && is_range(&theirs) => Agreement::Differs,
            // Two limits are two claims, unless one is the other rounded.
            (Bound::AtLeast, Bound::AtLeast) | (Bound::AtMost, Bound::AtMost) => {
                let is_near = |it: &Self| (ours.low - theirs.low).abs() < it.step.min(ROUGHLY * it.low.abs());
                match () {
                    () if is_rounder && is_near(&ours) && ours.allows(&theirs) => Agreement::Follows,
                    () if is_finer && is_near(&theirs) && theirs.allows(&ours) => Agreement::Compatible,
                    () => Agreement::Differs,
                }
            }
            (Bound::About, Bound::About) if !is_rounder && !is_finer => Agreement::Differs,
            _ if ours.covers(&theirs, tolerance) => Agreement::Follows,
            _ if theirs.covers(&ours, tolerance) || ours.allows(&theirs) || theirs.allows(&ours) => {
                Agreement::Compatible
            }
            _ => Agreement::Differs,
        }
    }
}
