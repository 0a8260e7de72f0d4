//! The Giza baseline (Wang and Callison-Burch 2011, as Regneri et al. 2014 describe it): contiguous spans of aligned words.

use crate::analysis::Pos;
use crate::annotation::Text;
use crate::fragments::Cut;
use crate::records::Both;

/// The longest runs of aligned words whose counterparts are a run too, in any order.
pub(crate) fn cuts(texts: Both<&Text>, word_links: &[(usize, usize)]) -> Vec<Cut> {
    let mut links = word_links.to_vec();
    links.sort_unstable();
    let (mut cuts, mut start) = (Vec::new(), 0);
    while start < links.len() {
        let unbroken = 1 + links[start..].windows(2).take_while(|pair| pair[1].0 <= pair[0].0 + 1).count();
        let image = |length: usize| {
            let mut words: Vec<usize> = links[start..start + length].iter().map(|link| link.1).collect();
            words.sort_unstable();
            words.dedup();
            (words[words.len() - 1] - words[0] < words.len()).then(|| (length, words[0]..words[0] + words.len()))
        };
        let Some((length, theirs)) = (1..=unbroken).rev().find_map(image) else { break };
        let runs = Both::new(links[start].0..links[start + length - 1].0 + 1, theirs);
        let Both { a: ours, b: theirs } = Both::each(|side| {
            runs[side]
                .clone()
                .find(|&at| texts[side].words[at].pos != Pos::Punct)
                .map(|head| texts[side].trimmed(runs[side].clone(), head))
        });
        if let Some((ours, theirs)) = ours.zip(theirs).filter(|(ours, theirs)| ours.len().max(theirs.len()) > 1) {
            cuts.push(Cut::plain(Both::new(ours, theirs), word_links));
        }
        start += length;
    }
    cuts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_on_either_side_ends_a_span() {
        let [a, b] = ["a b c d e", "b a x c d"].map(|words| {
            crate::annotation::sketch(&[&words.split(' ').map(|word| format!("{word}/X/0/root ")).collect::<String>()])
        });
        let cuts = cuts(Both::new(&a, &b), &[(0, 1), (1, 0), (2, 3), (3, 4)]);
        assert_eq!(crate::fragments::spelled(Both::new(&a, &b), &cuts), [["a b", "b a"], ["c d", "c d"]]);
    }
}
