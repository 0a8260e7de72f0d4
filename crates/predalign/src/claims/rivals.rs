//! Finds another source that speaks of what a claim does, so that the judge can be asked whether the two agree.

use std::ops::Range;

use crate::analysis::Pos;
use crate::annotation::Text;
use crate::records::Part;

/// The share of a claim's words, less its values and by their rarity, that a sentence needs to be about the same thing.
const LEAST_SHARE: f32 = 0.6;

pub(super) fn part_of(source: &Text, sentence: usize, parts: &[Part]) -> usize {
    let start = source.offset(source.sentences[sentence].start);
    parts.partition_point(|part| part.start <= start).saturating_sub(1)
}

/// The source, other than those `heard`, with the sentence that is most like some words of a script.
pub(super) fn rival(
    script: &Text,
    words: &Range<usize>,
    source: &Text,
    parts: &[Part],
    heard: &[usize],
) -> Option<usize> {
    let values = script.values_in(words);
    let others = Vec::from_iter(words.clone().filter(|at| !values.iter().any(|value| value.words.contains(at))));
    let topic = script.bag(others.iter().copied());
    // "The Solo plan costs $9" is no rival of "The Crew plan costs $30".
    let is_subject = |&at: &usize| {
        let heads_subject = |word: usize| script.words[word].base_relation() == "nsubj";
        let is_of_subject = heads_subject(at) || script.words[at].head.is_some_and(heads_subject);
        script.terms[at].is_content && (is_of_subject || script.words[at].pos == Pos::Propn)
    };
    let subject = Vec::from_iter(others.iter().copied().filter(is_subject));
    let has_subject = |part: &Part| {
        let is_inside = |&word: &usize| (part.start..part.end).contains(&source.offset(word));
        subject.iter().all(|&own| source.uses(script.terms[own].key).iter().any(is_inside))
    };
    let mut best = (LEAST_SHARE, None);
    for (sentence, theirs) in source.sentences.iter().enumerate() {
        let (share, part) = (topic.share_in(&source.bag(theirs.clone())), part_of(source, sentence, parts));
        if share > best.0 && !heard.contains(&part) && has_subject(&parts[part]) {
            best = (share, Some(part));
        }
    }
    best.1
}
