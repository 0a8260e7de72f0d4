//! What is measured of two runs of words, to tell whether each word of one has a counterpart in the other.

use std::ops::Range;

use predalign_nn::features;
use predalign_nn::kernels::dot;

use crate::alignment::Edge;
use crate::analysis::Pos;
use crate::annotation::Text;
use crate::lexicon::Lexicon;
use crate::records::{Both, Which, sides};

/// A word whose best partner is less likely than this has none.
const LOOSE: f32 = 0.4;

/// How well one word is matched.
#[derive(Clone, Copy)]
struct Match {
    side: Which,
    word: usize,
    /// The probability of its best partner inside the other run, and outside it.
    inside: f32,
    outside: f32,
}

/// The words of meaning in both runs, the worst matched first.
fn matches(texts: Both<&Text>, runs: &Both<Range<usize>>, edges: &[Edge]) -> Vec<Match> {
    let mut found = Vec::new();
    for side in sides() {
        for word in runs[side].clone().filter(|&word| texts[side].carries_meaning(word)) {
            let mut own = Match { side, word, inside: 0.0, outside: 0.0 };
            for edge in edges.iter().filter(|edge| edge[side] == word) {
                let is_inside = runs[side.other()].contains(&edge[side.other()]);
                let best = if is_inside { &mut own.inside } else { &mut own.outside };
                *best = best.max(edge.score);
            }
            found.push(own);
        }
    }
    found.sort_by(|x, y| x.inside.total_cmp(&y.inside));
    found
}

/// How alike two sets of words are as wholes, in context and by their lemmas. NaN if one is empty.
fn pooled(texts: Both<&Text>, words: &[&Match], lexicon: &Lexicon) -> [f32; 2] {
    let cosine = |width: usize, add: &dyn Fn(&Match, &mut [f32])| {
        let mut sums = Both::new(vec![0.0; width], vec![0.0; width]);
        words.iter().for_each(|own| add(own, &mut sums[own.side]));
        dot(&sums.a, &sums.b) / (dot(&sums.a, &sums.a) * dot(&sums.b, &sums.b)).sqrt()
    };
    [
        cosine(texts.a.meanings.width(), &|own, sum| texts[own.side].meaning(own.word).add_to(sum, 1.0)),
        cosine(lexicon.vector_width(), &|own, sum| {
            lexicon.vector(texts[own.side].terms[own.word].entry).add_to(sum, 1.0)
        }),
    ]
}

/// The words of meaning in two sentences that have no likely partner.
pub(super) struct Leftovers {
    words: Both<Vec<usize>>,
    /// Their share of all words of meaning.
    share: f32,
}

impl Leftovers {
    pub fn new(texts: Both<&Text>, sentences: &Both<Range<usize>>, edges: &[Edge]) -> Self {
        let all = matches(texts, sentences, edges);
        let words: Both<Vec<usize>> = Both::each(|side| {
            all.iter().filter(|own| own.side == side && own.inside < LOOSE).map(|own| own.word).collect()
        });
        Self { share: (words.a.len() + words.b.len()) as f32 / all.len().max(1) as f32, words }
    }
}

features! {
    pub(super) const FEATURES;
    /// `edges` are the scored pairs of words of the two sentences.
    fn stretch_features(texts: Both<&Text>, runs: &Both<Range<usize>>, edges: &[Edge], leftovers: &Leftovers, lexicon: &Lexicon) {
        let all = matches(texts, runs, edges);
        let of_worst = |measure: &dyn Fn(&Match) -> f32| all.first().map_or(f32::NAN, measure);
        let is_worst = |pos: &[Pos]| of_worst(&|own| f32::from(pos.contains(&texts[own.side].words[own.word].pos)));
        let sizes = Both::each(|side| all.iter().filter(|own| own.side == side).count() as f32);
        let loose = Both::each(|side| all.iter().filter(|own| own.side == side && own.inside < LOOSE).count() as f32);
        let nearest = |own: &Match| runs[own.side.other()].clone().map(|other| texts[own.side].meaning(own.word).dot(texts[own.side.other()].meaning(other))).fold(0.0, f32::max);
        let best_of = |side: Which, word: usize| edges.iter().filter(|edge| edge[side] == word).max_by(|x, y| x.score.total_cmp(&y.score));
        // Whether the word that it depends on is itself reworded, so that the two may answer to one word together.
        let leans_on_rewording = |own: &Match| {
            let near = texts[own.side].words[own.word].head.into_iter().chain(texts[own.side].children(own.word));
            let mut partners = near.filter(|at| runs[own.side].contains(at)).filter_map(|at| best_of(own.side, at));
            f32::from(partners.any(|edge| edge.score > LOOSE && texts.a.terms[edge.a].key != texts.b.terms[edge.b].key))
        };
        let score_at = |a: Option<usize>, b: Option<usize>| edges.iter().find(|edge| (Some(edge.a), Some(edge.b)) == (a, b)).map_or(0.0, |edge| edge.score);
        let frame = [score_at(runs.a.start.checked_sub(1), runs.b.start.checked_sub(1)), score_at(Some(runs.a.end), Some(runs.b.end))];
        let key = |own: &Match| texts[own.side].terms[own.word].key;
        let reworded = Vec::from_iter(all.iter().filter(|own| all.iter().all(|other| other.side == own.side || key(other) != key(own))));
        let whole = pooled(texts, &reworded, lexicon);
        // A word that brings the two sides closer is part of a rewording, as "armed" is beside "forces" and "military".
        let without_worst = pooled(texts, reworded.get(1..).unwrap_or_default(), lexicon);
        let elsewhere = |side: Which| leftovers.words[side].iter().copied().filter(move |word| !runs[side].contains(word));
        let is_beside = |side: Which, word: usize| word + 2 >= runs[side].start && word < runs[side].end + 2;
        let from_worst = |own: &Match, side: Which, word: usize| texts[own.side].meaning(own.word).dot(texts[side].meaning(word));
        let length = |side: Which| texts[side].extent(&runs[side]).of(&texts[side].text).len() as f32;
        [
            "pooled_meaning+" => whole[0],
            "pooled_lemmas+" => whole[1],
            "worst_adds_meaning+" => whole[0] - without_worst[0],
            "worst_adds_lemma+" => whole[1] - without_worst[1],
            "reworded_low" => Both::each(|side| reworded.iter().filter(|own| own.side == side).count()).iter().copied().min().unwrap_or(0) as f32,
            "worst_lemma+" => of_worst(&|own| {
                let vector = |side: Which, word: usize| lexicon.vector(texts[side].terms[word].entry);
                reworded.iter().filter(|other| other.side != own.side).map(|other| vector(own.side, own.word).dot(vector(other.side, other.word))).fold(f32::NAN, f32::max)
            }),
            "worst_sum+" => of_worst(&|own| edges.iter().filter(|edge| edge[own.side] == own.word && runs[own.side.other()].contains(&edge[own.side.other()])).map(|edge| edge.score).sum()),
            "leftover_share" => leftovers.share,
            "leftovers_opposite-" => of_worst(&|own| elsewhere(own.side.other()).count() as f32),
            "leftovers_beside-" => sides().map(|side| elsewhere(side).filter(|&word| is_beside(side, word)).count()).sum::<usize>() as f32,
            "worst_like_leftover-" => of_worst(&|own| elsewhere(own.side.other()).map(|word| from_worst(own, own.side.other(), word)).fold(0.0, f32::max)),
            "worst_side_length" => of_worst(&|own| length(own.side) / length(own.side.other())),
            "worst+" => of_worst(&|own| own.inside),
            "second_worst+" => all.get(1).map_or(f32::NAN, |own| own.inside),
            "third_worst+" => all.get(2).map_or(f32::NAN, |own| own.inside),
            "product+" => all.iter().map(|own| own.inside).product::<f32>(),
            "worst_lead+" => all.iter().map(|own| own.inside - own.outside).fold(f32::NAN, f32::min),
            "worst_outside-" => of_worst(&|own| own.outside),
            "worst_meaning+" => of_worst(&nearest),
            "least_meaning+" => all.iter().map(nearest).fold(f32::NAN, f32::min),
            "worst_rarity" => of_worst(&|own| texts[own.side].terms[own.word].idf.floor()),
            "worst_is_verb" => is_worst(&[Pos::Verb]),
            "worst_is_noun" => is_worst(&[Pos::Noun, Pos::Propn]),
            "worst_is_modifier" => is_worst(&[Pos::Adj, Pos::Adv, Pos::Num]),
            "worst_leans_on_rewording+" => of_worst(&leans_on_rewording),
            "loose_low" => loose.a.min(loose.b),
            "loose_high-" => loose.a.max(loose.b),
            "size_low" => sizes.a.min(sizes.b),
            "size_gap-" => (sizes.a - sizes.b).abs(),
            "framed+" => frame[0] + frame[1],
        ]
    }
}
