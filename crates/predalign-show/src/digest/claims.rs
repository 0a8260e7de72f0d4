//! Three or more texts as a table: a row for each claim, which says what each source makes of it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use predalign::Verdict;
use serde::Serialize;

use super::disputes::{ConflictGroup, points};
use super::events::{Events, Status};
use super::sources::{Digest, Mode, Place};
use super::text::Quote;

/// What one source makes of a claim.
#[derive(Serialize)]
pub struct Stance {
    pub verdict: Verdict,
    /// The sentence in which it does so.
    pub sentence: Option<usize>,
    /// Its own words for the point in dispute, or for the event.
    pub value: String,
}

#[derive(Serialize)]
pub struct Claim {
    /// The claim, in the words of one source.
    pub quote: Quote,
    pub is_disputed: bool,
    pub weight: f64,
    /// One for each text.
    pub stances: Vec<Stance>,
}

impl Stance {
    fn silent() -> Self {
        Self { verdict: Verdict::Unsupported, sentence: None, value: String::new() }
    }
}

impl Claim {
    fn of_sentence(digest: &Digest<'_>, place: Place) -> Self {
        let standing = digest.standing(place);
        let mut stances: Vec<_> = digest.texts.iter().map(|_| Stance::silent()).collect();
        stances[place.text] =
            Stance { verdict: Verdict::Supported, sentence: Some(place.sentence), ..Stance::silent() };
        for judgement in standing.judgements.iter().filter(|judgement| judgement.verdict != Verdict::Unsupported) {
            let sentence = digest.evidence(judgement).next().map(|evidence| evidence.sentence);
            stances[judgement.by] = Stance { verdict: judgement.verdict, sentence, ..Stance::silent() };
        }
        Self { quote: digest.quote(place, &[]), is_disputed: false, weight: standing.weight().get(), stances }
    }

    fn of_dispute(digest: &Digest<'_>, dispute: &ConflictGroup) -> Option<Self> {
        let (&lead, marks) = dispute.sentences.first_key_value()?;
        let mut claim = Self { quote: digest.quote(lead, marks), is_disputed: true, ..Self::of_sentence(digest, lead) };
        for (text, stance) in claim.stances.iter_mut().enumerate() {
            let own = || dispute.sentences.iter().filter(|(place, _)| place.text == text);
            if let Some((first, _)) = own().next() {
                let values: Vec<_> = own().map(|(&place, marks)| digest.quote(place, marks).value()).collect();
                *stance =
                    Stance { verdict: Verdict::Conflict, sentence: Some(first.sentence), value: values.join("; ") };
            } else if stance.verdict == Verdict::Conflict {
                // Its conflict with this sentence is over another point.
                stance.verdict = Verdict::Partial;
            }
        }
        claim.clear_majority(dispute);
        Some(claim)
    }

    /// Where more texts give one value than any other, only the others stay marked.
    fn clear_majority(&mut self, dispute: &ConflictGroup) {
        let (texts, stances) = (dispute.texts(), &self.stances);
        let are_allies = |one: usize, other: usize| {
            let have_one_opponent =
                texts.iter().any(|&it| dispute.are_opposed(one, it) && dispute.are_opposed(other, it));
            let have_one_value = stances[one].value.to_lowercase() == stances[other].value.to_lowercase();
            one == other || !dispute.are_opposed(one, other) && (have_one_value || have_one_opponent)
        };
        // The texts that bear out the quoted sentence, which is the first one's, side with that one.
        let backers = stances.iter().filter(|stance| stance.verdict == Verdict::Supported).count();
        let camp = |&text: &usize| {
            let allies = Vec::from_iter(texts.iter().copied().filter(|&other| are_allies(text, other)));
            (allies.len() + if allies.first() == texts.first() { backers } else { 0 }, allies)
        };
        let mut camps = Vec::from_iter(BTreeSet::from_iter(texts.iter().map(camp)));
        if let (Some((most, largest)), Some((next, _))) = (camps.pop(), camps.pop())
            && most > next
        {
            largest.into_iter().for_each(|text| self.stances[text].verdict = Verdict::Supported);
        }
    }

    /// How many sources tell it, wholly or in part.
    pub fn reach(&self) -> usize {
        self.stances.iter().filter(|stance| stance.verdict != Verdict::Unsupported).count()
    }
}

/// The sentences without a conflict, less each one that an earlier row already says in full.
fn sentence_claims(digest: &Digest<'_>, mut told: BTreeSet<Place>) -> Vec<Claim> {
    let mut places: Vec<_> = digest.places().filter(|&place| digest.standing(place).verdict().is_some()).collect();
    places.sort_by_key(|&place| Reverse(digest.standing(place).weight()));
    places.retain(|&place| {
        let mut supporting = digest.standing(place).judgements.iter().filter(|own| own.verdict == Verdict::Supported);
        let is_repeat = supporting.any(|own| digest.evidence(own).next().is_some_and(|best| told.contains(&best)));
        !is_repeat && told.insert(place)
    });
    places.into_iter().map(|place| Claim::of_sentence(digest, place)).collect()
}

/// For a record without verdicts: each shared event, in the sentence of its first source.
fn event_claims(digest: &Digest<'_>) -> Vec<Claim> {
    let mut claims = Vec::new();
    for entry in Events::of(digest).with(Status::Shared) {
        let leads =
            entry.told.iter().zip(&digest.texts).map(|(told, text)| told.lead.map(|at| &text.side.predicates[at]));
        let Some((text, first)) = leads.clone().enumerate().find_map(|(text, lead)| Some((text, lead?))) else {
            continue;
        };
        let stances = leads.map(|lead| {
            lead.map_or_else(Stance::silent, |lead| Stance {
                verdict: Verdict::Supported,
                sentence: Some(lead.sentence),
                value: lead.text.clone(),
            })
        });
        let quote = digest.texts[text].quote(first.sentence, std::slice::from_ref(&(first.start..first.end)));
        claims.push(Claim { quote, is_disputed: false, weight: 0.0, stances: stances.collect() });
    }
    claims
}

/// The disputed claims, and then the others, from those that most sources tell to those that one does.
pub fn claims(digest: &Digest<'_>) -> Vec<Claim> {
    let disputes = points(digest);
    let disputed = disputes.iter().flat_map(|dispute| dispute.sentences.keys().copied()).collect();
    let mut others =
        if digest.mode == Mode::Unjudged { event_claims(digest) } else { sentence_claims(digest, disputed) };
    others.sort_by_key(|claim| Reverse(claim.reach()));
    disputes.iter().filter_map(|dispute| Claim::of_dispute(digest, dispute)).chain(others).collect()
}
