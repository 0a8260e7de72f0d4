//! One text in an output record.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::blocks::Block;
use super::span::{Phrase, Span};
use super::unread::Unread;
use super::verdicts::Sentence;
use crate::named;

/// A participant or circumstance of an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// PropBank's label, such as `ARG0` or `ARGM-TMP`.
    pub role: String,
    /// The role in plain words, such as "buyer" or "time".
    pub description: String,
    /// Its first code point.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
    /// What it spells.
    pub text: String,
    /// The word that the rest depends on.
    pub head: Span,
    /// The fullest phrase of its chain among the text's entities, unless that is the argument itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub referent: Option<Phrase>,
    /// Whether the sentence states it for another predicate, from which this one takes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inherited: bool,
    /// The probability that a writer would leave it unsaid here. Only a [`Parse`](crate::Parse) has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub omissible: Option<f64>,
}

named! {
    /// Whether a text tells an event as having happened.
    pub enum Modality {
        /// It has happened, or holds.
        #[default]
        Fact = "fact",
        /// It is intended, demanded or still to come.
        Plan = "plan",
        /// It may be so: it is doubted, supposed or conditional.
        Possibility = "possibility",
    }
}

/// A word that names an event or state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Predicate {
    /// Its first code point.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
    /// The word.
    pub text: String,
    /// All its words, if it has several: "made a decision", "called it off" or "ran aground".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phrase: Option<Span>,
    /// Its dictionary form.
    pub lemma: String,
    /// Its universal part of speech.
    pub pos: String,
    /// Its PropBank roleset; none for an event word such as "earthquake".
    pub roleset: Option<String>,
    /// The index of its sentence.
    pub sentence: usize,
    /// Whether the text says that the event did not happen.
    pub negated: bool,
    /// Whether it is a fact, a plan or a possibility.
    pub modality: Modality,
    /// Who says so, if not the writer.
    pub attribution: Option<Phrase>,
    /// Its arguments, in text order.
    pub arguments: Vec<Argument>,
}

/// One of the documents that a text was joined from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// The document's id, or else its number, from 1.
    pub id: Value,
    /// Its first code point.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
}

/// One text, with its predicates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    /// The document's id.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub id: Value,
    /// The document's headline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The document's date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The document's outlet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The text that all offsets count in.
    pub text: String,
    /// The documents that the text was joined from, if any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// Its headings, paragraphs, items and rows.
    #[serde(default)]
    pub blocks: Vec<Block>,
    /// What its file has that was not read.
    #[serde(flatten)]
    pub unread: Unread,
    /// Its sentences.
    pub sentences: Vec<Sentence>,
    /// Its predicates, in text order.
    pub predicates: Vec<Predicate>,
    /// Its chains of two phrases or more that name one thing. Chains and phrases are in text order.
    #[serde(default)]
    pub entities: Vec<Vec<Phrase>>,
}

impl Side {
    /// The text of every sentence.
    pub fn sentence_texts(&self) -> Vec<&str> {
        let (mut places, mut next) = (self.text.char_indices().map(|(byte, _)| byte), 0);
        let mut byte = self.text.len().min(places.next().unwrap_or(0));
        let mut advance = |to: usize| {
            if to > next {
                (byte, next) = (places.nth(to - next - 1).unwrap_or(self.text.len()), to);
            }
            byte
        };
        self.sentences.iter().map(|sentence| &self.text[advance(sentence.start)..advance(sentence.end)]).collect()
    }
}
