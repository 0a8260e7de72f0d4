//! What the other text makes of a sentence.

use serde::{Deserialize, Serialize};

use super::edits::{Change, Edit, Shift};
use super::span::Span;
use crate::named;

named! {
    /// How much work goes into the verdicts.
    pub enum Effort {
        /// They rest on the alignment and on exact comparisons.
        #[default]
        Fast = "fast",
        /// The reader also reads each doubtful sentence together with its evidence.
        Careful = "careful",
    }
}

named! {
    /// What a person who read only the other text knows of a sentence. They sort from the best to the worst.
    pub enum Verdict {
        /// All of substance, in whatever words.
        #[default]
        Supported = "supported",
        /// One of its events or claims, but not something else of substance.
        Partial = "partial",
        /// None of its events or claims.
        Unsupported = "unsupported",
        /// They have been told something that cannot also be right.
        Conflict = "conflict",
    }
}

named! {
    /// The thing in which two tellings of an event differ.
    pub enum ConflictKind {
        /// An amount.
        #[default]
        Number = "number",
        /// When it happened.
        Time = "time",
        /// Where it happened.
        Place = "place",
        /// Who or what took part.
        Participant = "participant",
        /// Who did it to whom.
        RolesSwapped = "roles-swapped",
        /// Whether it happened.
        Negation = "negation",
        /// Whether it is a fact or only planned or possible, or whether it is required or only allowed.
        Modality = "modality",
        /// Anything else, such as a rise against a fall.
        Other = "other",
    }
}

named! {
    /// Why a sentence has no verdict.
    pub enum Skipped {
        /// It is a caption, credit, plea, link or margin of a report, or one of the user's own patterns matches it.
        Boilerplate = "boilerplate",
        /// It claims nothing.
        #[default]
        NoClaim = "no-claim",
        /// It is in the source of a check.
        Source = "source",
    }
}

/// A number from 0 to 1, to four decimals. Unlike a float, it is `Eq` and `Ord`. In JSON it is a plain number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Share(u16);

impl Share {
    /// Its value.
    pub fn get(self) -> f64 {
        f64::from(self.0) / 1e4
    }
}

impl From<f64> for Share {
    /// The nearest share.
    fn from(value: f64) -> Self {
        Self((value.clamp(0.0, 1.0) * 1e4).round() as u16)
    }
}

impl From<Share> for f64 {
    fn from(share: Share) -> Self {
        share.get()
    }
}

/// Words of a sentence, and words of the other text, that cannot both be right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// What differs.
    pub kind: ConflictKind,
    /// The words in this sentence.
    pub here: Span,
    /// The words in the other text.
    pub there: Span,
}

/// Where a sentence lies, and what the other text makes of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sentence {
    /// Its first code point.
    pub start: usize,
    /// The code point after its last.
    pub end: usize,
    /// Whether it is a caption, credit, plea or link. Its predicates are left out of events and counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub boilerplate: bool,
    /// None for boilerplate, for a sentence that claims nothing, and on a side that was not judged.
    #[serde(default)]
    pub verdict: Option<Verdict>,
    /// The probability that the other text bears out all of it; none if it has no verdict.
    #[serde(default)]
    pub support: Option<Share>,
    /// The indexes of the other text's sentences that the verdict rests on, the best first.
    #[serde(default)]
    pub evidence: Vec<usize>,
    /// The words of a partly supported sentence that the other text does not bear out.
    #[serde(default)]
    pub lacking: Vec<Span>,
    /// Where it conflicts with the other text.
    #[serde(default)]
    pub differences: Vec<Difference>,
    /// How much it matters to its own text, for ranking omissions; none if it has no verdict.
    #[serde(default)]
    pub weight: Option<Share>,
    /// Where a reader finds it, by clause, heading and page: "4.2 Termination, page 7".
    #[serde(default, rename = "where")]
    pub place: Option<String>,
    /// Why it has no verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Skipped>,
    /// For versions, what became of it. Its `evidence` is then the sentences that it is in the other version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// For versions, its edits, in text order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edits: Option<Vec<Edit>>,
    /// For claims, the sources that it cites, as indexes in the other side's `parts`; none if it has no citation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cites: Option<Vec<usize>>,
    /// For claims, what was judged, where that is not the sentence as it stands: "Yes." as the statement that it affirms.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub read_as: Vec<String>,
    /// For claims, what was worked out from the sources' values to judge it, such as "$20 + $3 = $23".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub worked_out: Vec<String>,
    /// For claims, where one source contradicts it though another bears it out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disputed: Vec<Difference>,
    /// For versions, why its place makes it say something else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shift: Option<Shift>,
}

impl Sentence {
    pub(crate) fn unjudged(start: usize, end: usize, boilerplate: bool) -> Self {
        Self { start, end, boilerplate, ..Self::default() }
    }
}

/// How many of a text's sentences have each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VerdictCounts {
    /// Those that are supported.
    pub supported: usize,
    /// Those that are partly supported.
    pub partial: usize,
    /// Those that are unsupported.
    pub unsupported: usize,
    /// Those with a conflict.
    pub conflict: usize,
}

impl VerdictCounts {
    /// Counts the verdicts of some sentences.
    pub fn of(sentences: &[Sentence]) -> Self {
        let count = |verdict| sentences.iter().filter(|sentence| sentence.verdict == Some(verdict)).count();
        Self {
            supported: count(Verdict::Supported),
            partial: count(Verdict::Partial),
            unsupported: count(Verdict::Unsupported),
            conflict: count(Verdict::Conflict),
        }
    }
}
