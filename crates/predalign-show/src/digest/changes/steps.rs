//! Walks two versions together, and gathers the sentences that one thing happened to.

use std::ops::Range;

use predalign::{Block, BlockKind, Both, Change, Edit, Matters, Sentence, Shift, Side, Verdict, Which};

/// What happened to some sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Edited,
    /// They have no partners. One side's sentences may have come in the place of the other's.
    New,
    /// They have no edits of their own that matter, but say something else where they stand now.
    Shifted(Shift),
    /// They are in another place, and say the same there.
    Moved,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub fate: Fate,
    pub sentences: Both<Range<usize>>,
    pub matters: Matters,
}

/// The index of the block that holds a sentence.
pub fn block_of(side: &Side, sentence: usize) -> Option<usize> {
    Block::holding(&side.blocks, side.sentences[sentence].start)
}

pub fn kind_of(side: &Side, sentence: usize) -> BlockKind {
    block_of(side, sentence).map_or(BlockKind::Paragraph, |block| side.blocks[block].kind)
}

/// The edits of some sentences of one side.
pub fn edits<'a>(side: &'a Side, sentences: &Range<usize>) -> impl Iterator<Item = &'a Edit> + use<'a> {
    side.sentences[sentences.clone()].iter().flat_map(|sentence| sentence.edits.iter().flatten())
}

/// The sentences of the other side that a sentence is. A record from elsewhere may name some that are not there.
fn partners(sentence: &Sentence, other: &Side) -> Option<Range<usize>> {
    let range = *sentence.evidence.first()?..*sentence.evidence.last()? + 1;
    (sentence.change != Some(Change::New) && !range.is_empty() && range.end <= other.sentences.len()).then_some(range)
}

struct Walk<'a> {
    sides: Both<&'a Side>,
    steps: Vec<Step>,
}

impl Walk<'_> {
    /// Adds a step, or lengthens the last if this only carries it on.
    fn add(&mut self, step: Step) {
        let starts_section = |side: Which| {
            !step.sentences[side].is_empty()
                && kind_of(self.sides[side], step.sentences[side].start) == BlockKind::Heading
        };
        let carries_on = |last: &&mut Step| {
            let adjoins = |side: Which| last.sentences[side].end == step.sentences[side].start;
            let is_one = match step.fate {
                Fate::Edited => false,
                Fate::New => {
                    let was_section = !last.sentences.a.is_empty()
                        && kind_of(self.sides.a, last.sentences.a.start) == BlockKind::Heading;
                    let replaces_section = was_section && !step.sentences.b.is_empty();
                    !starts_section(Which::A) && !starts_section(Which::B) && !replaces_section
                }
                Fate::Shifted(_) | Fate::Moved => true,
            };
            last.fate == step.fate && is_one && adjoins(Which::A) && adjoins(Which::B)
        };
        match self.steps.last_mut().filter(carries_on) {
            Some(last) => {
                (last.sentences.a.end, last.sentences.b.end) = (step.sentences.a.end, step.sentences.b.end);
                last.matters = last.matters.max(step.matters);
            }
            None => self.steps.push(step),
        }
    }

    fn add_new(&mut self, side: Which, next: Both<usize>) {
        let matters = match self.sides[side].sentences[next[side]].verdict {
            None => return,
            Some(Verdict::Supported) => Matters::Form,
            Some(_) => Matters::Substance,
        };
        let sentences = Both::each(|own| next[own]..next[own] + usize::from(own == side));
        self.add(Step { fate: Fate::New, sentences, matters });
    }

    fn add_pair(&mut self, sentences: Both<Range<usize>>) {
        let all = || Which::ALL.iter().flat_map(|&side| &self.sides[side].sentences[sentences[side].clone()]);
        if all().all(|sentence| sentence.verdict.is_none()) {
            return;
        }
        let (first, edited) = (
            &self.sides.b.sentences[sentences.b.start],
            edits(self.sides.b, &sentences.b).map(|edit| edit.matters).max(),
        );
        let is_aside = matches!(
            kind_of(self.sides.b, sentences.b.start),
            BlockKind::Margin | BlockKind::Note | BlockKind::Metadata
        );
        let has_moved = first.change == Some(Change::Moved) && !is_aside;
        let (fate, matters) = match (first.shift, edited) {
            (Some(_), Some(Matters::Wording | Matters::Substance)) => (Fate::Edited, Matters::Substance),
            (Some(shift), _) => (Fate::Shifted(shift), Matters::Substance),
            (None, None | Some(Matters::Form)) if has_moved => (Fate::Moved, Matters::Wording),
            (None, Some(matters)) => (Fate::Edited, matters),
            (None, None) => return,
        };
        self.add(Step { fate, sentences, matters });
    }
}

/// Each step, in the order of the new version. What was removed comes where it stood.
pub fn steps(sides: Both<&Side>) -> Vec<Step> {
    let (mut walk, mut next) = (Walk { sides, steps: Vec::new() }, Both::new(0, 0));
    loop {
        while let Some(old) =
            sides.a.sentences.get(next.a).filter(|old| matches!(old.change, Some(Change::New | Change::Moved)))
        {
            if old.change == Some(Change::New) {
                walk.add_new(Which::A, next);
            }
            next.a += 1;
        }
        let Some(new) = sides.b.sentences.get(next.b) else { return walk.steps };
        let Some(old) = partners(new, sides.a) else {
            walk.add_new(Which::B, next);
            next.b += 1;
            continue;
        };
        let end = partners(&sides.a.sentences[old.start], sides.b).map_or(0, |own| own.end).max(next.b + 1);
        walk.add_pair(Both::new(old.clone(), next.b..end));
        next = Both::new(if new.change == Some(Change::Moved) { next.a } else { old.end.max(next.a) }, end);
    }
}
