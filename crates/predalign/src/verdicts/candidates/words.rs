//! Candidates between single words: one in another's place, and a cue that only one side has.

use std::ops::Range;

use crate::analysis::{Kind, Pos};
use crate::records::{Both, ConflictKind, Which, sides};
use crate::verdicts::candidate::{Candidate, Source};
use crate::verdicts::case::Case;
use crate::verdicts::cues::Cue;
use crate::verdicts::matches::{Setting, WordMatch};
use crate::verdicts::outline::Outline;

/// A word that the evidence lacks is set against a rival with this slot or this cosine.
const LEAST_SLOT: f32 = 1.0;
const LEAST_COSINE: f32 = 0.4;
/// Any other word needs a rival that is surely in its slot.
const SURE_SLOT: f32 = 2.0;
/// So many words of an exception are shown.
const MOST_WORDS: usize = 10;

pub(super) fn kind_of_words(case: &Case<'_>, [ours, theirs]: [usize; 2]) -> ConflictKind {
    let (here, there) = (case.view.here, case.view.there);
    let words = [&here.words[ours], &there.words[theirs]];
    let cues = [Cue::of(here, ours), Cue::of(there, theirs)];
    if let Some(kind) = cues.iter().flatten().map(|cue| cue.kind()).min() {
        return kind;
    }
    let is_nominal = words.iter().all(|word| word.pos.is_nominal());
    let is_opposite = case.view.lexicon.opposed(here.terms[ours].entry, there.terms[theirs].entry);
    match words.map(|word| word.kind) {
        _ if words.iter().all(|word| word.pos == Pos::Num) => ConflictKind::Number,
        // As in "approved" and "rejected", what one says happened did not.
        _ if is_opposite && words.iter().all(|word| word.pos == Pos::Verb) => ConflictKind::Negation,
        [Kind::Time, Kind::Time] if is_nominal => ConflictKind::Time,
        [Kind::Place, Kind::Place] if is_nominal => ConflictKind::Place,
        _ if is_nominal && (here.predicate_at(ours).is_none() || words[0].kind == Kind::Human) => {
            ConflictKind::Participant
        }
        _ => ConflictKind::Other,
    }
}

/// A word with the rest of its name or value.
fn whole(text: &Outline<'_>, word: usize) -> Range<usize> {
    if let Some(value) = text.value_of[word] {
        return text.values[value].words.clone();
    }
    let passage = &text.passages[text.passage_of[word]].words;
    let in_name = |&at: &usize| {
        text.words[word].pos == Pos::Propn && text.words[at].pos == Pos::Propn && text.value_of[at].is_none()
    };
    (passage.start..word).rev().take(3).take_while(in_name).last().unwrap_or(word)
        ..(word + 1..passage.end).take(3).take_while(in_name).last().unwrap_or(word) + 1
}

/// The candidate of a word of the passage with one of the evidence.
pub(in crate::verdicts) fn of_words(case: &Case<'_>, heads: [usize; 2]) -> Candidate {
    let words = [whole(case.view.here, heads[0]), whole(case.view.there, heads[1])];
    Candidate::new(Source::Word, kind_of_words(case, heads), words, heads)
}

/// Whether two opposite words have also exchanged their agents, and so agree: "Kim bought it from Lee", "Lee sold it to Kim".
fn are_converses(case: &Case<'_>, words: Both<usize>) -> bool {
    let texts = Both::new(case.view.here, case.view.there);
    let has_moved = |side: Which| {
        let frame = |side: Which| Some(texts[side].predicate(texts[side].predicate_at(words[side])?));
        let agent = texts[side].terms[frame(side)?.argument("ARG0")?.head].key;
        let mut theirs = frame(side.other())?.arguments.iter();
        Some(theirs.any(|it| it.role != "ARG0" && texts[side.other()].terms[it.head].key == agent))
    };
    case.view.lexicon.opposed(texts.a.terms[words.a].entry, texts.b.terms[words.b].entry)
        && sides().all(|side| has_moved(side) == Some(true))
}

fn replaced(case: &Case<'_>, found: &WordMatch) -> Option<Candidate> {
    let (word, rival) = (found.setting.word, found.rival?);
    let is_likely = if found.is_held || !case.claims(word) {
        rival.slot >= SURE_SLOT && (found.slot.is_nan() || found.slot + 1.0 <= rival.slot)
    } else {
        rival.slot >= LEAST_SLOT || rival.cosine >= LEAST_COSINE
    };
    (is_likely && case.view.here.value_of[word].is_none() && !are_converses(case, Both::new(word, rival.word)))
        .then(|| of_words(case, [word, rival.word]))
}

/// The word among some that is what a cue bears on, and the words that show the cue.
fn anchor(text: &Outline<'_>, cue: &Setting, others: &Outline<'_>, among: &[usize]) -> Option<(usize, Range<usize>)> {
    let passage = &text.passages[text.passage_of[cue.word]].words;
    let is_exception = cue.cue == Some(Cue::Exception) && !text.form(cue.word).eq_ignore_ascii_case("only");
    let clause = (cue.word..passage.end).take(MOST_WORDS).take_while(|&at| text.words[at].pos != Pos::Punct).count();
    let after = (cue.word + 1..passage.end).take(3);
    let near = text.ancestors(cue.word).take(if is_exception { 4 } else { 1 }).chain(after.filter(|_| !is_exception));
    let same = |own: usize| {
        let uses = among.iter().copied().filter(|&other| others.terms[other].key == text.terms[own].key);
        let cosine = |other: usize| text.meaning(own).dot(others.meaning(other));
        uses.max_by(|&x, &y| cosine(x).total_cmp(&cosine(y))).map(|other| (own, other))
    };
    let (own, other) = near.filter(|&at| text.terms[at].is_content).find_map(same)?;
    let shown = if is_exception {
        clause.max(1)
    } else if (cue.word..cue.word + 4).contains(&own) {
        own + 1 - cue.word
    } else {
        1
    };
    Some((other, cue.word..cue.word + shown))
}

pub(super) fn find(case: &Case<'_>, found: &mut Vec<Candidate>) {
    let (here, there) = (case.view.here, case.view.there);
    found.extend(case.words.iter().filter_map(|word| replaced(case, word)));
    let settings = [Vec::from_iter(case.words.iter().map(|word| word.setting)), case.theirs.clone()];
    let words = [0, 1].map(|side| Vec::from_iter(settings[side].iter().map(|it| it.word)));
    for (side, text, other) in [(0, here, there), (1, there, here)] {
        for (setting, cue) in settings[side].iter().filter_map(|setting| Some((setting, setting.cue?))) {
            let Some((anchor, shown)) = anchor(text, setting, other, &words[1 - side]) else { continue };
            let is_echoed = settings[1 - side].iter().any(|it| it.cue == Some(cue) && it.word.abs_diff(anchor) <= 6);
            if is_echoed || text.value_of[setting.word].is_some() {
                continue;
            }
            found.push(match side {
                0 => Candidate::new(Source::AddedCue, cue.kind(), [shown, anchor..anchor + 1], [setting.word, anchor]),
                _ => {
                    Candidate::new(Source::DroppedCue, cue.kind(), [anchor..anchor + 1, shown], [anchor, setting.word])
                }
            });
        }
    }
}
