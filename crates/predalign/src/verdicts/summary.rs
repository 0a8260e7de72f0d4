//! The counts of a pair's events, and how much of each text the other bears out.

use super::conflicts::{Conflict, holding};
use super::findings::Finding;
use super::outline::Outline;
use super::view::weighted_mean;
use crate::alignment::{Alignment, Groups, event_index};
use crate::records::{Both, Summary, rounded, sides};

/// A sentence's support says whether all of it is borne out, and its words say how much. This is the first one's share.
const SUPPORT_SHARE: f32 = 0.3;

/// A sentence counts by its length.
fn supported(text: &Outline<'_>, findings: &[Option<Finding>]) -> Option<f64> {
    let share = |(words, finding): (&std::ops::Range<usize>, &Option<Finding>)| {
        finding.as_ref().map(|finding| {
            (SUPPORT_SHARE * finding.support + (1.0 - SUPPORT_SHARE) * finding.borne_out, words.len() as f32)
        })
    };
    Some(weighted_mean(text.sentences.iter().zip(findings).filter_map(share)))
        .filter(|mean| !mean.is_nan())
        .map(rounded)
}

/// The counts of verdicts are left to the records, which know the sides that are shown.
pub(crate) fn summary(
    outlines: &Both<Outline<'_>>,
    findings: &Both<Vec<Option<Finding>>>,
    conflicts: &[Conflict],
    alignment: &Alignment,
) -> Summary {
    let (event_of, count) = (event_index(&alignment.events), alignment.events.len());
    let (mut disputes, mut is_disputed) = (Groups::new(count), vec![false; count]);
    // A conflict needs no link, so it may join two events that each seem to be in one text only.
    for conflict in conflicts {
        let events = Both::each(|side| event_of[side][conflict.predicates[side]]);
        disputes.merge(events.a, events.b);
        (is_disputed[events.a], is_disputed[events.b]) = (true, true);
    }
    for side in sides() {
        for difference in findings[side].iter().flatten().flat_map(|finding| &finding.differences) {
            for (side, word) in [side, side.other()].into_iter().zip(difference.heads) {
                holding(&outlines[side], word).for_each(|predicate| is_disputed[event_of[side][predicate]] = true);
            }
        }
    }
    let shares = Both::each(|side| supported(&outlines[side], &findings[side]));
    let mut summary = Summary { a_supported: shares.a, b_supported: shares.b, ..Summary::default() };
    for (at, event) in alignment.events.iter().enumerate() {
        match (outlines.a.tells(&event.a), outlines.b.tells(&event.b)) {
            _ if is_disputed[at] => summary.conflict += usize::from(disputes.of(at) == at),
            _ if !Alignment::is_event(Both::new(&outlines.a, &outlines.b), event) => {}
            (true, true) => summary.agree += 1,
            (true, false) => summary.a_only += 1,
            (false, true) => summary.b_only += 1,
            (false, false) => {}
        }
    }
    summary
}
