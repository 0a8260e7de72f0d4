//! Predicates whose meaning vectors are each other's nearest.

use predalign_nn::Vectors;
use predalign_nn::kernels::argmax;

use super::edges::Edge;
use crate::annotation::Text;
use crate::lexicon::Lexicon;

/// Tuned on ecb-excerpts-dev.
const THRESHOLD: f32 = 0.45;

/// For each word, its vector in context joined to its lemma's vector. A cosine of two is the mean of both cosines.
pub(super) fn joint_vectors(text: &Text, words: impl Iterator<Item = usize>, lexicon: &Lexicon) -> Vectors {
    let mut vectors = Vectors::default();
    let mut joint = vec![0.0; text.meanings.width() + lexicon.vector_width()];
    for word in words {
        joint.fill(0.0);
        let (in_context, of_lemma) = joint.split_at_mut(text.meanings.width());
        text.meaning(word).add_to(in_context, 1.0);
        lexicon.vector(text.full_entry(word, lexicon)).add_to(of_lemma, 1.0);
        vectors.push(&joint);
    }
    vectors
}

pub(crate) fn links(a: &Text, b: &Text, threshold: Option<f32>, lexicon: &Lexicon) -> Vec<Edge> {
    let [ours, theirs] = [a, b].map(|text| joint_vectors(text, text.predicates().map(|frame| frame.word), lexicon));
    let (mut best, mut best_for_b) = (Vec::new(), vec![(f32::MIN, 0); theirs.len()]);
    ours.cosines(&theirs, |a, cosines| {
        best.extend(cosines.get(argmax(cosines)).map(|&score| Edge { a, b: argmax(cosines), score: score.min(1.0) }));
        for (best, &cosine) in best_for_b.iter_mut().zip(cosines).filter(|(best, cosine)| **cosine > best.0) {
            *best = (cosine, a);
        }
    });
    best.retain(|edge| best_for_b[edge.b].1 == edge.a && edge.score >= threshold.unwrap_or(THRESHOLD));
    best
}
