//! Words of a passage and of its evidence that might not both be right.

use std::ops::Range;

use crate::records::ConflictKind;

/// How a candidate was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Value,
    Negation,
    Modality,
    Swap,
    /// One role of two linked predicates has unlike fillers.
    Filler,
    /// One word stands in another's place.
    Word,
    /// The passage has a cue that the evidence lacks, or the other way round.
    AddedCue,
    DroppedCue,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub source: Source,
    pub kind: ConflictKind,
    pub here: Range<usize>,
    pub there: Range<usize>,
    /// The word that matters most, here and there.
    pub heads: [usize; 2],
    /// The two predicates, if it was found between them.
    pub predicates: Option<[usize; 2]>,
    pub score: f32,
}

impl Candidate {
    pub(super) fn new(source: Source, kind: ConflictKind, [here, there]: [Range<usize>; 2], heads: [usize; 2]) -> Self {
        Self { source, kind, here, there, heads, predicates: None, score: 0.0 }
    }

    /// The same, as the other text sees it.
    pub fn mirrored(&self) -> Self {
        let swap = |[ours, theirs]: [usize; 2]| [theirs, ours];
        let (heads, predicates) = (swap(self.heads), self.predicates.map(swap));
        Self { here: self.there.clone(), there: self.here.clone(), heads, predicates, ..*self }
    }
}
