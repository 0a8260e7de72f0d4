//! The line of counts with which every view opens.

use predalign::Verdict;
use serde::Serialize;

use super::events::{Events, Status};
use super::sources::{Digest, Mode};
use super::wording::{counted, sign};

/// "3 only in A".
#[derive(Serialize)]
pub struct Count {
    pub number: usize,
    pub words: String,
    pub verdict: Verdict,
    pub sign: &'static str,
    /// The text whose sentences it counts, if it is only one.
    pub text: Option<usize>,
}

impl Count {
    fn new(number: usize, words: impl Into<String>, verdict: Verdict, text: Option<usize>) -> Self {
        Self { number, words: words.into(), verdict, sign: sign(verdict), text }
    }

    fn of_nouns(number: usize, noun: &str, verdict: Verdict) -> Self {
        Self::new(number, counted(number, noun).split_once(' ').map_or(noun, |(_, words)| words), verdict, None)
    }
}

/// The conflicts, and then the sentences with each other verdict. A record without verdicts counts events instead.
pub fn counts(digest: &Digest<'_>, conflicts: usize) -> Vec<Count> {
    let sentences = |verdict, words: &str, text: Option<usize>| {
        let places = digest.with_verdict(verdict).filter(|place| text.is_none_or(|text| text == place.text));
        Count::new(places.count(), words, verdict, text)
    };
    let only_in = digest.texts.iter().map(|text| format!("only in {}", text.label)).enumerate();
    let mut counts = vec![Count::of_nouns(conflicts, "conflict", Verdict::Conflict)];
    match digest.mode {
        Mode::Diff => {
            counts.extend(only_in.map(|(text, words)| sentences(Verdict::Unsupported, &words, Some(text))));
            counts.push(sentences(Verdict::Partial, "partly shared", None));
            counts.push(sentences(Verdict::Supported, "shared", None));
        }
        Mode::Check => counts.extend([
            sentences(Verdict::Unsupported, "not in the source", None),
            sentences(Verdict::Partial, "partly supported", None),
            sentences(Verdict::Supported, "supported", None),
        ]),
        Mode::Unjudged => {
            let events = Events::of(digest);
            counts.push(Count::of_nouns(events.with(Status::Shared).count(), "shared event", Verdict::Supported));
            counts.extend(only_in.map(|(text, words)| {
                Count::new(events.only_in(text).count(), words, Verdict::Unsupported, Some(text))
            }));
        }
    }
    counts
}
