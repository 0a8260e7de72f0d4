//! What is measured of two runs of words, to tell whether each word of one has a counterpart in the other.

use std::ops::Range;

use super::Edge;
use super::forest::features;
use crate::analysis::Pos;
use crate::discourse::Text;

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

features! {
    pub(crate) const FEATURES;
    /// `edges` are the scored pairs of words of the two sentences.
    fn stretch_features(texts: [&Text; 2], runs: &[Range<usize>; 2], edges: &[Edge]) {
        let all = matches(texts, runs, edges);
        let of_worst = |measure: &dyn Fn(&Match) -> f32| all.first().map_or(f32::NAN, measure);
        let is_worst = |pos: &[Pos]| of_worst(&|own| f32::from(pos.contains(&texts[own.side].words[own.word].pos)));
        let sizes = [0, 1].map(|side| all.iter().filter(|own| own.side == side).count() as f32);
        let loose = [0, 1].map(|side| all.iter().filter(|own| own.side == side && own.inside < 0.4).count() as f32);
        let nearest = |own: &Match| runs[1 - own.side].clone().map(|other| texts[own.side].meaning(own.word).dot(texts[1 - own.side].meaning(other))).fold(0.0, f32::max);
        let best_of = |side: usize, word: usize| edges.iter().filter(|edge| [edge.a, edge.b][side] == word).max_by(|x, y| x.score.total_cmp(&y.score));
        // Whether the word that it depends on is itself reworded, so that the two may answer to one word together.
        let leans_on_rewording = |own: &Match| {
            let near = texts[own.side].words[own.word].head.into_iter().chain(texts[own.side].children(own.word));
            let mut partners = near.filter(|at| runs[own.side].contains(at)).filter_map(|at| best_of(own.side, at));
            f32::from(partners.any(|edge| edge.score > 0.4 && texts[0].terms[edge.a].key != texts[1].terms[edge.b].key))
        };
        let score_at = |a: Option<usize>, b: Option<usize>| edges.iter().find(|edge| (Some(edge.a), Some(edge.b)) == (a, b)).map_or(0.0, |edge| edge.score);
        let frame = [score_at(runs[0].start.checked_sub(1), runs[1].start.checked_sub(1)), score_at(Some(runs[0].end), Some(runs[1].end))];
        [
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
