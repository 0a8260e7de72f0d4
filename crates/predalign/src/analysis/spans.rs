//! From an argument's head word to its span.

use std::borrow::Cow;
use std::ops::Range;

use super::analysed::Analysis;
use super::frame::Frame;
use super::tree;
use super::word::{Pos, Word};
use crate::text::{WordSet, clean};

/// What may end a name, even after a comma.
static SUFFIXES: WordSet = WordSet::new("jr jr. sr sr. ii iii inc inc. corp corp. ltd ltd. llc plc");
const PAIRS: [(&str, &str); 7] =
    [("(", ")"), ("[", "]"), ("“", "”"), ("‘", "’"), ("\"", "\""), ("``", "''"), ("'", "'")];

impl Analysis {
    /// Completes an analysis whose words and frames are in place.
    pub(super) fn finish(mut self) -> Self {
        self.children = tree::Children::new(&self.words);
        let respelled = |(at, word): (usize, &Word)| match clean(word.extent.of(&self.text)) {
            Cow::Owned(spelling) => Some((at, spelling)),
            Cow::Borrowed(_) => None,
        };
        self.respelled = self.words.iter().enumerate().filter_map(respelled).collect();
        let mut frames = std::mem::take(&mut self.frames);
        for frame in &mut frames {
            for at in 0..frame.arguments.len() {
                frame.arguments[at].words = self.argument_span(frame, frame.arguments[at].head);
            }
        }
        Self { frames, ..self }
    }

    /// The head's subtree, less the branch that holds the predicate and the branches that are its other arguments.
    fn argument_span(&self, frame: &Frame, head: usize) -> Range<usize> {
        let above: Vec<usize> = self.ancestors(frame.word).collect();
        let predicate = &self.words[frame.word];
        // A copula hangs from its complement, and so does the rest of its clause.
        let is_clause = predicate.head == Some(head) && predicate.relation == "cop";
        self.phrase(head, |at| {
            let word = &self.words[at];
            let is_other_clause =
                word.base_relation() == "conj" && (word.pos == Pos::Verb || self.child(at, "cop").is_some());
            let of_clause = matches!(
                word.base_relation(),
                "nsubj" | "csubj" | "expl" | "aux" | "mark" | "advcl" | "parataxis" | "cc" | "discourse"
            );
            let is_taken =
                at == frame.word || above.contains(&at) || frame.arguments.iter().any(|other| other.head == at);
            !(is_taken || is_clause && word.head == Some(head) && (of_clause || is_other_clause))
        })
    }

    /// The unbroken run of words around `head` that hang from it through words that `keep` accepts.
    pub(crate) fn phrase(&self, head: usize, keep: impl Fn(usize) -> bool) -> Range<usize> {
        let keep = |at: usize| !self.words[at].is_dateline && keep(at);
        let mut inside = vec![head];
        let mut next = 0;
        while let Some(&word) = inside.get(next) {
            inside.extend(self.children(word).filter(|&child| keep(child)));
            next += 1;
        }
        inside.sort_unstable();
        let belongs = |at: &usize| inside.binary_search(at).is_ok() || self.words[*at].pos == Pos::Punct && keep(*at);
        let sentence = self.sentence_of(head);
        let start = (sentence.start..head).rev().take_while(belongs).last().unwrap_or(head);
        let end = (head + 1..sentence.end).take_while(belongs).last().unwrap_or(head) + 1;
        self.trimmed(start..end, head)
    }

    /// A noun with its determiners, modifiers and the rest of its name, but with no preposition, apposition or clause.
    pub(crate) fn short_phrase(&self, head: usize) -> Range<usize> {
        let words = self.phrase(head, |at| {
            let word = &self.words[at];
            let is_of_phrase =
                word.relation == "nmod" && self.child(at, "case").is_some_and(|case| self.words[case].lemma == "of");
            match word.base_relation() {
                "case" | "punct" if word.head != Some(head) => true,
                "punct" => matches!(self.form(at), "-" | "\"" | "“" | "”"),
                "nmod" => is_of_phrase || at < head,
                "det" | "amod" | "compound" | "flat" | "nummod" | "fixed" | "goeswith" => true,
                "conj" | "cc" | "advmod" | "obl" => at < head && word.head != Some(head),
                _ => false,
            }
        });
        // A preposition may hang from a title or a modifier, and the end of a name from anywhere.
        let is_preposition = |at: usize| {
            matches!(self.words[at].pos, Pos::Adp | Pos::Sconj)
                && self.words[at].base_relation() == "case"
                && self.words[at].head.is_none_or(|above| self.words[above].pos != Pos::Num)
        };
        let start = (words.start..head).find(|&at| !is_preposition(at)).unwrap_or(head);
        // A phrase that the tree breaks off must not end in "of" or "the".
        let can_end = |&at: &usize| {
            !matches!(self.words[at].pos, Pos::Adp | Pos::Sconj | Pos::Det) || self.words[at].relation == "compound:prt"
        };
        let words = self.trimmed(start..(head + 1..words.end).rfind(can_end).unwrap_or(head) + 1, head);
        let next = words.end + usize::from(words.end < self.words.len() && self.form(words.end) == ",");
        let has_suffix = self.words[words.end - 1].pos == Pos::Propn
            && self.sentence_of(head).contains(&next)
            && SUFFIXES.has(self.form(next));
        words.start..if has_suffix { next + 1 } else { words.end }
    }

    /// A span less the punctuation and conjunctions at its edges, but with its brackets and quotes closed.
    pub(crate) fn trimmed(&self, words: Range<usize>, head: usize) -> Range<usize> {
        let is_kept = |at: &usize| *at == head || !matches!(self.words[*at].pos, Pos::Punct | Pos::Cconj);
        let mut start = words.clone().find(is_kept).unwrap_or(head);
        let mut end = words.clone().rfind(is_kept).unwrap_or(head) + 1;
        if (start..end).all(|at| self.words[at].pos != Pos::Punct) {
            return start..end;
        }
        for (open, close) in PAIRS {
            let count =
                |mark| (start..end).filter(|&at| self.words[at].pos == Pos::Punct && self.form(at) == mark).count();
            let (opened, closed) = (count(open), count(close));
            let is_odd = open == close && opened % 2 == 1;
            if let Some(at) =
                (end..words.end.min(end + 2)).find(|&at| self.form(at) == close).filter(|_| opened > closed || is_odd)
            {
                end = at + 1;
            } else if (closed > opened || is_odd) && start > words.start && self.form(start - 1) == open {
                start -= 1;
            }
        }
        start..end
    }
}

#[cfg(test)]
mod tests {
    use crate::analysis::external::sketch;

    fn spans(sentence: &str) -> Vec<String> {
        let analysis = sketch(&[sentence]);
        analysis.frames[0]
            .arguments
            .iter()
            .map(|argument| analysis.extent(&argument.words).of(&analysis.text).to_owned())
            .collect()
    }

    #[test]
    fn an_argument_does_not_swallow_its_relative_clause() {
        assert_eq!(
            spans("the/DET/2/det pilot/NOUN/0/root who/PRON/4/nsubj fled/VERB/2/acl:relcl | 4 flee.01 ARG0=2"),
            ["the pilot"]
        );
    }

    #[test]
    fn a_copula_s_complement_leaves_out_the_subject() {
        let sentence =
            "Kim/PROPN/4/nsubj is/AUX/4/cop a/DET/4/det judge/NOUN/0/root ./PUNCT/4/punct | 2 be.01 ARG1=1 ARG2=4";
        assert_eq!(spans(sentence), ["Kim", "a judge"]);
    }

    #[test]
    fn brackets_are_closed() {
        let sentence =
            "Roy/PROPN/5/nsubj (/PUNCT/3/punct 41/NUM/1/appos )/PUNCT/3/punct won/VERB/0/root | 5 win.01 ARG0=1";
        assert_eq!(spans(sentence), ["Roy ( 41 )"]);
    }
}
