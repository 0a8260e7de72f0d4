//! Which predicates of two texts tell one event, and which of their arguments name one participant.
//!
//! A method is one file that turns two texts into links. Events, role pairs and implicit arguments follow from the
//! links, whichever method made them.

pub(crate) mod arguments;
pub(crate) mod events;
pub(crate) mod forest;
mod greedy;
pub(crate) mod learned;
mod lemma;
pub(crate) mod measures;
pub(crate) mod mincut;
pub(crate) mod nearest;
pub(crate) mod participants;
pub(crate) mod sentence_pairs;
pub(crate) mod slots;
pub(crate) mod stretches;
pub(crate) mod word_align;
pub(crate) mod word_model;
pub(crate) mod words;

use std::sync::OnceLock;

pub use measures::{Measures, Parameters};

use self::forest::Forests;
use crate::discourse::{Predicates, Text};
use crate::lexicon::{Counts, Lexicon};
use crate::names::named;
use crate::workers::Workers;

named! {
    /// How predicates are aligned.
    pub enum Method {
        /// Every pair with one lemma: LemmaId in Roth and Frank (2012).
        Lemma = "lemma",
        /// One to one, the most similar first: Greedy in that paper.
        Greedy = "greedy",
        /// Statistical word alignment of similar sentences: WordAlign in that paper.
        WordAlign = "word-align",
        /// Recursive minimum cuts: Full in that paper.
        Mincut = "mincut",
        /// Mutual best meaning vectors.
        Nearest = "nearest",
        /// A learned probability, over groups of mentions.
        #[default]
        Learned = "learned",
    }
}

impl Method {
    pub(crate) fn predicates(self) -> Predicates {
        if matches!(self, Self::Nearest | Self::Learned) { Predicates::All } else { Predicates::Papers }
    }
}

/// The tables that the stages after analysis read.
pub(crate) struct Resources {
    pub lexicon: Lexicon,
    pub counts: Counts,
    pub forests: Forests,
}

/// A text with what `learned` works out about it, once for all the pairs that it is in.
pub(crate) struct Prepared {
    inner: Text,
    profile: OnceLock<learned::Profile>,
}

impl std::ops::Deref for Prepared {
    type Target = Text;

    fn deref(&self) -> &Text {
        &self.inner
    }
}

impl Prepared {
    pub fn new(text: Text) -> Self {
        Self { inner: text, profile: OnceLock::new() }
    }

    pub fn profile(&self, resources: &Resources, workers: Workers) -> &learned::Profile {
        self.profile.get_or_init(|| learned::Profile::new(&self.inner, resources, workers))
    }
}

/// Two predicates, or two words, with a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub a: usize,
    pub b: usize,
    pub score: f32,
}

/// Keeps the best edges that share no end. Ties go to the earlier pair.
pub(crate) fn one_to_one(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.sort_by(|x, y| y.score.total_cmp(&x.score).then((x.a, x.b).cmp(&(y.a, y.b))));
    let mut taken = rustc_hash::FxHashSet::default();
    edges.retain(|edge| !taken.contains(&(0, edge.a)) && taken.insert((1, edge.b)) && taken.insert((0, edge.a)));
    edges.sort_unstable_by_key(|edge| (edge.a, edge.b));
    edges
}

/// What to do, as far as alignment goes.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub method: Method,
    pub threshold: Option<f32>,
    pub min_score: Option<f32>,
    pub one_to_one: bool,
    pub parameters: Parameters,
}

pub(crate) struct Alignment {
    /// In text order.
    pub links: Vec<Edge>,
    pub events: Vec<events::Mentions>,
    /// Every pair that comes near to a link, before any option thins them out, scored from 0 to 1.
    pub near: Vec<Edge>,
}

/// `word_links` is the word alignment that `word-align` needs.
pub(crate) fn align(
    a: &Prepared,
    b: &Prepared,
    word_links: &[(usize, usize)],
    settings: &Settings,
    resources: &Resources,
    workers: Workers,
) -> Alignment {
    let weighted = || {
        measures::edges(
            a,
            b,
            &settings.parameters,
            settings.threshold.unwrap_or(settings.parameters.threshold),
            resources,
        )
    };
    let from_links = |mut links: Vec<Edge>| {
        links.sort_unstable_by_key(|link| (link.a, link.b));
        let near = links.iter().map(|link| Edge { score: 1.0, ..*link }).collect();
        links.retain(|link| settings.min_score.is_none_or(|least| link.score >= least));
        Alignment { events: events::joined([a.predicate_count(), b.predicate_count()], &links), links, near }
    };
    let mut alignment = match settings.method {
        Method::Lemma => from_links(lemma::links(a, b)),
        Method::Greedy => from_links(greedy::links(weighted())),
        Method::WordAlign => from_links(word_align::links(a, b, word_links)),
        Method::Mincut => from_links(mincut::links(weighted())),
        Method::Nearest => from_links(nearest::links(a, b, settings.threshold, &resources.lexicon)),
        Method::Learned => learned::align(a, b, settings.min_score.or(settings.threshold), resources, workers),
    };
    if settings.one_to_one {
        // With one link an event, a wrong merge would lose a whole event, while a wrong split only repeats one.
        if settings.method == Method::Learned {
            let Alignment { events, links, near } = &alignment;
            alignment.events = events::split_unless_sure(events, links, near, learned::SURELY_ONE);
        }
        alignment.links = events::best_of_each(&alignment.events, &alignment.links);
    }
    alignment
}
