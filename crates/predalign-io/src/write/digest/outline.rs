//! What a view lists, in the order in which it matters, and how much of it a short view shows.

use std::cmp::Reverse;

use predalign::Verdict;
use serde::Serialize;

use super::counts::{Count, counts};
use super::disputes::{Dispute, disputes};
use super::sources::{Digest, Mode, Place};
use super::text::Quote;
use super::wording::{counted, differences, sign};

/// A short view lists at most this many omissions of each of two texts, or of each of more.
const MOST_OF_TWO: usize = 5;
const MOST_OF_SEVERAL: usize = 3;
/// It lists fewer rather than pass this many words in its items. With the headings, that stays under 700.
const WORD_BUDGET: usize = 600;

/// One finding.
#[derive(Serialize)]
pub struct Item {
    pub verdict: Verdict,
    pub sign: &'static str,
    /// What differs, for a conflict.
    pub title: Option<String>,
    pub weight: f64,
    /// The sentence, and then those that it is held against.
    pub quotes: Vec<Quote>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Conflicts,
    /// What one text says and the others don't.
    Omissions,
    /// The checked sentences with one verdict.
    Checked,
}

#[derive(Serialize)]
pub struct Section {
    pub topic: Topic,
    pub heading: String,
    pub items: Vec<Item>,
    /// How many of the items, from the first, a short view shows.
    pub shown: usize,
}

#[derive(Serialize)]
pub struct Outline {
    pub counts: Vec<Count>,
    /// None is empty.
    pub sections: Vec<Section>,
    /// What to say if there is nothing to list.
    pub all_clear: Option<&'static str>,
}

impl Item {
    fn of_dispute(digest: &Digest<'_>, dispute: &Dispute) -> Self {
        let mut quotes: Vec<_> = dispute.sentences.iter().map(|(&place, marks)| digest.quote(place, marks)).collect();
        if digest.mode == Mode::Check {
            quotes.sort_by_key(|quote| Reverse(quote.text));
        }
        let title = differences(&dispute.kinds.iter().copied().collect::<Vec<_>>());
        Self { verdict: Verdict::Conflict, sign: sign(Verdict::Conflict), title: Some(title), weight: 1.0, quotes }
    }

    fn of_sentence(digest: &Digest<'_>, place: Place, verdict: Verdict) -> Self {
        let standing = digest.standing(place);
        let mut quotes = vec![digest.quote(place, &standing.lacking())];
        if digest.mode == Mode::Check {
            // The evidence for an unsupported sentence is merely what came closest, so the best of it is enough.
            let most = if verdict == Verdict::Unsupported { 1 } else { usize::MAX };
            let evidence = standing.judgements.iter().flat_map(|judgement| digest.evidence(judgement));
            quotes.extend(evidence.take(most).map(|place| digest.quote(place, &[])));
        }
        Self { verdict, sign: sign(verdict), title: None, weight: standing.weight().get(), quotes }
    }

    /// With its sign and its labels.
    fn word_count(&self) -> usize {
        let title = self.title.iter().flat_map(|title| title.split(' ')).count();
        1 + title + self.quotes.iter().map(|quote| 1 + quote.word_count()).sum::<usize>()
    }
}

fn omissions(digest: &Digest<'_>, text: usize) -> Section {
    let item = |place: Place| match digest.standing(place).verdict() {
        Some(verdict @ (Verdict::Unsupported | Verdict::Partial)) => Some(Item::of_sentence(digest, place, verdict)),
        _ => None,
    };
    let mut items: Vec<_> = digest.places().filter(|place| place.text == text).filter_map(item).collect();
    items.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    Section { topic: Topic::Omissions, heading: format!("Only in {}", digest.texts[text].label), shown: 1, items }
}

fn checked(digest: &Digest<'_>, verdict: Verdict, heading: &str) -> Section {
    let items: Vec<_> = digest.with_verdict(verdict).map(|place| Item::of_sentence(digest, place, verdict)).collect();
    let shown = if verdict == Verdict::Supported { 0 } else { items.len() };
    Section { topic: Topic::Checked, heading: heading.into(), shown, items }
}

/// Shows one more omission of each text in turn, while the budget lasts. Conflicts are never left out.
fn spend_budget(sections: &mut [Section], most: usize) {
    let mut words: usize =
        sections.iter().flat_map(|section| &section.items[..section.shown]).map(Item::word_count).sum();
    for rank in 1..most {
        for section in sections.iter_mut().filter(|section| section.topic == Topic::Omissions && section.shown == rank)
        {
            if let Some(cost) = section.items.get(rank).map(Item::word_count).filter(|cost| words + cost <= WORD_BUDGET)
            {
                words += cost;
                section.shown += 1;
            }
        }
    }
}

impl Outline {
    /// What the signs in a list of omissions mean.
    pub const KEY: &'static str = "+ is only in this text. ± is shared, but for its marked words.";

    pub fn of(digest: &Digest<'_>) -> Self {
        let items: Vec<_> = disputes(digest).iter().map(|dispute| Item::of_dispute(digest, dispute)).collect();
        let counts = counts(digest, items.len());
        let mut sections =
            vec![Section { topic: Topic::Conflicts, heading: "Conflicts".into(), shown: items.len(), items }];
        match digest.mode {
            Mode::Diff => sections.extend((0..digest.texts.len()).map(|text| omissions(digest, text))),
            Mode::Check => sections.extend([
                checked(digest, Verdict::Unsupported, "Not in the source"),
                checked(digest, Verdict::Partial, "Partly supported"),
                checked(digest, Verdict::Supported, "Supported"),
            ]),
            Mode::Unjudged => {}
        }
        sections.retain(|section| !section.items.is_empty());
        spend_budget(&mut sections, if digest.texts.len() == 2 { MOST_OF_TWO } else { MOST_OF_SEVERAL });
        let all_clear = match digest.mode {
            _ if sections.iter().any(|section| section.shown > 0) => None,
            Mode::Unjudged => None,
            _ if counts.iter().all(|count| count.number == 0) => Some("There is no claim to judge."),
            Mode::Check => Some("The source bears out every sentence."),
            Mode::Diff => Some("No difference of substance was found."),
        };
        Self { counts, sections, all_clear }
    }

    /// "1 conflict · 3 only in A · …".
    pub fn counts_line(&self) -> String {
        self.counts.iter().map(|count| format!("{} {}", count.number, count.words)).collect::<Vec<_>>().join(" · ")
    }
}

impl Section {
    /// Its heading, which for omissions says how many are whole, since the line of counts has only those.
    pub fn full_heading(&self) -> String {
        let parts = self.items.iter().filter(|item| item.verdict == Verdict::Partial).count();
        match self.items.len() - parts {
            _ if self.topic != Topic::Omissions || parts == 0 => self.heading.clone(),
            0 => format!("{}: part of {}", self.heading, counted(parts, "sentence")),
            whole => format!("{}: {}, and part of {parts} more", self.heading, counted(whole, "sentence")),
        }
    }

    /// The items to list, which are all of them on request.
    pub fn listed(&self, all: bool) -> &[Item] {
        if all { &self.items } else { &self.items[..self.shown] }
    }
}
