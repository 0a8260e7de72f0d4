//! Which predicates of two texts tell one event, and which of their arguments name one participant.
//!
//! A method is one file that turns two texts into [`Links`]. Role pairs and implicit arguments follow from the links,
//! whichever method made them, and complete the [`Alignment`] that later stages read.

mod aligned;
mod edges;
mod events;
mod forests;
pub(crate) mod implicit;
mod implicit_model;
pub(crate) mod learned;
mod links;
pub(crate) mod nearest;
mod neighbours;
pub(crate) mod omissions;
pub(crate) mod participants;
mod resources;
mod role_names;
pub(crate) mod roles;
pub(crate) mod sentence_pairs;
mod slots;
pub(crate) mod stating;
pub(crate) mod words;

pub(crate) use aligned::{Alignment, Link};
pub(crate) use edges::{Edge, one_to_one};
pub(crate) use events::{Groups, event_index};
pub(crate) use forests::{FeatureRows, Forests, Task};
pub(crate) use implicit_model::ImplicitModel;
pub(crate) use learned::{Prepared, SURE};
pub(crate) use links::Links;
pub(crate) use neighbours::nearest_pairs;
pub(crate) use participants::{likeness, spelling};
pub(crate) use resources::Resources;
pub(crate) use role_names::role_there;
