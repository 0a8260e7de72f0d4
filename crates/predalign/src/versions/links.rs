//! The links of a group whose targets have changed, or that only one side has.

use std::ops::Range;

use super::draft::{Draft, Ruling};
use super::version::Version;
use crate::records::{Both, EditKind, Hyperlink, Matters, Which, sides};

/// Whether two links are one.
type Test<'a> = &'a dyn Fn(Both<&Hyperlink>) -> bool;

pub(super) struct Relinked<'a> {
    links: Both<Option<&'a Hyperlink>>,
    ruling: Ruling,
}

/// A target less what leaves it the same page.
fn page(target: &str) -> &str {
    let rest = ["https://", "http://"].iter().find_map(|scheme| target.strip_prefix(scheme)).unwrap_or(target);
    rest.trim_end_matches('/')
}

/// Whether two targets differ only as the making of a PDF changes them: it resolves a relative one against a folder.
fn is_resolved(targets: Both<&str>) -> bool {
    let bare = |target: &str| {
        let path = target.strip_prefix("file:").unwrap_or(target).trim_start_matches(['.', '/']);
        path.trim_end_matches('/').replace("%20", " ")
    };
    let bare = targets.map(bare);
    let resolves = |side: Which| {
        let other = &bare[side.other()];
        let is_local = targets[side].starts_with("file:") || targets[side].starts_with("../");
        is_local
            && (other.starts_with('#') || bare[side].strip_suffix(&**other).is_some_and(|folder| folder.ends_with('/')))
    };
    bare.a == bare.b || sides().any(resolves)
}

/// Whether the text itself spells a link's target, as a string of Markdown does.
fn holds_target(version: &Version<'_>, link: &Hyperlink) -> bool {
    version.chars.slice(link.end..link.end + 2) == "]("
}

fn links_in<'a>(version: &Version<'a>, chars: &Range<usize>) -> Vec<&'a Hyperlink> {
    let blocks = &version.blocks[version.blocks.partition_point(|block| block.end <= chars.start)..];
    let links = blocks.iter().take_while(|block| block.start < chars.end).flat_map(|block| &block.links);
    links.filter(|link| link.start < chars.end && chars.start < link.end.max(link.start + 1)).collect()
}

/// Two links are one if they share a word, or else a target, or else their turn.
pub(super) fn changes<'a>(
    versions: Both<&Version<'a>>,
    chars: &Both<Range<usize>>,
    kept: &[Both<usize>],
) -> Vec<Relinked<'a>> {
    let mut left = Both::each(|side| links_in(versions[side], &chars[side]));
    let share_word = |links: Both<&Hyperlink>| {
        let holds = |pair: &Both<usize>, side: Which| {
            (links[side].start..links[side].end).contains(&versions[side].tokens[pair[side]].chars.start)
        };
        kept.iter().any(|pair| sides().all(|side| holds(pair, side)))
    };
    let share_page = |links: Both<&Hyperlink>| page(&links.a.target) == page(&links.b.target);
    let tests: [Test<'_>; 4] = [&|links| share_page(links) && share_word(links), &share_word, &share_page, &|_| true];
    let has_pages = versions.iter().any(|version| version.blocks.first().is_some_and(|block| block.page.is_some()));
    let mut found = Vec::new();
    for test in tests {
        let Both { a: old, b: new } = &mut left;
        old.retain(|&a| {
            let Some(b) = new.iter().position(|&b| test(Both::new(a, b))).map(|at| new.remove(at)) else { return true };
            let is_safer =
                share_page(Both::new(a, b)) && !(a.target.starts_with("https") && b.target.starts_with("http:"));
            let ruling = match () {
                () if has_pages && is_resolved(Both::new(&a.target, &b.target)) => Ruling::form(EditKind::Link),
                () if is_safer => Ruling::wording(EditKind::Link),
                () => Ruling::substance(EditKind::Link, false),
            };
            found.extend((a.target != b.target).then_some(Relinked { links: Both::new(Some(a), Some(b)), ruling }));
            false
        });
    }
    for side in sides() {
        for link in &left[side] {
            // An address that is a link to itself says no more than the address.
            let words = versions[side].chars.slice(link.start..link.end);
            // And some formats lose the links within a document.
            let is_itself = link.target.starts_with('#')
                || has_pages && link.target.starts_with("file:")
                || page(link.target.trim_start_matches("mailto:")) == page(words);
            let ruling = if is_itself { Ruling::form(EditKind::Link) } else { Ruling::wording(EditKind::Link) };
            found.push(Relinked { links: Both::seen_from(side, Some(link), None), ruling });
        }
    }
    found
}

impl Relinked<'_> {
    /// The ruling for a kept token, if it stands for a target that the text does not spell.
    pub fn on_kept(&self, versions: Both<&Version<'_>>, pair: Both<usize>) -> Option<Ruling> {
        let is_in = |side: Which| {
            let start = versions[side].tokens[pair[side]].chars.start;
            self.links[side]
                .is_some_and(|link| (link.start..link.end).contains(&start) && !holds_target(versions[side], link))
        };
        sides().any(is_in).then_some(self.ruling)
    }

    /// Rules on the edits that hold the target, or else the link's words. One with other words is left to the judge,
    /// unless the change of link is of substance.
    pub fn rule(&self, versions: Both<&Version<'_>>, edits: &mut [Draft]) {
        let place = |side: Which| {
            let link = self.links[side]?;
            Some(if holds_target(versions[side], link) { link.end + 2..link.end + 3 } else { link.start..link.end })
        };
        let overlaps = |own: &Range<usize>, place: Range<usize>| own.start < place.end && place.start < own.end;
        for edit in edits
            .iter_mut()
            .filter(|edit| sides().any(|side| place(side).is_some_and(|place| overlaps(&edit.chars[side], place))))
        {
            if edit.ruling.map_or(self.ruling.matters == Matters::Substance, |own| own.matters < self.ruling.matters) {
                edit.ruling = Some(self.ruling);
            }
            let is_bare_target = |side: Which| {
                let marks = self.links[side].map(|link| format!("]({})", link.target));
                marks.is_some_and(|marks| versions[side].chars.slice(edit.chars[side].clone()) == marks)
            };
            if sides().all(is_bare_target) {
                edit.chars = edit.chars.as_ref().map(|own| own.start + 2..own.end - 1);
            }
        }
    }
}
