//! From groups and their rulings to the sentences of a record.

use std::ops::Range;

use super::contexts::Contexts;
use super::draft::{Draft, Edited};
use super::groups::keep_order;
use super::revision::Revision;
use super::twins::firmness;
use super::version::{Unit, Version};
use crate::blocks::places;
use crate::records::{Both, Change, ConflictKind, Difference, Edit, Matters, Sentence, Shift, Span, Verdict, Which};

/// One group, as one of its sides sees it.
struct Seen<'a> {
    here: &'a Version<'a>,
    there: &'a Version<'a>,
    side: Which,
    edited: &'a Edited,
    has_moved: bool,
    shift: Option<Shift>,
}

/// An edit's words on one side, or else the nearest token of its group, since a difference has words on both.
fn anchor(version: &Version<'_>, edit: &Draft, side: Which, units: &Range<usize>) -> Span {
    let (all, at) = (version.tokens_of(units), edit.tokens[side].start);
    let beside = if at < all.end { at..at + 1 } else { at.saturating_sub(1).max(all.start)..at };
    let own = Some(edit.chars[side].clone()).filter(|chars| !chars.is_empty());
    version.span(own.or(version.hull(&beside)).unwrap_or(version.chars_of(units)))
}

impl Seen<'_> {
    /// The part of an edit that lies in a sentence. One with no words here belongs to the sentence that it stands in.
    fn part(&self, edit: &Draft, unit: usize) -> Option<Range<usize>> {
        let (own, chars, units) = (&edit.chars[self.side], &self.here.units[unit].chars, &self.edited.group[self.side]);
        if own.is_empty() {
            let limit = if unit + 1 == units.end { usize::MAX } else { self.here.units[unit + 1].chars.start };
            return (chars.start..limit)
                .contains(&own.start)
                .then(|| own.start.min(chars.end)..own.start.min(chars.end));
        }
        Some(own.start.max(chars.start)..own.end.min(chars.end)).filter(|part| part.start < part.end)
    }

    /// Marks two figures as a difference, and the edit's other words in this sentence as lacking.
    fn add_clash(&self, edit: &Draft, kind: ConflictKind, part: &Range<usize>, unit: usize, sentence: &mut Sentence) {
        let Some(clash) = &edit.clash else { return };
        let own = &clash[self.side];
        let difference = Difference {
            kind,
            here: self.here.span(own.clone()),
            there: self.there.span(clash[self.side.other()].clone()),
        };
        if self.here.units[unit].chars.contains(&own.start) && !sentence.differences.contains(&difference) {
            sentence.differences.push(difference);
        }
        for rest in [part.start..own.start.min(part.end), own.end.max(part.start)..part.end] {
            let has_words = self.here.chars.slice(rest.clone()).contains(char::is_alphanumeric);
            sentence.lacking.extend(has_words.then(|| self.here.span(self.here.trimmed(rest))));
        }
    }

    fn sentence(&self, unit: usize, mut sentence: Sentence) -> Sentence {
        let (other, mut edits, mut doubt) = (self.side.other(), Vec::new(), 0.0f32);
        for (edit, part) in self.edited.edits.iter().filter_map(|edit| Some((edit, self.part(edit, unit)?))) {
            let ruling = edit.ruling();
            let here = (!part.is_empty()).then(|| self.here.span(part.clone()));
            let there = (!edit.chars[other].is_empty()).then(|| self.there.span(edit.chars[other].clone()));
            // A side that only lacks the other's words is borne out, whatever punctuation it has in their place.
            let has_words =
                |span: &Option<Span>| span.as_ref().is_some_and(|own| own.text.contains(char::is_alphanumeric));
            let has_say = has_words(&here) || here.is_some() && !has_words(&there);
            match ruling.conflict {
                Some(kind) if edit.clash.is_some() => {
                    self.add_clash(edit, kind, &part, unit, &mut sentence);
                    doubt = doubt.max(ruling.doubt);
                }
                Some(kind) => {
                    let own = here.clone().unwrap_or_else(|| anchor(self.here, edit, self.side, &(unit..unit + 1)));
                    let there = anchor(self.there, edit, other, &self.edited.group[other]);
                    sentence.differences.push(Difference { kind, here: own, there });
                    doubt = doubt.max(ruling.doubt);
                }
                None if has_say && !self.edited.is_borne_out[self.side] => {
                    sentence.lacking.extend(here.clone().filter(|_| ruling.matters == Matters::Substance));
                    doubt = doubt.max(ruling.doubt);
                }
                None => {}
            }
            edits.push(Edit { here, there, at: part.start, matters: ruling.matters, kind: ruling.kind });
        }
        if self.shift.is_some() && sentence.lacking.is_empty() && sentence.differences.is_empty() {
            sentence.lacking.push(self.here.span(self.here.units[unit].chars.clone()));
            doubt = 1.0;
        }
        let verdict = match () {
            () if !sentence.differences.is_empty() => Verdict::Conflict,
            () if !sentence.lacking.is_empty() => Verdict::Partial,
            () => Verdict::Supported,
        };
        let change = match () {
            () if self.has_moved => Change::Moved,
            () if !self.edited.edits.is_empty() => Change::Edited,
            () => Change::Same,
        };
        let evidence = self.edited.group[other].clone().collect();
        Sentence { evidence, shift: self.shift, ..judged(sentence, verdict, doubt, change, edits) }
    }
}

fn judged(sentence: Sentence, verdict: Verdict, doubt: f32, change: Change, edits: Vec<Edit>) -> Sentence {
    let (support, weight) = (Some(f64::from(1.0 - doubt).into()), Some(f64::from(doubt).into()));
    Sentence { verdict: Some(verdict), support, weight, change: Some(change), edits: Some(edits), ..sentence }
}

/// Each sentence as if only its own side had it. One that is all markup, such as a rule, says nothing.
fn as_new(version: &Version<'_>) -> Vec<Sentence> {
    let places = places(version.text, version.blocks);
    let sentence = |unit: &Unit| {
        let unjudged = Sentence {
            place: places[unit.block].clone(),
            ..Sentence::unjudged(unit.chars.start, unit.chars.end, false)
        };
        let has_target = version.blocks[unit.block].links.iter().any(|link| unit.chars.contains(&link.start));
        let says = unit.weight >= 0.3 || has_target;
        judged(
            unjudged,
            if says { Verdict::Unsupported } else { Verdict::Supported },
            f32::from(says),
            Change::New,
            Vec::new(),
        )
    };
    version.units.iter().map(sentence).collect()
}

pub(crate) fn sentences(revision: &Revision<'_>) -> Both<Vec<Sentence>> {
    let (versions, owners) = (revision.versions, revision.owners());
    let groups = Vec::from_iter(revision.edited.iter().map(|edited| edited.group.clone()));
    let keeps_order = keep_order(&groups, |group| firmness(versions, group));
    let contexts = Contexts { versions, edited: &revision.edited, keeps_order: &keeps_order, owners: &owners };
    let mut all = versions.map(as_new);
    for (at, edited) in revision.edited.iter().enumerate() {
        predalign_nn::stop_point();
        let shift = contexts.shift(at, &revision.numbering);
        for &side in Which::ALL {
            let seen = Seen {
                here: versions[side],
                there: versions[side.other()],
                side,
                edited,
                has_moved: !keeps_order[at],
                shift,
            };
            for unit in edited.group[side].clone() {
                all[side][unit] = seen.sentence(unit, std::mem::take(&mut all[side][unit]));
            }
        }
    }
    all
}
