//! Pairs the articles that have no date with the whole corpus, through an index on disk.

use std::path::Path;

use predalign_io::{Error, Result};
use rustc_hash::FxHashMap;

use super::cards::{Card, Frequencies, Term, Weighed};
use super::judge::Judge;
use super::staging::UNDATED;
use crate::spill::{Shelf, Spill};
use crate::watcher::Watcher;

/// An article is indexed by so many of its keys, and looked up among so many articles on each side of it for each.
const KEYS: usize = 12;
const REACH: u64 = 200;
/// The postings are sorted in parts of about this many, and the undated articles are decided in batches of this many.
const PART_POSTINGS: u64 = 500_000;
const BATCH: usize = 512;

/// A term, an article's number, where its card is shelved, the term's weight, and whether it has a date. Big-endian, so
/// that postings sort as bytes.
type Posting = [u8; 21];

fn posting(term: Term, card: &Card, place: u64, weight: f32) -> Posting {
    let mut posting = [u8::from(card.day.is_some()); 21];
    posting[..20].copy_from_slice(
        &[&term.to_be_bytes()[..], &card.number.to_be_bytes(), &place.to_be_bytes(), &weight.to_be_bytes()].concat(),
    );
    posting
}

fn field<const N: usize>(posting: &Posting, start: usize) -> [u8; N] {
    std::array::from_fn(|at| posting[start + at])
}

struct Index {
    cards: Shelf,
    postings: Shelf,
    /// Where each part's postings start, and where the last ends. A term's part is its remainder.
    starts: Vec<u64>,
}

impl Index {
    fn build(days: &mut Spill, frequencies: &Frequencies, articles: u64, scratch: &Path) -> Result<Self> {
        let parts = (articles * KEYS as u64).div_ceil(PART_POSTINGS).max(1);
        let (mut index, mut unsorted) = (
            Self { cards: Shelf::new(scratch)?, postings: Shelf::new(scratch)?, starts: vec![0] },
            Spill::new(scratch, "postings"),
        );
        for day in days.parts()? {
            for card in days.read::<Card>(day)? {
                let article = frequencies.weigh(card?);
                let place = index.cards.put(&article.card)?;
                article.keys.iter().take(KEYS).try_for_each(|&(term, weight)| {
                    unsorted.add_bytes((u64::from(term) % parts) as i64, &posting(term, &article.card, place, weight))
                })?;
            }
        }
        let filled = unsorted.parts()?;
        for part in 0..parts as i64 {
            if filled.contains(&part) {
                let mut bytes =
                    std::fs::read(unsorted.path(part)).map_err(|error| Error::io(unsorted.path(part), &error))?;
                bytes.as_chunks_mut::<{ size_of::<Posting>() }>().0.sort_unstable();
                index.postings.put_bytes(&bytes)?;
                unsorted.remove(part)?;
            }
            index.starts.push(index.postings.len() / size_of::<Posting>() as u64);
        }
        Ok(index)
    }

    /// The postings of a term that lie nearest to an article's own.
    fn near(&mut self, term: Term, card: &Card) -> Result<Vec<Posting>> {
        const SIZE: u64 = size_of::<Posting>() as u64;
        let (part, own) = (term as usize % (self.starts.len() - 1), posting(term, card, 0, 0.0));
        let (first, last) = (self.starts[part], self.starts[part + 1]);
        let (mut low, mut high, mut probe) = (first, last, own);
        while low < high {
            let middle = (low + high) / 2;
            self.postings.get_bytes(middle * SIZE, &mut probe)?;
            (low, high) = if probe[..8] < own[..8] { (middle + 1, high) } else { (low, middle) };
        }
        let start = low.saturating_sub(REACH).max(first);
        let mut found = vec![own; ((low + REACH).min(last) - start) as usize];
        self.postings.get_bytes(start * SIZE, found.as_flattened_mut())?;
        found.retain(|posting| posting[..4] == own[..4]);
        Ok(found)
    }

    /// Where the cards of an article's likeliest partners are. Of two undated articles, the later finds the earlier.
    fn partners(&mut self, article: &Weighed, judge: &Judge<'_>) -> Result<Vec<u64>> {
        let mut shared = FxHashMap::<(u32, u64), f32>::default();
        for &(term, weight) in article.keys.iter().take(KEYS) {
            for posting in self.near(term, &article.card)? {
                let number = u32::from_be_bytes(field(&posting, 4));
                if (posting[20] == 1 || number < article.card.number) && judge.has_room(number) {
                    *shared.entry((number, u64::from_be_bytes(field(&posting, 8)))).or_default() +=
                        weight * f32::from_be_bytes(field(&posting, 16));
                }
            }
        }
        Ok(judge
            .shortlist(
                &article.card,
                shared.into_iter().map(|((number, place), weight)| (weight, number, place)).collect(),
            )
            .collect())
    }
}

pub(super) fn pair_undated(
    days: &mut Spill,
    frequencies: &Frequencies,
    judge: &mut Judge<'_>,
    scratch: &Path,
    watcher: Watcher<'_>,
) -> Result<()> {
    let mut index = Index::build(days, frequencies, judge.summary.articles, scratch)?;
    let (mut undated, mut done) = (days.read::<Card>(UNDATED)?.peekable(), 0);
    while undated.peek().is_some() {
        let mut cards =
            undated.by_ref().take(BATCH).map(|card| Ok(frequencies.weigh(card?))).collect::<Result<Vec<_>>>()?;
        let mut loaded: FxHashMap<u32, usize> =
            cards.iter().enumerate().map(|(at, article)| (article.card.number, at)).collect();
        let (count, mut candidates) = (cards.len(), Vec::new());
        for at in 0..count {
            for place in index.partners(&cards[at], judge)? {
                let card: Card = index.cards.get(place)?;
                if judge.may_pair(&card, &cards[at].card) {
                    let other = *loaded.entry(card.number).or_insert(cards.len());
                    cards.extend((other == cards.len()).then(|| frequencies.weigh(card)));
                    candidates.push([other, at]);
                }
            }
        }
        judge.offer(UNDATED, &mut cards, &candidates)?;
        judge.decide(UNDATED)?;
        done += count as u64;
        watcher("undated articles paired", done, Some(done as f64 / judge.summary.no_date as f64))?;
    }
    Ok(())
}
