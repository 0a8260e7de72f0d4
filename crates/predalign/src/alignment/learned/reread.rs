//! With `careful`, the reader gives a second opinion on the pairs of sentences that hold doubtful links.

use std::ops::Range;

use predalign_nn::kernels::{log_odds, sigmoid};
use predalign_nn::{Workers, features};
use rustc_hash::FxHashMap;

use super::features::{high, low};
use super::links::best_scores;
use crate::alignment::edges::Edge;
use crate::alignment::forests::{FeatureRows, Task};
use crate::annotation::Text;
use crate::error::Result;
use crate::reader::{Kinship, Reader, Scratch, Script, Spelled};
use crate::records::{Both, Which};

// The constants were tuned on the ECB+ development sets.

/// The doubt that a pair of sentences needs to be read. A candidate with the same word on both sides counts half.
const LEAST_DOUBT: f32 = 0.12;
/// So many pairs of sentences may be read, and one more for every so many sentences, which keeps the time linear.
const MOST_READ: usize = 10;
const SENTENCES_FOR_ONE_MORE: usize = 10;
/// The score that a pair needs to be kept, if the trees passed it over.
const LEAST_NEW: f32 = 0.1;

fn is_reworded(texts: Both<&Text>, pair: Both<usize>) -> bool {
    let keys = Both::each(|side| texts[side].terms[texts[side].predicate(pair[side]).word].key);
    keys.a != keys.b
}

/// The pairs of sentences that are worth reading, by the variance of their candidates' scores.
fn doubtful(texts: Both<&Text>, near: &[Edge]) -> Vec<Both<usize>> {
    let mut doubts = FxHashMap::<Both<usize>, f32>::default();
    for edge in near {
        let sentences = Both::each(|side| texts[side].words[texts[side].predicate(edge[side]).word].sentence);
        let weight = if is_reworded(texts, edge.ends()) { 1.0 } else { 0.5 };
        *doubts.entry(sentences).or_default() += weight * edge.score * (1.0 - edge.score);
    }
    let words = |side: Which, at: usize| texts[side].sentences[at].clone().map(move |word| texts[side].form(word));
    let are_twins = |pair: &Both<usize>| words(Which::A, pair.a).eq(words(Which::B, pair.b));
    let mut doubts =
        Vec::from_iter(doubts.into_iter().filter(|(pair, doubt)| *doubt >= LEAST_DOUBT && !are_twins(pair)));
    doubts.sort_by(|x, y| y.1.total_cmp(&x.1).then(x.0.cmp(&y.0)));
    let sentences: usize = texts.iter().map(|text| text.sentences.len()).sum();
    doubts.truncate(MOST_READ + sentences / SENTENCES_FOR_ONE_MORE);
    doubts.into_iter().map(|(pair, _)| pair).collect()
}

/// A sentence as the reader takes it.
pub(crate) struct Sentence {
    pub pieces: Vec<usize>,
    /// Each predicate, and the place of its first piece.
    pub predicates: Vec<(usize, usize)>,
}

impl Sentence {
    pub fn new(text: &Text, words: &Range<usize>, reader: &Reader) -> Self {
        let mut script = Script::default();
        script.add(text, words.clone(), None);
        let Spelled { pieces, words: owners } = script.spelled(reader);
        let place = |word: usize| Some((text.predicate_at(word)?, owners.iter().position(|it| it.contains(&word))?));
        Self { predicates: words.clone().filter_map(place).collect(), pieces }
    }
}

/// What the reader makes of two predicates.
struct Opinion {
    pair: Both<usize>,
    kinship: Kinship,
}

/// An opinion for every two predicates of two sentences. There are none if those do not fit the reader's window.
fn read(texts: Both<&Text>, sentences: Both<usize>, reader: &Reader, scratch: &mut Scratch) -> Vec<Opinion> {
    let Both { a, b } = Both::each(|side| Sentence::new(texts[side], &texts[side].sentences[sentences[side]], reader));
    if a.pieces.len() + b.pieces.len() > reader.room {
        return Vec::new();
    }
    let pairs = || a.predicates.iter().flat_map(|x| b.predicates.iter().map(move |y| (x, y)));
    let places = Vec::from_iter(pairs().map(|(x, y)| Both::new(x.1, y.1)));
    let found = reader.links(Both::new(&a.pieces, &b.pieces), &places, scratch);
    pairs().zip(found).map(|((x, y), kinship)| Opinion { pair: Both::new(x.0, y.0), kinship }).collect()
}

/// The trees' scores, in order, and each predicate's best.
struct Unread<'a> {
    near: &'a [Edge],
    best: Both<Vec<f32>>,
}

impl Unread<'_> {
    fn score(&self, pair: Both<usize>) -> f32 {
        self.near.binary_search_by_key(&pair, Edge::ends).map_or(0.0, |at| self.near[at].score)
    }
}

features! {
    pub(crate) const FEATURES;
    /// `all` are the opinions on the same two sentences.
    fn features(texts: Both<&Text>, unread: &Unread<'_>, own: &Opinion, all: &[Opinion]) {
        let (pair, score) = (own.pair, unread.score(own.pair));
        let lead = |measure: fn(&Kinship) -> f32, least: f32| Both::each(|side| {
            let rivals = all.iter().filter(|it| it.pair[side] == pair[side] && it.pair != pair);
            measure(&own.kinship) - rivals.map(|it| measure(&it.kinship)).fold(least, f32::max)
        });
        let (by_head, by_cosine) = (lead(|it| it.log_odds, -6.0), lead(|it| it.cosine, 0.0));
        let others = || all.iter().filter(|it| it.pair.a != pair.a && it.pair.b != pair.b);
        let best = Both::each(|side| unread.best[side][pair[side]]);
        [
            "unread+" => log_odds(score),
            "read+" => own.kinship.log_odds,
            "both+" => log_odds(score.max(0.01)) + own.kinship.log_odds,
            "cosine+" => own.kinship.cosine,
            "read_lead_low+" => low(by_head),
            "read_lead_high+" => high(by_head),
            "cosine_lead_low+" => low(by_cosine),
            "cosine_lead_high+" => high(by_cosine),
            "behind_low-" => low(best) - score,
            "behind_high-" => high(best) - score,
            "others_read" => others().map(|it| sigmoid(it.kinship.log_odds)).sum::<f32>(),
            "others_unread" => others().map(|it| unread.score(it.pair)).sum::<f32>(),
            "reworded" => is_reworded(texts, pair),
            "lone_sentences" => texts.iter().all(|text| text.sentences.len() == 1),
        ]
    }
}

/// A row for every two predicates of the doubtful pairs of sentences. An error of `go_on` ends the work.
pub(crate) fn reread_rows(
    texts: Both<&Text>,
    near: &[Edge],
    reader: &Reader,
    workers: Workers,
    go_on: &(dyn Fn() -> Result<()> + Sync),
) -> Result<FeatureRows> {
    let (chosen, mut rows) = (doubtful(texts, near), FeatureRows::new(Task::Reread));
    let unread = Unread { near, best: best_scores(texts, near) };
    for all in workers.map_with(&chosen, |scratch, &pair| go_on().map(|()| read(texts, pair, reader, scratch)))? {
        let all = all?;
        all.iter().for_each(|own| features(texts, &unread, own, &all, rows.add(own.pair)));
    }
    Ok(rows)
}

/// The trees' scores, in order, with those of the pairs that were read in their place.
pub(crate) fn revised(near: &[Edge], read: Vec<Edge>) -> Vec<Edge> {
    let mut edges = near.to_vec();
    for edge in read {
        match near.binary_search_by_key(&edge.ends(), Edge::ends) {
            Ok(at) => edges[at] = edge,
            Err(_) => edges.extend(Some(edge).filter(|edge| edge.score > LEAST_NEW)),
        }
    }
    edges.sort_unstable_by_key(Edge::ends);
    edges
}
