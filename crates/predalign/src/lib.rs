//! A semantic diff for English text.
//!
//! Given two reports of the same thing, an [`Aligner`] finds which events they share, who did what to whom, what one
//! of them leaves unsaid or contradicts, and which phrases paraphrase each other. The models are built in.
//!
//! ```
//! use predalign::{Aligner, Options};
//!
//! let aligner = Aligner::new(Options::builder().min_score(0.5).build()?)?;
//! let diff = aligner.align("Brill Foods bought the dairy.", "The dairy was acquired by Brill Foods.")?;
//!
//! let link = &diff.links[0];
//! let (a, b) = diff.predicates(link);
//! assert_eq!((a.text.as_str(), b.text.as_str()), ("bought", "acquired"));
//!
//! let (buyer, _) = diff.arguments(link, &link.roles[0]);
//! assert_eq!(buyer.description, "buyer");
//! assert_eq!(&diff.a.text[buyer.byte_range(&diff.a.text)], "Brill Foods");
//! # Ok::<(), predalign::Error>(())
//! ```

#![warn(missing_docs)]

mod error;
mod models;
mod names;
mod records;

// The stages, in the order that data moves through them. Each imports only those before it.
mod text;

mod blocks;

mod lexicon;

mod analysis;

mod annotation;

mod reader;

mod alignment;

mod realisations;

mod verdicts;

mod claims;

mod versions;

mod figures;

mod fragments;

mod papers;

mod aligner;

#[doc(hidden)]
pub mod research;

pub use aligner::{Aligner, Options, OptionsBuilder};
#[doc(hidden)]
pub use blocks::Builder;
pub use error::{Error, Result};
pub use lexicon::CountsBuilder;
pub use papers::roth_frank::measures::Parameters;
pub use records::{
    Argument, Block, BlockKind, Both, Cell, Certainty, Change, ComparedAs, Comparison, Conflict, ConflictKind, Context,
    Difference, Disagreement, Document, Edit, EditKind, Effort, Event, Explanation, Figure, Fragment, FragmentMethod,
    Fragments, Gate, GrammaticalRole, Hyperlink, Implicit, Link, Matters, Measures, Method, Modality, Origin, Pair,
    Parse, ParsedSentence, ParsedWord, Part, Pattern, Phrase, Predicate, PredicateForm, RECORD_VERSION, Reading,
    Realisation, Realised, Relation, RolePair, Sentence, Share, SharedEvent, Shift, Side, Skipped, Span, Summary,
    Survey, SurveyPair, Unread, UnreadKind, Verdict, VerdictCounts, Which,
};
#[doc(hidden)]
pub use text::lower_words;
