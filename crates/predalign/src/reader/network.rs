//! What the reader can be asked: whether one text bears out another, which of their words differ, and which are linked.

use std::ops::Range;
use std::sync::Arc;

use predalign_nn::{LinearScratch, TransformerScratch, Workers};

use super::encoder::{Encoder, MARKS, Memory, Plan, Trace};
use super::heads::{Head, Heads, Kinship};
use super::mixtures::Mixtures;
use super::pieces::Vocabulary;
use crate::error::Result;
use crate::models::{File, ModelFolder};
use crate::records::{Both, Verdict};

/// A thread takes so many pairs of strings at a time.
const PAIRS_A_TURN: usize = 8;
/// The order of the heads' outputs.
const VERDICTS: [Verdict; 4] = [Verdict::Supported, Verdict::Partial, Verdict::Unsupported, Verdict::Conflict];

pub(crate) struct Reader {
    encoder: Encoder,
    /// The checkpoint's own head, for entailment, neither and contradiction.
    inference: Option<Head>,
    heads: Heads,
    pub mixtures: Mixtures,
    /// The most pieces of text that it reads at once.
    pub room: usize,
}

#[derive(Default)]
pub(crate) struct Scratch {
    encoder: TransformerScratch,
    linear: LinearScratch,
}

/// The probabilities that a premise bears a hypothesis out, and that it rules it out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inference {
    pub entailment: f32,
    pub contradiction: f32,
}

pub(crate) struct Input<'a> {
    /// The evidence's, and then the sentence's.
    pub pieces: Both<&'a [usize]>,
    /// A verdict that needs no more reading if the lower layers are sure of it too.
    pub expected: Option<Verdict>,
}

#[derive(Clone, Default)]
pub(crate) struct Output {
    pub inference: Inference,
    /// Supported, partial, unsupported and conflict.
    pub verdicts: [f32; 4],
    /// For each piece of the evidence, and of the sentence: borne out, lacking and differing.
    pub marks: Both<Vec<[f32; 3]>>,
}

/// Equal parts of at most some size. There is always one.
fn parts(count: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let parts = count.div_ceil(most).max(1);
    (0..parts).map(move |part| count * part / parts..count * (part + 1) / parts)
}

/// Each part of a sentence goes by the part of its evidence that says most about it, and the sentence by its least
/// supported part.
fn joined(lengths: Both<usize>, windows: Vec<(&Both<Range<usize>>, Output)>) -> Output {
    let mut whole = Output { marks: lengths.map(|length| vec![[1.0, 0.0, 0.0]; length]), ..Output::default() };
    let tells = |output: &Output| output.inference.entailment + output.inference.contradiction;
    for (number, options) in windows.chunk_by(|x, y| x.0.b == y.0.b).enumerate() {
        let Some((window, best)) = options.iter().max_by(|x, y| tells(&x.1).total_cmp(&tells(&y.1))) else { continue };
        if number == 0 || best.inference.entailment < whole.inference.entailment {
            (whole.inference, whole.verdicts) = (best.inference, best.verdicts);
            whole.marks.a[window.a.clone()].copy_from_slice(&best.marks.a);
        }
        whole.marks.b[window.b.clone()].copy_from_slice(&best.marks.b);
    }
    whole
}

impl Reader {
    pub fn load(folder: &ModelFolder, workers: Workers) -> Result<Self> {
        let (store, fitted) = (folder.open(File::Reader)?, folder.open(File::Heads)?);
        let encoder = Encoder::load(&store, workers)?;
        let (width, depth) = (encoder.words.width, encoder.layers.depth());
        let (inference, heads) = if store.has("inference.scale") {
            let linker = folder.open_having(File::Linker, "head.scale")?;
            let inference = Head::load(&store, ["inference.hidden", "inference"], width, 3)?;
            (Some(inference), Heads::fitted([&fitted, &linker], encoder.checksum, width, depth)?)
        } else {
            (None, Heads::own(&store, width, depth)?)
        };
        let room = encoder.layers.window().unwrap_or(MARKS) - MARKS;
        Ok(Self { encoder, inference, heads, mixtures: Mixtures::load(&fitted)?, room })
    }

    pub fn with_memory(mut self, memory: Option<Arc<dyn Memory>>) -> Self {
        self.encoder.memory = memory;
        self
    }

    pub(super) fn vocabulary(&self) -> &Vocabulary {
        &self.encoder.vocabulary
    }

    /// The width of a piece's state.
    pub fn width(&self) -> usize {
        self.encoder.words.width
    }

    /// The numbers of a text's pieces.
    pub fn pieces(&self, text: &str) -> Vec<usize> {
        self.vocabulary().encode(text).iter().map(|piece| piece.number).collect()
    }

    /// What the heads for verdicts and marks go by. The pieces of both texts together must fit its room.
    pub fn trace(&self, pieces: Both<&[usize]>, scratch: &mut Scratch) -> Trace {
        self.encoder.traces(&[pieces], self.full_depth(&|_, _| false), &mut scratch.encoder).remove(0)
    }

    fn full_depth<'a>(&self, leaves: &'a dyn Fn(usize, &[f32]) -> bool) -> Plan<'a> {
        Plan { layers: self.encoder.layers.depth(), piece_layer: self.heads.depths.mark_layer, leaves }
    }

    fn trace_to(&self, layers: usize, pieces: Both<&[usize]>, scratch: &mut Scratch) -> Trace {
        let plan = Plan { layers, piece_layer: layers, leaves: &|_, _| false };
        self.encoder.traces(&[pieces], plan, &mut scratch.encoder).remove(0)
    }

    /// The states that enter the top third of the layers, which training tunes. The pieces must fit its room.
    pub fn lower_states(&self, pieces: Both<&[usize]>, scratch: &mut Scratch) -> Vec<f32> {
        self.trace_to(2 * self.encoder.layers.depth() / 3, pieces, scratch).pieces
    }

    /// The state of each piece of two sentences, as the head for links reads them. Together they must fit its room.
    pub fn link_states(&self, pieces: Both<&[usize]>, scratch: &mut Scratch) -> Both<Vec<f32>> {
        self.states(&self.trace_to(self.heads.depths.link_layer, pieces, scratch), pieces).map(<[f32]>::to_vec)
    }

    /// The states of each text's pieces in a trace.
    pub fn states<'a>(&self, trace: &'a Trace, pieces: Both<&[usize]>) -> Both<&'a [f32]> {
        let of = |first: usize, count: usize| &trace.pieces[first * self.width()..][..count * self.width()];
        Both::new(of(1, pieces.a.len()), of(pieces.a.len() + 2, pieces.b.len()))
    }

    /// For pairs of places in two sentences' pieces, how alike the words are that start there.
    pub fn links(&self, pieces: Both<&[usize]>, places: &[Both<usize>], scratch: &mut Scratch) -> Vec<Kinship> {
        let (states, width) = (self.link_states(pieces, scratch), self.width());
        let ends = |place: &Both<usize>| Both::each(|side| &states[side][place[side] * width..][..width]).into();
        self.heads.links(&Vec::from_iter(places.iter().map(ends)), &mut scratch.linear)
    }

    /// The parts of the evidence and of the sentence that are read together.
    fn windows(&self, lengths: Both<usize>) -> Vec<Both<Range<usize>>> {
        let own = parts(lengths.b, self.room.saturating_sub(lengths.a).max(self.room / 2));
        own.flat_map(|own| parts(lengths.a, self.room - own.len()).map(move |other| Both::new(other, own.clone())))
            .collect()
    }

    fn is_sure_of(&self, expected: Verdict, summary: &[f32]) -> bool {
        let Some((head, least)) = &self.heads.exit else { return false };
        let found: [f32; 4] = head.of_summary(summary, &mut LinearScratch::default());
        (0..VERDICTS.len()).any(|at| VERDICTS[at] == expected && found[at] >= least[at])
    }

    /// None if the input left early.
    fn output(&self, trace: &Trace, pieces: Both<&[usize]>, scratch: &mut LinearScratch) -> Option<Output> {
        if trace.summary.len() <= 2 * self.width() {
            return None;
        }
        let verdicts: [f32; 4] = self.heads.verdict.of_summary(&trace.summary, scratch);
        let [entailment, _, contradiction] = match &self.inference {
            Some(head) => head.of_summary(&trace.summary, scratch),
            None => [verdicts[0], verdicts[1] + verdicts[2], verdicts[3]],
        };
        let marks = self.states(trace, pieces).map(|states| self.heads.mark.probabilities(states, scratch));
        Some(Output { inference: Inference { entailment, contradiction }, verdicts, marks })
    }

    /// Judges sentences by their evidence. What is too long is read in parts. An input that leaves early gives none.
    pub fn read(&self, inputs: &[Input<'_>], scratch: &mut Scratch) -> Vec<Option<Output>> {
        let windows = Vec::from_iter(inputs.iter().map(|input| self.windows(input.pieces.map(<[usize]>::len))));
        let (mut pieces, mut expected) = (Vec::new(), Vec::new());
        for (input, windows) in inputs.iter().zip(&windows) {
            pieces.extend(windows.iter().map(|window| Both::each(|side| &input.pieces[side][window[side].clone()])));
            expected.resize(pieces.len(), input.expected.filter(|_| windows.len() == 1));
        }
        let leaves = |at: usize, summary: &[f32]| expected[at].is_some_and(|verdict| self.is_sure_of(verdict, summary));
        let traces = self.encoder.traces(&pieces, self.full_depth(&leaves), &mut scratch.encoder);
        let mut outputs = traces.iter().zip(pieces).map(|(trace, it)| self.output(trace, it, &mut scratch.linear));
        let mut found = Vec::new();
        for (input, windows) in inputs.iter().zip(&windows) {
            let own: Option<Vec<Output>> = outputs.by_ref().take(windows.len()).collect();
            found.push(own.map(|own| joined(input.pieces.map(<[usize]>::len), windows.iter().zip(own).collect())));
        }
        found
    }

    /// For the pieces of each premise and hypothesis, of any length.
    pub fn infer_pieces(&self, pairs: &[Both<&[usize]>], scratch: &mut Scratch) -> Vec<Inference> {
        let inputs = Vec::from_iter(pairs.iter().map(|&pieces| Input { pieces, expected: None }));
        self.read(&inputs, scratch).into_iter().flatten().map(|output| output.inference).collect()
    }

    /// For each premise and hypothesis, of any length.
    pub fn infer(&self, pairs: &[[&str; 2]], workers: Workers) -> Result<Vec<Inference>> {
        let of_turn = |scratch: &mut Scratch, pairs: &&[[&str; 2]]| {
            let pieces = Vec::from_iter(pairs.iter().map(|texts| texts.map(|text| self.pieces(text))));
            self.infer_pieces(&Vec::from_iter(pieces.iter().map(|[a, b]| Both::new(&a[..], &b[..]))), scratch)
        };
        let turn = PAIRS_A_TURN.min(pairs.len().div_ceil(workers.count())).max(1);
        Ok(workers.map_with(&Vec::from_iter(pairs.chunks(turn)), of_turn)?.concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_cover_everything_and_fit() {
        for (count, most) in [(0, 5), (5, 5), (6, 5), (1000, 126)] {
            let found = Vec::from_iter(parts(count, most));
            assert!(found.iter().all(|part| part.len() <= most));
            assert_eq!(Vec::from_iter(found.into_iter().flatten()), Vec::from_iter(0..count));
        }
    }
}
