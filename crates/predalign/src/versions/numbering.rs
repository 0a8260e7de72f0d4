//! How the clauses were renumbered, and the references to them in the text.

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;

use super::groups::Group;
use super::tokens::Class;
use super::version::Version;
use crate::records::{BlockKind, Both};
use crate::text::{RAISED_DIGITS, among};

/// The words before a reference.
const PARTS: &str = "section sections clause clauses article articles paragraph paragraphs subsection subsections part parts \
                     schedule appendix annex exhibit chapter rule rules step steps item items note footnote §";

/// For each old number, the new numbers of the blocks that had it. Lists restart, so there may be several.
#[derive(Default)]
pub(super) struct Numbering {
    clauses: FxHashMap<CompactString, Vec<CompactString>>,
    notes: FxHashMap<CompactString, Vec<CompactString>>,
}

fn lowered(text: &str) -> CompactString {
    let digit =
        |c: char| RAISED_DIGITS.iter().position(|&raised| raised == c).map_or(c, |at| char::from(b'0' + at as u8));
    text.chars().map(digit).collect()
}

/// "4.2" of "Section 4.2.", and "a" of "(a)".
fn core(label: &str) -> CompactString {
    lowered(label.rsplit(' ').next().unwrap_or(label).trim_matches(['(', ')', '[', ']', '^', '.', ':']))
}

/// The names by which a text may refer to a labelled unit: "4", and "D.4" if it is under "D".
fn names(version: &Version<'_>, unit: usize) -> Option<[CompactString; 2]> {
    let own = core(version.block(unit).label.as_deref()?);
    let mut above = std::iter::successors(version.parent(unit), |&unit| version.parent(unit));
    let outer = above.find_map(|unit| version.block(unit).label.as_deref());
    Some([outer.map_or(own.clone(), |outer| format_compact!("{}.{own}", core(outer))), own])
}

/// Whether a token is the number in a reference, as both are in "sections 4 and 5".
pub(super) fn is_reference(version: &Version<'_>, token: usize) -> bool {
    let own = &version.tokens[token];
    let is_number = |at: usize| version.tokens[at].class == Class::Number || version.tokens[at].text.len() == 1;
    let is_part_of_list =
        |&at: &usize| is_number(at) || among(version.tokens[at].text, "and or to through , ( ) . - –");
    let first = version.units[own.sentence].tokens.start.max(token.saturating_sub(12));
    let opening = (first..token).rev().find(|at| among(version.tokens[*at].text, PARTS) || !is_part_of_list(at));
    !own.is_label && opening.is_some_and(|at| among(version.tokens[at].text, PARTS))
}

impl Numbering {
    pub fn new<'a>(versions: Both<&Version<'_>>, groups: impl Iterator<Item = &'a Group>) -> Self {
        let mut numbering = Self::default();
        for group in
            groups.filter(|group| versions.a.units_of[versions.a.units[group.a.start].block].start == group.a.start)
        {
            let Some((old, new)) = names(versions.a, group.a.start).zip(names(versions.b, group.b.start)) else {
                continue;
            };
            let is_note = versions.a.kind(group.a.start) == BlockKind::Note;
            for (old, new) in old.into_iter().zip(new) {
                let known = if is_note { &mut numbering.notes } else { &mut numbering.clauses }.entry(old).or_default();
                if !known.contains(&new) {
                    known.push(new);
                }
            }
        }
        numbering
    }

    /// Whether one token took another's place only because what it refers to has that number now.
    pub fn explains(&self, versions: Both<&Version<'_>>, tokens: Both<usize>) -> bool {
        let Both { a: old, b: new } = Both::each(|side| versions[side].tokens[tokens[side]].text);
        let became = |map: &FxHashMap<CompactString, Vec<CompactString>>, old: &str, new: &str| {
            map.get(&lowered(old)).is_some_and(|now| now.contains(&lowered(new)))
        };
        let (old_word, new_word) = (old.trim_end_matches(RAISED_DIGITS), new.trim_end_matches(RAISED_DIGITS));
        if old_word == new_word && !old_word.ends_with(char::is_numeric) {
            return became(&self.notes, &old[old_word.len()..], &new[new_word.len()..]);
        }
        let is_in_brackets = tokens.a > 0 && matches!(versions.a.tokens[tokens.a - 1].text, "[" | "^");
        is_in_brackets && became(&self.notes, old, new)
            || is_reference(versions.a, tokens.a) && became(&self.clauses, old, new)
    }

    /// Two formats may nest one clause differently, so "B.5" is now "C.5" only if "B" is now "C".
    fn is_renumbered(&self, old: &str, new: &str) -> bool {
        match old.rsplit_once('.') {
            Some((outer, own)) if new.rsplit('.').next() == Some(own) => {
                old != new && self.clauses.get(outer).is_some_and(|now| now.iter().all(|now| now != outer))
            }
            _ => old != new,
        }
    }

    /// Whether a reference that stayed as it was now leads to another clause, or to none.
    pub fn is_stale(&self, version: &Version<'_>, token: usize) -> bool {
        let own = &version.tokens[token];
        let has_moved = own.class == Class::Number
            && self.clauses.get(own.text).is_some_and(|now| now.len() == 1 && self.is_renumbered(own.text, &now[0]));
        let next = |ahead: usize| version.tokens.get(token + ahead).map_or("", |next| next.text);
        // "Section 5 of the Act" is in another document.
        has_moved && is_reference(version, token) && (next(1) != "of" || among(next(2), "this these"))
    }
}
