//! Tells the stretches of an answer that claim something from those that do not. It is a linear model over their words,
//! their shape and their meaning.

use std::ops::Range;

use compact_str::{CompactString, format_compact};
use predalign_nn::{Array, Strings};
use serde::Deserialize;

use super::stretches::{is_clause, is_negation};
use crate::analysis::{Analysis, Pos};
use crate::error::Result;
use crate::models::{File, ModelFolder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Claim,
    /// A heading, label or lead-in that says what the claims under it are about: "Not covered:".
    Topic,
    /// A greeting, apology, offer or frame, or a statement that the sources lack something.
    Aside,
}

const SORTS: usize = 3;
const LONGEST_LABEL: usize = 5;

#[derive(Deserialize)]
struct Settings {
    /// The probability that a stretch needs to be left out.
    least_aside: f32,
}

pub(crate) struct Sorter {
    traits: Strings,
    /// A weight for each sort: for each trait, and then for each dimension of the meaning.
    weights: Array<f32>,
    settings: Settings,
}

/// What the sorter sees of a stretch.
pub(crate) struct Portrait {
    pub traits: Vec<CompactString>,
    /// The mean of its words' vectors, with a length of one.
    pub meaning: Vec<f32>,
}

/// A word's lemma, or its class if it is a name or a number.
fn token(text: &Analysis, word: usize) -> CompactString {
    match text.words[word].pos {
        _ if text.form(word).contains(char::is_numeric) => "NUM".into(),
        _ if is_negation(text, word) => "NOT".into(),
        _ => CompactString::from_str_to_lowercase(&text.words[word].lemma),
    }
}

pub(crate) fn portrait(text: &Analysis, words: &Range<usize>) -> Portrait {
    let (sentence, tokens) = (text.sentence_of(words.start), Vec::from_iter(words.clone().map(|at| token(text, at))));
    let kind = text.blocks[text.block_of(text.words[words.start].sentence)].kind;
    let last = text.form(words.end - 1);
    let ending = if last.contains(char::is_alphanumeric) { "word" } else { last };
    let (is_first, is_last) = (words.start == sentence.start, words.end == sentence.end);
    let is_negated = tokens.iter().any(|token| token == "NOT");
    let names = words.clone().filter(|&at| text.words[at].pos == Pos::Propn).count();
    let mut traits = vec![
        "always".into(),
        format_compact!("first={}", tokens[0]),
        format_compact!("end={ending} {is_last}"),
        format_compact!("place={is_first} {is_last}"),
        format_compact!("shape={kind} {ending} {}", is_clause(text, words)),
        format_compact!("length={}", words.len().ilog2()),
        format_compact!("names={}", names.min(2)),
    ];
    traits.extend(tokens.iter().map(|token| format_compact!("word={token}")));
    traits.extend(tokens.windows(2).map(|pair| format_compact!("pair={} {}", pair[0], pair[1])));
    for (at, token) in words.clone().zip(&tokens) {
        let word = &text.words[at];
        if word.base_relation() == "nsubj" {
            traits.extend([format_compact!("subject={token}"), format_compact!("subject={token} {is_negated}")]);
        }
        if word.pos != Pos::Punct && word.head.is_none_or(|head| !words.contains(&head)) {
            traits.extend([format_compact!("head={token} {is_negated}"), format_compact!("head={}", word.tag)]);
        }
        if word.pos == Pos::Noun {
            traits.push(format_compact!("noun={:?}", word.kind));
        }
    }
    traits.sort_unstable();
    traits.dedup();
    let mut meaning = vec![0.0; text.meanings.width()];
    words
        .clone()
        .filter(|&at| text.words[at].pos != Pos::Punct)
        .for_each(|at| text.meaning(at).add_to(&mut meaning, 1.0));
    let length = meaning.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    Portrait { traits, meaning: meaning.iter().map(|value| value / length).collect() }
}

impl Sorter {
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let store = folder.open(File::Claims)?;
        let (traits, weights) = (store.strings("traits")?, store.array::<f32>("weights")?);
        store.require(weights.len() >= SORTS * traits.len(), "has fewer weights than traits")?;
        Ok(Self { traits, weights, settings: store.settings()? })
    }

    pub(super) fn sort(&self, text: &Analysis, words: &Range<usize>) -> Sort {
        let (Portrait { traits, meaning }, rows) = (portrait(text, words), self.weights.as_chunks::<SORTS>().0);
        let present = traits.iter().filter_map(|name| Some((&rows[self.traits.find(name)?], 1.0)));
        let mut scores = [0.0f32; SORTS];
        for (row, value) in present.chain(rows[self.traits.len()..].iter().zip(meaning)) {
            scores.iter_mut().zip(row).for_each(|(score, weight)| *score += weight * value);
        }
        let highest = scores.into_iter().fold(f32::MIN, f32::max);
        let [claim, topic, aside] = scores.map(|score| (score - highest).exp());
        // To leave out a label loses less than to leave out a clause, so it need only be likelier.
        let is_label = text.form(words.end - 1) == ":" && words.len() <= LONGEST_LABEL;
        match () {
            () if is_label && aside > claim + topic => Sort::Aside,
            () if aside / (claim + topic + aside) >= self.settings.least_aside => Sort::Aside,
            () if topic > claim => Sort::Topic,
            () => Sort::Claim,
        }
    }
}
