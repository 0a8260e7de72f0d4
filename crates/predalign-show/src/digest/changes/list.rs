//! The changes that a view lists, with their counts.

use std::collections::HashMap;
use std::ops::Range;

use predalign::{Block, BlockKind, Both, Change, EditKind, Matters, Shift, Span, Which};

use super::steps::{Fate, Step, block_of, edits, kind_of, steps};
use super::throughout::{renamings, renumbering};
use super::titles::title;
use crate::digest::sources::Digest;
use crate::digest::text::{Piece, Text, range};
use crate::digest::wording::counted;

/// One thing that was done to the document.
pub struct Changed {
    /// One side's are none if it only adds or only removes.
    pub sentences: Both<Range<usize>>,
    pub matters: Matters,
    /// "A different number".
    pub title: String,
    /// Where it is in the new version, or else was in the old.
    pub place: Option<String>,
    /// What to show of each side, a block to a line, with the edited words marked.
    pub lines: Both<Vec<Vec<Piece>>>,
    /// What the lines do not show, such as a link's targets.
    pub details: Vec<String>,
    /// Whether an earlier change stands for it, as where a name was replaced throughout.
    pub is_repeat: bool,
    pub has_moved: bool,
}

pub struct Changes {
    /// Of every kind, in the order of the document.
    pub all: Vec<Changed>,
    /// What was done that changes nothing, but that a reader would want to know: moves and renumbering.
    pub remarks: Vec<String>,
    /// What to say if there is no change of substance.
    pub all_clear: Option<&'static str>,
}

/// Some sentences, with those of one block on one line.
fn lines(text: &Text<'_>, sentences: &Range<usize>, least: Matters) -> Vec<Vec<Piece>> {
    let mut lines = Vec::<Vec<Piece>>::new();
    for at in sentences.clone() {
        let marked = edits(text.side, &(at..at + 1)).filter(|edit| edit.matters >= least);
        let pieces = text.quote(at, &Vec::from_iter(marked.filter_map(|edit| edit.here.as_ref().map(range)))).pieces;
        let is_line = kind_of(text.side, at) == BlockKind::Code;
        match lines.last_mut().filter(|_| !is_line && block_of(text.side, at) == block_of(text.side, at - 1)) {
            Some(line) => line.extend([Piece { text: " ".into(), is_marked: false }].into_iter().chain(pieces)),
            None => lines.push(pieces),
        }
    }
    lines
}

/// The target of the link at some words, unless those are the target.
fn target<'a>(text: &Text<'a>, words: &Span) -> Option<&'a str> {
    let blocks = &text.side.blocks;
    let block = &blocks[Block::holding(blocks, words.start)?];
    block.links.iter().find(|link| link.start < words.end && words.start < link.end).map(|link| &*link.target)
}

/// What a sentence stands under, as a reader would say it.
fn context(text: &Text<'_>, sentence: usize) -> Option<String> {
    let above = text.side.blocks.get(text.side.blocks[block_of(text.side, sentence)?].under?)?;
    let words = text.slice(above.start..above.end).trim_matches(['#', ' ']);
    Some(words.rsplit(". ").next().filter(|_| words.len() > 120).unwrap_or(words).into())
}

fn details(texts: Both<&Text<'_>>, step: &Step) -> Vec<String> {
    let mut found = Vec::new();
    let first = step.sentences.as_ref().map(|own| own.start);
    let shift = texts.b.side.sentences[step.sentences.b.clone()].first().and_then(|sentence| sentence.shift);
    if shift == Some(Shift::Heading) {
        let Both { a: old, b: new, .. } =
            Both::each(|side| context(texts[side], first[side]).map_or("nothing".into(), |own| format!("“{own}”")));
        let places = Both::each(|side| texts[side].side.sentences[first[side]].place.as_deref().unwrap_or("the top"));
        found.push(if old == new {
            format!("Was in {}; now in {}", places.a, places.b)
        } else {
            format!("Was under {old}; now under {new}")
        });
    }
    for edit in edits(texts.b.side, &step.sentences.b).filter(|edit| edit.matters > Matters::Form) {
        if edit.kind == EditKind::Link {
            let [old, new] =
                [(texts.a, &edit.there), (texts.b, &edit.here)].map(|(text, words)| target(text, words.as_ref()?));
            found.extend((old != new).then(|| format!("Link: {} → {}", old.unwrap_or("none"), new.unwrap_or("none"))));
        }
        let cells = block_of(texts.b.side, first.b).map_or(&[][..], |block| &texts.b.side.blocks[block].cells);
        let column = cells.iter().find(|cell| edit.at <= cell.end).and_then(|cell| cell.column.as_ref());
        found.extend(column.map(|column| format!("Column: {column}")));
    }
    if step.fate == Fate::New {
        for &side in Which::ALL {
            let (text, own) = (texts[side], &texts[side].side.sentences[step.sentences[side].clone()]);
            let lead_in = own.first().and_then(|_| context(text, first[side])).filter(|words| words.ends_with(':'));
            found.extend(lead_in.map(|words| format!("Under “{words}”")));
        }
        // The targets of new links are text that a reader of the lines would miss.
        for at in step.sentences.b.clone() {
            let (sentence, block) = (&texts.b.side.sentences[at], block_of(texts.b.side, at));
            let links = block.into_iter().flat_map(|block| &texts.b.side.blocks[block].links);
            let hidden = links.filter(|link| {
                (sentence.start..sentence.end).contains(&link.start)
                    && !texts.b.slice(sentence.start..sentence.end).contains(&link.target)
            });
            found.extend(hidden.map(|link| format!("Link: {}", link.target)));
        }
    }
    found.dedup();
    found
}

fn changed(texts: Both<&Text<'_>>, step: &Step) -> Changed {
    let place =
        |side: Which| texts[side].side.sentences[step.sentences[side].clone()].first().map(|own| own.place.clone());
    let shown = |side: Which| match step.fate {
        Fate::Shifted(_) | Fate::Moved if side == Which::A => Vec::new(),
        _ => lines(texts[side], &step.sentences[side], step.matters.min(Matters::Wording)),
    };
    Changed {
        sentences: step.sentences.clone(),
        matters: step.matters,
        title: title(texts, step),
        place: place(Which::B).or(place(Which::A)).flatten(),
        lines: Both::each(shown),
        details: details(texts, step),
        is_repeat: false,
        has_moved: step.fate == Fate::Moved,
    }
}

fn remark_of_move(change: &Changed) -> String {
    const MOST_WORDS: usize = 8;
    let first = String::from_iter(change.lines.b.iter().take(1).flatten().map(|piece| piece.text.as_str()));
    let words = Vec::from_iter(first.trim_start_matches(['#', ' ']).split_whitespace());
    let opening = words[..words.len().min(MOST_WORDS)].join(" ") + if words.len() > MOST_WORDS { "…" } else { "" };
    format!("{}: “{opening}”", change.title)
}

impl Changes {
    pub fn of(digest: &Digest<'_>) -> Self {
        const MOST_MOVES: usize = 5;
        let texts = Both::new(&digest.texts[0], &digest.texts[1]);
        let steps = steps(texts.map(|text| text.side));
        let mut all = Vec::from_iter(steps.iter().map(|step| changed(texts, step)));
        let mut repeats = HashMap::<_, Vec<usize>>::new();
        for (at, renaming) in renamings(texts.b.side, &steps).into_iter().enumerate() {
            renaming.into_iter().for_each(|own| repeats.entry(own).or_default().push(at));
        }
        for ((old, new), changes) in repeats {
            changes[1..].iter().for_each(|&at| all[at].is_repeat = true);
            all[changes[0]].title = format!("“{old}” replaced by “{new}” throughout");
            all[changes[0]].details.push(format!("And nothing else of substance in {} more", changes.len() - 1));
        }
        let moves = Vec::from_iter(all.iter().filter(|change| change.has_moved));
        let mut remarks = Vec::from_iter(moves.iter().take(MOST_MOVES).map(|change| remark_of_move(change)));
        remarks.extend(
            (moves.len() > MOST_MOVES).then(|| format!("And {}.", counted(moves.len() - MOST_MOVES, "more move"))),
        );
        remarks.extend(renumbering(texts.b.side));
        let has_edits = |text: &Text<'_>| text.side.sentences.iter().any(|own| own.change != Some(Change::Same));
        let all_clear = match all.iter().map(|change| change.matters).max() {
            Some(Matters::Substance) => None,
            _ if digest.differ_unread() => Some("No change of substance was found in what could be read."),
            Some(Matters::Form) => Some("Only the form differs: spacing, markup, numbering or the spelling of values."),
            Some(_) => Some("No change of substance was found."),
            None if has_edits(texts.a) || has_edits(texts.b) => {
                Some("Only what was set aside, or the order of margins and notes, differs.")
            }
            None if texts.a.side.text == texts.b.side.text => Some("The texts are identical."),
            None => Some("Only white space differs."),
        };
        Self { all, remarks, all_clear }
    }

    /// The changes that matter so much, less those that another stands for.
    pub fn count(&self, matters: Matters) -> usize {
        self.all.iter().filter(|change| change.matters == matters && !change.is_repeat).count()
    }

    /// "Versions: 3 changes of substance · 2 of wording · 1 of form".
    pub fn counts_line(&self) -> String {
        let [substance, wording, form] =
            [Matters::Substance, Matters::Wording, Matters::Form].map(|matters| self.count(matters));
        format!("Versions: {} of substance · {wording} of wording · {form} of form", counted(substance, "change"))
    }

    /// The lists of a view with their headings. Every change of substance is in the first, and the rest come on request.
    pub fn lists(&self, shows_all: bool) -> Vec<(&'static str, Vec<&Changed>)> {
        let kinds = [
            ("Changes of substance", Matters::Substance),
            ("Changes of wording", Matters::Wording),
            ("Changes of form", Matters::Form),
        ];
        let is_shown = |change: &Changed| shows_all || change.matters == Matters::Substance && !change.is_repeat;
        let list = |(heading, matters)| {
            (heading, Vec::from_iter(self.all.iter().filter(|own| own.matters == matters && is_shown(own))))
        };
        kinds.into_iter().map(list).filter(|(_, changes)| !changes.is_empty()).collect()
    }

    /// The changes that only the full view lists, as in "2 changes of wording and 1 change of form".
    pub fn unlisted(&self) -> Option<String> {
        let repeats = self.all.iter().filter(|change| change.is_repeat).count();
        let counts = [
            (repeats, "of a name replaced throughout"),
            (self.count(Matters::Wording), "of wording"),
            (self.count(Matters::Form), "of form"),
        ];
        let parts = Vec::from_iter(
            counts
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, words)| format!("{} {words}", counted(*count, "change"))),
        );
        (!parts.is_empty()).then(|| parts.join(" and "))
    }
}
