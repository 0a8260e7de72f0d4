//! A pair of fragments, whichever method cut it.

use std::ops::Range;

use crate::annotation::Text;
use crate::records::{Both, Pattern, Relation, Which};

/// Two runs of words.
pub(crate) type Runs = Both<Range<usize>>;

/// A pair of fragments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub words: Runs,
    pub relation: Option<Relation>,
    pub score: f32,
    pub pattern: Option<Pattern>,
}

impl Cut {
    pub fn is_reworded(&self, texts: Both<&Text>) -> bool {
        let Both { a: ours, b: theirs } = Both::each(|side| {
            self.words[side].clone().filter(|&at| texts[side].carries_meaning(at)).collect::<Vec<_>>()
        });
        let letters = |side: Which, words: &[usize]| {
            words
                .iter()
                .flat_map(|&at| texts[side].form(at).chars())
                .filter(|c| c.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect::<String>()
        };
        let is_same = |(&x, &y): (&usize, &usize)| {
            texts.a.terms[x].key == texts.b.terms[y].key || texts.a.form(x).eq_ignore_ascii_case(texts.b.form(y))
        };
        !(ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_same))
            && letters(Which::A, &ours) != letters(Which::B, &theirs)
    }

    /// A cut by one of the paper's methods, scored by the share of its words that are matched across.
    pub fn plain(words: Runs, matched: &[(usize, usize)]) -> Self {
        let inside = || matched.iter().filter(|(a, b)| words.a.contains(a) && words.b.contains(b));
        let count = words.a.clone().filter(|&a| inside().any(|link| link.0 == a)).count()
            + words.b.clone().filter(|&b| inside().any(|link| link.1 == b)).count();
        Self { score: count as f32 / (words.a.len() + words.b.len()) as f32, words, relation: None, pattern: None }
    }
}

#[cfg(test)]
pub(crate) fn spelled(texts: Both<&Text>, cuts: &[Cut]) -> Vec<[String; 2]> {
    cuts.iter()
        .map(|cut| Both::each(|side| texts[side].extent(&cut.words[side]).of(&texts[side].text).to_owned()).into())
        .collect()
}
