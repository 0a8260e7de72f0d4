//! One passage with its evidence, and all that is known of them before the judge is asked.

use std::ops::Range;

use predalign_nn::Forest;

use super::candidate::Candidate;
use super::evidence::{self, Nominee};
use super::matches::{self, Setting, ValueMatch, WordMatch};
use super::outline::{Passage, attachment, sequence};
use super::view::{View, mean, weighted_mean};

pub(super) struct Case<'a> {
    pub view: &'a View<'a>,
    pub own: &'a Passage,
    /// The best first.
    pub evidence: Vec<Nominee>,
    /// The other nominees, the best first.
    pub passed_over: Vec<Nominee>,
    /// The words of the evidence, and of what it stands under.
    pub theirs: Vec<Setting>,
    pub values: Vec<ValueMatch>,
    /// For each word of the passage.
    pub words: Vec<WordMatch>,
    /// For each word: the probability that it is not borne out. It is 0 for a word that claims nothing.
    pub lacking: Vec<f32>,
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
}

impl<'a> Case<'a> {
    /// With no word lacking yet, and no candidate.
    pub fn new(view: &'a View<'a>, passage: usize, nominees: Vec<Nominee>, ranker: &Forest) -> Self {
        let own = &view.here.passages[passage];
        let [evidence, passed_over] = evidence::choose(view, own, nominees, ranker);
        let (theirs, values) = (matches::settings(view.there, &evidence), matches::values(view, own, &evidence));
        let (words, lacking) = (matches::words(view, own, &theirs, &values), vec![0.0; own.words.len()]);
        Self { view, own, evidence, passed_over, theirs, values, words, lacking, candidates: Vec::new() }
    }

    pub fn word(&self, word: usize) -> &WordMatch {
        &self.words[word - self.own.words.start]
    }

    pub fn lacks(&self, word: usize) -> f32 {
        self.lacking[word - self.own.words.start]
    }

    /// The match of the value that a word is part of.
    pub fn value(&self, word: usize) -> Option<&ValueMatch> {
        self.values.get(self.view.here.value_of[word]?.checked_sub(self.own.values.start)?)
    }

    pub fn claims(&self, word: usize) -> bool {
        self.view.here.terms[word].is_content || self.word(word).setting.cue.is_some()
    }

    /// The passage's content words and cues.
    pub fn claiming(&self) -> impl Iterator<Item = usize> + Clone {
        self.own.words.clone().filter(|&word| self.claims(word))
    }

    /// The words of the passage that lie within some places of a run.
    pub fn around(&self, run: &Range<usize>, places: usize) -> impl Iterator<Item = usize> + Clone {
        // The run itself may lie in another passage of a long sentence, as a distant "not" does.
        let own = self.own.words.clone();
        (run.start.saturating_sub(places)..run.start)
            .chain(run.end..run.end + places)
            .filter(move |at| own.contains(at))
    }

    /// The share of some words that the evidence has or rewords, by rarity. NaN if none of them claims anything.
    pub fn held_share(&self, words: impl Iterator<Item = usize>) -> f32 {
        let credit = |it: &WordMatch| if it.is_held { 1.0 } else { 0.8 * f32::from(it.is_reworded) };
        weighted_mean(words.filter(|&at| self.claims(at)).map(|at| (credit(self.word(at)), self.view.here.rarity(at))))
    }

    /// The shares of its content words that the other text has under the same word, and after the same word.
    pub fn kept_relations(&self) -> [f32; 2] {
        let (here, there) = (self.view.here, self.view.there);
        let content = || self.own.words.clone().filter(|&at| here.terms[at].is_content);
        [
            mean(content().filter_map(|at| attachment(here, at)).map(|pair| there.attachments.contains(&pair).into())),
            mean(content().filter_map(|at| sequence(here, at)).map(|pair| there.sequences.contains(&pair).into())),
        ]
    }

    pub fn is_evidence(&self, passage: usize) -> bool {
        self.evidence.iter().any(|nominee| nominee.passage == passage)
    }

    /// The score of a predicate's best partner in the evidence.
    pub fn link(&self, predicate: usize) -> f32 {
        self.view.best_link(predicate, |passage| self.is_evidence(passage))
    }
}
