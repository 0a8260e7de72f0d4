//! Candidates between two predicates that may tell one event.

use std::ops::Range;

use super::words::kind_of_words;
use crate::alignment::{likeness, role_there};
use crate::analysis::{Argument, Pos};
use crate::annotation::Text;
use crate::records::{Both, ConflictKind};
use crate::verdicts::candidate::{Candidate, Source};
use crate::verdicts::case::Case;

/// A pair of predicates with a lower score is looked at only if they are one word.
const LEAST_LINK: f32 = 0.08;
const MOST_PARTNERS: usize = 2;
/// The likeness from which two participants are taken for one, and by how much a swap must fit better than none.
const SAME: f32 = 0.7;
const SWAP_MARGIN: f32 = 0.15;
/// A longer phrase is shown by its head alone.
const MOST_WORDS: usize = 8;

/// A predicate with its cue if they are close, or else the cue.
fn with_cue(word: usize, cue: Option<usize>) -> Range<usize> {
    match cue {
        Some(cue) if cue.abs_diff(word) <= 3 => cue.min(word)..cue.max(word) + 1,
        Some(cue) => cue..cue + 1,
        None => word..word + 1,
    }
}

fn phrase(text: &Text, head: usize) -> Range<usize> {
    Some(text.short_phrase(head)).filter(|words| words.len() <= MOST_WORDS).unwrap_or(head..head + 1)
}

fn of_tellings(case: &Case<'_>, pair: [usize; 2]) -> Option<Candidate> {
    let texts: [&Text; 2] = [case.view.here, case.view.there];
    let tellings = [0, 1].map(|side| texts[side].tellings[pair[side]]);
    let words = [0, 1].map(|side| texts[side].predicate(pair[side]).word);
    let (source, kind, cues) = if tellings[0].negation.is_some() != tellings[1].negation.is_some() {
        (Source::Negation, ConflictKind::Negation, tellings.map(|telling| telling.negation))
    } else if tellings[0].modality() != tellings[1].modality() {
        (Source::Modality, ConflictKind::Modality, tellings.map(|telling| telling.modality.map(|(_, cue)| cue)))
    } else {
        return None;
    };
    Some(Candidate::new(source, kind, [0, 1].map(|side| with_cue(words[side], cues[side])), words))
}

fn of_roles(case: &Case<'_>, pair: [usize; 2]) -> Vec<Candidate> {
    let (view, texts): (_, [&Text; 2]) = (case.view, [case.view.here, case.view.there]);
    let frames = [0, 1].map(|side| texts[side].predicate(pair[side]));
    let in_role = |ours: &Argument| {
        let role = role_there(&ours.role, texts[0].roleset(pair[0]), texts[1].roleset(pair[1]), view.lexicon)?;
        Some([ours.head, frames[1].argument(role)?.head])
    };
    let is_phrase = |heads: &[usize; 2]| (0..2).all(|side| texts[side].words[heads[side]].pos.is_nominal());
    let fillers: Vec<_> = frames[0].participants().filter_map(|(_, ours)| in_role(ours)).filter(is_phrase).collect();
    let alike = |ours: usize, theirs: usize| likeness(texts.into(), Both::new(ours, theirs));
    let candidate = |source, kind, heads: [usize; 2]| {
        Candidate::new(source, kind, [0, 1].map(|side| phrase(texts[side], heads[side])), heads)
    };
    for (at, one) in fillers.iter().enumerate() {
        for two in &fillers[at + 1..] {
            let crossed = alike(one[0], two[1]).min(alike(two[0], one[1]));
            if crossed >= SAME && alike(one[0], one[1]).max(alike(two[0], two[1])) < crossed - SWAP_MARGIN {
                return vec![candidate(Source::Swap, ConflictKind::RolesSwapped, *one)];
            }
        }
    }
    let differs = |&[ours, theirs]: &[usize; 2]| {
        let has_value = view.here.value_of[ours].is_some() || view.there.value_of[theirs].is_some();
        let is_told = |text: &Text, at: usize| text.words[at].pos != Pos::Pron || text.entities.fuller(at).is_some();
        !has_value && is_told(texts[0], ours) && is_told(texts[1], theirs) && alike(ours, theirs) < SAME
    };
    fillers
        .into_iter()
        .filter(differs)
        .map(|heads| candidate(Source::Filler, kind_of_words(case, heads), heads))
        .collect()
}

pub(super) fn find(case: &Case<'_>, found: &mut Vec<Candidate>) {
    let (here, there) = (case.view.here, case.view.there);
    for predicate in case.own.predicates.clone().filter(|&predicate| !here.is_thing(predicate)) {
        let is_partner = |&&(partner, score): &&(usize, f32)| {
            let word = there.predicate(partner).word;
            let is_same_word = there.terms[word].key == here.terms[here.predicate(predicate).word].key;
            case.is_evidence(there.passage_of[word])
                && !there.is_thing(partner)
                && (score >= LEAST_LINK || is_same_word)
        };
        for &(partner, _) in case.view.partners[predicate].iter().filter(is_partner).take(MOST_PARTNERS) {
            let pair = [predicate, partner];
            for candidate in of_tellings(case, pair).into_iter().chain(of_roles(case, pair)) {
                if !found.iter().any(|old| (old.source, old.heads) == (candidate.source, candidate.heads)) {
                    found.push(Candidate { predicates: Some(pair), ..candidate });
                }
            }
        }
    }
}
