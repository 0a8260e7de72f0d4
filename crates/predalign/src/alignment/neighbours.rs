//! The pairs of vectors in which one end is among the other's nearest.

use std::ops::Range;

use predalign_nn::{Vectors, Workers};

use crate::records::Both;

/// How many of the nearest are kept, and the cosine that they must pass.
pub(crate) type Limits = (usize, f32);

/// The few best of a stream of scores. Of equal scores, the earlier stays.
#[derive(Clone, Default)]
struct Best {
    kept: Vec<(f32, usize)>,
}

impl Best {
    /// Offers a score, and returns the score that a later one must beat.
    fn offer(&mut self, score: f32, at: usize, (most, least): Limits) -> f32 {
        self.kept.insert(self.kept.partition_point(|kept| kept.0 >= score), (score, at));
        self.kept.truncate(most);
        if self.kept.len() < most { least } else { self.kept[most - 1].0 }
    }
}

/// For some vectors of `a`, the pairs with their nearest in `b`; and for each vector of `b`, its nearest among those.
fn search(
    Both { a, b }: Both<&Vectors>,
    some: Range<usize>,
    limits: Limits,
    allowed: &impl Fn(usize, usize) -> bool,
) -> (Vec<Both<usize>>, Vec<Best>) {
    const RUN: usize = 32;
    let mut pairs = Vec::new();
    let (mut of_b, mut floors) = (vec![Best::default(); b.len()], vec![limits.1; b.len()]);
    a.cosines_of(some, b, &mut |a, cosines| {
        let (mut of_a, mut floor) = (Best::default(), limits.1);
        for (run, (cosines, floors)) in cosines.chunks(RUN).zip(floors.chunks_mut(RUN)).enumerate() {
            // In long texts most runs hold nothing new, and this test has no branch, so it runs in vectors.
            if !cosines
                .iter()
                .zip(&*floors)
                .fold(false, |any, (&cosine, &of_b)| any | (cosine > floor) | (cosine > of_b))
            {
                continue;
            }
            for (b, (&cosine, floor_of_b)) in (run * RUN..).zip(cosines.iter().zip(floors)) {
                if cosine > floor.min(*floor_of_b) && allowed(a, b) {
                    if cosine > floor {
                        floor = of_a.offer(cosine, b, limits);
                    }
                    if cosine > *floor_of_b {
                        *floor_of_b = of_b[b].offer(cosine, a, limits);
                    }
                }
            }
        }
        pairs.extend(of_a.kept.iter().map(|&(_, b)| Both::new(a, b)));
    });
    (pairs, of_b)
}

/// The pairs, in order.
pub(crate) fn nearest_pairs(
    vectors: Both<&Vectors>,
    limits: Limits,
    workers: Workers,
    allowed: impl Fn(usize, usize) -> bool + Sync,
) -> Vec<Both<usize>> {
    let mut parts = workers.in_parts(vectors.a.len(), |part| search(vectors, part, limits, &allowed)).into_iter();
    let (mut pairs, mut of_b) = parts.next().unwrap_or_default();
    for (more, later) in parts {
        pairs.extend(more);
        for (best, later) in of_b.iter_mut().zip(later) {
            later.kept.into_iter().for_each(|(cosine, a)| _ = best.offer(cosine, a, limits));
        }
    }
    pairs.extend(of_b.iter().enumerate().flat_map(|(b, best)| best.kept.iter().map(move |&(_, a)| Both::new(a, b))));
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pairs_are_those_of_a_full_sort_at_any_thread_count() {
        let mut random = fastrand::Rng::with_seed(5);
        // So few values make many ties.
        let [a, b] = [800, 70].map(|count| {
            let mut vectors = Vectors::default();
            (0..count).for_each(|_| vectors.push(&std::array::from_fn::<_, 4, _>(|_| f32::from(random.i8(-1..=1)))));
            vectors
        });
        let (limits, allowed) = ((3, 0.3), |x: usize, y: usize| !(x + y).is_multiple_of(7));
        let cosine = |Both { a: x, b: y }: Both<usize>| a.get(x).dot(b.get(y));
        let best = |mut pairs: Vec<Both<usize>>| {
            pairs.retain(|&pair| cosine(pair) > limits.1 && allowed(pair.a, pair.b));
            pairs.sort_by(|&one, &other| cosine(other).total_cmp(&cosine(one)));
            pairs.into_iter().take(limits.0)
        };
        let of_a = (0..a.len()).flat_map(|x| best((0..b.len()).map(|y| Both::new(x, y)).collect()));
        let of_b = (0..b.len()).flat_map(|y| best((0..a.len()).map(|x| Both::new(x, y)).collect()));
        let expected = Vec::from_iter(of_a.chain(of_b).collect::<std::collections::BTreeSet<_>>());
        for threads in [1, 3] {
            assert_eq!(nearest_pairs(Both::new(&a, &b), limits, Workers::new(threads), allowed), expected);
        }
    }
}
