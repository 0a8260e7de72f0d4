//! What a view lists, in the order in which it matters, and how much of it a short view shows.

use std::cmp::Reverse;

use predalign::Verdict;
use serde::Serialize;

use super::checked::{disagreements, remarks, skipped};
use super::counts::{Count, counts};
use super::disputes::{ConflictGroup, disputes};
use super::figures::Figures;
use super::sources::{Digest, Mode, Place};
use super::text::Quote;
use super::wording::{differences, sign};

/// A short view lists fewer omissions rather than pass this many words in its items. With the headings, that stays
/// under 700.
const WORD_BUDGET: usize = 560;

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
    /// Under `check`: how the sentence was read, what was worked out, and what it cites.
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Conflicts,
    /// The sentences of one text that the others don't have.
    Omissions,
    /// The sentences of one text that the others have only in part. They have a list of their own because a text's
    /// weightiest sentences are mostly of this kind, and would push every whole omission out of sight.
    Details,
    /// The checked sentences with one verdict.
    Checked,
}

#[derive(Serialize)]
pub struct Section {
    pub topic: Topic,
    pub heading: String,
    /// How to read its items, if that needs saying.
    pub note: Option<&'static str>,
    /// The text whose omissions or details it lists.
    pub text: Option<usize>,
    pub items: Vec<Item>,
    /// How many of the items, from the first, a short view shows.
    pub shown: usize,
}

#[derive(Serialize)]
pub struct Overview {
    pub counts: Vec<Count>,
    /// None is empty.
    pub sections: Vec<Section>,
    pub figures: Figures,
    /// What to say if there is nothing to list.
    pub all_clear: Option<&'static str>,
}

impl Item {
    fn of_dispute(digest: &Digest<'_>, dispute: &ConflictGroup) -> Self {
        let mut quotes: Vec<_> = dispute.sentences.iter().map(|(&place, marks)| digest.quote(place, marks)).collect();
        if digest.mode == Mode::Check {
            quotes.sort_by_key(|quote| Reverse(quote.text));
        }
        let title = differences(&dispute.kinds.iter().copied().collect::<Vec<_>>());
        let remarks = dispute.sentences.keys().flat_map(|&place| remarks(digest, place)).collect();
        Self {
            verdict: Verdict::Conflict,
            sign: sign(Verdict::Conflict),
            title: Some(title),
            weight: 1.0,
            quotes,
            remarks,
        }
    }

    fn of_sentence(digest: &Digest<'_>, place: Place, verdict: Verdict) -> Self {
        let standing = digest.standing(place);
        let mut quotes = vec![digest.quote(place, &standing.lacking())];
        if digest.mode == Mode::Check {
            // The evidence for an unsupported sentence is merely what came closest, so the best of it is enough.
            let most = if verdict == Verdict::Unsupported { 1 } else { usize::MAX };
            let evidence = standing.judgements.iter().flat_map(|judgement| digest.evidence(judgement));
            quotes.extend(evidence.take(most).map(|place| digest.quote(place, &[])));
        } else if verdict == Verdict::Partial {
            let best = standing.decisive().and_then(|judgement| digest.evidence(judgement).next());
            quotes.extend(best.map(|place| digest.quote(place, &[])));
        }
        Self {
            verdict,
            sign: sign(verdict),
            title: None,
            weight: standing.weight().get(),
            quotes,
            remarks: remarks(digest, place),
        }
    }

    /// With its sign and its labels.
    fn word_count(&self) -> usize {
        let title = self.title.iter().flat_map(|title| title.split(' ')).count();
        1 + title + self.quotes.iter().map(|quote| 1 + quote.word_count()).sum::<usize>()
    }
}

/// One text's omissions or details, the weightiest first.
fn ranked(digest: &Digest<'_>, topic: Topic, text: usize) -> Section {
    let label = &digest.texts[text].label;
    let (verdict, heading, note) = match topic {
        Topic::Details => (
            Verdict::Partial,
            format!("More detail in {label}"),
            Some("the marked words, with the sentence that lacks them"),
        ),
        _ => (Verdict::Unsupported, format!("Only in {label}"), None),
    };
    let places = digest.with_verdict(verdict).filter(|place| place.text == text);
    let mut items: Vec<_> = places.map(|place| Item::of_sentence(digest, place, verdict)).collect();
    items.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    Section { topic, heading, note, text: Some(text), shown: 1, items }
}

fn checked(digest: &Digest<'_>, verdict: Verdict, heading: &str) -> Section {
    let items: Vec<_> = digest.with_verdict(verdict).map(|place| Item::of_sentence(digest, place, verdict)).collect();
    let shown = if verdict == Verdict::Supported { 0 } else { items.len() };
    let note = match verdict {
        Verdict::Unsupported => Some("with what comes closest, if anything"),
        Verdict::Partial => Some("the source lacks the marked words"),
        _ => None,
    };
    Section { topic: Topic::Checked, heading: heading.into(), note, text: None, shown, items }
}

fn sources_disagree(digest: &Digest<'_>) -> Section {
    let verdict = Verdict::Supported;
    let item = |quotes| Item { verdict, sign: sign(verdict), title: None, weight: 1.0, quotes, remarks: Vec::new() };
    let (items, note) =
        (Vec::from_iter(disagreements(digest).into_iter().map(item)), Some("one bears it out, and one does not"));
    Section {
        topic: Topic::Checked,
        heading: "The sources disagree".into(),
        note,
        text: None,
        shown: items.len(),
        items,
    }
}

/// Shows one more item of each ranked list in turn, while the budget lasts. Conflicts are never left out.
fn spend_budget(sections: &mut [Section], texts: usize) {
    let mut words: usize =
        sections.iter().flat_map(|section| &section.items[..section.shown]).map(Item::word_count).sum();
    for rank in 1..Topic::Omissions.most(texts).unwrap_or(0) {
        for section in sections.iter_mut().filter(|own| own.shown == rank && Some(rank) < own.topic.most(texts)) {
            if let Some(cost) = section.items.get(rank).map(Item::word_count).filter(|cost| words + cost <= WORD_BUDGET)
            {
                words += cost;
                section.shown += 1;
            }
        }
    }
}

impl Topic {
    /// The most items that a view shows at first from a ranked list, when it compares so many texts.
    pub fn most(self, texts: usize) -> Option<usize> {
        match (self, texts) {
            (Self::Omissions, 2) => Some(5),
            (Self::Details, 2) => Some(3),
            (Self::Omissions, _) => Some(2),
            (Self::Details, _) => Some(1),
            (Self::Conflicts | Self::Checked, _) => None,
        }
    }
}

impl Overview {
    pub fn of(digest: &Digest<'_>) -> Self {
        let disputes = disputes(digest);
        let figures = Figures::of(digest, &disputes);
        let items: Vec<_> = disputes.iter().map(|dispute| Item::of_dispute(digest, dispute)).collect();
        let counts = counts(digest, items.len());
        let (topic, heading, texts) = (Topic::Conflicts, "Conflicts".into(), digest.texts.len());
        let mut sections = vec![Section { topic, heading, note: None, text: None, shown: items.len(), items }];
        match digest.mode {
            Mode::Diff => {
                for topic in [Topic::Omissions, Topic::Details] {
                    sections.extend((0..texts).map(|text| ranked(digest, topic, text)));
                }
            }
            Mode::Check => sections.extend([
                checked(digest, Verdict::Unsupported, "Not in the source"),
                checked(digest, Verdict::Partial, "Partly supported"),
                sources_disagree(digest),
                checked(digest, Verdict::Supported, "Supported"),
            ]),
            Mode::Unjudged => {}
        }
        sections.retain(|section| !section.items.is_empty());
        spend_budget(&mut sections, texts);
        let all_clear = match digest.mode {
            _ if sections.iter().any(|section| section.shown > 0) => None,
            _ if figures.rows.iter().any(|row| !row.agree) => None,
            Mode::Unjudged => None,
            Mode::Check if digest.texts[1].side.sentences.is_empty() => Some("The text is empty."),
            _ if counts.iter().all(|count| count.number == 0) => Some("There is no claim to judge."),
            Mode::Check if skipped(digest) > 0 => Some("The source bears out every sentence that claims something."),
            Mode::Check => Some("The source bears out every sentence."),
            Mode::Diff => Some("No difference of substance was found."),
        };
        Self { counts, sections, figures, all_clear }
    }

    /// "1 conflict · 3 only in A · …".
    pub fn counts_line(&self) -> String {
        self.counts.iter().map(|count| format!("{} {}", count.number, count.words)).collect::<Vec<_>>().join(" · ")
    }
}

impl Section {
    /// Its note, to follow its heading on one line.
    pub fn aside(&self) -> String {
        self.note.map(|note| format!(" ({note})")).unwrap_or_default()
    }

    /// The items to list, which are all of them on request.
    pub fn listed(&self, all: bool) -> &[Item] {
        if all { &self.items } else { &self.items[..self.shown] }
    }
}
