//! How two phrases stand to each other, given which of their words align.

use super::Runs;
use crate::alignment::Edge;
use crate::analysis::Pos;
use crate::differences::is_negator;
use crate::discourse::Text;
use crate::records::Relation;
use crate::text::among;

/// The verb of "took a walk", if this is its noun.
pub(super) fn support_verb(text: &Text, noun: usize) -> Option<usize> {
    let verb = text.words[noun].head.filter(|_| text.words[noun].relation == "obj" && text.frame_at(noun).is_some())?;
    let is_light = text.frame_at(verb)?.sense.as_ref().is_some_and(|sense| sense.ends_with(".LV"));
    (is_light || among(&text.words[verb].lemma, "make take give do have conduct hold issue")).then_some(verb)
}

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

pub(super) fn of_phrases(texts: [&Text; 2], runs: &Runs, ties: &[Tie]) -> Judgement {
    let inside = || ties.iter().filter(|tie| runs[0].contains(&tie.edge.a) && runs[1].contains(&tie.edge.b));
    let is_tied = |side: usize, at: usize| inside().any(|tie| [tie.edge.a, tie.edge.b][side] == at);
    let untied = |side: usize| {
        runs[side]
            .clone()
            .filter(move |&at| texts[side].carries_meaning(at) && !is_tied(side, at) && !is_negator(texts[side], at))
    };
    let surely_says_more = [(0, Relation::Containment), (1, Relation::BackwardsContainment)].map(|(side, relation)| {
        let (text, other) = (texts[side], texts[1 - side]);
        let has_pronoun =
            runs[side].clone().any(|at| text.words[at].pos == Pos::Pron && text.words[at].base_relation() == "nsubj");
        let has_subject = runs[1 - side].clone().any(|at| {
            matches!(other.words[at].base_relation(), "nsubj" | "nmod") || other.words[at].relation == "obl:agent"
        });
        untied(side).any(|at| {
            let word = &text.words[at];
            matches!(word.pos, Pos::Num | Pos::Propn)
                || matches!(word.base_relation(), "conj" | "obl" | "nsubj") && word.pos != Pos::Adj
        }) || inside().any(|tie| tie.relation == relation)
            || has_pronoun && !has_subject
    });
    let negations = [0, 1].map(|side| runs[side].clone().filter(|&at| is_negator(texts[side], at)).count() % 2);
    let is_hedged = [0, 1].map(|side| {
        runs[side].clone().any(|at| {
            texts[side].words[at].tag == "MD" && among(texts[side].form(at), "may might could can should must")
        })
    });
    let differs = negations[0] != negations[1]
        || is_hedged[0] != is_hedged[1]
        || inside().any(|tie| tie.relation == Relation::Related);
    let counts = [0, 1].map(|side| untied(side).count());
    let relation = match [0, 1].map(|side| surely_says_more[side] || counts[side] > 0) {
        _ if differs => Relation::Related,
        [false, false] => Relation::Paraphrase,
        [true, false] => Relation::Containment,
        [false, true] => Relation::BackwardsContainment,
        [true, true] => Relation::Related,
    };
    let meaningful =
        inside().filter(|tie| texts[0].carries_meaning(tie.edge.a) || texts[1].carries_meaning(tie.edge.b));
    Judgement {
        relation,
        score: meaningful.map(|tie| tie.edge.score).product(),
        untied: (!differs && surely_says_more == [false; 2]).then(|| counts[0].max(counts[1])),
    }
}
