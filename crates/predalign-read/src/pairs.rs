//! Pair records.

use predalign::{Document, Pair};
use serde_json::{Map, Value};

use super::fields::{DocumentFields, find, id_in, kind, names_of, text_of, text_or_parse};
use super::ids::IdCheck;
use super::reading::Limits;
use super::rows::Rows;
use super::source::Source;
use super::sources::{joined_sources, list_in_cell, source_from, sources_from};
use super::wanted::{MSR_SIDES, Wanted};
use predalign_io::Result;

const SIDES: [[&str; 2]; 7] = [
    ["a", "b"],
    ["a_text", "b_text"],
    ["text_a", "text_b"],
    ["text1", "text2"],
    ["sentence1", "sentence2"],
    ["sentence_a", "sentence_b"],
    MSR_SIDES,
];

/// What ragas, deepeval and their like call the sources and the text. deepeval's `context` is not what was retrieved.
const CHECKED: [&[&str]; 2] =
    [&["contexts", "retrieved_contexts", "retrieval_context", "context"], &["answer", "response", "actual_output"]];
const QUESTION: [&str; 4] = ["question", "query", "user_input", "input"];

/// Which fields of a record are the two texts, and which others to pass through.
#[derive(Clone, Debug, Default)]
pub struct PairFields {
    pub a: Option<String>,
    pub b: Option<String>,
    pub id: Option<String>,
    /// `*` stands for all.
    pub keep: Vec<String>,
}

impl PairFields {
    fn names(&self, side: usize, is_check: bool) -> Vec<&str> {
        let checked = CHECKED[side].iter().copied().filter(|_| is_check);
        let usual = SIDES.iter().map(|names| names[side]).chain(checked);
        [&self.a, &self.b][side].as_deref().map_or_else(|| usual.collect(), |own| vec![own])
    }

    pub(super) fn wanted(&self, is_check: bool) -> Wanted {
        let columns: Vec<Vec<String>> =
            (0..2).map(|side| self.names(side, is_check).into_iter().map(Into::into).collect()).collect();
        Wanted {
            description: format!(
                "the columns {:?} and {:?} (--a-field and --b-field name others)",
                columns[0][0], columns[1][0]
            ),
            columns,
        }
    }
}

fn side<'a>(
    fields: &'a Map<String, Value>,
    names: &PairFields,
    side: usize,
    is_check: bool,
    limits: &Limits,
) -> std::result::Result<(&'a String, Document), String> {
    let (wanted, letter) = (names.names(side, is_check), ["a", "b"][side]);
    let mut given = wanted.iter().filter_map(|name| find(fields, &[name]));
    let found = given.clone().find(|(_, value)| !value.is_null()).or_else(|| given.next());
    let is_source = is_check && side == 0;
    let listed = found.filter(|_| is_source).and_then(|(name, value)| Some((name, list_in_cell(value.as_str()?)?)));
    let document = match listed.as_ref().map(|(name, list)| (*name, list)).or(found) {
        Some((name, value @ Value::Object(_))) if is_source => {
            (name, source_from(value, limits).map_err(|cause| format!("in {name:?}: {cause}"))?)
        }
        Some((name, Value::String(text))) => {
            let mut document = text_or_parse(text, limits).map_err(|cause| format!("in {name:?}: {cause}"))?;
            // A table has a column for each of a document's fields.
            let beside = |field: &str| find(fields, &[format!("{letter}_{field}")]);
            let text = |field: &str| beside(field).map_or(Ok(None), |(name, value)| text_of(name, value));
            (document.id, document.title, document.date, document.source) =
                (id_in(beside("id"))?, text("title")?, text("date")?, text("source")?);
            (name, document)
        }
        Some((name, Value::Object(own))) => {
            (name, DocumentFields::default().document(own, limits).map_err(|cause| format!("in {name:?}: {cause}"))?)
        }
        Some((name, Value::Array(items))) if is_source => {
            let joined = sources_from(items, limits).and_then(|sources| joined_sources(sources, limits));
            (name, joined.map_err(|cause| format!("in {name:?}: {cause}"))?)
        }
        Some((name, value)) => return Err(format!("{name:?} must be a string or a document, not {}", kind(value))),
        None => {
            return Err(format!(
                "has no field {:?}; its fields are {} (--{letter}-field names another)",
                wanted[0],
                names_of(fields)
            ));
        }
    };
    Ok(document)
}

/// The question in a record for `check`. A field such as `input` may hold something else, which is then no question.
pub fn question_from(fields: &Map<String, Value>) -> std::result::Result<Option<String>, String> {
    if let Some((name, value)) = find(fields, &QUESTION[..1]) {
        return text_of(name, value);
    }
    Ok(QUESTION.iter().find_map(|name| find(fields, &[name])?.1.as_str()).map(Into::into))
}

/// The pair in a record, or what is wrong with it. `number` is its id if it has none.
pub fn pair_from(
    fields: &Map<String, Value>,
    number: usize,
    names: &PairFields,
    limits: &Limits,
) -> std::result::Result<Pair, String> {
    pair_in(fields, number, names, false, limits)
}

/// As [`pair_from`], but side a may be a list of sources, as it may for `check`.
pub fn check_from(
    fields: &Map<String, Value>,
    number: usize,
    names: &PairFields,
    limits: &Limits,
) -> std::result::Result<Pair, String> {
    pair_in(fields, number, names, true, limits)
}

fn pair_in(
    fields: &Map<String, Value>,
    number: usize,
    names: &PairFields,
    is_check: bool,
    limits: &Limits,
) -> std::result::Result<Pair, String> {
    let (name_a, a) = side(fields, names, 0, is_check, limits)?;
    let (name_b, b) = side(fields, names, 1, is_check, limits)?;
    let mut pair = Pair::new(a, b);
    if is_check {
        pair.question = question_from(fields)?;
    }
    let id = find(fields, &[names.id.as_deref().unwrap_or("id")]);
    if let Some(name) = names.id.as_ref().filter(|_| id.is_none()) {
        return Err(format!("has no field {name:?}; its fields are {}", names_of(fields)));
    }
    pair.id = Some(id_in(id)?).filter(|id| !id.is_null()).unwrap_or_else(|| number.into());
    for name in &names.keep {
        if name == "*" {
            let others = fields
                .iter()
                .filter(|(name, _)| ![Some(name_a), Some(name_b), id.map(|id| id.0)].contains(&Some(name)));
            pair.fields.extend(others.map(|(name, value)| (name.clone(), value.clone())));
        } else {
            let (name, value) = find(fields, &[name])
                .ok_or_else(|| format!("has no field {name:?} to keep; its fields are {}", names_of(fields)))?;
            pair.fields.insert(name.clone(), value.clone());
        }
    }
    Ok(pair)
}

/// The pairs of a file. Of the MSR Paraphrase Corpus, only the rows that are paraphrases.
pub struct Pairs {
    pub rows: Rows,
    /// The line of the latest pair.
    pub line: usize,
    names: PairFields,
    is_check: bool,
    not_paraphrases: usize,
    ids: IdCheck,
}

impl Pairs {
    pub fn new(source: Source, names: PairFields) -> Result<Self> {
        Self::open(source, names, false)
    }

    /// The pairs as `check` takes them: side a may be a list of sources, and a record may have a question.
    pub fn for_check(source: Source, names: PairFields) -> Result<Self> {
        Self::open(source, names, true)
    }

    fn open(source: Source, names: PairFields, is_check: bool) -> Result<Self> {
        Ok(Self {
            rows: Rows::new(source, &names.wanted(is_check))?,
            line: 0,
            names,
            is_check,
            not_paraphrases: 0,
            ids: IdCheck::default(),
        })
    }
}

impl Iterator for Pairs {
    type Item = Result<Pair>;

    fn next(&mut self) -> Option<Result<Pair>> {
        while let Some(row) = self.rows.next() {
            match row {
                Ok(row)
                    if find(&row.fields, &MSR_SIDES).is_some()
                        && find(&row.fields, &["Quality"]).is_some_and(|(_, quality)| quality == "0") =>
                {
                    self.not_paraphrases += 1
                }
                Ok(row) => {
                    self.line = row.line;
                    let (source, id) =
                        (&self.rows.source, find(&row.fields, &[self.names.id.as_deref().unwrap_or("id")]));
                    let warning =
                        self.ids.warning(|| format!("{}:{}", source.name, row.line), &id_in(id).unwrap_or_default());
                    warning.iter().for_each(|warning| (source.reading.warn)(warning));
                    return Some(
                        pair_in(&row.fields, row.number, &self.names, self.is_check, &self.rows.source.reading.limits)
                            .map_err(|cause| self.rows.fault(&row, cause)),
                    );
                }
                Err(error) => return Some(Err(error)),
            }
        }
        let (source, count) = (&self.rows.source, std::mem::take(&mut self.not_paraphrases));
        if count > 0 {
            (source.reading.warn)(&format!(
                "{}: left out {count} rows with Quality 0, which are not paraphrases",
                source.name
            ));
        }
        None
    }
}
