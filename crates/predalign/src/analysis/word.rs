//! One analysed word.

use std::hash::BuildHasher;

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::lexicon::WordClass;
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
    /// Whether it is in the place and agency that open a report. Such a word is in no argument.
    pub is_dateline: bool,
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
