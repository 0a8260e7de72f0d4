//! The default: around each reworded word, the smallest pair of well-formed phrases whose words all align.

use std::collections::BTreeMap;

use super::candidates::{self, Candidate, is_identical, is_reworded};
use super::cut::{Cut, Runs};
use super::patterns;
use super::phrases::Phrase;
use super::relations::{Judgement, PhraseModel, Row, Sentences};
use crate::alignment::{Edge, Link, Resources, one_to_one, sentence_pairs};
use crate::analysis::Pos;
use crate::annotation::Text;
use crate::reader::Reader;
use crate::records::{Both, Relation, sides};

/// A pair that is no paraphrase is given only if its words fit this well, and its merit is above this.
const LEAST_FIT: f32 = 0.3;
const LEAST_MERIT: f32 = -0.2;
/// Sentences that share a link correspond if this share of the shorter one's words is in the other.
const LEAST_OVERLAP: f32 = 0.3;
/// Longer sentences are not whole units: their parts are found by word overlap.
const LONGEST_SENTENCE: usize = 120;

/// The sentences that correspond: those with much the same words, and those that links tie together.
pub(crate) fn sentences(Both { a, b }: Both<&Text>, links: &[Link]) -> Vec<Runs> {
    let mut found = sentence_pairs::find(a, b);
    let mut sums = BTreeMap::<_, f32>::new();
    for link in links.iter().map(|link| link.edge) {
        *sums
            .entry((a.words[a.predicate(link.a).word].sentence, b.words[b.predicate(link.b).word].sentence))
            .or_default() += link.score.min(1.0);
    }
    let edge = |((x, y), sum): ((usize, usize), f32)| {
        let runs = Both::new(&a.sentences[x], &b.sentences[y]);
        let overlap = a.bag(runs.a.clone()).overlap(&b.bag(runs.b.clone())).within;
        (overlap >= LEAST_OVERLAP && runs.iter().all(|run| run.len() <= LONGEST_SENTENCE)).then_some(Edge {
            a: x,
            b: y,
            score: sum * overlap,
        })
    };
    let is_whole = found.first().is_some_and(|runs| runs.a.len() == a.words.len() && runs.b.len() == b.words.len());
    if !is_whole {
        found.extend(
            one_to_one(sums.into_iter().filter_map(edge).collect())
                .iter()
                .map(|edge| Both::new(a.sentences[edge.a].clone(), b.sentences[edge.b].clone())),
        );
    }
    found.sort_by_key(|runs| (runs.a.start, runs.b.start));
    found.dedup();
    found.retain(|runs| !a.is_boilerplate(runs.a.start) && !b.is_boilerplate(runs.b.start));
    found
}

/// What the user asks of this method.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub keep_identical: bool,
    pub patterns: bool,
    /// Only `careful` has one.
    pub reader: Option<&'a Reader>,
}

/// What decides between the pairs of phrases around one word. None if a pair is not to be given at all.
fn merit(candidate: &Candidate, judgement: &Judgement) -> Option<f32> {
    let rank = match judgement.relation {
        Relation::Paraphrase => 10.0,
        _ if judgement.fit < LEAST_FIT => return None,
        Relation::Related => 0.0,
        _ => 0.5,
    };
    Some(rank + judgement.fit - candidate.cost)
}

/// A link as an edge between its two words.
fn on_words(texts: Both<&Text>, link: &Link) -> Edge {
    Edge::between(Both::each(|side| texts[side].predicate(link.edge[side]).word), link.edge.score)
}

/// The links inside two sentences, as edges between words.
fn links_in(texts: Both<&Text>, runs: &Runs, links: &[Link]) -> Vec<Edge> {
    let edges = links.iter().map(|link| on_words(texts, link));
    edges.filter(|edge| runs.a.contains(&edge.a) && runs.b.contains(&edge.b)).collect()
}

/// For training: each candidate pair of phrases of two texts, with its feature row.
pub(crate) fn candidate_rows(
    texts: Both<&Text>,
    links: &[Link],
    model: &PhraseModel,
    resources: &Resources,
) -> Vec<(Runs, Row)> {
    let mut rows = Vec::new();
    for runs in sentences(texts, links).iter().filter(|runs| !is_identical(texts, runs)) {
        let mut sentences = Sentences::new(texts, runs, &links_in(texts, runs, links), resources);
        for candidate in candidates::find(texts, runs, &sentences.ties, false, &model.expressions) {
            rows.push((candidate.words(), sentences.row(candidate.phrases.as_ref())));
        }
    }
    rows
}

/// For training: the feature row of two texts that are a phrase each.
pub(crate) fn whole_row(texts: Both<&Text>, links: &[Link], resources: &Resources) -> Option<(Runs, Row)> {
    let whole = |text: &Text| {
        let end = text.words.iter().rposition(|word| word.pos != Pos::Punct)? + 1;
        let head = text.words[..end].iter().position(|word| word.head.is_none())?;
        Some(Phrase { head, words: 0..end, is_open: false, has_marker: false })
    };
    let phrases = Both::new(whole(texts.a)?, whole(texts.b)?);
    let runs = phrases.as_ref().map(|phrase| phrase.words.clone());
    let row = Sentences::new(texts, &runs, &links_in(texts, &runs, links), resources).row(phrases.as_ref());
    Some((runs, row))
}

pub(crate) fn cuts(
    texts: Both<&Text>,
    runs: &Runs,
    links: &[Link],
    settings: Settings<'_>,
    model: &PhraseModel,
    resources: &Resources,
) -> Vec<Cut> {
    if !settings.keep_identical && is_identical(texts, runs) {
        return Vec::new();
    }
    let mut sentences = Sentences::new(texts, runs, &links_in(texts, runs, links), resources);
    let found = candidates::find(texts, runs, &sentences.ties, settings.keep_identical, &model.expressions);
    let judgements = model.judge(&mut sentences, &found, settings.reader);
    let best = |seed: Edge| {
        let around = found.iter().zip(&judgements).filter(|(candidate, _)| candidate.seeds.contains(&seed));
        let merits =
            around.filter_map(|(candidate, judgement)| Some((merit(candidate, judgement)?, candidate, judgement)));
        let (merit, candidate, &Judgement { relation, score, .. }) = merits.max_by(|x, y| x.0.total_cmp(&y.0))?;
        let link = links.iter().find(|link| settings.patterns && on_words(texts, link).ends() == seed.ends());
        (relation == Relation::Paraphrase || is_reworded(texts, &seed) && merit > LEAST_MERIT).then(|| Cut {
            words: candidate.words(),
            relation: Some(relation),
            score,
            pattern: link.and_then(|link| patterns::of_link(texts, link)),
        })
    };
    without_nested(sentences.ties.iter().filter_map(|tie| best(tie.edge)).collect())
}

/// Drops a pair that lies inside another, unless it is a paraphrase and the outer one is not.
fn without_nested(mut cuts: Vec<Cut>) -> Vec<Cut> {
    cuts.sort_by_key(|cut| (std::cmp::Reverse(cut.words.a.len() + cut.words.b.len()), cut.pattern.is_none()));
    let mut kept: Vec<Cut> = Vec::new();
    for cut in cuts {
        let holds = |outer: &&mut Cut| {
            let is_inside = sides().all(|side| {
                outer.words[side].start <= cut.words[side].start && cut.words[side].end <= outer.words[side].end
            });
            is_inside && (outer.relation == Some(Relation::Paraphrase) || cut.relation != Some(Relation::Paraphrase))
        };
        match kept.iter_mut().find(holds) {
            Some(outer) => outer.pattern = outer.pattern.take().or(cut.pattern),
            None => kept.push(cut),
        }
    }
    kept
}
