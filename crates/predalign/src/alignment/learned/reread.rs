//! With `careful`, the reader gives a second opinion on the pairs of sentences that hold doubtful links.

use std::ops::Range;

use predalign_nn::Workers;
use predalign_nn::kernels::log_odds;
use rustc_hash::FxHashMap;

use crate::alignment::edges::Edge;
use crate::annotation::Text;
use crate::error::Result;
use crate::reader::{Reader, Scratch, Script, Spelled};
use crate::records::Both;

// The constants were tuned on the ECB+ development sets.

/// The doubt that a pair of sentences needs to be read. A candidate with the same word on both sides counts half.
const LEAST_DOUBT: f32 = 0.12;
/// So many pairs of sentences may be read, and one more for every so many sentences, which keeps the time linear.
const MOST_READ: usize = 10;
const SENTENCES_FOR_ONE_MORE: usize = 10;
/// The trees' score for a pair that they passed over, and the mixed score that such a pair needs to be kept.
const UNSCORED: f32 = 0.01;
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
    let mut doubts = Vec::from_iter(doubts.into_iter().filter(|(_, doubt)| *doubt >= LEAST_DOUBT));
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

/// The reader's log odds for every two predicates of two sentences. There are none if those do not fit its window.
fn read(texts: Both<&Text>, sentences: Both<usize>, reader: &Reader, scratch: &mut Scratch) -> Vec<Edge> {
    let Both { a, b } = Both::each(|side| Sentence::new(texts[side], &texts[side].sentences[sentences[side]], reader));
    if a.pieces.len() + b.pieces.len() > reader.room {
        return Vec::new();
    }
    let pairs = || a.predicates.iter().flat_map(|x| b.predicates.iter().map(move |y| (x, y)));
    let places = Vec::from_iter(pairs().map(|(x, y)| Both::new(x.1, y.1)));
    let logits = reader.links(Both::new(&a.pieces, &b.pieces), &places, scratch);
    pairs().zip(logits).map(|((x, y), score)| Edge { a: x.0, b: y.0, score }).collect()
}

/// The reader's log odds for the predicates of the doubtful pairs of sentences. An error of `go_on` ends the work.
pub(crate) fn opinions(
    texts: Both<&Text>,
    near: &[Edge],
    reader: &Reader,
    workers: Workers,
    go_on: &(dyn Fn() -> Result<()> + Sync),
) -> Result<Vec<Edge>> {
    let chosen = doubtful(texts, near);
    let opinions =
        workers.map_with(&chosen, |scratch, &sentences| go_on().map(|()| read(texts, sentences, reader, scratch)))?;
    Ok(opinions.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

/// What the mixture for links goes by: the trees' log odds, the reader's, and whether the two are other words.
pub(crate) fn link_terms(texts: Both<&Text>, near: &[Edge], opinion: Edge) -> [f32; 3] {
    let known = near.binary_search_by_key(&opinion.ends(), Edge::ends);
    [log_odds(known.map_or(UNSCORED, |at| near[at].score)), opinion.score, is_reworded(texts, opinion.ends()).into()]
}

/// The trees' scores, in order, with the reader's opinions mixed in.
pub(crate) fn revised(texts: Both<&Text>, near: &[Edge], opinions: Vec<Edge>, reader: &Reader) -> Vec<Edge> {
    let mut edges = near.to_vec();
    for opinion in opinions {
        let known = near.binary_search_by_key(&opinion.ends(), Edge::ends).ok();
        let score = reader.mixtures.link.probability(link_terms(texts, near, opinion));
        match known {
            Some(at) => edges[at].score = score,
            None if score > LEAST_NEW => edges.push(Edge { score, ..opinion }),
            None => {}
        }
    }
    edges.sort_unstable_by_key(Edge::ends);
    edges
}
