//! The rows that the judge and the reader's heads are trained on. They come from the code that uses them.

use std::ops::Range;

use super::candidate::Candidate;
use super::case::Case;
use super::findings::Request;
use super::judge::{Judge, Question};
use super::odds::Job;
use super::opinion::{Glance, examined};
use super::outline::Outline;
use super::reading::{ReaderOpinion, spelled};
use super::view::View;
use super::{candidates, differences, evidence, lacking, weight};
use crate::alignment::Alignment;
use crate::reader::{Reader, Scratch, Spelled};
use crate::records::{Both, Which, sides};

/// Words here, words there or none, and their features.
pub(crate) type Row = (Range<usize>, Option<Range<usize>>, Vec<f32>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Table {
    Trees(Question),
    /// What the top layers are tuned on: each piece and mark of an input. A row starts with its [`Part`].
    LowerStates,
    /// What the heads go by: for a passage, for each of its pieces, and for each piece of its evidence.
    Summary,
    OwnPieces,
    TheirPieces,
    /// What the mixtures go by.
    WordTerms,
    CandidateTerms,
}

enum Part {
    Start,
    NoWord,
    Passage,
    Evidence,
}

impl Table {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "lower_states" => Some(Self::LowerStates),
            "summary" => Some(Self::Summary),
            "own_pieces" => Some(Self::OwnPieces),
            "their_pieces" => Some(Self::TheirPieces),
            "word_terms" => Some(Self::WordTerms),
            "contrast_terms" => Some(Self::CandidateTerms),
            _ => Question::ALL.into_iter().find(|question| question.name() == name).map(Self::Trees),
        }
    }

    /// Each of the judge's questions, with the names of its features.
    pub fn questions() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        Question::ALL.into_iter().map(|question| (question.name(), question.features()))
    }

    pub fn needs_reader(self) -> bool {
        !matches!(self, Self::Trees(question) if question != Question::Careful)
    }
}

fn of_word(word: usize, features: &[f32]) -> Row {
    (word..word + 1, None, features.into())
}

fn of_candidate(candidate: &Candidate, features: &[f32]) -> Row {
    (candidate.here.clone(), Some(candidate.there.clone()), features.into())
}

fn of_lower_states(own: &Range<usize>, texts: &Both<Spelled>, states: std::slice::Chunks<'_, f32>) -> Vec<Row> {
    let mark = |part: Part| (own.clone(), None, part);
    let piece = |side: Which, words: &Range<usize>| match side {
        _ if words.is_empty() => mark(Part::NoWord),
        Which::A => (own.clone(), Some(words.clone()), Part::Evidence),
        Which::B => (words.clone(), None, Part::Passage),
    };
    let mut places = vec![mark(Part::Start)];
    for side in sides() {
        places.extend(texts[side].words.iter().map(|words| piece(side, words)).chain([mark(Part::NoWord)]));
    }
    let rows = places.into_iter().zip(states);
    rows.map(|((here, there, part), state)| (here, there, [&[f32::from(part as u8)], state].concat())).collect()
}

/// None for a case that must be read in parts.
fn of_states(table: Table, case: &Case<'_>, job: Job, reader: &Reader, scratch: &mut Scratch) -> Vec<Row> {
    let (texts, own) = (spelled(case, job, reader), &case.own.words);
    let pieces = texts.as_ref().map(|text| &text.pieces[..]);
    if pieces.a.len() + pieces.b.len() > reader.room {
        return Vec::new();
    }
    if table == Table::LowerStates {
        return of_lower_states(own, &texts, reader.lower_states(pieces, scratch).chunks(reader.width()));
    }
    let trace = reader.trace(pieces, scratch);
    let of_side = |side: Which| {
        let states = reader.states(&trace, pieces)[side].chunks(reader.width());
        texts[side].words.iter().cloned().zip(states).filter(|(words, _)| !words.is_empty())
    };
    match table {
        Table::OwnPieces => of_side(Which::B).map(|(words, state)| (words, None, state.into())).collect(),
        Table::TheirPieces => {
            of_side(Which::A).map(|(words, state)| (own.clone(), Some(words), state.into())).collect()
        }
        _ => vec![(own.clone(), None, trace.summary.clone())],
    }
}

fn of_reading(table: Table, case: &Case<'_>, glance: &Glance, reading: &ReaderOpinion<'_>) -> Vec<Row> {
    match table {
        Table::WordTerms => case.claiming().map(|word| of_word(word, &reading.word_terms(case, word))).collect(),
        Table::CandidateTerms => {
            let all = differences::candidates(case, reading);
            all.iter().map(|candidate| of_candidate(candidate, &reading.candidate_terms(case, candidate))).collect()
        }
        _ => vec![(case.own.words.clone(), None, glance.with(case, reading))],
    }
}

fn of_case(table: Table, case: &Case<'_>, (job, judge): (Job, &Judge), reader: Option<&Reader>) -> Vec<Row> {
    let (glance, scratch) = (Glance::new(case, judge), &mut Scratch::default());
    match (table, reader.filter(|_| glance.is_worth_reading(case, job, judge))) {
        (Table::Trees(Question::Lacking), _) => {
            let rows = lacking::rows(case);
            case.claiming().zip(rows.chunks(lacking::FEATURES.len())).map(|(word, row)| of_word(word, row)).collect()
        }
        (Table::Trees(Question::Candidate), _) => {
            let rows = candidates::rows(case, &case.candidates);
            let rows = rows.chunks(candidates::FEATURES.len());
            case.candidates.iter().zip(rows).map(|(candidate, row)| of_candidate(candidate, row)).collect()
        }
        (Table::Trees(Question::Fast), _) => vec![(case.own.words.clone(), None, glance.row)],
        (_, None) => Vec::new(),
        (Table::LowerStates | Table::Summary | Table::OwnPieces | Table::TheirPieces, Some(reader)) => {
            of_states(table, case, job, reader, scratch)
        }
        (_, Some(reader)) => {
            let reading = ReaderOpinion::of_each(&[(case, None)], job, reader, scratch).remove(0);
            reading.map_or_else(Vec::new, |reading| of_reading(table, case, &glance, &reading))
        }
    }
}

/// For each table, the rows of a side's passages that a test accepts. A row for `Weight` ends with its passage's vector.
pub(crate) fn rows(
    tables: &[Table],
    (outlines, side): (&Both<Outline<'_>>, Which),
    is_wanted: impl Fn(&Range<usize>) -> bool,
    alignment: &Alignment,
    request: &Request<'_>,
) -> Vec<Vec<Row>> {
    let (here, mut found) = (&outlines[side], vec![Vec::new(); tables.len()]);
    let judged = Vec::from_iter(here.passages.iter().enumerate().filter(|(_, own)| own.is_judged));
    if !judged.iter().any(|(_, own)| is_wanted(&own.words)) {
        return found;
    }
    let view = View::new(outlines, side, alignment, request.lexicon, request.workers);
    let weights = weight::rows(here);
    for ((at, own), weights) in judged.into_iter().zip(weights.chunks(weight::FEATURES.len())) {
        if !is_wanted(&own.words) {
            continue;
        }
        let nominees = evidence::nominees(&view, at..at + 1).concat();
        let case = examined(&view, at, nominees.clone(), request.judge);
        for (&table, found) in tables.iter().zip(&mut found) {
            match table {
                Table::Trees(Question::Weight) => {
                    found.push((own.words.clone(), None, [weights, &weight::meaning(here, at)].concat()));
                }
                _ if view.there.twins.find(&own.wording).is_some() => {}
                Table::Trees(Question::Evidence) => {
                    let rows = evidence::rows(&view, own, &nominees);
                    for (nominee, row) in nominees.iter().zip(rows.chunks(evidence::FEATURES.len())) {
                        let there = view.there.passages[nominee.passage].words.clone();
                        found.push((own.words.clone(), Some(there), row.into()));
                    }
                }
                _ => found.extend(of_case(table, &case, (request.job(side), request.judge), request.reader)),
            }
        }
    }
    found
}
