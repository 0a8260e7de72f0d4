//! The passages of the other text that a passage is judged by.

use std::ops::Range;

use predalign_nn::{Forest, features};

use super::outline::{Outline, Passage};
use super::view::{MOST_USES, View, highest, mean, weighted_mean};
use crate::analysis::Pos;

/// The trees rank so many of the nearest passages, and so many more that have a rare word which those lack.
const CANDIDATES: usize = 6;
const GATHERED: usize = 2;
const MOST_PASSAGES: usize = 4;
const MOST_WORDS: usize = 118;
/// A further passage must add this much. It gains by the share of rare words that it adds, by the share that it has,
/// and by its score, at these weights.
const LEAST_GAIN: f32 = 0.07;
const GAINS: [f32; 3] = [1.0, 0.15, 0.4];

#[derive(Clone, Copy)]
pub(super) struct Nominee {
    pub passage: usize,
    pub cosine: f32,
    /// The cosine, plus shared words and links.
    rough: f32,
    /// The probability that a person would name it as evidence.
    pub score: f32,
    /// The share of the judged passage's rare words that it adds to the evidence before it.
    pub adds: f32,
}

/// For each of some passages, the likeliest evidence by a rough score, the best first.
pub(super) fn nominees(view: &View<'_>, passages: Range<usize>) -> Vec<Vec<Nominee>> {
    let (here, there) = (view.here, view.there);
    let (mut found, mut rough) = (vec![Vec::new(); passages.len()], Vec::new());
    if there.passages.is_empty() {
        return found;
    }
    here.vectors.cosines_of(passages.clone(), &there.vectors, &mut |at, cosines| {
        let own = &here.passages[at];
        rough.clear();
        rough.extend_from_slice(cosines);
        for &(key, weight) in own.bag.items() {
            let mut last = None;
            for &word in Some(there.uses(key)).filter(|uses| uses.len() <= 8 * MOST_USES).unwrap_or_default() {
                let passage = there.passage_of[word];
                rough[passage] += if last.replace(passage) == Some(passage) { 0.0 } else { weight / own.bag.total() };
            }
            for &passage in view.columns_with(key).iter().take(8 * MOST_USES) {
                rough[passage] += weight / own.bag.total();
            }
        }
        for &(partner, score) in view.partners[own.predicates.clone()].iter().flatten() {
            rough[there.passage_of[there.predicate(partner).word]] += 0.5 * score / own.predicates.len() as f32;
        }
        let best: &mut Vec<Nominee> = &mut found[at - passages.start];
        for (passage, (&rough, &cosine)) in rough.iter().zip(cosines).enumerate() {
            if best.len() < CANDIDATES || rough > best[CANDIDATES - 1].rough {
                let place = best.partition_point(|kept| kept.rough >= rough);
                best.insert(place, Nominee { passage, cosine, rough, score: 0.0, adds: 0.0 });
                best.truncate(CANDIDATES);
            }
        }
        // A summary's sentence gathers from all over its source.
        for _ in 0..GATHERED {
            let is_covered = |word: &usize| best.iter().any(|it| it.passage == there.passage_of[*word]);
            let open = own.bag.items().iter().map(|&(key, weight)| (there.uses(key), weight));
            let open = open.filter(|(uses, _)| (1..=MOST_USES).contains(&uses.len()) && !uses.iter().any(is_covered));
            let Some((uses, _)) = open.max_by(|x, y| x.1.total_cmp(&y.1)) else { break };
            let passage =
                uses.iter().map(|&word| there.passage_of[word]).max_by(|&x, &y| rough[x].total_cmp(&rough[y]));
            best.extend(passage.map(|passage| Nominee {
                passage,
                cosine: cosines[passage],
                rough: rough[passage],
                score: 0.0,
                adds: 0.0,
            }));
        }
    });
    found
}

features! {
    pub(super) const FEATURES;
    fn features(view: &View<'_>, own: &Passage, all: &[Nominee], at: usize) {
        let (here, there, nominee) = (view.here, view.there, all[at]);
        let other = &there.passages[nominee.passage];
        let rivals = || all.iter().enumerate().filter(|&(rival, _)| rival != at).map(|(_, rival)| rival);
        let link = |predicate: usize| view.best_link(predicate, |passage| passage == nominee.passage);
        let links = || own.predicates.clone().map(link);
        let verbs = || own.predicates.clone().filter(|&predicate| here.words[here.predicate(predicate).word].pos == Pos::Verb);
        let is_there = |word: usize| view.has(nominee.passage, here.terms[word].key);
        let share = |keep: &dyn Fn(Pos) -> bool| {
            let words = own.words.clone().filter(|&word| here.terms[word].is_content && keep(here.words[word].pos));
            weighted_mean(words.map(|word| (f32::from(is_there(word)), here.rarity(word))))
        };
        let content = |text: &Outline<'_>, of: &Passage| Vec::from_iter(of.words.clone().filter(|&word| text.terms[word].is_content));
        let (ours, theirs) = (content(here, own), content(there, other));
        let nearest = Vec::from_iter(ours.iter().map(|&word| theirs.iter().map(|&it| here.meaning(word).dot(there.meaning(it))).fold(0.0, f32::max)));
        let alike = |keep: &dyn Fn(usize) -> bool| weighted_mean(ours.iter().zip(&nearest).filter(|(word, _)| keep(**word)).map(|(&word, &cosine)| (cosine, here.rarity(word))));
        let pairs = (own.words.start + 1..own.words.end).map(|word| {
            let pair = [here.terms[word - 1].key, here.terms[word].key];
            f32::from(there.terms[other.words.clone()].windows(2).any(|terms| [terms[0].key, terms[1].key] == pair))
        });
        let values = || own.values.clone().map(|value| {
            let closest = other.values.clone().map(|theirs| here.values[value].against(&there.values[theirs])).min();
            closest.map_or(4.0, |agreement| f32::from(agreement as u8))
        });
        [
            "cosine+" => nominee.cosine,
            "cosine_lead+" => nominee.cosine - highest(rivals().map(|rival| rival.cosine)),
            "rough+" => nominee.rough,
            "rough_lead+" => nominee.rough - highest(rivals().map(|rival| rival.rough)),
            "share+" => own.bag.share_in(&other.bag),
            "shared+" => own.bag.shared(&other.bag),
            "their_share+" => other.bag.share_in(&own.bag),
            "names_share+" => share(&|pos| pos == Pos::Propn),
            "verbs_share+" => share(&|pos| pos == Pos::Verb),
            "nouns_share+" => share(&|pos| pos == Pos::Noun),
            "alike+" => alike(&|_| true),
            "verbs_alike+" => alike(&|word| here.words[word].pos == Pos::Verb),
            "root_alike+" => alike(&|word| here.ancestors(word).count() <= 1),
            "short_of_text-" => mean(ours.iter().zip(&nearest).map(|(&word, cosine)| (view.nearest[word] - cosine).max(0.0))),
            "close_words+" => nearest.iter().filter(|&&cosine| cosine >= 0.6).count() as f32,
            "their_words" => theirs.len() as f32,
            "word_pairs+" => mean(pairs),
            "best_link+" => highest(links()),
            "mean_link+" => mean(links()),
            "link_sum+" => links().sum::<f32>(),
            "best_verb_link+" => highest(verbs().map(link)),
            "link_lead+" => highest(own.predicates.clone().map(|it| link(it) - view.best_link(it, |passage| passage != nominee.passage))),
            "values_apart-" => mean(values()),
            "values_agreed+" => values().filter(|&apart| apart <= 2.0).count() as f32,
            "is_judged+" => other.is_judged,
        ]
    }
}

pub(super) fn rows(view: &View<'_>, own: &Passage, nominees: &[Nominee]) -> Vec<f32> {
    let mut rows = Vec::with_capacity(nominees.len() * FEATURES.len());
    (0..nominees.len()).for_each(|at| features(view, own, nominees, at, &mut rows));
    rows
}

/// The nominee with the best score, and then those that add most to it; and the rest, the best first.
pub(super) fn choose(view: &View<'_>, own: &Passage, mut nominees: Vec<Nominee>, ranker: &Forest) -> [Vec<Nominee>; 2] {
    let (there, scores) = (view.there, ranker.probabilities(&rows(view, own, &nominees)));
    nominees.iter_mut().zip(scores).for_each(|(nominee, score)| nominee.score = score);
    let mut rest = nominees.clone();
    let words = |nominee: &Nominee| there.passages[nominee.passage].words.clone();
    let has = |nominee: &Nominee, key| view.has(nominee.passage, key);
    let (mut chosen, mut wanted, total) = (Vec::new(), own.bag.items().to_vec(), own.bag.total().max(1.0));
    let is_short = there.passages.len() <= MOST_PASSAGES && there.words.len() <= MOST_WORDS;
    while chosen.len() < MOST_PASSAGES {
        let room = MOST_WORDS.saturating_sub(chosen.iter().map(|it| words(it).len()).sum());
        nominees.retain(|nominee| chosen.is_empty() || words(nominee).len() <= room);
        for nominee in &mut nominees {
            nominee.adds = wanted.iter().filter(|&&(key, _)| has(nominee, key)).map(|it| it.1).sum::<f32>() / total;
        }
        let gain = |it: &Nominee| {
            let share = own.bag.shared(&there.passages[it.passage].bag) / total;
            if chosen.is_empty() { it.score } else { GAINS[0] * it.adds + GAINS[1] * share + GAINS[2] * it.score }
        };
        let best = nominees.iter().map(gain).enumerate().rev().max_by(|x, y| x.1.total_cmp(&y.1));
        let Some((best, _)) = best.filter(|&(_, gain)| chosen.is_empty() || is_short || gain >= LEAST_GAIN) else {
            break;
        };
        let best = nominees.remove(best);
        wanted.retain(|&(key, _)| !has(&best, key));
        chosen.push(best);
    }
    rest.retain(|nominee| chosen.iter().all(|kept| kept.passage != nominee.passage));
    rest.sort_by(|x, y| y.score.total_cmp(&x.score));
    [chosen, rest]
}
