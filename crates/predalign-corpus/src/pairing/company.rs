//! The company that an article keeps: two reports of one story are each also like the other's best partner.

use rustc_hash::FxHashMap;

/// What stands in for the score of two articles that did not reach the threshold. Tuned on allsides-dev.
const UNRELATED: f32 = 0.2;

/// What a waiting pair keeps of a card.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub number: u32,
    pub place: u64,
    pub day: Option<i32>,
    pub source: Option<u64>,
}

/// The scores among the dated articles of the latest days.
#[derive(Default)]
pub(super) struct Company {
    /// Each has the later day of its two articles.
    scores: FxHashMap<[u32; 2], (f32, i32)>,
    best: FxHashMap<u32, (f32, End, i32)>,
}

fn key(a: &End, b: &End) -> [u32; 2] {
    [a.number.min(b.number), a.number.max(b.number)]
}

impl Company {
    pub fn note(&mut self, score: f32, [a, b]: [End; 2]) {
        let Some(day) = a.day.zip(b.day).map(|(a, b)| a.max(b)) else { return };
        self.scores.insert(key(&a, &b), (score, day));
        for (own, other) in [(a, b), (b, a)] {
            let best = self.best.entry(own.number).or_insert((score, other, day));
            if (score, other.number) > (best.0, best.1.number) {
                *best = (score, other, day);
            }
        }
    }

    pub fn forget_before(&mut self, day: i64) {
        self.scores.retain(|_, own| i64::from(own.1) >= day);
        self.best.retain(|_, own| i64::from(own.2) >= day);
    }

    /// The mean score of each end with the other's best partner. Where those two were never compared, it is the
    /// pair's own.
    pub fn support(&self, score: f32, [a, b]: &[End; 2], were_compared: impl Fn(&End, &End) -> bool) -> f32 {
        let with_partner_of = |own: &End, other: &End| match self.best.get(&other.number) {
            Some((_, partner, _)) if partner.number != own.number && were_compared(own, partner) => {
                self.scores.get(&key(own, partner)).map_or(UNRELATED, |known| known.0)
            }
            _ => score,
        };
        f32::midpoint(with_partner_of(a, b), with_partner_of(b, a))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_across_two_stories_has_less_support_than_one_inside_a_story() {
        let ends = |numbers: [u32; 2]| numbers.map(|number| End { number, place: 0, day: Some(1), source: None });
        let mut company = Company::default();
        for (score, pair) in [(0.6, [0, 1]), (0.5, [1, 2]), (0.4, [0, 2]), (0.6, [3, 4]), (0.4, [2, 3])] {
            company.note(score, ends(pair));
        }
        assert_eq!([[0, 2], [2, 3]].map(|pair| company.support(0.4, &ends(pair), |_, _| true)), [0.55, UNRELATED]);
    }
}
