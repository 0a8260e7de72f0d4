//! Which sentences say something else by where they now stand, though their words may be the same.

use super::draft::Edited;
use super::likeness::likeness;
use super::numbering::Numbering;
use super::version::Version;
use crate::records::{BlockKind, Both, ConflictKind, Shift, Which, sides};
use crate::text::among;

/// A sentence that opens with one of these leans on the one before it.
const LEANING: &str =
    "it its they their them he his she her this these that those such otherwise then however both either";
const LEAST_TRADED_LIKENESS: f32 = 0.45;
/// No deeper context is compared, so that the time stays in proportion.
const MOST_DEPTH: usize = 12;

/// The groups of two versions, with their order.
pub(super) struct Contexts<'a> {
    pub versions: Both<&'a Version<'a>>,
    pub edited: &'a [Edited],
    pub keeps_order: &'a [bool],
    /// Each sentence's group.
    pub owners: &'a Both<Vec<Option<usize>>>,
}

impl Contexts<'_> {
    /// The groups of what a sentence stands under, the nearest first. One that only this side has is none.
    fn above(&self, side: Which, unit: usize) -> Vec<Option<usize>> {
        let version = self.versions[side];
        let units = std::iter::successors(version.parent(unit), |&unit| version.parent(unit));
        units.take(MOST_DEPTH).map(|unit| self.owners[side][unit]).collect()
    }

    /// Whether a group has left a heading or lead-in that both versions have, or come under one.
    ///
    /// Two formats of one document may not agree on what is a heading. So if nothing has moved, and nothing new has come
    /// between, only the indentation of an item counts.
    fn is_under_another(&self, at: usize) -> bool {
        let group = &self.edited[at].group;
        let above = Both::each(|side| self.above(side, group[side].start));
        let is_left = |side: Which, outer: &&Option<usize>| {
            // A title may be printed twice, and it is all one which of the two a sentence stands under.
            let has_double = |outer: usize| {
                let (version, key) = (
                    self.versions[side.other()],
                    self.versions[side].units[self.edited[outer].group[side].end - 1].key,
                );
                let twin = self.edited[outer].group[side.other()].end;
                version.units.get(twin).is_some_and(|next| next.key == key)
            };
            outer.is_some_and(|outer| outer != at && !has_double(outer)) && !above[side.other()].contains(outer)
        };
        let left = Both::each(|side| {
            Vec::from_iter(above[side].iter().filter(|outer| is_left(side, outer)).flatten().copied())
        });
        let is_unsettled = |outer: &Option<usize>| outer.is_none_or(|outer| !self.keeps_order[outer]);
        let are_alike =
            self.versions.a.block(group.a.start).page.is_some() == self.versions.b.block(group.b.start).page.is_some();
        let is_item = |of: usize| {
            sides().all(|side| self.versions[side].kind(self.edited[of].group[side].start) == BlockKind::Item)
        };
        let has_left = |side: Which| {
            let is_displaced = !self.keeps_order[at] || above[side.other()].iter().any(is_unsettled);
            left[side]
                .iter()
                .any(|&outer| is_displaced || !self.keeps_order[outer] || are_alike && is_item(at) && is_item(outer))
        };
        // What it stood under is gone, or what it stands under is new, and it did not stay in its place.
        let has_new_lead = !self.keeps_order[at]
            && sides().any(|side| above[side].first() == Some(&None))
            && above.a.first() != above.b.first();
        // If its whole section has only gained or lost an outer heading, that shows in the section's own heading.
        let is_nearest_kept = matches!(above.a.first(), Some(Some(_))) && above.a.first() == above.b.first();
        let is_only_wrapped = self.keeps_order[at] && is_nearest_kept && left.iter().any(Vec::is_empty);
        sides().any(has_left) && !is_only_wrapped || has_new_lead
    }

    /// Whether an item's lead-in now says the opposite, as where "may" became "must not".
    fn has_turned_lead_in(&self, at: usize) -> bool {
        let unit = self.edited[at].group.b.start;
        let lead_in = self.versions.b.parent(unit).filter(|&parent| self.versions.b.kind(parent) != BlockKind::Heading);
        let turns = |outer: usize| {
            let mut kinds = self.edited[outer].edits.iter().filter_map(|edit| edit.ruling().conflict);
            outer != at && kinds.any(|kind| matches!(kind, ConflictKind::Negation | ConflictKind::Modality))
        };
        self.versions.b.kind(unit) == BlockKind::Item
            && lead_in.and_then(|parent| self.owners.b[parent]).is_some_and(turns)
    }

    /// Whether a step of a numbered list, or a line of code, has changed places.
    fn is_out_of_turn(&self, at: usize) -> bool {
        let is_ordered = |side: Which| {
            let (version, unit) = (self.versions[side], self.edited[at].group[side].start);
            let (block, opens) = (version.block(unit), version.units_of[version.units[unit].block].start == unit);
            block.kind == BlockKind::Code || block.kind == BlockKind::Item && block.label.is_some() && opens
        };
        !self.keeps_order[at] && sides().all(is_ordered)
    }

    /// The group of the sentence before a group's first: none at the top, and `Some(None)` if that sentence is new.
    fn before(&self, side: Which, at: usize) -> Option<Option<usize>> {
        self.owners[side].get(self.edited[at].group[side].start.wrapping_sub(1)).copied()
    }

    /// The first sentence of the block that holds a group.
    fn opening(&self, side: Which, at: usize) -> usize {
        let version = self.versions[side];
        version.units_of[version.units[self.edited[at].group[side].start].block].start
    }

    /// Whether a sentence has gone from inside one clause, item or speaker's turn into another.
    fn is_in_another_clause(&self, at: usize) -> bool {
        let group = &self.edited[at].group;
        let blocks = Both::each(|side| self.versions[side].block(group[side].start));
        let is_inside =
            |side: Which| blocks[side].kind == BlockKind::Item && self.opening(side, at) < group[side].start;
        let openings = Both::each(|side| self.owners[side][self.opening(side, at)]);
        let has_left_item = sides().all(is_inside) && openings.a != openings.b && !openings.contains(&None);
        !self.keeps_order[at] && (has_left_item || blocks.a.speaker != blocks.b.speaker)
    }

    /// Whether a sentence such as "It is based there", or an answer, now follows another one that both versions have.
    fn leans_on_another(&self, at: usize) -> bool {
        let (group, before) = (&self.edited[at].group, Both::each(|side| self.before(side, at)));
        if before.a == before.b || before.contains(&Some(None)) {
            return false;
        }
        let mut words = self.versions.b.tokens[self.versions.b.tokens_of(&group.b)]
            .iter()
            .filter(|token| token.is_spelled() && !token.is_label);
        let leans = words.next().is_some_and(|first| among(first.text, LEANING));
        let ends_question = |side: Which, unit: usize| {
            self.versions[side].chars.slice(self.versions[side].units[unit].chars.clone()).ends_with('?')
        };
        let answers = |side: Which| {
            group[side].start > 0
                && ends_question(side, group[side].start - 1)
                && !ends_question(side, group[side].start)
        };
        leans && sides().any(|side| self.opening(side, at) < group[side].start)
            || sides().all(answers)
            || self.has_traded_places(at)
    }

    /// Whether a line and a like one have taken each other's places, as where two prices have changed plans.
    fn has_traded_places(&self, at: usize) -> bool {
        let group = &self.edited[at].group;
        let Some(Some(before)) = self.before(Which::B, at) else { return false };
        let Some(&Some(former)) = self.owners.a.get(self.edited[before].group.a.end) else { return false };
        let crossed = Both::new(self.edited[former].group.a.clone(), group.b.clone());
        self.versions.b.kind(group.b.start) == BlockKind::Paragraph
            && self.before(Which::B, former) == self.before(Which::A, at)
            && likeness(self.versions, &crossed) >= LEAST_TRADED_LIKENESS
    }

    fn has_stale_reference(&self, at: usize, numbering: &Numbering) -> bool {
        let Edited { group, edits, .. } = &self.edited[at];
        let is_kept = |token: &usize| !edits.iter().any(|edit| edit.tokens.b.contains(token));
        self.versions.b.tokens_of(&group.b).filter(is_kept).any(|token| numbering.is_stale(self.versions.b, token))
    }

    /// Why a group's place makes it say something else, if it does.
    pub fn shift(&self, at: usize, numbering: &Numbering) -> Option<Shift> {
        let group = &self.edited[at].group;
        match () {
            () if self.versions.b.units[group.b.clone()].iter().all(|unit| unit.weight == 0.0) => None,
            () if self.is_under_another(at) || self.is_in_another_clause(at) => Some(Shift::Heading),
            () if self.has_turned_lead_in(at) => Some(Shift::LeadIn),
            () if self.is_out_of_turn(at) => Some(Shift::Order),
            () if self.leans_on_another(at) => Some(Shift::Antecedent),
            () => self.has_stale_reference(at, numbering).then_some(Shift::Reference),
        }
    }
}
