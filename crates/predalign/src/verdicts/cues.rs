//! The small words on which a rule or a claim turns.

use std::sync::LazyLock;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::analysis::Pos;
use crate::annotation::{Text, is_negator};
use crate::records::ConflictKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
    Negation,
    Ban,
    Duty,
    Leave,
    Doubt,
    Future,
    All,
    Some,
    Before,
    After,
    Exception,
}

static CUES: LazyLock<FxHashMap<&str, Cue>> = LazyLock::new(|| {
    let lists = [
        (Cue::Ban, "cannot forbidden forbids prohibited prohibits banned barred denied denies refused failed"),
        (Cue::Duty, "must shall should required requires mandatory obliged compulsory"),
        (Cue::Leave, "may can allowed allows permitted permits optional entitled"),
        (
            Cue::Doubt,
            "might could allegedly alleged reportedly suspected suspect suspects possibly possible probably likely \
             apparently perhaps believed thought accused",
        ),
        (Cue::Future, "will would plans planned expected intends proposed"),
        (Cue::All, "all every each any always both entire"),
        (Cue::Some, "some several few many most certain sometimes often usually rarely partly"),
        (Cue::Before, "before until prior earlier"),
        (Cue::After, "after since later"),
        (Cue::Exception, "except unless only excluding if solely"),
    ];
    lists.into_iter().flat_map(|(cue, list)| list.split(' ').map(move |word| (word, cue))).collect()
});

impl Cue {
    pub fn of(text: &Text, word: usize) -> Option<Self> {
        if matches!(text.words[word].pos, Pos::Propn | Pos::Punct | Pos::Noun | Pos::Num) {
            return None;
        }
        let listed = CUES.get(CompactString::from_str_to_lowercase(text.form(word)).as_str()).copied();
        listed.or_else(|| is_negator(text, word).then_some(Self::Negation))
    }

    /// The kind of a difference in this cue.
    pub fn kind(self) -> ConflictKind {
        match self {
            Self::Negation | Self::Ban => ConflictKind::Negation,
            Self::Duty | Self::Leave | Self::Doubt | Self::Future => ConflictKind::Modality,
            Self::Before | Self::After => ConflictKind::Time,
            Self::All | Self::Some | Self::Exception => ConflictKind::Other,
        }
    }
}
