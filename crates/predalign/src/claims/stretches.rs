//! Cuts a sentence where a courtesy, a label or a frame may end and a claim begin, or the other way round.

use std::ops::Range;

use crate::analysis::{Analysis, Pos};
use crate::text::among;

/// An opening phrase or a frame, such as "Going by the documents that you sent," has no more words.
const LONGEST_OPENING: usize = 12;

fn is_finite(text: &Analysis, word: usize) -> bool {
    matches!(text.words[word].tag.as_str(), "VBZ" | "VBP" | "VBD" | "MD")
}

/// Whether some words have a subject and a verb.
pub(super) fn is_clause(text: &Analysis, words: &Range<usize>) -> bool {
    let is_subject = |at: usize| matches!(text.words[at].base_relation(), "nsubj" | "expl" | "csubj");
    words.clone().any(is_subject) && words.clone().any(|at| is_finite(text, at))
}

/// Whether some words have no verb that states or commands.
pub(super) fn is_fragment(text: &Analysis, words: &Range<usize>) -> bool {
    !is_clause(text, words) && !words.clone().take(3).any(|at| text.words[at].tag == "VB")
}

pub(super) fn is_negation(text: &Analysis, word: usize) -> bool {
    among(text.form(word), "not n't n’t no never cannot none neither nothing unable")
}

/// Some words less the punctuation and the joining words at their edges, which served other words.
pub(super) fn trimmed(text: &Analysis, mut words: Range<usize>, is_after_others: bool) -> Range<usize> {
    let is_pause = |at: usize| among(text.form(at), ", ; : — – - --");
    let is_joint =
        |at: usize| is_pause(at) || is_after_others && among(text.form(at), "but and so though although that");
    let is_sign = |at: usize| text.form(at) == "-" && text.words.get(at + 1).is_some_and(|_| is_glued(text, at + 1));
    let is_pronoun = |at: usize| matches!(text.words[at].pos, Pos::Pron | Pos::Det);
    words.start = words.clone().find(|&at| !is_joint(at) || is_sign(at) || is_pronoun(at)).unwrap_or(words.end);
    words.end = words.clone().rfind(|&at| !is_pause(at)).map_or(words.start, |last| last + 1);
    words
}

fn is_glued(text: &Analysis, word: usize) -> bool {
    text.words[word - 1].extent.bytes.end == text.words[word].extent.bytes.start
}

/// Where what is reported starts in "The article says that it closed". What is denied to be said is never cut off.
fn reported(text: &Analysis, words: &Range<usize>) -> Option<usize> {
    let is_reported = |&at: &usize| {
        let is_subject = matches!(text.words[at].base_relation(), "ccomp" | "csubj");
        is_subject && text.words[at].head.is_some_and(|head| (words.start..at).contains(&head))
    };
    let clause = words.clone().find(is_reported)?;
    let first = text.phrase(clause, |_| true).start;
    let is_asked = among(text.form(first), "if whether what which who when where why how");
    let is_denied = (words.start..first).any(|at| is_negation(text, at));
    // What one is sorry or glad about is what the asker said.
    let is_felt = text.words[clause].head.is_some_and(|head| among(text.form(head), "sorry glad hear hope understand"));
    Some(first)
        .filter(|_| !is_felt)
        .filter(|_| first > words.start && first - words.start <= LONGEST_OPENING && !is_asked && !is_denied)
}

/// The runs of words between pauses. Each ends with its pause.
fn runs(text: &Analysis, words: &Range<usize>) -> Vec<Range<usize>> {
    let (mut runs, mut start, mut depth) = (Vec::new(), words.start, 0);
    for at in words.start..words.end - 1 {
        depth += i32::from(text.form(at) == "(") - i32::from(text.form(at) == ")");
        let is_pause = text.form(at) == "—" || among(text.form(at), ", ; : – - --") && !is_glued(text, at + 1);
        if depth <= 0 && (is_pause || among(text.form(at + 1), "but")) {
            runs.push(std::mem::replace(&mut start, at + 1)..at + 1);
        }
    }
    runs.push(start..words.end);
    runs
}

/// A sentence's stretches. A comma inside a list cuts nothing.
pub(crate) fn stretches(text: &Analysis, words: &Range<usize>) -> Vec<Range<usize>> {
    let mut found = Vec::<Range<usize>>::new();
    for run in runs(text, words) {
        let turns = among(text.form(run.start), "but so though although however please according");
        let goes_on = |last: &Range<usize>| {
            let is_opening = !is_clause(text, last) && last.len() <= LONGEST_OPENING;
            let is_relative = among(text.form(run.start), "which who whose where");
            let has_verb = run.clone().any(|at| is_finite(text, at) || text.words[at].tag == "VB");
            let stands_alone = !is_relative && !is_fragment(text, &run) || is_opening && has_verb;
            let follows_interjection =
                last.len() == 2 && last.start == words.start && text.words[last.start].pos == Pos::Intj;
            text.form(last.end - 1) == "," && !turns && !stands_alone && !follows_interjection
        };
        match found.last_mut() {
            Some(last) if goes_on(last) => last.end = run.end,
            _ => found.push(run),
        }
    }
    let halves = |own: Range<usize>| match reported(text, &own) {
        Some(cut) => vec![own.start..cut, cut..own.end],
        None => vec![own],
    };
    found.into_iter().flat_map(halves).collect()
}
