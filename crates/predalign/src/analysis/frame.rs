//! A predicate with its arguments.

use std::ops::Range;

use compact_str::CompactString;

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
    fn is_participant(&self) -> bool {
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

    /// The arguments that name someone or something, each with its index.
    pub fn participants(&self) -> impl Iterator<Item = (usize, &Argument)> + Clone {
        self.arguments.iter().enumerate().filter(|(_, argument)| argument.is_participant())
    }

    pub fn argument(&self, role: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.role == role)
    }
}
