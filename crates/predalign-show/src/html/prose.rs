//! A whole text as paragraphs of sentences, with its marked words and its event words.

use std::collections::BTreeSet;
use std::ops::Range;

use predalign::Verdict;
use serde::Serialize;

use crate::digest::wording::sign;
use crate::digest::{Digest, Dispute, Place, Text};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Mark {
    Lacking,
    Differing,
}

/// How one character is shown.
#[derive(Clone, Copy, Default)]
struct Look {
    mark: Option<Mark>,
    /// The predicate that it belongs to, if that tells an event.
    word: Option<usize>,
}

#[derive(Serialize)]
struct Run {
    text: String,
    word: Option<usize>,
}

/// Runs with one mark.
#[derive(Serialize)]
struct Stretch {
    mark: Option<Mark>,
    runs: Vec<Run>,
}

#[derive(Serialize)]
struct ShownSentence {
    number: usize,
    /// What lies between it and the sentence before.
    before: String,
    verdict: Option<Verdict>,
    sign: Option<&'static str>,
    weight: f64,
    is_boilerplate: bool,
    stretches: Vec<Stretch>,
}

#[derive(Default, Serialize)]
pub struct Paragraph {
    /// The name of the source that begins here, if the text was joined from several.
    origin: Option<String>,
    sentences: Vec<ShownSentence>,
    /// What lies between its last sentence and the next paragraph.
    after: String,
}

fn looks(digest: &Digest<'_>, text: usize, disputes: &[Dispute]) -> Vec<Look> {
    let mut looks = vec![Look::default(); digest.texts[text].len()];
    let mut change = |chars: Range<usize>, change: &dyn Fn(&mut Look)| {
        looks.get_mut(chars).into_iter().flatten().for_each(change);
    };
    for chars in digest.standings[text].iter().flat_map(|standing| standing.lacking()) {
        change(chars, &|look| look.mark = Some(Mark::Lacking));
    }
    let disputed = disputes.iter().flat_map(|dispute| &dispute.sentences).filter(|(place, _)| place.text == text);
    for chars in disputed.flat_map(|(_, marks)| marks) {
        change(chars.clone(), &|look| look.mark = Some(Mark::Differing));
    }
    for &word in digest.events.iter().flat_map(|event| event.by_text[text]) {
        let predicate = &digest.texts[text].side.predicates[word];
        change(predicate.start..predicate.end, &|look| look.word = Some(word));
    }
    looks
}

fn stretches(text: &Text<'_>, chars: Range<usize>, looks: &[Look]) -> Vec<Stretch> {
    let mut done = chars.start;
    let mut run = |looks: &[Look]| {
        done += looks.len();
        Run { text: text.slice(done - looks.len()..done).into(), word: looks[0].word }
    };
    let stretch = |looks: &[Look]| Stretch {
        mark: looks[0].mark,
        runs: looks.chunk_by(|one, next| one.word == next.word).map(&mut run).collect(),
    };
    looks.get(chars).unwrap_or_default().chunk_by(|one, next| one.mark == next.mark).map(stretch).collect()
}

pub fn paragraphs(digest: &Digest<'_>, at: usize, disputes: &[Dispute]) -> Vec<Paragraph> {
    let (text, looks) = (&digest.texts[at], looks(digest, at, disputes));
    let disputed: BTreeSet<&Place> = disputes.iter().flat_map(|dispute| dispute.sentences.keys()).collect();
    let (mut paragraphs, mut current) = (Vec::new(), Paragraph::default());
    let (mut done, mut last_origin) = (0, None);
    for (number, sentence) in text.side.sentences.iter().enumerate() {
        let mut before = text.slice(done..sentence.start);
        if before.matches('\n').count() > 1 && !current.sentences.is_empty() {
            paragraphs.push(Paragraph {
                after: std::mem::take(&mut before).trim_end().into(),
                ..std::mem::take(&mut current)
            });
        }
        let origin = text.origin(sentence.start);
        if current.sentences.is_empty() {
            current.origin = origin.clone().filter(|_| origin != last_origin);
            (before, last_origin) = (before.trim_start(), origin);
        }
        let place = Place { text: at, sentence: number };
        // A sentence that was not judged, as in the source of `check`, still shows that it is in a conflict.
        let verdict = digest.standing(place).verdict().or(disputed.contains(&place).then_some(Verdict::Conflict));
        current.sentences.push(ShownSentence {
            number,
            before: before.into(),
            verdict,
            sign: verdict.filter(|&verdict| verdict != Verdict::Supported).map(sign),
            weight: digest.standing(place).weight().get(),
            is_boilerplate: sentence.boilerplate,
            stretches: stretches(text, sentence.start..sentence.end, &looks),
        });
        done = sentence.end;
    }
    paragraphs.push(Paragraph { after: text.slice(done..text.len()).trim_end().into(), ..current });
    paragraphs
}
