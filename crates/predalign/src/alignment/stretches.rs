//! What is measured of two runs of words, to tell whether each word of one has a counterpart in the other.

use std::ops::Range;

use super::Edge;
use super::forest::features;
use crate::analysis::Pos;
use crate::discourse::Text;
use crate::lexicon::Lexicon;
use crate::model::kernels::dot;

/// A word whose best partner is less likely than this has none.
const LOOSE: f32 = 0.4;

/// How well one word is matched.
#[derive(Clone, Copy)]
struct Match {
    side: usize,
    word: usize,
    /// The probability of its best partner inside the other run, and outside it.
    inside: f32,
    outside: f32,
}

/// The words of meaning in both runs, the worst matched first.
fn matches(texts: [&Text; 2], runs: &[Range<usize>; 2], edges: &[Edge]) -> Vec<Match> {
    let mut found = Vec::new();
    for side in 0..2 {
        for word in runs[side].clone().filter(|&word| texts[side].carries_meaning(word)) {
            let mut own = Match { side, word, inside: 0.0, outside: 0.0 };
            for edge in edges.iter().filter(|edge| [edge.a, edge.b][side] == word) {
                let is_inside = runs[1 - side].contains(&[edge.a, edge.b][1 - side]);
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
fn pooled(texts: [&Text; 2], words: &[&Match], lexicon: &Lexicon) -> [f32; 2] {
    let cosine = |width: usize, add: &dyn Fn(&Match, &mut [f32])| {
        let mut sums = [vec![0.0; width], vec![0.0; width]];
        words.iter().for_each(|own| add(own, &mut sums[own.side]));
        dot(&sums[0], &sums[1]) / (dot(&sums[0], &sums[0]) * dot(&sums[1], &sums[1])).sqrt()
    };
    [
        cosine(texts[0].meanings.width(), &|own, sum| texts[own.side].meaning(own.word).add_to(sum, 1.0)),
        cosine(lexicon.vector_width(), &|own, sum| {
            lexicon.vector(texts[own.side].terms[own.word].entry).add_to(sum, 1.0)
        }),
    ]
}

/// The words of meaning in two sentences that have no likely partner.
pub(crate) struct Leftovers {
    words: [Vec<usize>; 2],
    /// Their share of all words of meaning.
    share: f32,
}

impl Leftovers {
    pub fn new(texts: [&Text; 2], sentences: &[Range<usize>; 2], edges: &[Edge]) -> Self {
        let all = matches(texts, sentences, edges);
        let words: [Vec<usize>; 2] = [0, 1]
            .map(|side| all.iter().filter(|own| own.side == side && own.inside < LOOSE).map(|own| own.word).collect());
        Self { share: (words[0].len() + words[1].len()) as f32 / all.len().max(1) as f32, words }
    }
}

features! {
    pub(crate) const FEATURES;
    /// `edges` are the scored pairs of words of the two sentences.
    fn stretch_features(texts: [&Text; 2], runs: &[Range<usize>; 2], edges: &[Edge], leftovers: &Leftovers, lexicon: &Lexicon) {
        let all = matches(texts, runs, edges);
        let of_worst = |measure: &dyn Fn(&Match) -> f32| all.first().map_or(f32::NAN, measure);
        let is_worst = |pos: &[Pos]| of_worst(&|own| f32::from(pos.contains(&texts[own.side].words[own.word].pos)));
        let sizes = [0, 1].map(|side| all.iter().filter(|own| own.side == side).count() as f32);
        let loose = [0, 1].map(|side| all.iter().filter(|own| own.side == side && own.inside < LOOSE).count() as f32);
        let nearest = |own: &Match| runs[1 - own.side].clone().map(|other| texts[own.side].meaning(own.word).dot(texts[1 - own.side].meaning(other))).fold(0.0, f32::max);
        let best_of = |side: usize, word: usize| edges.iter().filter(|edge| [edge.a, edge.b][side] == word).max_by(|x, y| x.score.total_cmp(&y.score));
        // Whether the word that it depends on is itself reworded, so that the two may answer to one word together.
        let leans_on_rewording = |own: &Match| {
            let near = texts[own.side].words[own.word].head.into_iter().chain(texts[own.side].children(own.word));
            let mut partners = near.filter(|at| runs[own.side].contains(at)).filter_map(|at| best_of(own.side, at));
            f32::from(partners.any(|edge| edge.score > LOOSE && texts[0].terms[edge.a].key != texts[1].terms[edge.b].key))
        };
        let score_at = |a: Option<usize>, b: Option<usize>| edges.iter().find(|edge| (Some(edge.a), Some(edge.b)) == (a, b)).map_or(0.0, |edge| edge.score);
        let frame = [score_at(runs[0].start.checked_sub(1), runs[1].start.checked_sub(1)), score_at(Some(runs[0].end), Some(runs[1].end))];
        let key = |own: &Match| texts[own.side].terms[own.word].key;
        let reworded = Vec::from_iter(all.iter().filter(|own| all.iter().all(|other| other.side == own.side || key(other) != key(own))));
        let whole = pooled(texts, &reworded, lexicon);
        // A word that brings the two sides closer is part of a rewording, as "armed" is beside "forces" and "military".
        let without_worst = pooled(texts, reworded.get(1..).unwrap_or_default(), lexicon);
        let elsewhere = |side: usize| leftovers.words[side].iter().copied().filter(move |word| !runs[side].contains(word));
        let is_beside = |side: usize, word: usize| word + 2 >= runs[side].start && word < runs[side].end + 2;
        let from_worst = |own: &Match, side: usize, word: usize| texts[own.side].meaning(own.word).dot(texts[side].meaning(word));
        let length = |side: usize| texts[side].extent(&runs[side]).of(&texts[side].text).len() as f32;
        [
            "pooled_meaning+" => whole[0],
            "pooled_lemmas+" => whole[1],
            "worst_adds_meaning+" => whole[0] - without_worst[0],
            "worst_adds_lemma+" => whole[1] - without_worst[1],
            "reworded_low" => [0, 1].map(|side| reworded.iter().filter(|own| own.side == side).count()).into_iter().min().unwrap_or(0) as f32,
            "worst_lemma+" => of_worst(&|own| {
                let vector = |side: usize, word: usize| lexicon.vector(texts[side].terms[word].entry);
                reworded.iter().filter(|other| other.side != own.side).map(|other| vector(own.side, own.word).dot(vector(other.side, other.word))).fold(f32::NAN, f32::max)
            }),
            "worst_sum+" => of_worst(&|own| edges.iter().filter(|edge| [edge.a, edge.b][own.side] == own.word && runs[1 - own.side].contains(&[edge.a, edge.b][1 - own.side])).map(|edge| edge.score).sum()),
            "leftover_share" => leftovers.share,
            "leftovers_opposite-" => of_worst(&|own| elsewhere(1 - own.side).count() as f32),
            "leftovers_beside-" => (0..2).map(|side| elsewhere(side).filter(|&word| is_beside(side, word)).count()).sum::<usize>() as f32,
            "worst_like_leftover-" => of_worst(&|own| elsewhere(1 - own.side).map(|word| from_worst(own, 1 - own.side, word)).fold(0.0, f32::max)),
            "worst_side_length" => of_worst(&|own| length(own.side) / length(1 - own.side)),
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
            "loose_low" => loose[0].min(loose[1]),
            "loose_high-" => loose[0].max(loose[1]),
            "size_low" => sizes[0].min(sizes[1]),
            "size_gap-" => (sizes[0] - sizes[1]).abs(),
            "framed+" => frame[0] + frame[1],
        ]
    }
}
