//! What each text makes of the other's sentences.
//!
//! A sentence is judged in passages. For each, evidence is chosen, its words and values are matched with the evidence's,
//! and the places where they might conflict are scored. The judge weighs all that, and with `careful` the reader's scores
//! too. The conflicts between predicates and the summary follow from the verdicts.

mod candidate;
mod candidates;
mod case;
mod columns;
mod conflicts;
mod context;
mod cues;
mod differences;
mod evidence;
mod features;
mod findings;
mod governors;
mod judge;
mod lacking;
mod matches;
mod odds;
mod opinion;
mod outline;
mod passages;
mod reading;
mod referents;
mod rows;
mod shown;
mod speakers;
mod substitutes;
mod summary;
mod view;
mod weight;
mod wording;

pub(crate) use candidate::Candidate;
pub(crate) use conflicts::{Conflict, conflicts};
pub(crate) use findings::{Finding, Request, findings};
pub(crate) use judge::Judge;
pub(crate) use outline::Outline;
pub(crate) use rows::{Table, rows};
pub(crate) use summary::summary;
