//! Pair records.

use predalign::{Document, Pair};
use serde_json::{Map, Value};

use super::fields::{DocumentFields, find, id_in, kind, names_of, text_of, text_or_parse};
use super::ids::IdCheck;
use super::reading::Limits;
use super::rows::Rows;
use super::source::Source;
use super::sources::{documents_from, joined_sources};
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
    fn names(&self, side: usize) -> Vec<&str> {
        [&self.a, &self.b][side]
            .as_deref()
            .map_or_else(|| SIDES.iter().map(|names| names[side]).collect(), |own| vec![own])
    }

    pub(super) fn wanted(&self) -> Wanted {
        let columns: Vec<Vec<String>> =
            (0..2).map(|side| self.names(side).into_iter().map(Into::into).collect()).collect();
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
    may_be_list: bool,
    limits: &Limits,
) -> std::result::Result<(&'a String, Document), String> {
    let (wanted, letter) = (names.names(side), ["a", "b"][side]);
    let document = match find(fields, &wanted) {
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
        Some((name, Value::Array(items))) if may_be_list => {
            let joined = documents_from(items, limits).and_then(|sources| joined_sources(sources, limits));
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
    several_sources: bool,
    limits: &Limits,
) -> std::result::Result<Pair, String> {
    let (name_a, a) = side(fields, names, 0, several_sources, limits)?;
    let (name_b, b) = side(fields, names, 1, false, limits)?;
    let mut pair = Pair::new(a, b);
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
    several_sources: bool,
    not_paraphrases: usize,
    ids: IdCheck,
}

impl Pairs {
    pub fn new(source: Source, names: PairFields) -> Result<Self> {
        Ok(Self {
            rows: Rows::new(source, &names.wanted())?,
            line: 0,
            names,
            several_sources: false,
            not_paraphrases: 0,
            ids: IdCheck::default(),
        })
    }

    /// Whether side a may be a list of sources, as it may for `check`.
    #[must_use]
    pub fn several_sources(self, several_sources: bool) -> Self {
        Self { several_sources, ..self }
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
                        pair_in(
                            &row.fields,
                            row.number,
                            &self.names,
                            self.several_sources,
                            &self.rows.source.reading.limits,
                        )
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
