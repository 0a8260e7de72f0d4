//! What a PDF has that cannot be read.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash};

use predalign::{Builder, UnreadKind};
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Scan,
    Damage,
    Letters,
    Picture,
    Drawing,
    Handwriting,
    Covered,
    CutOff,
    Struck,
    Attachment,
    DynamicForm,
}

impl Kind {
    fn in_versions(self) -> UnreadKind {
        match self {
            Self::Scan | Self::Damage | Self::Handwriting | Self::DynamicForm => UnreadKind::Text,
            Self::Letters | Self::Picture | Self::Drawing | Self::CutOff | Self::Attachment => UnreadKind::Object,
            Self::Covered | Self::Struck => UnreadKind::Aside,
        }
    }

    /// Its name for one, and for several.
    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Scan => ["a picture or scan with no text", "pictures or scans with no text"],
            Self::Damage => ["a damaged part", "damaged parts"],
            Self::Letters => ["characters that their font does not name"; 2],
            Self::Picture => ["a picture", "pictures"],
            Self::Drawing => ["a drawing", "drawings"],
            Self::Handwriting => ["marks drawn by hand"; 2],
            Self::Covered => ["text hidden under a box"; 2],
            Self::CutOff => ["text that is cut off at the side"; 2],
            Self::Struck => ["struck-out text"; 2],
            Self::Attachment => ["an attached file", "attached files"],
            Self::DynamicForm => ["a form in the XFA format"; 2],
        }
    }
}

/// The parts of one kind. What every page repeats, such as a logo, counts once.
#[derive(Default)]
struct Parts {
    pages: BTreeSet<usize>,
    contents: BTreeSet<u64>,
}

#[derive(Default)]
pub(super) struct Unread(BTreeMap<Kind, Parts>);

pub(super) fn digest(content: impl Hash) -> u64 {
    FxBuildHasher.hash_one(content)
}

impl Unread {
    /// `content` is the digest that tells the part from another version's.
    pub fn add(&mut self, kind: Kind, page: Option<usize>, content: u64) {
        let parts = self.0.entry(kind).or_default();
        parts.pages.extend(page);
        parts.contents.insert(content);
    }

    /// The first few pages with parts of a kind, as in "pages 2, 5".
    pub fn pages(&self, kind: Kind) -> Option<String> {
        let pages = &self.0.get(&kind).filter(|parts| !parts.pages.is_empty())?.pages;
        let numbers = Vec::from_iter(pages.iter().take(10).map(usize::to_string)).join(", ");
        Some(match pages.len() {
            1 => format!("page {numbers}"),
            ..=10 => format!("pages {numbers}"),
            count => format!("pages {numbers} and {} more", count - 10),
        })
    }

    pub fn write(&self, builder: &mut Builder) {
        for (&kind, parts) in &self.0 {
            let name = kind.names()[usize::from(parts.contents.len() > 1)];
            let message = self.pages(kind).map_or(name.into(), |pages| format!("{name} on {pages}"));
            builder.unread(kind.in_versions(), message, &digest(&parts.contents).to_le_bytes());
        }
    }
}
