//! What only the views of `check` say: how a sentence was read, what it cites, and where its sources disagree.

use predalign::Sentence;

use super::sources::{Digest, Mode, Place};
use super::text::{Quote, range};

const SOURCE: usize = 0;
const TEXT: usize = 1;

fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// What is wrong with a sentence's citation, if the words that it lacks are one.
fn citation(digest: &Digest<'_>, sentence: &Sentence) -> Option<String> {
    let (source, cites) = (&digest.texts[SOURCE], sentence.cites.as_ref()?);
    let was_judged = |words: &str| sentence.read_as.iter().any(|statement| statement.contains(words));
    let is_wrong =
        sentence.lacking.iter().any(|span| !was_judged(&span.text) && span.text.len() < sentence.end - sentence.start);
    let cited = Vec::from_iter(cites.iter().filter_map(|&part| source.origin(source.side.parts.get(part)?.start)));
    let best = sentence.evidence.first().and_then(|&at| source.origin(source.side.sentences.get(at)?.start));
    match best.filter(|best| !cited.contains(best)) {
        Some(best) if !cited.is_empty() => Some(format!("It cites {}, but rests on {best}.", cited.join(" and "))),
        _ if cited.is_empty() && is_wrong => Some("It cites a source that is not there.".into()),
        _ => (!cited.is_empty()).then(|| format!("It cites {}.", cited.join(" and "))),
    }
}

/// What a reader needs beside a checked sentence and its evidence.
pub(super) fn remarks(digest: &Digest<'_>, place: Place) -> Vec<String> {
    let text = &digest.texts[place.text];
    let Some(sentence) = text.side.sentences.get(place.sentence).filter(|_| digest.mode == Mode::Check) else {
        return Vec::new();
    };
    // Only words from elsewhere need telling: those of a question or a lead-in. A row says the same as its cells.
    let written = text.slice(sentence.start..sentence.end);
    let has_more = |statement: &&String| !letters(written).contains(&letters(statement)) && sentence.read_as.len() < 3;
    let read_as = sentence.read_as.iter().filter(has_more).map(|statement| format!("Read as: {statement}"));
    let worked_out = sentence.worked_out.iter().map(|sum| format!("Worked out: {sum}"));
    read_as.chain(worked_out).chain(citation(digest, sentence)).collect()
}

/// Each sentence that one source bears out and another contradicts: itself, its evidence, and then the contradiction.
pub(super) fn disagreements(digest: &Digest<'_>) -> Vec<Vec<Quote>> {
    let mut found = Vec::new();
    for (at, sentence) in digest.texts[TEXT].side.sentences.iter().enumerate().filter(|(_, it)| !it.disputed.is_empty())
    {
        let marks = Vec::from_iter(sentence.disputed.iter().map(|difference| range(&difference.here)));
        let mut quotes = vec![digest.quote(Place { text: TEXT, sentence: at }, &marks)];
        let known = sentence.evidence.iter().take(1).filter(|&&at| at < digest.standings[SOURCE].len());
        quotes.extend(known.map(|&sentence| digest.quote(Place { text: SOURCE, sentence }, &[])));
        let there = range(&sentence.disputed[0].there);
        let against = digest.texts[SOURCE].sentence_at(there.start);
        quotes.extend(against.map(|sentence| digest.quote(Place { text: SOURCE, sentence }, &[there])));
        found.push(quotes);
    }
    found
}

/// How many sentences of a checked text claim nothing.
pub(super) fn skipped(digest: &Digest<'_>) -> usize {
    let is_skipped = |sentence: &&Sentence| sentence.verdict.is_none() && digest.mode == Mode::Check;
    digest.texts.get(TEXT).map_or(0, |text| text.side.sentences.iter().filter(is_skipped).count())
}
