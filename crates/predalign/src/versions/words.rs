//! The edits inside a group, word by word.

use std::ops::Range;

use similar::Algorithm;

use super::draft::{Draft, Ruling};
use super::groups::Group;
use super::links;
use super::tokens::{Class, Token};
use super::twins::matches;
use super::version::Version;
use crate::records::{BlockKind, Both, EditKind, Which, sides};

/// Sentences that keep less of their weight are shown whole, and not as scattered words.
const LEAST_KEPT: f32 = 0.25;
/// Two replacements are one if no more weight than a function word's lies between them.
const MOST_BRIDGED: f32 = 0.4;

/// The parts of a group that are compared by themselves: a row's cells, or a label and what follows it.
fn parts(versions: Both<&Version<'_>>, group: &Group) -> Vec<Both<Range<usize>>> {
    let tokens = Both::each(|side| versions[side].tokens_of(&group[side]));
    let blocks = Both::each(|side| versions[side].block(group[side].start));
    let are_rows = sides().all(|side| group[side].len() == 1 && blocks[side].kind == BlockKind::Row);
    let ends: Both<Vec<usize>> = Both::each(|side| {
        let own = &versions[side].tokens[tokens[side].clone()];
        let before = |end: usize| tokens[side].start + own.partition_point(|token| token.chars.start < end);
        match (blocks[side].label_range(), blocks[side.other()].label.is_some()) {
            _ if are_rows && blocks.a.cells.len() == blocks.b.cells.len() => {
                blocks[side].cells.iter().map(|cell| before(cell.end)).collect()
            }
            (Some(label), true) => vec![before(label.end)],
            _ => Vec::new(),
        }
    });
    let mut start = tokens.as_ref().map(|own| own.start);
    let part = |at: usize| {
        let end = Both::each(|side| ends[side].get(at).map_or(tokens[side].end, |&end| end.max(start[side])));
        let from = std::mem::replace(&mut start, end);
        Both::each(|side| from[side]..end[side])
    };
    (0..=ends.a.len()).map(part).collect()
}

/// Moves each insertion or deletion to the right as far as equal tokens allow, so that it starts at a word and ends with
/// its punctuation, and so that the parts of one edit come together.
fn slide(pairs: &mut [Both<usize>], keys: Both<&[u64]>) {
    for at in 0..pairs.len() {
        let free = at.checked_sub(1).map_or(Both::new(0, 0), |before| pairs[before].map(|place| place + 1));
        let is_in_run = pairs.get(at + 1) == Some(&pairs[at].map(|place| place + 1));
        for side in sides() {
            let (own, other) = (pairs[at][side], pairs[at][side.other()]);
            if at > 0 && !is_in_run && other == free[side.other()] && keys[side][free[side]] == keys[side][own] {
                pairs[at][side] = free[side];
            }
        }
    }
}

/// The tokens that stay, as pairs of indexes.
fn kept(versions: Both<&Version<'_>>, part: &Both<Range<usize>>) -> Vec<Both<usize>> {
    let tokens = Both::each(|side| &versions[side].tokens[part[side].clone()]);
    let keys = tokens.map(|own| Vec::from_iter(own.iter().map(|token| token.key)));
    let keys = keys.as_ref().map(Vec::as_slice);
    let mut pairs = Vec::from_iter(matches(keys, Algorithm::Myers));
    slide(&mut pairs, keys);
    let weight = |pairs: &[Both<usize>]| pairs.iter().map(|pair| tokens.a[pair.a].weight()).sum::<f32>();
    let lighter = tokens.iter().map(|own| own.iter().map(Token::weight).sum::<f32>()).fold(f32::MAX, f32::min);
    let is_rewritten = weight(&pairs) < LEAST_KEPT * lighter;
    let runs = Vec::from_iter(pairs.chunk_by(|x, y| y.a == x.a + 1 && y.b == x.b + 1));
    let stays = |at: usize| {
        let (first, last) = (runs[at][0], runs[at][runs[at].len() - 1]);
        let before =
            at.checked_sub(1).map_or(Both::new(0, 0), |at| runs[at][runs[at].len() - 1].map(|place| place + 1));
        let after = runs.get(at + 1).map_or(tokens.map(<[_]>::len), |next| next[0]);
        let gaps = [Both::each(|side| first[side] - before[side]), Both::each(|side| after[side] - last[side] - 1)];
        let is_at_end = gaps.contains(&Both::new(0, 0));
        let is_between_replacements =
            gaps.iter().all(|gap| gap.a > 0 && gap.b > 0) && gaps.iter().any(|gap| gap.a.max(gap.b) > 2);
        is_at_end || !(is_rewritten || is_between_replacements && weight(runs[at]) <= MOST_BRIDGED)
    };
    let staying = (0..runs.len()).filter(|&at| stays(at)).flat_map(|at| runs[at]);
    staying.map(|pair| Both::each(|side| part[side].start + pair[side])).collect()
}

/// Gathers a group's edits from left to right.
struct Writer<'a> {
    versions: Both<&'a Version<'a>>,
    edits: Vec<Draft>,
    /// The next token and the next code point that are not yet accounted for.
    token: Both<usize>,
    char: Both<usize>,
}

impl Writer<'_> {
    /// Accounts for the markup up to a place.
    fn marks_until(&mut self, end: Both<usize>) {
        let marks = Both::each(|side| self.versions[side].marks(self.char[side]..end[side]));
        let texts = Both::each(|side| marks[side].iter().map(move |mark| (side, mark.clone())));
        let text = |(side, mark)| self.versions[side].chars.slice(mark);
        if !texts.a.map(text).eq(texts.b.map(text)) {
            let hull = |side| match marks[side].first().zip(marks[side].last()) {
                Some((first, last)) => first.start..last.end,
                None => self.char[side]..self.char[side],
            };
            let (tokens, ruling) = (self.token.map(|at| at..at), Some(Ruling::form(EditKind::Typography)));
            self.edits.push(Draft { tokens, chars: Both::each(hull), is_retyped: false, ruling, clash: None });
        }
        self.char = end;
    }

    /// Accounts for the tokens up to some, which differ. `limit` is the code point at which kept text goes on.
    fn edit_until(&mut self, end: Both<usize>, limit: Both<usize>) {
        let tokens = Both::each(|side| self.token[side]..end[side]);
        if tokens.a.is_empty() && tokens.b.is_empty() {
            return;
        }
        // Markup that clings to the kept word before an insertion is that word's.
        let place = |side| {
            let gap = self.versions[side].chars.slice(self.char[side]..limit[side]);
            self.char[side]
                + if self.token[side] == 0 { 0 } else { gap.chars().take_while(|c| !c.is_whitespace()).count() }
        };
        let chars =
            Both::each(|side| self.versions[side].hull(&tokens[side]).unwrap_or_else(|| place(side)..place(side)));
        self.marks_until(chars.as_ref().map(|own| own.start));
        (self.token, self.char) = (end, chars.as_ref().map(|own| own.end));
        self.edits.push(Draft { tokens, chars, is_retyped: false, ruling: None, clash: None });
    }

    /// As `edit_until`, with a label as an edit of its own.
    fn edits_until(&mut self, end: Both<usize>, limit: Both<usize>) {
        let after_label = Both::each(|side| {
            let tokens = &self.versions[side].tokens;
            (self.token[side]..end[side]).find(|&at| !tokens[at].is_label).unwrap_or(end[side])
        });
        let next =
            |side| self.versions[side].hull(&(after_label[side]..end[side])).map_or(limit[side], |own| own.start);
        self.edit_until(after_label, Both::each(next));
        self.edit_until(end, limit);
    }

    /// Accounts for a token that stays, and for all before it. `link` is the ruling if its link has changed.
    fn keep(&mut self, pair: Both<usize>, link: Option<Ruling>) {
        let tokens = Both::each(|side| &self.versions[side].tokens[pair[side]]);
        let start = tokens.map(|token| token.chars.start);
        self.edits_until(pair, start);
        self.marks_until(start);
        (self.token, self.char) = (pair.map(|at| at + 1), tokens.map(|token| token.chars.end));
        if tokens.a.text == tokens.b.text && link.is_none() {
            return;
        }
        let goes_on = |last: &&mut Draft| {
            let is_alike = last.ruling == link && (link.is_some() || tokens.a.class == Class::Word);
            last.is_retyped && is_alike && sides().all(|side| last.tokens[side].end == pair[side])
        };
        match self.edits.last_mut().filter(goes_on) {
            Some(last) => sides()
                .for_each(|side| (last.tokens[side].end, last.chars[side].end) = (pair[side] + 1, self.char[side])),
            None => {
                let chars = tokens.map(|token| token.chars.clone());
                self.edits.push(Draft {
                    tokens: pair.map(|at| at..at + 1),
                    chars,
                    is_retyped: true,
                    ruling: link,
                    clash: None,
                });
            }
        }
    }
}

/// Every difference in a group but those of white space.
pub(super) fn edits(versions: Both<&Version<'_>>, group: &Group) -> Vec<Draft> {
    let chars = Both::each(|side| versions[side].chars_of(&group[side]));
    let blocks = Both::each(|side| versions[side].block(group[side].start));
    let is_plain =
        |side: Which| group[side].len() == 1 && blocks[side].links.is_empty() && blocks[side].marks.is_empty();
    if sides().all(is_plain) && versions.a.chars.slice(chars.a.clone()) == versions.b.chars.slice(chars.b.clone()) {
        return Vec::new();
    }
    let tokens = Both::each(|side| versions[side].tokens_of(&group[side]));
    let parts = parts(versions, group);
    let pairs = Vec::from_iter(parts.iter().map(|part| kept(versions, part)));
    let relinked = links::changes(versions, &chars, &pairs.concat());
    let (token, char) = (tokens.as_ref().map(|own| own.start), chars.as_ref().map(|own| own.start));
    let mut writer = Writer { versions, edits: Vec::new(), token, char };
    for (part, pairs) in parts.iter().zip(pairs) {
        for pair in pairs {
            writer.keep(pair, relinked.iter().find_map(|change| change.on_kept(versions, pair)));
        }
        let next =
            |side| versions[side].hull(&(part[side].end..tokens[side].end)).map_or(chars[side].end, |own| own.start);
        writer.edits_until(part.as_ref().map(|own| own.end), Both::each(next));
    }
    writer.marks_until(chars.map(|own| own.end));
    relinked.iter().for_each(|change| change.rule(versions, &mut writer.edits));
    writer.edits
}
