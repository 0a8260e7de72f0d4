//! A record event by event, which is the step below its sentences.

use std::collections::BTreeMap;

use predalign::{Both, Conflict, Explanation, Link, Side};
use serde::Serialize;

use super::roles::{RoleRow, rows_by_name, rows_of_link, shown_arguments, telling};
use super::sources::{Digest, Mentions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Conflict,
    Shared,
    Only,
}

/// How one text tells an event.
pub struct Told {
    pub mentions: Vec<usize>,
    /// The mention whose roles are shown.
    pub lead: Option<usize>,
    /// The distinct words of the mentions.
    pub words: String,
    pub telling: String,
}

pub struct Entry {
    pub status: Status,
    /// That of its best link.
    pub score: Option<f64>,
    /// One for each text.
    pub told: Vec<Told>,
    pub roles: Vec<RoleRow>,
    pub explanation: Option<Explanation>,
}

pub struct Events {
    pub entries: Vec<Entry>,
}

/// An event with the links and conflicts between its mentions.
#[derive(Default)]
struct Group<'a> {
    mentions: Vec<Vec<usize>>,
    links: Vec<&'a Link>,
    conflicts: Vec<&'a Conflict>,
    is_disputed: bool,
}

impl Told {
    fn new(side: &Side, mentions: &[usize], lead: Option<usize>) -> Self {
        let mut words: Vec<&str> = Vec::new();
        for word in lead.iter().chain(mentions).map(|&at| side.predicates[at].text.as_str()) {
            if !words.iter().any(|seen| seen.eq_ignore_ascii_case(word)) {
                words.push(word);
            }
        }
        let telling = lead.map(|at| telling(&side.predicates[at])).unwrap_or_default();
        Self { mentions: mentions.to_vec(), lead, words: words.join(", "), telling }
    }
}

/// The events, with those that a conflict ties together merged.
fn groups<'a>(digest: &Digest<'a>) -> Vec<Group<'a>> {
    let group = |event: &Mentions<'_>| Group {
        mentions: event.by_text.iter().map(|own| own.to_vec()).collect(),
        is_disputed: !event.disagreements.is_empty(),
        ..Group::default()
    };
    let mut groups: Vec<_> = digest.events.iter().map(group).collect();
    let mut group_of = vec![BTreeMap::new(); digest.texts.len()];
    let register = |group_of: &mut [BTreeMap<usize, usize>], at: usize, group: &Group<'_>| {
        group_of.iter_mut().zip(&group.mentions).for_each(|(of, own)| of.extend(own.iter().map(|&word| (word, at))));
    };
    groups.iter().enumerate().for_each(|(at, group)| register(&mut group_of, at, group));
    for pair in &digest.pairs {
        for conflict in pair.conflicts {
            let (Some(&one), Some(&other)) =
                (group_of[pair.texts.a].get(&conflict.a), group_of[pair.texts.b].get(&conflict.b))
            else {
                continue;
            };
            let kept = one.min(other);
            if one != other {
                let gone = std::mem::take(&mut groups[one.max(other)]);
                register(&mut group_of, kept, &gone);
                groups[kept].mentions.iter_mut().zip(gone.mentions).for_each(|(own, more)| own.extend(more));
                groups[kept].conflicts.extend(gone.conflicts);
            }
            groups[kept].conflicts.push(conflict);
            groups[kept].is_disputed = true;
        }
    }
    for pair in &digest.pairs {
        for link in pair.links {
            let at = group_of[pair.texts.a].get(&link.a).filter(|&at| group_of[pair.texts.b].get(&link.b) == Some(at));
            at.into_iter().for_each(|&at| groups[at].links.push(link));
        }
    }
    groups.retain(|group| !group.mentions.is_empty());
    groups
}

impl Entry {
    fn of(digest: &Digest<'_>, group: &Group<'_>) -> Self {
        // Between two texts, one link stands for the event: the one that shows most, unless it is much less sure.
        let worth = |link: &Link| {
            let is_disputed = group.conflicts.iter().any(|conflict| (conflict.a, conflict.b) == (link.a, link.b));
            link.score + 0.1 * link.roles.len() as f64 + f64::from(is_disputed)
        };
        let is_pair = digest.texts.len() == 2;
        let best = group.links.iter().rev().max_by(|x, y| worth(x).total_cmp(&worth(y))).filter(|_| is_pair);
        let disputed = group.conflicts.first().filter(|_| is_pair).map(|conflict| [conflict.a, conflict.b]);
        let chosen = best.map(|link| [link.a, link.b]).or(disputed);
        let told = digest.texts.iter().zip(&group.mentions).enumerate().map(|(at, (text, mentions))| {
            let fullest = mentions.iter().rev().max_by_key(|&&at| shown_arguments(&text.side.predicates[at]).count());
            Told::new(text.side, mentions, chosen.map(|pair| pair[at]).or(fullest.copied()))
        });
        let told: Vec<_> = told.collect();
        let leads: Vec<_> =
            told.iter().zip(&digest.texts).map(|(told, text)| told.lead.map(|at| &text.side.predicates[at])).collect();
        Self {
            status: match leads.iter().flatten().count() {
                _ if group.is_disputed => Status::Conflict,
                0 | 1 => Status::Only,
                _ => Status::Shared,
            },
            score: group.links.iter().map(|link| link.score).reduce(f64::max),
            roles: match (best, leads.as_slice()) {
                (Some(link), &[Some(a), Some(b)]) => rows_of_link(link, Both::new(a, b)),
                _ => rows_by_name(&leads),
            },
            explanation: best.and_then(|link| link.explanation.clone()),
            told,
        }
    }
}

impl Events {
    pub fn of(digest: &Digest<'_>) -> Self {
        Self { entries: groups(digest).iter().map(|group| Entry::of(digest, group)).collect() }
    }

    pub fn with(&self, status: Status) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.status == status)
    }

    pub fn only_in(&self, text: usize) -> impl Iterator<Item = &Entry> {
        self.with(Status::Only).filter(move |entry| entry.told[text].lead.is_some())
    }

    /// "By events and participants, B bears out 61% of A; A bears out 58% of B."
    pub fn support(digest: &Digest<'_>) -> Option<String> {
        let (summary, [a, b]) = (digest.summary?, digest.texts.as_slice()) else { return None };
        let shares = [(summary.a_supported, &a.label, &b.label), (summary.b_supported, &b.label, &a.label)];
        let parts: Vec<_> = shares
            .into_iter()
            .filter_map(|(share, own, other)| Some(format!("{other} bears out {:.0}% of {own}", 100.0 * share?)))
            .collect();
        (!parts.is_empty()).then(|| format!("By events and participants, {}.", parts.join("; ")))
    }
}
