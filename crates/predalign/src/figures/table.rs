//! From scored candidates to the rows of the table.

use std::ops::Range;

use predalign_nn::{Forest, Workers};

use super::candidates::{Candidate, Candidates};
use super::features::FEATURES;
use super::mentions::{Mention, Sort};
use crate::alignment::{Edge, one_to_one};
use crate::analysis::{Kind, Pos};
use crate::annotation::Text;
use crate::error::Result;
use crate::models::{File, ModelFolder};
use crate::records::{Both, Figure};

/// The features of so many candidates are held at a time.
const ROWS_A_TURN: usize = 256;

pub(crate) struct FigureModel {
    forest: Forest,
    /// The least score of a row whose figures differ, and of one whose figures agree.
    least: [f32; 2],
}

/// The noun that a figure counts or measures, and the predicate that it belongs to.
fn what(text: &Text, mention: &Mention) -> String {
    let counted = Some(mention.noun).filter(|&noun| noun != mention.top && text.words[noun].kind != Kind::Time);
    let measured = || text.child(mention.top, "nmod").filter(|_| mention.sort != Sort::Moment);
    let noun = counted.or_else(measured).filter(|&noun| matches!(text.words[noun].pos, Pos::Noun | Pos::Propn));
    let verb = mention.verb(text).filter(|&verb| Some(verb) != noun).or(text.words[mention.top].head);
    let mut words = Vec::from_iter(noun.into_iter().chain(verb).map(|word| text.form(word)));
    words.dedup();
    match (mention.sort, words.is_empty()) {
        (Sort::Amount | Sort::Duration, true) => "an amount".into(),
        (Sort::Amount | Sort::Duration, false) => words.join(", "),
        (Sort::Moment | Sort::Period, true) => "when".into(),
        (Sort::Moment | Sort::Period, false) => format!("when: {}", words.join(", ")),
    }
}

fn figure(candidates: &Candidates<'_>, candidate: &Candidate) -> Figure {
    let (Both { a, b }, ends) = (candidates.spans(candidate), candidates.ends(candidate));
    Figure {
        what: what(candidates.mentions.a.text, ends.a),
        a,
        b,
        a_sentence: ends.a.sentence,
        b_sentence: ends.b.sentence,
        agree: candidate.agrees(),
    }
}

impl FigureModel {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Figures)?;
        let least = store.sized::<f32>("least", 2)?;
        Ok(Self { forest: Forest::load(&store, "figure", FEATURES)?, least: [least[0], least[1]] })
    }

    /// The figures that differ, the likeliest to be of one thing first; then those that agree, in text order. Each
    /// figure is in at most one row of each kind, since a text may give two values for one thing.
    pub fn table(&self, candidates: &Candidates<'_>, workers: Workers) -> Vec<Figure> {
        let scored = |part: Range<usize>| {
            let turns = part.clone().step_by(ROWS_A_TURN).map(|first| first..part.end.min(first + ROWS_A_TURN));
            Vec::from_iter(turns.flat_map(|turn| self.forest.probabilities(&candidates.rows(turn))))
        };
        let scores = workers.in_parts(candidates.all.len(), scored).concat();
        let rows = |agree: bool| {
            let is_wanted = |(candidate, score): &(&Candidate, &f32)| {
                let is_figure = candidates.ends(candidate).iter().any(|end| end.sort != Sort::Period);
                candidate.agrees() == agree && **score >= self.least[usize::from(agree)] && (is_figure || !agree)
            };
            let wanted = candidates.all.iter().zip(&scores).filter(is_wanted);
            one_to_one(wanted.map(|(candidate, &score)| Edge::between(candidate.ends, score)).collect())
        };
        let mut differing = rows(false);
        differing.sort_by(|one, other| other.score.total_cmp(&one.score));
        let row = |edge: Edge| {
            let at = candidates.all.partition_point(|candidate| candidate.ends < edge.ends());
            figure(candidates, &candidates.all[at])
        };
        differing.into_iter().chain(rows(true)).map(row).collect()
    }
}
