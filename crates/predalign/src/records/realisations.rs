//! How each text of a link gives a participant, and the context in which it does so.

use serde::{Deserialize, Serialize};

use super::span::Phrase;
use crate::named;

named! {
    /// How an argument is given.
    pub enum Realised {
        /// By a proper name.
        Name = "name",
        /// By a common noun or a number.
        #[default]
        Description = "description",
        /// By a pronoun.
        Pronoun = "pronoun",
        /// Not at all.
        Omitted = "omitted",
    }
}

named! {
    /// The shape of a predicate's own words.
    pub enum PredicateForm {
        /// A verb with a tense, in the active.
        #[default]
        Active = "active",
        /// A verb in the passive.
        Passive = "passive",
        /// A participle or a gerund with no auxiliary.
        Participle = "participle",
        /// A verb after "to".
        Infinitive = "infinitive",
        /// A noun.
        Noun = "noun",
        /// Any other word.
        Adjective = "adjective",
    }
}

named! {
    /// A mention's place in the grammar of its sentence.
    pub enum GrammaticalRole {
        /// The subject.
        Subject = "subject",
        /// A direct or indirect object.
        Object = "object",
        /// The owner, as in "her plan".
        Possessor = "possessor",
        /// Any other place.
        #[default]
        Other = "other",
    }
}

/// What may let a writer leave an argument out (Roth and Frank 2012, section 3.3).
///
/// Only other sentences count for the participant, so nothing here shows whether the argument is stated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Context {
    /// The argument's role.
    pub role: String,
    /// The predicate's dictionary form.
    pub lemma: String,
    /// The predicate's form.
    pub form: PredicateForm,
    /// Whether an earlier sentence has that word.
    pub told_before: bool,
    /// The index of the predicate's sentence.
    pub sentence_index: usize,
    /// How many sentences back the participant was last mentioned; none if it is new.
    pub sentences_back: Option<usize>,
    /// The role of that mention.
    pub last_role: Option<GrammaticalRole>,
    /// Its mentions in earlier sentences.
    pub earlier_mentions: usize,
    /// Its mentions in later sentences.
    pub later_mentions: usize,
}

/// One side's way with a participant that both texts of a link know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Realisation {
    /// Whether the argument is stated, and as what.
    pub realised: Realised,
    /// The argument, or its antecedent if it is omitted.
    pub participant: Phrase,
    /// Where that was decided.
    #[serde(flatten)]
    pub context: Context,
}
