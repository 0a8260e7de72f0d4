//! The terminal view.

mod changes;
mod events;
mod figures;
mod fragments;
mod screen;
mod sentences;

use predalign::{ComparedAs, Comparison, Fragments, Survey};
use screen::Screen;
pub use screen::printable;

use super::digest::{Digest, Mode};
use super::id_text;

/// Shows the counts, each conflict and the weightiest omissions, in lines that fit a window.
pub struct Terminal {
    screen: Screen,
    shows_all: bool,
    shows_events: bool,
}

impl Terminal {
    pub fn new(width: usize, has_colour: bool) -> Self {
        Self { screen: Screen::new(width, has_colour), shows_all: false, shows_events: false }
    }

    /// Whether to list every omission, and under `check` the supported sentences too.
    #[must_use]
    pub fn all(self, shows_all: bool) -> Self {
        Self { shows_all, ..self }
    }

    /// Whether to go on to the events and their participants. A record without verdicts always does.
    #[must_use]
    pub fn events(self, shows_events: bool) -> Self {
        Self { shows_events, ..self }
    }

    fn digest(&mut self, digest: &Digest<'_>) -> String {
        let write = if digest.compared_as == ComparedAs::Versions { changes::write } else { sentences::write };
        write(&mut self.screen, digest, self.shows_all);
        if self.shows_events || digest.mode == Mode::Unjudged {
            events::write(&mut self.screen, digest);
        }
        self.screen.take()
    }

    /// A rule with a pair's id, to stand between pairs.
    pub fn rule(&mut self, id: &serde_json::Value) -> String {
        self.title(&format!("pair {}", id_text(id)))
    }

    /// A rule to stand before one of several comparisons.
    pub fn title(&mut self, title: &str) -> String {
        self.screen.heading(&format!("── {} ──", printable(title)));
        self.screen.take()
    }

    pub fn comparison(&mut self, comparison: &Comparison) -> String {
        self.digest(&Digest::of_pair(comparison))
    }

    pub fn survey(&mut self, survey: &Survey) -> String {
        self.digest(&Digest::of_survey(survey))
    }

    pub fn fragments(&mut self, record: &Fragments) -> String {
        fragments::write(&mut self.screen, record);
        self.screen.take()
    }
}
