//! LemmaId (Roth and Frank 2012, section 5.2): every pair of predicates with one lemma.

use rustc_hash::FxHashMap;

use crate::alignment::Edge;
use crate::annotation::Text;

pub(crate) fn links(a: &Text, b: &Text) -> Vec<Edge> {
    let mut by_lemma = FxHashMap::<_, Vec<usize>>::default();
    for (at, frame) in b.predicates().enumerate() {
        by_lemma.entry(b.words[frame.word].lemma_key).or_default().push(at);
    }
    let partners =
        a.predicates().enumerate().filter_map(|(at, frame)| Some((at, by_lemma.get(&a.words[frame.word].lemma_key)?)));
    partners.flat_map(|(a, partners)| partners.iter().map(move |&b| Edge { a, b, score: 1.0 })).collect()
}
