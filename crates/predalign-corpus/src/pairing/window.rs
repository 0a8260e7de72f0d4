//! Pairs each day's articles with those of the same day and of the days before it, through an index in memory.

use predalign_io::Result;
use rustc_hash::FxHashMap;

use super::cards::{Frequencies, Term, Weighed};
use super::judge::Judge;
use super::staging::UNDATED;
use crate::spill::Spill;
use crate::watcher::Watcher;

/// Only so many of the latest articles with a term are looked at, so that one huge story does not take quadratic time.
const MOST_POSTINGS: usize = 1000;
/// Candidates are scored together once there are this many, and at the end of each day.
const MOST_CANDIDATES: usize = 200_000;

pub(super) fn pair_days(
    days: &mut Spill,
    frequencies: &Frequencies,
    judge: &mut Judge<'_>,
    watcher: Watcher<'_>,
) -> Result<()> {
    let (mut window, mut done) = (Vec::<Weighed>::new(), 0);
    for day in days.parts()?.into_iter().filter(|&day| day != UNDATED) {
        window.retain(|article| {
            article.card.day.is_some_and(|own| i64::from(own) + i64::from(judge.settings.window) >= day)
        });
        let first_new = window.len();
        for card in days.read(day)? {
            window.push(frequencies.weigh(card?));
        }
        let (mut index, mut candidates) = (FxHashMap::<Term, Vec<(usize, f32)>>::default(), Vec::new());
        for at in 0..window.len() {
            let mut shared = FxHashMap::<usize, f32>::default();
            for &(term, weight) in &window[at].keys {
                let postings = index.entry(term).or_default();
                for &(other, own) in postings.iter().rev().take(if at < first_new { 0 } else { MOST_POSTINGS }) {
                    *shared.entry(other).or_default() += weight * own;
                }
                postings.push((at, weight));
            }
            let partners =
                shared.into_iter().filter(|&(other, _)| judge.may_pair(&window[other].card, &window[at].card));
            candidates.extend(judge.shortlist(
                &window[at].card,
                partners.map(|(other, weight)| (weight, window[other].card.number, [other, at])).collect(),
            ));
            if candidates.len() >= MOST_CANDIDATES || at + 1 == window.len() {
                judge.offer(day, &mut window, &std::mem::take(&mut candidates))?;
            }
        }
        judge.decide(day - i64::from(judge.settings.window))?;
        done += (window.len() - first_new) as u64;
        watcher("articles paired", done, Some(done as f64 / (judge.summary.articles - judge.summary.no_date) as f64))?;
    }
    judge.decide(UNDATED)
}
