//! A name or a number that answers no known question. All that can be asked is that the source has it.

use std::ops::Range;

use crate::analysis::Pos;
use crate::annotation::{Agreement, Text};

/// The first sentence of the source that has all the values and the other words.
pub(super) fn sentence_with(script: &Text, words: &Range<usize>, source: &Text) -> Option<usize> {
    let values = script.values_in(words);
    let is_wanted = |&at: &usize| {
        script.words[at].pos != Pos::Punct
            && script.carries_meaning(at)
            && !values.iter().any(|it| it.words.contains(&at))
    };
    let others = Vec::from_iter(words.clone().filter(is_wanted));
    source.sentences.iter().position(|theirs| {
        let is_same = |own: usize, their: usize| {
            script.terms[own].key == source.terms[their].key
                || script.form(own).eq_ignore_ascii_case(source.form(their))
        };
        let given = source.values_in(theirs);
        values.iter().all(|value| given.iter().any(|it| value.against(it) <= Agreement::Follows))
            && others.iter().all(|&own| theirs.clone().any(|their| is_same(own, their)))
    })
}
