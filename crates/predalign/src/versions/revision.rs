//! Two versions with their groups and edits, as far as code can rule on them.

use std::ops::Range;

use super::draft::Edited;
use super::numbering::Numbering;
use super::version::Version;
use super::{facts, form, likeness, twins, words};
use crate::lexicon::Vocabulary;
use crate::lexicon::{Counts, Lexicon};
use crate::records::{Both, Matters, Which};

/// A longer sentence, such as a transcript without stops, is mostly unchanged, and would cost as much as a whole text.
const MOST_ANALYSED: usize = 500;

pub(crate) struct Revision<'a> {
    pub versions: Both<&'a Version<'a>>,
    pub(super) vocabulary: Vocabulary<'a>,
    /// In the order of the old version. A sentence that is in none is new.
    pub(super) edited: Vec<Edited>,
    pub(super) numbering: Numbering,
}

impl<'a> Revision<'a> {
    pub fn new(versions: Both<&'a Version<'a>>, lexicon: &'a Lexicon, counts: &'a Counts) -> Self {
        let vocabulary = Vocabulary { lexicon, counts };
        let mut groups = twins::twins(versions);
        likeness::pair_the_rest(versions, &mut groups, vocabulary);
        let groups = groups.sorted();
        let numbering = Numbering::new(versions, groups.iter());
        let with_edits = |group: Both<Range<usize>>| {
            predalign_nn::stop_point();
            let ends = Both::each(|side| versions[side].tokens_of(&group[side]).end);
            let mut edited = Edited { edits: words::edits(versions, &group), group, is_borne_out: Both::default() };
            for edit in edited.edits.iter_mut().filter(|edit| edit.ruling.is_none()) {
                edit.ruling = form::by_looks(versions, edit, ends, &numbering);
            }
            if edited.edits.iter().any(|edit| edit.ruling.is_none()) {
                facts::rule(versions, &mut edited, vocabulary);
            }
            edited
        };
        Self { edited: groups.into_iter().map(with_edits).collect(), versions, vocabulary, numbering }
    }

    /// Each sentence's group.
    pub(super) fn owners(&self) -> Both<Vec<Option<usize>>> {
        Both::each(|side| {
            let mut owners = vec![None; self.versions[side].units.len()];
            self.edited.iter().enumerate().for_each(|(at, edited)| owners[edited.group[side].clone()].fill(Some(at)));
            owners
        })
    }

    /// The sentences of one side whose events are wanted: those that are new or differ in more than form, and those that
    /// they stand under. Code tells no events.
    pub fn changed(&self, side: Which) -> Vec<usize> {
        let (version, owners) = (self.versions[side], self.owners());
        let is_prose = |unit: usize| !version.is_literal(unit) && version.units[unit].tokens.len() <= MOST_ANALYSED;
        let is_changed =
            |&unit: &usize| owners[side][unit].is_none_or(|at| self.edited[at].matters() > Some(Matters::Form));
        let changed = (0..version.units.len()).filter(is_changed).filter(|&unit| is_prose(unit));
        let mut units = Vec::from_iter(changed.flat_map(|unit| [version.parent(unit), Some(unit)]).flatten());
        units.sort_unstable();
        units.dedup();
        units
    }
}
