//! Sentences to their analysis: tags, lemmas, a tree, predicates with arguments, and a meaning vector for each word.

mod analyzer;
mod encoder;
mod event_words;
mod external;
mod heads;
mod lemmas;
mod pieces;
mod spans;
mod tree;

use std::hash::BuildHasher;
use std::ops::Range;

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub(crate) use analyzer::Analyzer;
#[cfg(test)]
pub(crate) use external::sketch;
pub use external::{ParsedSentence, ParsedWord};

use crate::lexicon::WordClass;
use crate::model::{Vector, Vectors};
use crate::text::{Extent, FUNCTION_WORDS};

/// The universal parts of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pos {
    Adj,
    Adp,
    Adv,
    Aux,
    Cconj,
    Det,
    Intj,
    Noun,
    Num,
    Part,
    Pron,
    Propn,
    Punct,
    Sconj,
    Sym,
    Verb,
    X,
}

const POS_NAMES: [(Pos, &str); 17] = [
    (Pos::Adj, "ADJ"),
    (Pos::Adp, "ADP"),
    (Pos::Adv, "ADV"),
    (Pos::Aux, "AUX"),
    (Pos::Cconj, "CCONJ"),
    (Pos::Det, "DET"),
    (Pos::Intj, "INTJ"),
    (Pos::Noun, "NOUN"),
    (Pos::Num, "NUM"),
    (Pos::Part, "PART"),
    (Pos::Pron, "PRON"),
    (Pos::Propn, "PROPN"),
    (Pos::Punct, "PUNCT"),
    (Pos::Sconj, "SCONJ"),
    (Pos::Sym, "SYM"),
    (Pos::Verb, "VERB"),
    (Pos::X, "X"),
];

impl Pos {
    pub fn named(name: &str) -> Option<Self> {
        POS_NAMES.iter().find(|(_, known)| *known == name).map(|(pos, _)| *pos)
    }

    pub fn name(self) -> &'static str {
        POS_NAMES[self as usize].1
    }

    pub fn class(self) -> Option<WordClass> {
        match self {
            Self::Noun | Self::Propn => Some(WordClass::Noun),
            Self::Verb | Self::Aux => Some(WordClass::Verb),
            Self::Adj => Some(WordClass::Adjective),
            _ => None,
        }
    }

    pub fn is_nominal(self) -> bool {
        matches!(self, Self::Noun | Self::Propn | Self::Pron | Self::Num | Self::Sym)
    }
}

/// What a word names if it names a participant, in the four classes of ECB+.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A person or an organisation.
    Human,
    Place,
    Time,
    Thing,
}

/// A hash of a lower-case string, so that words compare in one instruction.
pub(crate) type Key = u64;

/// Accents do not count, since one name is written with them, with combining marks, or without.
pub(crate) fn key(text: &str) -> Key {
    let mut plain = CompactString::from_str_to_lowercase(text);
    if !plain.is_ascii() {
        plain = plain.nfd().filter(|&c| !is_combining_mark(c)).collect();
    }
    rustc_hash::FxBuildHasher.hash_one(plain.as_bytes())
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Word {
    pub extent: Extent,
    pub lemma: CompactString,
    pub lemma_key: Key,
    pub pos: Pos,
    /// The Penn Treebank tag, which shows tense and number.
    pub tag: CompactString,
    /// An index among all the text's words; none for a root.
    pub head: Option<usize>,
    pub relation: CompactString,
    pub kind: Kind,
    /// The probability that the word names an event.
    pub eventive: f32,
    pub sentence: usize,
}

impl Word {
    /// The relation less its subtype: `nsubj` for `nsubj:pass`.
    pub fn base_relation(&self) -> &str {
        &self.relation[..self.relation.bytes().position(|byte| byte == b':').unwrap_or(self.relation.len())]
    }

    pub fn is_content(&self) -> bool {
        matches!(self.pos, Pos::Noun | Pos::Propn | Pos::Verb | Pos::Adj | Pos::Adv | Pos::Num | Pos::X)
            && !FUNCTION_WORDS.has(&self.lemma)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Argument {
    pub role: CompactString,
    pub head: usize,
    pub words: Range<usize>,
    /// Whether it is stated for another predicate of the sentence, and holds for this one too.
    pub is_inherited: bool,
}

impl Argument {
    pub fn new(role: &str, head: usize, words: Range<usize>) -> Self {
        Self { role: role.into(), head, words, is_inherited: false }
    }

    pub fn is_core(&self) -> bool {
        self.role.len() == 4
    }

    /// Whether the argument names someone or something, and is not a modal, a relative pronoun or the like.
    pub fn is_participant(&self) -> bool {
        self.role.starts_with("ARG")
            && !matches!(
                self.role.as_str(),
                "ARGM-MOD" | "ARGM-NEG" | "ARGM-DIS" | "ARGM-LVB" | "ARGM-CXN" | "ARGM-REC"
            )
    }
}

/// A predicate with its arguments, in text order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub word: usize,
    /// The roleset whose roles the arguments have.
    pub sense: Option<CompactString>,
    /// Whether PropBank would mark this word. If not it is an event word, and any `sense` is only the likeliest.
    pub in_propbank: bool,
    pub arguments: Vec<Argument>,
}

impl Frame {
    pub fn roleset(&self) -> Option<&str> {
        self.sense.as_deref().filter(|_| self.in_propbank)
    }

    pub fn argument(&self, role: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.role == role)
    }
}

/// One analysed text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Analysis {
    pub text: String,
    pub words: Vec<Word>,
    pub sentences: Vec<Range<usize>>,
    pub frames: Vec<Frame>,
    pub meanings: Vectors,
    children: tree::Children,
}

impl Analysis {
    pub fn form(&self, word: usize) -> &str {
        self.words[word].extent.of(&self.text)
    }

    /// Where a run of one or more words lies.
    pub fn extent(&self, words: &Range<usize>) -> Extent {
        self.words[words.start].extent.through(&self.words[words.end - 1].extent)
    }

    pub fn meaning(&self, word: usize) -> Vector<'_> {
        self.meanings.get(word)
    }

    pub fn sentence_of(&self, word: usize) -> Range<usize> {
        self.sentences[self.words[word].sentence].clone()
    }

    /// A word's dependents, in text order.
    pub fn children(&self, word: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.children.of(word)
    }

    /// A word's first dependent with a relation, of any subtype.
    pub fn child(&self, word: usize, relation: &str) -> Option<usize> {
        self.children(word)
            .find(|&child| self.words[child].base_relation() == relation || self.words[child].relation == relation)
    }

    /// The preposition or possessive mark of a noun, as it is written.
    pub fn case_of(&self, word: usize) -> Option<&str> {
        self.child(word, "case").map(|case| self.form(case))
    }

    /// A word's head, that word's head, and so on up to the root.
    pub fn ancestors(&self, word: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.words[word].head, |&above| self.words[above].head)
    }

    /// The frame whose predicate is this word.
    pub fn frame_at(&self, word: usize) -> Option<&Frame> {
        self.frames.binary_search_by_key(&word, |frame| frame.word).ok().map(|at| &self.frames[at])
    }
}
