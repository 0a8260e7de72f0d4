//! The predicate that each word tells about most nearly.

use crate::analysis::Pos;
use crate::annotation::Text;

pub(super) fn governors(text: &Text) -> Vec<Option<usize>> {
    let mut nearest = vec![(usize::MAX, None); text.words.len()];
    for (predicate, frame) in text.predicates().enumerate() {
        // A verb's argument goes before a noun's of the same size.
        let handicap = usize::from(text.words[frame.word].pos != Pos::Verb);
        for argument in frame.arguments.iter().filter(|argument| !argument.is_inherited) {
            let size = 2 * argument.words.len() + handicap;
            argument.words.clone().for_each(|at| nearest[at] = nearest[at].min((size, Some(predicate))));
        }
    }
    let above = |at: usize| {
        let of_clause = |head: usize| text.predicate_at(head).or_else(|| text.predicate_at(text.child(head, "cop")?));
        std::iter::once(at).chain(text.ancestors(at)).find_map(of_clause)
    };
    let own = |at: usize| text.predicate_at(at).filter(|_| text.words[at].pos == Pos::Verb);
    (0..text.words.len()).map(|at| own(at).or(nearest[at].1).or_else(|| above(at))).collect()
}
