//! The well-formed phrases of a sentence: a head with a run of its dependents, less some outer modifiers.

use std::ops::Range;

use super::expressions::Expressions;
use crate::analysis::Pos;
use crate::annotation::{Text, is_negator};
use crate::text::among;

/// No fragment is longer than this, in words.
pub(super) const LONGEST: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Phrase {
    pub head: usize,
    pub words: Range<usize>,
    /// Whether it leaves out a complement that its head needs, as "police arrested" does.
    pub is_open: bool,
    /// Whether it starts with its own preposition or conjunction, which is of use only when that is the reworded word.
    pub has_marker: bool,
}

/// Whether a head cannot do without this dependent.
fn is_bound(text: &Text, child: usize) -> bool {
    matches!(text.words[child].base_relation(), "flat" | "fixed" | "goeswith" | "cop")
        || text.words[child].relation == "compound:prt"
        || is_negator(text, child)
        || text.words[child].lemma == "what" && text.words[child].relation == "obj"
        || text.words[child].relation == "compound"
            && text.words[child].head.is_some_and(|head| matches!(text.words[head].pos, Pos::Propn | Pos::Num))
}

fn is_complement(text: &Text, child: usize) -> bool {
    let is_core = || {
        text.words[child].head.and_then(|head| text.frame_at(head)).is_some_and(|frame| {
            frame.arguments.iter().any(|argument| argument.head == child && argument.role == "ARG1")
        })
    };
    match text.words[child].base_relation() {
        "obj" | "xcomp" | "ccomp" => true,
        "obl" => is_core(),
        _ => false,
    }
}

/// Where a phrase of this head can end, each with whether it is open. A phrase inside another is never open.
fn ends(text: &Text, head: usize, depth: usize) -> Vec<(usize, bool)> {
    let after = || text.children(head).filter(move |&child| child > head && text.words[child].pos != Pos::Punct);
    let (bound, complement) =
        (after().rfind(|&child| is_bound(text, child)), after().rfind(|&child| is_complement(text, child)));
    let mut found = if bound.is_none() { vec![(head + 1, complement.is_some())] } else { Vec::new() };
    for child in
        after().filter(|&child| child < head + LONGEST && bound.is_none_or(|bound| child >= bound) && depth < 4)
    {
        let is_open = complement.is_some_and(|complement| child < complement);
        found.extend(
            ends(text, child, depth + 1).into_iter().filter(|(_, is_open)| !is_open).map(|(end, _)| (end, is_open)),
        );
    }
    found
}

/// The first word of a head's subtree.
fn leftmost(text: &Text, head: usize) -> usize {
    std::iter::successors(Some(head), |&word| {
        text.children(word).find(|&child| child < word && text.words[child].pos != Pos::Punct)
    })
    .last()
    .unwrap_or(head)
}

/// Where a phrase of this head can start. It takes no preposition or conjunction of its own.
fn starts(text: &Text, head: usize) -> Vec<usize> {
    let before = || text.children(head).filter(move |&child| child < head && text.words[child].pos != Pos::Punct);
    let bound = before().find(|&child| is_bound(text, child) && text.words[child].relation != "cop");
    let is_opener = |child: usize| matches!(text.words[child].base_relation(), "case" | "mark" | "cc" | "discourse");
    let opener = before().rfind(|&child| is_opener(child));
    let mut found: Vec<usize> = before()
        .filter(|&child| bound.is_none_or(|bound| child <= bound) && opener.is_none_or(|opener| child > opener))
        .map(|child| leftmost(text, child))
        .collect();
    found.extend(bound.is_none().then_some(head));
    found
}

/// Whether a date or a time of day has words both before this place and from it on.
fn cuts_date(text: &Text, at: usize) -> bool {
    text.values_in(&(0..at)).last().is_some_and(|value| at < value.core.end && value.dimension().is_none())
}

/// Whether a run cuts through a date, a hyphenated word, a clitic, brackets or quotes, or holds words that are not its head's.
fn is_ragged(text: &Text, head: usize, words: &Range<usize>) -> bool {
    let is_glued = |at: usize| {
        at > 0 && at < text.words.len() && text.words[at - 1].extent.bytes.end == text.words[at].extent.bytes.start
    };
    let splits = |at: usize| {
        is_glued(at) && [at - 1, at].iter().all(|&word| text.words[word].pos != Pos::Punct || text.form(word) == "-")
    };
    let marks = words
        .clone()
        .filter(|&at| matches!(text.form(at), "(" | ")" | "[" | "]" | "\"" | "“" | "”" | "``" | "''"))
        .count();
    let is_foreign = |at: usize| {
        at != head
            && text.words[at].pos != Pos::Punct
            && !text.ancestors(at).take_while(|above| words.contains(above)).any(|above| above == head)
    };
    let is_relative = text.words[words.start].tag.starts_with('W') && text.words[head].relation == "acl:relcl";
    // Tokenised text has a space before a clitic, and a tree may hang a conjunction below the phrase's head.
    let first = text.form(words.start);
    let is_stranded =
        among(first, "n't n’t 's ’s 're ’re 've ’ve 'd ’d 'll ’ll 'm ’m") || text.words[words.start].relation == "cc";
    is_stranded
        || [words.start, words.end].into_iter().any(|at| cuts_date(text, at))
        || splits(words.start)
        || splits(words.end) && text.words[words.end].tag != "POS"
        || marks % 2 == 1
        || is_relative
        || words.clone().any(|at| at != head && text.words[at].relation == "parataxis")
        || words.clone().any(is_foreign)
}

pub(super) fn phrases(text: &Text, run: &Range<usize>, expressions: &Expressions) -> Vec<Phrase> {
    let (mut found, continuations) = (Vec::new(), expressions.continuations(text, run));
    let can_head = |&at: &usize| {
        text.terms[at].is_content && !matches!(text.words[at].base_relation(), "flat" | "fixed") && !is_bound(text, at)
            || text.words[at].pos == Pos::Verb
            || text.words[at].tag.starts_with('W')
    };
    for head in run.clone().filter(can_head) {
        let ends = ends(text, head, 0);
        let marker = text
            .children(head)
            .find(|&child| child < head && matches!(text.words[child].base_relation(), "case" | "mark"));
        for start in starts(text, head).into_iter().chain(marker) {
            let fits = |words: &Range<usize>| {
                words.len() <= LONGEST
                    && run.start <= words.start
                    && words.end <= run.end
                    && words.contains(&head)
                    && !continuations.iter().any(|&at| at == words.start || at == words.end)
                    && !is_ragged(text, head, words)
            };
            found.extend(ends.iter().filter(|(end, _)| fits(&(start..*end))).map(|&(end, is_open)| Phrase {
                head,
                words: start..end,
                is_open,
                has_marker: marker == Some(start),
            }));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The phrases of one head that leave out no complement.
    fn closed(sentence: &str, words: Range<usize>, head: usize) -> Vec<String> {
        let text = crate::annotation::sketch(&[sentence]);
        let store = crate::models::ModelFolder::default().open(crate::models::File::Phrases).unwrap();
        let all = phrases(&text, &words, &Expressions(store.strings("expressions").unwrap()));
        let own = all.iter().filter(|phrase| phrase.head == head && !phrase.is_open);
        own.map(|phrase| text.extent(&phrase.words).of(&text.text).into()).collect()
    }

    #[test]
    fn a_phrase_keeps_its_particle_and_cuts_only_between_dependents() {
        let sentence = "Kim/PROPN/2/nsubj called/VERB/0/root off/ADP/2/compound:prt the/DET/5/det race/NOUN/2/obj \
                        in/ADP/7/case Leeds/PROPN/5/nmod";
        assert_eq!(closed(sentence, 1..7, 1), ["called off the race", "called off the race in Leeds"]);
    }

    #[test]
    fn a_fixed_expression_is_not_cut_whatever_its_tree() {
        assert_eq!(closed("six/NUM/0/root per/ADP/3/case cent/NOUN/1/nmod", 0..3, 0), ["six", "six per cent"]);
        assert_eq!(closed("six/NUM/0/root per/ADP/3/case cent/NOUN/1/nmod", 0..3, 2), ["per cent"]);
        let sentence = "mild/ADJ/3/amod heart/NOUN/3/compound attack/NOUN/0/root";
        assert_eq!(closed(sentence, 0..3, 2), ["mild heart attack", "heart attack"]);
    }
}
