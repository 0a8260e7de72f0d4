//! The two versions' blocks, in stretches that stand level with each other.

use std::ops::Range;

use predalign::{BlockKind, Both, Change, Which};
use similar::{Algorithm, capture_diff_slices};

use super::lines::{Fate, Line, Run};
use super::merge::Merged;
use super::notes::Note;
use super::version::Version;
use crate::digest::{Changes, Digest, Text};

/// Blocks that share sentences, or one block that only one version has.
pub struct Stretch<'a> {
    pub lines: Vec<Line<'a>>,
    /// The changes that are told here: where their new sentences start, or where the old ones stood if there are none.
    pub changes: Vec<usize>,
    /// The changes whose sentences have moved away from here.
    pub departures: Vec<usize>,
}

pub struct Redline<'a> {
    versions: Both<Version<'a>>,
    /// In the order of both versions.
    pub stretches: Vec<Stretch<'a>>,
    /// One for each change.
    pub notes: Vec<Note>,
}

/// Some blocks of each version.
type Blocks = Both<Range<usize>>;

/// The runs of blocks that the sentences which kept their place tie together.
fn tied(old: &Text<'_>, versions: &Both<Version<'_>>) -> Vec<Blocks> {
    let mut tied = Vec::<Blocks>::new();
    for (at, sentence) in old.side.sentences.iter().enumerate() {
        let Some(a) = versions.a.block_of(at).filter(|_| !matches!(sentence.change, Some(Change::New | Change::Moved)))
        else {
            continue;
        };
        let mut others = Vec::from_iter(sentence.evidence.iter().filter_map(|&other| versions.b.block_of(other)));
        others.sort_unstable();
        for b in others {
            match tied.last_mut() {
                Some(last) if a < last.a.end || b < last.b.end => {
                    (last.a.end, last.b.end) = (last.a.end.max(a + 1), last.b.end.max(b + 1));
                }
                _ => tied.push(Both::new(a..a + 1, b..b + 1)),
            }
        }
    }
    tied
}

/// Every block of both versions. A row stands level only with one other row.
fn levelled(tied: Vec<Blocks>, versions: &Both<Version<'_>>) -> Vec<Blocks> {
    let rows = |blocks: &Blocks, which: Which| {
        versions[which].shapes[blocks[which].clone()].iter().filter(|it| it.style.kind == BlockKind::Row).count()
    };
    let can_merge = |blocks: &Blocks| match (rows(blocks, Which::A), rows(blocks, Which::B)) {
        (0, 0) => true,
        (1, 1) => blocks.a.len() + blocks.b.len() == 2,
        _ => false,
    };
    let end = versions.as_ref().map(|version| version.shapes.len()..version.shapes.len());
    let (mut all, mut done) = (Vec::new(), Both::new(0, 0));
    for blocks in tied.into_iter().filter(can_merge).chain([end]) {
        all.extend((done.a..blocks.a.start).map(|a| Both::new(a..a + 1, done.b..done.b)));
        done.a = blocks.a.start;
        all.extend((done.b..blocks.b.start).map(|b| Both::new(done.a..done.a, b..b + 1)));
        done = Both::new(blocks.a.end, blocks.b.end);
        all.extend((!blocks.a.is_empty()).then_some(blocks));
    }
    all
}

/// The cells of two rows that stand in one column. Where a column came or went, the columns' names tell which.
fn columns(names: Both<Vec<&str>>) -> Vec<Both<Option<usize>>> {
    let side_by_side = |old: Range<usize>, new: Range<usize>| {
        (0..old.len().max(new.len())).map(move |at| Both::new(old.clone().nth(at), new.clone().nth(at)))
    };
    if names.a.len() == names.b.len() {
        return side_by_side(0..names.a.len(), 0..names.b.len()).collect();
    }
    let steps = capture_diff_slices(Algorithm::Myers, &names.a, &names.b);
    steps.iter().flat_map(|step| side_by_side(step.old_range(), step.new_range())).collect()
}

/// A row of one version or of both, cell by cell.
fn row<'a>(texts: Both<&'a Text<'a>>, versions: &Both<Version<'a>>, blocks: &Blocks) -> Option<Line<'a>> {
    let shapes = Both::each(|which| versions[which].shapes[blocks[which].clone()].first());
    let style = shapes.b.or(shapes.a).map(|shape| shape.style).filter(|style| style.kind == BlockKind::Row)?;
    let cells = shapes.map(|shape| shape.and_then(|shape| shape.block).map_or(&[][..], |block| &block.cells));
    let names = Both::each(|which| {
        let name =
            |cell: &'a predalign::Cell| cell.column.as_deref().unwrap_or(texts[which].slice(cell.start..cell.end));
        Vec::from_iter(cells[which].iter().map(name))
    });
    let cell = |column: Both<Option<usize>>| {
        let tokens = Both::each(|which| {
            let cell = column[which].map(|at| &cells[which][at]);
            cell.map(|cell| versions[which].tokens(cell.start..cell.end, BlockKind::Row)).unwrap_or_default()
        });
        Merged::of(&tokens.a, &tokens.b).runs
    };
    let fate = match (shapes.a, shapes.b) {
        (None, _) => Fate::Added,
        (_, None) => Fate::Removed,
        _ => Fate::Kept,
    };
    let old_style = shapes.a.map_or(style, |shape| shape.style);
    Some(Line { style, old_style, fate, cells: columns(names).into_iter().map(cell).collect() })
}

impl<'a> Redline<'a> {
    pub fn new(digest: &'a Digest<'a>, changes: &Changes) -> Self {
        let notes = Vec::from_iter(changes.all.iter().map(Note::of));
        let texts = Both::new(&digest.texts[0], &digest.texts[1]);
        let versions = Both::each(|which| {
            let mut of_sentence = vec![None; texts[which].side.sentences.len()];
            for (number, note) in notes.iter().enumerate() {
                of_sentence[note.sentences[which].clone()].fill(Some((number, note.matters)));
            }
            Version::new(texts[which], texts[which.other()].side, &of_sentence)
        });
        let levels = levelled(tied(texts.a, &versions), &versions);
        let stretch = |blocks: &Blocks| {
            let prose = || Merged::of(&versions.a.blocks(blocks.a.clone()), &versions.b.blocks(blocks.b.clone())).lines;
            let lines = row(texts, &versions, blocks).map_or_else(prose, |row| vec![row]);
            Stretch { lines, changes: Vec::new(), departures: Vec::new() }
        };
        let mut stretches = Vec::from_iter(levels.iter().map(stretch));
        for (number, Note { sentences, .. }) in notes.iter().enumerate() {
            let at = Both::each(|which| {
                let block = versions[which].block_of(sentences[which].clone().next()?)?;
                Some(levels.partition_point(|blocks| blocks[which].end <= block))
            });
            let has_moved = sentences.a.clone().any(|at| texts.a.side.sentences[at].change == Some(Change::Moved));
            if let Some(home) = at.b.or(at.a) {
                stretches[home].changes.push(number);
            }
            if let Some(left) = at.a.filter(|_| has_moved && at.b.is_some() && at.a != at.b) {
                stretches[left].departures.push(number);
            }
        }
        Self { versions, stretches, notes }
    }

    /// Some sentences of both versions by themselves, as one line.
    pub fn excerpt(&self, sentences: &Both<Range<usize>>) -> Vec<Run<'a>> {
        Merged::of(&self.versions.a.excerpt(&sentences.a), &self.versions.b.excerpt(&sentences.b)).runs
    }
}
