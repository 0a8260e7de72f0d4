//! One annotated text. All that can be known of a text by itself is worked out here, once, before any alignment.

use std::ops::{Deref, Range};

use rustc_hash::FxHashMap;

use super::bag::Bag;
use super::boilerplate::Boilerplate;
use super::coreference::{Ranker, resolve};
use super::entities::Entities;
use super::events::{Doubt, Sieve};
use super::expressions::{Expression, Expressions};
use super::portraits::Page;
use super::tellings::{Telling, tellings};
use super::terms::{Term, terms};
use super::values::Value;
use super::{inherited, modifiers};
use crate::analysis::{Analysis, Frame, Key, Pos};
use crate::error::Result;
use crate::lexicon::{Counts, Entry, Lexicon, Roleset};
use crate::models::ModelFolder;
use crate::records::{ComparedAs, Phrase, Span};
use crate::text::FUNCTION_WORDS;

/// The small networks that annotation needs.
pub(crate) struct Networks {
    ranker: Ranker,
    sieve: Sieve,
}

impl Networks {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        Ok(Self { ranker: Ranker::load(folder)?, sieve: Sieve::load(folder)? })
    }
}

/// Which predicates a method aligns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predicates {
    /// Every word that names an event or state.
    All,
    /// Verbs and nouns with a roleset, as in both papers.
    Papers,
    /// Every frame as PropBank would have it, copulas included, with no argument added from the tree.
    Parsed,
}

/// A text that is ready to be aligned.
pub(crate) struct Text {
    analysis: Analysis,
    /// The frames that are aligned. Links and events index this list.
    predicates: Vec<(usize, Option<Roleset>)>,
    /// How each of those is told.
    pub tellings: Vec<Telling>,
    pub terms: Vec<Term>,
    /// The words in the order of their terms' keys.
    by_key: Vec<usize>,
    pub entities: Entities,
    expressions: Expressions,
    /// The words of the predicates that are not surely events.
    doubts: FxHashMap<usize, Doubt>,
    pub values: Vec<Value>,
    /// For each sentence.
    pub boilerplate: Vec<bool>,
}

impl Deref for Text {
    type Target = Analysis;

    fn deref(&self) -> &Analysis {
        &self.analysis
    }
}

fn is_aligned(analysis: &Analysis, frame: &Frame, choice: Predicates) -> bool {
    let word = &analysis.words[frame.word];
    let is_kept = |frame: &Frame| {
        choice == Predicates::All
            || frame.roleset().is_some()
                && matches!(analysis.words[frame.word].pos, Pos::Verb | Pos::Aux | Pos::Noun | Pos::Propn)
    };
    let complement = word.head.filter(|_| word.relation == "cop").and_then(|head| analysis.frame_at(head));
    choice == Predicates::Parsed || is_kept(frame) && !complement.is_some_and(is_kept)
}

impl Text {
    pub fn new(
        mut analysis: Analysis,
        choice: Predicates,
        lexicon: &Lexicon,
        counts: &Counts,
        networks: &Networks,
        (boilerplate, job): (&Boilerplate, ComparedAs),
    ) -> Self {
        let (terms, values) = terms(&analysis, lexicon, counts);
        let page = Page { text: &analysis, terms: &terms, lexicon };
        let (entities, mut expressions) = (resolve(page, &networks.ranker), Expressions::default());
        let mut doubts = FxHashMap::default();
        if choice == Predicates::All {
            // Without meaning vectors, as in a sketch, there is nothing to tell events by.
            if !analysis.meanings.is_empty() {
                let is_lone_sentence = job == ComparedAs::Reports && analysis.sentences.len() == 1;
                (analysis.frames, doubts) = networks.sieve.events(page, is_lone_sentence);
            }
            modifiers::add_arguments(&mut analysis);
            inherited::add_arguments(&mut analysis, lexicon);
            modifiers::move_heads_to_names(&mut analysis);
            expressions = Expressions::find(&analysis, lexicon);
            expressions.gather_arguments(&mut analysis);
        } else if choice == Predicates::Parsed {
            expressions.by_word = Expressions::find(&analysis, lexicon).by_word;
        }
        let is_own =
            |frame: &Frame| is_aligned(&analysis, frame, choice) && !expressions.absorbed.contains(&frame.word);
        let aligned = analysis.frames.iter().enumerate().filter(|(_, frame)| is_own(frame));
        let predicates: Vec<_> = aligned
            .map(|(at, frame)| (at, frame.sense.as_ref().and_then(|sense| lexicon.rolesets.find(sense))))
            .collect();
        let mut by_key = Vec::from_iter(0..terms.len());
        by_key.sort_unstable_by_key(|&at| (terms[at].key, at));
        // An expression is negated, planned or reported by way of its verb.
        let told = |&(at, _): &(usize, _)| {
            let word = analysis.frames[at].word;
            expressions.by_word.get(&word).map_or(word, |expression| expression.verb)
        };
        Self {
            by_key,
            tellings: tellings(&analysis, predicates.iter().map(told)),
            entities,
            expressions,
            doubts,
            boilerplate: boilerplate.mark(&analysis, job),
            predicates,
            terms,
            values,
            analysis,
        }
    }

    pub fn predicate_count(&self) -> usize {
        self.predicates.len()
    }

    pub fn predicate(&self, at: usize) -> &Frame {
        &self.frames[self.predicates[at].0]
    }

    pub fn predicates(&self) -> impl Iterator<Item = &Frame> + Clone {
        self.predicates.iter().map(|&(frame, _)| &self.frames[frame])
    }

    pub fn roleset(&self, predicate: usize) -> Option<Roleset> {
        self.predicates[predicate].1
    }

    /// The index of the predicate that is this word.
    pub fn predicate_at(&self, word: usize) -> Option<usize> {
        self.predicates.binary_search_by_key(&word, |&(frame, _)| self.frames[frame].word).ok()
    }

    /// The words that are this term.
    pub fn uses(&self, key: Key) -> &[usize] {
        let rest = &self.by_key[self.by_key.partition_point(|&at| self.terms[at].key < key)..];
        &rest[..rest.partition_point(|&at| self.terms[at].key == key)]
    }

    pub fn is_boilerplate(&self, word: usize) -> bool {
        self.boilerplate[self.words[word].sentence]
    }

    /// Whether any of some predicates is outside boilerplate.
    pub fn tells(&self, predicates: &[usize]) -> bool {
        predicates.iter().any(|&at| !self.is_boilerplate(self.predicate(at).word))
    }

    /// Whether a word needs a counterpart for its phrase to be covered.
    pub fn carries_meaning(&self, word: usize) -> bool {
        self.words[word].pos != Pos::Punct
            && !FUNCTION_WORDS.has(self.form(word))
            && self.form(word).contains(char::is_alphanumeric)
    }

    /// The expression of several words that a predicate's word stands for.
    pub fn expression(&self, word: usize) -> Option<&Expression> {
        self.expressions.by_word.get(&word)
    }

    /// If a predicate is a light verb, the predicate that is its noun.
    pub fn noun_of(&self, predicate: usize) -> Option<usize> {
        self.predicate_at(*self.expressions.nouns.get(&self.predicate(predicate).word)?)
    }

    /// If a predicate is a verb, the predicate that is its object, as in "reached a deal" and "a deal was reached".
    pub fn object_of(&self, predicate: usize) -> Option<usize> {
        let word = self.predicate(predicate).word;
        let object = || self.predicate_at(self.child(word, "obj").or(self.child(word, "nsubj:pass"))?);
        self.noun_of(predicate).or_else(object)
    }

    /// Whether a predicate is an event even if the other text has nothing like it.
    pub fn is_event(&self, predicate: usize) -> bool {
        let word = self.predicate(predicate).word;
        self.noun_of(predicate).is_none() && (!self.doubts.contains_key(&word) || self.expression(word).is_some())
    }

    /// Whether a predicate names no event, and is kept only to be linked between two lone sentences.
    pub fn is_thing(&self, predicate: usize) -> bool {
        self.doubts.get(&self.predicate(predicate).word) == Some(&Doubt::NoEvent) && !self.is_event(predicate)
    }

    /// The entry of a word's expression ("call off") where the lexicon has a vector for that, else the word's own.
    pub fn full_entry(&self, word: usize, lexicon: &Lexicon) -> Entry {
        let whole = self.expression(word).map(|expression| expression.entry);
        whole.filter(|&entry| lexicon.vector(entry).scale > 0.0).unwrap_or(self.terms[word].entry)
    }

    /// The values whose figures start among some words.
    pub fn values_in(&self, words: &Range<usize>) -> &[Value] {
        let place = |word: usize| self.values.partition_point(|value| value.core.start < word);
        &self.values[place(words.start)..place(words.end)]
    }

    /// The content words among some words, weighted by their rarity.
    pub fn bag(&self, words: impl IntoIterator<Item = usize>) -> Bag {
        Bag::of(&self.terms, words)
    }

    /// A run of words with its head, as records give it.
    pub fn headed(&self, words: &Range<usize>, head: usize) -> Phrase {
        let Span { start, end, text } = self.span(words);
        Phrase { start, end, text, head: self.span(&(head..head + 1)) }
    }

    pub fn noun_phrase(&self, head: usize) -> Phrase {
        self.headed(&self.short_phrase(head), head)
    }

    /// The words of the fuller mention that a pronoun or short name stands for.
    pub fn referent(&self, word: usize) -> Option<Range<usize>> {
        self.entities.fuller_naming(word).map(|naming| naming.words.clone())
    }
}

/// A small text for tests, in the notation of [`crate::analysis::sketch`].
#[cfg(test)]
pub(crate) fn sketch(sentences: &[&str]) -> Text {
    let counts = Counts::load(&ModelFolder::default()).unwrap();
    Text::new(
        crate::analysis::sketch(sentences),
        Predicates::All,
        &crate::lexicon::built_in(),
        &counts,
        &Networks::load(&ModelFolder::default()).unwrap(),
        (&Boilerplate::new(&[]).unwrap(), ComparedAs::Reports),
    )
}
