//! Whom the evidence means by a pronoun, beside whom the passage names.

use super::case::Case;
use crate::analysis::Pos;

/// Whether the best evidence has a pronoun for someone whom the passage leaves out, and lacks someone whom it names.
pub(super) fn has_other_referent(case: &Case<'_>) -> bool {
    let (Some(best), here, there) = (case.evidence.first(), case.view.here, case.view.there) else { return false };
    let pronouns = there.passages[best.passage].words.clone().filter(|&at| there.words[at].pos == Pos::Pron);
    let meant = Vec::from_iter(pronouns.filter_map(|at| there.entities.fuller(at)).map(|at| there.terms[at].key));
    let is_name = |at: &usize| here.words[*at].pos == Pos::Propn && here.value_of[*at].is_none();
    !meant.is_empty()
        && !case.own.words.clone().any(|at| meant.contains(&here.terms[at].key))
        && case.own.words.clone().filter(is_name).any(|at| !case.view.has(best.passage, here.terms[at].key))
}
