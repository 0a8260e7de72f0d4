//! WordAlign (Roth and Frank 2012, section 5.2): the predicates that a statistical word aligner links.

use super::word_model;
use crate::alignment::{Edge, sentence_pairs};
use crate::analysis::{Analysis, Key};
use crate::annotation::Text;
use crate::error::{Error, Result};
use crate::records::Both;

pub(crate) fn links(a: &Text, b: &Text, word_links: &[(usize, usize)]) -> Vec<Edge> {
    word_links
        .iter()
        .filter_map(|&(i, j)| Some(Edge { a: a.predicate_at(i)?, b: b.predicate_at(j)?, score: 1.0 }))
        .collect()
}

/// The word links of each pair of texts, from one model trained on them all.
pub(crate) fn train_and_align(pairs: &[Both<&Analysis>]) -> Vec<Vec<(usize, usize)>> {
    let mut found = Vec::new();
    for (pair, Both { a, b }) in pairs.iter().enumerate() {
        for Both { a: ours, b: theirs } in sentence_pairs::find(a, b) {
            let lemmas = |text: &Analysis, words: &std::ops::Range<usize>| {
                text.words[words.clone()].iter().map(|word| word.lemma_key).collect::<Vec<Key>>()
            };
            found.push((pair, [ours.start, theirs.start], [lemmas(a, &ours), lemmas(b, &theirs)]));
        }
    }
    let sentences: Vec<_> = found.iter().map(|(_, _, [a, b])| [&a[..], &b[..]]).collect();
    let mut links = vec![Vec::new(); pairs.len()];
    for ((pair, [first_a, first_b], _), aligned) in found.iter().zip(word_model::align(&sentences)) {
        links[*pair].extend(aligned.iter().map(|(a, b)| (first_a + a, first_b + b)));
    }
    links
}

/// Another aligner's links, which count the tokens between white space from 0, as links between our words.
pub(crate) fn from_tokens(texts: Both<&Analysis>, token_links: &[(usize, usize)]) -> Result<Vec<(usize, usize)>> {
    let Both { a, b } = texts.map(|text| {
        let words: Vec<usize> = (0..text.words.len()).collect();
        words
            .chunk_by(|&x, &y| text.words[x].extent.bytes.end == text.words[y].extent.bytes.start)
            .map(<[usize]>::to_vec)
            .collect::<Vec<_>>()
    });
    let mut links = Vec::new();
    for &(i, j) in token_links {
        let outside =
            || Error::Input(format!("the word link {i}-{j} is outside texts of {} and {} tokens", a.len(), b.len()));
        let (ours, theirs) = a.get(i).zip(b.get(j)).ok_or_else(outside)?;
        links.extend(ours.iter().flat_map(|&one| theirs.iter().map(move |&other| (one, other))));
    }
    links.sort_unstable();
    links.dedup();
    Ok(links)
}
