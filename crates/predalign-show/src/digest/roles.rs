//! Who took part in an event, as rows with a cell for each text.

use predalign::{Argument, Both, Link, Modality, Phrase, Predicate, Which};
use serde::Serialize;

/// What one text says of one role.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Cell {
    pub text: String,
    /// "unsaid", or what a pronoun stands for.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
}

#[derive(Serialize)]
pub struct RoleRow {
    pub description: String,
    pub label: String,
    pub cells: Vec<Cell>,
}

impl Cell {
    fn of(argument: &Argument) -> Self {
        let says_more = |referent: &&Phrase| !argument.text.to_lowercase().contains(&referent.text.to_lowercase());
        let referent = argument.referent.as_ref().filter(says_more);
        let note = referent.map(|referent| format!("= {}", referent.text)).unwrap_or_default();
        Self { text: argument.text.clone(), note }
    }
}

impl RoleRow {
    fn new(argument: &Argument, cells: Vec<Cell>) -> Self {
        Self { description: argument.description.clone(), label: argument.role.clone(), cells }
    }
}

/// "negated, a plan, according to the mayor"; empty for a plain fact.
pub fn telling(predicate: &Predicate) -> String {
    let modality = match predicate.modality {
        Modality::Plan => Some("a plan"),
        Modality::Possibility => Some("a possibility"),
        _ => None,
    };
    let speaker = predicate.attribution.as_ref().map(|speaker| format!("according to {}", speaker.text));
    let parts = [predicate.negated.then_some("negated"), modality, speaker.as_deref()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The arguments that are participants or circumstances, with their indexes. "Not" and "may" show in the telling.
pub fn shown_arguments(predicate: &Predicate) -> impl Iterator<Item = (usize, &Argument)> {
    predicate.arguments.iter().enumerate().filter(|(_, argument)| {
        argument.role.starts_with("ARG")
            && !["ARGM-MOD", "ARGM-NEG", "ARGM-DIS", "ARGM-LVB", "ARGM-CXN"].contains(&argument.role.as_str())
    })
}

/// Rows for predicates with no link to go by: roles with one description share a row.
pub fn rows_by_name(leads: &[Option<&Predicate>]) -> Vec<RoleRow> {
    let mut rows: Vec<RoleRow> = Vec::new();
    for (text, lead) in leads.iter().enumerate() {
        for (_, argument) in lead.iter().flat_map(|lead| shown_arguments(lead)) {
            let fits = |row: &RoleRow| {
                (row.description == argument.description || row.label == argument.role)
                    && row.cells[text].text.is_empty()
            };
            let at = rows.iter().position(fits).unwrap_or(rows.len());
            if at == rows.len() {
                rows.push(RoleRow::new(argument, vec![Cell::default(); leads.len()]));
            }
            rows[at].cells[text] = Cell::of(argument);
        }
    }
    rows
}

/// What the side `silent` has in place of the other side's argument, if the link says that it is left out.
fn unsaid(link: &Link, silent: Which, argument: usize) -> Option<Cell> {
    let gap = link.implicit.iter().find(|gap| gap.side == silent && gap.argument == argument)?;
    let elsewhere = gap.antecedent.as_ref().map(|antecedent| format!("unsaid here; elsewhere: {}", antecedent.text));
    Some(Cell { text: String::new(), note: elsewhere.unwrap_or_else(|| "unsaid".into()) })
}

/// A row for each argument of the first predicate, and then for those of the second that are left.
pub fn rows_of_link(link: &Link, predicates: Both<&Predicate>) -> Vec<RoleRow> {
    let mut rows = Vec::new();
    for (at, argument) in shown_arguments(predicates.a) {
        let partner = link.roles.iter().find(|pair| pair.a == at).map(|pair| Cell::of(&predicates.b.arguments[pair.b]));
        let other = partner.or_else(|| unsaid(link, Which::B, at)).unwrap_or_default();
        rows.push(RoleRow::new(argument, vec![Cell::of(argument), other]));
    }
    for (at, argument) in shown_arguments(predicates.b).filter(|(at, _)| link.roles.iter().all(|pair| pair.b != *at)) {
        let gap = unsaid(link, Which::A, at);
        match rows.iter_mut().find(|row| gap.is_none() && row.label == argument.role && row.cells[1] == Cell::default())
        {
            Some(row) => row.cells[1] = Cell::of(argument),
            None => rows.push(RoleRow::new(argument, vec![gap.unwrap_or_default(), Cell::of(argument)])),
        }
    }
    rows
}
