//! A record arranged for reading. The terminal view, Markdown and the HTML report all show this, and decide nothing
//! themselves.

mod changes;
mod checked;
mod claims;
mod counts;
mod disputes;
mod events;
mod figures;
mod notes;
mod overview;
mod roles;
mod sources;
mod text;
pub(super) mod wording;

pub(super) use changes::{Changed, Changes};
pub(super) use claims::{Claim, claims};
pub(super) use counts::Count;
pub(super) use disputes::{ConflictGroup, disputes};
pub use disputes::{conflicts_in_pair, conflicts_in_survey};
pub(super) use events::{Entry, Events, Status};
pub(super) use figures::{FigureRow, Figures};
pub(super) use overview::{Item, Overview, Section, Topic};
pub(super) use roles::{Cell, RoleRow, rows_by_name, rows_of_link, telling};
pub(super) use sources::{Digest, Mode, Place};
pub(super) use text::{Piece, Quote, Text};
