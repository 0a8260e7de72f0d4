//! How two phrases stand to each other, given which of their words align.

use super::cut::Runs;
use crate::alignment::Edge;
use crate::analysis::Pos;
use crate::annotation::{Text, is_hedging_modal, is_negator};
use crate::records::{Both, Relation, Which};

/// One aligned pair of words.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub edge: Edge,
    pub relation: Relation,
}

/// How two phrases stand to each other, if each untied word adds something.
pub(super) struct Judgement {
    pub relation: Relation,
    /// The product of the probabilities of the ties that it rests on.
    pub score: f32,
    /// The untied words on the side that has more; none if the phrases surely differ in meaning.
    pub untied: Option<usize>,
}

pub(super) fn of_phrases(texts: Both<&Text>, runs: &Runs, ties: &[Tie]) -> Judgement {
    let inside = || ties.iter().filter(|tie| runs.a.contains(&tie.edge.a) && runs.b.contains(&tie.edge.b));
    let is_tied = |side: Which, at: usize| inside().any(|tie| tie.edge[side] == at);
    let untied = |side: Which| {
        runs[side]
            .clone()
            .filter(move |&at| texts[side].carries_meaning(at) && !is_tied(side, at) && !is_negator(texts[side], at))
    };
    let surely_says_more = Both::each(|side| {
        let relation = Both::new(Relation::Containment, Relation::BackwardsContainment)[side];
        let (text, other) = (texts[side], texts[side.other()]);
        let has_pronoun =
            runs[side].clone().any(|at| text.words[at].pos == Pos::Pron && text.words[at].base_relation() == "nsubj");
        let has_subject = runs[side.other()].clone().any(|at| {
            matches!(other.words[at].base_relation(), "nsubj" | "nmod") || other.words[at].relation == "obl:agent"
        });
        untied(side).any(|at| {
            let word = &text.words[at];
            matches!(word.pos, Pos::Num | Pos::Propn)
                || matches!(word.base_relation(), "conj" | "obl" | "nsubj") && word.pos != Pos::Adj
        }) || inside().any(|tie| tie.relation == relation)
            || has_pronoun && !has_subject
    });
    let negations = Both::each(|side| runs[side].clone().filter(|&at| is_negator(texts[side], at)).count() % 2);
    let is_hedged = Both::each(|side| runs[side].clone().any(|at| is_hedging_modal(texts[side], at)));
    let differs = negations.a != negations.b
        || is_hedged.a != is_hedged.b
        || inside().any(|tie| tie.relation == Relation::Related);
    let counts = Both::each(|side| untied(side).count());
    let relation = match Both::each(|side| surely_says_more[side] || counts[side] > 0) {
        _ if differs => Relation::Related,
        Both { a: false, b: false } => Relation::Paraphrase,
        Both { a: true, b: false } => Relation::Containment,
        Both { a: false, b: true } => Relation::BackwardsContainment,
        Both { a: true, b: true } => Relation::Related,
    };
    let meaningful = inside().filter(|tie| texts.a.carries_meaning(tie.edge.a) || texts.b.carries_meaning(tie.edge.b));
    Judgement {
        relation,
        score: meaningful.map(|tie| tie.edge.score).product(),
        untied: (!differs && !surely_says_more.a && !surely_says_more.b).then(|| counts.a.max(counts.b)),
    }
}
