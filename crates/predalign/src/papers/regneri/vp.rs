//! The VP baseline (Regneri and Wang 2012, as Regneri et al. 2014 describe it): verb phrases with words in common.

use std::ops::Range;

use crate::alignment::{Edge, one_to_one};
use crate::analysis::Pos;
use crate::annotation::Text;
use crate::fragments::{Cut, Runs};
use crate::records::Both;

/// Each verb with what follows it in its own clause.
fn verb_phrases(text: &Text, run: &Range<usize>) -> Vec<Range<usize>> {
    let phrase = |verb: usize| {
        text.phrase(verb, |at| {
            at > verb
                && (text.words[at].head != Some(verb)
                    || !matches!(text.words[at].base_relation(), "nsubj" | "conj" | "parataxis"))
        })
    };
    run.clone().filter(|&at| text.words[at].pos == Pos::Verb).map(phrase).filter(|words| words.len() > 1).collect()
}

/// Each verb phrase is paired with the one that shares most of its words, by string or by the word alignment.
pub(crate) fn cuts(Both { a, b }: Both<&Text>, runs: &Runs, word_links: &[(usize, usize)]) -> Vec<Cut> {
    let pairs = runs.a.clone().flat_map(|x| runs.b.clone().map(move |y| (x, y)));
    let matched: Vec<_> = pairs
        .filter(|&(x, y)| {
            a.terms[x].is_content && (a.form(x).eq_ignore_ascii_case(b.form(y)) || word_links.contains(&(x, y)))
        })
        .collect();
    let (ours, theirs) = (verb_phrases(a, &runs.a), verb_phrases(b, &runs.b));
    let cut = |a: usize, b: usize| Cut::plain(Both::new(ours[a].clone(), theirs[b].clone()), &matched);
    let edges = (0..ours.len()).flat_map(|a| (0..theirs.len()).map(move |b| (a, b))).map(|(a, b)| Edge {
        a,
        b,
        score: cut(a, b).score,
    });
    one_to_one(edges.filter(|edge| edge.score > 0.0).collect()).iter().map(|edge| cut(edge.a, edge.b)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::annotation::sketch;

    #[test]
    fn verb_phrases_with_a_word_in_common_pair_up() {
        let a = sketch(&[
            "Kim/PROPN/2/nsubj sold/VERB/0/root boats/NOUN/2/obj and/CCONJ/5/cc left/VERB/2/conj town/NOUN/5/obj",
        ]);
        let b = sketch(&["She/PRON/2/nsubj traded/VERB/0/root old/ADJ/4/amod boats/NOUN/2/obj"]);
        assert_eq!(
            crate::fragments::spelled(Both::new(&a, &b), &cuts(Both::new(&a, &b), &Both::new(0..6, 0..4), &[])),
            [["sold boats", "traded old boats"]]
        );
    }
}
