//! The pairs of figures that are worth scoring, and how each stands among its rivals.

use predalign_nn::Workers;
use rustc_hash::FxHashMap;

use super::mentions::{Mention, Mentions};
use crate::alignment::{Alignment, nearest_pairs};
use crate::annotation::{Agreement, Text};
use crate::records::{Both, Document, Span, sides};

/// Each figure is tried with so many of the other text's, so that the work grows no faster than the texts.
const MOST_TRIED: usize = 12;

pub(super) struct Candidate {
    /// Indexes among each text's mentions.
    pub ends: Both<usize>,
    pub agreement: Agreement,
    /// The sum of the cosines of their neighbours and of their sentences.
    pub likeness: f32,
}

impl Candidate {
    pub fn agrees(&self) -> bool {
        self.agreement <= Agreement::Compatible
    }
}

pub(crate) struct Candidates<'a> {
    pub(super) mentions: Both<Mentions<'a>>,
    pub(super) all: Vec<Candidate>,
    /// For each mention, the candidates that it is in.
    pub(super) of_mention: Both<Vec<Vec<usize>>>,
    /// How near each pair of predicates comes to a link, and the sum of that for each pair of sentences.
    pub(super) predicate_links: FxHashMap<Both<usize>, f32>,
    pub(super) sentence_links: FxHashMap<Both<usize>, f32>,
}

impl<'a> Candidates<'a> {
    pub fn new(texts: Both<&'a Text>, documents: Both<&Document>, alignment: &Alignment, workers: Workers) -> Self {
        let mentions = Both::each(|side| Mentions::of(texts[side], documents[side]));
        let Both { a, b } = &mentions;
        let can_pair = |x: usize, y: usize| a.all[x].can_pair_with(&b.all[y]);
        let pairs = nearest_pairs(Both::new(&a.neighbours, &b.neighbours), (MOST_TRIED, f32::MIN), workers, can_pair);
        let candidate = |ends: Both<usize>| Candidate {
            ends,
            agreement: a.agreement(&a.all[ends.a], b, &b.all[ends.b]),
            likeness: a.neighbours.get(ends.a).dot(b.neighbours.get(ends.b))
                + a.sentences.get(ends.a).dot(b.sentences.get(ends.b)),
        };
        let all = Vec::from_iter(pairs.into_iter().map(candidate));
        let mut of_mention = Both::each(|side| vec![Vec::new(); mentions[side].all.len()]);
        for (at, candidate) in all.iter().enumerate() {
            sides().for_each(|side| of_mention[side][candidate.ends[side]].push(at));
        }
        let (mut predicate_links, mut sentence_links) = (FxHashMap::default(), FxHashMap::default());
        for edge in &alignment.near {
            let sentences = Both::each(|side| texts[side].words[texts[side].predicate(edge[side]).word].sentence);
            predicate_links.insert(edge.ends(), edge.score);
            *sentence_links.entry(sentences).or_default() += edge.score;
        }
        Self { mentions, all, of_mention, predicate_links, sentence_links }
    }

    pub(super) fn ends(&self, candidate: &Candidate) -> Both<&Mention> {
        Both::each(|side| &self.mentions[side].all[candidate.ends[side]])
    }

    pub(super) fn spans(&self, candidate: &Candidate) -> Both<Span> {
        let ends = self.ends(candidate);
        Both::each(|side| self.mentions[side].text.span(&self.mentions[side].shown(ends[side])))
    }

    /// Each candidate's words, and whether they agree.
    pub fn listed(&self) -> impl Iterator<Item = (Both<Span>, bool)> {
        self.all.iter().map(|candidate| (self.spans(candidate), candidate.agrees()))
    }
}
