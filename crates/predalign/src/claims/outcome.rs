//! The findings on claims, and how they add up to one on their sentence.

use crate::records::{Sentence, Share, Span, Verdict};

/// The support of a claim that the judge passed and that code then settled, one way or the other.
const REFUTED: f64 = 0.05;
const PROVEN: f64 = 0.8;

impl Sentence {
    pub(super) fn is_supported(&self) -> bool {
        self.verdict == Some(Verdict::Supported)
    }

    /// Whatever else holds, these words are not borne out.
    pub(super) fn doubt(&mut self, words: impl IntoIterator<Item = Span>) {
        self.verdict = self.verdict.max(Some(Verdict::Partial));
        self.support = self.support.min(Some(REFUTED.into()));
        if self.verdict != Some(Verdict::Unsupported) {
            self.lacking.extend(words);
        }
    }

    /// All that the judge doubted has been shown to be right.
    pub(super) fn clear(&mut self) {
        (self.verdict, self.support) = (Some(Verdict::Supported), self.support.max(Some(Share::from(PROVEN))));
        (self.lacking, self.differences) = (Vec::new(), Vec::new());
    }
}

fn extend_once<T: PartialEq>(all: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !all.contains(&item) {
            all.push(item);
        }
    }
}

/// One finding from those on some parts, each with its words. It is no better than the worst part.
pub(super) fn merged(mut parts: Vec<(Span, Sentence)>) -> Sentence {
    parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.verdict));
    let worst = parts.first().and_then(|(_, part)| part.verdict);
    let is_mixed = worst == Some(Verdict::Unsupported) && parts.iter().any(|(_, part)| part.verdict != worst);
    let mut whole = Sentence {
        verdict: if is_mixed { Some(Verdict::Partial) } else { worst },
        support: parts.iter().filter_map(|(_, part)| part.support).min(),
        weight: parts.iter().filter_map(|(_, part)| part.weight).max(),
        ..Sentence::default()
    };
    for (words, part) in parts {
        let is_lacking = part.verdict == Some(Verdict::Unsupported) && whole.verdict != part.verdict;
        extend_once(&mut whole.lacking, if is_lacking { vec![words] } else { part.lacking });
        extend_once(&mut whole.evidence, part.evidence);
        extend_once(&mut whole.differences, part.differences);
        extend_once(&mut whole.disputed, part.disputed);
        extend_once(&mut whole.worked_out, part.worked_out);
    }
    whole.lacking.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    whole.lacking.dedup_by(|next, last| next.end <= last.end);
    whole.differences.sort_by_key(|difference| difference.here.start);
    whole
}
