//! A comparison arranged for reading, event by event. The terminal view and the HTML report both show this.

use predalign::{
    Argument, Comparison, Event, Explanation, Fragment, Link, Modality, Predicate, Relation, Side, Summary, Survey,
    Which,
};
use serde::Serialize;

use super::id_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Conflict,
    Shared,
    Only,
}

/// What one text says of one role.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(super) struct Cell {
    pub text: String,
    /// "unsaid", or what a pronoun stands for.
    pub note: String,
}

#[derive(Serialize)]
pub(super) struct RoleRow {
    pub description: String,
    pub label: String,
    pub cells: Vec<Cell>,
}

/// How one text tells an event.
#[derive(Clone, Default, Serialize)]
pub(super) struct Told {
    /// Its predicates, and their distinct words.
    pub mentions: Vec<usize>,
    pub words: String,
    /// "negated, a plan, according to the mayor"; empty for a plain fact.
    pub telling: String,
}

#[derive(Serialize)]
pub(super) struct Point {
    pub kind: String,
    /// For each text that takes part: its index, its words, their offsets, its sentence, and how that tells the event.
    pub values: Vec<(usize, String, [usize; 2], String, String)>,
}

#[derive(Serialize)]
pub(super) struct Entry {
    pub status: Status,
    pub score: Option<f64>,
    pub told: Vec<Told>,
    pub roles: Vec<RoleRow>,
    pub points: Vec<Point>,
    pub paraphrases: Vec<[String; 2]>,
    pub explanation: Option<Explanation>,
}

pub(super) struct Digest<'a> {
    pub sides: Vec<&'a Side>,
    pub entries: Vec<Entry>,
    /// Only two texts have one.
    pub summary: Option<&'a Summary>,
}

/// A, B, … Z, then numbers.
pub(super) fn letter(text: usize) -> String {
    u8::try_from(text)
        .ok()
        .filter(|&at| at < 26)
        .map_or_else(|| (text + 1).to_string(), |at| char::from(b'A' + at).into())
}

/// What to call a text.
pub(super) fn name(side: &Side) -> String {
    let parts: Vec<&str> = [&side.source, &side.date, &side.title].into_iter().flatten().map(String::as_str).collect();
    if parts.is_empty() { id_text(&side.id) } else { parts.join(" · ") }
}

pub(super) fn telling(predicate: &Predicate) -> String {
    let modality = match predicate.modality {
        Modality::Plan => Some("a plan"),
        Modality::Possibility => Some("a possibility"),
        _ => None,
    };
    let speaker = predicate.attribution.as_ref().map(|speaker| format!("according to {}", speaker.text));
    [predicate.negated.then_some("negated"), modality, speaker.as_deref()]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ")
}

fn is_shown(argument: &Argument) -> bool {
    argument.role.starts_with("ARG")
        && !["ARGM-MOD", "ARGM-NEG", "ARGM-DIS", "ARGM-LVB", "ARGM-CXN"].contains(&argument.role.as_str())
}

fn cell(argument: &Argument) -> Cell {
    Cell {
        text: argument.text.clone(),
        note: argument.referent.as_ref().map(|referent| format!("= {}", referent.text)).unwrap_or_default(),
    }
}

/// `lead` is the mention whose roles are shown.
fn told(side: &Side, mentions: &[usize], lead: Option<usize>) -> Told {
    let mut words: Vec<&str> = Vec::new();
    for word in lead.iter().chain(mentions).map(|&at| side.predicates[at].text.as_str()) {
        if !words.iter().any(|seen| seen.eq_ignore_ascii_case(word)) {
            words.push(word);
        }
    }
    Told {
        mentions: mentions.to_vec(),
        words: words.join(", "),
        telling: lead.map(|at| telling(&side.predicates[at])).unwrap_or_default(),
    }
}

fn fullest(side: &Side, mentions: &[usize]) -> Option<usize> {
    mentions
        .iter()
        .copied()
        .rev()
        .max_by_key(|&at| side.predicates[at].arguments.iter().filter(|argument| is_shown(argument)).count())
}

/// Rows for predicates with no link to go by: roles with one description share a row.
fn rows_by_name(leads: &[Option<&Predicate>]) -> Vec<RoleRow> {
    let mut rows: Vec<RoleRow> = Vec::new();
    for (text, lead) in leads.iter().enumerate() {
        for argument in lead.iter().flat_map(|lead| &lead.arguments).filter(|argument| is_shown(argument)) {
            let fits = |row: &RoleRow| {
                (row.description == argument.description || row.label == argument.role)
                    && row.cells[text].text.is_empty()
            };
            let at = rows.iter().position(fits).unwrap_or(rows.len());
            if at == rows.len() {
                rows.push(RoleRow {
                    description: argument.description.clone(),
                    label: argument.role.clone(),
                    cells: vec![Cell::default(); leads.len()],
                });
            }
            rows[at].cells[text] = cell(argument);
        }
    }
    rows
}

fn rows_of_link(link: &Link, predicates: [&Predicate; 2]) -> Vec<RoleRow> {
    let mut rows: Vec<RoleRow> = Vec::new();
    for (side, other) in [(0, Which::B), (1, Which::A)] {
        for (at, argument) in predicates[side].arguments.iter().enumerate().filter(|(_, argument)| is_shown(argument)) {
            let pair = link.roles.iter().find(|pair| [pair.a, pair.b][side] == at);
            let gap = link.implicit.iter().find(|gap| gap.side == other && gap.argument == at);
            let unfilled = |row: &&mut RoleRow| {
                side == 1 && gap.is_none() && row.label == argument.role && row.cells[1] == Cell::default()
            };
            if side == 1 && pair.is_some() {
                continue;
            } else if let Some(row) = rows.iter_mut().find(unfilled) {
                row.cells[1] = cell(argument);
                continue;
            }
            let mut cells = vec![cell(argument); 2];
            cells[1 - side] = match (pair, gap.map(|gap| &gap.antecedent)) {
                (Some(pair), _) => cell(&predicates[1].arguments[pair.b]),
                (_, Some(Some(antecedent))) => {
                    Cell { text: String::new(), note: format!("unsaid here; elsewhere: {}", antecedent.text) }
                }
                (_, Some(None)) => Cell { text: String::new(), note: "unsaid".into() },
                _ => Cell::default(),
            };
            rows.push(RoleRow { description: argument.description.clone(), label: argument.role.clone(), cells });
        }
    }
    rows
}

fn value(
    text: usize,
    side: &Side,
    sentences: &[&str],
    predicate: usize,
    span: &predalign::Span,
) -> (usize, String, [usize; 2], String, String) {
    let predicate = &side.predicates[predicate];
    (text, span.text.clone(), [span.start, span.end], sentences[predicate.sentence].into(), telling(predicate))
}

/// The events, with those that a conflict ties together merged.
fn merged_events(comparison: &Comparison) -> Vec<[Vec<usize>; 2]> {
    let mut events: Vec<_> = comparison.events.iter().map(|Event { a, b, .. }| [a.clone(), b.clone()]).collect();
    for conflict in &comparison.conflicts {
        let places = [(0, conflict.a), (1, conflict.b)]
            .map(|(side, at)| events.iter().position(|event| event[side].contains(&at)));
        if let [Some(one), Some(other)] = places
            && one != other
        {
            let gone = events.remove(one.max(other));
            for (mentions, more) in events[one.min(other)].iter_mut().zip(gone) {
                mentions.extend(more);
                mentions.sort_unstable();
            }
        }
    }
    events
}

impl<'a> Digest<'a> {
    pub fn of_pair(comparison: &'a Comparison, fragments: &[Fragment]) -> Self {
        let sides = [&comparison.a, &comparison.b];
        let sentences = sides.map(Side::sentence_texts);
        let entry = |mentions: [Vec<usize>; 2]| {
            let from = |a: usize| {
                &comparison.links[comparison.links.partition_point(|link| link.a < a)
                    ..comparison.links.partition_point(|link| link.a <= a)]
            };
            let links: Vec<&Link> = mentions[0].iter().flat_map(|&a| from(a)).collect();
            let conflicts: Vec<_> =
                comparison.conflicts.iter().filter(|conflict| mentions[0].contains(&conflict.a)).collect();
            // The link that shows most, unless it is much less sure.
            let worth = |link: &Link| {
                link.score
                    + 0.1 * link.roles.len() as f64
                    + f64::from(conflicts.iter().any(|conflict| (conflict.a, conflict.b) == (link.a, link.b)))
            };
            let best = links.iter().rev().max_by(|x, y| worth(x).total_cmp(&worth(y)));
            let pair = best.map(|link| [link.a, link.b]).or(conflicts.first().map(|conflict| [conflict.a, conflict.b]));
            let leads =
                [0, 1].map(|side| pair.map(|pair| pair[side]).or_else(|| fullest(sides[side], &mentions[side])));
            let predicates = [0, 1].map(|side| leads[side].map(|at| &sides[side].predicates[at]));
            let covers = |side: usize, span: &predalign::Span| {
                mentions[side].iter().any(|&at| (span.start..span.end).contains(&sides[side].predicates[at].start))
            };
            let paraphrases = fragments.iter().filter(|fragment| {
                fragment.relation == Some(Relation::Paraphrase) && covers(0, &fragment.a) && covers(1, &fragment.b)
            });
            let point = |conflict: &&predalign::Conflict| Point {
                kind: conflict.kind.to_string(),
                values: vec![
                    value(0, sides[0], &sentences[0], conflict.a, &conflict.a_span),
                    value(1, sides[1], &sentences[1], conflict.b, &conflict.b_span),
                ],
            };
            Entry {
                status: if !conflicts.is_empty() {
                    Status::Conflict
                } else if mentions.iter().any(Vec::is_empty) {
                    Status::Only
                } else {
                    Status::Shared
                },
                score: links.iter().map(|link| link.score).reduce(f64::max),
                told: (0..2).map(|side| told(sides[side], &mentions[side], leads[side])).collect(),
                roles: match (best, predicates) {
                    (Some(link), [Some(a), Some(b)]) => rows_of_link(link, [a, b]),
                    _ => rows_by_name(&predicates),
                },
                points: conflicts.iter().map(point).collect(),
                paraphrases: paraphrases.map(|fragment| [fragment.a.text.clone(), fragment.b.text.clone()]).collect(),
                explanation: best.and_then(|link| link.explanation.clone()),
            }
        };
        Self {
            sides: sides.into(),
            entries: merged_events(comparison).into_iter().map(entry).collect(),
            summary: Some(&comparison.summary),
        }
    }

    pub fn of_survey(survey: &'a Survey) -> Self {
        let sentences: Vec<_> = survey.texts.iter().map(Side::sentence_texts).collect();
        let entry = |event: &predalign::SharedEvent| {
            let leads: Vec<_> =
                survey.texts.iter().zip(&event.mentions).map(|(side, mentions)| fullest(side, mentions)).collect();
            let links = survey.pairs.iter().flat_map(|pair| {
                pair.links
                    .iter()
                    .filter(|link| event.mentions[pair.a].contains(&link.a) && event.mentions[pair.b].contains(&link.b))
            });
            let point = |point: &predalign::Disagreement| Point {
                kind: point.kind.to_string(),
                values: point
                    .values
                    .iter()
                    .map(|own| value(own.text, &survey.texts[own.text], &sentences[own.text], own.predicate, &own.span))
                    .collect(),
            };
            Entry {
                status: if !event.disagreements.is_empty() {
                    Status::Conflict
                } else if event.texts.len() > 1 {
                    Status::Shared
                } else {
                    Status::Only
                },
                score: links.map(|link| link.score).reduce(f64::max),
                told: survey
                    .texts
                    .iter()
                    .enumerate()
                    .map(|(text, side)| told(side, &event.mentions[text], leads[text]))
                    .collect(),
                roles: rows_by_name(
                    &survey
                        .texts
                        .iter()
                        .zip(&leads)
                        .map(|(side, lead)| lead.map(|at| &side.predicates[at]))
                        .collect::<Vec<_>>(),
                ),
                points: event.disagreements.iter().map(point).collect(),
                paraphrases: Vec::new(),
                explanation: None,
            }
        };
        Self { sides: survey.texts.iter().collect(), entries: survey.events.iter().map(entry).collect(), summary: None }
    }

    pub fn count(&self, status: Status) -> usize {
        self.entries.iter().filter(|entry| entry.status == status).count()
    }

    pub fn only_in(&self, text: usize) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.status == Status::Only && !entry.told[text].mentions.is_empty())
    }

    /// "B bears out 61% of A, and A 58% of B."
    pub fn support(&self) -> Option<String> {
        let share = |share: Option<f64>, text: &str, other: &str| {
            share.map(|share| format!("{other} bears out {:.0}% of {text}", 100.0 * share))
        };
        let parts: Vec<_> = [share(self.summary?.a_supported, "A", "B"), share(self.summary?.b_supported, "B", "A")]
            .into_iter()
            .flatten()
            .collect();
        (!parts.is_empty()).then(|| parts.join("; ") + ".")
    }
}
