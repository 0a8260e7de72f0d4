//! Fixed expressions, such as "per cent" and "heart attack". No fragment starts or ends inside one.

use std::ops::Range;

use predalign_nn::Strings;

use crate::annotation::Text;

/// The most words in an expression.
const LONGEST: usize = 4;

/// Each is in lower case, with spaces between its words.
pub(super) struct Expressions(pub Strings);

impl Expressions {
    /// The words of a run that are in one expression with the word before them. An expression's last word may be
    /// inflected, as in "heart attacks", and so may its first, as in "took place".
    pub fn continuations(&self, text: &Text, run: &Range<usize>) -> Vec<usize> {
        let forms = Vec::from_iter(run.clone().map(|at| text.form(at).to_lowercase()));
        let mut found = Vec::new();
        for start in run.clone() {
            for end in start + 2..=run.end.min(start + LONGEST) {
                let written = &forms[start - run.start..end - run.start];
                let is_known_with = |at: usize| {
                    let (mut words, lemma) =
                        (Vec::from_iter(written.iter().map(String::as_str)), &text.words[at].lemma);
                    let is_inflected = !lemma.eq_ignore_ascii_case(words[at - start]);
                    words[at - start] = lemma;
                    is_inflected && self.0.find(&words.join(" ")).is_some()
                };
                if self.0.find(&written.join(" ")).is_some() || is_known_with(start) || is_known_with(end - 1) {
                    found.extend(start + 1..end);
                }
            }
        }
        found
    }
}
