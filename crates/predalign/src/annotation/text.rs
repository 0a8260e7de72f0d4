//! One annotated text. All that can be known of a text by itself is worked out here, once, before any alignment.

use std::ops::{Deref, Range};

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;

use super::bag::Bag;
use super::boilerplate::Boilerplate;
use super::entities::Entities;
use super::tellings::{Telling, tellings};
use super::terms::Term;
use super::values::{self, Value};
use super::{event_nouns, inherited, modifiers};
use crate::analysis::{Analysis, Frame, Key, Pos, key};
use crate::lexicon::{Counts, Entry, Lexicon, Roleset};
use crate::text::FUNCTION_WORDS;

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
        boilerplate: &Boilerplate,
    ) -> Self {
        if choice == Predicates::All {
            event_nouns::settle(&mut analysis, lexicon);
            modifiers::add_arguments(&mut analysis);
            inherited::add_arguments(&mut analysis, lexicon);
            modifiers::move_heads_to_names(&mut analysis);
        }
        let mut known = FxHashMap::default();
        let mut term = |at: usize| {
            let word = &analysis.words[at];
            let lower = CompactString::from_str_to_lowercase;
            let look_up = || (lexicon.entry(&lower(&word.lemma)), counts.idf(&lower(analysis.form(at))));
            let (entry, idf) = if word.pos == Pos::Punct {
                (Entry::UNKNOWN, 0.0)
            } else {
                *known.entry((word.lemma_key, analysis.form(at))).or_insert_with(look_up)
            };
            Term { key: word.lemma_key, entry, idf, is_content: word.is_content() }
        };
        let mut terms: Vec<Term> = (0..analysis.words.len()).map(&mut term).collect();
        let values = values::find(&analysis);
        // An amount is one term in any spelling.
        for value in &values {
            if let Some((word, figure)) = value.numeral(&analysis).zip(value.figure()) {
                (terms[word.start].key, terms[word.start].is_content) = (key(&format_compact!("{figure}")), true);
            }
        }
        let aligned = analysis.frames.iter().enumerate().filter(|(_, frame)| is_aligned(&analysis, frame, choice));
        let predicates: Vec<_> = aligned
            .map(|(at, frame)| (at, frame.sense.as_ref().and_then(|sense| lexicon.rolesets.find(sense))))
            .collect();
        let mut by_key = Vec::from_iter(0..terms.len());
        by_key.sort_unstable_by_key(|&at| (terms[at].key, at));
        Self {
            by_key,
            tellings: tellings(&analysis, predicates.iter().map(|&(at, _)| analysis.frames[at].word)),
            entities: Entities::new(&analysis, &terms, lexicon),
            boilerplate: boilerplate.mark(&analysis),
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

    /// A verb's entry with its particle ("call off") where the lexicon has a vector for that, else the word's own.
    pub fn full_entry(&self, word: usize, lexicon: &Lexicon) -> Entry {
        let with_particle = |particle: usize| {
            lexicon.entry(&format_compact!("{}_{}", self.words[word].lemma, self.words[particle].lemma))
        };
        self.child(word, "compound:prt")
            .map(with_particle)
            .filter(|&entry| lexicon.vector(entry).scale > 0.0)
            .unwrap_or(self.terms[word].entry)
    }

    /// The values whose figures start among some words.
    pub fn values_in(&self, words: &Range<usize>) -> &[Value] {
        let place = |word: usize| self.values.partition_point(|value| value.core.start < word);
        &self.values[place(words.start)..place(words.end)]
    }

    /// The content words among some words, weighted by their rarity.
    pub fn bag(&self, words: impl IntoIterator<Item = usize>) -> Bag {
        words
            .into_iter()
            .map(|at| self.terms[at])
            .filter(|term| term.is_content)
            .map(|term| (term.key, term.idf + 0.5))
            .collect()
    }

    /// The words of the name or description that a word stands for, if it is a pronoun or a short name.
    pub fn referent(&self, word: usize) -> Option<Range<usize>> {
        let fullest = self.entities.fuller(word)?;
        Some(self.short_phrase(fullest))
    }

    /// A noun with its determiners, modifiers and the rest of its name, but with no preposition, apposition or clause.
    pub fn short_phrase(&self, head: usize) -> Range<usize> {
        self.phrase(head, |at| {
            let word = &self.words[at];
            let is_of_phrase =
                word.relation == "nmod" && self.child(at, "case").is_some_and(|case| self.words[case].lemma == "of");
            match word.base_relation() {
                "case" | "punct" if word.head != Some(head) => true,
                "punct" => matches!(self.form(at), "-" | "\"" | "“" | "”"),
                "nmod" => is_of_phrase || at < head,
                "det" | "amod" | "compound" | "flat" | "nummod" | "fixed" | "goeswith" => true,
                "conj" | "cc" | "advmod" | "obl" => at < head && word.head != Some(head),
                _ => false,
            }
        })
    }
}

/// A small text for tests, in the notation of [`crate::analysis::sketch`].
#[cfg(test)]
pub(crate) fn sketch(sentences: &[&str]) -> Text {
    let counts = Counts::load(&crate::models::ModelFolder::default()).unwrap();
    Text::new(
        crate::analysis::sketch(sentences),
        Predicates::All,
        &crate::lexicon::built_in(),
        &counts,
        &Boilerplate::new(&[]).unwrap(),
    )
}
