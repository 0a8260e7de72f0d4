//! Which predicates of one text tell one event.

use predalign_nn::Workers;

use super::features::ProfiledPair;
use super::look_alikes::is_of_other_causes;
use super::profile::Profile;
use crate::alignment::edges::Edge;
use crate::alignment::events::Groups;
use crate::alignment::forests::FeatureRows;
use crate::alignment::resources::Resources;
use crate::annotation::Text;
use crate::lexicon::Lexicon;
use crate::records::Both;

/// Two mentions in one text are grouped from this probability. Tuned on the ECB+ development sets.
pub(super) const LEAST_WITHIN: f32 = 0.5;

/// A text's profile, with its mentions in groups.
pub(crate) struct Grouped {
    pub profile: Profile,
    /// How likely pairs of its predicates are to tell one event.
    pub(super) within: Vec<Edge>,
    pub(super) groups: Groups,
}

pub(crate) fn within_rows(text: &Text, profile: &Profile, lexicon: &Lexicon, workers: Workers) -> FeatureRows {
    ProfiledPair::new(Both::new(text, text), Both::new(profile, profile), lexicon).within(workers)
}

impl Grouped {
    pub(super) fn new(text: &Text, resources: &Resources, workers: Workers) -> Self {
        let profile = Profile::new(text, &resources.lexicon);
        let mut within = resources.forests.score_on(&within_rows(text, &profile, &resources.lexicon, workers), workers);
        within.retain(|edge| edge.score > 0.02 && !is_of_other_causes(Both::new(text, text), edge, &resources.lexicon));
        within.retain(|edge| edge.ends().iter().all(|&at| text.noun_of(at).is_none()));
        let may_merge = |edge: &Edge| edge.score >= LEAST_WITHIN;
        let groups = Groups::by_mean(profile.mentions.len(), within.clone(), may_merge, 0.7 * LEAST_WITHIN);
        Self { profile, within, groups }
    }
}
