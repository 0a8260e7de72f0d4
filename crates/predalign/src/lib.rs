//! A semantic diff for English text.
//!
//! Given two reports of the same thing, an [`Aligner`] finds which events they share, who did what to whom, what one
//! of them leaves unsaid or contradicts, and which phrases paraphrase each other. The models are built in.
//!
//! ```
//! use predalign::{Aligner, Options};
//!
//! let aligner = Aligner::new(Options::default())?;
//! let diff = aligner.align("Brill Foods bought the dairy.", "The dairy was acquired by Brill Foods.")?;
//!
//! let link = &diff.links[0];
//! let (a, b) = (&diff.a.predicates[link.a], &diff.b.predicates[link.b]);
//! assert_eq!((a.text.as_str(), b.text.as_str()), ("bought", "acquired"));
//!
//! let buyer = &a.arguments[link.roles[0].a];
//! assert_eq!((buyer.description.as_str(), buyer.text.as_str()), ("buyer", "Brill Foods"));
//! # Ok::<(), predalign::Error>(())
//! ```

#![warn(missing_docs)]

// The stages, in the order that data moves through them.
mod text;

mod model;

mod lexicon;

mod analysis;

mod discourse;

mod alignment;

mod differences;

mod fragments;

mod records;

mod aligner;

#[doc(hidden)]
pub mod evaluation;

mod error;
mod names;
#[doc(hidden)]
pub mod training;
mod workers;

pub use aligner::{Aligner, Options};
pub use alignment::{Measures, Method, Parameters};
pub use analysis::{ParsedSentence, ParsedWord};
pub use error::{Error, Result};
pub use fragments::FragmentMethod;
pub use lexicon::CountsBuilder;
pub use records::{
    Argument, Certainty, Comparison, Conflict, ConflictKind, Disagreement, Document, Event, Explanation, Fragment,
    Fragments, Implicit, Link, Modality, Pair, Parse, Pattern, Phrase, Predicate, RECORD_VERSION, Reading, Relation,
    RolePair, Sentence, SharedEvent, Side, Span, Summary, Survey, SurveyPair, Which,
};
#[doc(hidden)]
pub use text::lower_words;
