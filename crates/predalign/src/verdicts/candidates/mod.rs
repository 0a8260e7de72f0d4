//! The places where a passage and its evidence might not both be right. They are found generously, and then scored.

mod events;
mod features;
mod words;

pub(super) use features::{FEATURES, rows};
pub(super) use words::of_words;

use super::candidate::{Candidate, Source};
use super::case::Case;
use super::matches::Setting;
use crate::annotation::Agreement;
use crate::records::ConflictKind;

fn of_values(case: &Case<'_>) -> impl Iterator<Item = Candidate> {
    let (here, there) = (case.view.here, case.view.there);
    here.values[case.own.values.clone()].iter().zip(&case.values).filter_map(|(ours, found)| {
        let theirs = &there.values[found.partner?.0];
        let is_far = ours.size().zip(theirs.size()).is_some_and(|(x, y)| x.max(y) > 1.6 * x.min(y));
        let kind = if ours.dimension().is_some() { ConflictKind::Number } else { ConflictKind::Time };
        let heads = [Setting::of_value(here, ours).word, Setting::of_value(there, theirs).word];
        (found.with_partner == Agreement::Differs || found.with_partner == Agreement::Compatible && is_far)
            .then(|| Candidate::new(Source::Value, kind, [ours.words.clone(), theirs.words.clone()], heads))
    })
}

pub(super) fn find(case: &Case<'_>) -> Vec<Candidate> {
    let mut found = Vec::from_iter(of_values(case));
    events::find(case, &mut found);
    words::find(case, &mut found);
    found.retain(|candidate| case.own.words.contains(&candidate.heads[0]));
    found
}
