//! Parses in the layout of CoNLL-U: those that we write out, and those that other tools made.

use serde::Serialize;
use serde_json::Value;

use super::blocks::Block;
use super::span::Phrase;
use super::text::Predicate;
use super::unread::Unread;
use crate::error::{Error, Result};

/// One word of a parse.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ParsedWord {
    /// The word as it is spelled.
    #[serde(rename = "text")]
    pub form: String,
    /// Its first code point in the text. Ignored in a parse that is given to the aligner.
    pub start: usize,
    /// The code point after its last. Ignored likewise.
    pub end: usize,
    /// Its dictionary form.
    pub lemma: String,
    /// Its universal part of speech. If that is not given, it is worked out from `tag`.
    pub pos: String,
    /// Its Penn Treebank tag.
    pub tag: String,
    /// The number of its head in the sentence, from 1; 0 for the root.
    pub head: usize,
    /// Its dependency relation.
    pub relation: String,
    /// Whether white space follows it.
    #[serde(skip)]
    pub space_after: bool,
    /// Its roleset, if it is a PropBank or NomBank predicate.
    #[serde(skip)]
    pub roleset: Option<String>,
    /// That predicate's arguments: the number of each one's head word, and its role.
    #[serde(skip)]
    pub roles: Vec<(usize, String)>,
}

/// One sentence of a parse.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ParsedSentence {
    /// Its first code point in the text.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
    /// Its words.
    pub words: Vec<ParsedWord>,
}

impl ParsedSentence {
    /// Checks that the words form a tree or forest, and that roles point at words.
    pub fn check(&self) -> Result<()> {
        let fault = |cause: String| Err(Error::Input(cause));
        let mut places = self
            .words
            .iter()
            .flat_map(|word| word.roles.iter().map(|role| role.0).filter(|&at| at > 0).chain([word.head]));
        if let Some(place) = places.find(|&place| place > self.words.len()) {
            return fault(format!("word {place} is pointed at, but the sentence has {} words", self.words.len()));
        }
        if self.words.iter().any(|word| word.form.trim().is_empty() || word.roles.iter().any(|role| role.0 == 0)) {
            return fault("a word is empty, or has a role on word 0".into());
        }
        match cycle(&std::iter::once(0).chain(self.words.iter().map(|word| word.head)).collect::<Vec<_>>()) {
            Some(cycle) => fault(format!("the heads form a cycle through word {}", cycle[0])),
            None => Ok(()),
        }
    }
}

/// The nodes of some cycle among `heads`, where node 0 is the root.
pub(crate) fn cycle(heads: &[usize]) -> Option<Vec<usize>> {
    let mut reached_from = vec![0; heads.len()];
    for start in 1..heads.len() {
        let mut at = start;
        while at != 0 && reached_from[at] == 0 {
            reached_from[at] = start;
            at = heads[at];
        }
        if at != 0 && reached_from[at] == start {
            return Some(
                std::iter::successors(Some(at), |&node| Some(heads[node]).filter(|&next| next != at)).collect(),
            );
        }
    }
    None
}

/// The whole analysis of one text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Parse {
    /// The version of the record's format.
    pub version: u32,
    /// The document's id.
    pub id: Value,
    /// The text that all offsets count in.
    pub text: String,
    /// Its headings, paragraphs, items and rows.
    pub blocks: Vec<Block>,
    /// What its file has that was not read.
    #[serde(flatten)]
    pub unread: Unread,
    /// Its sentences, with their words.
    pub sentences: Vec<ParsedSentence>,
    /// Its predicates, copulas included.
    pub predicates: Vec<Predicate>,
    /// Its chains of two phrases or more that name one thing.
    pub entities: Vec<Vec<Phrase>>,
}
