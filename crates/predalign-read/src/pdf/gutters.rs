//! The upright strips of white that have text on both sides.

use std::ops::Range;

use super::lines::{GUTTER, Piece};

/// So many of the tallest are looked at.
const MOST_GUTTERS: usize = 16;

pub(super) struct Gutter {
    pub left: f32,
    pub right: f32,
    /// The lines that leave it free.
    pub lines: Range<usize>,
    /// How many lines have text on each side of it.
    sides: [usize; 2],
}

impl Gutter {
    pub fn middle(&self) -> f32 {
        self.left.midpoint(self.right)
    }

    /// The pieces of a line that are next to it, on the left and on the right.
    pub fn beside<'a>(&self, pieces: &'a [Piece]) -> [Option<&'a Piece>; 2] {
        let (left, right) = pieces.split_at(pieces.partition_point(|piece| piece.left < self.middle()));
        [left.last(), right.first()]
    }

    /// Takes in the lines above that leave enough of it free. A stretch of white that ended there may have hidden them.
    fn extend_upwards(&mut self, pieces: &[Vec<Piece>], em: f32) {
        for above in pieces[..self.lines.start].iter().rev() {
            let free = white(above).into_iter().map(|(from, to)| (from.max(self.left), to.min(self.right)));
            let Some((left, right)) = free.max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0))) else { break };
            if right - left < GUTTER * em || above.len() == 1 && (left, right) != (self.left, self.right) {
                break;
            }
            (self.left, self.right, self.lines.start) = (left, right, self.lines.start - 1);
        }
    }

    fn height(&self) -> usize {
        self.sides[0].min(self.sides[1])
    }
}

/// The stretches of a line that have no text, from far left to far right.
fn white(pieces: &[Piece]) -> Vec<(f32, f32)> {
    let starts = [-1e6].into_iter().chain(pieces.iter().map(|piece| piece.right));
    starts.zip(pieces.iter().map(|piece| piece.left).chain([1e6])).collect()
}

/// The gutters between the pieces of some lines, the tallest first.
pub(super) fn gutters(pieces: &[Vec<Piece>], em: f32) -> Vec<Gutter> {
    let (mut open, mut closed) = (Vec::<Gutter>::new(), Vec::new());
    for (at, own) in pieces.iter().enumerate() {
        let (white, mut next) = (white(own), Vec::new());
        let mut is_taken = vec![false; white.len()];
        let narrowed = |gutter: &Gutter, stretch: usize| {
            let (left, right) = (white[stretch].0.max(gutter.left), white[stretch].1.min(gutter.right));
            let sides =
                [gutter.sides[0] + usize::from(stretch > 0), gutter.sides[1] + usize::from(stretch < own.len())];
            (right - left >= GUTTER * em).then_some(Gutter { left, right, lines: gutter.lines.start..at + 1, sides })
        };
        for gutter in open {
            let first = white.partition_point(|(_, end)| *end < gutter.left);
            let count = next.len();
            for stretch in (first..white.len()).take_while(|&stretch| white[stretch].0 < gutter.right) {
                let narrower = narrowed(&gutter, stretch);
                is_taken[stretch] |= narrower.is_some();
                next.extend(narrower);
            }
            // One that splits in two has ended, as a table does above a line that is centred.
            if next.len() != count + 1 && gutter.height() > 0 {
                closed.push(gutter);
            }
        }
        let whole = Gutter { left: -1e6, right: 1e6, lines: at..at, sides: [0, 0] };
        next.extend(
            (0..white.len()).filter(|&stretch| !is_taken[stretch]).filter_map(|stretch| narrowed(&whole, stretch)),
        );
        open = next;
    }
    closed.extend(open.into_iter().filter(|gutter| gutter.height() > 0));
    closed.sort_by_key(|gutter| std::cmp::Reverse(gutter.height()));
    closed.truncate(MOST_GUTTERS);
    closed.iter_mut().for_each(|gutter| gutter.extend_upwards(pieces, em));
    closed
}
