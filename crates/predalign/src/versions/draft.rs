//! An edit while it is being found and judged.

use std::ops::Range;

use super::groups::Group;
use crate::records::{Both, ConflictKind, EditKind, Matters};

/// How much an edit matters, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ruling {
    pub matters: Matters,
    pub kind: EditKind,
    /// If the two sides cannot both be right, in what.
    pub conflict: Option<ConflictKind>,
    /// The probability that it is of substance.
    pub doubt: f32,
}

impl Ruling {
    pub fn form(kind: EditKind) -> Self {
        Self { matters: Matters::Form, kind, conflict: None, doubt: 0.0 }
    }

    pub fn wording(kind: EditKind) -> Self {
        Self { matters: Matters::Wording, ..Self::form(kind) }
    }

    pub fn substance(kind: EditKind, is_conflict: bool) -> Self {
        let conflict = match kind {
            EditKind::Number => ConflictKind::Number,
            EditKind::Time => ConflictKind::Time,
            EditKind::Negation | EditKind::Tick => ConflictKind::Negation,
            EditKind::Modality => ConflictKind::Modality,
            EditKind::Party => ConflictKind::Participant,
            _ => ConflictKind::Other,
        };
        Self { matters: Matters::Substance, kind, conflict: is_conflict.then_some(conflict), doubt: 1.0 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Draft {
    /// Its tokens. They are none for markup.
    pub tokens: Both<Range<usize>>,
    /// Its code points. On a side that has no words for it they are empty, and at the place where those would stand.
    pub chars: Both<Range<usize>>,
    /// Whether the two sides have the same words, typed in another way.
    pub is_retyped: bool,
    pub ruling: Option<Ruling>,
    /// The code points of the two values that conflict, where the edit has other words too, or has only one of them.
    pub clash: Option<Both<Range<usize>>>,
}

impl Draft {
    pub fn is_replacement(&self) -> bool {
        !self.tokens.a.is_empty() && !self.tokens.b.is_empty()
    }

    /// The tokens on its longer side.
    pub fn length(&self) -> usize {
        self.tokens.a.len().max(self.tokens.b.len())
    }

    /// An edit that nothing has ruled on is of substance.
    pub fn ruling(&self) -> Ruling {
        self.ruling.unwrap_or(Ruling::substance(EditKind::Words, false))
    }
}

/// A group with its edits.
pub(super) struct Edited {
    pub group: Group,
    /// In text order on both sides. No two overlap.
    pub edits: Vec<Draft>,
    /// Whether the other side bears out all of this one, though an edit between them is of substance.
    pub is_borne_out: Both<bool>,
}

impl Edited {
    /// Whether some edit has been ruled to be of substance.
    pub fn is_settled(&self) -> bool {
        self.edits.iter().any(|edit| edit.ruling.is_some_and(|ruling| ruling.matters == Matters::Substance))
    }

    pub fn matters(&self) -> Option<Matters> {
        self.edits.iter().map(|edit| edit.ruling().matters).max()
    }
}
