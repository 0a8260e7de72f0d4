//! A whole text as blocks of sentences, with its marked words and its event words.

use std::collections::BTreeSet;
use std::ops::Range;

use predalign::{BlockKind, Verdict};
use serde::Serialize;

use crate::digest::wording::sign;
use crate::digest::{ConflictGroup, Digest, Place, Text};
use crate::shapes::{Style, markup, shapes};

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
    is_markup: bool,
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
    /// The white space between it and the sentence before.
    before: String,
    verdict: Option<Verdict>,
    sign: Option<&'static str>,
    weight: f64,
    is_boilerplate: bool,
    /// A sentence that is no row has one.
    cells: Vec<Vec<Stretch>>,
}

/// A block, or the rows of a table.
#[derive(Serialize)]
pub struct Passage {
    /// The name of the source that begins here, if the text was joined from several.
    origin: Option<String>,
    style: Style,
    sentences: Vec<ShownSentence>,
}

fn looks(digest: &Digest<'_>, text: usize, disputes: &[ConflictGroup]) -> Vec<Look> {
    let is_markup = markup(digest.texts[text].side, digest.texts[text].len());
    let mut looks = Vec::from_iter(is_markup.into_iter().map(|is_markup| Look { is_markup, ..Look::default() }));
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
        let written = text.slice(done - looks.len()..done).chars().zip(looks);
        Run { text: written.filter(|(_, look)| !look.is_markup).map(|(c, _)| c).collect(), word: looks[0].word }
    };
    let stretch = |looks: &[Look]| Stretch {
        mark: looks[0].mark,
        runs: looks.chunk_by(|one, next| one.word == next.word).map(&mut run).collect(),
    };
    looks.get(chars).unwrap_or_default().chunk_by(|one, next| one.mark == next.mark).map(stretch).collect()
}

pub fn passages(digest: &Digest<'_>, at: usize, disputes: &[ConflictGroup]) -> Vec<Passage> {
    let (text, looks) = (&digest.texts[at], looks(digest, at, disputes));
    let disputed: BTreeSet<&Place> = disputes.iter().flat_map(|dispute| dispute.sentences.keys()).collect();
    let shown = |number: usize, before: &str, cells: Vec<Range<usize>>| {
        let place = Place { text: at, sentence: number };
        // A sentence that was not judged, as in the source of `check`, still shows that it is in a conflict.
        let verdict = digest.standing(place).verdict().or(disputed.contains(&place).then_some(Verdict::Conflict));
        ShownSentence {
            number,
            before: before.into(),
            verdict,
            sign: verdict.filter(|&verdict| verdict != Verdict::Supported).map(sign),
            weight: digest.standing(place).weight().get(),
            is_boilerplate: text.side.sentences[number].boilerplate,
            cells: cells.into_iter().map(|chars| stretches(text, chars, &looks)).collect(),
        }
    };
    let (all, shapes) = (&text.side.sentences, shapes(text));
    let (mut passages, mut done, mut last_origin) = (Vec::<Passage>::new(), 0, None);
    for (index, shape) in shapes.iter().enumerate() {
        let limit = shapes.get(index + 1).map_or(usize::MAX, |next| next.chars.start);
        let own = done..all.partition_point(|sentence| sentence.start < limit);
        done = own.end;
        let origin = text.origin(shape.chars.start);
        let (mut style, is_new_source) = (shape.style, origin != last_origin);
        let sentences = if style.kind == BlockKind::Row && own.len() == 1 {
            vec![shown(own.start, "", shape.cells())]
        } else {
            style.kind = if style.kind == BlockKind::Row { BlockKind::Paragraph } else { style.kind };
            let sentence = |number: usize| {
                let (start, end) = (all[number].start, all[number].end);
                let before = if number > own.start { text.slice(all[number - 1].end..start) } else { "" };
                shown(number, before, Vec::from_iter(std::iter::once(start..end)))
            };
            own.clone().map(sentence).collect()
        };
        let continues_table = style.kind == BlockKind::Row && !style.is_header && !is_new_source;
        match passages.last_mut() {
            Some(table) if continues_table && table.style.kind == BlockKind::Row => table.sentences.extend(sentences),
            _ => passages.push(Passage { origin: origin.clone().filter(|_| is_new_source), style, sentences }),
        }
        last_origin = origin;
    }
    passages
}
