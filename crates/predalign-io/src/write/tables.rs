//! Records as flat rows, for CSV, TSV and the tables of `mine`.

use predalign::{Comparison, Document, Fragments, Predicate, Side, Span, Survey, Which};
use serde_json::Value;

use super::id_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Text,
    Integer,
    Real,
    Boolean,
}

pub type Row = Vec<Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Links,
    Implicit,
    Conflicts,
    Summary,
    Fragments,
    Events,
    Pairs,
    Paraphrases,
}

/// Each column's name, with `#` after an integer, `%` after a real number and `?` after a boolean.
fn layout(table: Table) -> &'static str {
    match table {
        Table::Links => {
            "id a_id b_id event# score% certainty \
             a_text a_start# a_end# a_lemma a_roleset a_negated? a_modality a_attribution a_sentence \
             b_text b_start# b_end# b_lemma b_roleset b_negated? b_modality b_attribution b_sentence roles conflict"
        }
        Table::Implicit => {
            "id omitting_side omitting_id stating_id link_score% role description core? \
             predicate predicate_start# predicate_end# roleset sentence \
             antecedent antecedent_start# antecedent_end# antecedent_score% \
             stated_role stated_text stated_start# stated_end# stated_predicate stated_predicate_start# stated_predicate_end# stated_sentence"
        }
        Table::Conflicts => {
            "id a_id b_id kind a_predicate a_text a_start# a_end# a_sentence b_predicate b_text b_start# b_end# b_sentence"
        }
        Table::Summary => "id a_id b_id agree# conflict# a_only# b_only# a_supported% b_supported% conflicts",
        Table::Fragments => "id relation score% a_text a_start# a_end# b_text b_start# b_end# a_pattern b_pattern",
        Table::Events => {
            "event# texts# text_id predicate start# end# negated? modality attribution sentence disagreements"
        }
        Table::Pairs => "id score% copy? a_id a_date a_source a_title a_text b_id b_date b_source b_title b_text",
        Table::Paraphrases => "kind a b stories# count# score% example_id example_a example_b",
    }
}

impl Table {
    pub fn columns(self) -> impl Iterator<Item = (&'static str, Type)> {
        layout(self).split_whitespace().map(|column| match column.split_at(column.len() - 1) {
            (name, "#") => (name, Type::Integer),
            (name, "%") => (name, Type::Real),
            (name, "?") => (name, Type::Boolean),
            _ => (column, Type::Text),
        })
    }
}

macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$(Value::from($value)),*] };
}

/// Ids may be strings or numbers, but a column has one type.
fn id(id: &Value) -> Value {
    if id.is_null() { Value::Null } else { id_text(id).into() }
}

fn span(span: &Span) -> Row {
    row![&*span.text, span.start, span.end]
}

fn word(predicate: &Predicate) -> Row {
    row![&*predicate.text, predicate.start, predicate.end]
}

fn telling(predicate: &Predicate, sentences: &[&str]) -> Row {
    row![
        predicate.negated,
        predicate.modality.name(),
        predicate.attribution.as_ref().map(|speaker| &*speaker.text),
        sentences[predicate.sentence]
    ]
}

fn ids(comparison: &Comparison) -> Row {
    vec![id(&comparison.id), id(&comparison.a.id), id(&comparison.b.id)]
}

pub fn links(comparison: &Comparison) -> Vec<Row> {
    let sentences = [&comparison.a, &comparison.b].map(Side::sentence_texts);
    let mut event_of = vec![None; comparison.a.predicates.len()];
    comparison
        .events
        .iter()
        .enumerate()
        .for_each(|(event, mentions)| mentions.a.iter().for_each(|&at| event_of[at] = Some(event)));
    let row = |link: &predalign::Link| {
        let ends @ [a, b] = [&comparison.a.predicates[link.a], &comparison.b.predicates[link.b]];
        let side = |at: usize| {
            [word(ends[at]), row![&*ends[at].lemma, ends[at].roleset.as_deref()], telling(ends[at], &sentences[at])]
                .concat()
        };
        let roles: Vec<_> = link
            .roles
            .iter()
            .map(|pair| {
                format!(
                    "{}: {} = {}",
                    a.arguments[pair.a].description, a.arguments[pair.a].text, b.arguments[pair.b].text
                )
            })
            .collect();
        let conflict = comparison
            .conflicts
            .iter()
            .find(|conflict| (conflict.a, conflict.b) == (link.a, link.b))
            .map(|conflict| conflict.kind.name());
        [
            ids(comparison),
            row![event_of[link.a], link.score, link.certainty.map(|certainty| certainty.name())],
            side(0),
            side(1),
            row![roles.join("; "), conflict],
        ]
        .concat()
    };
    comparison.links.iter().map(row).collect()
}

pub fn implicit(comparison: &Comparison) -> Vec<Row> {
    let (sides, mut rows) = ([&comparison.a, &comparison.b], Vec::new());
    let sentences = sides.map(Side::sentence_texts);
    for link in &comparison.links {
        for gap in &link.implicit {
            let [here, there] = if gap.side == Which::A { [0, 1] } else { [1, 0] };
            let [omitting, stating] = [here, there].map(|side| &sides[side].predicates[[link.a, link.b][side]]);
            let (stated, antecedent) = (&stating.arguments[gap.argument], gap.antecedent.as_ref());
            let parts = [
                row![
                    id(&comparison.id),
                    gap.side.name(),
                    id(&sides[here].id),
                    id(&sides[there].id),
                    link.score,
                    &*gap.role,
                    &*gap.description,
                    gap.core
                ],
                word(omitting),
                row![omitting.roleset.as_deref(), sentences[here][omitting.sentence]],
                row![
                    antecedent.map(|phrase| &*phrase.text),
                    antecedent.map(|phrase| phrase.start),
                    antecedent.map(|phrase| phrase.end),
                    gap.score
                ],
                row![&*stated.role, &*stated.text, stated.start, stated.end],
                word(stating),
                row![sentences[there][stating.sentence]],
            ];
            rows.push(parts.concat());
        }
    }
    rows
}

pub fn conflicts(comparison: &Comparison) -> Vec<Row> {
    let sentences = [&comparison.a, &comparison.b].map(Side::sentence_texts);
    let side = |at: usize, predicate: &Predicate, words: &Span| {
        [row![&*predicate.text], span(words), row![sentences[at][predicate.sentence]]].concat()
    };
    let row = |conflict: &predalign::Conflict| {
        let (a, b) = (&comparison.a.predicates[conflict.a], &comparison.b.predicates[conflict.b]);
        [ids(comparison), row![conflict.kind.name()], side(0, a, &conflict.a_span), side(1, b, &conflict.b_span)]
            .concat()
    };
    comparison.conflicts.iter().map(row).collect()
}

pub fn summary(comparison: &Comparison) -> Vec<Row> {
    let counts = &comparison.summary;
    let conflicts: Vec<_> = comparison
        .conflicts
        .iter()
        .map(|conflict| format!("{}: {} / {}", conflict.kind, conflict.a_span.text, conflict.b_span.text))
        .collect();
    vec![
        [
            ids(comparison),
            row![
                counts.agree,
                counts.conflict,
                counts.a_only,
                counts.b_only,
                counts.a_supported,
                counts.b_supported,
                conflicts.join("; ")
            ],
        ]
        .concat(),
    ]
}

pub fn fragments(record: &Fragments) -> Vec<Row> {
    let row = |fragment: &predalign::Fragment| {
        let (relation, pattern) = (fragment.relation.map(|relation| relation.name()), fragment.pattern.as_ref());
        [
            row![id(&record.id), relation, fragment.score],
            span(&fragment.a),
            span(&fragment.b),
            row![pattern.map(|pattern| &*pattern.a), pattern.map(|pattern| &*pattern.b)],
        ]
        .concat()
    };
    record.fragments.iter().map(row).collect()
}

/// A row for each mention of each event.
pub fn events(survey: &Survey) -> Vec<Row> {
    let (sentences, mut rows) = (survey.texts.iter().map(Side::sentence_texts).collect::<Vec<_>>(), Vec::new());
    for (number, event) in survey.events.iter().enumerate() {
        for (text, at) in
            event.mentions.iter().enumerate().flat_map(|(text, mentions)| mentions.iter().map(move |&at| (text, at)))
        {
            let values =
                event.disagreements.iter().flat_map(|point| point.values.iter().map(move |value| (point.kind, value)));
            let own: Vec<_> = values
                .filter(|(_, value)| (value.text, value.predicate) == (text, at))
                .map(|(kind, value)| format!("{kind}: {}", value.span.text))
                .collect();
            let predicate = &survey.texts[text].predicates[at];
            rows.push(
                [
                    row![number, event.texts.len(), id(&survey.texts[text].id)],
                    word(predicate),
                    telling(predicate, &sentences[text]),
                    row![own.join("; ")],
                ]
                .concat(),
            );
        }
    }
    rows
}

pub fn pair(pair_id: &Value, score: Option<f64>, copy: bool, documents: [&Document; 2]) -> Row {
    let [a, b] = documents.map(|document| {
        row![
            id(&document.id),
            document.date.as_deref(),
            document.source.as_deref(),
            document.title.as_deref(),
            &*document.text
        ]
    });
    [row![id(pair_id), score, copy], a, b].concat()
}
