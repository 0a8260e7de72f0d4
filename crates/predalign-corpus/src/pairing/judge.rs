//! Scores candidate pairs, holds each article to its cap, and gives out the pairs that stand.

use std::collections::BTreeMap;

use predalign::{Document, RECORD_VERSION};
use predalign_io::Result;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::cards::{Card, Weighed};
use super::company::{Company, End};
use super::found::{Found, Summary};
use super::meanings::Meanings;
use super::settings::{PairMethod, Settings};
use crate::dates::iso;
use crate::spill::Shelf;

/// The default thresholds, and the share of `story`'s score that is meaning and not words. Tuned on allsides-dev.
const HEADLINE_THRESHOLD: f32 = 0.16;
const STORY_THRESHOLD: f32 = 0.3;
const MEANING_SHARE: f32 = 0.4;
/// For `story`, the mean of a pair's score and its support also needs this share of its two articles' best scores, which
/// keeps neighbouring stories apart. A best score counts only up to [`CLEAR`], so that a reprint does not crowd out the other reports.
const NEAR_BEST: f32 = 0.8;
const CLEAR: f32 = 0.6;
/// A pair with no date to go by, or with no source, needs this much more.
const NO_DATE_MARGIN: f32 = 0.12;
const NO_SOURCE_MARGIN: f32 = 0.03;
/// A copy has this share of the shorter text's runs of five words.
const COPIED_SHARE: f32 = 0.6;

fn shingles(text: &str) -> FxHashSet<u64> {
    let words: Vec<u64> = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(|word| xxh3_64(word.as_bytes()))
        .collect();
    words
        .windows(words.len().clamp(1, 5))
        .map(|run| run.iter().fold(0u64, |sum, word| sum.rotate_left(11) ^ word))
        .collect()
}

/// Whether two texts are one article, reprinted, cut or lightly edited.
pub(crate) fn is_copy(a: &str, b: &str) -> bool {
    let (ours, theirs) = (shingles(a), shingles(b));
    !ours.is_empty()
        && !theirs.is_empty()
        && ours.intersection(&theirs).count() as f32 >= COPIED_SHARE * ours.len().min(theirs.len()) as f32
}

pub(super) struct Judge<'a> {
    pub settings: &'a Settings,
    pub summary: Summary,
    meanings: Meanings<'a>,
    articles: Shelf,
    /// How many pairs each article is in so far.
    pairs_of: Vec<u8>,
    /// Each article's best score so far, in 255ths.
    best_of: Vec<u8>,
    company: Company,
    waiting: BTreeMap<i64, Vec<(f32, [End; 2])>>,
    emit: &'a mut dyn FnMut(Found) -> Result<()>,
}

impl<'a> Judge<'a> {
    pub fn new(
        settings: &'a Settings,
        meanings: Meanings<'a>,
        articles: Shelf,
        summary: Summary,
        emit: &'a mut dyn FnMut(Found) -> Result<()>,
    ) -> Self {
        let zeros = vec![0; summary.articles as usize];
        Self {
            pairs_of: zeros.clone(),
            best_of: zeros,
            company: Company::default(),
            waiting: BTreeMap::new(),
            settings,
            meanings,
            articles,
            summary,
            emit,
        }
    }

    fn threshold(&self, [a, b]: [&Card; 2]) -> f32 {
        let own = if self.settings.method == PairMethod::Story { STORY_THRESHOLD } else { HEADLINE_THRESHOLD };
        let margins =
            [(a.day.zip(b.day).is_none(), NO_DATE_MARGIN), (a.source.zip(b.source).is_none(), NO_SOURCE_MARGIN)];
        self.settings.threshold.unwrap_or(own)
            + margins.iter().filter(|(applies, _)| *applies).map(|(_, margin)| margin).sum::<f32>()
    }

    pub fn has_room(&self, number: u32) -> bool {
        self.pairs_of[number as usize] < self.settings.most_pairs
    }

    pub fn may_pair(&self, a: &Card, b: &Card) -> bool {
        (self.settings.same_source || a.source.is_none() || a.source != b.source)
            && self.has_room(a.number)
            && self.has_room(b.number)
    }

    /// The best few of an article's partners, by the weight of the keys that they share with it. Among equals, the
    /// nearest in the corpus come first, which spreads the pairs of a much reprinted story over all its articles.
    pub fn shortlist<T>(&self, own: &Card, mut partners: Vec<(f32, u32, T)>) -> impl Iterator<Item = T> + use<T> {
        partners.sort_unstable_by(|x, y| {
            y.0.total_cmp(&x.0).then((x.1.abs_diff(own.number), x.1).cmp(&(y.1.abs_diff(own.number), y.1)))
        });
        partners.into_iter().take(2 * usize::from(self.settings.most_pairs) + 10).map(|partner| partner.2)
    }

    /// The encoder reads only the articles that some candidate still needs.
    fn scored(&mut self, cards: &mut [Weighed], candidates: &[[usize; 2]]) -> Result<Vec<(f32, [usize; 2])>> {
        let share = if self.settings.method == PairMethod::Story { MEANING_SHARE } else { 0.0 };
        // Texts with few words in common never come near in meaning.
        let is_hopeful =
            |words: f32, threshold: f32| (1.0 - share) * words + share * (0.7 + words).min(1.0) >= threshold;
        let mut scored: Vec<_> =
            candidates.iter().map(|&pair| (cards[pair[0]].cosine(&cards[pair[1]]), pair)).collect();
        scored.retain(|&(words, pair)| is_hopeful(words, self.threshold(pair.map(|at| &cards[at].card))));
        if share > 0.0 {
            self.meanings.fill(cards, scored.iter().flat_map(|(_, pair)| *pair).collect())?;
            for (score, [a, b]) in &mut scored {
                let meaning: f32 = cards[*a]
                    .meaning
                    .iter()
                    .flatten()
                    .zip(cards[*b].meaning.iter().flatten())
                    .map(|(x, y)| x * y)
                    .sum();
                *score = (1.0 - share) * *score + share * meaning;
            }
        }
        scored.retain(|&(score, pair)| score >= self.threshold(pair.map(|at| &cards[at].card)));
        Ok(scored)
    }

    /// Scores candidates whose later article is of one day. They wait until both ends have met all their partners.
    pub fn offer(&mut self, day: i64, cards: &mut [Weighed], candidates: &[[usize; 2]]) -> Result<()> {
        for (score, pair) in self.scored(cards, candidates)? {
            let ends = pair.map(|at| End {
                number: cards[at].card.number,
                place: cards[at].card.place,
                day: cards[at].card.day,
                source: cards[at].card.source,
            });
            self.company.note(score, ends);
            for end in &ends {
                let best = &mut self.best_of[end.number as usize];
                *best = (*best).max((255.0 * score.min(CLEAR)) as u8);
            }
            self.waiting.entry(day).or_default().push((score, ends));
        }
        Ok(())
    }

    /// Decides the candidates of the days up to one: from the best down, while both ends have room. Ties go to the
    /// articles nearer in the corpus.
    pub fn decide(&mut self, last_day: i64) -> Result<()> {
        while let Some(day) = self.waiting.first_entry().filter(|day| *day.key() <= last_day) {
            let mut scored = day.remove();
            let order = |[a, b]: &[End; 2]| (a.number.abs_diff(b.number), a.number, b.number);
            scored.sort_unstable_by(|x, y| y.0.total_cmp(&x.0).then(order(&x.1).cmp(&order(&y.1))));
            for (score, ends) in scored {
                let best =
                    ends.iter().map(|end| f32::from(self.best_of[end.number as usize]) / 255.0).sum::<f32>() / 2.0;
                let support = self.company.support(score, &ends, |a, b| self.were_compared(a, b));
                let keeps_up =
                    self.settings.method == PairMethod::Headline || f32::midpoint(score, support) >= NEAR_BEST * best;
                if keeps_up && ends.iter().all(|end| self.has_room(end.number)) {
                    self.accept(score, &ends)?;
                }
            }
        }
        self.company.forget_before(last_day.saturating_sub(self.settings.window.into()));
        Ok(())
    }

    fn were_compared(&self, a: &End, b: &End) -> bool {
        (self.settings.same_source || a.source.is_none() || a.source != b.source)
            && a.day.zip(b.day).is_some_and(|(a, b)| i64::from(a.abs_diff(b)) <= i64::from(self.settings.window))
    }

    fn accept(&mut self, score: f32, cards: &[End; 2]) -> Result<()> {
        let mut fetch = |card: &End| {
            self.pairs_of[card.number as usize] += 1;
            self.summary.capped += u64::from(!self.has_room(card.number));
            self.articles.get::<Document>(card.place).map(|mut document| {
                document.date = card.day.map(iso);
                document
            })
        };
        let (a, b) = (fetch(&cards[0])?, fetch(&cards[1])?);
        let (copy, score) = (is_copy(&a.text, &b.text), Some((f64::from(score.min(1.0)) * 1e4).round() / 1e4));
        self.summary.pairs += 1;
        self.summary.copies += u64::from(copy);
        (self.emit)(Found { version: RECORD_VERSION, id: self.summary.pairs.into(), score, copy, a, b })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_reprint_is_a_copy_and_a_retelling_is_not() {
        let wire = "The ferry ran aground near the harbour on Monday, the coastguard said. Nobody was hurt. Tugs will tow it off at high tide.";
        assert!(is_copy(
            wire,
            "PORT ELLERY: The ferry ran aground near the harbour on Monday, the coastguard said. Nobody was hurt."
        ));
        assert!(!is_copy(
            wire,
            "A ferry hit rocks near the harbour on Monday. The coastguard said that all on board were safe."
        ));
    }
}
