//! What was done to a sentence between two versions of a text.

use serde::{Deserialize, Serialize};

use super::span::Span;
use crate::named;

named! {
    /// The job that a comparison does.
    pub enum ComparedAs {
        /// Independent texts about one thing: which facts has each, and where do they disagree?
        #[default]
        Reports = "reports",
        /// An old and a new version of one text: what was edited, and which edits matter?
        Versions = "versions",
        /// A text and its sources: do they bear out every part of it?
        Claims = "claims",
    }
}

named! {
    /// What became of a sentence between two versions.
    pub enum Change {
        /// The other version has it as it is.
        #[default]
        Same = "same",
        /// The other version has it with edits.
        Edited = "edited",
        /// The other version has it in another place, perhaps with edits.
        Moved = "moved",
        /// Only this version has it.
        New = "new",
    }
}

named! {
    /// How much an edit matters. They sort from the least to the most.
    pub enum Matters {
        /// Only the looks differ: spacing, markup, numbering, or the spelling of a value.
        Form = "form",
        /// The same is said in other words.
        Wording = "wording",
        /// Something else may now be said.
        #[default]
        Substance = "substance",
    }
}

named! {
    /// What an edit changes.
    pub enum EditKind {
        /// An amount, or any other digits.
        Number = "number",
        /// A date, a time or a duration.
        Time = "time",
        /// Whether something is so.
        Negation = "negation",
        /// Whether something is required, allowed or only possible.
        Modality = "modality",
        /// A person, body or other named thing.
        Party = "party",
        /// A web or e-mail address in the text.
        Address = "address",
        /// Where a link leads.
        Link = "link",
        /// A tick box.
        Tick = "tick",
        /// The number of a clause or item, or a reference to one.
        Numbering = "numbering",
        /// Spacing, markup, letter case or punctuation.
        Typography = "typography",
        /// Any other words.
        #[default]
        Words = "words",
    }
}

named! {
    /// Why a sentence says something else by where it stands.
    pub enum Shift {
        /// It is under another heading or lead-in.
        #[default]
        Heading = "heading",
        /// Its lead-in now allows what it forbade, or the like.
        LeadIn = "lead-in",
        /// It is a numbered step, or a line of code, that has changed places.
        Order = "order",
        /// It leans on the sentence before it, which is now another.
        Antecedent = "antecedent",
        /// It refers to a clause by a number that the clause no longer has.
        Reference = "reference",
    }
}

/// Words that one version has in place of the other's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// The words in this sentence; none if only the other version has any.
    pub here: Option<Span>,
    /// The words in the other version; none if only this one has any.
    pub there: Option<Span>,
    /// The code point of this version at which it starts, or at which the other's words would stand.
    #[serde(default)]
    pub at: usize,
    /// How much it matters.
    pub matters: Matters,
    /// What it changes.
    #[serde(default)]
    pub kind: EditKind,
}
